"""Refuse a change that records what cannot have happened. What is only against the rules is kept, for the audit."""

from collections import Counter
from collections.abc import Iterable

from tricklog.record.findings import IMPOSSIBLE, Finding
from tricklog.replaying.report import HandReport, Report
from tricklog.table.refusals import Refused

_REFUSED = ("syntax", "limit", "bad-rule", "bad-players", "unknown-player", *IMPOSSIBLE)


def check_change(before: Report, after: Report) -> None:
    check_findings(new_findings(before.findings, after.findings))


def check_findings(findings: Iterable[Finding]) -> None:
    for finding in findings:
        if finding.code in _REFUSED:
            raise Refused(finding)


def check_counts(hand: HandReport | None) -> None:
    """A written score may be wrong, and is kept for the audit. A count that no hand can give is only a slip."""
    if hand is None:
        return
    rows = [line.at.line for line in hand.record.lines if line.keyword in ("Tricks", "Points")]
    for finding in hand.findings:
        if finding.code == "impossible-score" and finding.line in rows:
            raise Refused(finding)


def new_findings(before: Iterable[Finding], after: Iterable[Finding]) -> list[Finding]:
    unmatched = Counter(map(finding_key, before))
    new = []
    for finding in after:
        key = finding_key(finding)
        if unmatched[key]:
            unmatched[key] -= 1
        else:
            new.append(finding)
    return new


def finding_key(finding: Finding) -> object:
    """It stays the same when an edit moves the finding's line."""
    return finding.hand, finding.trick, finding.player, repr(finding.what)
