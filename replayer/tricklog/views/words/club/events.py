"""An event and its draws, in an organiser's words."""

import os
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from tricklog.events.changes.attendance import AttendanceChange
from tricklog.events.changes.finishing import Finished, TakenUp
from tricklog.events.draws.quality import quality
from tricklog.events.draws.seating import awaited
from tricklog.events.event import DifferingRecords, Event
from tricklog.events.gaps import Gap
from tricklog.events.plan import Entry, Plan
from tricklog.events.results import GameResult
from tricklog.events.rounds import Round
from tricklog.record.keywords import HEARTS
from tricklog.record.words import counted, folded, listed
from tricklog.views.words import options
from tricklog.views.words.club.standings import MEASURES
from tricklog.views.words.story import BULLET

MOVEMENTS = {
    "rotate": "Everyone changes seats each round, to meet as many others as can be.",
    "progressive": "The {movers} go up a table, and each partners a player who stayed.",
    "up-and-down": "One of the {movers} goes up a table and the other down.",
    "round-robin": "Each pair meets each other pair once.",
    "swiss": "Those nearest in the standings meet.",
    "knockout": "The winners go on, and the best meet last.",
}


class Whereabouts(NamedTuple):
    """Where a player is in one round."""

    table: int | None  # None for a bye
    partners: tuple[str, ...] = ()
    opponents: tuple[str, ...] = ()


def day(plan: Plan) -> str:
    when = date.fromisoformat(plan.date) if plan.date else None
    return f"{when:%A} {when.day} {when:%B %Y}" if when else ""


def occasion(plan: Plan) -> str:
    return BULLET.join(filter(None, [plan.game, day(plan), plan.site]))


def summary(plan: Plan) -> list[str]:
    entered = counted(len(plan.entries), "pair" if plan.in_pairs else "player")
    length = f", for {counted(plan.rounds, 'round')}" if plan.rounds else ""
    finals = f" The best {plan.finals} go on to a knockout." if plan.finals else ""
    movement = MOVEMENTS[plan.movement].format(movers=plan.movers)
    bye = "the player's own average" if plan.bye is None else plan.bye
    odd = "Odd players make up tables of three, five or six." if plan.odd == "tables" else f"A bye scores {bye}."
    ranked = ", then ".join(MEASURES[measure] for measure in plan.rank)
    movement = movement if plan.has_partners else movement.replace(", and each partners a player who stayed", "")
    return [f"{entered}{length}. {movement}{finals}", f"{odd} Ranked by {ranked}."]


def side_names(plan: Plan, game: GameResult) -> list[str]:
    sides = [[seat.name for seat in side] for side in game.sides]
    entries = (plan.side_entry(names) if plan.in_pairs else None for names in sides)
    return [entry.name if entry else " & ".join(names) for entry, names in zip(entries, sides, strict=True)]


def line_up(plan: Plan, game: GameResult) -> str:
    return (" v " if len(game.sides) < len(game.seats) else ", ").join(side_names(plan, game))


def sitting_out(event: Event, round_: Round) -> str:
    names = dict.fromkeys(entry.name if (entry := event.plan.entry_of(name)) else name for name in round_.byes)
    return (
        f"{'Straight through' if event.is_knockout(round_.number) else 'Sitting out'}: {listed(names)}" if names else ""
    )


def round_title(event: Event, number: int) -> str:
    round_ = event.rounds.get(number)
    if round_ and event.is_knockout(number):
        stage = {1: "the final", 2: "the semi-finals"}.get(0 if round_.byes else len(round_.tables), "knockout")
        return f"Round {number}: {stage}"
    return f"Round {number}" + (f" of {event.plan.rounds}" if event.plan.rounds and not event.plan.finals else "")


def places(round_: Round) -> dict[str, Whereabouts]:
    """By name, in alphabetical order."""
    found = dict.fromkeys(round_.byes, Whereabouts(None))
    for table, game in round_.tables.items():
        for seat in game.seats:
            partners = tuple(own.name for own in game.seats if own.side == seat.side and own is not seat)
            found[seat.name] = Whereabouts(
                table, partners, tuple(own.name for own in game.seats if own.side != seat.side)
            )
    return dict(sorted(found.items(), key=lambda item: folded(item[0])))


def onward(event: Event, number: int, table: int) -> dict[str, object] | None:
    """Where each player of a table goes in the round after, once that is drawn."""
    before, after = event.rounds.get(number), event.rounds.get(number + 1)
    if not (before and after and table in before.tables):
        return None
    players = before.tables[table].players
    theirs = {own: game for own, game in after.tables.items() if any(seat.name in players for seat in game.seats)}
    found = places(Round(after.number, theirs, after.byes))
    return {"round": after.number, "moves": [(name, where(event, after.number, found.get(name))) for name in players]}


def where(event: Event, number: int, place: Whereabouts | None) -> str:
    if place is None:
        return "not playing"
    if place.table is None:
        return "straight through" if event.is_knockout(number) else "sits out"
    return f"table {place.table}" + (f", with {listed(place.partners)}" if place.partners else "")


def odd_table(plan: Plan, size: int) -> list[str]:
    """How a table of this size differs from the others."""
    rules, usual = plan.rules_at(size)[1], plan.rules_at(4)[1]
    pack = "remove" if plan.kind == HEARTS else "deck"
    names = [name for name in options.in_force(rules) if name == pack or rules.value_of(name) != usual.value_of(name)]
    return [options.sentence(rules, name) for name in sorted(names, key=pack.__ne__)] if size != 4 else []


def entered(event: Event) -> list[tuple[str, str]]:
    """Those who have not left, as choices."""
    present = (own for own in event.plan.entries if own.last is None or own.last >= min(rounds_to_change(event)))
    return sorted(((own.name, own.name) for own in present), key=lambda own: folded(own[0]))


def stay(entry: Entry) -> str:
    left = "withdrawn" if entry.last is not None and entry.last < entry.first else f"until round {entry.last}"
    said = {f"from round {entry.first}": entry.first > 1, left: entry.last is not None, "visitor": entry.visitor}
    return ", ".join(words for words, holds in said.items() if holds)


def rounds_drawn(event: Event) -> dict[int, str]:
    return {number: f"Round {number}" for number in event.rounds}


def rounds_to_change(event: Event) -> dict[int, str]:
    numbers = range(event.last_begun + 1, event.next_round + 1)
    return {number: f"Round {number}{', which is drawn again' * (number in event.rounds)}" for number in numbers}


def how_good(event: Event, number: int) -> str:
    repeated, most = quality(event, number)
    times = {1: "once", 2: "twice"}.get(most, f"{most} times")
    meetings = f"No two {'pairs' if event.plan.in_pairs else 'players'} meet more than {times}."
    if repeated is None:
        return meetings
    pairs = listed([f"{a} & {b}" for a, b in repeated[:5]] + ["others"] * (len(repeated) > 5))
    again = f"{counted(len(repeated), 'partnership')} repeated: {pairs}." if repeated else "Nobody repeats a partner."
    return f"{again} {meetings}"


def place_of(conflict: DifferingRecords) -> str:
    labels = {"round": conflict.round, "table": conflict.table}
    place = ", ".join(f"{name} {label}" for name, label in labels.items() if label) or "a game"
    return place[0].upper() + place[1:]


def gap_words(gap: Gap) -> str:
    what = "the byes" if gap.table is None else f"table {gap.table}"
    who = f" ({'' if gap.is_exact else 'some of '}{listed(gap.players)})" if gap.players else ""
    return f"Round {gap.round}, {what}{who}: its record, {os.path.basename(gap.file)}, {gap.fault.value}."


def rounds_named(numbers: list[int]) -> str:
    return f"Round{'s' if numbers[1:] else ''} {listed(numbers)}"


def finished(ending: Finished) -> str:
    event, dropped = ending
    told = [f"The event ends after {counted(event.last_begun, 'round')}."]
    if dropped:
        told.append(f"{rounds_named(dropped)} had not begun, and {'are' if dropped[1:] else 'is'} dropped.")
    if event.in_play:
        told.append(f"There are no prizes yet, since {awaited(event.in_play).statement}.")
    return " ".join(told)


def taken_up(rounds: TakenUp) -> str:
    told = ["The event goes on."]
    if rounds.restored:
        verb = "are" if rounds.restored[1:] else "is"
        told.append(f"{rounds_named(rounds.restored)} {verb} back, with the same seats.")
    if rounds.drawn_again:
        told.append(f"{_drawn_again(rounds.drawn_again)}, since the players have changed.")
    return " ".join(told)


def _drawn_again(numbers: list[int]) -> str:
    return f"{rounds_named(numbers)} {'were' if numbers[1:] else 'was'} drawn again"


def changed(change: AttendanceChange, joining: bool) -> Iterator[str]:
    names = change.names
    verb = ("play" if joining else "leave") + "s" * (len(names) == 1)
    yield f"{listed(names)} {verb} {'from' if joining else 'before'} round {change.first}."
    if change.drawn_again:
        yield f"{_drawn_again(change.drawn_again)}."
