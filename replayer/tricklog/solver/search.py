"""The inner loop: can one team make the gain reach a target, against the other?

Cards are bits of one word, in a lane for each suit, with trumps or a free joker on top. After each
trick the gaps are closed, so a position is its relative ranks, and touching bits are equal cards.
Only a lane whose cards count differently, the queen apart, is fixed: there each card keeps its bit.
All state is in flat arrays: Numba can cache such code, and the search can pause and go on.
Where a team plays for tricks, an answer comes with the top cards whose ranks mattered to it. It then holds for every
position with those cards and the same suit lengths, and for any other small card of the suit (partition search).
"""

from tricklog.solver.compiled import Words, bare, compiled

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


@compiled
def top_run(cards: int, others: int) -> int:
    """How many of these cards are above all the others."""
    count = 0
    while cards:
        if cards & -cards > others:
            count += 1
        cards &= cards - 1
    return count


@compiled
def top_cards(suit: int, held: int, count: int) -> int:
    """The bits of a lane from this many below the top of its cards."""
    return suit & -((suit & -suit) << count_of(held & suit) - count) if count else 0


@compiled
def cashable(setup: Words, stack: Words, f: int, wanted: int) -> int:
    """Tricks that the leader can take straight off: top trumps, then winners that nobody can ruff."""
    leader, trumps = stack[f + SEAT], setup[TRUMPS]
    own = stack[f + HANDS + leader]
    others = all_held(setup, stack, f) & ~own
    if others & setup[LANES + JOKER_LANE]:
        return 0
    drawn, plain, spare = top_run(own & trumps, others & trumps), 0, 99
    stack[f + MATTERS] = top_cards(trumps, own | others, min(drawn, wanted))
    for lane in range(4):
        suit = setup[LANES + lane] & ~trumps
        run = top_run(own & suit, others & suit)
        for seat in range(setup[PLAYERS]):
            held = stack[f + HANDS + seat]
            if run and seat != leader and count_of(held & trumps) > drawn:
                if same_team(setup, seat, leader):
                    spare = min(spare, count_of(held & ~trumps))
                else:
                    run = min(run, count_of(held & suit))
        stack[f + MATTERS] |= top_cards(suit, own | others, max(0, min(run, wanted - drawn - plain)))
        plain += run
    return drawn + min(plain, spare)


@compiled
def can_duck_all(setup: Words, stack: Words, f: int) -> bool:
    """Whether the avoider, not on lead, has a lower card for every card that can be led."""
    own = stack[f + HANDS + setup[AVOIDER]]
    if own & (setup[TRUMPS] | setup[LANES + JOKER_LANE]) or not (setup[CAN_DUCK] or not own & stack[f + QUEEN]):
        return False
    others = all_held(setup, stack, f) & ~own
    for lane in range(4):
        mine, theirs = own & setup[LANES + lane], others & setup[LANES + lane]
        while mine and theirs:
            if mine & -mine > theirs & -theirs:
                return False
            mine &= mine - 1
            theirs &= theirs - 1
    return True


@compiled
def has_escaped(setup: Words, stack: Words, f: int) -> bool:
    """Whether the avoider has ducked this trick, and the rest of it cannot matter."""
    since = stack[f + SEAT] - setup[AVOIDER]
    since += setup[PLAYERS] if since <= 0 else 0
    if since > stack[f + PLACE] or stack[f + WINNER] == setup[AVOIDER]:
        return False
    return stack[f + NEED] > stack[f + LEFT] - stack[f + GAIN] or can_duck_all(setup, stack, f)


@compiled
def known_at_a_glance(setup: Words, stack: Words, f: int) -> int:
    """YES or NO where sure tricks settle it at the start of a trick, else PAUSED."""
    need, tricks, leader = stack[f + NEED], stack[f + TRICKS], stack[f + SEAT]
    if setup[AVOIDER] >= 0:
        return NO if leader != setup[AVOIDER] and can_duck_all(setup, stack, f) else PAUSED
    if not setup[PER_TRICK] or setup[SCORERS] != setup[MAXIMISERS]:
        return PAUSED
    trumps = all_held(setup, stack, f) & setup[TRUMPS]
    for seat in range(setup[PLAYERS]):
        own = stack[f + HANDS + seat] & trumps
        scores = setup[SCORERS] >> seat & 1
        wanted = need if scores else tricks - need + 1
        if seat == leader:
            if cashable(setup, stack, f, wanted) >= wanted:
                return YES if scores else NO
        elif top_run(own, trumps & ~own) >= wanted:
            stack[f + MATTERS] = top_cards(setup[TRUMPS], trumps, wanted)
            return YES if scores else NO
    stack[f + MATTERS] = 0
    return PAUSED


@compiled
def find_entry(setup: Words, stack: Words, table: Words, f: int) -> int:
    """Where the frame's position is in the table, or -1."""
    for entry in range(stack[f + BUCKET], stack[f + BUCKET] + 8, 4):
        same = table[entry] == stack[f + KEY] and table[entry + 1] == stack[f + KEY + 1]
        if same and table[entry + 2] == stack[f + KEY + 2] and table[entry + 3] >> _BOUND_BITS == stack[f + KEY + 3]:
            return entry
    return -1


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
def merit_to_take(setup: Words, stack: Words, f: int, card: int, lane: int, rank: int) -> int:
    """How promising a card is for a player who wants tricks."""
    seat, players, trumps = stack[f + SEAT], setup[PLAYERS], setup[TRUMPS]
    leading = stack[f + LED] == ON_LEAD
    suit = setup[LANES + (lane if leading else stack[f + LED])]
    strength = card & (suit | trumps | setup[LANES + JOKER_LANE])
    ours, theirs, answers = 0, 0, 0
    for step in range(1, players - stack[f + PLACE]):
        other = (seat + step) % players
        held = stack[f + HANDS + other]
        most = held & suit if held & suit else held & trumps
        if same_team(setup, seat, other):
            ours = max(ours, most)
        else:
            theirs = max(theirs, most)
            answers += count_of(held & suit) if held & suit else 5
    if leading:
        return (
            (60 if strength > theirs else 55 if ours > theirs else 0) - 3 * answers - (0 if strength > theirs else rank)
        )
    best = stack[f + BEST]
    if same_team(setup, seat, stack[f + WINNER]):
        ours = max(ours, best)
    else:
        theirs = max(theirs, best)
    spent = rank + (20 if card & trumps & ~suit else 0)
    if ours < theirs < strength:
        return 100 - spent
    length = 0 if card & suit else count_of(stack[f + HANDS + seat] & setup[LANES + lane])
    return length - spent


@compiled
def merit_to_avoid(setup: Words, stack: Words, f: int, card: int, lane: int, rank: int) -> int:
    """How promising a card is where one player is avoiding tricks, and the rest are pushing them on."""
    seat, avoider, players = stack[f + SEAT], setup[AVOIDER], setup[PLAYERS]
    if avoider < 0:  # of two, it is this player, or the one who is winning, or the next to play
        avoider = stack[f + WINNER] if stack[f + BEST] and not setup[SCORERS] >> seat & 1 else seat
        avoider = avoider if setup[SCORERS] >> avoider & 1 else seat
        while not setup[SCORERS] >> avoider & 1:
            avoider = (avoider + 1) % players
    leading = stack[f + LED] == ON_LEAD
    own_suit = setup[LANES + lane]
    suit = own_suit if leading else setup[LANES + stack[f + LED]]
    cost = min(13, worth_of(setup, stack, f, card))
    target = stack[f + HANDS + avoider]
    # The highest card that the trick must hold anyway, whatever the avoider's opponents still to come choose.
    floor, to_come, voids = stack[f + BEST], False, 0
    for step in range(1, players - stack[f + PLACE]):
        other = (seat + step) % players
        held = stack[f + HANDS + other] & suit
        if other == avoider:
            to_come = True
        else:
            floor = max(floor, held & -held)
            voids += not held
    if seat == avoider:
        if not card & suit:
            lowest = target & own_suit & -(target & own_suit)
            return 4 * cost + 2 * rank + 3 * count_of((lowest - 1) & own_suit) - 2 * count_of(target & own_suit)
        if card < floor:
            return 100 + rank + cost - (2 * count_of(target & suit) if leading else 0)
        return rank - 5 * cost - 10 * voids
    lowest = target & suit & -(target & suit)
    caught = lowest if to_come else stack[f + BEST] if stack[f + WINNER] == avoider else 0
    if caught and caught >= floor and card & (suit | setup[TRUMPS]) < caught:
        return 100 + 3 * cost + rank + 5 * voids
    if leading:
        return (30 if lowest else 0) - 2 * rank - cost + 2 * count_of((lowest - 1) & suit if lowest else 0)
    if to_come and card & suit:
        return -rank - 3 * cost
    return rank - 4 * cost


@compiled
def add_move(stack: Words, f: int, card: int, naming: int, merit: int) -> None:
    at = f + MOVES + 3 * stack[f + COUNT]
    stack[f + COUNT] += 1
    while at > f + MOVES and stack[at - 1] < merit:
        stack[at], stack[at + 1], stack[at + 2] = stack[at - 3], stack[at - 2], stack[at - 1]
        at -= 3
    stack[at], stack[at + 1], stack[at + 2] = card, naming, merit


@compiled
def add_joker_moves(setup: Words, stack: Words, f: int, joker: int, merit: int) -> None:
    rest = stack[f + HANDS + stack[f + SEAT]] & ~joker
    leading = stack[f + LED] == ON_LEAD
    if not rest or not (leading or setup[OBJECTION]):
        add_move(stack, f, joker, 0, merit)
    elif leading:
        for lane in range(4):
            if not stack[f + FLAGS] >> lane & 1:
                add_move(stack, f, joker, lane, merit)
    else:
        add_move(stack, f, joker, LOSES, -99)
        if not (
            rest & setup[LANES] and rest & setup[LANES + 1] and rest & setup[LANES + 2] and rest & setup[LANES + 3]
        ):
            add_move(stack, f, joker, 0, merit)


@compiled
def list_moves(setup: Words, stack: Words, f: int) -> None:
    cards, queen = legal_cards(setup, stack, f), stack[f + QUEEN]
    beaten = stack[f + PLAYED] & ~stack[f + BEST] & ~queen
    apart = queen | setup[FIXED] & setup[POINT_CARDS]  # these equal no other card
    if setup[FIXED]:
        beaten |= setup[FIXED] & ~(all_held(setup, stack, f) | stack[f + PLAYED])
    single = not cards & (cards - 1)
    for lane in range(5):
        suit = setup[LANES + lane]
        card, rank, touching = suit & -suit, 0, False
        while cards & suit:
            if card & cards:
                cards ^= card
                if not touching or card & apart:
                    if single:
                        merit = 0
                    elif card == stack[f + HINT]:
                        merit = 999
                    elif setup[SCORERS] != setup[MAXIMISERS]:
                        merit = merit_to_avoid(setup, stack, f, card, lane, rank)
                    else:
                        merit = merit_to_take(setup, stack, f, card, lane, rank)
                    if lane == JOKER_LANE:
                        add_joker_moves(setup, stack, f, card, merit)
                    else:
                        add_move(stack, f, card, 0, merit)
                touching = not card & apart
            elif not card & beaten:
                touching = False
            card <<= 1
            rank += 1


@compiled
def play_card(setup: Words, stack: Words, f: int, card: int, naming: int) -> None:
    """Fill the next frame with the position after this card."""
    g, seat = f + FRAME, stack[f + SEAT]
    for field in range(COUNT):
        stack[g + field] = stack[f + field]
    for other in range(setup[PLAYERS]):
        stack[g + HANDS + other] = stack[f + HANDS + other] & ~card
    joker = setup[LANES + JOKER_LANE]
    strength = 0
    if stack[f + LED] == ON_LEAD:
        stack[g + LED], strength = naming if card == joker else lane_of(setup, card), card
    elif naming != LOSES:
        strength = card & (setup[LANES + stack[f + LED]] | setup[TRUMPS] | joker)
    if strength > stack[f + BEST]:
        stack[g + BEST], stack[g + WINNER] = strength, seat
    stack[g + GAIN] += worth_of(setup, stack, f, card)
    renounces = setup[BARS_RENOUNCED] and not card & (setup[LANES + stack[g + LED]] | joker)
    if renounces and stack[g + HANDS + seat] & joker:
        stack[g + FLAGS] |= 1 << stack[g + LED]
    stack[g + PLAYED] |= card
    stack[g + PLACE] += 1
    stack[g + SEAT] = seat + 1 if seat + 1 < setup[PLAYERS] else 0
    if stack[g + PLACE] == setup[PLAYERS]:
        finish_trick(setup, stack, g)


@compiled
def finish_trick(setup: Words, stack: Words, f: int) -> None:
    played, winner = stack[f + PLAYED], stack[f + WINNER]
    stack[f + LAST_TRICK], stack[f + LAST_BEST] = played, stack[f + BEST]
    stack[f + LEFT] -= stack[f + GAIN]
    if setup[SCORERS] >> winner & 1:
        stack[f + NEED] -= stack[f + GAIN]
    if played & (setup[BREAKERS] | setup[QUEEN_BREAKS] & stack[f + QUEEN]):
        stack[f + FLAGS] |= BROKEN
    if setup[BARS_LED_SUITS]:
        joker_to_come = all_held(setup, stack, f) & setup[LANES + JOKER_LANE]
        stack[f + FLAGS] = stack[f + FLAGS] | 1 << stack[f + LED] if joker_to_come else 0
    stack[f + SEAT], stack[f + LED], stack[f + GAIN] = winner, ON_LEAD, setup[PER_TRICK]
    stack[f + PLACE] = stack[f + BEST] = stack[f + PLAYED] = 0
    stack[f + TRICKS] -= 1
    queen = stack[f + QUEEN] & ~played
    while played and 0 < stack[f + NEED] <= stack[f + LEFT]:
        card = played & -played
        above = setup[LANES + lane_of(setup, card)] & -card & ~setup[FIXED]
        for seat in range(setup[PLAYERS]):
            held = stack[f + HANDS + seat]
            stack[f + HANDS + seat] = held & ~above | (held & above) >> 1
        played ^= card
        played = played & ~above | (played & above) >> 1
        queen = queen & ~above | (queen & above) >> 1
    stack[f + QUEEN] = queen


@compiled
def enter(setup: Words, stack: Words, table: Words, ply: int) -> int:
    """Settle a new frame at once, or list its moves and answer PAUSED."""
    f = ply * FRAME
    stack[f + COUNT] = stack[f + NEXT] = stack[f + HINT] = stack[f + MATTERS] = stack[f + SMALL] = 0
    if ply < setup[FORCED]:
        add_move(stack, f, setup[FORCED_MOVES + 2 * ply], setup[FORCED_MOVES + 2 * ply + 1], 0)
        return PAUSED
    if stack[f + PLACE] == 0:
        if stack[f + NEED] <= 0:
            return YES
        if stack[f + NEED] > stack[f + LEFT]:
            return NO
        result = known_at_a_glance(setup, stack, f)
        if result == PAUSED:
            note_owners(setup, stack, f)
            result = look_up_ranks(setup, stack, table, f) if setup[BLOCKS] else look_up(setup, stack, table, f)
        if result != PAUSED:
            return result
    elif setup[AVOIDER] >= 0 and has_escaped(setup, stack, f):
        return NO
    list_moves(setup, stack, f)
    return PAUSED


@compiled
def search(setup_words: Words, stack_words: Words, table_words: Words, nodes: int) -> int:
    """Search on from setup[PLY] for this many nodes. At the root, at least one move is forced."""
    setup, stack, table = bare(setup_words), bare(stack_words), bare(table_words)
    ply = setup[PLY]
    for node in range(nodes):
        result = enter(setup, stack, table, ply)
        while result != PAUSED:
            ply -= 1
            if ply < setup[FORCED]:
                setup[NODES] += node
                return result
            f = ply * FRAME
            wanted = setup[MAXIMISERS] >> stack[f + SEAT] & 1
            card = stack[f + MOVES + 3 * (stack[f + NEXT] - 1)]
            if setup[BLOCKS] and result == wanted:
                stack[f + MATTERS] = what_mattered(setup, stack, f)
            elif setup[BLOCKS]:
                after_a_failure(setup, stack, f, card, what_mattered(setup, stack, f))
            if result != wanted and stack[f + NEXT] < stack[f + COUNT]:
                break
            if stack[f + PLACE] == 0 and setup[BLOCKS]:
                remember_ranks(setup, stack, table, f, result, card if result == wanted else 0)
            elif stack[f + PLACE] == 0:
                remember(setup, stack, table, f, result)
        f = ply * FRAME
        move = f + MOVES + 3 * stack[f + NEXT]
        stack[f + NEXT] += 1
        play_card(setup, stack, f, stack[move], stack[move + 1])
        ply += 1
    setup[PLY] = ply
    setup[NODES] += nodes
    return PAUSED
