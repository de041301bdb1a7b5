"""The deals on which a seat's choices are tried."""

from random import Random

from tricklog.advice.bidding import bounds_from, strain_setups
from tricklog.advice.dealer import Dealer
from tricklog.advice.known import Known
from tricklog.advice.playouts import weighing
from tricklog.advice.playouts import words as w
from tricklog.advice.tables import packed, weights_for
from tricklog.solver.compiled import Words, words_of

_CHAIN, _EXCHANGES = 20, 80  # deals that are stirred from one even deal, and the exchanges tried between them


def deals_for(known: Known, count: int, chance: Random) -> Words:
    rules, layout = known.rules, known.layout
    dealer = Dealer(
        [(own.size, packed(rules, own.allowed)) for own in layout.places],
        [(index, packed(rules, cards)) for index, cards in layout.needs],
    )
    seen = [0] * w.ROW
    for start, cards in ((w.HELD, layout.held), (w.SPENT, layout.played), (w.WON, layout.piles)):
        seen[start : start + len(cards)] = (packed(rules, own) for own in cards)
    seen[w.ASIDE] = packed(rules, layout.aside)
    fields = [
        (index, start + seat)
        for index, own in enumerate(layout.places)
        for start, seat in ((w.HELD, own.holder), (w.SPENT, own.player), (w.WON, own.taker))
        if seat is not None
    ]
    # Only three players leave cards undealt, so those can be kept as a sixth hand.
    fields += [(-1, w.ASIDE), (-2, w.HELD + 5)]

    chain = _CHAIN if rules.has_contracts and (known.contract or (known.auction and known.auction.calls)) else 1
    rows = []
    for _ in range(0, count, chain):
        dealt, row = dealer.deal(chance), [*seen]
        for index, field in fields:
            row[field] |= dealt[index]
        rows += row * chain
    deals = words_of(rows[: count * w.ROW])
    if chain > 1:
        free = [0] * 13
        for index, own in (*enumerate(layout.places[: rules.players]), (5, layout.places[-2]), (6, layout.places[-1])):
            free[index] |= packed(rules, own.allowed) if own.size else 0
        bounds, seed = words_of(bounds_from(known)), 1 + int(chance.random() * 2**30)
        weighing.stir(
            strain_setups(rules), weights_for(rules.game), bounds, deals, words_of(free), chain, _EXCHANGES, seed
        )
    return deals
