"""The deals on which a seat's choices are tried, as the rows that playouts/fields.py describes."""

from functools import cache
from random import Random

from tricklog.advice.bidding import bounds_from, strain_setups
from tricklog.advice.dealer import Dealer
from tricklog.advice.known import Known
from tricklog.advice.playouts import fields, weighing
from tricklog.advice.simulation import weights_for
from tricklog.advice.whereabouts import Whereabouts
from tricklog.engine.rules import Rules
from tricklog.record.cards import Card, Cards, each
from tricklog.solver.compiled import IntArray, int64_array, zeros

_CHAIN_LENGTH = 20  # how many deals are made from one even deal, where there is bidding to fit
_STEPS = 80  # the exchanges of cards that are tried between one of those and the next


def deals_for(known: Known, count: int, chance: Random) -> IntArray:
    rules, whereabouts = known.rules, known.whereabouts
    dealer = Dealer(
        [(place.size, _packed(rules, place.allowed)) for place in whereabouts.places],
        [(seat, _packed(rules, cards)) for seat, cards in whereabouts.needs],
    )
    seen_row = _seen_row(rules, whereabouts)
    destinations = _destinations(whereabouts)
    has_bidding = bool(known.contract or (known.auction and known.auction.calls))
    chain_length = _CHAIN_LENGTH if has_bidding else 1
    rows = []
    for _ in range(0, count, chain_length):
        dealt = dealer.deal(chance)
        row = list(seen_row)
        for index, field in destinations:
            row[field] |= dealt[index]
        rows += row * chain_length
    deals = int64_array(rows[: count * fields.ROW])
    if has_bidding:
        _fit_to_bidding(known, deals, chance)
    return deals


@cache
def _pack_bits(pack: Cards) -> dict[Card, int]:
    return {card: 1 << index for index, card in enumerate(each(pack))}


def _packed(rules: Rules, cards: Cards) -> int:
    """As a deal has them: a bit for each card of the pack."""
    return sum(map(_pack_bits(rules.pack).__getitem__, each(cards & rules.pack)))


def _seen_row(rules: Rules, whereabouts: Whereabouts) -> list[int]:
    row = [0] * fields.ROW
    for seat in rules.seating.seats:
        row[fields.HELD + seat] = _packed(rules, whereabouts.held[seat])
        row[fields.SPENT + seat] = _packed(rules, whereabouts.played[seat])
        row[fields.WON + seat] = _packed(rules, whereabouts.piles[seat])
    row[fields.ASIDE] = _packed(rules, whereabouts.aside)
    return row


def _destinations(whereabouts: Whereabouts) -> list[tuple[int, int]]:
    """Pairs of a hiding place's index, and a field of the row that gets its cards."""
    destinations = []
    for index, place in enumerate(whereabouts.places):
        for field, seat in ((fields.HELD, place.holder), (fields.SPENT, place.player), (fields.WON, place.taker)):
            if seat is not None:
                destinations.append((index, field + seat))
        if place is whereabouts.undealt:
            destinations.append((index, fields.HELD + fields.UNDEALT_SEAT))
        if place is whereabouts.unseen_aside:
            destinations.append((index, fields.ASIDE))
    return destinations


def _fit_to_bidding(known: Known, deals: IntArray, chance: Random) -> None:
    rules, whereabouts = known.rules, known.whereabouts
    places = [
        *enumerate(whereabouts.hands),
        (fields.UNDEALT_SEAT, whereabouts.undealt),
        (weighing.ASIDE_PLACE, whereabouts.unseen_aside),
    ]
    allowed = zeros(weighing.PLACES)
    for index, place in places:
        if place.size:
            allowed[index] = _packed(rules, place.allowed)
    weighing.run_chains(
        setup_array=strain_setups(rules),
        weight_array=weights_for(rules.game),
        bound_array=int64_array(bounds_from(known)),
        allowed_array=allowed,
        misfit_array=zeros(weighing.PLACES),
        deal_array=deals,
        chain_length=_CHAIN_LENGTH,
        steps=_STEPS,
        seed=1 + int(chance.random() * 2**30),
    )
