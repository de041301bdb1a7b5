"""Choose a card by habit, from what one seat can see.

A habit is a few small facts about a card and its situation. Each combination has a weight, learnt by self-play in
training/, and a seat plays the card whose weights sum highest. It is all integers, so every machine agrees.
"""

from tricklog.advice.playouts.words import (
    AVOIDERS,
    BIG,
    DANGER,
    DECLARER,
    DISCARDS,
    FRIEND_WINS,
    FRIENDS,
    HABIT_COUNT,
    HABITS,
    HAND_SIZE,
    HEARTS,
    IS_HEARTS,
    IS_OPEN,
    JACK,
    LEDS,
    LIVE,
    MOON,
    ON_TABLE,
    PASSABLE,
    PILES,
    POINT,
    ROLE,
    SPARE,
    TABLE,
    UNSEEN,
    VOIDS,
    above,
    highest,
    points_of,
)
from tricklog.solver.compiled import Words, compiled
from tricklog.solver.search.layout import (
    BARS_LED_SUITS,
    BARS_RENOUNCED,
    BEST,
    FIRST_TRICK,
    HANDS,
    JOKER_LANE,
    LANES,
    LED,
    LOSES,
    OBJECTION,
    ON_LEAD,
    PLACE,
    PLAYED,
    PLAYERS,
    POINT_CARDS,
    SEAT,
    TRICKS,
    TRUMPS,
    WINNER,
    count_of,
    lane_of,
    legal_cards,
)


@compiled
def habit(frame: Words, index: int, situation: int, a: int, b: int, c: int, d: int) -> None:
    key = ((((index * 64 + situation) * 8 + min(a, 7)) * 8 + min(b, 7)) * 8 + min(c, 7)) * 8 + min(d, 7)
    frame[HABITS + index] = (key * 0x9E3779B1 & 0xFFFFFFFF) >> 14


@compiled
def survey(setup: Words, frame: Words) -> None:
    """What is the same for each card that the seat on turn may play."""
    seat, friends = frame[SEAT], frame[FRIENDS + frame[SEAT]]
    hand, table = frame[HANDS + seat], frame[PLAYED]
    frame[UNSEEN] = unseen = frame[LIVE] & ~hand & ~table & ~(frame[DISCARDS] if seat == setup[DECLARER] else 0)
    frame[FRIEND_WINS] = frame[PLACE] > 0 and friends >> frame[WINNER] & 1
    spare = 0
    for lane in range(4):
        own, others = hand & setup[LANES + lane], unseen & setup[LANES + lane]
        if setup[IS_HEARTS] or setup[AVOIDERS]:
            spare += count_of(own & highest(others) - 1 & (others & -others) * 2 - 1) if others else 0
        else:
            spare += above(own, highest(others)) if others else count_of(own)
    frame[SPARE] = spare  # cards that are sure to lose, or to win
    if setup[IS_HEARTS]:
        points, big = points_of(setup, table) // setup[POINT], setup[BIG]
        frame[ON_TABLE] = 5 if table & setup[JACK] else 4 if points > 6 else min(points, 3)
        frame[DANGER] = 3 if table & big else 1 if hand & big else 2 if unseen & big else 0
        scored = 0
        for other in range(setup[PLAYERS]):
            scored |= frame[FRIENDS + other] if frame[PILES + other] & setup[POINT_CARDS] else 0
        is_one = scored == frame[FRIENDS + count_of((scored & -scored) - 1)] if scored else False
        winning = frame[PLACE] > 0 and scored >> frame[WINNER] & 1
        grave = 3 * (not frame[LIVE] & big)
        frame[MOON] = (
            0 if not scored else 1 if not is_one else grave + (2 if scored == friends else 3 if winning else 4)
        )
    elif setup[AVOIDERS]:
        frame[ROLE] = 3 if setup[AVOIDERS] >> seat & 1 else 4
    else:
        frame[ROLE] = (
            0 if seat == setup[DECLARER] else 1 if setup[DECLARER] >= 0 and friends >> setup[DECLARER] & 1 else 2
        )


@compiled
def standing(own: int, card: int, best: int) -> int:
    """Where a card stands in the seat's own suit: alone, lowest, highest, next to the best on the table, or other."""
    if own == card:
        return 0
    if own & -own == card:
        return 1
    if not own & -card & ~card:
        return 2
    between = own & (best - 1 & -card if card < best else card - 1 & -best) & ~card
    return 3 if best and not between else 4 if above(own, card) == 1 else 5


@compiled
def describe_for_hearts(setup: Words, frame: Words, card: int, passing: int) -> None:
    seat, lane = frame[SEAT], lane_of(setup, card)
    suit, hand, big, jack = setup[LANES + lane], frame[HANDS + seat], setup[BIG], setup[JACK]
    own, out, to_come = hand & suit, frame[UNSEEN] & suit, setup[PLAYERS] - 1 - frame[PLACE]
    led = suit if frame[LED] == ON_LEAD else setup[LANES + frame[LED]]
    if passing:
        way = 5
    elif frame[LED] == ON_LEAD:
        way = 0
    else:
        way = 4 if suit != led else 1 if card < frame[BEST] else 2 if to_come else 3
    voids = 0
    for step in range(1, to_come + 1):
        voids += not led & frame[UNSEEN] & ~frame[VOIDS + (seat + step) % setup[PLAYERS]]
    kind = (
        1
        if suit & setup[HEARTS]
        else 2
        if out & big
        else 3
        if own & big
        else 4
        if out & jack
        else 5
        if own & jack
        else 0
    )
    prize = (out | own) & (big | jack)
    sort = 1 if card & big else 2 if card & jack else 3 if prize and card > prize & -prize else 0
    higher, lower, length, left = above(out, card), count_of(out & card - 1), count_of(own), count_of(out)
    stands, late = standing(own, card, frame[BEST] & suit), min(frame[TRICKS] // 2, 6) + setup[FIRST_TRICK]
    points, danger, spare = passing if passing else frame[ON_TABLE], frame[DANGER], frame[SPARE]
    under = count_of(out & (own & -own) - 1)
    way += 6 * (setup[PLAYERS] > 4)
    habit(frame, 0, way, kind, sort, lower, higher)
    habit(frame, 1, way, kind, length, left * 2 // 3, stands)
    habit(frame, 2, way, danger + 4 * (voids > 0), points, min(higher, 3) + 4 * (lower == 0), stands)
    habit(frame, 3, way, frame[MOON], kind, min(higher, 3) + 4 * (stands in (0, 2)), late)
    habit(frame, 4, way, kind, sort + 4 * frame[FRIEND_WINS], min(to_come, 3) + 4 * (voids > 0), points)
    habit(frame, 5, way, kind, under, length, min(lower // 2, 4) if sort == 0 else 4 + sort)
    habit(frame, 6, way, danger + 4 * (kind == 0), left, lower, late)
    habit(frame, 7, way, spare, min(kind, 3) + 4 * (points > 0), min(lower, 3) + 4 * (higher == 0), danger)


@compiled
def describe_for_five_hundred(setup: Words, frame: Words, card: int, naming: int) -> None:
    seat, lane, trumps, players = frame[SEAT], lane_of(setup, card), setup[TRUMPS], setup[PLAYERS]
    suit, hand, unseen, best = setup[LANES + lane], frame[HANDS + seat], frame[UNSEEN], frame[BEST]
    own, out, to_come = hand & suit, unseen & suit, players - 1 - frame[PLACE]
    led = suit if frame[LED] == ON_LEAD else setup[LANES + frame[LED]]
    wins = naming != LOSES and card & (led | trumps | setup[LANES + JOKER_LANE]) > best
    way = 0 if frame[LED] == ON_LEAD else (2 if wins else 1) if suit == led else 3 if wins else 4
    foe_void = friend_void = friend_last = foe_trumps = 0
    for step in range(1, players):
        other = (seat + step) % players
        is_friend, may_hold = frame[FRIENDS + seat] >> other & 1, unseen & ~frame[VOIDS + other]
        foe_trumps |= not is_friend and may_hold & trumps != 0
        if step <= to_come:
            is_void = not may_hold & led and (may_hold & trumps != 0 or not trumps)
            foe_void |= is_void and not is_friend
            friend_void |= is_void and is_friend
            friend_last = is_friend
    declarer = max(setup[DECLARER], 0)
    theirs = frame[HANDS + declarer] & suit
    is_seen = setup[IS_OPEN] and frame[TRICKS] < setup[HAND_SIZE]
    bidder = 0 if 0 < (declarer - seat + players) % players <= to_come else 1 if frame[WINNER] == declarer else 2
    known = (
        (1 if not theirs else 2 if theirs & -theirs > card else 3) if is_seen else not out & ~frame[VOIDS + declarer]
    )
    kind = 2 if lane == JOKER_LANE else 1 if suit == trumps else 0
    higher, lower, length, left = above(out, card), count_of(out & card - 1), count_of(own), count_of(out)
    stands, friend = standing(own, card, best & suit), 4 * frame[FRIEND_WINS]
    beatable = min(above(unseen & (trumps if best & trumps else led), best), 3) if best and to_come else 0
    if setup[AVOIDERS]:
        second = own & own - 1
        first, next_ = count_of(out & (own & -own) - 1), count_of(out & (second & -second) - 1) if second else 0
    else:
        second = highest(own ^ highest(own))
        first, next_ = min(above(out, highest(own)), 4), min(above(out, second), 4) if second else 5
    way = (frame[ROLE] * 5 + way) * 2 + (trumps != 0)
    habit(frame, 0, way, kind, higher, lower if setup[AVOIDERS] else stands, min(to_come, 3) + friend)
    habit(frame, 1, way, kind, length, left, stands)
    habit(frame, 2, way, kind + 4 * foe_trumps, min(higher, 3), count_of(hand & trumps), count_of(unseen & trumps))
    habit(frame, 3, way, foe_void + 2 * friend_void + 4 * friend_last, min(higher, 3), beatable + friend, kind)
    habit(frame, 4, way, first, next_, min(length, 3) + 4 * (kind > 0), stands)
    habit(frame, 5, way, bidder, known, lower if setup[AVOIDERS] else min(higher, 3), kind + 4 * (stands in (0, 2)))
    habit(frame, 6, way, frame[TRICKS] // 2, kind + 4 * (left == 0), min(higher, 3), frame[SPARE])
    habit(
        frame, 7, way, setup[TABLE] - 3 + 4 * (unseen & setup[LANES + JOKER_LANE] != 0), kind + friend, higher, stands
    )


@compiled
def naming_of(setup: Words, frame: Words, card: int) -> int:
    """How a free joker is played, or -1 if it cannot be led."""
    seat = frame[SEAT]
    rest = frame[HANDS + seat] & ~card
    if card != setup[LANES + JOKER_LANE]:
        return 0
    if not rest:
        return JOKER_LANE if frame[LED] == ON_LEAD else 0
    barred = (frame[LEDS] if setup[BARS_LED_SUITS] else 0) | (frame[VOIDS + seat] if setup[BARS_RENOUNCED] else 0)
    longest, most, suits = -1, -1, 0
    for lane in range(4):
        length = count_of(rest & setup[LANES + lane])
        suits += length > 0
        if length > most and not barred & setup[LANES + lane]:
            longest, most = lane, length
    return longest if frame[LED] == ON_LEAD else LOSES if setup[OBJECTION] and suits == 4 else 0


@compiled
def candidates(setup: Words, frame: Words, passing: int) -> int:
    """The legal cards, with only the lowest of any that are as good as each other."""
    cards: int = frame[HANDS + frame[SEAT]] & setup[PASSABLE] if passing else legal_cards(setup, frame, 0)
    joker, apart = setup[LANES + JOKER_LANE], setup[BIG] | setup[JACK]
    if cards & joker and naming_of(setup, frame, joker) < 0:
        cards ^= joker
    between, found = frame[LIVE] & ~cards | apart, 0
    for lane in range(5):
        own, last = cards & setup[LANES + lane], 0
        while own:
            card = own & -own
            if not last or between & (card - last | card):
                found |= card
            own, last = own ^ card, card
    return found


@compiled
def describe(setup: Words, frame: Words, card: int, passing: int) -> None:
    if setup[IS_HEARTS]:
        describe_for_hearts(setup, frame, card, passing)
    else:
        describe_for_five_hundred(setup, frame, card, naming_of(setup, frame, card))


@compiled
def by_habit(setup: Words, frame: Words, weights: Words, passing: int) -> int:
    cards = candidates(setup, frame, passing)
    if not cards & (cards - 1):
        return cards
    survey(setup, frame)
    best, most = 0, -9999
    while cards:
        card = cards & -cards
        cards ^= card
        describe(setup, frame, card, passing)
        merit = 0
        for index in range(HABIT_COUNT):
            merit += weights[frame[HABITS + index]]
        if merit > most:
            best, most = card, merit
    return best
