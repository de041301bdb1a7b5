"""The rules of a trick: what may be played, how the joker may be named, who wins, and when hearts are broken.

This is their only compiled copy. The solver and the advice's play-outs both use it, and tests/advice/test_trick.py
holds it to the engine. It is a state machine that is driven by tables: the options are data in `setup`, and the state
is the first TRICK_STATE_SIZE fields of the frame at offset `frame` in `stack`, which it changes in place. A caller
asks for `legal_cards` and `joker_namings`, calls `play_card`, and calls `close_trick` when that fills the trick.
"""

from tricklog.solver.compiled import IntArray, compiled, inlined
from tricklog.solver.search.bits import lane_of
from tricklog.solver.search.layout import (
    BARRED_LANES,
    BARS_LED_SUITS,
    BARS_RENOUNCED,
    BEST,
    BREAKERS,
    BROKEN,
    DUTIES,
    DUTY_SIZE,
    FLAGS,
    HAND_SIZE,
    HANDS,
    IF_HOLDING,
    IF_QUEEN,
    IN_FIRST_TRICK,
    JOKER_LANE,
    LANES,
    LED,
    LOSES,
    MUST_PLAY,
    MUST_PLAY_QUEEN,
    OBJECTION,
    ON_LEAD,
    PLACE,
    PLAYED,
    PLAYERS,
    QUEEN,
    QUEEN_BREAKS,
    RESTRICTED,
    SEAT,
    SITUATION_SIZE,
    SUIT_LANES,
    TRICKS,
    TRUMPS,
    UNNAMED,
    WINNER,
)


@compiled
def is_first_trick(setup: IntArray, stack: IntArray, frame: int) -> bool:
    return bool(stack[frame + TRICKS] == setup[HAND_SIZE])


@compiled
def legal_cards(setup: IntArray, stack: IntArray, frame: int) -> int:
    """The hand on turn, narrowed by each duty in order. A free joker also needs one of `joker_namings`."""
    queen = stack[frame + QUEEN]
    led = stack[frame + LED]
    if led == ON_LEAD:
        is_restricted = not stack[frame + FLAGS] & BROKEN
    else:
        suit = setup[LANES + led]
        is_restricted = (suit & queen) != 0 and (stack[frame + PLAYED] & suit & ~queen) > queen
    situation = led
    if is_restricted:
        situation += RESTRICTED
    if is_first_trick(setup, stack, frame):
        situation += IN_FIRST_TRICK

    cards: int = stack[frame + HANDS + stack[frame + SEAT]]
    first_duty = DUTIES + SITUATION_SIZE * situation
    for duty in range(first_duty, first_duty + SITUATION_SIZE, DUTY_SIZE):
        if cards & ((setup[duty + IF_HOLDING] & ~queen) | (setup[duty + IF_QUEEN] & queen)):
            cards &= (setup[duty + MUST_PLAY] & ~queen) | (setup[duty + MUST_PLAY_QUEEN] & queen)
    return cards


@compiled
def joker_namings(setup: IntArray, stack: IntArray, frame: int) -> int:
    """A bit for each naming with which the seat on turn may play a free joker. With none, it cannot be led."""
    other_cards = stack[frame + HANDS + stack[frame + SEAT]] & ~setup[LANES + JOKER_LANE]
    if not other_cards:
        return 1 << UNNAMED
    if stack[frame + LED] == ON_LEAD:
        return int(BARRED_LANES & ~stack[frame + FLAGS])
    if not setup[OBJECTION]:
        return 1 << UNNAMED
    # The joker loses as a card of a suit that its player holds, and wins as one of a suit that they lack.
    for lane in range(SUIT_LANES):
        if not other_cards & setup[LANES + lane]:
            return 1 << LOSES | 1 << UNNAMED
    return 1 << LOSES


@compiled
def winning_power(setup: IntArray, stack: IntArray, frame: int, card: int, naming: int) -> int:
    """The card itself if it can win the trick, or else 0. The greatest wins."""
    led = stack[frame + LED]
    if led == ON_LEAD:
        return card
    if naming == LOSES:
        return 0
    return int(card & (setup[LANES + led] | setup[TRUMPS] | setup[LANES + JOKER_LANE]))


@compiled
def renounces(setup: IntArray, stack: IntArray, frame: int, card: int) -> bool:
    """Whether this card fails to follow a suit that has been led. A free joker never does."""
    led = stack[frame + LED]
    return bool(led != ON_LEAD and not card & (setup[LANES + led] | setup[LANES + JOKER_LANE]))


@inlined
def play_card(setup: IntArray, stack: IntArray, frame: int, card: int, naming: int) -> bool:
    """Play a card for the seat on turn, and say whether the trick is now full."""
    seat = stack[frame + SEAT]
    joker = setup[LANES + JOKER_LANE]
    power = winning_power(setup, stack, frame, card, naming)
    if power > stack[frame + BEST]:
        stack[frame + BEST] = power
        stack[frame + WINNER] = seat

    if stack[frame + LED] == ON_LEAD:
        stack[frame + LED] = naming if card == joker else lane_of(setup, card)
    elif setup[BARS_RENOUNCED] and stack[frame + HANDS + seat] & joker and renounces(setup, stack, frame, card):
        stack[frame + FLAGS] |= 1 << stack[frame + LED]

    stack[frame + HANDS + seat] &= ~card
    stack[frame + PLAYED] |= card
    stack[frame + PLACE] += 1
    stack[frame + SEAT] = seat + 1 if seat + 1 < setup[PLAYERS] else 0
    return bool(stack[frame + PLACE] == setup[PLAYERS])


@compiled
def break_hearts(setup: IntArray, stack: IntArray, frame: int, cards: int) -> None:
    """Mark hearts as broken, if these cards from finished tricks break them."""
    if cards & (setup[BREAKERS] | (setup[QUEEN_BREAKS] & stack[frame + QUEEN])):
        stack[frame + FLAGS] |= BROKEN


@inlined
def close_trick(setup: IntArray, stack: IntArray, frame: int) -> None:
    """Clear a full trick away, and put its winner on lead."""
    break_hearts(setup, stack, frame, stack[frame + PLAYED])
    if setup[BARS_LED_SUITS]:
        stack[frame + FLAGS] |= (1 << stack[frame + LED]) & BARRED_LANES
    stack[frame + SEAT] = stack[frame + WINNER]
    stack[frame + LED] = ON_LEAD
    stack[frame + PLACE] = 0
    stack[frame + BEST] = 0
    stack[frame + PLAYED] = 0
    stack[frame + TRICKS] -= 1
