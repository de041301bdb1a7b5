"""Turn what a seat knows into the words that the play-outs read."""

import gzip
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

from tricklog.advice.known import Known
from tricklog.advice.playouts import words as w
from tricklog.advice.playouts.playout import play_out
from tricklog.advice.results import DealResult, scorer
from tricklog.engine.actions import CallPartner, Contract
from tricklog.engine.five_hundred.partner import callable_cards
from tricklog.engine.five_hundred.play import avoiders, five_hundred_play
from tricklog.engine.hearts.cards import HEART_CARDS, JACK
from tricklog.engine.hearts.hand import passable
from tricklog.engine.hearts.play import hearts_play
from tricklog.engine.rules import Rules
from tricklog.record.calls import OPEN_MISERE
from tricklog.record.cards import ANY, SUITS, Cards, Face, Suit, each, union
from tricklog.solver.compiled import Words, listed, small_words, words, words_of
from tricklog.solver.goals import Goal
from tricklog.solver.search import layout as s
from tricklog.solver.tables import Encoding

WEIGHTS = Path(__file__).with_name("weights")


@cache
def weights_for(game: str) -> Words:
    return small_words(gzip.decompress((WEIGHTS / f"{game.lower().replace(' ', '-')}.gz").read_bytes()))


@cache
def _pack_bits(pack: Cards) -> dict[Cards, int]:
    return {card: 1 << index for index, card in enumerate(each(pack))}


def packed(rules: Rules, cards: Cards) -> int:
    """As a deal has them: a bit for each card of the pack."""
    return sum(map(_pack_bits(rules.pack).__getitem__, each(cards & rules.pack)))


class Lanes:
    """The cards and the duties under one contract."""

    def __init__(self, rules: Rules, contract: Contract | None, joker: Suit | None) -> None:
        self.play = hearts_play(rules, ANY) if contract is None else five_hundred_play(rules, contract, joker)
        self.encoding = Encoding(self.play, Goal((), (), points=contract is None))
        in_order = [card for cards in self.encoding.cards for card in cards]
        self.bit = {card: 1 << index for index, card in enumerate(in_order)}
        seats = self.play.seats
        self.setup = setup = self.encoding.setup() + [0] * (w.SETUP - s.SETUP_SIZE)
        setup[w.TABLE], setup[w.PACK], setup[w.HAND_SIZE] = rules.players, self.bits(rules.pack), rules.hand_size
        setup[w.SEATS : w.SEATS + len(seats)] = seats
        setup[w.BIT : w.BIT + len(in_order)] = map(self.bit.__getitem__, each(rules.pack))
        setup[w.DECLARER], setup[w.CALLED] = -1, w.NO_CALL
        if contract is None:
            setup[s.WORTH : s.WORTH + len(in_order)] = map(rules.points, in_order)
            setup[w.IS_HEARTS], setup[w.POINT] = 1, rules.points(HEART_CARDS) // 13
            setup[s.POINT_CARDS], setup[w.HEARTS] = self.bits(rules.penalty_cards), self.bits(HEART_CARDS)
            setup[w.BIG] = self.bits(rules.penalty_cards & ~HEART_CARDS)
            setup[w.JACK], setup[w.PASSABLE] = self.bits(JACK if rules.hearts.jack else 0), self.bits(passable(rules))
            setup[w.OPENER] = self.bits(SUITS["C"] if rules.hearts.first_lead == "lowest-club" else 0)
            setup[w.NOTES_TRICKLESS] = int(bool(rules.hearts.no_tricks) or rules.hearts.sun == "on")
        elif contract.declarer is not None:
            setup[w.DECLARER], setup[w.IS_OPEN] = seats.index(contract.declarer), int(contract.bid == OPEN_MISERE)
            setup[w.AVOIDERS] = sum(1 << seats.index(seat) for seat in avoiders(contract, rules))
            setup[w.CALLABLE] = self.bits(callable_cards(contract, rules))

    def bits(self, cards: Cards) -> int:
        return sum(self.bit.get(card, 0) for card in each(cards))


lanes_for = lru_cache(512)(Lanes)


class Simulation:
    """Deals played out from where a seat stands, under one contract."""

    def __init__(self, known: Known, contract: Contract | None, joker: Suit | None, call: CallPartner | None) -> None:
        self.known, self.contract, rules = known, contract, known.rules
        self.lanes = lanes = lanes_for(rules, contract, joker)
        seats, setup = lanes.play.seats, words_of(lanes.setup)
        setup[w.ME] = seats.index(known.seat) if known.seat in seats else 0
        setup[w.PASSES] = len(known.receivers)
        setup[w.ALONG : w.ALONG + len(known.receivers)] = known.receivers
        setup[w.TAKES_KITTY] = int(known.phase == "bid" and rules.five_hundred.kitty == "exchange")
        if contract is None:
            setup[w.NAMED] = next(iter(known.takers), 0)
        elif rules.calls_a_partner and contract.declarer is not None and not contract.avoids_tricks:
            guess = rules.seating.left(contract.declarer, 2 * (rules.five_hundred.call == "player"))
            setup[w.CALLED] = lanes.bits(call.card) if call else w.BY_HABIT
            setup[w.NAMED] = guess if call is None else contract.declarer if call.seat is None else call.seat
        self.setup, self.start = setup, words_of(self._start())

    def _start(self) -> list[int]:
        known, lanes, seating = self.known, self.lanes, self.known.rules.seating
        seats, frame = lanes.play.seats, [0] * w.FRAME
        leaders = known.leader, self.contract and self.contract.declarer, seating.left(known.dealer or 0)
        frame[s.SEAT] = frame[s.WINNER] = seats.index(next(own for own in leaders if own in seats))
        frame[s.LED], frame[s.TRICKS] = s.ON_LEAD, known.rules.hand_size - len(known.takers)
        frame[s.QUEEN], frame[w.LIVE] = lanes.bits(lanes.encoding.queen), lanes.setup[w.PACK]
        frame[s.FLAGS] = s.BROKEN if union(known.layout.piles) & lanes.play.breaking else 0
        frame[w.LEDS], frame[w.PARTNER] = lanes.bits(known.suits_led), max(lanes.setup[w.DECLARER], 0)
        bidders = seating.members(self.contract.side) if self.contract and self.contract.side is not None else None
        for place, seat in enumerate(seats):
            frame[w.VOIDS + place], frame[w.TAKEN + place] = (
                lanes.bits(known.layout.lacks[seat]),
                known.takers.count(seat),
            )
            friends = [own for own in seats if (own in bidders) == (seat in bidders)] if bidders else None
            frame[w.FRIENDS + place] = sum(
                1 << seats.index(own) for own in friends or seating.members(seating.side(seat))
            )
        return frame

    def outcomes(self, rows: Words, deals: Sequence[int], cards: Sequence[Face] = ()) -> list[int]:
        """After the seat passes, discards or plays these cards. It finishes a pass or a discard by habit."""
        known, lanes = self.known, self.lanes
        chosen = [lanes.bit[card] for card in (*known.given, *(face.cards for face in cards))]
        if known.phase == "play":
            chosen = []
            for place, face in enumerate((*known.trick, *cards)):
                loses = known.joker_loses if place < len(known.trick) else self._loses(face)
                chosen += lanes.bit[face.cards], lanes.encoding.naming(face, not place, loses)
        self.setup[w.CHOSEN], self.setup[w.CHOICES : w.CHOICES + len(chosen)] = len(chosen), chosen
        found = words_of(deals)
        play_out(self.setup, self.start, words(w.FRAME), weights_for(known.rules.game), rows, found)
        return listed(found)

    def _loses(self, joker: Face) -> bool:
        play, known = self.lanes.play, self.known
        if not (play.open_to_objection and known.trick):
            return False
        return bool(
            known.layout.held[known.seat] & (SUITS[joker.named] if joker.named else play.suit_led(known.trick[0]))
        )

    def results(self, outcomes: Sequence[int], contract: Contract | None = None) -> list[DealResult]:
        """`contract` may be another that is played in the same way."""
        known, seats = self.known, self.lanes.play.seats
        return [*map(scorer(known.rules, known.totals, known.seat, contract or self.contract, seats), outcomes)]
