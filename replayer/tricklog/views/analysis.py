"""An analysis, in the review and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from tricklog.analysis.values import Analysis
from tricklog.analysis.verdict import mistakes, verdict
from tricklog.replay.report import Report
from tricklog.views.as_json import report_data
from tricklog.views.review import hand_rows
from tricklog.views.text import Row

OPEN_CARDS = "The solver sees all the cards, as no player could: a card that it faults may have been a sensible choice."


def costs(analysis: Analysis) -> dict[int, str]:
    return {
        id(play.step): f"{mark} {analysis.hand.names[play.seat]}'s {words}" for play, mark, words in mistakes(analysis)
    }


def analysis_rows(report: Report, analysis: Analysis) -> Iterator[Row]:
    return hand_rows(report, analysis.hand, verdict=verdict(analysis), costs=costs(analysis))


def analysis_data(report: Report, analyses: Sequence[Analysis]) -> dict[str, Any]:
    data = report_data(report)
    by_hand = {id(hand): entry for hand, entry in zip(report.hands, data["hands"], strict=True)}
    data["hands"] = [
        by_hand[id(own.hand)] | {"plays": list(_plays(own)), "verdict": " ".join(verdict(own))} for own in analyses
    ]
    return data


def _plays(analysis: Analysis) -> Iterator[dict[str, Any]]:
    hand, whole = analysis.hand, analysis.whole
    for trick in hand.tricks:
        for step in trick.steps:
            seat = step.position.turn
            play = analysis.plays.get(id(step)) if whole else None
            yield {
                "trick": trick.number,
                "player": None if seat is None else hand.names[seat],
                "card": str(step.face),
                "value": play and play.value,
                "best": play and play.best,
                "best_cards": play and list(map(str, play.best_cards)),
            }
