"""The fields of a deal, a setup and a frame, as the compiled code has them.

The cards, lanes and duties are the solver's, but the gaps in a lane are not closed.
"""

from tricklog.solver.compiled import Words, compiled
from tricklog.solver.search.layout import MOVES, POINT_CARDS, SETUP_SIZE, WORTH, count_of

# A deal is a row of words, with a bit for each card of the pack, and the seats as at the table.
HELD, SPENT, WON, ASIDE = 0, 6, 12, 18
RECEIVED, ROW = 19, 25  # what each is passed by the seats not advised, in lanes, once a play-out has chosen it

# More fields of `setup`. Here and in a frame, only those who play are counted as seats.
(
    IS_HEARTS, TABLE, PACK, HAND_SIZE, BIG, JACK, HEARTS, POINT, PASSABLE, OPENER, ME, NOTES_TRICKLESS,
    DECLARER, AVOIDERS, IS_OPEN, TAKES_KITTY, CALLED, CALLABLE, NAMED, PASSES, CHOSEN, CHOICES,
) = range(SETUP_SIZE, SETUP_SIZE + 22)  # fmt: skip
SEATS = CHOICES + 40  # CHOICES is cards to pass or discard first, or pairs of card and naming to play first
ALONG = SEATS + 6  # how far each card of a pass goes
BIT = ALONG + 20  # for each card of the pack
SETUP = BIT + 64
NO_CALL, BY_HABIT = -2, -1

# More fields of a frame.
(
    LIVE, DISCARDS, PARTNER, LEDS, UNSEEN, ON_TABLE, DANGER, MOON, ROLE, FRIEND_WINS, SPARE, OWN_ATTACKS, JOINT_ATTACKS,
) = range(MOVES, MOVES + 13)  # fmt: skip
VOIDS, PILES, TAKEN, FRIENDS, GIVEN, HABITS = range(MOVES + 13, MOVES + 49, 6)
HABIT_COUNT = 8
FRAME = HABITS + HABIT_COUNT

SLOTS = 1 << 18  # the weights of the habits. After them come those of a suit's strength
UNIT = 20  # of strength: a trick, or for a misère a factor of e in the odds
TRUMP_SUIT, SIDE_SUIT, NO_TRUMP_SUIT, MISERE_SUIT, LONE_JOKER = range(5)
WEIGHTS = SLOTS + 2 * 4 * 5 * 640


@compiled
def highest(cards: int) -> int:
    for step in (1, 2, 4, 8, 16, 32):
        cards |= cards >> step
    return cards ^ cards >> 1


@compiled
def above(cards: int, card: int) -> int:
    return count_of(cards & -card & ~card)


@compiled
def in_lanes(setup: Words, at: int, cards: int) -> int:
    """Cards of the pack, as the setup that starts here has them."""
    found = 0
    while cards:
        found |= setup[at + BIT + count_of((cards & -cards) - 1)]
        cards &= cards - 1
    return found


@compiled
def points_of(setup: Words, cards: int) -> int:
    points = 0
    cards &= setup[POINT_CARDS]
    while cards:
        points += setup[WORTH + count_of((cards & -cards) - 1)]
        cards &= cards - 1
    return points
