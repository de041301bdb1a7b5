"""Read JSON records a game at a time. Each is spelled out and parsed, so the grammar stays the only parser."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from tricklog.formats.files import whole_lines
from tricklog.formats.json_record.validate import fault, validate
from tricklog.formats.json_record.write import ITEM_FIELDS, LINE_FIELDS
from tricklog.formats.schema_errors import whole_if_it_is
from tricklog.formats.tgn import limits
from tricklog.formats.tgn.read import GameText
from tricklog.formats.tgn.write import game_text
from tricklog.record.comments import read_comment
from tricklog.record.findings import Fault
from tricklog.record.lines import Game, Hand, Item, Line, Source, refused
from tricklog.record.words import quoted

GAME_SIZE = 2 * limits.GAME_SIZE
_TOO_LARGE = "the game is larger than 32 MiB of JSON"
_BETWEEN = re.compile(r"[\s,]*")


class GameJson(NamedTuple):
    """The JSON of one game, not yet parsed. It is None for a game too large to keep."""

    text: str | None
    line: int
    file: str
    number: int

    def parse(self) -> Game:
        try:
            data = self._decoded()
            validate(data, self.line)
            return self._respelled(data)
        except Fault as error:
            return refused(error, self.file, self.number)

    def has_hands(self, count: int) -> bool:
        with suppress(Fault, KeyError, TypeError):
            return len(self._decoded()["hands"]) >= count
        return False

    def opening(self, hands: int) -> Game:
        """The header and at least so many hands, without the time that the rest would take."""
        with suppress(Fault, KeyError, TypeError):
            data = self._decoded()
            if len(data["hands"]) > hands:
                return self._replace(text=json.dumps(data | {"hands": data["hands"][:hands], "footer": []})).parse()
        return self.parse()

    def _decoded(self) -> Any:
        if self.text is None:
            raise fault("limit", _TOO_LARGE, self.line)
        try:
            return json.loads(self.text, object_pairs_hook=self._unique, parse_float=whole_if_it_is)
        except RecursionError:
            raise fault("limit", limits.DEEP, self.line) from None
        except json.JSONDecodeError as error:
            message = f"this is not JSON: {error.msg.lower().removesuffix(' at')}, at column {error.colno}"
            raise fault("syntax", message, self.line + error.lineno - 1) from None
        except ValueError:
            raise fault("syntax", "a number has too many digits", self.line) from None

    def _unique(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        for name, value in pairs:
            if name in fields:
                raise fault("syntax", f"the field {quoted(name)} is there twice", self.line)
            fields[name] = value
        return fields

    def _respelled(self, data: dict[str, Any]) -> Game:
        hands = tuple(Hand(hand["number"], tuple(map(_line, hand["lines"]))) for hand in data.get("hands", ()))
        meant = Game(tuple(map(_line, data["header"])), hands, tuple(map(_line, data.get("footer", ()))))
        text = game_text(meant).replace("\r", "\n").encode(errors="replace").decode()
        game = GameText(text, 1, self.file, self.number).parse()
        if game.refusal:
            raise fault("limit", game.refusal, self.line)
        if game.kind is None and len(game.header) == 1:
            return game
        read = dict(_by_path(game))
        for path, line in _by_path(meant):
            found = read.get(path)
            # Release 1.0 kept a Call line as a tag, among five players too.
            reworded = ("Unreadable", "Call") if line.keyword == "Tag" else ("Unreadable",)
            if found is None or (found.keyword not in reworded and _outline(found) != _outline(line)):
                message = f"this {line.keyword} line is out of place, or holds what the notation cannot"
                raise fault("syntax", message, self.line, [path])
            found.at = _placed(found.at, path)  # the line is ours alone until the game is returned
        for index, (hand, found_hand) in enumerate(zip(meant.hands, game.hands, strict=False)):
            if hand.number != found_hand.number:
                message = f"the lines make this hand {found_hand.number}, not {hand.number}"
                raise fault("syntax", message, self.line, ["hands", index], "begin it with a Hand line of that number")
        return game


def _line(data: dict[str, Any]) -> Line:
    fields = {name: data[name] for name in LINE_FIELDS if name in data}
    items = tuple(_item(item) for name in dict.fromkeys(ITEM_FIELDS.values()) for item in data.get(name, ()))
    return replace(Line(**fields), comments=tuple(map(read_comment, data.get("comments", ()))), items=items)


def _item(data: Any) -> Item:
    if not isinstance(data, dict):
        return Item(data)
    variations = tuple(tuple(map(_item, line)) for line in data.get("variations", ()))
    return Item(data["value"], data.get("mark", ""), tuple(map(read_comment, data.get("comments", ()))), variations)


def _by_path(game: Game) -> Iterator[tuple[str, Line]]:
    hands = {f"hands[{index}].lines": hand.lines for index, hand in enumerate(game.hands)}
    for name, lines in ({"header": game.header} | hands | {"footer": game.footer}).items():
        yield from ((f"{name}[{index}]", line) for index, line in enumerate(lines))


def _outline(line: Line) -> Line:
    return replace(line, items=tuple(replace(item, value="", variations=()) for item in line.items))


def _placed(at: Source, path: str) -> Source:
    fault = at.fault and at.fault._replace(span=at.fault.span._replace(place=path))
    return Source(at.line, at.text, tuple(span._replace(place=path) for span in at.items), path, fault)


def split_lines(blocks: Iterable[str], file: str) -> Iterator[GameJson]:
    number, line = 0, 1
    for block in whole_lines(blocks, GAME_SIZE):
        end = 0
        for text in re.finditer(r"\S.*", block):
            number, line, end = number + 1, line + block.count("\n", end, text.start()), text.start()
            yield GameJson(text[0] if len(text[0]) <= GAME_SIZE else None, line, file, number)
        line += block.count("\n", end)
    if not number:
        yield GameJson("", 1, file, 1)


def split_document(blocks: Iterable[str], file: str) -> Iterator[GameJson]:
    """The games of a .json file: one object, or a list of them. After broken JSON nothing more can be read."""
    source = iter(blocks)
    text, at, line, number = "", 0, 1, 0
    in_list = ended = False
    while True:
        start = _BETWEEN.match(text, at).end()  # type: ignore[union-attr]
        line, at = line + text.count("\n", at, start), start
        if text.startswith("]" if in_list else "[", at) and (in_list or not number):
            in_list, at = not in_list, at + 1
            continue
        end = _end_of_value(text, at)
        if end is None and not ended and len(text) - at <= GAME_SIZE:
            # Reading as much again each time keeps the retries linear.
            text, at = text[at:], 0
            wanted = 2 * len(text) + 1
            while not ended and len(text) < wanted:
                block = next(source, None)
                text, ended = text + (block or ""), block is None
            continue
        if at < len(text) or in_list or not number:
            number += 1
            whole = text[at:end]
            yield GameJson(whole if len(whole) <= GAME_SIZE else None, line, file, number)
        if end is None or end == len(text) + 1:
            return
        line, at = line + text.count("\n", at, end), end


def _end_of_value(text: str, start: int) -> int | None:
    """Where the JSON value ends: None if more text may finish it, and past the end if none can."""
    try:
        return json.JSONDecoder().raw_decode(text, start)[1]
    except json.JSONDecodeError as error:
        cut_short = error.pos > len(text) - 10 or error.msg.startswith("Unterminated")
        return None if cut_short else len(text) + 1
    except (RecursionError, ValueError):
        return len(text) + 1
