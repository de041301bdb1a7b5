"""Move generation: the moves to try at a frame, and the frame after one.

A frame's moves are triples of card, naming and merit from MOVES on, kept best first by insertion sort. Of touching
cards, which are bound to have the same value, only the lowest is listed. A move is made by copying the position to the
next frame and playing it there by the rules in trick.py, so nothing has to be undone.
"""

from tricklog.solver.compiled import IntArray, compiled
from tricklog.solver.search.bits import all_held, count_below, lane_of, lowest, without_touching, worth_of
from tricklog.solver.search.layout import (
    BARS_LED_SUITS,
    BEST,
    FIXED,
    FLAGS,
    FRAME,
    GAIN,
    HANDS,
    JOKER_LANE,
    LANES,
    LAST_BEST,
    LAST_TRICK,
    LEFT,
    LOSES,
    MOVE_CARD,
    MOVE_COUNT,
    MOVE_MERIT,
    MOVE_NAMING,
    MOVE_SIZE,
    MOVES,
    NEED,
    PER_TRICK,
    PLAYED,
    PLAYERS,
    POINT_CARDS,
    POSITION_SIZE,
    QUEEN,
    SCORERS,
    UNNAMED,
    WINNER,
)
from tricklog.solver.search.ordering import merit_of
from tricklog.solver.search.trick import close_trick, joker_namings, legal_cards, play_card

_LAST_RESORT = -99  # the merit of letting the joker lose


@compiled
def move_at(frame: int, index: int) -> int:
    """The offset in the stack of one of a frame's moves."""
    return frame + MOVES + MOVE_SIZE * index


@compiled
def add_move(stack: IntArray, frame: int, card: int, naming: int, merit: int) -> None:
    move = move_at(frame, stack[frame + MOVE_COUNT])
    stack[frame + MOVE_COUNT] += 1
    while move > frame + MOVES and stack[move - MOVE_SIZE + MOVE_MERIT] < merit:
        for field in range(MOVE_SIZE):
            stack[move + field] = stack[move - MOVE_SIZE + field]
        move -= MOVE_SIZE
    stack[move + MOVE_CARD] = card
    stack[move + MOVE_NAMING] = naming
    stack[move + MOVE_MERIT] = merit


@compiled
def add_joker_moves(setup: IntArray, stack: IntArray, frame: int, joker: int, merit: int) -> None:
    namings = joker_namings(setup, stack, frame)
    if namings >> LOSES & 1:
        add_move(stack, frame, joker, LOSES, _LAST_RESORT)
    for naming in range(UNNAMED + 1):
        if namings >> naming & 1:
            add_move(stack, frame, joker, naming, merit)


@compiled
def distinct_cards(setup: IntArray, stack: IntArray, frame: int, cards: int) -> int:
    """These cards, less each that touches a lower one. Cards touch across any that no longer count for rank."""
    queen = stack[frame + QUEEN]
    gaps = stack[frame + PLAYED] & ~stack[frame + BEST] & ~queen
    if setup[FIXED]:
        gaps |= setup[FIXED] & ~(all_held(setup, stack, frame) | stack[frame + PLAYED])
    unique = queen | (setup[FIXED] & setup[POINT_CARDS])  # these equal no other card
    return without_touching(setup, cards, cards & ~unique, gaps)


@compiled
def list_moves(setup: IntArray, stack: IntArray, frame: int) -> None:
    legal = legal_cards(setup, stack, frame)
    has_choice = legal != lowest(legal)
    cards = distinct_cards(setup, stack, frame, legal) if has_choice else legal
    lane = 0
    while cards:
        card = lowest(cards)
        cards ^= card
        while not card & setup[LANES + lane]:
            lane += 1
        rank = count_below(setup[LANES + lane], card)
        merit = merit_of(setup, stack, frame, card, lane, rank) if has_choice else 0
        if lane == JOKER_LANE:
            add_joker_moves(setup, stack, frame, card, merit)
        else:
            add_move(stack, frame, card, UNNAMED, merit)


@compiled
def make_move(setup: IntArray, stack: IntArray, frame: int, card: int, naming: int) -> None:
    """Fill the next frame with the position after this move."""
    child = frame + FRAME
    for field in range(POSITION_SIZE):
        stack[child + field] = stack[frame + field]
    stack[child + GAIN] += worth_of(setup, stack, frame, card)
    if play_card(setup, stack, child, card, naming):
        score_trick(setup, stack, child)


@compiled
def score_trick(setup: IntArray, stack: IntArray, frame: int) -> None:
    """Count a full trick towards the goal, and start the next."""
    played = stack[frame + PLAYED]
    stack[frame + LAST_TRICK] = played
    stack[frame + LAST_BEST] = stack[frame + BEST]
    stack[frame + LEFT] -= stack[frame + GAIN]
    if setup[SCORERS] >> stack[frame + WINNER] & 1:
        stack[frame + NEED] -= stack[frame + GAIN]
    stack[frame + GAIN] = setup[PER_TRICK]
    close_trick(setup, stack, frame)

    # What no longer bears on the play is dropped, so that more positions have the same key.
    if setup[BARS_LED_SUITS] and not all_held(setup, stack, frame) & setup[LANES + JOKER_LANE]:
        stack[frame + FLAGS] = 0
    stack[frame + QUEEN] &= ~played
    is_undecided = 0 < stack[frame + NEED] <= stack[frame + LEFT]
    if is_undecided:
        close_gaps(setup, stack, frame, played)


@compiled
def shifted_down(cards: int, moving: int) -> int:
    return (cards & ~moving) | ((cards & moving) >> 1)


@compiled
def close_gaps(setup: IntArray, stack: IntArray, frame: int, played: int) -> None:
    """For each card played, move the higher cards of its lane down one bit, unless the lane is fixed."""
    queen = stack[frame + QUEEN]
    while played:
        card = lowest(played)
        moving = setup[LANES + lane_of(setup, card)] & -card & ~setup[FIXED]
        for seat in range(setup[PLAYERS]):
            stack[frame + HANDS + seat] = shifted_down(stack[frame + HANDS + seat], moving)
        played = shifted_down(played ^ card, moving)
        queen = shifted_down(queen, moving)
    stack[frame + QUEEN] = queen
