"""Which hands are wanted."""

import re
from collections import Counter
from typing import NamedTuple

from tricklog.events.club import Club
from tricklog.events.feats import feats
from tricklog.record.calls import Call
from tricklog.record.cards import Cards
from tricklog.record.dates import readings
from tricklog.record.lines import Game, items_in
from tricklog.record.players import Seat, split_names
from tricklog.record.words import folded
from tricklog.replaying.report import HandReport


class Query(NamedTuple):
    """A hand must fit all that is given. With a player, the moon, the queen, the revoke and the cards are theirs."""

    club: Club = Club()
    kind: str | None = None
    event: str = ""
    dates: tuple[str, str] = ("", "")  # the first and the last, each the start of a date as 2026-03-06
    player: str = ""
    partner: str = ""
    opponent: str = ""
    declarer: str = ""
    contracts: frozenset[Call] = frozenset()
    made: bool | None = None
    slam: bool = False
    moon: bool = False
    queen: bool = False
    revoke: bool = False
    finding: str = ""
    mark: str = ""
    comment: str = ""
    holds: Cards = 0

    @property
    def is_by_header(self) -> bool:
        return self == Query(self.club, self.kind, self.event, self.dates, self.player)

    def fits_header(self, game: Game, has_substitutes: bool = False) -> bool:
        line, (first, last) = game.first("Players"), self.dates
        names = split_names(re.sub(r"(?i)\s(v|vs|versus)\.?\s", ",", line.text)) if line else None
        people = filter(None, (self.player, self.partner, self.opponent, self.declarer))
        return (
            self.kind in (None, game.kind)
            and folded(self.event) in folded(game.tags.get("Event", ""))
            and (not (first or last) or (first or "0") <= date_of(game) <= last + "~")
            and (has_substitutes or names is None or all(any(self._is(own, name) for name in names) for own in people))
        )

    def fits(self, hand: HandReport) -> bool:
        seats = self._seats(hand, self.player) if self.player else [*hand.rules.seating.seats]
        return (
            bool(seats) and self._people_fit(hand, seats) and self._result_fits(hand, seats) and self._notes_fit(hand)
        )

    def _is(self, wanted: str, name: str) -> bool:
        return folded(self.club.member(wanted)) == folded(self.club.member(name))

    def _seats(self, hand: HandReport, wanted: str) -> list[Seat]:
        return [seat for seat, name in enumerate(hand.names) if self._is(wanted, name)]

    def _people_fit(self, hand: HandReport, seats: list[Seat]) -> bool:
        partners, opponents = self._seats(hand, self.partner), self._seats(hand, self.opponent)
        if self.declarer:
            declaring = [seat for seat in self._seats(hand, self.declarer) if seat in declarers(hand)]
            seats = seats if self.player and declaring else declaring
        return any(
            (not self.partner or any(other in partners for other in partners_of(hand, seat)))
            and (not self.opponent or any(other in opponents for other in opponents_of(hand, seat)))
            for seat in seats
        )

    def _result_fits(self, hand: HandReport, seats: list[Seat]) -> bool:
        if self.contracts and not (hand.declared and hand.declared.bid in self.contracts):
            return False
        if self.holds and not any(own & self.holds == self.holds for seat in seats for own in _held(hand, seat)):
            return False
        if self.revoke and {*seats}.isdisjoint(revokers(hand)):
            return False
        if self.made is None and not (self.slam or self.moon or self.queen):
            return True
        done = [*feats(hand)]
        whole = sum((own.counts for own in done), Counter[str]())
        theirs = sum((own.counts for own in done if not {*seats}.isdisjoint(own.seats)), Counter[str]())
        has_outcome = self.made is None or (bool(whole["contracts"]) and bool(whole["made"]) == self.made)
        return (
            has_outcome
            and whole["slams"] >= self.slam
            and theirs["moons"] >= self.moon
            and theirs["queens"] >= self.queen
        )

    def _notes_fit(self, hand: HandReport) -> bool:
        if self.finding and all(own.code != self.finding for own in hand.findings):
            return False
        if not (self.mark or self.comment):
            return True
        lines = hand.record.lines
        items = [item for line in lines if not line.read_faces for item in items_in(line.items)]
        comments = (*(own.comments for own in lines), *(own.comments for own in items))
        text = folded(" ".join(comment for own in comments for comment in own))
        has_mark = not self.mark or any(item.mark == self.mark for item in items)
        return has_mark and all(word in text for word in folded(self.comment).split())


def date_of(game: Game) -> str:
    """Empty unless it is certain."""
    days = readings(game.tags.get("Date", ""))
    return str(days[0]) if len(days) == 1 else ""


def partners_of(hand: HandReport, seat: Seat) -> list[Seat]:
    team = hand.state.team(seat) if hand.state else hand.rules.seating.members(hand.rules.seating.side(seat))
    return [own for own in team if own != seat]


def opponents_of(hand: HandReport, seat: Seat) -> list[Seat]:
    partners = partners_of(hand, seat)
    return [own for own in hand.rules.seating.seats if own != seat and own not in partners]


def declarers(hand: HandReport) -> tuple[Seat, ...]:
    """Both partners, where only the side is recorded."""
    won = hand.declared
    if won is None or won.side is None:
        return ()
    return hand.rules.seating.members(won.side) if won.declarer is None else (won.declarer,)


def revokers(hand: HandReport) -> set[Seat]:
    shown = {hand.names.index(own.player) for own in hand.findings if own.code == "revoke" and own.player}
    return shown | {hand.ledger.roster.seat(line.word, line) for line in hand.record.all("Revoke") if hand.state}


def _held(hand: HandReport, seat: Seat) -> list[Cards]:
    """As dealt, and as held when play began."""
    holdings = (hand.state.dealt if hand.state else (), hand.opening.holdings if hand.opening else ())
    return [own[seat].known for own in holdings if own]
