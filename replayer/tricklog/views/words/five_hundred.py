"""What is said only of Five Hundred."""

from tricklog.engine.five_hundred.score import A_TRICK, score, value
from tricklog.engine.five_hundred.tally import FiveHundredTally
from tricklog.record.cards import JOKER
from tricklog.record.words import counted
from tricklog.replay.cards.steps import Step, TrickLine
from tricklog.replay.report import HandReport


def title(hand: HandReport) -> str:
    if hand.contract is None:
        return ""
    bid, side, declarer = hand.contract
    if bid is None or side is None:
        return "all passed"
    return f"{bid.shown} by {hand.side_name(side) if declarer is None else hand.names[declarer]}"


def events(hand: HandReport, trick: TrickLine) -> list[str]:
    told = [words for step in trick.steps if (words := _card_event(hand, trick, step))]
    if hand.contract and hand.contract.avoids_tricks and trick.winner == hand.contract.declarer:
        told.append(f"{hand.name(trick.winner)} takes a trick")
    return told


def _card_event(hand: HandReport, trick: TrickLine, step: Step) -> str | None:
    position, play, card = step.position, step.position.play, step.face.cards
    if card == JOKER and play.free_joker:
        return "the joker loses" if trick.winner not in (None, position.turn) else "the joker"
    honour = dict(zip(play.tops, ("the joker", "right bower", "left bower"), strict=False)).get(card)
    if position.led not in (0, play.trumps) and not card & ~play.trumps:
        over = trick.winner == position.turn and any(not face.cards & ~play.trumps for face in position.trick)
        return f"{hand.name(position.turn)} {'overruffs' if over else 'ruffs'}" + (f", {honour}" if honour else "")
    return honour


def scoring(hand: HandReport) -> list[str]:
    tally = hand.tally
    assert isinstance(tally, FiveHundredTally)
    outcome, *others = tally.outcomes()
    (bid, side, _), rules, points = outcome.contract, tally.rules, score(outcome, tally.rules, tally.totals)
    if bid is None or side is None:
        told = ["All passed" + (", and the hand was played without trumps." if any(outcome.tricks) else ".")]
    elif not outcome.is_decided:
        return ["The hand was not played out."]
    else:
        sure = all(other.declared == outcome.declared for other in others)
        count = f" with {counted(outcome.declared or 0, 'trick')}" if sure else ""
        slam = ", a slam" if points[side] > value(bid, rules) else ""
        told = [
            f"{hand.side_name(side)} {'made' if outcome.made else 'lost'} {bid.shown}{count}{slam}: {points[side]}."
        ]
    rule = f"misere-defence={rules['misere-defence']}" if outcome.contract.avoids_tricks else "defence-cap"
    for defender, tricks in enumerate(outcome.tricks if all(own.tricks == outcome.tricks for own in others) else ()):
        if defender != side and (points[defender] or tricks):
            why = "" if points[defender] == A_TRICK * tricks else f" ({rule})"
            told.append(f"{hand.side_name(defender)} took {counted(tricks, 'trick')}: {points[defender]}{why}.")
    return told
