"""Five Hundred at one table."""

from math import gcd

from tricklog.engine.five_hundred import score
from tricklog.engine.five_hundred.auction import Auction, ranking
from tricklog.engine.five_hundred.hand import FiveHundredHand
from tricklog.engine.five_hundred.options import OPTIONS, PACKS, PACKS_FOR, PRESETS, TRICKS
from tricklog.engine.holding import Holding
from tricklog.engine.options import RuleError
from tricklog.engine.rules import Rules
from tricklog.engine.seating import Progress, Row, Seating, Seats, Side
from tricklog.record.keywords import FIVE_HUNDRED
from tricklog.record.players import Seat
from tricklog.record.words import listed


class FiveHundred(Rules):
    game, player_counts, options, presets, penalty_sign = FIVE_HUNDRED, (3, 4, 6), OPTIONS, PRESETS, -1
    has_contracts = True

    def __init__(self, players: int, written: dict[str, str]) -> None:
        super().__init__(players, written)
        self.seating = Seating(players, 2 if players == 4 or self["teams"] == "threes" else 3)
        self.pack, self.hand_size, self.kitty_size = PACKS[self["deck"]], TRICKS, 5 if self["deck"] == "45" else 3
        if self["deck"] not in (packs := PACKS_FOR[players]):
            raise RuleError(f"deck={self['deck']} is not for {players} players", f"use {listed(packs, 'or')}")
        if self["teams"] == "threes" and players != 6:
            raise RuleError("teams=threes needs six players")
        if self["back-door"] == "eliminate" and self.seating.sides == 2:
            raise RuleError("back-door=eliminate needs three sides")

    def begin(
        self, number: int, dealer: Seat | None, dealt: tuple[Holding, ...], kitty: Holding, barred: Seats
    ) -> FiveHundredHand:
        auction = None if dealer is None else Auction.opening(self, self.seating.left(dealer), barred)
        return FiveHundredHand(self, number, dealer, dealt, kitty, dealt, "bid", auction=auction, barred=barred)

    def opening_progress(self, start: Row) -> Progress:
        return Progress(out=score.eliminated(Progress(), start, self))

    def progress(self, before: Progress, totals: Row, hand: int, declaring: Side | None, made: bool) -> Progress:
        return score.progress(before, totals, hand, self, declaring, made)

    def can_end_on(self, total: int) -> bool:
        values = [score.value(bid, self) for bid in ranking(self)]
        in_reach = self["hands"] is None or abs(total) <= self["hands"] * max(values)
        return in_reach and not total % gcd(10, *values, self["defence-cap"] or 0)

    @property
    def reads_totals(self) -> bool:
        return self["defence-cap"] is not None

    def without_totals(self, totals: Row, written: Row | None) -> tuple[Rules, Row]:
        return self, tuple(self["defence-cap"] - own for own in written) if written and self.reads_totals else totals
