"""The standings as cells of text."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import pairwise

from tricklog.events.ranks.entrant import Entrant
from tricklog.events.ranks.ranking import Ranking
from tricklog.record.calls import CALLS
from tricklog.record.keywords import HEARTS
from tricklog.record.words import listed
from tricklog.views.words.lists import listed_up_to

MEASURES = {
    "total": "total", "wins": "wins", "average": "average score", "place": "average place", "points": "points",
    "difference": "points difference", "head-to-head": "wins against each other", "buchholz": "opponents' wins",
    "best-game": "best game", "reached": "round reached",
}  # fmt: skip
_HEADINGS = {
    "average": "Average", "place": "Avg place", "points": "Points", "difference": "Diff", "buchholz": "Opp wins",
    "total": "Total", "wins": "Wins", "games": "Games",
}  # fmt: skip
_FEAT_PRIZES = {"slams": "Most slams", "miseres": "Most misères made", "moons": "Most moons"}
_MOST_TIES_TOLD = 8
_MOST_WINNERS_NAMED = 6
MARKS = {
    "*": "a written score was corrected or ruled on",
    "?": "a hand or a result is in doubt, and the audit says why",
}


def title(ranking: Ranking) -> str:
    measures = ", then ".join(MEASURES[measure] for measure in ranking.rank)
    return f"{ranking.kind}, by {measures}"


def number(value: Fraction | int) -> str:
    return f"{float(value):.2f}".rstrip("0").rstrip(".")


def places(numbers: Iterable[int | None]) -> list[str]:
    """Each with = if it is shared."""
    in_order = list(numbers)
    holders = Counter(in_order)
    return [_place(place, is_shared=holders[place] > 1) for place in in_order]


def _place(place: int | None, is_shared: bool) -> str:
    if place is None:
        return "– "
    return f"{place}=" if is_shared else f"{place} "


def marks(entrant: Entrant) -> str:
    corrected = "*" if entrant.corrected else ""
    unsettled = "?" if entrant.unsettled else ""
    return corrected + unsettled


def _rounds_present(entrant: Entrant) -> int:
    return entrant.games + len(entrant.byes)


def footnotes(ranking: Ranking) -> list[str]:
    lines = _legend(ranking)
    has_unequal_rounds = len(set(map(_rounds_present, ranking.entrants))) > 1
    if ranking.of_an_event and ranking.kind == HEARTS and ranking.by == "total" and has_unequal_rounds:
        lines.append("Those with fewer rounds come after those with more.")
    if ties := _ties(ranking):
        lines.append(f"Ties: {'; '.join(ties)}.")
    return lines


def _legend(ranking: Ranking) -> list[str]:
    """What each sign in the table means."""
    entrants = ranking.entrants
    marks_used = "".join(map(marks, entrants))
    lines = [f"{mark} {meaning}" for mark, meaning in MARKS.items() if mark in marks_used]
    if any(entrant.byes for entrant in entrants):
        caveat = ": it scores an average, which is provisional until the end" if ranking.provisional else ""
        lines.append(f"( ) a bye{caveat}")
    if any(entrant.place is None for entrant in entrants):
        lines.append("– too few games for a place")
    return lines


def _ties(ranking: Ranking) -> list[str]:
    ties = [
        f"{ahead.name} is ahead of {behind.name} on {MEASURES[ahead.tie_break]}"
        for ahead, behind in pairwise(ranking.entrants)
        if ahead.tie_break
    ]
    if len(ties) > _MOST_TIES_TOLD:
        return [*ties[:_MOST_TIES_TOLD], "each tie below those is broken in the same order"]
    return ties


def ranking_cells(ranking: Ranking, rounds: list[str]) -> list[list[str]]:
    """The table as text, headings first. The rounds come last, where a narrow screen can spare them."""
    entrants = ranking.entrants
    measures = _measures_shown(ranking)
    wins = {entrant.name: entrant.wins for entrant in entrants}
    round_headings = [f"R{label}" if label.isdecimal() else label for label in rounds]
    rows = [["", _who(ranking), *(_HEADINGS[measure] for measure in measures), *round_headings]]
    for entrant, place in zip(entrants, places(entrant.place for entrant in entrants), strict=True):
        name = f"{entrant.name} {marks(entrant)}".strip()
        figures = [_figure(entrant, measure, wins) for measure in measures]
        scores = [_round_score(entrant, label) for label in rounds]
        rows.append([place, name, *figures, *scores])
    return rows


def _measures_shown(ranking: Ranking) -> list[str]:
    """Those that rank come first, except that outside an event the total always comes before the wins."""
    always = ["total", "wins", "games"]
    leading = [measure for measure in ranking.rank if measure in _HEADINGS]
    if not ranking.of_an_event:
        leading = [measure for measure in leading if measure not in always]
    return list(dict.fromkeys([*leading, *always]))


def _figure(entrant: Entrant, measure: str, wins: Mapping[str, int]) -> str:
    match measure:
        case "average":
            return f"{float(entrant.average):.2f}"
        case "place":
            return f"{float(entrant.average_place or 0):.2f}"
        case "points":
            return number(entrant.points or 0)
        case "difference":
            return number(entrant.difference)
        case "buchholz":
            return str(sum(wins.get(name, 0) for game in entrant.played for name in game.opponents))
        case "total":
            return str(entrant.total)
        case "wins":
            return str(entrant.wins) if entrant.wins_known else "–"
    return str(entrant.games)


def _round_score(entrant: Entrant, label: str) -> str:
    if label in entrant.byes:
        return f"({entrant.rounds[label]})"
    return str(entrant.rounds.get(label, "–"))


def _who(ranking: Ranking) -> str:
    return "Pair" if all(len(entrant.players) == 2 for entrant in ranking.entrants) else "Player"


def leaders(ranking: Ranking) -> tuple[str, list[tuple[str, str, str]]]:
    """The first measure alone, for a screen that is read from across a hall: its heading, and then the rows."""
    entrants = ranking.entrants
    measure = _measures_shown(ranking)[0]
    wins = {entrant.name: entrant.wins for entrant in entrants}
    placed = zip(places(entrant.place for entrant in entrants), entrants, strict=True)
    return _HEADINGS[measure], [(place, entrant.name, _figure(entrant, measure, wins)) for place, entrant in placed]


def prizes(ranking: Ranking) -> Iterator[tuple[str, str]]:
    """Each usual prize, with who has it and for what."""
    placed = [entrant for entrant in ranking.entrants if entrant.place]
    if ranking.under_way or not placed:
        return
    for place, prize in enumerate(("First", "Second", "Third"), 1):
        if names := [entrant.name for entrant in placed if entrant.place == place]:
            yield prize, listed(names)
    yield from _best_game(placed, lower_wins=ranking.kind == HEARTS)
    yield from _best_bid(placed)
    yield from _most_feats(placed)
    yield from _last_place(placed)


def _best_game(placed: list[Entrant], lower_wins: bool) -> Iterator[tuple[str, str]]:
    best_of = min if lower_wins else max
    totals = {entrant.name: best_of(game.total for game in entrant.played) for entrant in placed if entrant.played}
    if totals:
        best = best_of(totals.values())
        yield "Best game", _winners([name for name, total in totals.items() if total == best], best)


def _best_bid(placed: list[Entrant]) -> Iterator[tuple[str, str]]:
    bids = {entrant.name: entrant.best for entrant in placed if entrant.best}
    if bids:
        highest = max(value for value, _ in bids.values())
        names = [name for name, (value, _) in bids.items() if value == highest]
        _, bid = bids[names[0]]
        yield "Highest-scoring bid made", _winners(names, CALLS[bid].shown)


def _most_feats(placed: list[Entrant]) -> Iterator[tuple[str, str]]:
    for feat, prize in _FEAT_PRIZES.items():
        if most := max(entrant.feats[feat] for entrant in placed):
            yield prize, _winners([entrant.name for entrant in placed if entrant.feats[feat] == most], most)


def _winners(names: list[str], achievement: object) -> str:
    return f"{listed_up_to(_MOST_WINNERS_NAMED, names)}, with {achievement}"


def _last_place(placed: list[Entrant]) -> Iterator[tuple[str, str]]:
    """Someone who went home early does not get it, and nor does anyone in the first three."""
    most = max(map(_rounds_present, placed))
    stayed = [entrant for entrant in placed if _rounds_present(entrant) == most]
    last = stayed[-1].place
    if last and last > 3:
        yield "Last place", listed(entrant.name for entrant in stayed if entrant.place == last)


def prize_cells(ranking: Ranking) -> list[list[str]]:
    """The statistics as text, headings first. Sheets of totals alone have none."""
    entrants = [entrant for entrant in ranking.entrants if entrant.feats and entrant.place]
    if not entrants:
        return []
    if ranking.kind == HEARTS:
        return [[_who(ranking), "Moons", "Queens taken"], *map(_hearts_feats, entrants)]
    return [[_who(ranking), "Best made", "Made", "Share", "Slams", "Misères"], *map(_five_hundred_feats, entrants)]


def _hearts_feats(entrant: Entrant) -> list[str]:
    return [entrant.name, str(entrant.feats["moons"]), str(entrant.feats["queens"])]


def _five_hundred_feats(entrant: Entrant) -> list[str]:
    feats = entrant.feats
    best = "–"
    if entrant.best:
        value, bid = entrant.best
        best = f"{CALLS[bid].shown} ({value})"
    made = f"{feats['made']} of {feats['contracts']}"
    share = f"{feats['made'] / feats['contracts']:.0%}"
    return [entrant.name, best, made, share, str(feats["slams"]), str(feats["miseres"])]
