"""One hand's lines, sorted by keyword and checked for place, with their names and numbers resolved."""

from typing import NamedTuple

from tricklog.engine.rules import Rules
from tricklog.engine.seating import Row
from tricklog.record.findings import Fault
from tricklog.record.keywords import HAND_LINES, HEADER_TAGS, Keyword
from tricklog.record.lines import Hand, Line
from tricklog.record.numbers import number_row
from tricklog.record.players import Roster, Seat


class Guess(NamedTuple):
    """What is assumed where the record does not say."""

    first_caller: Seat = 0
    joker_loses: bool | None = None


class HandLines:
    """What every pass over a hand reads. None of them changes it."""

    def __init__(self, record: Hand, rules: Rules, roster: Roster, guess: Guess) -> None:
        self.record = record
        self.rules = rules
        self.roster = roster
        self.guess = guess
        self._lines: dict[Keyword, list[Line]] = {}
        for line in record.lines:
            self._lines.setdefault(line.keyword, []).append(line)
        # In a fixed order, so that the finding does not depend on the order of the lines.
        for keyword, lines in sorted(self._lines.items()):
            self._check(keyword, lines)
        self.one = {keyword: lines[0] for keyword, lines in self._lines.items()}.get

    def _check(self, keyword: Keyword, lines: list[Line]) -> None:
        known = HAND_LINES.get(keyword)
        if known is None and keyword in HEADER_TAGS and keyword != "Tag":
            advice = "put it above the first hand; a new game begins with a Game line"
            raise Fault("syntax", f"{keyword} belongs in the game's header", lines[0].span(), advice)
        if known and known.game not in (None, self.rules.game):
            raise Fault("syntax", f"{self.rules.game} has no {keyword} line", lines[0].span())
        if known and known.once != "no" and len(lines) > 1:
            self._check_not_repeated(keyword, lines, per_player=known.once == "player")

    def _check_not_repeated(self, keyword: Keyword, lines: list[Line], per_player: bool) -> None:
        seen: dict[object, Line] = {}
        for line in lines:
            seat = self.player(line) if per_player else None
            # In a scatter, a player has a Pass line for each receiver.
            to: object = None
            if keyword == "Pass" and self.rules.scatters(self.record.number):
                to = self.roster.seat(line.to, line) if line.to else line.items
            if (first := seen.setdefault((seat, to), line)) is not line:
                message = f"{self.name(seat) or 'this hand'} already has a {keyword} line, at line {first.at.line}"
                raise Fault("syntax", message, line.span(), "keep one of them; a new hand begins with a Hand line")

    def all(self, keyword: Keyword) -> list[Line]:
        return self._lines.get(keyword) or []

    def has(self, *keywords: Keyword) -> bool:
        return not self._lines.keys().isdisjoint(keywords)

    def player(self, line: Line) -> Seat:
        """The seat named before the colon."""
        met = self.roster.met
        return met[line.player] if line.player in met else self.roster.seat(line.player or "", line)

    def named(self, line: Line) -> Seat:
        """The seat named after the colon."""
        return self.roster.seat(line.word, line)

    def name(self, seat: Seat | None) -> str | None:
        return None if seat is None else self.roster.names[seat]

    def side_name(self, side: int) -> str:
        return " & ".join(self.roster.names[seat] for seat in self.rules.seating.members(side))

    def row(self, keyword: Keyword, *other_sizes: int) -> Row | None:
        line = self.one(keyword)
        if line is None or line.value == "stands":
            return None
        return number_row(line, self.rules.seating.sides, *other_sizes)
