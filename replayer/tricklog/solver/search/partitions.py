"""Partition search, which takes the place of transpositions.py where a team plays for tricks.

An answer comes with the top cards whose ranks mattered to it. It then holds for every position with the same leader,
the same suit lengths and the same holders of those cards, and for any other small card of a suit.

The `table` array has blocks from BLOCKS_AT on, each for one leader and one set of suit lengths. A block is a header
and then a ring of entries. The header is the lengths (two int64s, four bits for each suit of each seat), a tag with
the leader, and the count of entries above six bits for the card to lead first. An entry is the cards that matter,
three int64s of their holders as in transpositions.py, and the upper bound above four bits for the lower.
"""

from tricklog.solver.compiled import IntArray, compiled
from tricklog.solver.search.bits import count_of, index_of, lane_of, lowest
from tricklog.solver.search.layout import (
    BEST,
    BLOCKS,
    BLOCKS_AT,
    FRAME,
    HANDS,
    HINT,
    KEY,
    LANES,
    LAST_BEST,
    LAST_TRICK,
    MATTERS,
    MOVE_CARD,
    MOVE_COUNT,
    NEED,
    NEXT_MOVE,
    NO,
    PLACE,
    PLAYED,
    PLAYERS,
    SEAT,
    SMALL,
    SUIT_LANES,
    TAG,
    UNDECIDED,
    YES,
)
from tricklog.solver.search.moves import move_at
from tricklog.solver.search.transpositions import HASH_MULTIPLIER, LOW_63_BITS, OWNER_FIELDS, hash_slot

BLOCK_SIZE = 256
_LENGTHS, _MORE_LENGTHS, _BLOCK_TAG, _COUNT_AND_HINT = range(4)
_HEADER_SIZE = 4
_CARDS, _OWNERS, _BOUNDS = 0, 1, 4
_ENTRY_SIZE = 5
_ENTRIES_IN_A_BLOCK = (BLOCK_SIZE - _HEADER_SIZE) // _ENTRY_SIZE
_HINT_MASK, _COUNT_SHIFT = 63, 6
_NO_HINT = 63  # a bit that no card has
_LOW_MASK, _HIGH_SHIFT = 15, 4
_NO_UPPER_BOUND = 15


@compiled
def find_block(setup: IntArray, stack: IntArray, table: IntArray, frame: int) -> int:
    """The offset of the block for the frame's suit lengths and leader. It is emptied if it was for others."""
    lengths = more_lengths = 0
    for seat in range(setup[PLAYERS]):
        shape = 0
        for lane in range(SUIT_LANES):
            shape = shape << 4 | count_of(stack[frame + HANDS + seat] & setup[LANES + lane])
        lengths, more_lengths = more_lengths << 16 | shape, lengths  # the seats go into each in turn
    leader = stack[frame + SEAT]
    tag = setup[TAG] << 4 | (leader + 1)
    mixed = (lengths ^ lengths >> 23) * HASH_MULTIPLIER + (more_lengths ^ more_lengths >> 21)
    block: int = setup[BLOCKS_AT] + BLOCK_SIZE * hash_slot(mixed * HASH_MULTIPLIER + leader, setup[BLOCKS])
    if (
        table[block + _LENGTHS] != lengths
        or table[block + _MORE_LENGTHS] != more_lengths
        or table[block + _BLOCK_TAG] != tag
    ):
        table[block + _LENGTHS] = lengths
        table[block + _MORE_LENGTHS] = more_lengths
        table[block + _BLOCK_TAG] = tag
        table[block + _COUNT_AND_HINT] = _NO_HINT
    return block


@compiled
def look_up_partition(setup: IntArray, stack: IntArray, table: IntArray, frame: int) -> int:
    """YES or NO, with the frame's MATTERS set; or UNDECIDED, with its HINT."""
    block = find_block(setup, stack, table, frame)
    need = stack[frame + NEED]
    ones, twos, fours = stack[frame + KEY], stack[frame + KEY + 1], stack[frame + KEY + 2]
    count = min(table[block + _COUNT_AND_HINT] >> _COUNT_SHIFT, _ENTRIES_IN_A_BLOCK)
    for index in range(count):
        entry = block + _HEADER_SIZE + _ENTRY_SIZE * index
        cards = table[entry + _CARDS]
        if (
            ones & cards == table[entry + _OWNERS]
            and twos & cards == table[entry + _OWNERS + 1]
            and fours & cards == table[entry + _OWNERS + 2]
        ):
            low = table[entry + _BOUNDS] & _LOW_MASK
            high = table[entry + _BOUNDS] >> _HIGH_SHIFT
            if need <= low or need > high:
                stack[frame + MATTERS] = cards
                return YES if need <= low else NO
    stack[frame + HINT] = (1 << (table[block + _COUNT_AND_HINT] & _HINT_MASK)) & LOW_63_BITS
    return UNDECIDED


@compiled
def remember_partition(setup: IntArray, stack: IntArray, table: IntArray, frame: int, result: int, lead: int) -> None:
    """`lead` is the card with which the leader succeeded, or 0 if every card failed."""
    block = find_block(setup, stack, table, frame)
    cards = stack[frame + MATTERS]
    count = table[block + _COUNT_AND_HINT] >> _COUNT_SHIFT
    entry = block + _HEADER_SIZE + _ENTRY_SIZE * (count % _ENTRIES_IN_A_BLOCK)
    table[entry + _CARDS] = cards
    for field in range(OWNER_FIELDS):
        table[entry + _OWNERS + field] = stack[frame + KEY + field] & cards
    if result == YES:
        table[entry + _BOUNDS] = _NO_UPPER_BOUND << _HIGH_SHIFT | stack[frame + NEED]
    else:
        table[entry + _BOUNDS] = (stack[frame + NEED] - 1) << _HIGH_SHIFT
    hint = index_of(lead) if lead else table[block + _COUNT_AND_HINT] & _HINT_MASK
    table[block + _COUNT_AND_HINT] = (count + 1) << _COUNT_SHIFT | hint


@compiled
def what_mattered(setup: IntArray, stack: IntArray, frame: int) -> int:
    """The next frame's MATTERS in this frame's bits, with any card that has just won a trick by its rank."""
    child = frame + FRAME
    cards: int = stack[child + MATTERS]
    if stack[child + PLACE]:  # the trick goes on, so no gaps have closed
        return cards
    best = stack[child + LAST_BEST]
    for lane in range(SUIT_LANES):
        suit = setup[LANES + lane]
        played = stack[child + LAST_TRICK] & suit
        won_by_rank = played & best and played != best
        # Open the gaps again: the lowest card that matters goes up a bit for each card played beneath it.
        lowest_that_matters = lowest(cards & suit)
        while played and lowest(played) <= lowest_that_matters:
            played &= played - 1
            lowest_that_matters <<= 1
        # The negative of a card is its bit and every bit above; the negative of no card is no bits.
        cards = (cards & ~suit) | (suit & -lowest_that_matters)
        if won_by_rank:
            cards |= suit & -best
    return cards


@compiled
def note_failure(setup: IntArray, stack: IntArray, frame: int, card: int, mattered: int) -> None:
    """Add what mattered to a failed card to the frame's MATTERS, and skip the next moves that are bound to fail too.

    A card is small if its rank did not matter. Where one has failed, so will the other small cards of its suit.
    """
    stack[frame + MATTERS] |= mattered
    if not card & mattered:
        stack[frame + SMALL] |= setup[LANES + lane_of(setup, card)] & ~mattered
    while stack[frame + NEXT_MOVE] < stack[frame + MOVE_COUNT]:
        if not stack[move_at(frame, stack[frame + NEXT_MOVE]) + MOVE_CARD] & stack[frame + SMALL]:
            return
        stack[frame + NEXT_MOVE] += 1

    # Every move has failed. Of touching cards only the lowest was tried, so if one of them matters, all do.
    hand = stack[frame + HANDS + stack[frame + SEAT]]
    beaten = stack[frame + PLAYED] & ~stack[frame + BEST]
    for index in range(stack[frame + MOVE_COUNT]):
        tried = stack[move_at(frame, index) + MOVE_CARD]
        from_tried_up = setup[LANES + lane_of(setup, tried)] & -tried
        held_or_beaten = (hand | beaten) & from_tried_up
        # Adding `tried` carries through the unbroken run of bits that starts at it, and clears just that run.
        touching = held_or_beaten & ~(held_or_beaten + tried) & hand
        if touching & stack[frame + MATTERS] & ~stack[frame + SMALL]:
            stack[frame + MATTERS] |= from_tried_up
