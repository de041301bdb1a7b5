"""An analysis as JSON."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from tricklog.analysis.values import Analysis
from tricklog.analysis.verdict import mistakes, verdict
from tricklog.replaying.report import Report
from tricklog.views.data.reports import hands_by_place, report_data


def analysis_data(report: Report, analyses: Sequence[Analysis]) -> dict[str, Any]:
    data = report_data(report)
    by_place = hands_by_place(report, data)
    data["hands"] = [by_place[analysis.hand.ledger.place] | _hand(analysis) for analysis in analyses]
    return data


def _hand(analysis: Analysis) -> dict[str, Any]:
    return {
        "plays": list(_plays(analysis)),
        "verdict": " ".join(verdict(analysis)),
        "worths": list(_worths(analysis)),
        "can_make": _can_make(analysis),
    }


def _worths(analysis: Analysis) -> Iterator[dict[str, Any]]:
    for position, _, values in analysis.worths:
        yield {
            "trick": position.number,
            "player": analysis.hand.name(position.turn),
            "values": {str(face): value for face, value in values.items()},
        }


def _can_make(analysis: Analysis) -> list[dict[str, int]]:
    """For each side, the tricks that it can make in each strain."""
    by_side: dict[int, dict[str, int]] = defaultdict(dict)
    for (side, strain), tricks in analysis.can_make.items():
        by_side[side][strain] = tricks
    return [by_side[side] for side in sorted(by_side)]


def _plays(analysis: Analysis) -> Iterator[dict[str, Any]]:
    hand = analysis.hand
    valued = analysis.plays if analysis.whole else {}
    marked = {mistake.play.step.address: mistake for mistake in mistakes(analysis)}
    for trick in hand.tricks:
        for step in trick.steps:
            seat = step.position.turn
            data: dict[str, Any] = {
                "trick": trick.number,
                "player": None if seat is None else hand.names[seat],
                "card": str(step.face),
                **dict.fromkeys(("value", "best", "best_cards", "mark", "remark", "better_cards")),
            }
            if play := valued.get(step.address):
                data.update(value=play.value, best=play.best, best_cards=list(map(str, play.best_cards)))
            if mistake := marked.get(step.address):
                better_cards = list(map(str, mistake.play.best_cards))
                data.update(mark=mistake.mark, remark=mistake.words, better_cards=better_cards)
            yield data
