"""Which hands are wanted."""

import re
from collections import Counter
from typing import NamedTuple

from tricklog.events.club import Club
from tricklog.events.feats import feats
from tricklog.record.calls import Call
from tricklog.record.cards import Cards
from tricklog.record.dates import readings
from tricklog.record.lines import Game, Item, items_in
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
        return self == Query(club=self.club, kind=self.kind, event=self.event, dates=self.dates, player=self.player)

    def fits_header(self, game: Game, has_substitutes: bool = False) -> bool:
        return (
            self.kind in (None, game.kind)
            and folded(self.event) in folded(game.tags.get("Event", ""))
            and self._date_fits(game)
            and (has_substitutes or self._seats_everyone(game))
        )

    def _date_fits(self, game: Game) -> bool:
        first, last = self.dates
        if not (first or last):
            return True
        # "0" sorts after an unknown date, and "~" after every date that begins with `last`.
        return (first or "0") <= date_of(game) <= last + "~"

    def _seats_everyone(self, game: Game) -> bool:
        line = game.first("Players")
        if line is None:
            return True
        names = split_names(re.sub(r"(?i)\s(v|vs|versus)\.?\s", ",", line.text))
        people = filter(None, (self.player, self.partner, self.opponent, self.declarer))
        return all(any(self._is(person, name) for name in names) for person in people)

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
        """The partner and the opponent are the player's, or with no player the declarer's."""
        if self.declarer:
            declaring = [seat for seat in self._seats(hand, self.declarer) if seat in declarers(hand)]
            if not declaring:
                return False
            if not self.player:
                seats = declaring
        return any(self._company_fits(hand, seat) for seat in seats)

    def _company_fits(self, hand: HandReport, seat: Seat) -> bool:
        if self.partner and set(self._seats(hand, self.partner)).isdisjoint(partners_of(hand, seat)):
            return False
        return not self.opponent or not set(self._seats(hand, self.opponent)).isdisjoint(opponents_of(hand, seat))

    def _result_fits(self, hand: HandReport, seats: list[Seat]) -> bool:
        if self.contracts and not (hand.declared and hand.declared.bid in self.contracts):
            return False
        if self.holds and not any(held & self.holds == self.holds for seat in seats for held in _held(hand, seat)):
            return False
        if self.revoke and revokers(hand).isdisjoint(seats):
            return False
        return self._feats_fit(hand, seats)

    def _feats_fit(self, hand: HandReport, seats: list[Seat]) -> bool:
        """The contract and the slam may be anyone's, but the moon and the queen must belong to these seats."""
        if self.made is None and not (self.slam or self.moon or self.queen):
            return True
        anyones: Counter[str] = Counter()
        theirs: Counter[str] = Counter()
        for feat in feats(hand):
            anyones += feat.counts
            if not set(seats).isdisjoint(feat.seats):
                theirs += feat.counts
        if self.made is not None and not (anyones["contracts"] and bool(anyones["made"]) == self.made):
            return False
        if self.slam and not anyones["slams"]:
            return False
        if self.moon and not theirs["moons"]:
            return False
        return not self.queen or theirs["queens"] > 0

    def _notes_fit(self, hand: HandReport) -> bool:
        if self.finding and all(finding.code != self.finding for finding in hand.findings):
            return False
        if self.mark and all(item.mark != self.mark for item in _items_with_notes(hand)):
            return False
        if not self.comment:
            return True
        text = folded(_all_comments(hand))
        return all(word in text for word in folded(self.comment).split())


def _items_with_notes(hand: HandReport) -> list[Item]:
    """Lines whose faces the reader has saved are plain, so they are skipped."""
    return [item for line in hand.record.lines if not line.read_faces for item in items_in(line.items)]


def _all_comments(hand: HandReport) -> str:
    on_lines = [comment for line in hand.record.lines for comment in line.comments]
    on_items = [comment for item in _items_with_notes(hand) for comment in item.comments]
    return " ".join(on_lines + on_items)


def date_of(game: Game) -> str:
    """Empty unless it is certain."""
    days = readings(game.tags.get("Date", ""))
    return str(days[0]) if len(days) == 1 else ""


def partners_of(hand: HandReport, seat: Seat) -> list[Seat]:
    team = hand.state.team(seat) if hand.state else hand.rules.seating.members(hand.rules.seating.side(seat))
    return [other for other in team if other != seat]


def opponents_of(hand: HandReport, seat: Seat) -> list[Seat]:
    partners = partners_of(hand, seat)
    return [other for other in hand.rules.seating.seats if other != seat and other not in partners]


def declarers(hand: HandReport) -> tuple[Seat, ...]:
    """Both partners, where only the side is recorded."""
    won = hand.declared
    if won is None or won.side is None:
        return ()
    return hand.rules.seating.members(won.side) if won.declarer is None else (won.declarer,)


def revokers(hand: HandReport) -> set[Seat]:
    shown = {
        hand.names.index(finding.player) for finding in hand.findings if finding.code == "revoke" and finding.player
    }
    return shown | {hand.ledger.roster.seat(line.word, line) for line in hand.record.all("Revoke") if hand.state}


def _held(hand: HandReport, seat: Seat) -> list[Cards]:
    """As dealt, and as held when play began."""
    held = []
    if hand.state and hand.state.dealt:
        held.append(hand.state.dealt[seat].known)
    if hand.opening:
        held.append(hand.opening.holdings[seat].known)
    return held
