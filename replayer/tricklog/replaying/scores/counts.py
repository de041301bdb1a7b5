"""Hold the table's counts of tricks, points and the jack to the cards and the rules."""

from typing import NamedTuple

from tricklog.engine.seating import Row
from tricklog.engine.tally import Count, Tally
from tricklog.record.findings import Fact, Finding, fact, finding
from tricklog.record.lines import Line
from tricklog.replaying.lines import HandLines

_COUNTS: tuple[Count, ...] = ("Tricks", "Points", "Jack")


class Counted(NamedTuple):
    tally: Tally  # with each count that fits
    rejected: dict[Count, Row]
    findings: list[Finding]


def read_counts(lines: HandLines, tally: Tally, has_cards: bool, by_cards: bool) -> Counted:
    rejected: dict[Count, Row] = {}
    findings = []
    for count in _COUNTS:
        if (line := lines.one(count)) is None:
            continue
        row = _row(lines, count, line)
        if (trial := tally.with_count(count, row)).is_possible:
            tally = trial
            continue
        if tally.same_slip(count, row, rejected):
            pass
        elif by_cards or (has_cards and tally.without_cards().with_count(count, row).is_possible):
            findings.append(finding(_against_the_cards(lines, tally, count, row), line.span()))
        elif not lines.has("Ruling") and not rejected:
            findings.append(finding(_impossible(lines, tally, count, row), line.span()))
        rejected[count] = row
    return Counted(tally, rejected, findings)


def _row(lines: HandLines, count: Count, line: Line) -> Row:
    if count == "Jack":
        return (lines.rules.seating.side(lines.named(line)),)
    return (lines.row(count, 1) if count == "Tricks" and lines.rules.has_contracts else lines.row(count)) or ()


def _against_the_cards(lines: HandLines, tally: Tally, count: Count, row: Row) -> Fact:
    allowed = tally.allowed(count, len(row))
    if count == "Jack":
        return fact(
            "wrong-points/jack", takers=list(map(lines.side_name, allowed.pop())), written=lines.side_name(row[0])
        )
    code = "wrong-tricks" if count == "Tricks" else "wrong-points"
    return fact(code, right=allowed.pop(), written=row) if len(allowed) == 1 else fact(f"{code}/ruled-out", written=row)


def _impossible(lines: HandLines, tally: Tally, count: Count, row: Row) -> Fact:
    if count == "Jack":
        return fact("impossible-score/jack", written=lines.side_name(row[0]))
    if count == "Points":
        return fact("impossible-score/points", written=row, why=tally.why_not(count, row) or fact("points/tricks"))
    return fact("impossible-score/tricks", written=row, why=fact("tricks/sum", sum=sum(row)) if len(row) > 1 else "")
