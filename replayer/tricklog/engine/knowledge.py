"""Which cards a seat may see. Nothing else decides that."""

from typing import NamedTuple

from tricklog.engine.actions import Give
from tricklog.engine.hand import HandState
from tricklog.engine.holding import Holding
from tricklog.engine.play import Position
from tricklog.engine.seating import Seats
from tricklog.record.calls import OPEN_MISERE
from tricklog.record.cards import ANY, JOKER, Cards
from tricklog.record.players import Seat


class Knowledge(NamedTuple):
    """What one seat knows beyond the calls and the tricks, which all see."""

    holdings: tuple[Holding, ...]  # of a hidden one, only its size and the suits that its player has shown to lack
    exposed: Seats  # whose cards lie face up
    passes: tuple[Give, ...]
    kitty: Holding | None
    discard: Holding | None
    partner: Seat | None  # among five, once this seat can tell


def seen_by(state: HandState, seat: Seat) -> Knowledge:
    contract, face_up = state.contract, exposed(state, len(state.tricks))
    declares = contract is not None and contract.declarer == seat
    turned_up = contract is not None and contract.bid is not None and state.rules.five_hundred.kitty == "shown"
    holdings = tuple(
        held if owner == seat or owner in face_up else Holding.unseen(held.size, ANY & ~_voids(state, owner))
        for owner, held in enumerate(state.holdings)
    )
    passes = tuple(give for give in state.passes if give.seat == seat or (give.to == seat and state.phase != "pass"))
    kitty = state.kitty if declares or turned_up else None
    return Knowledge(
        holdings, face_up, passes, kitty, state.discard if declares else None, partner_seen_by(state, seat)
    )


def partner_seen_by(state: HandState, seat: Seat | None) -> Seat | None:
    """The holder of a called card knows from the start. The others, and an onlooker, know once it is played."""
    if len(state.partners) != 1:
        return None
    partner, card = state.partners[0], state.call.card if state.call else ANY
    played = any(face.cards == card for plays in state.plays() for _, face in plays)
    return partner if seat == partner or played or not card or state.avoiders or state.phase == "over" else None


def exposed(state: HandState, tricks_done: int) -> Seats:
    contract = state.contract
    if contract and contract.bid == OPEN_MISERE and contract.declarer is not None and tricks_done:
        return (contract.declarer,)
    return ()


def covered(holdings: tuple[Holding, ...], seen: Seats) -> tuple[Holding, ...]:
    return tuple(held if owner in seen else Holding.unseen(held.size) for owner, held in enumerate(holdings))


def position_seen_by(state: HandState, position: Position, seat: Seat) -> Position:
    """Any position of this hand, as the seat then saw it."""
    return position._replace(holdings=covered(position.holdings, (seat, *exposed(state, position.number - 1))))


def _voids(state: HandState, seat: Seat) -> Cards:
    if state.position is None:
        return 0
    voids = 0
    for plays in state.plays():
        led = state.position.play.suit_led(plays[0][1])
        if any(player == seat and not face.cards & (led | JOKER) for player, face in plays):
            voids |= led
    return voids
