"""Small questions about sets of cards, which are bits in lanes as layout.py describes."""

from tricklog.solver.compiled import IntArray, compiled
from tricklog.solver.search.layout import (
    HANDS,
    LANES,
    MAXIMISERS,
    PLAYERS,
    POINT_CARDS,
    QUEEN,
    QUEEN_GAIN,
    SUIT_LANES,
    WORTH,
)


@compiled
def count_of(cards: int) -> int:
    count = 0
    while cards:
        cards &= cards - 1
        count += 1
    return count


@compiled
def lowest(cards: int) -> int:
    return cards & -cards


@compiled
def highest(cards: int) -> int:
    for shift in (1, 2, 4, 8, 16, 32):
        cards |= cards >> shift
    return cards ^ (cards >> 1)


@compiled
def nth_lowest(cards: int, index: int) -> int:
    for _ in range(index):
        cards &= cards - 1
    return cards & -cards


@compiled
def index_of(card: int) -> int:
    """The number of its bit."""
    return count_of(card - 1)


@compiled
def count_above(cards: int, card: int) -> int:
    return count_of(cards & -card & ~card)


@compiled
def count_below(cards: int, card: int) -> int:
    return count_of(cards & (card - 1))


@compiled
def lane_of(setup: IntArray, card: int) -> int:
    lane = 0
    while not setup[LANES + lane] & card:
        lane += 1
    return lane


@compiled
def same_team(setup: IntArray, seat: int, other: int) -> bool:
    return bool((setup[MAXIMISERS] >> seat & 1) == (setup[MAXIMISERS] >> other & 1))


@compiled
def worth_of(setup: IntArray, stack: IntArray, frame: int, card: int) -> int:
    if card == stack[frame + QUEEN]:
        return int(setup[QUEEN_GAIN])
    return int(setup[WORTH + index_of(card)]) if card & setup[POINT_CARDS] else 0


@compiled
def all_held(setup: IntArray, stack: IntArray, frame: int) -> int:
    cards = 0
    for seat in range(setup[PLAYERS]):
        cards |= stack[frame + HANDS + seat]
    return cards


@compiled
def without_touching(setup: IntArray, cards: int, alike: int, gaps: int) -> int:
    """The cards, less each of `alike` that has another just below it in its lane, or with only `gaps` between."""
    for lane in range(SUIT_LANES):
        suit = setup[LANES + lane]
        # Doubling moves each card up one bit, and the sum carries it on past a run of gaps.
        next_above = 2 * (alike & suit) + (gaps & suit)
        cards &= ~(alike & suit & next_above)
    return cards
