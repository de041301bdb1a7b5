"""What a player of Five Hundred notices about a card.

These are the features that features.py hashes. The survey writes what is true of the whole turn into the frame, and
the description then fills the frame's HABITS for one card. A `holding` is the seat's cards of one suit, and `out` is
the cards of that suit that it has not seen.
"""

from tricklog.advice.playouts.features import HIGHEST, SINGLETON, habit, standing_of
from tricklog.advice.playouts.fields import (
    AVOIDERS,
    DECLARER,
    FRIEND_WINS,
    FRIENDS,
    ROLE,
    SURE_CARDS,
    TABLE,
    UNSEEN,
    VOIDS,
)
from tricklog.solver.compiled import IntArray, compiled
from tricklog.solver.search.bits import count_above, count_below, count_of, highest, lane_of, lowest
from tricklog.solver.search.layout import (
    BEST,
    HANDS,
    JOKER_LANE,
    LANES,
    LED,
    ON_LEAD,
    PLACE,
    PLAYERS,
    SEAT,
    TRICKS,
    TRUMPS,
    WINNER,
)
from tricklog.solver.search.trick import winning_power

_DECLARES, _PARTNERS, _DEFENDS, _AVOIDS, _PUSHES = range(5)
_LEADS, _DUCKS, _COVERS, _RUFFS, _DISCARDS = range(5)


@compiled
def survey_for_five_hundred(setup: IntArray, frame: IntArray) -> None:
    seat = frame[SEAT]
    declarer = setup[DECLARER]
    if setup[AVOIDERS]:
        frame[ROLE] = _AVOIDS if setup[AVOIDERS] >> seat & 1 else _PUSHES
    elif seat == declarer:
        frame[ROLE] = _DECLARES
    elif declarer >= 0 and frame[FRIENDS + seat] >> declarer & 1:
        frame[ROLE] = _PARTNERS
    else:
        frame[ROLE] = _DEFENDS


@compiled
def situation_in_five_hundred(setup: IntArray, frame: IntArray, card: int, naming: int) -> int:
    """The seat's role, what the card does to the trick, and whether there are trumps."""
    wins = winning_power(setup, frame, 0, card, naming) > frame[BEST]
    if frame[LED] == ON_LEAD:
        effect = _LEADS
    elif card & setup[LANES + frame[LED]]:
        effect = _COVERS if wins else _DUCKS
    else:
        effect = _RUFFS if wins else _DISCARDS
    return int((frame[ROLE] * 5 + effect) * 2 + (setup[TRUMPS] != 0))


@compiled
def about_the_others(setup: IntArray, frame: IntArray, led: int) -> tuple[int, int]:
    """Whether an opponent may hold a trump; and three bits about the seats still to play.

    Those are: an opponent is void and may ruff, a partner is, and a partner plays last.
    """
    seat = frame[SEAT]
    trumps = setup[TRUMPS]
    foe_has_trumps = foe_is_void = friend_is_void = friend_is_last = False
    for step in range(1, setup[PLAYERS]):
        other = (seat + step) % setup[PLAYERS]
        is_friend = frame[FRIENDS + seat] >> other & 1 != 0
        may_hold = frame[UNSEEN] & ~frame[VOIDS + other]
        may_hold_trumps = may_hold & trumps != 0
        foe_has_trumps |= may_hold_trumps and not is_friend
        if step < setup[PLAYERS] - frame[PLACE]:
            is_void = not may_hold & led and (may_hold_trumps or not trumps)
            foe_is_void |= is_void and not is_friend
            friend_is_void |= is_void and is_friend
            friend_is_last = is_friend
    return int(foe_has_trumps), int(foe_is_void) + 2 * friend_is_void + 4 * friend_is_last


@compiled
def place_of_declarer(setup: IntArray, frame: IntArray, declarer: int) -> int:
    """0 still to play to the trick, 1 winning it, 2 neither."""
    seats_along = (declarer - frame[SEAT] + setup[PLAYERS]) % setup[PLAYERS]
    if 0 < seats_along < setup[PLAYERS] - frame[PLACE]:
        return 0
    return 1 if frame[WINNER] == declarer else 2


@compiled
def best_two(setup: IntArray, holding: int, out: int) -> tuple[int, int]:
    """How many cards out are better than the holding's best card, and than its second best. In a misère low is best."""
    if setup[AVOIDERS]:
        second = lowest(holding & (holding - 1))
        return count_below(out, lowest(holding)), count_below(out, second) if second else 0
    first = highest(holding)
    second = highest(holding ^ first)
    return min(count_above(out, first), 4), min(count_above(out, second), 4) if second else 5


@compiled
def threats_to_best(setup: IntArray, frame: IntArray, led: int) -> int:
    """How many unseen cards of its suit could still beat the card that is winning, up to 3."""
    best = frame[BEST]
    if not best or frame[PLACE] == setup[PLAYERS] - 1:
        return 0
    suit = setup[TRUMPS] if best & setup[TRUMPS] else led
    return min(count_above(frame[UNSEEN] & suit, best), 3)


@compiled
def describe_for_five_hundred(setup: IntArray, frame: IntArray, card: int, naming: int) -> None:
    lane = lane_of(setup, card)
    suit = setup[LANES + lane]
    trumps = setup[TRUMPS]
    led = suit if frame[LED] == ON_LEAD else setup[LANES + frame[LED]]
    hand = frame[HANDS + frame[SEAT]]
    unseen = frame[UNSEEN]
    holding = hand & suit
    out = unseen & suit
    to_come = setup[PLAYERS] - 1 - frame[PLACE]
    declarer = max(setup[DECLARER], 0)

    situation = situation_in_five_hundred(setup, frame, card, naming)
    kind = 2 if lane == JOKER_LANE else int(suit == trumps)
    higher = count_above(out, card)
    few_higher = min(higher, 3)
    lower = count_below(out, card)
    length = count_of(holding)
    left = count_of(out)
    trumps_held = count_of(hand & trumps)
    trumps_out = count_of(unseen & trumps)
    standing = standing_of(holding, card, frame[BEST] & suit)
    is_top = standing in (SINGLETON, HIGHEST)
    friend_wins = frame[FRIEND_WINS]
    foe_has_trumps, followers = about_the_others(setup, frame, led)
    over_best, over_second = best_two(setup, holding, out)
    threats = threats_to_best(setup, frame, led)
    declarer_place = place_of_declarer(setup, frame, declarer)
    declarer_is_void = not out & ~frame[VOIDS + declarer]
    joker_is_out = unseen & setup[LANES + JOKER_LANE] != 0
    height_in_hand = lower if setup[AVOIDERS] else standing
    height_in_suit = lower if setup[AVOIDERS] else few_higher

    # A fact of two bits often shares its place with one of one bit, as `small + 4 * flag`.
    habit(frame, 0, situation, kind, higher, height_in_hand, min(to_come, 3) + 4 * friend_wins)
    habit(frame, 1, situation, kind, length, left, standing)
    habit(frame, 2, situation, kind + 4 * foe_has_trumps, few_higher, trumps_held, trumps_out)
    habit(frame, 3, situation, followers, few_higher, threats + 4 * friend_wins, kind)
    habit(frame, 4, situation, over_best, over_second, min(length, 3) + 4 * (kind > 0), standing)
    habit(frame, 5, situation, declarer_place, declarer_is_void, height_in_suit, kind + 4 * is_top)
    habit(frame, 6, situation, frame[TRICKS] // 2, kind + 4 * (left == 0), few_higher, frame[SURE_CARDS])
    habit(frame, 7, situation, setup[TABLE] - 3 + 4 * joker_is_out, kind + 4 * friend_wins, higher, standing)
