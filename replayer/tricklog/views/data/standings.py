"""The standings as JSON and CSV."""

from typing import Any

from tricklog.events.ranking import Entrant, Ranking, Standings
from tricklog.record.keywords import HEARTS
from tricklog.views.data.csv_sheet import csv_text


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
