"""The standings as JSON and CSV."""

from fractions import Fraction
from typing import Any

from tricklog.events.ranks.entrant import Entrant
from tricklog.events.ranks.ladder import Ladder, Rung
from tricklog.events.ranks.ranking import Ranking, Standings
from tricklog.record.keywords import HEARTS
from tricklog.views.data.csv_sheet import csv_text

_OF_AN_EVENT = ("byes", "points", "difference", "tie_break", "provisional")


def _number(value: Fraction) -> float:
    return int(value) if value.denominator == 1 else round(float(value), 2)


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
        "wins": entrant.wins if entrant.wins_known else None,
        "total": entrant.total,
        "average": round(float(entrant.average), 2),
        "average_place": entrant.average_place and round(float(entrant.average_place), 2),
        **statistics,
        "corrected": entrant.corrected,
        "unsettled": entrant.unsettled,
        "rounds": entrant.rounds,
        "byes": len(entrant.byes),
        "points": None if entrant.points is None else round(float(entrant.points), 2),
        "difference": _number(entrant.difference) if entrant.wins_known else None,
        "tie_break": entrant.tie_break,
        "provisional": ranking.provisional and bool(entrant.byes),
    }


def standings_csv(standings: Standings) -> str:
    rows = []
    for ranking in standings.rankings:
        for entrant in ranking.entrants:
            data = entrant_data(ranking, entrant)
            for name in ("rounds", *(() if ranking.of_an_event else _OF_AN_EVENT)):
                del data[name]
            rows.append(data | {f"round {label}": entrant.rounds.get(label) for label in ranking.rounds})
    columns = sorted(dict.fromkeys(name for row in rows for name in row), key=lambda name: name.startswith("round "))
    return csv_text([columns, *([row.get(name) for name in columns] for row in rows)])


def rung_data(ladder: Ladder, rung: Rung) -> dict[str, Any]:
    nights = ((ladder.nights[index], own) for index, own in rung.results.items())
    return {
        "place": rung.place,
        "player": rung.name,
        "game": ladder.kind,
        "score": _number(rung.score),
        "nights": len(rung.results),
        "results": [
            {"night": night.name, "date": night.date or None, **own._asdict(), "score": _number(own.score)}
            for night, own in nights
        ],
    }


def ladder_csv(ladder: Ladder) -> str:
    nights = range(len(ladder.nights))
    headings = ["place", "player", "game", "score", "nights", *(own.date or own.name for own in ladder.nights)]
    rows = (
        [
            *list(rung_data(ladder, rung).values())[:5],
            *(_number(rung.results[night].score) if night in rung.results else None for night in nights),
        ]
        for rung in ladder.rungs
    )
    return csv_text([headings, *rows])
