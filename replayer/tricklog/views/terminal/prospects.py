"""What each side can make of a deal, for a terminal."""

from collections.abc import Iterator

from tricklog.analysis.par import STRAINS
from tricklog.analysis.values import Analysis
from tricklog.engine.rules import Rules
from tricklog.record.cards import SYMBOLS
from tricklog.views.terminal.text import Row, plain_table, wrapped

_HEADINGS = {**SYMBOLS, "misere": "misère"}


def prospect_rows(analysis: Analysis) -> Iterator[Row]:
    hand = analysis.hand
    can_make = analysis.can_make
    sides = range(hand.rules.seating.sides)
    strains = [strain for strain in STRAINS if all((side, strain) in can_make for side in sides)]
    if not strains:
        return
    rows = [["Tricks as declarer", *(_HEADINGS.get(strain, strain) for strain in strains)]]
    for side in sides:
        rows.append([hand.side_name(side), *(_prospect(strain, can_make[side, strain]) for strain in strains)])
    yield from plain_table(rows)
    yield from wrapped(_assumptions(hand.rules), "dim")
    yield []


def _prospect(strain: str, can_make: int) -> str:
    if strain == "misere":
        return "yes" if can_make else "no"
    return str(can_make)


def _assumptions(rules: Rules) -> str:
    words = "Whichever of a side does best declares"
    if rules.five_hundred.kitty == "exchange":
        words += ", takes the kitty, and discards the worst cards of any suits"
    return f"{words}. Each plays alone." if rules.calls_a_partner else f"{words}."
