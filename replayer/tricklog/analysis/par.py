"""What each side can make in each suit, with all the cards face up."""

import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations_with_replacement
from threading import Event

from tricklog.engine.actions import Contract, Discard
from tricklog.engine.five_hundred.auction import switched_off
from tricklog.engine.five_hundred.play import five_hundred_play
from tricklog.engine.hand import HandState
from tricklog.engine.holding import Holding
from tricklog.engine.play import Position
from tricklog.engine.seating import Side
from tricklog.record.calls import CALLS, MISERE
from tricklog.record.cards import JOKER, each
from tricklog.solver.goals import goal_of
from tricklog.solver.solver import Solver, get_ready

STRAINS = {name: CALLS[f"7{name}"] for name in ("S", "C", "D", "H", "NT")} | {"misere": MISERE}


def what_can_be_made(state: HandState, seconds: float, stop: Event | None) -> Iterator[tuple[tuple[Side, str], int]]:
    """The tricks of each side's best declarer; for a misère, 1 if it can be made. Among five, each plays alone."""
    rules = state.rules
    if any(holding.unknown for holding in (*state.dealt, state.kitty)):
        return
    get_ready()
    for name, bid in STRAINS.items():
        if switched_off(bid, rules):
            continue
        deadline = time.monotonic() + seconds
        for side in range(rules.seating.sides):
            contracts = (Contract(bid, side, declarer) for declarer in rules.seating.members(side))
            yield (side, name), max(most_for(state, contract, deadline, stop) for contract in contracts)


def most_for(state: HandState, contract: Contract, deadline: float, stop: Event | None) -> int:
    assert contract.declarer is not None
    begun = replace(state, discard=None, call=None, joker=None).after(contract)
    most = 0
    solver = Solver(five_hundred_play(state.rules, contract, None), goal_of(begun, contract.declarer))
    solver.deadline, solver.stop = deadline, stop
    for position in _first_leads(begun, contract.declarer):
        if contract.avoids_tricks and not solver.can_reach(position, 1):
            return 1
        while not contract.avoids_tricks and solver.can_reach(position, most + 1):
            most += 1
    return most


def _first_leads(state: HandState, declarer: int) -> Iterator[Position]:
    """After each discard of the worst cards of some suits."""
    assert state.contract
    hand = state.held[declarer].known
    avoids = state.contract.avoids_tricks
    play = five_hundred_play(state.rules, state.contract, None)
    suits = [
        sorted(each(hand & suit), key=play.strengths(suit).__getitem__, reverse=avoids) for suit in play.suits.values()
    ]
    if avoids and hand & JOKER:
        suits.append([JOKER])
    size = hand.bit_count() - state.rules.hand_size
    for chosen in combinations_with_replacement(range(len(suits)), size):
        cards = sum(card for index, suit in enumerate(suits) for card in suit[: chosen.count(index)])
        if cards.bit_count() == size:
            after = state.after(Discard(Holding(cards))) if size else state
            position = after.resumed(after.held).position
            assert position
            yield position
