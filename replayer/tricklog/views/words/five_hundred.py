"""What is said only of Five Hundred."""

from tricklog.engine.five_hundred.score import A_TRICK, Outcome, score, stake, value
from tricklog.engine.five_hundred.tally import FiveHundredTally
from tricklog.engine.rules import Rules
from tricklog.record.calls import PASS
from tricklog.record.cards import JOKER
from tricklog.record.words import counted
from tricklog.replaying.cards.steps import Step, TrickLine
from tricklog.replaying.report import HandReport
from tricklog.views.words import options

BASICS = (
    "Follow suit if you can. The highest trump takes the trick, or else the highest card of the suit led.",
    "Trumps rank joker, jack, the other jack of the same colour, and then from the ace down.",
    "Six spades is worth 40, six clubs 60, six diamonds 80, six hearts 100 and six without trumps 120. Each further "
    "trick bid adds 100.",
)


def rule(hand: HandReport) -> str:
    bid, rules = hand.declared.bid if hand.declared else None, hand.rules
    names = ["misere-defence" if bid and bid.avoids_tricks else "trick-points"]
    names += ["share"] if rules.calls_a_partner and not (bid and bid.avoids_tricks) else []
    if bid and rules.five_hundred.lost_bid == "minus":
        worth = f"A bid of {bid.shown} scores {value(bid, rules)} if it is made, and costs as much if not."
    else:
        worth = (f"A bid of {bid.shown} is worth {value(bid, rules)}. " if bid else "") + options.sentence(
            rules, "lost-bid"
        )
    return " ".join([worth, *(options.sentence(rules, name) for name in names)])


def result(hand: HandReport) -> list[str]:
    first = scoring(hand)[0]
    return [f"{first.rpartition(': ')[0]}." if ": " in first else first]


def title(hand: HandReport) -> str:
    if hand.declared is None:
        return ""
    bid, side, declarer, _ = hand.declared  # a partner among five is told at the trick that shows them
    if bid is None or side is None:
        return "nobody bid above six" if any(item.value != PASS for _, item in hand.auction) else "all passed"
    return f"{bid.shown} by {hand.side_name(side) if declarer is None else hand.names[declarer]}"


def events(hand: HandReport, trick: TrickLine) -> list[str]:
    told = [words for step in trick.steps if (words := _card_event(hand, trick, step))]
    if hand.state and trick.winner in hand.state.avoiders:
        told.append(f"{hand.name(trick.winner)} takes a trick")
    return told + [words for step in trick.steps if (words := _partner_shown(hand, step))]


def _partner_shown(hand: HandReport, step: Step) -> str | None:
    call, declarer, seat = hand.state and hand.state.call, hand.declared and hand.declared.declarer, step.position.turn
    if not call or call.card != step.face.cards or seat is None or (hand.state and hand.state.avoiders):
        return None
    return (
        f"{hand.name(seat)} is alone" if seat == declarer else f"{hand.name(seat)} is {hand.name(declarer)}'s partner"
    )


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
    (bid, side, *_), rules, points = outcome.contract, tally.rules, score(outcome, tally.rules, tally.totals)
    has_a_revoke = bool(tally.revokers) and rules.five_hundred.revoke != "none"
    if has_a_revoke and any(own.declared != outcome.declared for own in others):
        return ["The tricks were not all counted."]
    if bid is None or side is None:
        told = [
            title(hand).capitalize() + (", and the hand was played without trumps." if any(outcome.tricks) else ".")
        ]
    elif not outcome.is_decided:
        return ["The hand was not played out."]
    else:
        sure = all(other.declared == outcome.declared for other in others)
        count = f" with {counted(outcome.declared or 0, 'trick')}" if sure else ""
        slam = ", a slam" if points[side] > stake(outcome.contract, rules, made=True) else ""
        shared = len(outcome.contract.sides) > 1
        alone = " alone" if rules.calls_a_partner and not (shared or bid.avoids_tricks) else ""
        did = f"{'made' if outcome.made else 'lost'} {bid.shown}{alone}{count}{slam}"
        if has_a_revoke:
            return [f"As it was played, {hand.bidders(outcome.contract)} {did}."]
        told = [f"{hand.bidders(outcome.contract)} {did}: {points[side]}{' each' if shared else ''}."]
    reasons = []
    is_counted = all(own.tricks == outcome.tricks for own in others)
    for defender, tricks in enumerate(outcome.tricks):
        if defender not in outcome.contract.sides and (points[defender] or (tricks and is_counted)):
            did = f"took {counted(tricks, 'trick')}:" if is_counted else "scored"
            told.append(f"{hand.side_name(defender)} {did} {points[defender]}.")
            reasons += _unusual(outcome, rules) if points[defender] != A_TRICK * tricks or not is_counted else []
    return told + [options.sentence(rules, name) for name in dict.fromkeys(reasons)]


def _unusual(outcome: Outcome, rules: Rules) -> list[str]:
    """The options by which a defender may score other than 10 a trick."""
    own = options.house_rules(rules)
    names = [name for name in ("trick-points", "defence-cap") if name in own]
    lost = ["lost-bid"] if "lost-bid" in own and not outcome.made else []
    return [*(["misere-defence"] if outcome.contract.avoids_tricks else names), *lost]
