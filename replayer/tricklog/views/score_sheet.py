"""A game's score sheet: each hand's score beside the running total."""

from collections.abc import Iterator

from tricklog.record.keywords import HEARTS
from tricklog.replay.report import Report
from tricklog.views import story
from tricklog.views.scoring_words import result_words
from tricklog.views.text import WIDTH, Row, clipped, padded, short_names, wrapped


def score_sheet(report: Report) -> Iterator[Row]:
    lead = 7 if report.game.kind == HEARTS else 27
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
