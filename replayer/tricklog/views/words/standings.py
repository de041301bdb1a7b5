"""The standings as cells of text."""

from itertools import pairwise

from tricklog.events.ranking import Entrant, Ranking
from tricklog.record.calls import CALLS
from tricklog.record.keywords import HEARTS

_BY = {"total": "total", "wins": "wins", "average": "average score", "place": "average place"}
MARKS = {"*": "a written score was corrected", "?": "a finding is not settled; tricklog audit shows it"}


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
        mean = float(entrant.average if ranking.by == "average" else entrant.average_place or 0)
        wins = entrant.wins if entrant.wins_known else "–"
        place, name = f"{entrant.place}{'=' if entrant.place in shared else ' '}", f"{entrant.name} {marks(entrant)}"
        numbers = [entrant.total, wins, entrant.games, *(entrant.rounds.get(label, "–") for label in rounds)]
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
        highest = f"{CALLS[best[1]].shown} ({best[0]})" if best else "–"
        rows.append([entrant.name, highest, *made, str(feats["slams"]), str(feats["miseres"])])
    return rows
