"""Move ordering: a merit for each card, so that the search tries the likeliest first.

The merits are rules of thumb. They change how many positions are searched, and never an answer. Each function reads
the frame at offset `frame` in `stack`. A card's `rank` counts from 0 at the bottom of its lane.
"""

from tricklog.solver.compiled import IntArray, compiled, inlined
from tricklog.solver.search.bits import count_below, count_of, lowest, same_team, worth_of
from tricklog.solver.search.layout import (
    AVOIDER,
    BEST,
    HANDS,
    HINT,
    LANES,
    LED,
    MAXIMISERS,
    ON_LEAD,
    PLACE,
    PLAYERS,
    SCORERS,
    SEAT,
    TRUMPS,
    UNNAMED,
    WINNER,
)
from tricklog.solver.search.trick import winning_power


@inlined
def best_replies(setup: IntArray, stack: IntArray, frame: int, suit: int) -> tuple[int, int, int]:
    """Of the seats still to play: the best holding of a partner and of an opponent, and the opponents' choices."""
    seat = stack[frame + SEAT]
    ours = theirs = choices = 0
    for step in range(1, setup[PLAYERS] - stack[frame + PLACE]):
        other = (seat + step) % setup[PLAYERS]
        held = stack[frame + HANDS + other]
        contenders = held & suit if held & suit else held & setup[TRUMPS]
        if same_team(setup, seat, other):
            ours = max(ours, contenders)
        else:
            theirs = max(theirs, contenders)
            choices += count_of(held & suit) if held & suit else 5
    return ours, theirs, choices


@compiled
def merit_to_take(setup: IntArray, stack: IntArray, frame: int, card: int, lane: int, rank: int) -> int:
    """How promising a card is for a player who wants tricks."""
    seat = stack[frame + SEAT]
    is_lead = stack[frame + LED] == ON_LEAD
    suit = setup[LANES + (lane if is_lead else stack[frame + LED])]
    power = winning_power(setup, stack, frame, card, UNNAMED)
    ours, theirs, choices = best_replies(setup, stack, frame, suit)
    if is_lead:
        if power > theirs:
            return 60 - 3 * choices
        return (55 if ours > theirs else 0) - 3 * choices - rank

    if same_team(setup, seat, stack[frame + WINNER]):
        ours = max(ours, stack[frame + BEST])
    else:
        theirs = max(theirs, stack[frame + BEST])
    cost = rank + (20 if card & setup[TRUMPS] & ~suit else 0)
    if ours < theirs < power:
        return 100 - cost
    if card & suit:
        return -cost
    return count_of(stack[frame + HANDS + seat] & setup[LANES + lane]) - cost


@compiled
def avoider_in_focus(setup: IntArray, stack: IntArray, frame: int) -> int:
    """Of several avoiders, it is the seat on turn, or else the one who is winning, or else the next to play."""
    if setup[AVOIDER] >= 0:
        return int(setup[AVOIDER])
    seat: int = stack[frame + SEAT]
    winner: int = stack[frame + WINNER]
    if not setup[SCORERS] >> seat & 1 and stack[frame + BEST] and setup[SCORERS] >> winner & 1:
        return winner
    while not setup[SCORERS] >> seat & 1:
        seat = (seat + 1) % setup[PLAYERS]
    return seat


@inlined
def rest_of_trick(setup: IntArray, stack: IntArray, frame: int, suit: int, avoider: int) -> tuple[int, int, bool]:
    """The floor, how many of the others still to play are void, and whether the avoider is still to play.

    The floor is the highest card that the trick must hold, however low those others play.
    """
    floor = stack[frame + BEST]
    voids = 0
    avoider_is_to_come = False
    for step in range(1, setup[PLAYERS] - stack[frame + PLACE]):
        other = (stack[frame + SEAT] + step) % setup[PLAYERS]
        held = stack[frame + HANDS + other] & suit
        if other == avoider:
            avoider_is_to_come = True
        else:
            floor = max(floor, lowest(held))
            voids += not held
    return floor, voids, avoider_is_to_come


@compiled
def merit_to_avoid(setup: IntArray, stack: IntArray, frame: int, card: int, lane: int, rank: int) -> int:
    """How promising a card is for a player who wants no tricks."""
    seat = stack[frame + SEAT]
    is_lead = stack[frame + LED] == ON_LEAD
    suit = setup[LANES + lane]
    holding = stack[frame + HANDS + seat] & suit
    points = min(13, worth_of(setup, stack, frame, card))
    if not is_lead and lane != stack[frame + LED]:  # a discard: best from a short suit with no low card
        return 4 * points + 2 * rank + 3 * count_below(suit, lowest(holding)) - 2 * count_of(holding)
    floor, voids, _ = rest_of_trick(setup, stack, frame, suit, seat)
    if card < floor:
        return 100 + rank + points - (2 * count_of(holding) if is_lead else 0)
    return rank - 5 * points - 10 * voids


@compiled
def merit_to_push(setup: IntArray, stack: IntArray, frame: int, card: int, lane: int, rank: int) -> int:
    """How promising a card is for a player who wants an avoider to take the trick."""
    avoider = avoider_in_focus(setup, stack, frame)
    is_lead = stack[frame + LED] == ON_LEAD
    suit = setup[LANES + (lane if is_lead else stack[frame + LED])]
    points = min(13, worth_of(setup, stack, frame, card))
    floor, voids, avoider_is_to_come = rest_of_trick(setup, stack, frame, suit, avoider)
    avoiders_lowest = lowest(stack[frame + HANDS + avoider] & suit)

    avoiders_card = 0
    if avoider_is_to_come:
        avoiders_card = avoiders_lowest
    elif stack[frame + WINNER] == avoider:
        avoiders_card = stack[frame + BEST]
    if avoiders_card >= floor and card & (suit | setup[TRUMPS]) < avoiders_card:  # the avoider is left to win
        return 100 + 3 * points + rank + 5 * voids

    if is_lead:
        weakness = 30 + 2 * count_below(suit, avoiders_lowest) if avoiders_lowest else 0
        return weakness - 2 * rank - points
    if avoider_is_to_come and card & suit:
        return -rank - 3 * points
    return rank - 4 * points


@compiled
def merit_of(setup: IntArray, stack: IntArray, frame: int, card: int, lane: int, rank: int) -> int:
    if card == stack[frame + HINT]:
        return 999
    if setup[SCORERS] == setup[MAXIMISERS]:
        return merit_to_take(setup, stack, frame, card, lane, rank)
    if setup[SCORERS] >> stack[frame + SEAT] & 1:
        return merit_to_avoid(setup, stack, frame, card, lane, rank)
    return merit_to_push(setup, stack, frame, card, lane, rank)
