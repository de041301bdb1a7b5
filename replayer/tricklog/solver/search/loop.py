"""Null-window alpha-beta search: each position is a YES or a NO, and the first move that suits its player settles it.

It is a loop and not a recursion, so that it can pause and go on. The `stack` array has a frame for each ply, as in
layout.py, and `table` holds what is known of positions at the start of a trick.
"""

from tricklog.solver.compiled import IntArray, compiled, entry_point, pointer_to
from tricklog.solver.search.layout import (
    AVOIDER,
    BLOCKS,
    FORCED,
    FORCED_MOVES,
    FRAME,
    HINT,
    MATTERS,
    MAXIMISERS,
    MOVE_CARD,
    MOVE_COUNT,
    MOVE_NAMING,
    NEXT_MOVE,
    NO,
    NODES,
    PLACE,
    PLY,
    SEAT,
    SMALL,
    UNDECIDED,
    YES,
)
from tricklog.solver.search.moves import add_move, list_moves, make_move, move_at
from tricklog.solver.search.partitions import look_up_partition, note_failure, remember_partition, what_mattered
from tricklog.solver.search.quick_tricks import has_escaped, settle_without_search
from tricklog.solver.search.transpositions import look_up_position, note_owners, remember_position


@compiled
def enter(setup: IntArray, stack: IntArray, table: IntArray, ply: int) -> int:
    """Settle a new frame at once, or list its moves and answer UNDECIDED."""
    frame = ply * FRAME
    stack[frame + MOVE_COUNT] = 0
    stack[frame + NEXT_MOVE] = 0
    stack[frame + HINT] = 0
    stack[frame + MATTERS] = 0
    stack[frame + SMALL] = 0
    if ply < setup[FORCED]:
        add_move(stack, frame, setup[FORCED_MOVES + 2 * ply], setup[FORCED_MOVES + 2 * ply + 1], 0)
        return UNDECIDED
    if stack[frame + PLACE] == 0:
        result = settle_without_search(setup, stack, frame)
        if result == UNDECIDED:
            note_owners(setup, stack, frame)
            if setup[BLOCKS]:
                result = look_up_partition(setup, stack, table, frame)
            else:
                result = look_up_position(setup, stack, table, frame)
        if result != UNDECIDED:
            return result
    elif setup[AVOIDER] >= 0 and has_escaped(setup, stack, frame):
        return NO
    list_moves(setup, stack, frame)
    return UNDECIDED


@compiled
def back_up(setup: IntArray, stack: IntArray, table: IntArray, frame: int, result: int) -> bool:
    """Give a frame the result of the move that it last tried, and say whether that is the frame's result too."""
    succeeded = result == (YES if setup[MAXIMISERS] >> stack[frame + SEAT] & 1 else NO)
    card = stack[move_at(frame, stack[frame + NEXT_MOVE] - 1) + MOVE_CARD]
    if setup[BLOCKS]:
        mattered = what_mattered(setup, stack, frame)
        if succeeded:
            stack[frame + MATTERS] = mattered
        else:
            note_failure(setup, stack, frame, card, mattered)
    if not succeeded and stack[frame + NEXT_MOVE] < stack[frame + MOVE_COUNT]:
        return False
    if stack[frame + PLACE] == 0:
        if setup[BLOCKS]:
            remember_partition(setup, stack, table, frame, result, card if succeeded else 0)
        else:
            remember_position(setup, stack, table, frame, result, card)
    return True


@entry_point
def search(setup_array: IntArray, stack_array: IntArray, table_array: IntArray, nodes: int) -> int:
    """Search on from setup[PLY], and pause with UNDECIDED after this many nodes. At least one move is forced."""
    setup, stack, table = pointer_to(setup_array), pointer_to(stack_array), pointer_to(table_array)
    ply = setup[PLY]
    for node in range(nodes):
        result = enter(setup, stack, table, ply)
        is_settled = result != UNDECIDED
        while is_settled:
            ply -= 1
            if ply < setup[FORCED]:
                setup[NODES] += node
                return result
            is_settled = back_up(setup, stack, table, ply * FRAME, result)
        frame = ply * FRAME
        move = move_at(frame, stack[frame + NEXT_MOVE])
        stack[frame + NEXT_MOVE] += 1
        make_move(setup, stack, frame, stack[move + MOVE_CARD], stack[move + MOVE_NAMING])
        ply += 1
    setup[PLY] = ply
    setup[NODES] += nodes
    return UNDECIDED
