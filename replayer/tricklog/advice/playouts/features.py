"""Feature hashing: turn a few small facts about a card into the slot of their weight.

A habit's number, a situation under 64 and four facts of three bits each are packed into one key. A multiplicative
hash takes that to one of HABIT_SLOTS. The weights were learnt for these slots, so a change to the value of any fact,
here or in the `in_*.py` files, means training again.
"""

from tricklog.advice.playouts.fields import HABITS
from tricklog.solver.compiled import IntArray, compiled
from tricklog.solver.search.bits import count_above, lowest

# Where a card stands among the cards of its suit that the seat holds.
SINGLETON, LOWEST, HIGHEST, NEXT_TO_BEST, SECOND_HIGHEST, MIDDLE = range(6)


@compiled
def habit(frame: IntArray, index: int, situation: int, first: int, second: int, third: int, fourth: int) -> None:
    """Put the slot of one habit in the frame's HABITS. A fact over 7 counts as 7."""
    key = index * 64 + situation
    key = key * 8 + min(first, 7)
    key = key * 8 + min(second, 7)
    key = key * 8 + min(third, 7)
    key = key * 8 + min(fourth, 7)
    frame[HABITS + index] = (key * 0x9E3779B1 & 0xFFFFFFFF) >> 14


@compiled
def standing_of(holding: int, card: int, best: int) -> int:
    """`best` is the card that is winning the trick, if it is of this suit."""
    if holding == card:
        return SINGLETON
    if lowest(holding) == card:
        return LOWEST
    higher = count_above(holding, card)
    if not higher:
        return HIGHEST
    between = (max(card, best) - 1) & -min(card, best) & ~card
    if best and not holding & between:
        return NEXT_TO_BEST
    return SECOND_HIGHEST if higher == 1 else MIDDLE
