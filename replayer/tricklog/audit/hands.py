"""Audit one hand: what is in dispute, why, and what it may really have scored."""

from dataclasses import dataclass, field

from tricklog.audit.causes import causes_of, two_slips
from tricklog.audit.claims import claim_scores
from tricklog.audit.house_rules import that_give_the_total
from tricklog.audit.possible import bounds, nearest_scores, possible_scores
from tricklog.audit.slips import Cause
from tricklog.engine.seating import Row, less
from tricklog.record.findings import AT_TABLE
from tricklog.record.words import listed
from tricklog.replaying.report import HandReport

_RULED_ON = (*AT_TABLE, "wrong-tricks", "wrong-points", "impossible-score")


@dataclass
class HandAudit:
    hand: HandReport
    written_total: Row = ()  # the table's running total, where it wrote none too
    wrong: bool = False  # the written score is not the right one
    impossible: bool = False  # it is wrong, and the right one is not known
    misadded: bool = False
    causes: list[Cause] = field(default_factory=list)
    range: tuple[Row, Row] | None = None
    nearest: list[Row] = field(default_factory=list)
    cancels: int | None = None  # the hand whose slip undoes this one's
    choices: list[Row] = field(default_factory=list)  # what it may really have scored
    by_house_rule: bool = False  # its first cause explains several hands, so the others are coincidences
    two_slips: bool = False  # the first two causes are both needed
    claimed: dict[Row, int] = field(default_factory=dict)  # the scores from a failing claim to best play

    @property
    def awaits_correct_play(self) -> bool:
        return self.hand.basis in (None, "interim") and bool(self.hand.tally and self.hand.tally.unjudged)

    @property
    def is_disputed(self) -> bool:
        irregular = any(f.severity == "error" and f.code in _RULED_ON for f in self.hand.findings)
        return bool(self.differs or irregular or self.range or self.hand.fails_a_claim or self.hand.basis == "interim")

    @property
    def differs(self) -> bool:
        return self.wrong or self.impossible or self.misadded

    @property
    def corrections(self) -> set[Row]:
        """What must be added to the table's running total at this hand to put it right."""
        hand = self.hand
        if self.misadded and hand.total_due and hand.written_total:
            return {less(hand.total_due, hand.written_total)}
        return {less(score, hand.written) for score in self.choices if hand.written and self.differs}


def audit_hand(hand: HandReport) -> HandAudit:
    own = HandAudit(hand)
    if hand.tally is None:
        return own
    codes = {finding.code for finding in hand.findings}
    own.misadded = any(finding.what.case == "wrong-total" for finding in hand.findings)
    own.choices = [hand.score] if hand.score else []
    if hand.basis in ("cards", "count"):
        own.wrong = hand.written not in (None, hand.score)
    elif hand.basis == "interim":
        own.wrong, own.choices = hand.written != hand.score, possible_scores(hand)
        own.range = bounds(own.choices) if own.choices else None
    elif hand.basis != "ruling":
        own.impossible = bool(hand.written) and bool(codes & {"impossible-score", "wrong-score", "wrong-total"})
        _open_hand(own)
    if hand.written and own.wrong:
        own.causes = causes_of(hand, hand.written)
        if not own.causes and hand.basis != "interim":
            own.causes = two_slips(hand, hand.written)
            own.two_slips = bool(own.causes)
    if hand.fails_a_claim and not (hand.claim_test and hand.claim_test.costs_nothing):
        own.claimed = claim_scores(hand) if hand.claim_test and hand.claim_test.line else {}
        own.choices = list(dict.fromkeys([*own.choices, *own.claimed])) if own.claimed else []
        own.range = bounds(own.choices) if len(own.choices) > 1 else None
    if own.differs:
        own.causes[:0] = (Cause("other-rule", "", option=setting) for setting in that_give_the_total(hand))
    _addition(own)
    return own


def _open_hand(own: HandAudit) -> None:
    """A hand that nothing settles: what it may have scored."""
    hand = own.hand
    partial = bool(hand.tricks) or hand.claimer is not None or hand.score is None
    if not (partial or own.impossible):
        return
    assert hand.tally
    scores = possible_scores(hand)
    own.impossible &= not (hand.written and hand.tally.can_score(less(hand.written, hand.penalties)))
    # With the contract and its count written down, the scores that remain are all there are, and no guess.
    partial |= own.impossible and hand.declared is not None and hand.tally.counted is not None
    if hand.written and own.impossible:
        own.causes = causes_of(hand, hand.written)
        explained = [cause.right for cause in own.causes if cause.right]
        own.nearest = list(dict.fromkeys(explained + nearest_scores(hand.written, scores)))
    if partial and not hand.tally.can_be_listed:
        own.choices = []
        return
    own.range = bounds(scores) if partial and scores else None
    own.choices = scores if partial else own.nearest or own.choices


def _addition(own: HandAudit) -> None:
    hand = own.hand
    if own.misadded and hand.written and hand.total_due and hand.written_total:
        before = less(hand.total_due, hand.written)
        columns = enumerate(zip(before, hand.written, hand.total_due, hand.written_total, strict=True))
        sums = listed(
            f"{hand.side_name(side)} had {had} and scored {scored}, which makes {due}, not {got}"
            for side, (had, scored, due, got) in columns
            if due != got
        )
        own.causes.append(Cause("addition", f"the total was added wrongly: {sums}"))
        if not own.wrong and hand.basis in ("cards", "count"):
            own.causes += causes_of(hand, less(hand.written_total, before))[:1]
    elif not (own.causes or hand.record.first("Score")) and any(
        sum(map(bool, change)) == 1 for change in own.corrections
    ):
        own.causes.append(Cause("addition", "one total may have been miscounted, or added up wrongly"))
