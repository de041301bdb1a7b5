"""The usual slips in scoring Five Hundred."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from tricklog.audit.slips import Cause, Slip, changed
from tricklog.engine.actions import Contract
from tricklog.engine.five_hundred import score as five_hundred
from tricklog.engine.five_hundred.auction import ranking, switched_off
from tricklog.engine.five_hundred.play import FiveHundredPlay
from tricklog.engine.five_hundred.tally import FiveHundredTally
from tricklog.engine.rules import Rules
from tricklog.engine.seating import Row
from tricklog.record.cards import show
from tricklog.record.players import Seat
from tricklog.record.words import counted, listed
from tricklog.replaying.cards.steps import TrickLine
from tricklog.replaying.report import HandReport


def slips(hand: HandReport, like: Row | None) -> Iterator[tuple[Row, list[Slip]]]:
    """For some of the scores that fit, the slips from each. With no contract, almost any slip would fit."""
    tally = hand.tally
    assert isinstance(tally, FiveHundredTally)
    if like is not None:
        return
    for outcome in islice(tally.outcomes(), 100):
        score = tally.score(outcome)
        yield score, [*_recounts(hand, tally), *_misscored(hand, tally, outcome, score)]


def club_value(hand: HandReport, written: Row) -> list[str]:
    """Clubs put any round value on a misère or a nullo, so the option is tried at the one that is written."""
    contract = hand.declared or Contract()
    bid, side = contract.bid, contract.side
    if bid is None or side is None or (usual := hand.rules.five_hundred.value_of(bid)) is None:
        return []
    worth = abs(written[side] - hand.penalties[side])
    return [f"{bid.kind}-value={worth}"] if worth in range(100, 1001, 10) and worth != usual else []


def _misscored(hand: HandReport, tally: FiveHundredTally, outcome: five_hundred.Outcome, score: Row) -> Iterator[Slip]:
    """The scores with the right tricks, and a slip in turning them into points."""
    contract = outcome.contract
    bid, side = contract.bid, contract.side
    if bid is None or side is None:
        return
    who = hand.bidders(contract)
    if outcome.made == (score[side] > 0):  # a revoke may have turned it
        result, slip = ("made", "taken off") if outcome.made else ("lost", "added")
        tricks = counted(outcome.declared or 0, "trick")
        words = f"{who} {result} {bid.shown} with {tricks}, but the {abs(score[side])} was {slip}"
        yield changed(score, dict.fromkeys(contract.sides, -score[side])), Cause("sign", words)
    worth = five_hundred.value(bid, tally.rules)
    words = f"{who} took all ten tricks, which scores {five_hundred.SLAM}, not the {worth} of {bid.shown}"
    yield replace(tally, rules=tally.rules.but("slam=off")).score(outcome), Cause("slam-missed", words)
    yield from _defence_missed(hand, contract, score)
    if score[side]:
        yield from _wrong_bids(tally.rules, contract, score, made=score[side] > 0)


def _defence_missed(hand: HandReport, contract: Contract, score: Row) -> Iterator[Slip]:
    """For all the defenders, and for each side of them alone."""
    defenders = [side for side in range(len(score)) if side not in contract.sides]
    for forgotten in (defenders, *([side] for side in defenders)):
        owed = listed(f"{score[side]} for {hand.side_name(side)}" for side in forgotten)
        cause = Cause("defence-missed", f"the trick points were left out: {owed}")
        yield changed(score, dict.fromkeys(forgotten, 0)), cause


def _wrong_bids(rules: Rules, contract: Contract, score: Row, made: bool) -> Iterator[Slip]:
    assert contract.bid
    worth = five_hundred.value(contract.bid, rules)
    for other in ranking(rules):
        value = five_hundred.value(other, rules)
        if value != worth and not switched_off(other, rules):
            words = (
                f"the bid was {contract.bid.shown}, worth {worth}, but it was scored as {other.shown}, worth {value}"
            )
            stake = five_hundred.stake(contract._replace(bid=other), rules, made=made)
            yield changed(score, dict.fromkeys(contract.sides, stake)), Cause("wrong-bid", words)


def _recounts(hand: HandReport, tally: FiveHundredTally) -> Iterator[Slip]:
    """The scores with one trick given to another player."""
    won = [trick for trick in hand.tricks if trick.winner is not None]
    if not won or hand.basis != "cards":
        return
    play = won[0].steps[0].position.play
    assert isinstance(play, FiveHundredPlay)
    for trick, taker, cause in (*_bower_mistaken(hand, play, won), *_miscredited(hand, play, won)):
        takers = list(tally.tricks)
        takers[trick.steps[0].position.number - 1] = (taker,)
        for score in islice(replace(tally, tricks=tuple(takers), counted=None).scores(), 20):
            yield score, cause


def _bower_mistaken(
    hand: HandReport, play: FiveHundredPlay, won: list[TrickLine]
) -> Iterator[tuple[TrickLine, Seat, Cause]]:
    for trick in won:
        if not trick.cards & play.left_bower:
            continue
        place = play.with_bower_mistaken().winning(tuple(step.face for step in trick.steps), False)[0]
        seat = trick.steps[place].position.turn or 0
        words = (
            f"at trick {trick.number}, {show(play.left_bower)} is the left bower and a trump, so "
            f"{hand.name(trick.winner)} won it; read by its printed suit, {hand.names[seat]} would have won"
        )
        yield trick, seat, Cause("left-bower", words, trick)


def _miscredited(
    hand: HandReport, play: FiveHundredPlay, won: list[TrickLine]
) -> Iterator[tuple[TrickLine, Seat, Cause]]:
    side_of = hand.rules.seating.side
    # Any of a side's tricks would do, so one that was not won by following suit is named first.
    for trick in sorted(won, key=_followed):
        winner = trick.winner or 0
        sides_tricks = sum(side_of(other.winner or 0) == side_of(winner) for other in won)
        for seat in play.seats:
            if seat == winner:
                continue
            taker = hand.side_name(side_of(seat))
            words = f"trick {trick.number} was counted for {taker}, but {hand.names[winner]} won it"
            if sides_tricks > 1:
                words += f", or else it was another of that side's {sides_tricks} tricks"
            yield trick, seat, Cause("trick-miscredited", words, trick)


def _followed(trick: TrickLine) -> bool:
    led = trick.steps[1].position.led
    return any(step.position.turn == trick.winner and step.face.cards & led for step in trick.steps)
