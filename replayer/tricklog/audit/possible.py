"""What a hand may have scored, where its record does not settle it, and who may then have won."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import product

from tricklog.engine.seating import Row, Side, added, less
from tricklog.engine.tally import Tally
from tricklog.replaying.report import HandReport, Report
from tricklog.replaying.scores.ending import as_claimed, progress_after

Winners = tuple[Side, ...]  # none, while the game is not over
_MOST_STATES = 5000


@lru_cache(16)
def _scores(tally: Tally) -> frozenset[Row]:
    return frozenset(tally.scores())


def possible_scores(hand: HandReport) -> list[Row]:
    """Every score, with penalties, that the cards and counts allow; if too many, some near the written one."""
    tally = hand.tally
    assert tally
    if not tally.can_be_listed:
        near = set(tally.scores_near(less(hand.written, hand.penalties))) if hand.written else ()
        return [added(score, hand.penalties) for score in near]
    # Few rules look at the totals, and without them the hands of a sheet share one answer.
    if not tally.rules.reads_totals:
        tally = replace(tally, totals=(0,) * len(tally.totals))
    return [added(score, hand.penalties) for score in _scores(tally)] if any(hand.penalties) else list(_scores(tally))


def nearest_scores(written: Row, scores: list[Row]) -> list[Row]:
    """The possible scores that differ in the fewest columns, the closest first."""
    changed = [sum(map(int.__ne__, score, written)) for score in scores]
    fewest = min(changed, default=0)
    near = [score for score, count in zip(scores, changed, strict=True) if count == fewest]
    return sorted(near, key=lambda score: (sum(map(abs, less(score, written))), score))


def bounds(rows: Collection[Row]) -> tuple[Row, Row]:
    columns = list(zip(*rows, strict=True))
    return tuple(map(min, columns)), tuple(map(max, columns))


def _corners(low: Row, high: Row) -> Iterator[Row]:
    return product(*({a, b} for a, b in zip(low, high, strict=True)))


def possible_results(report: Report, choices: list[list[Row]]) -> set[Winners] | None:
    """Who may have won, if each hand scored one of its choices. None if that cannot be narrowed down."""
    rules = report.rules
    assert rules
    results: set[Winners] = set()
    states = {(report.start, rules.opening_progress(report.start))}
    rough = False
    for hand, scores in zip(report.hands, choices, strict=True):
        claimed = report.claimed if hand is report.hands[-1] else ()
        rough |= len(states) * len(scores) > _MOST_STATES
        if rough:
            # Too many to list: the corners of the box round them stand in, and must then all agree.
            low, high = (added(*ends) for ends in zip(bounds([t for t, _ in states]), bounds(scores), strict=True))
            if rules.minds_exact_totals(low, high):
                return None
            steps = {(p, score, t) for _, p in states for score in bounds(scores) for t in _corners(low, high)}
        else:
            steps = {(progress, score, rules.total(totals, score)) for totals, progress in states for score in scores}
        after = {
            (t, p) for before, score, t in steps for p in as_claimed(progress_after(before, hand, score, t), claimed)
        }
        if rough and len({progress for _, progress in after}) > 1:
            return None
        results |= {progress.winners for _, progress in after if progress.over}
        states = {(totals, progress) for totals, progress in after if not progress.over}
        if not states:
            break
    if report.last_penalties:
        states = {(added(totals, report.last_penalties), progress) for totals, progress in states}
    return results | {rules.leading(totals, progress.out) if report.final else () for totals, progress in states}
