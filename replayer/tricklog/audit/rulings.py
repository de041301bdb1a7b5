"""The rulings that the rules and the evidence allow for a disputed hand, and what follows from each."""

from collections.abc import Iterator
from typing import NamedTuple

from tricklog.audit.hands import HandAudit, audit_hand
from tricklog.audit.house_rules import settings
from tricklog.engine.seating import Row, added, less
from tricklog.record.findings import Fact, fact
from tricklog.record.lines import Hand
from tricklog.replaying.hand import replay_hand
from tricklog.replaying.report import Report
from tricklog.store.corrections import corrected, ruling

_MOST = 8


class Ruling(NamedTuple):
    score: Row
    reason: Fact
    after: Report  # the game with this ruling


def rulings(report: Report, own: HandAudit, again: bool = False) -> list[Ruling]:
    """The likeliest first; none gives a revoker what the rules deny. With `again`, an earlier ruling is set aside."""
    hand, offered = own.hand, dict[Row, Fact]()
    if hand.basis == "ruling" and again:
        lines = tuple(line for line in hand.record.lines if line.keyword != "Ruling")
        own = audit_hand(replay_hand(hand.ledger, Hand(hand.number, lines)))
    if hand.tally is None or not own.is_disputed:
        return []
    for score, reason in _candidates(own):
        if not hand.tally.denies(less(score, hand.penalties)):
            offered.setdefault(score, reason)
    # Of a long range, both ends are kept.
    chosen = [*offered][: _MOST - 1] + [*offered][_MOST - 1 :][-1:]
    return [Ruling(score, offered[score], corrected(report, hand, ruling(score))[0]) for score in chosen]


def _candidates(own: HandAudit) -> Iterator[tuple[Row, Fact]]:
    hand, tally = own.hand, own.hand.tally
    assert tally
    if own.claimed:
        # Where the earlier tricks are not known, best play leaves too many scores to choose among.
        for score, tricks in own.claimed.items() if len(own.claimed) <= 2 * _MOST else ():
            yield score, fact("claim-stands") if score == hand.score else fact("claim-fails", tricks=tricks)
    if own.awaits_correct_play:
        for score, tricks in tally.corrections():
            yield added(score, hand.penalties), fact("correct-play", tricks=tricks)
    if hand.score and not (own.impossible or hand.fails_a_claim or (own.awaits_correct_play and hand.declared)):
        only_the_sum = own.misadded and not own.wrong
        yield hand.score, fact("misadded" if only_the_sum else "revoke" if tally.revokers else hand.basis or "written")
    if hand.score and hand.fails_a_claim:
        yield hand.score, fact("claim-stands")
    for cause in own.causes:
        # A preset, or a rule on totals, changes more than this hand's score, so it belongs in Rules.
        is_of_one_hand = cause.option and "=" in cause.option and cause.option not in settings(hand.rules, "ending")
        if is_of_one_hand and hand.written and not own.two_slips and not tally.revokers:
            yield hand.written, fact("house-rule", option=cause.option)
    for score in own.nearest[:4]:
        yield score, fact("nearest")
