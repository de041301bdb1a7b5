"""An analysis as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from tricklog.analysis.values import Analysis
from tricklog.analysis.verdict import verdict
from tricklog.replay.report import Report
from tricklog.views.data.reports import report_data


def analysis_data(report: Report, analyses: Sequence[Analysis]) -> dict[str, Any]:
    data = report_data(report)
    by_hand = {hand.ledger.place: entry for hand, entry in zip(report.hands, data["hands"], strict=True)}
    data["hands"] = [
        by_hand[own.hand.ledger.place] | {"plays": list(_plays(own)), "verdict": " ".join(verdict(own))}
        for own in analyses
    ]
    return data


def _plays(analysis: Analysis) -> Iterator[dict[str, Any]]:
    hand, whole = analysis.hand, analysis.whole
    for trick in hand.tricks:
        for step in trick.steps:
            seat = step.position.turn
            play = analysis.plays.get(step.ref) if whole else None
            yield {
                "trick": trick.number,
                "player": None if seat is None else hand.names[seat],
                "card": str(step.face),
                "value": play and play.value,
                "best": play and play.best,
                "best_cards": play and list(map(str, play.best_cards)),
            }
