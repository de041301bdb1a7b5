"""Quick-trick cut-offs: what sure tricks and safe cards settle without a search.

Each function reads the frame at offset `frame` in `stack`. One that counts on a card's rank adds the card to the
frame's MATTERS, for partition search.
"""

from tricklog.solver.compiled import IntArray, compiled
from tricklog.solver.search.bits import all_held, count_of, lowest, same_team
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
    PER_TRICK,
    PLACE,
    PLAYERS,
    QUEEN,
    SCORERS,
    SEAT,
    SUIT_LANES,
    TRICKS,
    TRUMPS,
    UNDECIDED,
    WINNER,
    YES,
)


@compiled
def count_on_top(cards: int, others: int) -> int:
    """How many of these cards are above all the others."""
    count = 0
    while cards:
        if lowest(cards) > others:
            count += 1
        cards &= cards - 1
    return count


@compiled
def top_cards(suit: int, held: int, count: int) -> int:
    """The bits of a lane with no gaps, from this many below the top of the cards held."""
    if not count:
        return 0
    return suit & -(lowest(suit) << (count_of(held & suit) - count))


@compiled
def cashable(setup: IntArray, stack: IntArray, frame: int, wanted: int) -> int:
    """Tricks that the leader can take straight off: top trumps, then winners that nobody can ruff.

    The count may exceed `wanted`, but the frame's MATTERS is set to only enough top cards for that many.
    """
    leader = stack[frame + SEAT]
    trumps = setup[TRUMPS]
    hand = stack[frame + HANDS + leader]
    others = all_held(setup, stack, frame) & ~hand
    if others & setup[LANES + JOKER_LANE]:  # another seat's free joker may take any trick
        return 0
    top_trumps = count_on_top(hand & trumps, others & trumps)
    stack[frame + MATTERS] = top_cards(trumps, hand | others, min(top_trumps, wanted))
    side_winners = 0
    tricks_before_partner_ruffs = 99  # no limit yet
    for lane in range(SUIT_LANES):
        suit = setup[LANES + lane] & ~trumps
        winners = count_on_top(hand & suit, others & suit)
        for seat in range(setup[PLAYERS]):
            held = stack[frame + HANDS + seat]
            # A seat with more trumps than the leader can draw still has one to ruff with.
            if winners and seat != leader and count_of(held & trumps) > top_trumps:
                if same_team(setup, seat, leader):
                    # A partner with only trumps left has to ruff, and so takes the lead away.
                    tricks_before_partner_ruffs = min(tricks_before_partner_ruffs, count_of(held & ~trumps))
                else:
                    # An opponent ruffs as soon as they cannot follow.
                    winners = min(winners, count_of(held & suit))
        winners_needed = max(0, min(winners, wanted - top_trumps - side_winners))
        stack[frame + MATTERS] |= top_cards(suit, hand | others, winners_needed)
        side_winners += winners
    return top_trumps + min(side_winners, tricks_before_partner_ruffs)


@compiled
def can_duck_all(setup: IntArray, stack: IntArray, frame: int) -> bool:
    """Whether the avoider, not on lead, has a lower card for every card that can be led."""
    hand = stack[frame + HANDS + setup[AVOIDER]]
    if hand & (setup[TRUMPS] | setup[LANES + JOKER_LANE]):
        return False
    if not setup[CAN_DUCK] and hand & stack[frame + QUEEN]:
        return False
    others = all_held(setup, stack, frame) & ~hand
    for lane in range(SUIT_LANES):
        mine = hand & setup[LANES + lane]
        theirs = others & setup[LANES + lane]
        while mine and theirs:
            if lowest(mine) > lowest(theirs):
                return False
            mine &= mine - 1
            theirs &= theirs - 1
    return True


@compiled
def has_escaped(setup: IntArray, stack: IntArray, frame: int) -> bool:
    """Whether the avoider has ducked this trick, and the rest of it cannot matter."""
    seats_since_avoider = stack[frame + SEAT] - setup[AVOIDER]
    if seats_since_avoider <= 0:
        seats_since_avoider += setup[PLAYERS]
    if seats_since_avoider > stack[frame + PLACE] or stack[frame + WINNER] == setup[AVOIDER]:
        return False
    return stack[frame + NEED] > stack[frame + LEFT] - stack[frame + GAIN] or can_duck_all(setup, stack, frame)


@compiled
def settle_by_winners(setup: IntArray, stack: IntArray, frame: int) -> int:
    """YES or NO if the leader can cash all that their team wants, or another seat has it in top trumps."""
    need = stack[frame + NEED]
    trumps = all_held(setup, stack, frame) & setup[TRUMPS]
    for seat in range(setup[PLAYERS]):
        held_trumps = stack[frame + HANDS + seat] & trumps
        is_scorer = setup[SCORERS] >> seat & 1
        wanted = need if is_scorer else stack[frame + TRICKS] - need + 1
        if seat == stack[frame + SEAT]:
            if cashable(setup, stack, frame, wanted) >= wanted:
                return YES if is_scorer else NO
        elif count_on_top(held_trumps, trumps & ~held_trumps) >= wanted:
            stack[frame + MATTERS] = top_cards(setup[TRUMPS], trumps, wanted)
            return YES if is_scorer else NO
    stack[frame + MATTERS] = 0
    return UNDECIDED


@compiled
def settle_without_search(setup: IntArray, stack: IntArray, frame: int) -> int:
    """YES, NO or UNDECIDED, at the start of a trick."""
    if stack[frame + NEED] <= 0:
        return YES
    if stack[frame + NEED] > stack[frame + LEFT]:
        return NO
    if setup[AVOIDER] >= 0:
        is_safe = stack[frame + SEAT] != setup[AVOIDER] and can_duck_all(setup, stack, frame)
        return NO if is_safe else UNDECIDED
    if setup[PER_TRICK] and setup[SCORERS] == setup[MAXIMISERS]:
        return settle_by_winners(setup, stack, frame)
    return UNDECIDED
