"""A game's score sheet: each hand's score beside the running total."""

from collections.abc import Iterator

from tricklog.replay.report import Report
from tricklog.views.terminal.text import WIDTH, Row, clipped, padded, short_names, wrapped
from tricklog.views.words import story
from tricklog.views.words.scores import result_words


def score_sheet(report: Report) -> Iterator[Row]:
    lead = 27 if report.rules and report.rules.has_contracts else 7
    column = min(18, (WIDTH - lead) // report.seating.sides)
    labels = short_names(report.side_names, column - 2)
    yield [(padded("Hand", lead), "dim"), *((padded(label, column, right=True), "bold") for label in labels)]

    def totals(title: str, numbers: tuple[int, ...], style: str = "") -> Row:
        return [(padded(title, lead), style), *((f"{number:>{column}}", style) for number in numbers)]

    if any(report.start):
        yield totals("Start", report.start)
    for hand in report.hands:
        title = clipped(f"{hand.number:>4}  {story.contract_words(hand)}", lead)
        row = [(padded(title, lead), "" if hand.counted else "dim")]
        for side, total in enumerate(hand.total):
            score = "?" if hand.score is None else f"{hand.score[side]:+}" if hand.score[side] else "·"
            row += [(f"{score:>{column - 6}}", "dim"), (f"{total if hand.counted else '':>6}", "")]
        yield row
    yield totals("Total", report.totals, "bold")
    yield []
    yield from wrapped(result_words(report), "bold")
