"""A replayed hand again, an action at a time, with the hand as it stood before each."""

from collections.abc import Iterator

from tricklog.engine.actions import Action, ChooseMoon, Contract, Discard, Lead, NameJoker, Play
from tricklog.engine.hand import HandState, Phase
from tricklog.replaying.report import HandReport
from tricklog.replaying.scores.totals import barred


def retrace(hand: HandReport) -> Iterator[tuple[HandState, Action | None]]:
    """The last has no action: it is where the record stops."""
    end = hand.state
    if end is None:
        return
    stops_in = hand.waiting[0].phase if hand.waiting else None
    state = end.rules.begin(end.number, end.dealer, end.as_dealt(hand.opening), end.kitty, barred(hand.ledger))
    for phase in state.phases_before_play:
        for action in _actions(end, phase, state):
            # A contract that only the missing passes would give is not there yet.
            if action != state.contract and not (isinstance(action, Contract) and stops_in == "bid"):
                yield state, action
                state = state.after(action)
        if state.phase == phase == stops_in:
            yield state, None
            return
        state = state.skipped() if state.phase == phase else state
    if hand.opening:
        state = state.resumed(hand.opening.holdings, hand.opening.number).after(Lead(hand.opening.leader))
        for plays in end.plays()[hand.opening.number - 1 :]:
            state = state.after(Lead(plays[0][0]))
            for _, face in plays:
                yield state, Play(face)
                state = state.after(Play(face))
    for last in filter(None, [end.claim, ChooseMoon(end.moon) if end.moon else None]):
        yield state, last
        state = state.after(last)
    yield state, None


def _actions(end: HandState, phase: Phase, state: HandState) -> list[Action]:
    if phase == "pass":
        return [*end.passes]
    if phase == "bid":
        return [*(Lead(bid.seat) for bid in end.calls[:1]), *end.calls, *([end.contract] if end.contract else [])]
    if phase == "discard":
        return [Discard(end.discard)] if end.discard and end.discard.known and state.phase == phase else []
    if phase == "call":
        return [end.call] if end.call else []
    return [NameJoker(end.joker)] if end.joker else []
