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
    return (
        ANY
        & ~JOKER
        & ~{"no-bower": union(play.tops), "no-trump": play.trumps, "any": 0}.get(rules.five_hundred.call, ANY)
    )


def objection_to(call: CallPartner, state: HandState) -> Fact | None:
    assert state.contract
    rule = state.rules.five_hundred.call
    if call == ALONE:
        return None
    if state.contract.avoids_tricks:
        return fact("bad-call/alone", call=state.contract.bid)
    if bool(call.card) == (rule == "player"):
        return fact("bad-call/card" if call.card else "bad-call/player")
    if call.card & ~callable_cards(state.contract, state.rules):
        return fact("bad-call/joker" if call.card == JOKER else f"bad-call/{rule}", card=Face(call.card))
    return None


def legal_calls(state: HandState, declarer: Seat) -> list[CallPartner]:
    players = (CallPartner(seat=seat) for seat in state.rules.seating.seats if seat != declarer)
    return [
        call for call in (ALONE, *players, *map(CallPartner, each(state.rules.pack))) if not objection_to(call, state)
    ]


def by_the_call(state: HandState, declarer: Seat) -> Seats:
    """Who may be the partner, by the call and the cards alone."""
    assert state.contract
    if state.contract.avoids_tricks or state.call == ALONE:
        return (declarer,)
    if state.call is None:
        return state.rules.seating.seats
    return _holders(state, declarer, state.call.card) if state.call.seat is None else (state.call.seat,)


def _holders(state: HandState, declarer: Seat, card: Card) -> Seats:
    """Who may have had a card. The kitty and the discard count as the declarer's."""
    seats, plays = state.rules.seating.seats, [play for trick in state.plays() for play in trick]
    aside = state.discard or state.kitty
    if (state.kitty.known | aside.known) & card:
        return (declarer,)
    for seat in seats:
        if (state.dealt[seat].known | state.held[seat].known) & card or (seat, Face(card)) in plays:
            return (seat,)

    def may_have(seat: Seat) -> bool:
        dealt, kept = state.dealt[seat].possible, state.holdings[seat].possible
        if seat == declarer:
            dealt, kept = dealt | state.kitty.possible, kept | aside.possible
        return bool(card & dealt & (kept | union(face.cards for player, face in plays if player in (seat, None))))

    return tuple(filter(may_have, seats)) or seats
