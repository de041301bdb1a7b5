"""Whether a hand ended the game, and who won."""

from tricklog.engine.five_hundred import score as five_hundred
from tricklog.engine.hearts import score as hearts
from tricklog.engine.options import Rules
from tricklog.engine.seating import Progress, Row, Side, less
from tricklog.record.keywords import HEARTS
from tricklog.replay.report import HandReport
from tricklog.replay.scoring import scored


def opening_progress(start: Row, rules: Rules) -> Progress:
    return Progress() if rules.game == HEARTS else Progress(out=five_hundred.eliminated(Progress(), start, rules))


def progress_after(
    before: Progress,
    hand: HandReport,
    score: Row | None,
    totals: Row,
    rules: Rules,
    claimed: tuple[Side, ...],
) -> set[Progress]:
    """How the game stands after this score. There may be several answers, if it is not known who declared."""
    if rules.game == HEARTS:
        return {hearts.progress(before, totals, hand.number, rules)}

    def after(declaring: Side | None, made: bool) -> Progress:
        return five_hundred.progress(before, totals, hand.number, rules, declaring, made)

    if score is None:
        return {after(None, False)}
    net = (
        score if hand.basis == "ruling" and score != hand.written else less(score, hand.penalties or (0,) * len(score))
    )
    if hand.contract:
        side = hand.contract.side
        return {after(side, side is not None and net[side] > 0)}
    answers = {after(side, points > 0) for side, points in enumerate(net)}
    if len(answers) > 1 and hand.tally:
        sides = {outcome.contract.side for outcome, found in scored(hand.tally, net) if found == net}
        answers = {after(side, side is not None and net[side] > 0) for side in sides} or answers
    return {answer for answer in answers if claimed and answer.winners == claimed} or answers


def resolved(answers: set[Progress], more_hands: bool) -> Progress:
    """The one answer; where there are several, the game goes on if it can, and else has no known winner."""
    going_on = [answer for answer in answers if not answer.over]
    if len(answers) == 1 or (going_on and more_hands):
        return (going_on or list(answers))[0]
    return Progress(over=not going_on, out=next(iter(answers)).out, undecided=True)
