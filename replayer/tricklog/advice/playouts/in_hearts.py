"""What a player of Hearts notices about a card.

These are the features that features.py hashes. The survey writes what is true of the whole turn into the frame, and
the description then fills the frame's HABITS for one card. A `holding` is the seat's cards of one suit, and `out` is
the cards of that suit that it has not seen.
"""

from tricklog.advice.playouts.features import HIGHEST, SINGLETON, habit, standing_of
from tricklog.advice.playouts.fields import (
    DANGER,
    FRIEND_WINS,
    FRIENDS,
    HEARTS,
    JACK,
    LIVE,
    MOON,
    ON_TABLE,
    PENALTY_SPADES,
    PILES,
    POINT,
    SURE_CARDS,
    UNSEEN,
    VOIDS,
    points_of,
)
from tricklog.solver.compiled import IntArray, compiled
from tricklog.solver.search.bits import count_above, count_below, count_of, index_of, lane_of, lowest
from tricklog.solver.search.layout import (
    BEST,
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
)
from tricklog.solver.search.trick import is_first_trick

_LEADS, _DUCKS, _WINS_FOR_NOW, _WINS, _DISCARDS, _PASSES = range(6)
_AT_A_BIG_TABLE = 6  # added to those situations, among five or six


@compiled
def grade_of_table(setup: IntArray, frame: IntArray) -> int:
    """0 to 3 for about that many hearts in the trick, 4 for much more, and 5 for J♦."""
    if frame[PLAYED] & setup[JACK]:
        return 5
    points: int = points_of(setup, frame[PLAYED]) // setup[POINT]
    return 4 if points > 6 else min(points, 3)


@compiled
def place_of_danger(setup: IntArray, frame: IntArray) -> int:
    """Where a spade that counts is: 3 in the trick, 1 in this hand, 2 unseen, or 0 if all have gone."""
    spades = setup[PENALTY_SPADES]
    if frame[PLAYED] & spades:
        return 3
    if frame[HANDS + frame[SEAT]] & spades:
        return 1
    return 2 if frame[UNSEEN] & spades else 0


@compiled
def state_of_moon(setup: IntArray, frame: IntArray) -> int:
    """0 if nobody has points, and 1 if several sides have. Else the one side is 2 ours, 3 winning this trick, or 4.

    Those last are 3 more once the spades that count have gone.
    """
    scorers = 0
    for seat in range(setup[PLAYERS]):
        if frame[PILES + seat] & setup[POINT_CARDS]:
            scorers |= frame[FRIENDS + seat]
    if not scorers:
        return 0
    if scorers != frame[FRIENDS + index_of(lowest(scorers))]:
        return 1
    if scorers == frame[FRIENDS + frame[SEAT]]:
        state = 2
    elif frame[PLACE] > 0 and scorers >> frame[WINNER] & 1:
        state = 3
    else:
        state = 4
    return state if frame[LIVE] & setup[PENALTY_SPADES] else state + 3


@compiled
def survey_for_hearts(setup: IntArray, frame: IntArray) -> None:
    frame[ON_TABLE] = grade_of_table(setup, frame)
    frame[DANGER] = place_of_danger(setup, frame)
    frame[MOON] = state_of_moon(setup, frame)


@compiled
def situation_in_hearts(setup: IntArray, frame: IntArray, card: int, passing: int) -> int:
    if passing:
        return _PASSES
    if frame[LED] == ON_LEAD:
        return _LEADS
    if not card & setup[LANES + frame[LED]]:
        return _DISCARDS
    if card < frame[BEST]:
        return _DUCKS
    return _WINS if frame[PLACE] == setup[PLAYERS] - 1 else _WINS_FOR_NOW


@compiled
def kind_of_suit(setup: IntArray, suit: int, holding: int, out: int) -> int:
    """1 hearts; 2 and 3 with a spade that counts out or held; 4 and 5 with J♦ out or held; 0 any other."""
    if suit & setup[HEARTS]:
        return 1
    if out & setup[PENALTY_SPADES]:
        return 2
    if holding & setup[PENALTY_SPADES]:
        return 3
    if out & setup[JACK]:
        return 4
    return 5 if holding & setup[JACK] else 0


@compiled
def kind_of_card(setup: IntArray, card: int, suit_in_play: int) -> int:
    """1 a spade that counts, 2 J♦, 3 a card that would catch one of those, 0 any other."""
    if card & setup[PENALTY_SPADES]:
        return 1
    if card & setup[JACK]:
        return 2
    counting = suit_in_play & (setup[PENALTY_SPADES] | setup[JACK])
    return 3 if counting and card > lowest(counting) else 0


@compiled
def describe_for_hearts(setup: IntArray, frame: IntArray, card: int, passing: int) -> None:
    seat = frame[SEAT]
    suit = setup[LANES + lane_of(setup, card)]
    led = suit if frame[LED] == ON_LEAD else setup[LANES + frame[LED]]
    holding = frame[HANDS + seat] & suit
    out = frame[UNSEEN] & suit
    to_come = setup[PLAYERS] - 1 - frame[PLACE]
    void_to_come = False
    for step in range(1, to_come + 1):
        void_to_come |= not led & frame[UNSEEN] & ~frame[VOIDS + (seat + step) % setup[PLAYERS]]

    situation = situation_in_hearts(setup, frame, card, passing)
    if setup[PLAYERS] > 4:
        situation += _AT_A_BIG_TABLE
    suit_kind = kind_of_suit(setup, suit, holding, out)
    card_kind = kind_of_card(setup, card, holding | out)
    higher = count_above(out, card)
    lower = count_below(out, card)
    length = count_of(holding)
    left = count_of(out)
    standing = standing_of(holding, card, frame[BEST] & suit)
    is_top = standing in (SINGLETON, HIGHEST)
    stage = min(frame[TRICKS] // 2, 6) + is_first_trick(setup, frame, 0)
    points = passing if passing else frame[ON_TABLE]
    danger = frame[DANGER]
    under_lowest = count_below(out, lowest(holding))
    height = 4 + card_kind if card_kind else min(lower // 2, 4)
    followers = min(to_come, 3) + 4 * void_to_come
    suit_and_points = min(suit_kind, 3) + 4 * (points > 0)

    # A fact of two bits often shares its place with one of one bit, as `small + 4 * flag`.
    habit(frame, 0, situation, suit_kind, card_kind, lower, higher)
    habit(frame, 1, situation, suit_kind, length, left * 2 // 3, standing)
    habit(frame, 2, situation, danger + 4 * void_to_come, points, min(higher, 3) + 4 * (lower == 0), standing)
    habit(frame, 3, situation, frame[MOON], suit_kind, min(higher, 3) + 4 * is_top, stage)
    habit(frame, 4, situation, suit_kind, card_kind + 4 * frame[FRIEND_WINS], followers, points)
    habit(frame, 5, situation, suit_kind, under_lowest, length, height)
    habit(frame, 6, situation, danger + 4 * (suit_kind == 0), left, lower, stage)
    habit(frame, 7, situation, frame[SURE_CARDS], suit_and_points, min(lower, 3) + 4 * (higher == 0), danger)
