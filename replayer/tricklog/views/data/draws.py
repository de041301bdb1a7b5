"""A round's draw as JSON."""

import os
from typing import Any

from tricklog.events.event import Event


def round_data(event: Event, number: int) -> dict[str, Any]:
    round_ = event.rounds[number]
    tables = [
        {
            "table": table,
            "file": os.path.relpath(game.file, event.folder),
            "sides": [[seat.name for seat in side] for side in game.sides],
        }
        for table, game in round_.tables.items()
    ]
    return {"round": number, "tables": tables, "byes": round_.byes}
