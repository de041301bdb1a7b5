"""The geometry of a chart of running totals."""

from typing import NamedTuple

from tricklog.replay.report import Report

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 420, 220, 40, 14, 12, 24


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
