"""Read, write and replay records."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, fields

from tricklog.formats.tgn import read as tgn
from tricklog.formats.tgn.write import game_text
from tricklog.record.keywords import game_named
from tricklog.record.lines import Game
from tricklog.replaying import report
from tricklog.solver.budget import POSITIONS, Budget
from tricklog.store.inputs import Reading, games
from tricklog.store.tidy import tidy
from tricklog.views.words.findings import Finding, worded


class HandReport(report.HandReport):
    """One hand, replayed."""

    def _repr_svg_(self) -> str | None:
        from tricklog.views.page.diagram import diagram, scene

        return diagram(shown) if (shown := scene(self)) else None


@dataclass
class Report(report.Report):
    """One game, replayed, with its findings in words."""

    findings: list[Finding]  # type: ignore[assignment]


def read(
    path: str | os.PathLike[str], *, kind: str | None = None, numbers: str | None = None, columns: str | None = None
) -> Iterator[Game]:
    """The games of a file in any input format, one at a time. `kind`, `numbers` and `columns` are for score sheets."""
    if (kind and not game_named(kind)) or numbers not in (None, "scores", "totals"):
        raise ValueError("kind is Hearts or Five Hundred, and numbers is scores or totals")
    return games(os.fspath(path), Reading(kind=kind and game_named(kind), numbers=numbers, columns=columns))


def loads(text: str) -> list[Game]:
    """The games in a text in the notation. What cannot be read is kept, and `replay` reports it."""
    return tgn.loads(text)


def dumps(game: Game) -> str:
    """A game in the notation's canonical form."""
    if game.refusal:
        raise ValueError(f"this game was not read, so it cannot be written: {game.refusal}")
    return game_text(tidy(game))


def replay(game: Game, rules: str = "", *, positions: int = POSITIONS) -> Report:
    """Run a record through the rules. `rules` goes on top of the record's own, and `positions` is --positions."""
    replayed = Reading(rules, budget=Budget(positions)).replay(game)
    public = Report(**vars(replayed))
    public.findings = list(map(worded, replayed.findings))
    public.hands = list(map(_public_hand, replayed.hands))
    return public


def _public_hand(hand: report.HandReport) -> HandReport:
    return HandReport(**{field.name: getattr(hand, field.name) for field in fields(hand)})
