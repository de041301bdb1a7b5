"""Write records in a format, and make sure that they read back."""

from collections.abc import Iterable, Iterator

from tricklog.formats.files import FileError
from tricklog.formats.json_record.write import json_text, jsonl_text
from tricklog.formats.tgn.read import split
from tricklog.formats.tgn.write import game_text
from tricklog.record.lines import Game

WRITABLE = (".tgn", ".json", ".jsonl")


def record_text(games: Iterable[Game], kind: str) -> Iterator[str]:
    """The text of these games, for a file with this extension. Raises FileError if any part would be lost."""
    games = map(_whole, games)
    if kind in (".json", ".jsonl"):
        return (json_text if kind == ".json" else jsonl_text)(games)
    return _notation(games)


def _whole(game: Game) -> Game:
    if found := game.refusal:
        place = found.span.place or f"line {found.line}"
        raise FileError(
            f"{game.file}, {place}: {found.message}; nothing was written, since game {game.number} would be lost"
        )
    return game


def _notation(games: Iterable[Game]) -> Iterator[str]:
    for index, game in enumerate(games):
        text = game_text(game)
        again = [own.parse() for own in split([text], game.file)]
        if len(again) != 1 or game_text(again[0]) != text:
            raise FileError(
                f"{game.file}: game {game.number} would not read back the same, so nothing was written"
            )
        yield ("\n" if index else "") + text
