"""A hand in progress, taken from a record."""

from dataclasses import replace

from tricklog.api.hand import HandInProgress
from tricklog.engine.actions import Action, Give, Lead, Play
from tricklog.engine.hand import HandState
from tricklog.engine.hearts.hand import HeartsHand
from tricklog.engine.holding import Holding
from tricklog.record.lines import Game
from tricklog.replaying.game import replay
from tricklog.replaying.retrace import retrace


def position(
    game: Game, hand: int | None = None, trick: int | None = None, card: int | str | None = None
) -> HandInProgress:
    """A hand of a record just before a card, given by its name or its place in the trick; or where it stops."""
    hands = [own for own in replay(game).hands if hand in (None, own.number) and own.state]
    if not hands:
        raise ValueError(f"this game has no hand{'' if hand is None else f' {hand}'} that can be replayed")
    found = hands[-1]
    before = replace(game, hands=game.hands[: found.ledger.place], footer=())
    for state, action in retrace(found):
        if _is_there(state, action, trick, card):
            return HandInProgress(before, found.ledger, _with_a_turn(state))
    raise ValueError(f"hand {found.number} has no such trick or card")


def _is_there(state: HandState, action: Action | None, trick: int | None, card: int | str | None) -> bool:
    if trick is None and card is None:
        return action is None
    table = state.position
    if table is None or state.phase != "play" or trick not in (None, table.number):
        return False
    if isinstance(card, str):
        return isinstance(action, Play) and str(action.face).lower() == card.lower()
    return isinstance(action, Play | None) and len(table.trick) + 1 == (card or 1)


def _with_a_turn(state: HandState) -> HandState:
    """Where one hand alone is written down, it is that player who is to pass, or with no dealer to call."""
    known = [seat for seat in state.wants() if not state.holdings[seat].unknown]
    if state.phase == "bid" and len(state.wants()) > 1:
        return state.after(Lead(known[0] if known else 0))
    while state.phase == "pass" and known and (seat := state.wants()[0]) != known[0]:
        assert isinstance(state, HeartsHand)
        state = state.after(Give(seat, state.owed_a_pass(seat)[0], Holding.unseen(state.pass_size)))
    return state
