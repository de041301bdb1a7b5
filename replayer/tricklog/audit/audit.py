"""Audit a game: the sheet as written beside the right one, the cause of each difference, and the verdict."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tricklog.audit.causes import causes_of, fits
from tricklog.audit.possible import Winners, bounds, nearest_scores, possible_results, possible_scores
from tricklog.audit.slips import Cause
from tricklog.engine.seating import Row, added, less
from tricklog.record.words import listed
from tricklog.replay.report import HandReport, Report
from tricklog.replay.scores.ending import as_claimed, progress_after, resolved

_HANDS_TO_CANCEL_WITHIN = 3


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


class Result(NamedTuple):
    totals: Row
    winners: Winners
    ended_at: int | None


@dataclass
class Audit:
    report: Report
    hands: list[HandAudit] = field(default_factory=list)
    verdict: Literal["stands", "changes", "unknown"] = "unknown"
    as_written: Result | None = None
    results: set[Winners] | None = None
    house_rule: str | None = None  # one option that explains every difference


def audit(report: Report) -> Audit:
    found = Audit(report, list(map(_audit_hand, report.hands)))
    if report.rules is None:
        return found
    _pair_up(found.hands)
    _weigh_options(found)
    found.as_written = _as_written(found)
    if not report.hands:
        found.results = {report.progress.winners}
    elif all(own.choices for own in found.hands if own.hand.counted):
        found.results = possible_results(report, [own.choices or [own.written_total] for own in found.hands])
    if found.results:
        possible = found.as_written.winners in found.results
        found.verdict = "changes" if not possible else "stands" if len(found.results) == 1 else "unknown"
        if not possible and _rests_on_a_guess(found):
            found.verdict = "unknown"
    return found


def _rests_on_a_guess(found: Audit) -> bool:
    """Whether the result changes only because impossible scores were replaced by the nearest possible ones."""
    guessed = [own.impossible and not own.range for own in found.hands]
    kept = [
        [own.hand.written] if guess and own.hand.written else own.choices
        for own, guess in zip(found.hands, guessed, strict=True)
    ]
    if not (any(guessed) and all(kept) and found.as_written):
        return any(guessed)
    results = possible_results(found.report, kept)
    return results is None or found.as_written.winners in results


def _audit_hand(hand: HandReport) -> HandAudit:
    own = HandAudit(hand)
    if hand.tally is None:
        return own
    codes = {finding.code for finding in hand.findings}
    own.misadded = bool(hand.record.first("Score")) and "wrong-total" in codes
    own.choices = [hand.score] if hand.score else []
    if hand.basis in ("cards", "count"):
        own.wrong = hand.written not in (None, hand.score)
    elif hand.basis != "ruling" and hand.tally.unjudged:
        own.choices = []
    elif hand.basis != "ruling":
        own.impossible = bool(hand.written) and bool(codes & {"impossible-score", "wrong-score", "wrong-total"})
        _open_hand(own)
    if hand.written and own.wrong:
        own.causes = causes_of(hand, hand.written)
    _addition(own)
    return own


def _open_hand(own: HandAudit) -> None:
    """A hand that nothing settles: what it may have scored."""
    hand = own.hand
    partial = bool(hand.tricks) or hand.claimer is not None or hand.score is None
    if not (partial or own.impossible):
        return
    scores = possible_scores(hand)
    own.impossible &= hand.written not in scores
    if hand.written and own.impossible:
        own.causes = causes_of(hand, hand.written)
        explained = [cause.right for cause in own.causes if cause.right]
        own.nearest = list(dict.fromkeys(explained + nearest_scores(hand.written, scores)))
    own.range = bounds(scores) if partial and scores else None
    own.choices = scores if partial else own.nearest or own.choices


def _addition(own: HandAudit) -> None:
    hand = own.hand
    if own.misadded and hand.written and hand.total_due and hand.written_total:
        before = less(hand.total_due, hand.written)
        columns = zip(before, hand.written, hand.total_due, hand.written_total, strict=True)
        sums = listed(
            f"{a} {'-' if b < 0 else '+'} {abs(b)} is {due}, not {got}" for a, b, due, got in columns if due != got
        )
        own.causes.append(Cause("addition", f"the total was added wrongly: {sums}"))
        if not own.wrong and hand.basis in ("cards", "count"):
            own.causes += causes_of(hand, less(hand.written_total, before))[:1]
    elif not hand.record.first("Score") and any(sum(map(bool, change)) == 1 for change in own.corrections):
        own.causes.append(Cause("addition", "one column may have been miscounted, or added up wrongly"))


def _pair_up(hands: list[HandAudit]) -> None:
    """Find two slips that undo each other, as when a total is miscopied and later put right."""
    for index, first in enumerate(hands):
        undone = {tuple(-value for value in change) for change in first.corrections}
        for second in hands[index + 1 : index + 1 + _HANDS_TO_CANCEL_WITHIN] if undone else ():
            if first.cancels is None and second.cancels is None and undone & second.corrections:
                first.cancels, second.cancels = second.hand.number, first.hand.number
                for own in (first, second):
                    if own.misadded or not own.hand.record.first("Score"):
                        words = (
                            f"a total seems miscopied at hand {second.cancels}, and put right at hand {first.cancels}"
                        )
                        own.causes = [Cause("addition", words), *(c for c in own.causes if c.code != "addition")]


def _weigh_options(found: Audit) -> None:
    """An option is the likeliest cause if it fits the whole game, and no cause if it only fits a bare score."""
    differing = [own for own in found.hands if own.wrong or own.impossible]
    for option in dict.fromkeys(cause.option for own in differing for cause in own.causes if cause.option):
        spoils = not all(_survives(own.hand, option) for own in found.hands if not (own.wrong or own.impossible))
        explains_all = all(any(cause.option == option for cause in own.causes) for own in differing)
        best_guess = len(differing) > 1 or differing[0].causes[0].option == option
        if explains_all and best_guess and not spoils and not found.house_rule:
            found.house_rule = option
        for own in differing:
            if found.house_rule == option:
                own.causes.sort(key=lambda cause: cause.option != option)
            elif spoils and own.impossible:
                own.causes = [cause for cause in own.causes if cause.option != option]


def _survives(hand: HandReport, option: str) -> bool:
    """Whether a written score that is in order would be under this option too."""
    judged = hand.tally and not hand.tally.unjudged and hand.basis != "ruling"
    return not (judged and hand.written) or fits(hand, hand.written, option)


def _as_written(found: Audit) -> Result:
    """The game as the table saw it."""
    report, rules = found.report, found.report.rules
    assert rules
    totals = final = report.start
    progress, ended_at = rules.opening_progress(totals), None
    for own in found.hands:
        hand = own.hand
        score = hand.score if hand.basis == "ruling" else hand.written or hand.score
        # A total that follows the written score leaves out the ruling, which the table accepts all the same.
        following = added(totals, score) if score else totals
        slip = (
            less(hand.written_total, hand.total_due) if own.misadded and hand.written_total and hand.total_due else None
        )
        totals = added(following, slip) if slip else following if hand.total_due else hand.written_total or following
        own.written_total = totals
        last = own is found.hands[-1]
        if not progress.over:
            answers = as_claimed(progress_after(progress, hand, score, totals), report.claimed if last else ())
            progress, final = resolved(answers, more_hands=not last), totals
            ended_at = hand.number if progress.over else None
    if report.final and (report.final_due or not report.hands or report.best_totals != report.totals):
        final, progress = report.final, progress._replace(over=False)
    winners = progress.winners if progress.over else rules.leading(final, progress.out) if report.final else ()
    return Result(final, report.claimed or winners, ended_at)
