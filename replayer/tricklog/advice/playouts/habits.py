"""Choose a card by habit, from what one seat can see: a linear policy over hashed features.

A habit is a few small facts about a card and its situation. Each combination has a weight, learnt by self-play in
training/, and a seat plays the card whose weights sum highest. It is all integers, so every machine agrees. The arrays
are as in fields.py. `passing` is 0 in the play, and else counts the cards of a pass from 1.
"""

from tricklog.advice.playouts.fields import (
    AVOIDERS,
    DECLARER,
    DISCARDS,
    FRIEND_WINS,
    FRIENDS,
    HABIT_COUNT,
    HABITS,
    IS_HEARTS,
    JACK,
    LIVE,
    PASSABLE,
    PENALTY_SPADES,
    SURE_CARDS,
    UNSEEN,
)
from tricklog.advice.playouts.in_five_hundred import describe_for_five_hundred, survey_for_five_hundred
from tricklog.advice.playouts.in_hearts import describe_for_hearts, survey_for_hearts
from tricklog.advice.playouts.in_open_misere import describe_for_open_misere, sees_the_misere, survey_for_open_misere
from tricklog.solver.compiled import IntArray, compiled
from tricklog.solver.search.bits import count_above, count_below, count_of, highest, lowest, without_touching
from tricklog.solver.search.layout import (
    HANDS,
    JOKER_LANE,
    LANES,
    LOSES,
    PLACE,
    PLAYED,
    SEAT,
    SUIT_LANES,
    UNNAMED,
    WINNER,
)
from tricklog.solver.search.trick import joker_namings, legal_cards


@compiled
def count_sure_cards(setup: IntArray, hand: int, unseen: int) -> int:
    """The cards that are under all the unseen ones of their suit, where tricks are avoided; or else over them."""
    count = 0
    for lane in range(SUIT_LANES):
        holding = hand & setup[LANES + lane]
        out = unseen & setup[LANES + lane]
        if setup[IS_HEARTS] or setup[AVOIDERS]:
            count += count_below(holding, lowest(out)) if out else 0
        else:
            count += count_above(holding, highest(out)) if out else count_of(holding)
    return count


@compiled
def survey(setup: IntArray, frame: IntArray) -> None:
    """Note in the frame what is the same for each card that the seat on turn may play."""
    seat = frame[SEAT]
    hand = frame[HANDS + seat]
    frame[UNSEEN] = frame[LIVE] & ~hand & ~frame[PLAYED]
    if seat == setup[DECLARER]:
        frame[UNSEEN] &= ~frame[DISCARDS]
    frame[FRIEND_WINS] = frame[PLACE] > 0 and frame[FRIENDS + seat] >> frame[WINNER] & 1
    frame[SURE_CARDS] = count_sure_cards(setup, hand, frame[UNSEEN])
    if setup[IS_HEARTS]:
        survey_for_hearts(setup, frame)
    elif sees_the_misere(setup, frame):
        survey_for_open_misere(setup, frame)
    else:
        survey_for_five_hundred(setup, frame)


@compiled
def naming_of(setup: IntArray, frame: IntArray, card: int) -> int:
    """A free joker is played to win if it can be, and is led for the longest suit that may be named."""
    if card != setup[LANES + JOKER_LANE]:
        return UNNAMED
    namings = joker_namings(setup, frame, 0)
    if namings >> UNNAMED & 1:
        return UNNAMED
    if namings >> LOSES & 1:
        return LOSES
    longest = most = -1
    for lane in range(SUIT_LANES):
        length = count_of(frame[HANDS + frame[SEAT]] & setup[LANES + lane])
        if namings >> lane & 1 and length > most:
            longest, most = lane, length
    return longest


@compiled
def candidates(setup: IntArray, frame: IntArray, passing: int) -> int:
    """The cards that may be passed or played, with only the lowest of any that are as good as each other."""
    cards: int = frame[HANDS + frame[SEAT]] & setup[PASSABLE] if passing else legal_cards(setup, frame, 0)
    joker = setup[LANES + JOKER_LANE]
    if cards & joker and not joker_namings(setup, frame, 0):
        cards ^= joker
    unique = setup[PENALTY_SPADES] | setup[JACK]
    gone = ~(frame[LIVE] | cards | unique)
    return without_touching(setup, cards, cards & ~unique, gone)


@compiled
def describe(setup: IntArray, frame: IntArray, card: int, passing: int) -> None:
    """Fill the frame's HABITS for one card, after a survey."""
    if setup[IS_HEARTS]:
        describe_for_hearts(setup, frame, card, passing)
    elif sees_the_misere(setup, frame):
        describe_for_open_misere(setup, frame, card)
    else:
        describe_for_five_hundred(setup, frame, card, naming_of(setup, frame, card))


@compiled
def by_habit(setup: IntArray, frame: IntArray, weights: IntArray, passing: int) -> int:
    cards = candidates(setup, frame, passing)
    if cards == lowest(cards):
        return cards
    survey(setup, frame)
    best_card, best_merit = 0, -9999
    while cards:
        card = lowest(cards)
        cards ^= card
        describe(setup, frame, card, passing)
        merit = 0
        for index in range(HABIT_COUNT):
            merit += weights[frame[HABITS + index]]
        if merit > best_merit:
            best_card, best_merit = card, merit
    return best_card
