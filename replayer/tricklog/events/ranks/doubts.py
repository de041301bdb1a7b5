"""Signs that the games given are not the games that were played."""

from collections.abc import Iterator

from tricklog.events.names import near_names
from tricklog.events.results import GameResult
from tricklog.record.findings import Fact, fact
from tricklog.record.problems import Problem
from tricklog.record.words import counted, folded

_MOST_OF_A_KIND = 10


class Doubts:
    def __init__(self) -> None:
        self._found: dict[str, list[Problem]] = {}
        self._games: dict[bytes, dict[tuple[str, str, bytes], str]] = {}
        self._seated: dict[tuple[str | None, str, str, str], tuple[str, str]] = {}
        self._names: dict[str, str] = {}
        self._sittings: dict[str, set[object]] = {}

    def _warn(self, kind: str, statement: str, hint: Fact | None = None) -> None:
        self._found.setdefault(kind, []).append(Problem(statement, hint))

    def see(self, game: GameResult) -> None:
        if game.kind is None:
            self._warn("games left out", f"{game.source} cannot be replayed, and is left out", fact("check"))
            return
        unread = self._found.setdefault("parts of sheets not read", []) if game.unread else []
        unread += [problem for problem in game.unread if problem not in unread]
        if game.left_out:
            hands = counted(game.left_out, "hand")
            self._warn(
                "games that went on", f"{game.source}: {hands} after the end of the game left out", fact("played-on")
            )
        twin = None if game.is_a_card and not game.round else self._twin(game)
        if twin:
            self._warn("repeated games", f"{game.source} seems to be the same game as {twin}; both are counted")
        for seat in game.seats:
            name = folded(seat.name)
            self._names.setdefault(name, seat.name)
            sittings = self._sittings.setdefault(name, set())
            if len(sittings) < 100:
                sittings.add((game.occasion, game.round) if game.round else game.fingerprint)
            if game.round and not (twin or game.is_a_bye):
                here = (game.table, game.source)
                table, source = self._seated.setdefault((game.kind, game.occasion, game.round, name), here)
                if source != game.source and (table != game.table or not table):
                    where = (
                        f"tables {table} and {game.table}" if table and game.table else f"{source} and {game.source}"
                    )
                    self._warn("double seats", f"{seat.name} is at two tables in round {game.round}: {where}")

    def _twin(self, game: GameResult) -> str | None:
        """An earlier game with the same players and scores, unless its round, date or deals say otherwise."""
        alike = self._games.setdefault(game.fingerprint, {})
        marks = game.occasion, game.round, game.cards
        for other, source in alike.items() if len(alike) < 20 else ():
            if all(not a or not b or a == b for a, b in zip(other, marks, strict=True)):
                return source
        twin = alike.get(marks)
        alike.setdefault(marks, game.source)
        return twin

    def warnings(self) -> Iterator[Problem]:
        for one, other in self._near_names():
            self._warn(
                "near names", f"{self._names[one]} and {self._names[other]} are ranked apart, but may be one player"
            )
        for kind, messages in self._found.items():
            yield from messages[:_MOST_OF_A_KIND]
            if len(messages) > _MOST_OF_A_KIND:
                yield Problem(f"and {len(messages) - _MOST_OF_A_KIND} more {kind}")

    def _near_names(self) -> list[tuple[str, str]]:
        """Those that never played at the same time."""
        pairs = near_names(self._names)
        return sorted(pair for pair in pairs if not self._sittings[pair[0]] & self._sittings[pair[1]])
