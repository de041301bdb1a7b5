"""The cards to try, the most promising first, and the position after one."""

from tricklog.solver.compiled import Words, compiled
from tricklog.solver.search.layout import (
    AVOIDER,
    BARS_LED_SUITS,
    BARS_RENOUNCED,
    BEST,
    BREAKERS,
    BROKEN,
    COUNT,
    FIXED,
    FLAGS,
    FRAME,
    GAIN,
    HANDS,
    HINT,
    JOKER_LANE,
    LANES,
    LAST_BEST,
    LAST_TRICK,
    LED,
    LEFT,
    LOSES,
    MAXIMISERS,
    MOVES,
    NEED,
    OBJECTION,
    ON_LEAD,
    PER_TRICK,
    PLACE,
    PLAYED,
    PLAYERS,
    POINT_CARDS,
    QUEEN,
    QUEEN_BREAKS,
    SCORERS,
    SEAT,
    TRICKS,
    TRUMPS,
    WINNER,
    all_held,
    count_of,
    lane_of,
    legal_cards,
    same_team,
    worth_of,
)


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
