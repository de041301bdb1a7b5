"""A replayed hand again, an action at a time, with the hand as it stood before each."""

from collections.abc import Iterator

from tricklog.engine.actions import Action, ChooseMoon, Contract, Discard, Lead, NameJoker, Play
from tricklog.engine.games import begin_hand
from tricklog.engine.hand import HandState, Phase
from tricklog.engine.play import Position
from tricklog.replaying.report import HandReport
from tricklog.replaying.scores.totals import barred


def retrace(hand: HandReport) -> Iterator[tuple[HandState, Action | None]]:
    """The last has no action: it is where the record stops."""
    end = hand.state
    if end is None:
        return
    stops_in = hand.waiting[0].phase if hand.waiting else None
    state = begin_hand(end.rules, end.number, end.dealer, end.as_dealt(hand.opening), end.kitty, barred(hand.ledger))
    for phase in state.phases_before_play:
        for action in _actions(end, phase, state):
            # A contract that only the missing passes would give is not there yet.
            if action != state.contract and not (isinstance(action, Contract) and stops_in == "bid"):
                yield state, action
                state = state.after(action)
        if state.phase == phase == stops_in:
            yield state, None
            return
        if state.phase == phase:
            state = state.skipped()
    yield from _from_the_first_trick(state, hand.opening, end)


def _from_the_first_trick(
    state: HandState, opening: Position | None, end: HandState
) -> Iterator[tuple[HandState, Action | None]]:
    if opening:
        state = state.resumed(opening.holdings, opening.number).after(Lead(opening.leader))
        for plays in end.plays()[opening.number - 1 :]:
            leader, _ = plays[0]
            state = state.after(Lead(leader))
            for _, face in plays:
                yield state, Play(face)
                state = state.after(Play(face))
    if end.claim:
        yield state, end.claim
        state = state.after(end.claim)
    if end.moon:
        yield state, ChooseMoon(end.moon)
        state = state.after(ChooseMoon(end.moon))
    yield state, None


def _actions(end: HandState, phase: Phase, state: HandState) -> list[Action]:
    """What was done in one phase before the play."""
    match phase:
        case "pass":
            return list(end.passes)
        case "bid":
            return _auction(end)
        case "discard" if end.discard and end.discard.known and state.phase == phase:
            return [Discard(end.discard)]
        case "call" if end.call:
            return [end.call]
        case "joker" if end.joker:
            return [NameJoker(end.joker)]
    return []


def _auction(end: HandState) -> list[Action]:
    actions: list[Action] = []
    if end.calls:
        actions += [Lead(end.calls[0].seat), *end.calls]
    if end.contract:
        actions.append(end.contract)
    return actions
