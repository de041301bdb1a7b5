"""The data layout of the kernels: the offset of each field in the `setup` array and in a frame of the `stack` array.

A card is one bit of an int64, and a set of cards is their union. Each suit has a run of bits, called its lane, with
the higher cards in the higher bits. Trumps are the last of the four lanes, and a joker that belongs to no suit has a
fifth. So of the cards that can win a trick, the greatest number wins.

After each trick the search closes the gaps in each lane, so that positions with the same relative ranks are the same
position. A lane whose cards count different points, Q♠ apart, is "fixed": there each card keeps its bit.

A seat here is an index among those who play, which leaves out the partner of a misère's declarer.
"""


class Offsets:
    """Hands out the offsets of consecutive fields of an array."""

    def __init__(self, start: int = 0) -> None:
        self.end = start

    def field(self, size: int = 1) -> int:
        self.end += size
        return self.end - size


NO, YES, UNDECIDED = 0, 1, 2
MOST_SEATS = 6
SUIT_LANES = 4
JOKER_LANE = 4
ON_LEAD = 5  # in place of the lane led, before the first card of a trick

# A move is a card and a naming. The naming of a free joker that is led is the lane of the suit named for it.
UNNAMED = JOKER_LANE  # any other card; or the joker, where it wins with no suit named
LOSES = 5  # a joker that follows, and loses to an objection

# FLAGS has a bit for each lane that the joker's holder may not name, and above those a bit for broken hearts.
BARRED_LANES = 0b1111
BROKEN = 0b10000

# A duty says: if you hold any of these, play one of those. Each set is its bits, then -1 if Q♠ is in it or else 0.
# Q♠ is kept apart because its bit moves as the gaps close.
IF_HOLDING, IF_QUEEN, MUST_PLAY, MUST_PLAY_QUEEN = range(4)
DUTY_SIZE = 4
SITUATION_SIZE = 3 * DUTY_SIZE
# The index of a situation is the lane led, or ON_LEAD, plus these where they apply.
RESTRICTED = 6  # for the leader, hearts are not broken; for the others, a higher spade covers Q♠
IN_FIRST_TRICK = 12

# The setup is the same for a whole hand. First come the rules of a trick, which encoding.py gets from the engine.
_setup = Offsets()
PLAYERS = _setup.field()
HAND_SIZE = _setup.field()
LANES = _setup.field(SUIT_LANES + 1)  # the bits of each lane
TRUMPS = _setup.field()  # the bits of their lane, or 0
BREAKERS = _setup.field()  # the cards that break hearts, Q♠ apart
QUEEN_BREAKS = _setup.field()  # -1 if Q♠ does, or else 0
OBJECTION = _setup.field()  # whether a joker that follows can lose
BARS_LED_SUITS = _setup.field()  # whether the joker may not be named for a suit that has been led
BARS_RENOUNCED = _setup.field()  # or for one that its holder has failed to follow
DUTIES = _setup.field(2 * IN_FIRST_TRICK * SITUATION_SIZE)
# Then the goal.
SCORERS = _setup.field()  # a bit for each seat
MAXIMISERS = _setup.field()  # likewise
AVOIDER = _setup.field()  # the seat that scores alone and wants to take nothing, or -1
CAN_DUCK = _setup.field()  # whether no duty can force Q♠ out
PER_TRICK = _setup.field()  # the gain of a trick before its cards are counted
POINT_CARDS = _setup.field()
FIXED = _setup.field()  # the bits of the fixed lanes
QUEEN_GAIN = _setup.field()
WORTH = _setup.field(64)  # the points of each bit
# Then the state of the search.
TAG = _setup.field()  # marks this solver's entries in the transposition table
BUCKETS = _setup.field()  # how many the table has for whole positions
BLOCKS = _setup.field()  # how many it has for partition search, or 0 if that is not used
BLOCKS_AT = _setup.field()  # the offset of the first block
FORCED = _setup.field()  # how many moves at the root are given
FORCED_MOVES = _setup.field(2 * MOST_SEATS)  # a card and a naming for each
PLY = _setup.field()  # the frame at which a paused search goes on
NODES = _setup.field()  # the positions searched so far
SETUP_SIZE = _setup.end

# The stack has a frame for each card still to be played. A frame starts with the position.
_frame = Offsets()
SEAT = _frame.field()  # on turn
PLACE = _frame.field()  # how many cards are in the trick
LED = _frame.field()  # the lane, or ON_LEAD
BEST = _frame.field()  # the card that is winning the trick
WINNER = _frame.field()  # who played it
PLAYED = _frame.field()  # the cards in the trick
TRICKS = _frame.field()  # still to be played, with this one
QUEEN = _frame.field()  # the bit of Q♠ in Hearts, or 0
FLAGS = _frame.field()
HANDS = _frame.field(MOST_SEATS)
TRICK_STATE_SIZE = _frame.end  # trick.py reads only the fields above
GAIN = _frame.field()  # what the trick is worth so far
NEED = _frame.field()  # the gain that is still wanted
LEFT = _frame.field()  # the gain that is still to be had, with this trick
POSITION_SIZE = _frame.end
# Then comes what the search keeps about it.
MOVE_COUNT = _frame.field()
NEXT_MOVE = _frame.field()
HINT = _frame.field()  # the card that the transposition table says to try first
BUCKET = _frame.field()  # the offset of the position's bucket in that table
MATTERS = _frame.field()  # the cards whose ranks the answer depends on
SMALL = _frame.field()  # the cards that are bound to fail as another small card did
LAST_TRICK = _frame.field()  # its cards, as they were before the gaps closed
LAST_BEST = _frame.field()  # the one that won it
KEY = _frame.field(4)
MOVE_CARD, MOVE_NAMING, MOVE_MERIT = range(3)
MOVE_SIZE = 3
MOVES = _frame.field(22 * MOVE_SIZE)
FRAME = _frame.end
