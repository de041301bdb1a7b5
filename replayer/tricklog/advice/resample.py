"""The same hand, with the cards that one seat cannot see dealt again."""

from dataclasses import replace
from random import Random

from tricklog.advice.dealer import shuffled
from tricklog.advice.known import layout_for
from tricklog.engine.hand import HandState
from tricklog.engine.hearts.hand import passable
from tricklog.engine.holding import Holding
from tricklog.engine.knowledge import seen_by
from tricklog.record.cards import Cards, each, union
from tricklog.record.players import Seat

_TRIES = 1000


def resampled(state: HandState, seat: Seat, chance: Random) -> HandState:
    layout, position = layout_for(state, seat), state.position
    dealer = layout.dealer()
    for _ in range(_TRIES):
        held, played, aside = [*layout.held], [*layout.played], layout.aside
        for place, cards in zip(layout.places, dealt := dealer.deal(chance), strict=True):
            if place.holder is not None:
                held[place.holder] |= cards
            elif place.player is not None:
                played[place.player] |= cards
        opening = [own | gone for own, gone in zip(held, played, strict=True)]
        new = _from_the_deal(state, seat, opening, aside | dealt[-1], chance)
        if position is None:
            return new
        if state.tricks or position.trick or state.contract:
            return replace(new, position=position._replace(holdings=tuple(map(Holding, held))))
        # Whoever is to open a hand of Hearts has shown that they have the lowest club that was dealt.
        due = (new := new.resumed(new.held)).position
        if due and (position.leader is None or due.leader in (None, position.leader)):
            return replace(new, position=due._replace(leader=position.leader) if due.leader is None else due)
    raise ValueError("no deal fits the cards that are recorded")


def _from_the_deal(state: HandState, seat: Seat, held: list[Cards], aside: Cards, chance: Random) -> HandState:
    """Work back from what each held when play began, through the passes or the discard."""
    if any(trick.leader is None for trick in state.tricks):  # an ending, whose deal is not known
        unseen = (Holding.unseen(state.rules.hand_size, state.rules.pack),) * len(held)
        discard = state.discard and Holding.unseen(state.discard.size)
        return replace(state, dealt=unseen, held=unseen, kitty=Holding.unseen(state.kitty.size), discard=discard)
    knows, dealt, kitty = seen_by(state, seat), [*held], aside

    def some(cards: Cards, count: int) -> Cards:
        return sum(shuffled(each(cards), chance)[:count])

    passes, is_passing = [], state.phase == "pass"
    spoken_for = union(give.cards.known for give in knows.passes)
    for give in state.passes if all(own.to is not None for own in state.passes) else ():
        holder = give.seat if is_passing or give.to is None else give.to
        cards: Cards = give.cards.known if give in knows.passes else 0
        cards |= some(held[holder] & passable(state.rules) & ~spoken_for, give.cards.size - cards.bit_count())
        spoken_for |= cards
        passes.append(give._replace(cards=Holding(cards)))
        if is_passing:
            held[holder] &= ~cards
        else:
            dealt[holder], dealt[give.seat] = dealt[holder] & ~cards, dealt[give.seat] | cards

    declarer = state.contract.declarer if state.contract and state.rules.five_hundred.kitty == "exchange" else None
    if declarer is not None:
        kitty = knows.kitty.known if knows.kitty else 0
        own = state.dealt[seat].known if declarer == seat else 0
        kitty |= some((held[declarer] | aside) & ~kitty & ~own, state.rules.kitty_size - kitty.bit_count())
        dealt[declarer] = (held[declarer] | aside) & ~kitty
    return replace(
        state,
        dealt=tuple(map(Holding, dealt)),
        held=tuple(map(Holding, held)),
        kitty=Holding(kitty),
        passes=tuple(passes),
        discard=state.discard and Holding(aside),
    )
