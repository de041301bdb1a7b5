"""Whether a hand ended the game, and who won."""

from collections.abc import Collection

from tricklog.engine.seating import Finish, Progress, Row, Side, less
from tricklog.replaying.report import HandReport


def progress_after(before: Progress, hand: HandReport, score: Row | None, totals: Row) -> set[Progress]:
    """How the game stands after this score. There may be several answers, if it is not known who declared."""
    rules, tally = hand.rules, hand.tally
    if score is None or tally is None or not rules.has_contracts:
        return {rules.progress(before, totals, hand.number, Finish())}
    is_ruled = hand.basis == "ruling" and score != hand.written
    without_penalties = score if is_ruled or not hand.penalties else less(score, hand.penalties)
    awarded_by_penalty = tuple([side for side, points in enumerate(hand.penalties) if points > 0])

    def if_declared_by(sides: tuple[Side, ...]) -> Progress:
        made = bool(sides) and without_penalties[sides[0]] > 0
        finish = tally.finish(sides, made, before=less(totals, score))
        if awarded_by_penalty:
            finish = finish._replace(awarded=finish.awarded + awarded_by_penalty)
        return rules.progress(before, totals, hand.number, finish)

    answers = set(map(if_declared_by, tally.declaring_sides()))
    if len(answers) > 1:
        # The score may show who declared.
        return set(map(if_declared_by, tally.declaring_sides(without_penalties))) or answers
    return answers


def as_claimed(answers: Collection[Progress], claimed: tuple[Side, ...]) -> Collection[Progress]:
    """The Winner line is believed, where the record leaves it open."""
    return {answer for answer in answers if claimed and answer.winners == claimed} or answers


def resolved(answers: Collection[Progress], more_hands: bool) -> Progress:
    """The one answer; where there are several, the game goes on if it can, and else has no known winner."""
    if len(answers) == 1:
        return next(iter(answers))
    going_on = [answer for answer in answers if not answer.over]
    if going_on and more_hands:
        return going_on[0]
    return Progress(over=not going_on, out=next(iter(answers)).out, undecided=True)
