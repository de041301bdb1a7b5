"""A file that someone has dropped in: what its columns were taken for, and its audit, as plain data for a page."""

from itertools import islice
from typing import Any

from tricklog.audit.audit import audit
from tricklog.events.club import Club
from tricklog.events.ranks.standings import standings
from tricklog.events.results import game_result
from tricklog.formats.files import FileError
from tricklog.formats.sheets.cells import letters
from tricklog.formats.sheets.headings import IGNORED, Column
from tricklog.formats.sheets.read import read_tables
from tricklog.record.findings import Fault
from tricklog.record.problems import Problem
from tricklog.replaying.report import Report
from tricklog.store.inputs import Reading, games, is_a_sheet
from tricklog.views.words import audit as audit_words
from tricklog.views.words import disputes, story
from tricklog.views.words.club.standings import ranking_cells, title

MOST_GAMES, _MOST_TOLD, _MOST_COLUMNS = 2000, 50, 60


def sheet_audit(path: str, how: Reading) -> dict[str, Any]:
    found: dict[str, Any] = {"columns": [], "error": None, "notes": [], "games": [], "count": 0, "rankings": []}
    try:
        found["columns"] = _columns(path, how) if is_a_sheet(path) else []
        reports = [how.replay(game) for game in islice(games(path, how), MOST_GAMES + 1)]
    except FileError as error:
        return found | {"error": error.problem}
    except Fault as fault:
        return found | {"error": Problem(str(fault))}
    if len(reports) > MOST_GAMES:
        return found | {"error": Problem(f"this file has more than {MOST_GAMES:,} games")}
    # Games with something to say come first.
    told = sorted(enumerate(reports, 1), key=lambda own: not own[1].findings)[:_MOST_TOLD]
    told = [own for own in told if own[1].findings or len(reports) <= 5]
    rankings = standings(map(game_result, reports), Club()).rankings if len(reports) > 1 else []
    return found | {
        "notes": [*dict.fromkeys(note for report in reports for note in report.game.import_problems)],
        "count": len(reports),
        "kinds": {report.game.kind for report in reports},
        "unit": "score" if all(report.seating.sides == 1 for report in reports) else "game",
        "faulty": sum(bool(report.findings) for report in reports),
        "games": [_game(number, report) for number, report in told],
        "rankings": [(title(own), ranking_cells(own, own.rounds[:12])) for own in rankings],
    }


def _columns(path: str, how: Reading) -> list[dict[str, str]]:
    tables, _ = read_tables(path, how.kind, how.columns)
    table = tables[0].table if tables else None
    if table is None or len(table.filled_columns) > _MOST_COLUMNS:
        return []
    return [
        {
            "letter": letters(column),
            "heading": table.heading.at(column),
            "cells": ", ".join(filter(None, (row.at(column)[:20] for row in table.rows[:4]))),
            "role": (own := table.columns.get(column, Column(IGNORED))).role + (":" if own.of else ""),
            "of": own.of or table.heading.at(column) or letters(column),
        }
        for column in table.filled_columns
    ]


def _game(number: int, report: Report) -> dict[str, Any]:
    found, is_a_card = audit(report), report.seating.sides == 1
    hands = ((story.hand_title(own.hand), disputes.story(own)) for own in found.hands)
    return {
        "title": story.game_label(report, number),
        "line_up": story.sides(report),
        "verdict": "unknown" if is_a_card and report.findings else found.verdict,
        "headline": "" if is_a_card else audit_words.headline(found)[0].capitalize(),
        "hands": [(title, words) for title, words in hands if words][:_MOST_TOLD],
        "result": [" ".join(audit_words.on_the_sheet(found)), *([] if is_a_card else audit_words.verdict_words(found))],
    }
