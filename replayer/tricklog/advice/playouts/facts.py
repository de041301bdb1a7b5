"""Turn a few small facts about a card into the place of their weight."""

from tricklog.advice.playouts.words import HABITS, above
from tricklog.solver.compiled import Words, compiled


@compiled
def habit(frame: Words, index: int, situation: int, a: int, b: int, c: int, d: int) -> None:
    key = ((((index * 64 + situation) * 8 + min(a, 7)) * 8 + min(b, 7)) * 8 + min(c, 7)) * 8 + min(d, 7)
    frame[HABITS + index] = (key * 0x9E3779B1 & 0xFFFFFFFF) >> 14


@compiled
def standing(own: int, card: int, best: int) -> int:
    """Where a card stands in the seat's own suit: alone, lowest, highest, next to the best on the table, or other."""
    if own == card:
        return 0
    if own & -own == card:
        return 1
    if not own & -card & ~card:
        return 2
    between = own & (best - 1 & -card if card < best else card - 1 & -best) & ~card
    return 3 if best and not between else 4 if above(own, card) == 1 else 5
