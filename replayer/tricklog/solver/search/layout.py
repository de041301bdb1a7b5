"""The fields of a setup and a frame, and what is legal."""

from tricklog.solver.compiled import Words, compiled

NO, YES, PAUSED = 0, 1, 2
JOKER_LANE, ON_LEAD = 4, 5
LOSES = 1  # a joker's naming when it follows; when it leads, the naming is a lane
BROKEN = 16  # a flag; the four below it are the lanes that the joker may not be led for

# The fields of `setup`, which tables.py fills from the engine.
(
    PLAYERS, TRUMPS, SCORERS, MAXIMISERS, PER_TRICK, POINT_CARDS, FIXED, QUEEN_GAIN, BREAKERS, QUEEN_BREAKS,
    OBJECTION, BARS_LED_SUITS, BARS_RENOUNCED, AVOIDER, CAN_DUCK, TAG, BUCKETS, FIRST_TRICK, FORCED, PLY, NODES,
    BLOCKS, BLOCKS_AT, LANES,
) = range(24)  # fmt: skip
FORCED_MOVES = LANES + 5  # pairs of card and naming: the trick in progress
DUTIES = FORCED_MOVES + 12  # by situation, three duties of four words: if lanes, if queen, play lanes, play queen
WORTH = DUTIES + 24 * 12  # the points of each bit
SETUP_SIZE = WORTH + 64

# The fields of a frame. There is one for each card still to be played.
(
    SEAT, PLACE, LED, BEST, WINNER, PLAYED, GAIN, NEED, LEFT, TRICKS, QUEEN, FLAGS,
    COUNT, NEXT, HINT, BUCKET, MATTERS, SMALL, LAST_TRICK, LAST_BEST, KEY,
) = range(21)  # fmt: skip
HANDS = KEY + 4
MOVES = HANDS + 6  # triples of card, naming and merit
FRAME = MOVES + 3 * 22


@compiled
def count_of(cards: int) -> int:
    count = 0
    while cards:
        cards &= cards - 1
        count += 1
    return count


@compiled
def lane_of(setup: Words, card: int) -> int:
    lane = 0
    while not setup[LANES + lane] & card:
        lane += 1
    return lane


@compiled
def same_team(setup: Words, one: int, other: int) -> bool:
    return bool((setup[MAXIMISERS] >> one & 1) == (setup[MAXIMISERS] >> other & 1))


@compiled
def worth_of(setup: Words, stack: Words, f: int, card: int) -> int:
    if card == stack[f + QUEEN]:
        return int(setup[QUEEN_GAIN])
    return int(setup[WORTH + count_of(card - 1)]) if card & setup[POINT_CARDS] else 0


@compiled
def all_held(setup: Words, stack: Words, f: int) -> int:
    cards = 0
    for seat in range(setup[PLAYERS]):
        cards |= stack[f + HANDS + seat]
    return cards


@compiled
def legal_cards(setup: Words, stack: Words, f: int) -> int:
    queen, led = stack[f + QUEEN], stack[f + LED]
    if led == ON_LEAD:
        flag = not stack[f + FLAGS] & BROKEN
    else:
        flag = (setup[LANES + led] & queen) != 0 and (stack[f + PLAYED] & setup[LANES + led] & ~queen) > queen
    first = setup[FIRST_TRICK] and f < setup[PLAYERS] * FRAME
    at = DUTIES + 12 * (led + (6 if flag else 0) + (12 if first else 0))
    cards: int = stack[f + HANDS + stack[f + SEAT]]
    for duty in range(at, at + 12, 4):
        if cards & (setup[duty] & ~queen | setup[duty + 1] & queen):
            cards &= setup[duty + 2] & ~queen | setup[duty + 3] & queen
    return cards
