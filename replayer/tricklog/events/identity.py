"""What identifies a game: its date, event, round, table and players. And how alike two records are."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from tricklog.events.layout import Group, Place, drawn_place
from tricklog.events.play import GamePlay, HandPlayed
from tricklog.events.results import GameResult, on_its_date
from tricklog.record.dates import readings
from tricklog.record.words import folded

Key = tuple[object, ...]


class Likeness(IntEnum):
    """Of two records that may be of one game, the surest first."""

    AGREE = 0  # one says all that the other does
    BEGIN_ALIKE = 1
    DIFFER = 2


@dataclass(eq=False, slots=True, kw_only=True)
class Candidate:
    """One record of a game, which may or may not be the one that counts."""

    file: str
    number: int
    group: Group
    kind: str | None
    written_date: str
    date: str  # as written, or else its group's
    event: str
    round: str
    table: str
    sides: tuple[frozenset[str], ...]
    players: frozenset[str]
    play: GamePlay
    begun: bool
    is_drawn: bool
    is_excerpt: bool  # it may be one hand that was cut from a longer record

    @property
    def is_a_card(self) -> bool:
        return len(self.sides) == 1

    @property
    def is_untagged(self) -> bool:
        return not (self.round or self.table)

    @property
    def form(self) -> int:
        """Records of one form can be the same game only if they share one of their `keys`."""
        return bool(self.written_date) + 2 * bool(self.round) + 4 * self.is_untagged + 8 * self.is_excerpt


def candidate(game: GameResult, group: Group, is_excerpt: bool = False) -> Candidate:
    """The game's names must be spelled as the club and the event spell them."""
    game = on_its_date(game)
    sides = tuple(frozenset(folded(seat.name) for seat in side) for side in game.sides)
    named_event = group.plan.name if group.plan and group.plan.name != os.path.basename(group.path) else ""
    return Candidate(
        file=game.file,
        number=game.number,
        group=group,
        kind=game.kind,
        written_date=game.occasion,
        date=game.occasion or group.date,
        event=folded(game.event or named_event),
        round=folded(game.round),
        table=folded(game.table),
        sides=sides,
        players=frozenset().union(*sides),
        play=game.play,
        begun=game.begun,
        is_drawn=bool(group.plan) and is_drawn(game, group.path),
        is_excerpt=is_excerpt,
    )


def is_drawn(game: GameResult, folder: str) -> bool:
    """Whether this is the record that the draw wrote for its table, or for its round's byes."""
    if not game.round.isdecimal():
        return False
    table = int(game.table) if game.table.isdecimal() else None
    return drawn_place(folder, game.file) == Place(int(game.round), table)


@lru_cache(1024)
def days(date: str) -> tuple[str, ...]:
    """06/03/2026 may be either of two days. Any other text is a day of its own."""
    return tuple(map(str, readings(date))) or (folded(date),) * bool(date)


def is_same_day(one: str, other: str) -> bool:
    return folded(one) == folded(other) or one in days(other) or other in days(one)


def keys(game: Candidate, with_cards: bool) -> Iterator[Key]:
    """These need only the header, and the first two hands of a game that lacks a date or a round.

    A sheet may keep only the scores, so cards and contracts can tell games apart only where there is no sheet.
    """
    if game.round:
        places: list[object] = [*days(game.date)]
        if game.group.plan or not game.written_date:
            places.append(game.group)
        for place in places:
            yield place, game.round, game.players
            if game.table:
                yield place, game.round, game.table
    if not (game.round and game.written_date):
        if game.is_untagged:
            opening = [_whole_key(hand) if with_cards else _score_key(hand) for hand in game.play.hands[:2]]
        else:
            opening = [_score_key(hand) for hand in game.play.hands[:1]]
        opening = opening or [tuple(sorted(game.play.totals))]
        for day in days(game.written_date) or [""]:
            yield day, game.round, game.players, *opening


def keys_across_forms(game: Candidate, with_every_hand: bool) -> Iterator[Key]:
    """Records of different forms can be the same game only if they share one of these."""
    yield game.players, tuple(sorted(game.play.totals))
    for hand in game.play.hands if with_every_hand else game.play.hands[:1]:
        yield game.players, _score_key(hand)
    if game.round:
        yield from ((place, game.round, game.players) for place in (game.group, *days(game.date)))
        if game.table and game.group.plan:
            yield game.group, game.round, game.table


def _score_key(hand: HandPlayed) -> Key:
    return tuple(sorted(hand.written or ()))


def _whole_key(hand: HandPlayed) -> Key:
    return _score_key(hand), hand.contract, hand.cards


def contradict(one: Candidate, other: Candidate) -> bool:
    """Whether their tags say that they are two games."""
    if one.kind != other.kind or _differ(one.round, other.round) or _differ(one.table, other.table):
        return True
    if one.group is other.group:
        # The name and the date of an event may be changed after a round is drawn.
        is_side_by_side = os.path.dirname(one.file) == os.path.dirname(other.file)
        if one.group.plan and is_side_by_side and one.round and other.round and agree(one, other):
            return False
        dates = one.written_date, other.written_date
    else:
        dates = one.date, other.date
    return _differ(one.event, other.event) or (all(dates) and not is_same_day(*dates))


def likeness(one: Candidate, other: Candidate) -> Likeness | None:
    """None if they are two games, wherever they lie."""
    if contradict(one, other):
        return None
    has_round = bool(one.round and other.round)
    if one.players != other.players:
        # A name may have been mended since the copy was made.
        is_one_table = has_round and bool(one.table and other.table) and not one.is_a_card
        return Likeness.AGREE if is_one_table and differ_only_in_a_name(one, other) else None
    if not (one.begun and other.begun):
        return Likeness.AGREE if has_round else None
    if is_cut_from(one, other) or is_cut_from(other, one):
        return Likeness.AGREE
    if one.is_untagged and other.is_untagged:
        play = _as_seated(other, one)
        has_same_tags = one.event == other.event or one.group is not other.group
        return Likeness.AGREE if play and has_same_tags and one.play.is_wholly(play) else None
    if agree(one, other):
        return Likeness.AGREE
    if (play := _as_seated(other, one)) and one.play.begins_like(play):
        return Likeness.BEGIN_ALIKE
    # The same players may play many games at one table, but only one in a round.
    return Likeness.DIFFER if has_round else None


def differ_only_in_a_name(one: Candidate, other: Candidate) -> bool:
    return len(one.players ^ other.players) == 2 and one.begun and other.begun and agree(one, other)


def says_more(one: Candidate, counted: Candidate) -> bool:
    """Whether leaving it out loses a hand, a score or a player."""
    has_another_player = one.begun and not one.players <= counted.players
    return has_another_player or not covers(counted, one)


def covers(one: Candidate, other: Candidate) -> bool:
    """Whether it has all the play that the other has."""
    if not other.begun:
        return True
    if other.is_a_card and not one.is_a_card:
        sides = [side for side, players in enumerate(one.sides) if other.players <= players]
        return [(one.play.totals[side],) for side in sides] == [other.play.totals]
    play = _as_seated(other, one)
    if play is None:
        return False
    if other.is_excerpt and len(one.play.hands) > 1:
        return one.play.has_the_hand_of(play)
    return one.play.covers(play)


def is_cut_from(excerpt: Candidate, game: Candidate) -> bool:
    return excerpt.is_excerpt and not game.is_excerpt and _tags(excerpt) == _tags(game) and covers(game, excerpt)


def _tags(game: Candidate) -> tuple[str, ...]:
    return game.written_date, game.round, game.table


def agree(one: Candidate, other: Candidate) -> bool:
    return covers(one, other) or covers(other, one)


def _differ(one: str, other: str) -> bool:
    return bool(one and other) and one != other


def _as_seated(game: Candidate, like: Candidate) -> GamePlay | None:
    """Its play with the sides in the other's order. None if the partnerships differ."""
    if game.sides == like.sides:
        return game.play
    common = game.players & like.players
    sides, wanted = ([side & common for side in record.sides] for record in (game, like))
    if len(sides) != len(wanted) or set(sides) != set(wanted):
        return None
    return game.play.in_order([sides.index(side) for side in wanted])
