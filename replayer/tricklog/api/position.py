"""A hand in progress, taken from a record."""

from dataclasses import replace

from tricklog.api.hand import HandInProgress
from tricklog.engine.actions import Action, Give, Lead, Play
from tricklog.engine.hand import HandState
from tricklog.engine.hearts.hand import HeartsHand
from tricklog.engine.holding import Holding
from tricklog.record.lines import Game
from tricklog.record.players import Seat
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
    """Where several players could be next to call or to pass, give the turn to the first whose cards are known."""
    waiting = state.wants()
    with_known_cards = [seat for seat in waiting if not state.holdings[seat].unknown]
    if state.phase == "bid" and len(waiting) > 1:  # no dealer is recorded, so anyone may open the auction
        opener = with_known_cards[0] if with_known_cards else 0
        return state.after(Lead(opener))
    if state.phase == "pass" and with_known_cards:
        return _after_passes_before(state, with_known_cards[0])
    return state


def _after_passes_before(state: HandState, seat: Seat) -> HandState:
    """Players pass in the order of their seats, so each one before this seat passes cards that are not known."""
    while state.phase == "pass" and (giver := state.wants()[0]) != seat:
        assert isinstance(state, HeartsHand)
        receiver = state.owed_a_pass(giver)[0]
        state = state.after(Give(giver, receiver, Holding.unseen(state.pass_size)))
    return state
