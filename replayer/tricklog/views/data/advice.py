"""Advice from one seat, as JSON."""

from collections.abc import Iterable, Sequence
from typing import Any

from tricklog.advice.options import Choice
from tricklog.analysis.decisions import Decision, Judged
from tricklog.analysis.habits import Habits
from tricklog.engine.actions import as_written
from tricklog.replaying.report import Report
from tricklog.views.data.reports import report_data


def advice_data(report: Report, hands: Sequence[Judged], habits: Iterable[Habits]) -> dict[str, Any]:
    data = report_data(report)
    by_hand = {hand.ledger.place: entry for hand, entry in zip(report.hands, data["hands"], strict=True)}
    data["hands"] = [by_hand[own.hand.ledger.place] | _hand(own) for own in hands]
    data["losses"] = [
        {"player": own.player, "hands": own.hands, "loss": round(own.loss / own.hands, 3), "commonest": own.commonest}
        for own in habits
    ]
    return data


def spelled(choice: Choice, names: tuple[str, ...]) -> str:
    return " ".join(str(as_written(action, names)) for action in choice)


def options_data(decision: Decision, names: tuple[str, ...]) -> list[dict[str, Any]]:
    has_contracts = decision.question.known.rules.has_contracts
    return [
        {"action": spelled(own.choice, names), "score": own.score, "margin": own.margin}
        | ({"makes": own.makes} if has_contracts else {})
        for own in decision.options
    ]


def _hand(judged: Judged) -> dict[str, Any]:
    names = judged.hand.names

    def asked(own: Decision) -> dict[str, Any]:
        known = own.question.known
        place = {"player": names[known.seat], "phase": known.phase, "trick": own.question.trick}
        return place | {"options": options_data(own, names)}

    def answered(own: Decision) -> dict[str, Any]:
        cost = {"loss": own.loss, "margin": own.margin, "judgement": own.judgement, "reliable": own.is_reliable}
        return asked(own) | {"action": spelled(own.question.taken, names)} | cost

    return {
        "decisions": [*map(answered, judged.made)],
        "advice": [*map(asked, judged.to_make)],
        "not_judged": {names[seat]: why for seat, why in judged.not_judged.items()},
    }
