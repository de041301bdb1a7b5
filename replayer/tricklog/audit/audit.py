"""Audit a game: the sheet as written beside the right one, the cause of each difference, and the verdict."""

from dataclasses import dataclass, field
from itertools import islice
from typing import Literal, NamedTuple

from tricklog.audit.hands import HandAudit, audit_hand
from tricklog.audit.house_rules import fits, replayed_under, that_give_every_score, that_give_the_ending
from tricklog.audit.possible import Winners, possible_results
from tricklog.audit.rulings import Ruling, rulings
from tricklog.audit.slips import Cause
from tricklog.engine.seating import Row, added, less
from tricklog.replaying.report import HandReport, Report
from tricklog.replaying.scores.ending import as_claimed, progress_after, resolved
from tricklog.store.corrections import booked

_HANDS_TO_CANCEL_WITHIN = 3
MOST_DISPUTES = 30


class Ending(NamedTuple):
    totals: Row
    winners: Winners
    ended_at: int | None


@dataclass
class Audit:
    report: Report
    hands: list[HandAudit] = field(default_factory=list)
    verdict: Literal["stands", "changes", "unknown"] = "unknown"
    as_written: Ending | None = None
    results: set[Winners] | None = None
    house_rule: str | None = None  # one option that explains every difference
    otherwise: dict[str, "Audit"] = field(default_factory=dict)  # under each option that the table may have played

    @property
    def rests_on_a_claim(self) -> bool:
        """On one that could not be tested, and has no ruling."""
        hands = (own.hand for own in self.hands if own.hand.counted and own.hand.basis != "ruling")
        return any(hand.claimer is not None and hand.claim_test is None for hand in hands)

    def rulings(self, own: HandAudit) -> list[Ruling]:
        """Each is worked out by replaying the game, so a sheet that is wrong throughout gets them only at first."""
        first = islice((other for other in self.hands if other.is_disputed), MOST_DISPUTES)
        return rulings(self.report, own) if any(other is own for other in first) else []


def audit(report: Report) -> Audit:
    found = _under_its_rules(report)
    causes = (cause.option for own in found.hands for cause in own.causes[:2] if cause.option)
    likely = (
        [found.house_rule]
        if any(own.by_house_rule for own in found.hands) and found.house_rule
        else [*filter(None, [found.house_rule]), *causes]
    )
    likely += islice(that_give_the_ending(report), 1)
    for option in list(dict.fromkeys(likely))[:2]:
        found.otherwise[option] = _under_its_rules(replayed_under(report, option))
    return found


def _under_its_rules(report: Report) -> Audit:
    found = Audit(report, list(map(audit_hand, report.hands)))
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
        # A table that has not scored a hand has no result that could change.
        unscored = len(found.results) > 1 and any(own.hand.score is None and own.hand.counted for own in found.hands)
        if not possible and (_rests_on_a_guess(found) or (unscored and not found.as_written.winners)):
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
        explains_all &= not any(own.two_slips for own in differing)
        best_guess = len(differing) > 1 or differing[0].causes[0].option == option
        if explains_all and best_guess and not spoils and not found.house_rule:
            found.house_rule = option
        for own in differing:
            if found.house_rule == option:
                own.causes.sort(key=lambda cause: cause.option != option)
            elif spoils and own.impossible:
                own.causes = [cause for cause in own.causes if cause.option != option]
    if (
        not found.house_rule
        and differing
        and (len(differing) > 1 or not any(cause.option for cause in differing[0].causes))
    ):
        found.house_rule = next(that_give_every_score(found.report, differing[0].hand), None)
        for own in differing if found.house_rule else ():
            own.causes, own.two_slips = [Cause("other-rule", "", option=found.house_rule), *own.causes], False
    for own in differing if found.house_rule and len(differing) > 1 else ():
        own.by_house_rule = True


def _survives(hand: HandReport, option: str) -> bool:
    """Whether a written score that is in order would be under this option too."""
    judged = hand.tally and hand.basis not in ("interim", "ruling")
    return not (judged and hand.written) or fits(hand, hand.written, option)


def _as_written(found: Audit) -> Ending:
    """The game as the table saw it."""
    report, rules = found.report, found.report.rules
    assert rules
    totals = final = report.start
    progress, ended_at = rules.opening_progress(totals), None
    for own in found.hands:
        hand = own.hand
        score = booked(hand)
        # A total that follows the written score leaves out the ruling, which the table accepts all the same.
        following = rules.total(totals, score) if score else totals
        slip = (
            less(hand.written_total, hand.total_due) if own.misadded and hand.written_total and hand.total_due else None
        )
        totals = added(following, slip) if slip else following if hand.total_due else hand.written_total or following
        own.written_total = totals
        last = own is found.hands[-1]
        if not progress.over and (score or hand.written_total):
            answers = as_claimed(progress_after(progress, hand, score, totals), report.claimed if last else ())
            progress, final = resolved(answers, more_hands=not last), totals
            ended_at = hand.number if progress.over else None
    if report.last_penalties and not progress.over:
        final = added(final, report.last_penalties)
    if progress.over and report.claimed and report.claimed != progress.winners and ended_at != report.hands[-1].number:
        final, ended_at = totals, report.hands[-1].number  # the table played on, to the winner that it wrote
    if report.final and (report.final_due or not report.hands or report.best_totals != report.totals):
        final, progress = report.final, progress._replace(over=False)
    winners = progress.winners if progress.over else rules.leading(final, progress.out) if report.final else ()
    return Ending(final, report.claimed or winners, ended_at)
