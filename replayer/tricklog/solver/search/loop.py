"""The search itself, which can pause and go on."""

from tricklog.solver.compiled import Words, bare, compiled
from tricklog.solver.search.glance import has_escaped, known_at_a_glance
from tricklog.solver.search.layout import (
    AVOIDER,
    BLOCKS,
    COUNT,
    FORCED,
    FORCED_MOVES,
    FRAME,
    HINT,
    LEFT,
    MATTERS,
    MAXIMISERS,
    MOVES,
    NEED,
    NEXT,
    NO,
    NODES,
    PAUSED,
    PLACE,
    PLY,
    SEAT,
    SMALL,
    YES,
)
from tricklog.solver.search.memory import (
    after_a_failure,
    look_up,
    look_up_ranks,
    note_owners,
    remember,
    remember_ranks,
    what_mattered,
)
from tricklog.solver.search.moves import add_move, list_moves, play_card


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
