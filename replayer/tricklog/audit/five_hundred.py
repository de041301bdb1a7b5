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
from tricklog.engine.seating import Row
from tricklog.record.cards import show
from tricklog.record.words import counted, listed
from tricklog.replaying.cards.steps import TrickLine
from tricklog.replaying.report import HandReport


def slips(hand: HandReport, like: Row | None) -> Iterator[tuple[Row, list[Slip]]]:
    """For some of the scores that fit, the slips from each. With no contract, almost any slip would fit."""
    tally = hand.tally
    assert isinstance(tally, FiveHundredTally)
    for outcome in islice(tally.outcomes(), 100) if like is None else ():
        score = tally.score(outcome)
        yield score, [*_recounts(hand, tally), *_misscored(hand, tally, outcome, score)]


def own_value(hand: HandReport, written: Row) -> list[str]:
    """Clubs put any round value on a misère or a nullo, so the option is tried at the one that is written."""
    bid, side, *_ = hand.declared or Contract()
    if bid is None or side is None or (usual := hand.rules.five_hundred.value_of(bid)) is None:
        return []
    worth = abs(written[side] - hand.penalties[side])
    return [f"{bid.kind}-value={worth}"] if worth in range(100, 1001, 10) and worth != usual else []


def _misscored(hand: HandReport, tally: FiveHundredTally, outcome: five_hundred.Outcome, score: Row) -> Iterator[Slip]:
    rules = tally.rules
    bid, side, bidders = outcome.contract.bid, outcome.contract.side, outcome.contract.sides
    if bid is None or side is None:
        return
    who, worth = hand.bidders(outcome.contract), five_hundred.value(bid, rules)
    result = f"{who} {'made' if outcome.made else 'lost'} {bid.shown} with {counted(outcome.declared or 0, 'trick')}"
    slip = "taken off" if outcome.made else "added"
    if outcome.made == (score[side] > 0):  # a revoke may have turned it
        yield (
            changed(score, dict.fromkeys(bidders, -score[side])),
            Cause("sign", f"{result}, but the {abs(score[side])} was {slip}"),
        )
    words = f"{who} took all ten tricks, which scores {five_hundred.SLAM}, not the {worth} of {bid.shown}"
    yield replace(tally, rules=rules.but("slam=off")).score(outcome), Cause("slam-missed", words)
    defenders = [other for other in range(len(score)) if other not in bidders]
    for forgotten in (defenders, *([other] for other in defenders)):
        owed = listed(f"{score[other]} for {hand.side_name(other)}" for other in forgotten)
        yield (
            changed(score, dict.fromkeys(forgotten, 0)),
            Cause("defence-missed", f"the trick points were left out: {owed}"),
        )
    for other in ranking(rules):
        value = five_hundred.value(other, rules)
        if value != worth and not switched_off(other, rules) and score[side]:
            words = f"the bid was {bid.shown}, worth {worth}, but it was scored as {other.shown}, worth {value}"
            stake = five_hundred.stake(outcome.contract._replace(bid=other), rules, made=score[side] > 0)
            yield changed(score, dict.fromkeys(bidders, stake)), Cause("wrong-bid", words)


def _recounts(hand: HandReport, tally: FiveHundredTally) -> Iterator[Slip]:
    """The scores with some tricks given to other players."""

    def recounted(changes: dict[int, int], cause: Cause) -> Iterator[Slip]:
        tricks = tuple((changes[n],) if n in changes else takers for n, takers in enumerate(tally.tricks, 1))
        yield from ((score, cause) for score in islice(replace(tally, tricks=tricks, counted=None).scores(), 20))

    won = [trick for trick in hand.tricks if trick.winner is not None]
    if not won or hand.basis != "cards":
        return
    play, table = won[0].steps[0].position.play, tally.rules.seating
    assert isinstance(play, FiveHundredPlay)
    for trick in (trick for trick in won if trick.cards & play.left_bower):
        place = play.with_bower_mistaken().winning(tuple(step.face for step in trick.steps), False)[0]
        seat = trick.steps[place].position.turn or 0
        words = (
            f"at trick {trick.number}, {show(play.left_bower)} is the left bower and a trump, so "
            f"{hand.name(trick.winner)} won it; read by its printed suit, {hand.names[seat]} would have won"
        )
        yield from recounted({trick.steps[0].position.number: seat}, Cause("left-bower", words, trick))
    # Any of a side's tricks would do, so one that was not won by following suit is named first.
    for trick in sorted(won, key=_followed):
        winner = trick.winner or 0
        alike = sum(table.side(other.winner or 0) == table.side(winner) for other in won) - 1
        for seat in (seat for seat in play.seats if seat != winner):
            taker = hand.side_name(table.side(seat))
            words = f"trick {trick.number} was counted for {taker}, but {hand.names[winner]} won it"
            words += f", or else it was another of that side's {alike + 1} tricks" if alike else ""
            yield from recounted({trick.steps[0].position.number: seat}, Cause("trick-miscredited", words, trick))


def _followed(trick: TrickLine) -> bool:
    led = trick.steps[1].position.led
    return any(step.position.turn == trick.winner and step.face.cards & led for step in trick.steps)
