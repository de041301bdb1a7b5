"""Turn the engine's rules and positions into the words that the search reads."""

from itertools import product

from tricklog.engine.hearts.cards import QUEEN
from tricklog.engine.hearts.play import ABOVE_QUEEN
from tricklog.engine.play import Position, TrickRules
from tricklog.engine.seating import Seats
from tricklog.record.cards import ANY, JOKER, SUITS, Card, Cards, Face, each, union
from tricklog.solver.goals import Goal
from tricklog.solver.search import layout as s


class Encoding:
    def __init__(self, play: TrickRules, goal: Goal) -> None:
        self.play, self.goal = play, goal
        pack = play.rules.pack
        self.suits = [
            *sorted(play.suits.values(), key=lambda suit: suit == play.trumps),
            JOKER if play.free_joker else 0,
        ]
        self.cards = [
            sorted(each(suit & pack), key=play.strengths(suit & ~JOKER if play.free_joker else suit).__getitem__)
            for suit in self.suits
        ]
        self.lanes, start = [], 0
        for cards in self.cards:
            self.lanes.append((1 << len(cards)) - 1 << start)
            start += len(cards)
        self.queen = QUEEN if play.rules.card_points else 0
        # The bit of each card in a lane that keeps its gaps, since its cards differ in points.
        self.fixed: dict[Card, int] = {}
        for lane, cards in zip(self.lanes, self.cards, strict=True):
            if self.queen and len({play.rules.points(card) for card in cards if card != self.queen}) > 1:
                self.fixed |= {card: (lane & -lane) << rank for rank, card in enumerate(cards)}

    def _lanes_of(self, cards: Cards) -> tuple[int, int]:
        """A set of whole suits and fixed cards, give or take Q♠: its bits, and all ones if it has the queen."""
        lanes = zip(self.lanes, self.cards, strict=True)
        whole = sum(lane for lane, own in lanes if sum(own) & ~self.queen & cards and own[0] not in self.fixed)
        return whole + sum(bit for card, bit in self.fixed.items() if card & cards), -bool(cards & self.queen)

    def _seat_bits(self, seats: Seats) -> int:
        return sum(1 << place for place, seat in enumerate(self.play.seats) if seat in seats)

    def setup(self) -> list[int]:
        play, goal = self.play, self.goal
        words = [0] * s.SETUP_SIZE
        words[s.LANES : s.LANES + 5] = self.lanes
        words[s.PLAYERS] = len(play.seats)
        words[s.TRUMPS] = self._lanes_of(play.trumps)[0]
        words[s.SCORERS], words[s.MAXIMISERS] = (self._seat_bits(goal.scorers), self._seat_bits(goal.maximisers))
        words[s.PER_TRICK] = int(not goal.points)
        words[s.FIXED] = sum(self.fixed.values())
        if goal.points:
            worths = [play.rules.points(card & ~self.queen) for cards in self.cards for card in cards]
            words[s.WORTH : s.WORTH + len(worths)] = worths
            words[s.POINT_CARDS] = self._lanes_of(play.rules.penalty_cards)[0]
            words[s.QUEEN_GAIN] = play.rules.points(self.queen)
        avoids_alone = goal.scorers != goal.maximisers and len(goal.scorers) == 1
        words[s.AVOIDER] = play.seats.index(goal.scorers[0]) if avoids_alone else -1
        words[s.BREAKERS], words[s.QUEEN_BREAKS] = self._lanes_of(play.breaking)
        words[s.OBJECTION] = int(play.open_to_objection)
        words[s.BARS_LED_SUITS] = int(not play.namings(Position(play, (), None, suits_led=ANY)))
        words[s.BARS_RENOUNCED] = int(play.minds_renounces)
        words[s.CAN_DUCK] = 1
        leads = [*self.suits[: s.JOKER_LANE], 0, None]
        for index, (first, flag, led) in enumerate(product((False, True), (False, True), leads)):
            # The flag means hearts unbroken for a leader, and the queen covered for the others.
            owed = play.duties(1 if first else 2, led, ABOVE_QUEEN if flag else 0, 0 if flag else ANY)
            # The search never makes the first lead of a hand.
            duties = [] if first and led is None else [duty for duty in owed if duty.binding]
            row = [word for duty in duties for cards in (duty.if_holding, duty.play) for word in self._lanes_of(cards)]
            words[s.DUTIES + 12 * index : s.DUTIES + 12 * index + len(row)] = row
            words[s.CAN_DUCK] &= not any(duty.play == self.queen for duty in duties)
        return words

    def root(self, position: Position) -> tuple[list[int], dict[Card, int]]:
        """The frame at the start of the trick in progress, and the bit of each card in it."""
        play, goal, leader = self.play, self.goal, position.leader
        assert leader is not None
        held = {seat: position.holdings[seat].known for seat in play.seats}
        for seat, face in zip(play.order[leader], position.trick, strict=False):
            held[seat] |= face.cards
        left = union(held.values())
        bits: dict[Card, int] = {}
        for lane, cards in zip(self.lanes, self.cards, strict=True):
            bits |= {card: (lane & -lane) << rank for rank, card in enumerate([c for c in cards if c & left])}
        bits |= {card: bit for card, bit in self.fixed.items() if card & left}
        tricks = play.tricks - position.number + 1
        extra = goal.extra if position.number == 1 else 0
        frame = [0] * s.MOVES
        frame[s.SEAT], frame[s.LED], frame[s.TRICKS] = play.seats.index(leader), s.ON_LEAD, tricks
        frame[s.GAIN], frame[s.LEFT] = (extra, play.rules.points(left) + extra) if goal.points else (1, tricks)
        frame[s.QUEEN] = bits.get(self.queen, 0)
        if position.gone & play.breaking:
            frame[s.FLAGS] = s.BROKEN
        elif play.free_joker:
            holder = next((seat for seat, own in held.items() if own & JOKER), None)
            allowed = play.namings(position._replace(leader=holder, trick=(), number=1))
            frame[s.FLAGS] = sum(1 << self.suits.index(SUITS[suit]) for suit in SUITS if suit not in allowed)
        for place, own in enumerate(held.values()):
            frame[s.HANDS + place] = sum([bit for card, bit in bits.items() if card & own])
        return frame, bits

    def naming(self, face: Face, leads: bool, loses: bool | None) -> int:
        if face.cards != JOKER or not self.play.free_joker:
            return 0
        if leads:
            return self.suits.index(SUITS[face.named]) if face.named else s.JOKER_LANE
        return s.LOSES if loses else 0
