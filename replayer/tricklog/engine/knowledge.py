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
    contract = state.contract
    declares = contract is not None and contract.declarer == seat
    face_up = exposed(state, len(state.tricks))
    return Knowledge(
        holdings=_holdings_seen(state, (seat, *face_up)),
        exposed=face_up,
        passes=_passes_seen_by(state, seat),
        kitty=state.kitty if declares or _kitty_is_turned_up(state) else None,
        discard=state.discard if declares else None,
        partner=partner_seen_by(state, seat),
    )


def _holdings_seen(state: HandState, seen: Seats) -> tuple[Holding, ...]:
    return tuple(
        held if owner in seen else Holding.unseen(held.size, ANY & ~_voids(state, owner))
        for owner, held in enumerate(state.holdings)
    )


def _passes_seen_by(state: HandState, seat: Seat) -> tuple[Give, ...]:
    """A seat sees what it receives only once all have passed."""
    return tuple(give for give in state.passes if give.seat == seat or (give.to == seat and state.phase != "pass"))


def _kitty_is_turned_up(state: HandState) -> bool:
    return state.contract is not None and state.contract.bid is not None and state.rules.five_hundred.kitty == "shown"


def partner_seen_by(state: HandState, seat: Seat | None) -> Seat | None:
    """The holder of a called card knows from the start. The others, and an onlooker, know once it is played."""
    if len(state.partners) != 1:
        return None
    partner = state.partners[0]
    if seat == partner or state.avoiders or state.phase == "over":
        return partner
    card = state.call.card if state.call else ANY
    if not card:  # the declarer named a player, or plays alone
        return partner
    is_played = any(face.cards == card for plays in state.plays() for _, face in plays)
    return partner if is_played else None


def exposed(state: HandState, tricks_done: int) -> Seats:
    """Whose cards lie face up: the declarer's in an open misère, after the first trick."""
    contract = state.contract
    if contract and contract.bid == OPEN_MISERE and contract.declarer is not None and tricks_done:
        return (contract.declarer,)
    return ()


def covered(holdings: tuple[Holding, ...], seen: Seats) -> tuple[Holding, ...]:
    """The holdings, with all but those of the `seen` seats turned face down."""
    return tuple(held if owner in seen else Holding.unseen(held.size) for owner, held in enumerate(holdings))


def position_seen_by(state: HandState, position: Position, seat: Seat) -> Position:
    """Any position of this hand, as the seat then saw it."""
    return position._replace(holdings=covered(position.holdings, (seat, *exposed(state, position.number - 1))))


def _voids(state: HandState, seat: Seat) -> Cards:
    """The suits that a seat has failed to follow."""
    if state.position is None:
        return 0
    voids = 0
    for plays in state.plays():
        _, lead = plays[0]
        led = state.position.play.suit_led(lead)
        if any(player == seat and not face.cards & (led | JOKER) for player, face in plays):
            voids |= led
    return voids
