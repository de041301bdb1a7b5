"""Five-handed play: what the declarer may call, and whom that makes their partner."""

from tricklog.engine.actions import CallPartner, Contract
from tricklog.engine.five_hundred.play import five_hundred_play
from tricklog.engine.hand import HandState
from tricklog.engine.rules import Rules
from tricklog.engine.seating import Seats
from tricklog.record.cards import ANY, JOKER, Card, Cards, Face, each, union
from tricklog.record.findings import Fact, fact
from tricklog.record.players import Seat

ALONE = CallPartner()


def callable_cards(contract: Contract, rules: Rules) -> Cards:
    play = five_hundred_play(rules, contract, None)
    barred = {"no-bower": union(play.tops), "no-trump": play.trumps, "any": 0, "player": ANY}
    return ANY & ~JOKER & ~barred[rules.five_hundred.call]


def objection_to(call: CallPartner, state: HandState) -> Fact | None:
    assert state.contract
    rule = state.rules.five_hundred.call
    if call == ALONE:
        return None
    if state.contract.avoids_tricks:
        return fact("bad-call/alone", call=state.contract.bid)
    if call.card and rule == "player":
        return fact("bad-call/card")
    if not call.card and rule != "player":
        return fact("bad-call/player")
    if call.card & ~callable_cards(state.contract, state.rules):
        return fact("bad-call/joker" if call.card == JOKER else f"bad-call/{rule}", card=Face(call.card))
    return None


def legal_calls(state: HandState, declarer: Seat) -> list[CallPartner]:
    players = [CallPartner(seat=seat) for seat in state.rules.seating.seats if seat != declarer]
    cards = [CallPartner(card=card) for card in each(state.rules.pack)]
    return [call for call in (ALONE, *players, *cards) if not objection_to(call, state)]


def by_the_call(state: HandState, declarer: Seat) -> Seats:
    """Who may be the partner, by the call and the cards alone."""
    assert state.contract
    if state.contract.avoids_tricks or state.call == ALONE:
        return (declarer,)
    if state.call is None:
        return state.rules.seating.seats
    if state.call.seat is not None:
        return (state.call.seat,)
    return _holders(state, declarer, state.call.card)


def _holders(state: HandState, declarer: Seat, card: Card) -> Seats:
    """Who may have had a card. The kitty and the discard count as the declarer's."""
    if (state.kitty.known | state.aside) & card:
        return (declarer,)
    seats = state.rules.seating.seats
    plays = [play for trick in state.plays() for play in trick]
    for seat in seats:
        if (state.dealt[seat].known | state.held[seat].known) & card or (seat, Face(card)) in plays:
            return (seat,)
    return tuple(seat for seat in seats if card & _may_have_had(state, seat, declarer, plays)) or seats


def _may_have_had(state: HandState, seat: Seat, declarer: Seat, plays: list[tuple[Seat | None, Face]]) -> Cards:
    """The cards that a seat may have been dealt, and may also still hold or have played."""
    dealt = state.dealt[seat].possible
    kept = state.holdings[seat].possible
    if seat == declarer:
        dealt |= state.kitty.possible
        kept |= (state.discard or state.kitty).possible
    played = union(face.cards for player, face in plays if player in (seat, None))
    return dealt & (kept | played)
