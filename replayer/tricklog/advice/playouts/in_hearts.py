"""What a player of Hearts notices about a card."""

from tricklog.advice.playouts.facts import habit, standing
from tricklog.advice.playouts.words import (
    BIG,
    DANGER,
    FRIEND_WINS,
    FRIENDS,
    HEARTS,
    JACK,
    LIVE,
    MOON,
    ON_TABLE,
    PILES,
    POINT,
    SPARE,
    UNSEEN,
    VOIDS,
    above,
    points_of,
)
from tricklog.solver.compiled import Words, compiled
from tricklog.solver.search.layout import (
    BEST,
    FIRST_TRICK,
    HANDS,
    LANES,
    LED,
    ON_LEAD,
    PLACE,
    PLAYED,
    PLAYERS,
    POINT_CARDS,
    SEAT,
    TRICKS,
    WINNER,
    count_of,
    lane_of,
)


@compiled
def survey_for_hearts(setup: Words, frame: Words) -> None:
    seat, table, unseen = frame[SEAT], frame[PLAYED], frame[UNSEEN]
    hand, friends = frame[HANDS + seat], frame[FRIENDS + seat]
    points, big = points_of(setup, table) // setup[POINT], setup[BIG]
    frame[ON_TABLE] = 5 if table & setup[JACK] else 4 if points > 6 else min(points, 3)
    frame[DANGER] = 3 if table & big else 1 if hand & big else 2 if unseen & big else 0
    scored = 0
    for other in range(setup[PLAYERS]):
        scored |= frame[FRIENDS + other] if frame[PILES + other] & setup[POINT_CARDS] else 0
    is_one = scored == frame[FRIENDS + count_of((scored & -scored) - 1)] if scored else False
    winning = frame[PLACE] > 0 and scored >> frame[WINNER] & 1
    grave = 3 * (not frame[LIVE] & big)
    frame[MOON] = 0 if not scored else 1 if not is_one else grave + (2 if scored == friends else 3 if winning else 4)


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
