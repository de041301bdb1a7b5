"""event.toml: who is entered, how to draw the next round, and how to rank."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from tricklog.engine.games import rules_for
from tricklog.engine.options import RuleError
from tricklog.engine.rules import Rules, rule_words
from tricklog.events.club import Club
from tricklog.formats.files import FileError
from tricklog.record.dates import readings
from tricklog.record.findings import fact
from tricklog.record.keywords import HEARTS, game_named, game_title, preset_named
from tricklog.record.players import name_fault
from tricklog.record.words import folded, listed, quoted

if TYPE_CHECKING:
    from tricklog.formats.settings import Settings

EVENT_FILE = "event.toml"
FOR_PLAYERS, FOR_PAIRS = ("rotate", "progressive", "up-and-down"), ("round-robin", "swiss", "knockout")
_AS_WRITTEN = ("site", "movers", "rounds", "finals", "odd", "minimum", "seed")


class Entry(NamedTuple):
    """A player, or a pair."""

    name: str
    players: tuple[str, ...]
    first: int = 1
    last: int | None = None
    visitor: bool = False

    def plays_in(self, round_: int) -> bool:
        return self.first <= round_ and (self.last is None or round_ <= self.last)


@dataclass(frozen=True, kw_only=True)
class Plan:
    name: str
    date: str
    game: str  # as a Game line has it
    kind: str
    rules: str
    entries: tuple[Entry, ...]
    in_pairs: bool
    movement: str
    rank: tuple[str, ...]
    points: tuple[Fraction, ...]
    bye: int | None  # None for the player's own average
    site: str = ""
    movers: str = "winners"
    rounds: int | None = None
    finals: int = 0
    odd: str = "byes"
    minimum: int = 0
    seed: int | None = None
    kept_apart: tuple[str, ...] = ()  # members who are entered under two of their names, and so are two players here

    def present(self, round_: int) -> list[Entry]:
        return [entry for entry in self.entries if entry.plays_in(round_)]

    def entry_of(self, name: str) -> Entry | None:
        """By a player's name, or a pair's."""
        return self._by_name.get(folded(name))

    def side_entry(self, players: Sequence[str]) -> Entry | None:
        """The pair that a side is, even with a stand-in for one of them."""
        entries = {*map(self.entry_of, players), self.entry_of(" and ".join(players))} - {None}
        return entries.pop() if len(entries) == 1 else None

    def rules_at(self, size: int) -> tuple[str, Rules]:
        """The Rules line for a table of this size, and what it means."""
        pairs = " teams=pairs" if self.in_pairs and self.kind == HEARTS and "teams=pairs" not in self.rules else ""
        return _rules_at(self.game, self.kind, f"{self.rules}{',' if pairs else ''}{pairs}", size)

    @property
    def has_partners(self) -> bool:
        return self.rules_at(4)[1].seating.sides == 2

    @property
    def movements(self) -> tuple[str, ...]:
        """Those that can serve this event."""
        return FOR_PAIRS if self.in_pairs else FOR_PLAYERS if self.has_partners else (*FOR_PLAYERS, *FOR_PAIRS[1:])

    @cached_property
    def spellings(self) -> dict[str, str]:
        """Each player's name, by its folded form."""
        return {folded(name): name for entry in self.entries for name in entry.players}

    @cached_property
    def _by_name(self) -> dict[str, Entry]:
        # A sheet's side with one name is read as two players, numbered 1 and 2.
        pairs = ((folded(own.name), own) for own in self.entries if self.in_pairs)
        names = {
            form: own for name, own in pairs for form in (name.removeprefix("the "), name.replace("&", "and"), name)
        }
        numbered = names | {f"{name} {n}": own for name, own in names.items() for n in (1, 2)}
        return numbered | {folded(name): own for own in self.entries for name in (own.name, *own.players)}


@lru_cache(64)
def _rules_at(game: str, kind: str, text: str, size: int) -> tuple[str, Rules]:
    """An odd table does without any option that only four can play, such as a pass across."""

    def meant(text: str) -> Rules:
        return rules_for(kind, size, re.sub("(?i)^|standard", f" standard {preset_named(game)} ", text))

    try:
        return text, meant(text)
    except RuleError:
        if size == 4:
            raise
    kept: list[str] = []
    for word in rule_words(text):
        with suppress(RuleError):
            meant(" ".join([*kept, word]))
            kept.append(word)
    return ", ".join(kept) or "standard", meant(" ".join(kept))


def is_event(folder: str) -> bool:
    return os.path.isfile(os.path.join(folder, EVENT_FILE))


def event_settings(folder: str, text: str | None = None) -> "Settings":
    from tricklog.formats.settings import Settings, settings_text

    if text is None and not is_event(folder):
        raise FileError(f"{folder} is not an event, since it has no {EVENT_FILE}", fact("start-event"))
    file = os.path.join(folder, EVENT_FILE)
    return Settings(file, "event", settings_text(file) if text is None else text)


def plan_of(settings: "Settings", club: Club) -> Plan:
    plan = as_planned(settings, club)
    return replace(plan, rounds=settings.data["stopped"], finals=0) if "stopped" in settings.data else plan


def as_planned(settings: "Settings", club: Club) -> Plan:
    """With the rounds that were meant, even if it was stopped early."""
    data = settings.data
    kind, in_pairs = game_named(str(data["game"])), "pairs" in data
    if kind is None:
        raise settings.error(f"{quoted(str(data['game']))} is not Hearts or Five Hundred", "game")
    if in_pairs == ("players" in data):
        raise settings.error("an event has a list of players or a list of pairs", *(["pairs"] if in_pairs else []))
    days = readings(data.get("date", ""))
    if "date" in data and len(days) != 1:
        raise settings.error(f"{quoted(data['date'])} is not one plain date; write it as in 2026-03-06", "date")
    key = "pairs" if in_pairs else "players"
    as_written = [name for entry in _entries(settings, key, Club()) for name in entry.players]
    members = Counter(map(club.member, as_written))
    kept_apart = tuple(member for member, count in members.items() if count > 1)
    plan = Plan(
        name=data.get("name") or os.path.basename(os.path.dirname(os.path.abspath(settings.path))),
        date=str(days[0]) if days else "",
        game=game_title(str(data["game"])),
        kind=kind,
        rules=" ".join(data.get("rules", "").split()) or "standard",
        entries=tuple(_entries(settings, key, club.without(kept_apart))),
        kept_apart=kept_apart,
        in_pairs=in_pairs,
        movement=data.get("movement", "round-robin" if in_pairs else "rotate"),
        rank=tuple(data.get("rank", ["wins", "difference"] if in_pairs else ["total"])),
        points=tuple(Fraction(str(own)) for own in data.get("points", ())),
        bye=None if data.get("bye", "average") == "average" else int(data["bye"]),
        **{key: data[key] for key in _AS_WRITTEN if key in data},
    )
    for key, problem in _problems(plan):
        raise settings.error(problem, key)
    return plan


def _entries(settings: "Settings", key: str, club: Club) -> Iterator[Entry]:
    seen: set[str] = set()
    for index, written in enumerate(settings.data[key]):
        own: dict[str, Any] = (
            written if isinstance(written, dict) else {"name" if key == "players" else "players": written}
        )
        players = tuple(club.member(" ".join(name.split())) for name in own.get("players") or [own["name"]])
        name = " ".join(own["name"].split()) if key == "pairs" and "name" in own else " & ".join(players)
        if fault := next(filter(None, map(name_fault, players)), None):
            raise settings.error(fault, key, index)
        for known in [*players, *([name] if key == "pairs" else [])]:
            if folded(known) in seen:
                raise settings.error(f"{known} is entered twice; add a surname or an initial", key, index)
            seen.add(folded(known))
        if own.get("until", 999) < own.get("from", 1) - 1:
            raise settings.error(f"{name} leaves before arriving", key, index)
        yield Entry(name, players, own.get("from", 1), own.get("until"), own.get("visitor", False))


def _problems(plan: Plan) -> Iterator[tuple[str, str]]:
    try:
        plan.rules_at(4)
    except RuleError as error:
        yield "rules", "; ".join(filter(None, [str(error), error.help]))
    who = "pairs" if plan.in_pairs else "players who change partners" if plan.has_partners else "players"
    if plan.movement not in plan.movements:
        yield "movement", f"{plan.movement} cannot serve {who}; use {listed(plan.movements, 'or')}"
    if plan.finals and ("knockout" not in plan.movements or plan.movement == "knockout"):
        yield "finals", f"finals are a knockout, which cannot follow {plan.movement} for {who}"
    if plan.finals and not plan.rounds and plan.movement != "round-robin":
        yield "finals", "finals come after a set number of rounds; add one, as in rounds = 4"
    if 0 < plan.finals < (2 if plan.in_pairs else 3):
        yield "finals", f"{plan.finals} is too few for a final"
    if plan.odd == "tables" and plan.in_pairs:
        yield "odd", "odd tables cannot serve pairs, so an odd pair has a bye"
    if "points" in plan.rank and not plan.points:
        yield "rank", "ranking by points needs the points for each place, as in points = [4, 2, 1, 0]"
