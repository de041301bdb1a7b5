"""Turn the engine's rules and positions into the arrays that the kernels read. See search/layout.py for those."""

from itertools import product

from tricklog.engine.hearts.cards import QUEEN
from tricklog.engine.hearts.play import ABOVE_QUEEN
from tricklog.engine.play import Duty, Position, TrickRules
from tricklog.engine.seating import Seats
from tricklog.record.cards import ANY, JOKER, SUITS, Card, Cards, Face, each, union
from tricklog.record.players import Seat
from tricklog.solver.goals import Goal
from tricklog.solver.search import layout


class Encoding:
    """The lanes for one way of playing tricks, and one goal."""

    def __init__(self, play: TrickRules, goal: Goal) -> None:
        self.play = play
        self.goal = goal
        self.queen = QUEEN if play.rules.card_points else 0
        # For each lane: its suit, its cards from the lowest up, and its bits.
        self.suits = sorted(play.suits.values(), key=lambda suit: suit == play.trumps)
        self.suits.append(JOKER if play.free_joker else 0)
        self.cards = [self._lowest_first(suit) for suit in self.suits]
        self.lanes: list[int] = []
        # The bit of each card in a lane that keeps its gaps.
        self.fixed: dict[Card, int] = {}
        start = 0
        for cards in self.cards:
            lane = ((1 << len(cards)) - 1) << start
            self.lanes.append(lane)
            if self._differ_in_points(cards):
                self.fixed |= _bits_in(lane, cards)
            start += len(cards)

    def _lowest_first(self, suit: Cards) -> list[Card]:
        strengths = self.play.strengths(suit & ~JOKER if self.play.free_joker else suit)
        return sorted(each(suit & self.play.rules.pack), key=strengths.__getitem__)

    def _differ_in_points(self, cards: list[Card]) -> bool:
        return bool(self.queen) and len({self.play.rules.points(card) for card in cards if card != self.queen}) > 1

    def _bits_and_queen(self, cards: Cards) -> tuple[int, int]:
        """For a set of whole suits and fixed cards, give or take Q♠: its bits, and -1 if it has Q♠ or else 0."""
        bits = sum(bit for card, bit in self.fixed.items() if card & cards)
        for lane, lane_cards in zip(self.lanes, self.cards, strict=True):
            if sum(lane_cards) & ~self.queen & cards and lane_cards[0] not in self.fixed:
                bits |= lane
        return bits, -1 if cards & self.queen else 0

    def seat_bits(self, seats: Seats) -> int:
        return sum(1 << index for index, seat in enumerate(self.play.seats) if seat in seats)

    def setup(self) -> list[int]:
        setup = [0] * layout.SETUP_SIZE
        self._write_rules(setup)
        self._write_duties(setup)
        self._write_goal(setup)
        return setup

    def _write_rules(self, setup: list[int]) -> None:
        play = self.play
        setup[layout.PLAYERS] = len(play.seats)
        setup[layout.HAND_SIZE] = play.tricks
        setup[layout.LANES : layout.LANES + len(self.lanes)] = self.lanes
        setup[layout.TRUMPS], _ = self._bits_and_queen(play.trumps)
        setup[layout.BREAKERS], setup[layout.QUEEN_BREAKS] = self._bits_and_queen(play.breaking)
        setup[layout.OBJECTION] = int(play.open_to_objection)
        after_every_suit = Position(play, holdings=(), leader=None, suits_led=ANY)
        setup[layout.BARS_LED_SUITS] = int(not play.namings(after_every_suit))
        setup[layout.BARS_RENOUNCED] = int(play.minds_renounces)

    def _write_duties(self, setup: list[int]) -> None:
        # In the order of the situations: each suit, then an unnamed joker, and then None for the leader.
        leads = [*self.suits[: layout.SUIT_LANES], 0, None]
        setup[layout.CAN_DUCK] = 1
        for situation, (is_first, is_restricted, led) in enumerate(product((False, True), (False, True), leads)):
            start = layout.DUTIES + layout.SITUATION_SIZE * situation
            for duty in self._duties(is_first, is_restricted, led):
                setup[start : start + layout.DUTY_SIZE] = (
                    *self._bits_and_queen(duty.if_holding),
                    *self._bits_and_queen(duty.play),
                )
                start += layout.DUTY_SIZE
                if duty.play == self.queen:
                    setup[layout.CAN_DUCK] = 0

    def _duties(self, is_first: bool, is_restricted: bool, led: Cards | None) -> list[Duty]:
        on_table = ABOVE_QUEEN if is_restricted else 0
        gone = 0 if is_restricted else ANY
        duties = self.play.duties(1 if is_first else 2, led, on_table, gone)
        # Which club is the lowest depends on the deal, so the kernels are given that lead and never choose it.
        return [duty for duty in duties if duty.binding and duty.case != "wrong-first-lead"]

    def _write_goal(self, setup: list[int]) -> None:
        goal, rules = self.goal, self.play.rules
        setup[layout.SCORERS] = self.seat_bits(goal.scorers)
        setup[layout.MAXIMISERS] = self.seat_bits(goal.maximisers)
        avoids_alone = goal.scorers != goal.maximisers and len(goal.scorers) == 1
        setup[layout.AVOIDER] = self.play.seats.index(goal.scorers[0]) if avoids_alone else -1
        setup[layout.PER_TRICK] = int(not goal.points)
        setup[layout.FIXED] = sum(self.fixed.values())
        if goal.points:
            worths = [rules.points(card & ~self.queen) for cards in self.cards for card in cards]
            setup[layout.WORTH : layout.WORTH + len(worths)] = worths
            setup[layout.POINT_CARDS], _ = self._bits_and_queen(rules.penalty_cards)
            setup[layout.QUEEN_GAIN] = rules.points(self.queen)

    def root(self, position: Position) -> tuple[list[int], dict[Card, int]]:
        """The position at the start of the trick in progress, as the first fields of a frame; and each card's bit."""
        play, leader = self.play, position.leader
        assert leader is not None
        hands = {seat: position.holdings[seat].known for seat in play.seats}
        for seat, face in zip(play.order[leader], position.trick, strict=False):
            hands[seat] |= face.cards
        in_play = union(hands.values())
        bits = self._bits_without_gaps(in_play)

        frame = [0] * layout.POSITION_SIZE
        frame[layout.SEAT] = play.seats.index(leader)
        frame[layout.LED] = layout.ON_LEAD
        frame[layout.TRICKS] = play.tricks - position.number + 1
        frame[layout.QUEEN] = bits.get(self.queen, 0)
        frame[layout.FLAGS] = self._flags(position, hands)
        for index, hand in enumerate(hands.values()):
            frame[layout.HANDS + index] = sum([bit for card, bit in bits.items() if card & hand])
        if self.goal.points:
            frame[layout.GAIN] = self.goal.extra if position.number == 1 else 0
            frame[layout.LEFT] = play.rules.points(in_play) + frame[layout.GAIN]
        else:
            frame[layout.GAIN] = 1
            frame[layout.LEFT] = frame[layout.TRICKS]
        return frame, bits

    def _bits_without_gaps(self, in_play: Cards) -> dict[Card, int]:
        bits: dict[Card, int] = {}
        for lane, cards in zip(self.lanes, self.cards, strict=True):
            bits |= _bits_in(lane, [card for card in cards if card & in_play])
        return bits | {card: bit for card, bit in self.fixed.items() if card & in_play}

    def _flags(self, position: Position, hands: dict[Seat, Cards]) -> int:
        if position.gone & self.play.breaking:
            return layout.BROKEN
        if self.play.free_joker:
            holder = next((seat for seat, hand in hands.items() if hand & JOKER), None)
            return self.barred_lanes(position, holder)
        return 0

    def barred_lanes(self, position: Position, holder: Seat | None) -> int:
        """A bit for each lane that this seat could not name, on leading a free joker before the last trick."""
        allowed = self.play.namings(position._replace(leader=holder, trick=(), number=1))
        return sum(1 << self.suits.index(SUITS[suit]) for suit in SUITS if suit not in allowed)

    def naming(self, face: Face, is_lead: bool, joker_loses: bool | None) -> int:
        if face.cards != JOKER or not self.play.free_joker:
            return layout.UNNAMED
        if is_lead:
            return self.suits.index(SUITS[face.named]) if face.named else layout.UNNAMED
        return layout.LOSES if joker_loses else layout.UNNAMED


def _bits_in(lane: int, cards: list[Card]) -> dict[Card, int]:
    """Give these cards the lowest bits of a lane, in order."""
    bottom = lane & -lane
    return {card: bottom << rank for rank, card in enumerate(cards)}
