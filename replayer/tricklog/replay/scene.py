"""One hand's lines, sorted and checked for place, with the table at which it is replayed."""

from typing import Any, NamedTuple

from tricklog.engine.seating import Row
from tricklog.record.findings import Fault, Span, finding
from tricklog.record.keywords import HAND_LINES, HEADER_TAGS, HEARTS
from tricklog.record.lines import Line
from tricklog.record.players import Seat
from tricklog.replay.header import number_row
from tricklog.replay.report import HandReport, Table


class Guess(NamedTuple):
    """What is assumed where the record does not say."""

    first_caller: Seat = 0
    joker_loses: bool | None = None


class Scene:
    def __init__(self, table: Table, hand: HandReport, guess: Guess) -> None:
        self.table = table
        self.rules = table.rules
        self.seating = table.seating
        self.is_hearts = table.rules.game == HEARTS
        self.hand = hand
        self.guess = guess
        self.guessed: set[str] = set()
        self.lines: dict[str, list[Line]] = {}
        for line in hand.record.lines:
            self.lines.setdefault(line.keyword, []).append(line)
        # In a fixed order, so that the finding does not depend on the order of the lines.
        for keyword in sorted(self.lines):
            self._check(keyword, self.lines[keyword])

    def _check(self, keyword: str, lines: list[Line]) -> None:
        if keyword in HEADER_TAGS and keyword != "Tag":
            advice = "put it above the first hand; a new game begins with a Game line"
            raise Fault("syntax", f"{keyword} belongs in the game's header", lines[0].span(), advice)
        known = HAND_LINES.get(keyword)
        if known is None:
            return
        if known.game not in (None, self.rules.game):
            raise Fault("syntax", f"{self.rules.game} has no {keyword} line", lines[0].span())
        if known.once != "no" and len(lines) > 1:
            seen: dict[Seat | None, Line] = {}
            for line in lines:
                seat = self.player(line) if known.once == "player" else None
                if seen.setdefault(seat, line) is not line:
                    whose = "this hand" if seat is None else self.hand.names[seat]
                    message = f"{whose} already has a {keyword} line, at line {seen[seat].at.line}"
                    raise Fault("syntax", message, line.span(), "keep one of them; a new hand begins with a Hand line")

    def all(self, keyword: str) -> list[Line]:
        return self.lines.get(keyword) or []

    def one(self, keyword: str) -> Line | None:
        lines = self.lines.get(keyword)
        return lines[0] if lines else None

    def player(self, line: Line) -> Seat:
        """The seat named before the colon."""
        return self.table.roster.seat(line.player or "", line)

    def named(self, line: Line) -> Seat:
        """The seat named after the colon."""
        return self.table.roster.seat(line.value, line)

    def row(self, keyword: str) -> Row | None:
        line = self.one(keyword)
        if line is None or line.value == "stands":
            return None
        alone = keyword == "Tricks" and not self.is_hearts
        return number_row(line, self.seating.sides, *[1] * alone)

    def report(self, code: str, message: str, span: Span, seat: Seat | None = None, **more: Any) -> None:
        player = None if seat is None else self.hand.names[seat]
        self.hand.findings.append(finding(code, message, span, player=player, **more))

    def has(self, code: str) -> bool:
        return any(found.code == code for found in self.hand.findings)
