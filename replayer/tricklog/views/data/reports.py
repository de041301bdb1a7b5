"""Reports as JSON, one line a game. schemas/report.schema.json describes them."""

import json
from typing import TYPE_CHECKING, Any

from tricklog.record.findings import Finding
from tricklog.replaying.report import HandReport, Report
from tricklog.views.words.findings import worded

if TYPE_CHECKING:
    from tricklog.audit.audit import Audit


def line(data: dict[str, Any]) -> str:
    # Escaping everything but ASCII keeps controls out of a terminal, and works in any encoding.
    return json.dumps(data).replace("\x7f", "\\u007f") + "\n"


def report_data(report: Report) -> dict[str, Any]:
    return {
        "file": report.game.file,
        "game": report.game.number,
        "sides": report.sides,
        "hands": [*map(hand_data, report.hands)],
        "totals": report.totals,
        "winners": report.winners,
        "findings": list(map(_finding, report.findings)),
        "notes": report.game.notes,
    }


def hand_data(hand: HandReport) -> dict[str, Any]:
    fields = ("trick_winners", "score", "total", "contract", "declarer", "calls", "holdings")
    cards = [
        {"trick": number, "player": None if seat is None else hand.names[seat], "card": str(face)}
        for number, plays in hand.played_tricks()
        for seat, face in plays
    ]
    return {"hand": hand.number} | {name: getattr(hand, name) for name in fields} | {"plays": cards}


def _finding(found: Finding) -> dict[str, Any]:
    words = worded(found)
    fields = ("code", "severity", "message", "line", "column", "hand", "trick", "player", "help")
    return {name: getattr(words, name) for name in fields} | {"place": found.span.place}


def audit_data(audit: "Audit") -> dict[str, Any]:
    from tricklog.views.words.disputes import reason

    data = report_data(audit.report)
    data["verdict"] = audit.verdict
    for entry, own in zip(data["hands"], audit.hands, strict=True):
        entry["written"] = own.hand.written
        entry["causes"] = list(dict.fromkeys(cause.code for cause in own.causes))
        entry["range"] = own.range and list(zip(*own.range, strict=True))
        entry["rulings"] = [
            {
                "score": ruling.score,
                "reason": reason(own.hand, ruling),
                "totals": ruling.after.totals,
                "winners": ruling.after.winners,
            }
            for ruling in (audit.rulings(own) if own.is_disputed else ())
        ]
    return data
