"""The standings as Rich tables, as CSV and as JSON."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from tricklog.record.calls import CALLS
from tricklog.record.keywords import HEARTS
from tricklog.record.words import harmless
from tricklog.standings.ranking import Entrant, Ranking, Standings
from tricklog.views.csv_sheet import csv_text
from tricklog.views.text import WIDTH, width

_BY = {"total": "total", "wins": "wins", "average": "average score", "place": "average place"}
MARKS = {"*": "a written score was corrected", "?": "a finding is not settled; tricklog audit shows it"}


def entrant_data(ranking: Ranking, entrant: Entrant) -> dict[str, Any]:
    feats = entrant.feats
    statistics: dict[str, Any] = {"moons": feats["moons"], "queens": feats["queens"]}
    if ranking.kind != HEARTS:
        statistics = {
            "contracts": feats["contracts"],
            "contracts_made": feats["made"],
            "made_share": round(feats["made"] / feats["contracts"], 3) if feats["contracts"] else None,
            "best_contract": entrant.best and entrant.best[1],
            "slams": feats["slams"],
            "miseres": feats["miseres"],
        }
    return {
        "place": entrant.place,
        "player": entrant.name,
        "game": ranking.kind,
        "games": entrant.games,
        "wins": entrant.wins,
        "total": entrant.total,
        "average": round(entrant.total / entrant.games, 2),
        "average_place": round(entrant.places / entrant.games, 2),
        **statistics,
        "corrected": entrant.corrected,
        "unsettled": entrant.unsettled,
        "rounds": entrant.rounds,
    }


def standings_csv(standings: Standings) -> str:
    rows = []
    for ranking in standings.rankings:
        for entrant in ranking.entrants:
            data = entrant_data(ranking, entrant)
            del data["rounds"]
            rows.append(data | {f"round {label}": entrant.rounds.get(label) for label in ranking.rounds})
    columns = sorted(dict.fromkeys(name for row in rows for name in row), key=lambda name: name.startswith("round "))
    return csv_text([columns, *([row.get(name) for name in columns] for row in rows)])


def title(ranking: Ranking) -> str:
    return f"{ranking.kind}, by {_BY[ranking.by]}"


def marks(entrant: Entrant) -> str:
    return "*" * entrant.corrected + "?" * entrant.unsettled


def marks_used(ranking: Ranking) -> list[tuple[str, str]]:
    return [(mark, words) for mark, words in MARKS.items() if any(mark in marks(own) for own in ranking.entrants)]


def ranking_cells(ranking: Ranking, rounds: list[str]) -> list[list[str]]:
    """The table as text, headings first. The rounds come last, where a narrow screen can spare them."""
    shared = {a.place for a, b in pairwise(ranking.entrants) if a.place == b.place}
    means = {"average": ["Average"], "place": ["Avg place"]}.get(ranking.by, [])
    rows = [["", "Player", *means, "Total", "Wins", "Games", *(f"R{r}" if r.isdecimal() else r for r in rounds)]]
    for entrant in ranking.entrants:
        mean = (entrant.total if ranking.by == "average" else entrant.places) / entrant.games
        place, name = f"{entrant.place}{'=' if entrant.place in shared else ' '}", f"{entrant.name} {marks(entrant)}"
        numbers = [entrant.total, entrant.wins, entrant.games, *(entrant.rounds.get(label, "–") for label in rounds)]
        rows.append([place, name.strip(), *(f"{mean:.2f}" for _ in means), *map(str, numbers)])
    return rows


def prize_cells(ranking: Ranking) -> list[list[str]]:
    """The statistics as text, headings first. Sheets of totals alone have none."""
    entrants = [entrant for entrant in ranking.entrants if entrant.feats]
    if not entrants:
        return []
    if ranking.kind == HEARTS:
        return [
            ["Player", "Moons", "Queens taken"],
            *([e.name, str(e.feats["moons"]), str(e.feats["queens"])] for e in entrants),
        ]
    rows = [["Player", "Best made", "Made", "Share", "Slams", "Misères"]]
    for entrant in entrants:
        feats, best = entrant.feats, entrant.best
        made = [f"{feats['made']} of {feats['contracts']}", f"{feats['made'] / feats['contracts']:.0%}"]
        rows.append(
            [
                entrant.name,
                f"{CALLS[best[1]].shown} ({best[0]})" if best else "–",
                *made,
                str(feats["slams"]),
                str(feats["miseres"]),
            ]
        )
    return rows


def _table(heading: str, cells: list[list[str]]) -> Table:
    table = Table(
        title=Text(heading, "bold"),
        title_justify="left",
        box=box.SIMPLE_HEAD,
        pad_edge=False,
        collapse_padding=True,
    )
    for name in cells[0]:
        table.add_column(
            Text(harmless(name)),
            justify="left" if name == "Player" else "right",
            no_wrap=name != "Player",
            overflow="fold",
        )
    for row in cells[1:]:
        texts = [Text(harmless(cell)) for cell in row]
        for text in texts:
            text.highlight_regex(r"\d*[♥♦]", "red")
        table.add_row(*texts)
    return table


def standings_tables(standings: Standings) -> Iterator[RenderableType]:
    for ranking in standings.rankings:
        fits = sum(max(width(label) + 1, 4) + 2 for label in ranking.rounds) <= WIDTH - 40 - 10 * (
            ranking.by in ("average", "place")
        )
        yield _table(title(ranking), ranking_cells(ranking, ranking.rounds if fits else []))
        if not fits:
            yield Text("There are too many rounds to show here; --csv has a column for each.", "dim")
        yield from (Text(f"{mark} {meaning}", "dim") for mark, meaning in marks_used(ranking))
        if prizes := prize_cells(ranking):
            yield Text()
            yield _table("For the prizes", prizes)
