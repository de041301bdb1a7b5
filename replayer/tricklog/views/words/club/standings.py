"""The standings as cells of text."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import pairwise

from tricklog.events.ranks.entrant import Entrant
from tricklog.events.ranks.ranking import Ranking
from tricklog.record.calls import CALLS
from tricklog.record.keywords import HEARTS
from tricklog.record.words import listed

MEASURES = {
    "total": "total", "wins": "wins", "average": "average score", "place": "average place", "points": "points",
    "difference": "points difference", "head-to-head": "wins against each other", "buchholz": "opponents' wins",
    "best-game": "best game", "reached": "round reached",
}  # fmt: skip
_MOST_TIES_TOLD = 8
MARKS = {
    "*": "a written score was corrected or ruled on",
    "?": "a hand or a result is in doubt, and the audit says why",
}


def title(ranking: Ranking) -> str:
    return f"{ranking.kind}, by {', then '.join(map(MEASURES.__getitem__, ranking.rank))}"


def number(value: Fraction | int) -> str:
    return f"{float(value):.2f}".rstrip("0").rstrip(".")


def places(of: Iterable[int | None]) -> list[str]:
    """Each with = if it is shared."""
    counts = Counter(of := list(of))
    return ["– " if place is None else f"{place}{'=' if counts[place] > 1 else ' '}" for place in of]


def marks(entrant: Entrant) -> str:
    return "*" * entrant.corrected + "?" * entrant.unsettled


def footnotes(ranking: Ranking) -> list[str]:
    entrants = ranking.entrants
    told = [f"{mark} {words}" for mark, words in MARKS.items() if any(mark in marks(own) for own in entrants)]
    if any(own.byes for own in entrants):
        told.append("( ) a bye" + (": it scores an average, which is provisional until the end" * ranking.provisional))
    if any(own.place is None for own in entrants):
        told.append("– too few games for a place")
    counts = {own.games + len(own.byes) for own in entrants}
    if ranking.of_an_event and ranking.kind == HEARTS and ranking.by == "total" and len(counts) > 1:
        told.append("Those with fewer rounds come after those with more.")
    ties = [f"{a.name} is ahead of {b.name} on {MEASURES[a.tie_break]}" for a, b in pairwise(entrants) if a.tie_break]
    more = ["each tie below those is broken in the same order"] if ties[_MOST_TIES_TOLD:] else []
    return [*told, f"Ties: {'; '.join(ties[:_MOST_TIES_TOLD] + more)}."] if ties else told


def ranking_cells(ranking: Ranking, rounds: list[str]) -> list[list[str]]:
    """The table as text, headings first. The rounds come last, where a narrow screen can spare them."""
    wins = {own.name: own.wins for own in ranking.entrants}
    columns: dict[str, Callable[[Entrant], object]] = {
        "Average": lambda own: f"{float(own.average):.2f}",
        "Avg place": lambda own: f"{float(own.average_place or 0):.2f}",
        "Points": lambda own: number(own.points or 0),
        "Diff": lambda own: number(own.difference),
        "Opp wins": lambda own: sum(wins.get(name, 0) for game in own.played for name in game.opponents),
        "Total": lambda own: own.total,
        "Wins": lambda own: own.wins if own.wins_known else "–",
        "Games": lambda own: own.games,
    }
    named = {
        "average": "Average",
        "place": "Avg place",
        "points": "Points",
        "difference": "Diff",
        "buchholz": "Opp wins",
    }
    named |= {"total": "Total", "wins": "Wins"} if ranking.of_an_event else {}
    shown = [*dict.fromkeys([*(named[own] for own in ranking.rank if own in named), "Total", "Wins", "Games"])]
    rows = [["", _who(ranking), *shown, *(f"R{r}" if r.isdecimal() else r for r in rounds)]]
    for own, place in zip(ranking.entrants, places(own.place for own in ranking.entrants), strict=True):
        scores = (f"({own.rounds[r]})" if r in own.byes else str(own.rounds.get(r, "–")) for r in rounds)
        rows.append([place, f"{own.name} {marks(own)}".strip(), *(str(columns[name](own)) for name in shown), *scores])
    return rows


def _who(ranking: Ranking) -> str:
    return "Pair" if all(len(own.players) == 2 for own in ranking.entrants) else "Player"


def leaders(ranking: Ranking) -> tuple[str, list[tuple[str, str, str]]]:
    """The first measure alone, for a screen that is read from across a hall."""
    headings, *rows = ranking_cells(ranking, [])
    return headings[2], [(row[0], own.name, row[2]) for row, own in zip(rows, ranking.entrants, strict=True)]


def prizes(ranking: Ranking) -> Iterator[tuple[str, str]]:
    """Each usual prize, with who has it and for what."""
    placed = [own for own in ranking.entrants if own.place and not ranking.under_way]
    for place, prize in enumerate(("First", "Second", "Third"), 1):
        if names := [own.name for own in placed if own.place == place]:
            yield prize, listed(names)
    sign = -1 if ranking.kind == HEARTS else 1
    feats: dict[str, Callable[[Entrant], int | None]] = {
        "Best game": lambda own: max((sign * game.total for game in own.played), default=None),
        "Highest-scoring bid made": lambda own: own.best and own.best[0],
        "Most slams": lambda own: own.feats["slams"] or None,
        "Most misères made": lambda own: own.feats["miseres"] or None,
        "Most moons": lambda own: own.feats["moons"] or None,
    }
    for prize, feat in feats.items():
        if (most := max((value for own in placed if (value := feat(own)) is not None), default=None)) is not None:
            first, *others = (own for own in placed if feat(own) == most)
            what = (
                CALLS[first.best[1]].shown
                if first.best and "bid" in prize
                else sign * most
                if "game" in prize
                else most
            )
            names = [own.name for own in (first, *others)]
            yield prize, f"{listed(names[:6] + ['others'] * (len(names) > 6))}, with {what}"
    most = max((own.games + len(own.byes) for own in placed), default=0)
    stayed = [own for own in placed if own.games + len(own.byes) == most]  # not someone who went home early
    if stayed and (last := stayed[-1].place) and last > 3:
        yield "Last place", listed(own.name for own in stayed if own.place == last)


def prize_cells(ranking: Ranking) -> list[list[str]]:
    """The statistics as text, headings first. Sheets of totals alone have none."""
    entrants = [entrant for entrant in ranking.entrants if entrant.feats and entrant.place]
    if not entrants:
        return []
    if ranking.kind == HEARTS:
        return [
            [_who(ranking), "Moons", "Queens taken"],
            *([e.name, str(e.feats["moons"]), str(e.feats["queens"])] for e in entrants),
        ]
    rows = [[_who(ranking), "Best made", "Made", "Share", "Slams", "Misères"]]
    for entrant in entrants:
        feats, best = entrant.feats, entrant.best
        made = [f"{feats['made']} of {feats['contracts']}", f"{feats['made'] / feats['contracts']:.0%}"]
        highest = f"{CALLS[best[1]].shown} ({best[0]})" if best else "–"
        rows.append([entrant.name, highest, *made, str(feats["slams"]), str(feats["miseres"])])
    return rows
