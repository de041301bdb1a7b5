"""The table of positions that are settled: by all their ranks, or by those that mattered."""

from tricklog.solver.compiled import Words, compiled
from tricklog.solver.search.layout import (
    BEST,
    BLOCKS,
    BLOCKS_AT,
    BUCKET,
    BUCKETS,
    COUNT,
    FLAGS,
    FRAME,
    HANDS,
    HINT,
    KEY,
    LANES,
    LAST_BEST,
    LAST_TRICK,
    MATTERS,
    MOVES,
    NEED,
    NEXT,
    NO,
    PAUSED,
    PLACE,
    PLAYED,
    PLAYERS,
    QUEEN,
    SEAT,
    SMALL,
    TAG,
    TRICKS,
    YES,
    count_of,
    lane_of,
)

# An entry of the table is three words of owners and one of the rest, with the bounds in its low bits.
# Those are ten bits for each bound, six for the card to try first, and five for the tricks left.
_BOUND_BITS = 31
TAGS = 1 << 17
# Where ranks that matter are kept, a block is for one set of suit lengths. It has two words of those, a tag, and a
# count with the card to try first. Each entry is the cards that matter, three words of their owners, and the bounds.
BLOCK = 256
_IN_A_BLOCK = (BLOCK - 4) // 5
_MIX = 0x2545F4914F6CDD1D
_WORD = (1 << 63) - 1


@compiled
def note_owners(setup: Words, stack: Words, f: int) -> None:
    a = b = c = 0
    for seat in range(setup[PLAYERS]):
        held = stack[f + HANDS + seat]
        a |= held if (seat + 1) & 1 else 0
        b |= held if (seat + 1) & 2 else 0
        c |= held if (seat + 1) & 4 else 0
    stack[f + KEY], stack[f + KEY + 1], stack[f + KEY + 2] = a, b, c


@compiled
def find_entry(setup: Words, stack: Words, table: Words, f: int) -> int:
    """Where the frame's position is in the table, or -1."""
    for entry in range(stack[f + BUCKET], stack[f + BUCKET] + 8, 4):
        same = table[entry] == stack[f + KEY] and table[entry + 1] == stack[f + KEY + 1]
        if same and table[entry + 2] == stack[f + KEY + 2] and table[entry + 3] >> _BOUND_BITS == stack[f + KEY + 3]:
            return entry
    return -1


@compiled
def look_up(setup: Words, stack: Words, table: Words, f: int) -> int:
    a, b, c = stack[f + KEY], stack[f + KEY + 1], stack[f + KEY + 2]
    queen = count_of(stack[f + QUEEN] - 1) + 1 if stack[f + QUEEN] else 0
    rest = setup[TAG] << 15 | queen << 8 | stack[f + FLAGS] << 3 | stack[f + SEAT]
    stack[f + KEY + 3] = rest
    # The mask makes Python's unbounded integers pick the same bucket, so that both count the same positions.
    mixed = (((a ^ a >> 29) * _MIX + (b ^ b >> 31)) * _MIX + (c ^ c >> 27) + ((rest & 0x7FFF) << 20)) & _WORD
    stack[f + BUCKET] = 8 * (((mixed ^ mixed >> 32) * _MIX >> 36) & (setup[BUCKETS] - 1))
    entry = find_entry(setup, stack, table, f)
    if entry < 0:
        return PAUSED
    bounds = table[entry + 3]
    stack[f + HINT] = 1 << (bounds >> 20 & 63)
    return YES if bounds & 1023 >= stack[f + NEED] else NO if bounds >> 10 & 1023 < stack[f + NEED] else PAUSED


@compiled
def remember(setup: Words, stack: Words, table: Words, f: int, result: int) -> None:
    entry = find_entry(setup, stack, table, f)
    low, high = 0, 1023
    if entry >= 0:
        low, high = table[entry + 3] & 1023, table[entry + 3] >> 10 & 1023
    else:
        # A bucket's first entry is kept for the longer ending, unless it is from another search.
        entry = stack[f + BUCKET]
        rest = table[entry + 3]
        if rest >> (_BOUND_BITS + 15) == setup[TAG] and rest >> 26 & 31 > stack[f + TRICKS]:
            entry += 4
        for word in range(3):
            table[entry + word] = stack[f + KEY + word]
    if result == YES:
        low = stack[f + NEED]
    else:
        high = stack[f + NEED] - 1
    last_tried = count_of(stack[f + MOVES + 3 * (stack[f + NEXT] - 1)] - 1)
    table[entry + 3] = stack[f + KEY + 3] << _BOUND_BITS | stack[f + TRICKS] << 26 | last_tried << 20 | high << 10 | low


@compiled
def find_block(setup: Words, stack: Words, table: Words, f: int) -> int:
    """The block for the frame's suit lengths and leader, which is emptied if another had it."""
    one = other = 0
    for seat in range(setup[PLAYERS]):
        lengths = 0
        for lane in range(4):
            lengths = lengths << 4 | count_of(stack[f + HANDS + seat] & setup[LANES + lane])
        one, other = other << 16 | lengths, one
    tag = setup[TAG] << 4 | stack[f + SEAT] + 1
    mixed = (((one ^ one >> 23) * _MIX + (other ^ other >> 21)) * _MIX + stack[f + SEAT]) & _WORD
    block: int = setup[BLOCKS_AT] + BLOCK * (((mixed ^ mixed >> 32) * _MIX >> 36) & (setup[BLOCKS] - 1))
    if table[block] != one or table[block + 1] != other or table[block + 2] != tag:
        table[block], table[block + 1], table[block + 2], table[block + 3] = one, other, tag, 63
    return block


@compiled
def look_up_ranks(setup: Words, stack: Words, table: Words, f: int) -> int:
    block, need = find_block(setup, stack, table, f), stack[f + NEED]
    a, b, c = stack[f + KEY], stack[f + KEY + 1], stack[f + KEY + 2]
    for entry in range(block + 4, block + 4 + 5 * min(table[block + 3] >> 6, _IN_A_BLOCK), 5):
        cards = table[entry]
        fits = a & cards == table[entry + 1] and b & cards == table[entry + 2] and c & cards == table[entry + 3]
        if fits and not table[entry + 4] & 15 < need <= table[entry + 4] >> 4:
            stack[f + MATTERS] = cards
            return YES if need <= table[entry + 4] & 15 else NO
    stack[f + HINT] = 1 << (table[block + 3] & 63) & _WORD
    return PAUSED


@compiled
def remember_ranks(setup: Words, stack: Words, table: Words, f: int, result: int, good: int) -> None:
    """`good` is the lead that settled it, if one did."""
    block, cards, need = find_block(setup, stack, table, f), stack[f + MATTERS], stack[f + NEED]
    count = table[block + 3] >> 6
    entry = block + 4 + 5 * (count % _IN_A_BLOCK)
    table[entry], table[entry + 4] = cards, 15 << 4 | need if result == YES else need - 1 << 4
    for word in range(3):
        table[entry + 1 + word] = stack[f + KEY + word] & cards
    table[block + 3] = count + 1 << 6 | (count_of(good - 1) if good else table[block + 3] & 63)


@compiled
def what_mattered(setup: Words, stack: Words, f: int) -> int:
    """In the frame after this one, as this one has the cards. A card that won a trick by its rank is one."""
    g = f + FRAME
    cards: int = stack[g + MATTERS]
    if stack[g + PLACE]:
        return cards
    played, best = stack[g + LAST_TRICK], stack[g + LAST_BEST]
    for lane in range(4):
        suit = setup[LANES + lane]
        own, lowest = played & suit, cards & suit & -(cards & suit)
        by_rank = own & best and own != best
        while own and own & -own <= lowest:
            own, lowest = own & own - 1, lowest << 1
        cards = cards & ~suit | suit & -lowest | (suit & -best if by_rank else 0)
    return cards


@compiled
def after_a_failure(setup: Words, stack: Words, f: int, card: int, mattered: int) -> None:
    """Where a small card has failed, so will the others of its suit."""
    stack[f + MATTERS] |= mattered
    if not card & mattered:
        stack[f + SMALL] |= setup[LANES + lane_of(setup, card)] & ~mattered
    while stack[f + NEXT] < stack[f + COUNT] and stack[f + MOVES + 3 * stack[f + NEXT]] & stack[f + SMALL]:
        stack[f + NEXT] += 1
    if stack[f + NEXT] < stack[f + COUNT]:
        return
    # Of touching cards only the lowest was tried, so if one of them matters, all do.
    own, beaten = stack[f + HANDS + stack[f + SEAT]], stack[f + PLAYED] & ~stack[f + BEST]
    for move in range(f + MOVES, f + MOVES + 3 * stack[f + COUNT], 3):
        lowest, suit = stack[move], setup[LANES + lane_of(setup, stack[move])]
        higher = (own | beaten) & suit & -lowest
        if higher & ~(higher + lowest) & own & stack[f + MATTERS] & ~stack[f + SMALL]:
            stack[f + MATTERS] |= suit & -lowest
