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
    reports = [report for report in replay(game).hands if hand in (None, report.number) and report.state]
    if not reports:
        which = "hand" if hand is None else f"hand {hand}"
        raise ValueError(f"this game has no {which} that can be replayed")
    report = reports[-1]
    before = replace(game, hands=game.hands[: report.ledger.place], footer=())
    for state, action in retrace(report):
        if _is_moment_wanted(state, action, trick, card):
            return HandInProgress(before, report.ledger, _with_a_turn(state))
    raise ValueError(f"hand {report.number} has no such trick or card")


def _is_moment_wanted(state: HandState, action: Action | None, trick: int | None, card: int | str | None) -> bool:
    """`action` is the one that comes next, or None where the record stops."""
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
