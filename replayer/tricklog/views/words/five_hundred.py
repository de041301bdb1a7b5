"""What is said only of Five Hundred."""

from tricklog.engine.five_hundred.score import A_TRICK, score, value
from tricklog.engine.five_hundred.tally import FiveHundredTally
from tricklog.record.cards import JOKER
from tricklog.record.words import counted
from tricklog.replay.cards.steps import Step, TrickLine
from tricklog.replay.report import HandReport
from tricklog.views.words import options

BASICS = (
    "Follow suit if you can. The highest trump takes the trick, or else the highest card of the suit led.",
    "Trumps rank joker, jack, the other jack of the same colour, and then from the ace down.",
    "Six spades is worth 40, six clubs 60, six diamonds 80, six hearts 100 and six without trumps 120. Each further "
    "trick bid adds 100.",
    "A bid that is made scores its value, and one that is lost costs as much. Defenders score 10 a trick.",
    "Misère is a bid to take no trick, playing alone and without trumps.",
)


def rule(hand: HandReport) -> str:
    bid = hand.contract.bid if hand.contract else None
    worth = (
        f"A bid of {bid.shown} scores {value(bid, hand.rules)} if it is made, and costs as much if not."
        if bid
        else BASICS[-1]
    )
    avoids = hand.contract and hand.contract.avoids_tricks
    return f"{worth} {options.sentence(hand.rules, 'misere-defence') if avoids else 'Defenders score 10 a trick.'}"


def result(hand: HandReport) -> list[str]:
    first = scoring(hand)[0]
    return [f"{first.rpartition(': ')[0]}." if ": " in first else first]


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
    why = options.sentence(rules, "misere-defence" if outcome.contract.avoids_tricks else "defence-cap")
    for defender, tricks in enumerate(outcome.tricks if all(own.tricks == outcome.tricks for own in others) else ()):
        if defender != side and (points[defender] or tricks):
            told.append(f"{hand.side_name(defender)} took {counted(tricks, 'trick')}: {points[defender]}.")
            told += [why] if points[defender] != A_TRICK * tricks and why not in told else []
    return told
