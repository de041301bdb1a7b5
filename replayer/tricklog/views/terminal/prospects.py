"""What each side can make of a deal, for a terminal."""

from collections.abc import Iterator

from tricklog.analysis.par import STRAINS
from tricklog.analysis.values import Analysis
from tricklog.record.cards import SYMBOLS
from tricklog.views.terminal.text import Row, cell, table, wrapped


def prospect_rows(analysis: Analysis) -> Iterator[Row]:
    hand, made = analysis.hand, analysis.can_make
    sides = range(hand.rules.seating.sides)
    strains = [name for name in STRAINS if all((side, name) in made for side in sides)]
    if not strains:
        return
    rows = [["Tricks as declarer", *(SYMBOLS.get(name, name).replace("misere", "misère") for name in strains)]]
    for side in sides:
        counts = (("no", "yes")[made[side, name]] if name == "misere" else str(made[side, name]) for name in strains)
        rows.append([hand.side_name(side), *counts])
    yield from table([[*map(cell, row)] for row in rows])
    alone = " Each plays alone." if hand.rules.calls_a_partner else ""
    discard = ", takes the kitty, and discards the worst cards of any suits" * (
        hand.rules.five_hundred.kitty == "exchange"
    )
    yield from wrapped(f"Whichever of a side does best declares{discard}.{alone}", "dim")
    yield []
