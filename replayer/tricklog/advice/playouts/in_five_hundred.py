"""What a player of Five Hundred notices about a card."""

from tricklog.advice.playouts.facts import habit, standing
from tricklog.advice.playouts.words import (
    AVOIDERS,
    DECLARER,
    FRIEND_WINS,
    FRIENDS,
    ROLE,
    SPARE,
    TABLE,
    UNSEEN,
    VOIDS,
    above,
    highest,
)
from tricklog.solver.compiled import Words, compiled
from tricklog.solver.search.layout import (
    BEST,
    HANDS,
    JOKER_LANE,
    LANES,
    LED,
    LOSES,
    ON_LEAD,
    PLACE,
    PLAYERS,
    SEAT,
    TRICKS,
    TRUMPS,
    WINNER,
    count_of,
    lane_of,
)


@compiled
def survey_for_five_hundred(setup: Words, frame: Words) -> None:
    seat, declarer = frame[SEAT], setup[DECLARER]
    if setup[AVOIDERS]:
        frame[ROLE] = 3 if setup[AVOIDERS] >> seat & 1 else 4
    else:
        frame[ROLE] = 0 if seat == declarer else 1 if declarer >= 0 and frame[FRIENDS + seat] >> declarer & 1 else 2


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
    bidder = 0 if 0 < (declarer - seat + players) % players <= to_come else 1 if frame[WINNER] == declarer else 2
    known = not out & ~frame[VOIDS + declarer]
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
