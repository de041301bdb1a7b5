"""Reports as JSON, one line a game. schemas/report.schema.json describes them."""

import json
from typing import Any

from tricklog.record.findings import Finding
from tricklog.replay.report import Report


def line(data: dict[str, Any]) -> str:
    # Escaping everything but ASCII keeps controls out of a terminal, and works in any encoding.
    return json.dumps(data).replace("\x7f", "\\u007f") + "\n"


def report_data(report: Report) -> dict[str, Any]:
    return {
        "file": report.game.file,
        "game": report.game.number,
        "sides": report.sides,
        "hands": [
            {
                "hand": hand.number,
                "trick_winners": hand.trick_winners,
                "score": hand.score,
                "total": hand.total,
            }
            for hand in report.hands
        ],
        "totals": report.totals,
        "winners": report.winners,
        "findings": list(map(_finding, report.findings)),
        "notes": report.game.notes,
    }


def _finding(found: Finding) -> dict[str, Any]:
    fields = ("code", "severity", "message", "line", "column", "hand", "trick", "player", "help")
    return {name: getattr(found, name) for name in fields} | {"place": found.span.place}
