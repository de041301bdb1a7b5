"""The geometry of the charts: running totals, and each member's nights."""

from typing import NamedTuple

from tricklog.events.ranks.ladder import Ladder, NightScore
from tricklog.replaying.report import Report
from tricklog.views.words.club.stats import Section

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 420, 220, 40, 14, 12, 24
BARS_HEIGHT = 40


class Chart(NamedTuple):
    lines: list[str]  # the points of each side's line
    levels: list[tuple[int, int]]  # a total, and its height
    hands: list[tuple[int, int]]  # a hand's number, and its distance from the left


def chart(report: Report) -> Chart | None:
    hands = [hand for hand in report.hands if hand.counted]
    if not hands:
        return None
    rows = [report.start, *(hand.total for hand in hands)]
    low: int
    high: int
    low, high = min(0, *map(min, rows)), max(10, *map(max, rows))
    step: int = next(
        size * 10**power for power in range(12) for size in (5, 10, 25) if (high - low) / (size * 10**power) <= 6
    )
    low, high = low // step * step, -(-high // step) * step

    def x(index: int) -> int:
        return LEFT + (WIDTH - LEFT - RIGHT) * index // len(hands)

    def y(total: int) -> int:
        return TOP + (HEIGHT - TOP - BOTTOM) * (high - total) // (high - low)

    lines = [" ".join(f"{x(index)},{y(total)}" for index, total in enumerate(side)) for side in zip(*rows, strict=True)]
    labelled = [(hand.number, x(index)) for index, hand in enumerate(hands, 1)][:: -(-len(hands) // 14)]
    return Chart(lines, [(total, y(total)) for total in range(low, high + 1, step)], labelled)


class Bar(NamedTuple):
    night: int
    top: int
    height: int
    counted: bool


def night_bars(ladder: Ladder) -> list[list[Bar]]:
    """Each member's nights, all on one scale, rising or falling from nought."""
    scores = [float(own.score) for rung in ladder.rungs for own in rung.results.values()]
    low, high = min([0.0, *scores]), max([1.0, *scores])

    def bar(night: int, result: NightScore) -> Bar:
        top, bottom = (
            round((BARS_HEIGHT - 1) * (high - end(0.0, float(result.score))) / (high - low)) for end in (max, min)
        )
        return Bar(night, top, bottom - top + 1, result.counted)

    return [[bar(*own) for own in rung.results.items()] for rung in ladder.rungs]


def spans(section: Section) -> list[tuple[float, float, float, float | None]]:
    """For each figure, in hundredths of the width: nought, where its bar starts, its length, and the club's mark."""
    values = [value for own in section.figures for value in (own.value, own.club) if value is not None]
    low, high = min([0.0, *values]), max([0.01, *values])

    def at(value: float) -> float:
        return round(1 + 98 * (value - low) / (high - low), 1)

    return [
        (
            at(0),
            at(min(0, own.value or 0)),
            round(abs(at(own.value or 0) - at(0)), 1),
            None if own.club is None else at(own.club),
        )
        for own in section.figures
    ]
