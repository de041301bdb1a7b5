"""What a defender notices about a card when the declarer's lie on the table."""

from tricklog.advice.playouts.facts import habit, standing
from tricklog.advice.playouts.words import (
    DECLARER,
    HAND_SIZE,
    IS_OPEN,
    JOINT_ATTACKS,
    OWN_ATTACKS,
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
    ON_LEAD,
    PLACE,
    PLAYERS,
    SEAT,
    TRICKS,
    WINNER,
    count_of,
    lane_of,
)


@compiled
def sees_the_misere(setup: Words, frame: Words) -> bool:
    return bool(setup[IS_OPEN] and frame[SEAT] != setup[DECLARER] and frame[TRICKS] < setup[HAND_SIZE])


@compiled
def round_to_get_under(cards: int, theirs: int) -> int:
    """The first round of a suit in which these cards are under all that the declarer has left, or else 0."""
    rounds = 1
    while cards and theirs:
        if cards & -cards < theirs & -theirs:
            return rounds
        cards, theirs, rounds = cards & cards - 1, theirs & theirs - 1, rounds + 1
    return 0


@compiled
def helpers_cards(setup: Words, frame: Words) -> int:
    """Those that another defender may hold."""
    cards = 0
    for other in range(setup[PLAYERS]):
        if other != frame[SEAT] and other != setup[DECLARER]:
            cards |= frame[UNSEEN] & ~frame[VOIDS + other]
    return int(cards & ~frame[HANDS + setup[DECLARER]])


@compiled
def survey_for_open_misere(setup: Words, frame: Words) -> None:
    """Where the declarer is weak: to this seat's own cards, and to those that a partner may have."""
    hand, theirs, out = frame[HANDS + frame[SEAT]], frame[HANDS + setup[DECLARER]], helpers_cards(setup, frame)
    frame[OWN_ATTACKS] = frame[JOINT_ATTACKS] = 0
    for lane in range(4):
        suit = setup[LANES + lane]
        frame[OWN_ATTACKS] |= (round_to_get_under(hand & suit, theirs & suit) > 0) << lane
        frame[JOINT_ATTACKS] |= (round_to_get_under((hand | out) & suit, theirs & suit) > 0) << lane


@compiled
def describe_for_open_misere(setup: Words, frame: Words, card: int) -> None:
    seat, lane, players, declarer = frame[SEAT], lane_of(setup, card), setup[PLAYERS], setup[DECLARER]
    suit, best, to_come = setup[LANES + lane], frame[BEST], players - 1 - frame[PLACE]
    own, theirs, out = frame[HANDS + seat] & suit, frame[HANDS + declarer] & suit, helpers_cards(setup, frame) & suit
    follows = frame[LED] in (ON_LEAD, lane)
    to_declarer = (declarer - seat + players) % players
    is_before = to_declarer <= to_come
    if frame[LED] == ON_LEAD:
        way = 0 if to_declarer == 1 else 1
    elif is_before:
        way = 2 if follows else 3
    elif frame[WINNER] == declarer:
        way = 4 if follows else 5
    else:
        way = (6 if follows else 7) + 2 * (to_come > 0)
    wins = card > best if follows else lane == JOKER_LANE
    ducks = count_of(theirs & (max(card, best) if follows else card) - 1)
    # What would be left of the suit, once the declarer has gone as high as is safe.
    kept = theirs
    if follows and is_before:
        kept ^= highest(theirs & max(card, best) - 1 or theirs)
    now, then = round_to_get_under(own, theirs), round_to_get_under(own ^ card, kept)
    jointly, by_helpers = round_to_get_under(own | out, theirs), round_to_get_under(out, kept)
    weak = theirs
    for _ in range((now or jointly) - 1):
        weak &= weak - 1
    weak &= -weak
    in_the_way, under = above(out, weak), count_of(out & weak - 1)
    elsewhere = (frame[OWN_ATTACKS] & ~(1 << lane) != 0) + 2 * min(count_of(frame[JOINT_ATTACKS] & ~(1 << lane)), 3)
    stands, length, their_length = standing(own, card, best & suit), count_of(own), count_of(theirs)
    way += 50  # past the situations of in_five_hundred.py, whose table of weights this shares
    habit(frame, 0, way, ducks, their_length, wins + 2 * min(count_of(out & card - 1), 3), above(out, card))
    habit(frame, 1, way, now, then, elsewhere, wins + 2 * (ducks == 0) + 4 * (out == 0))
    habit(frame, 2, way, now, jointly, their_length, stands)
    habit(frame, 3, way, min(now, 3) + 4 * (card < weak), in_the_way, under, min(length, 3) + 4 * (jointly > 0))
    habit(frame, 4, way, length, their_length, count_of(out), wins + 2 * (stands in (0, 1)) + 4 * (jointly > 0))
    habit(frame, 5, way, by_helpers, then, min(their_length, 3) + 4 * wins, elsewhere)
    habit(frame, 6, way, frame[TRICKS] // 2, count_of(frame[OWN_ATTACKS]), wins + 2 * (lane == JOKER_LANE), stands)
    habit(frame, 7, way, count_of((own | out) & card - 1), above(own | out, card), jointly, min(ducks, 3) + 4 * wins)
