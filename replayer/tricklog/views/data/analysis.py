"""An analysis as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from tricklog.analysis.values import Analysis
from tricklog.analysis.verdict import mistakes, verdict
from tricklog.replaying.report import Report
from tricklog.views.data.reports import report_data


def analysis_data(report: Report, analyses: Sequence[Analysis]) -> dict[str, Any]:
    data = report_data(report)
    by_hand = {hand.ledger.place: entry for hand, entry in zip(report.hands, data["hands"], strict=True)}
    data["hands"] = [
        by_hand[own.hand.ledger.place] | {"plays": list(_plays(own)), "verdict": " ".join(verdict(own))} | _ahead(own)
        for own in analyses
    ]
    return data


def _ahead(analysis: Analysis) -> dict[str, Any]:
    hand, made = analysis.hand, analysis.can_make
    worths = [
        {"trick": position.number, "player": hand.name(position.turn), "values": {str(f): n for f, n in values.items()}}
        for position, _, values in analysis.worths
    ]
    sides = sorted({side for side, _ in made})
    return {"worths": worths, "can_make": [{name: n for (s, name), n in made.items() if s == side} for side in sides]}


def _plays(analysis: Analysis) -> Iterator[dict[str, Any]]:
    hand, whole = analysis.hand, analysis.whole
    marked = {own.play.step.ref: own for own in mistakes(analysis)}
    for trick in hand.tricks:
        for step in trick.steps:
            seat = step.position.turn
            play = analysis.plays.get(step.ref) if whole else None
            mistake = marked.get(step.ref)
            yield {
                "trick": trick.number,
                "player": None if seat is None else hand.names[seat],
                "card": str(step.face),
                "value": play and play.value,
                "best": play and play.best,
                "best_cards": play and list(map(str, play.best_cards)),
                "mark": mistake and mistake.mark,
                "remark": mistake and mistake.words,
                "better_cards": mistake and list(map(str, mistake.play.best_cards)),
            }
