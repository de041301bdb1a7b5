"""Weigh deals by how well they fit the bidding."""

from tricklog.advice.playouts.strength import best_kept, strength
from tricklog.advice.playouts.words import ASIDE, HELD, ROW, SETUP, SPENT, in_lanes
from tricklog.solver.compiled import Words, bare, compiled
from tricklog.solver.search.layout import count_of

# How far a deal is from what the bidding suggests. There is a setup for each strain, and for each seat and strain a
# least and a most strength. These two come last in the bounds: the declarer, and their strain if they have discarded.
STRAINS = 6
BIDDER, BID_STRAIN = 12 * STRAINS, 12 * STRAINS + 1
_SLACK = 28  # strength of this far out of bounds, squared, halves a deal's weight eight times over


@compiled
def doubt(setups: Words, weights: Words, bounds: Words, rows: Words, row: int, seat: int) -> int:
    """In sixteenths of a halving."""
    cards, total = rows[row + HELD + seat] | rows[row + SPENT + seat], 0
    has_discarded = seat == bounds[BIDDER] and bounds[BID_STRAIN] >= 0
    for strain in range(STRAINS):
        least, most, at = bounds[12 * strain + 2 * seat], bounds[12 * strain + 2 * seat + 1], strain * SETUP
        if (least > -999 or most < 999) and not (has_discarded and strain != bounds[BID_STRAIN]):
            hand = in_lanes(setups, at, cards)
            value = strength(setups, at, weights, hand, int(has_discarded))
            miss = max(least - value, value - most, 0)
            total += 128 * miss * miss // (_SLACK * _SLACK)
            if has_discarded:
                best = best_kept(setups, at, weights, hand | in_lanes(setups, at, rows[row + ASIDE]))
                total += 8 * max(strength(setups, at, weights, best, 1) - value, 0)
    return total


@compiled
def stir(
    setup_words: Words, weight_words: Words, bounds: Words, rows: Words, free: Words, chain: int, steps: int, seed: int
) -> None:
    """Make deals likely in proportion to how well they fit the bidding, by exchanging unseen cards (Metropolis).

    The first row of each chain is an even deal, and each other goes on from the one before. `free` has for each of the
    six hands, and then the cards aside, the unseen cards that it may have.
    """
    setups, weights = bare(setup_words), bare(weight_words)
    unseen = 0
    for place in range(7):
        unseen |= free[place]
    doubts = free[7:]
    for row in range(0, len(rows), ROW):
        is_first = row // ROW % chain == 0
        for field in range(0 if is_first else ROW):
            rows[row + field] = rows[row - ROW + field]
        movable = rows[row + ASIDE] & unseen
        for seat in range(6):
            movable |= rows[row + seat] & unseen
            doubts[seat] = doubt(setups, weights, bounds, rows, row, seat) if free[seat] else 0
        for _ in range((6 * steps if is_first else steps) if movable else 0):
            seed = seed * 48271 % 2147483647
            one = nth(movable, seed % count_of(movable))
            seed = seed * 48271 % 2147483647
            other = nth(movable, seed % count_of(movable))
            here, there = place_of(rows, row, one), place_of(rows, row, other)
            if here == there or not (other & free[here] and one & free[there]):
                continue
            exchange(rows, row, here, there, one | other)
            a, b = bounds[BIDDER] if here == 6 else here, bounds[BIDDER] if there == 6 else there
            new_a = doubt(setups, weights, bounds, rows, row, a) if a >= 0 and free[a] else 0
            new_b = doubt(setups, weights, bounds, rows, row, b) if b >= 0 and b != a and free[b] else 0
            worse = new_a + new_b - (doubts[a] if a >= 0 else 0) - (doubts[b] if b >= 0 and b != a else 0)
            seed = seed * 48271 % 2147483647
            # 2 to the power of minus a sixteenth of `worse`, in straight lines between the halvings.
            if worse <= 0 or (worse < 400 and seed < ((32 - worse % 16) << 26) >> worse // 16):
                if a >= 0:
                    doubts[a] = new_a
                if b >= 0 and b != a:
                    doubts[b] = new_b
            else:
                exchange(rows, row, here, there, one | other)


@compiled
def nth(cards: int, index: int) -> int:
    for _ in range(index):
        cards &= cards - 1
    return cards & -cards


@compiled
def place_of(rows: Words, row: int, card: int) -> int:
    for seat in range(6):
        if rows[row + HELD + seat] & card:
            return seat
    return 6


@compiled
def exchange(rows: Words, row: int, here: int, there: int, cards: int) -> None:
    rows[row + (ASIDE if here == 6 else here)] ^= cards
    rows[row + (ASIDE if there == 6 else there)] ^= cards


@compiled
def strengths(setup_words: Words, weight_words: Words, rows: Words, found: Words) -> None:
    """Of each seat's cards as dealt, in each strain, for each deal."""
    setups, weights = bare(setup_words), bare(weight_words)
    for index in range(len(found)):
        row, seat, at = index // (6 * STRAINS) * ROW, index // STRAINS % 6, index % STRAINS * SETUP
        found[index] = strength(setups, at, weights, in_lanes(setups, at, rows[row + HELD + seat]), 0)
