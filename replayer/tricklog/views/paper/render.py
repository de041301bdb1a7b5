"""Gather what goes on each printed page. The browser lays it out, on A4 or Letter."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from tricklog.engine.five_hundred.auction import never_played, ranking
from tricklog.engine.five_hundred.score import value
from tricklog.engine.rules import Rules
from tricklog.events.event import Event, EventError
from tricklog.events.gaps import GapError
from tricklog.events.ranks.standings import event_standings
from tricklog.record.calls import NUMBERED
from tricklog.record.cards import SYMBOLS
from tricklog.record.words import folded, listed
from tricklog.views.page import templates
from tricklog.views.words import options
from tricklog.views.words.club import events
from tricklog.views.words.games import plain_rules

HERE = Path(__file__).parent
PARTS = ("seating", "cards", "sheets", "results", "rules")
_ALWAYS_TOLD = ("hearts", "queen", "moon", "trick-points", "call", "share", "target")
_BLANK_ROUNDS, _BLANK_HANDS, _MOST_HANDS = 6, 18, 20


class Scoring(NamedTuple):
    """What a table needs to score its own game."""

    grid: list[list[str]]  # the value of each bid, headings first; empty for Hearts
    sentences: list[str]
    hands: int  # the rows that its sheet needs


def scoring(rules: Rules) -> Scoring:
    house = options.house_rules(rules)
    told = [name for name in options.in_force(rules) if name in house or name in _ALWAYS_TOLD]
    # A score sheet has room for what changes the score or ends the game, and no more.
    scored = {own.name for own in rules.declared if own.shows_in in ("score", "ending")} | {*_ALWAYS_TOLD, "hands"}
    scored -= {"misere-value", "open-misere-value", "nullo-value"}  # these go with the grid
    sentences = [options.sentence(rules, name) for name in told if name in scored]
    hands = min(rules.options.hands or _BLANK_HANDS, _MOST_HANDS)
    if not rules.has_contracts:
        return Scoring([], sentences, hands)
    bids = [bid for bid in ranking(rules) if not never_played(bid, rules)]
    levels = [[bid for bid in NUMBERED if bid.tricks == level and bid in bids] for level in range(6, 11)]
    grid = [["", *(SYMBOLS[suit] for suit in "SCDH"), "NT"]]
    grid += ([str(own[0].tricks), *(str(value(bid, rules)) for bid in own)] for own in levels if own)
    others = {bid.shown.rstrip(" ♠♣♦♥"): value(bid, rules) for bid in bids if bid.avoids_tricks}
    worth = [listed(f"{name} {points}" for name, points in others.items()).capitalize() + "."] if others else []
    slam = [options.sentence(rules, "slam")] if "slam" not in house else []
    return Scoring(grid, [*worth, *slam, *sentences], hands)


def paper(event: Event, parts: Collection[str] = (), number: int | None = None) -> Iterator[str]:
    """With no `parts`, all that are of use now. With no `number`, every round that is still to be played."""
    if event.gaps:
        raise GapError(event.gaps[0])
    if number is not None and number not in event.rounds:
        raise EventError(f"round {number} is not drawn yet")
    rounds = [own for own in event.rounds.values() if (own.number == number if number else own.outstanding)]
    standings = event_standings(event)
    useful = {"seating": rounds, "cards": rounds and not event.games, "sheets": rounds, "results": standings.rankings}
    parts = parts or [part for part in useful if useful[part]]
    if lacking := [
        part for part in parts or ["seating"] if not useful.get(part, True) and (part != "cards" or not event.rounds)
    ]:
        why = "there are no results yet" if lacking == ["results"] else "no round is waiting to be played"
        raise EventError(f"there is nothing to print: {why}")
    places = {own.number: events.places(own) for own in event.rounds.values()}
    last = max(
        event.plan.rounds or 0, event.next_round - 1, 0 if event.is_all_drawn or event.plan.rounds else _BLANK_ROUNDS
    )
    template = templates.environment(HERE).get_template("paper.html")
    return template.generate(
        event=event,
        plan=event.plan,
        parts=parts,
        rounds=rounds,
        places=places,
        names=sorted({name for own in places.values() for name in own}, key=folded),
        card_rounds=range(1, last + 1),
        standings=standings,
        scoring=lambda size: scoring(event.plan.rules_at(size)[1]),
        rules=plain_rules(event.plan.rules_at(4)[1]),
        words=events,
        style=templates.inline(templates.HERE / "base.css", HERE / "paper.css"),
    )
