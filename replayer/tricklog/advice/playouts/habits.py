"""Choose a card by habit, from what one seat can see.

A habit is a few small facts about a card and its situation. Each combination has a weight, learnt by self-play in
training/, and a seat plays the card whose weights sum highest. It is all integers, so every machine agrees.
"""

from tricklog.advice.playouts.in_five_hundred import describe_for_five_hundred, survey_for_five_hundred
from tricklog.advice.playouts.in_hearts import describe_for_hearts, survey_for_hearts
from tricklog.advice.playouts.in_open_misere import describe_for_open_misere, sees_the_misere, survey_for_open_misere
from tricklog.advice.playouts.words import (
    AVOIDERS,
    BIG,
    DECLARER,
    DISCARDS,
    FRIEND_WINS,
    FRIENDS,
    HABIT_COUNT,
    HABITS,
    IS_HEARTS,
    JACK,
    LEDS,
    LIVE,
    PASSABLE,
    SPARE,
    UNSEEN,
    VOIDS,
    above,
    highest,
)
from tricklog.solver.compiled import Words, compiled
from tricklog.solver.search.layout import (
    BARS_LED_SUITS,
    BARS_RENOUNCED,
    HANDS,
    JOKER_LANE,
    LANES,
    LED,
    LOSES,
    OBJECTION,
    ON_LEAD,
    PLACE,
    PLAYED,
    SEAT,
    WINNER,
    count_of,
    legal_cards,
)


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
        survey_for_hearts(setup, frame)
    elif sees_the_misere(setup, frame):
        survey_for_open_misere(setup, frame)
    else:
        survey_for_five_hundred(setup, frame)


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
    plain, gone = cards & ~apart, ~(frame[LIVE] | cards | apart)
    for lane in range(4):
        # The sum carries each card up past those that are gone, on to the next that is in play.
        suit = setup[LANES + lane]
        cards &= ~(plain & suit & (2 * (plain & suit) + (gone & suit)))
    return cards


@compiled
def describe(setup: Words, frame: Words, card: int, passing: int) -> None:
    if setup[IS_HEARTS]:
        describe_for_hearts(setup, frame, card, passing)
    elif sees_the_misere(setup, frame):
        describe_for_open_misere(setup, frame, card)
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
