"""What sure tricks and safe cards settle without a search."""

from tricklog.solver.compiled import Words, compiled
from tricklog.solver.search.layout import (
    AVOIDER,
    CAN_DUCK,
    GAIN,
    HANDS,
    JOKER_LANE,
    LANES,
    LEFT,
    MATTERS,
    MAXIMISERS,
    NEED,
    NO,
    PAUSED,
    PER_TRICK,
    PLACE,
    PLAYERS,
    QUEEN,
    SCORERS,
    SEAT,
    TRICKS,
    TRUMPS,
    WINNER,
    YES,
    all_held,
    count_of,
    same_team,
)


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
