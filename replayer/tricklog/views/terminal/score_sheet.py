"""A game's score sheet: each hand's score beside the running total."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tricklog.engine.seating import Row as Numbers
from tricklog.replaying.report import Report
from tricklog.views.terminal.text import Row, cell, table, wrapped
from tricklog.views.words import story
from tricklog.views.words.scores import result_words


class ScoreRow(NamedTuple):
    title: str
    totals: Numbers
    scores: Numbers | None = ()  # None if they are not known
    style: str = ""
    against: Numbers | None = None  # a score that differs from these is starred


def sheet(report: Report, rows: Sequence[ScoreRow]) -> list[Row]:
    digits = max((len(str(total)) for row in rows for total in row.totals), default=1)

    def side(row: ScoreRow, index: int) -> Row:
        odd = row.scores and row.against and row.scores[index] != row.against[index]
        score = "?" if row.scores is None else ""
        if row.scores:
            score = f"{'*' if odd else ''}{row.scores[index]:+}" if row.scores[index] or odd else "·"
        return [(score, "bold red" if odd else row.style or "dim"), (f" {row.totals[index]:>{digits + 1}}", row.style)]

    heading = [cell("Hand", "dim"), *(cell(name, "bold") for name in report.side_names)]
    body = ([cell(row.title, row.style), *(side(row, index) for index in range(len(row.totals)))] for row in rows)
    return table([heading, *body])


def score_sheet(report: Report) -> Iterator[Row]:
    rows = [ScoreRow("Start", report.start)] if any(report.start) else []
    for hand in report.hands:
        notes = [
            story.contract_words(hand),
            "(ruling)" if hand.basis == "ruling" else "",
            "" if hand.counted else "(not counted)",
        ]
        title = " ".join(filter(None, [str(hand.number), *notes]))
        rows.append(
            ScoreRow(title, hand.total if hand.counted else report.totals, hand.score, "" if hand.counted else "dim")
        )
    if report.last_penalties:
        rows.append(ScoreRow("Misdeal", report.totals, report.last_penalties))
    yield from sheet(report, [*rows, ScoreRow("Total", report.totals, style="bold")])
    yield []
    yield from wrapped(result_words(report), "bold")
