"""The transposition table: bounds on the gain from whole positions, at the start of a trick.

It is a hash table at the start of the `table` array, with two entries in a bucket. The first is kept for the longer
ending, and the second is always replaced. An entry is four int64s. The first three say who holds each card: a card's
bits in them spell its holder's seat plus one. The fourth is, from the low bits up: the lower bound (10 bits), the
upper bound (10), the card to try first (6), the tricks left (5), and then the rest of the key, which is the leader
(3), the flags (5), the place of Q♠ (7) and the solver's tag (17).
"""

from tricklog.solver.compiled import IntArray, compiled
from tricklog.solver.search.bits import index_of
from tricklog.solver.search.layout import (
    BUCKET,
    BUCKETS,
    FLAGS,
    HANDS,
    HINT,
    KEY,
    NEED,
    NO,
    PLAYERS,
    QUEEN,
    SEAT,
    TAG,
    TRICKS,
    UNDECIDED,
    YES,
)

OWNER_FIELDS = 3
_DETAILS = 3  # the offset of the fourth int64, in an entry and in a frame's KEY
_ENTRY_SIZE = 4
BUCKET_SIZE = 2 * _ENTRY_SIZE
_BOUND_MASK = 1023
_HIGH_SHIFT, _HINT_SHIFT, _TRICKS_SHIFT, _KEY_SHIFT = 10, 20, 26, 31
_FLAGS_SHIFT, _QUEEN_SHIFT, _TAG_SHIFT = 3, 8, 15  # within the rest of the key
TAGS = 1 << 17
HASH_MULTIPLIER = 0x2545F4914F6CDD1D
LOW_63_BITS = (1 << 63) - 1


@compiled
def hash_slot(mixed: int, slots: int) -> int:
    # The mask makes Python's unbounded integers pick the same slot as int64s, so that both count the same positions.
    mixed &= LOW_63_BITS
    return ((mixed ^ mixed >> 32) * HASH_MULTIPLIER >> 36) & (slots - 1)


@compiled
def note_owners(setup: IntArray, stack: IntArray, frame: int) -> None:
    """Fill the first three fields of the frame's KEY."""
    ones = twos = fours = 0
    for seat in range(setup[PLAYERS]):
        held = stack[frame + HANDS + seat]
        ones |= held if (seat + 1) & 1 else 0
        twos |= held if (seat + 1) & 2 else 0
        fours |= held if (seat + 1) & 4 else 0
    stack[frame + KEY] = ones
    stack[frame + KEY + 1] = twos
    stack[frame + KEY + 2] = fours


@compiled
def find_entry(stack: IntArray, table: IntArray, frame: int) -> int:
    """The offset of the frame's position in the table, or -1."""
    key = frame + KEY
    for entry in range(stack[frame + BUCKET], stack[frame + BUCKET] + BUCKET_SIZE, _ENTRY_SIZE):
        if (
            table[entry] == stack[key]
            and table[entry + 1] == stack[key + 1]
            and table[entry + 2] == stack[key + 2]
            and table[entry + _DETAILS] >> _KEY_SHIFT == stack[key + _DETAILS]
        ):
            return entry
    return -1


@compiled
def look_up_position(setup: IntArray, stack: IntArray, table: IntArray, frame: int) -> int:
    """YES, NO or UNDECIDED. It finishes the frame's KEY, and sets its BUCKET and HINT."""
    queen = index_of(stack[frame + QUEEN]) + 1 if stack[frame + QUEEN] else 0
    state = queen << _QUEEN_SHIFT | stack[frame + FLAGS] << _FLAGS_SHIFT | stack[frame + SEAT]
    stack[frame + KEY + _DETAILS] = setup[TAG] << _TAG_SHIFT | state
    ones, twos, fours = stack[frame + KEY], stack[frame + KEY + 1], stack[frame + KEY + 2]
    mixed = (ones ^ ones >> 29) * HASH_MULTIPLIER + (twos ^ twos >> 31)
    mixed = mixed * HASH_MULTIPLIER + (fours ^ fours >> 27) + (state << 20)
    stack[frame + BUCKET] = BUCKET_SIZE * hash_slot(mixed, setup[BUCKETS])

    entry = find_entry(stack, table, frame)
    if entry < 0:
        return UNDECIDED
    details = table[entry + _DETAILS]
    stack[frame + HINT] = 1 << (details >> _HINT_SHIFT & 63)
    if details & _BOUND_MASK >= stack[frame + NEED]:
        return YES
    if details >> _HIGH_SHIFT & _BOUND_MASK < stack[frame + NEED]:
        return NO
    return UNDECIDED


@compiled
def remember_position(setup: IntArray, stack: IntArray, table: IntArray, frame: int, result: int, lead: int) -> None:
    """`lead` is the last card that was tried, which is the one to try first next time."""
    entry = find_entry(stack, table, frame)
    if entry >= 0:
        low = table[entry + _DETAILS] & _BOUND_MASK
        high = table[entry + _DETAILS] >> _HIGH_SHIFT & _BOUND_MASK
    else:
        low, high = 0, _BOUND_MASK
        entry = stack[frame + BUCKET]
        details = table[entry + _DETAILS]
        is_this_solvers = details >> (_KEY_SHIFT + _TAG_SHIFT) == setup[TAG]
        if is_this_solvers and details >> _TRICKS_SHIFT & 31 > stack[frame + TRICKS]:
            entry += _ENTRY_SIZE
        for field in range(OWNER_FIELDS):
            table[entry + field] = stack[frame + KEY + field]
    if result == YES:
        low = stack[frame + NEED]
    else:
        high = stack[frame + NEED] - 1
    table[entry + _DETAILS] = (
        stack[frame + KEY + _DETAILS] << _KEY_SHIFT
        | stack[frame + TRICKS] << _TRICKS_SHIFT
        | index_of(lead) << _HINT_SHIFT
        | high << _HIGH_SHIFT
        | low
    )
