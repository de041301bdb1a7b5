"""Five Hundred at one table."""

from math import gcd

from tricklog.engine.actions import Contract
from tricklog.engine.five_hundred import ending, score
from tricklog.engine.five_hundred.auction import Auction, ranking
from tricklog.engine.five_hundred.hand import FiveHundredHand
from tricklog.engine.five_hundred.options import OPTIONS, PACKS, PACKS_FOR, PRESETS, TRICKS
from tricklog.engine.holding import Holding
from tricklog.engine.options import RuleError
from tricklog.engine.rules import Rules
from tricklog.engine.seating import Finish, Progress, Row, Seating, Seats
from tricklog.record.keywords import FIVE_HUNDRED
from tricklog.record.players import Seat
from tricklog.record.words import listed


class FiveHundred(Rules):
    game, player_counts, options, presets, penalty_sign = FIVE_HUNDRED, (3, 4, 5, 6), OPTIONS, PRESETS, -1
    has_contracts = True
    refused_counts = {2: "tricklog does not know two-handed Five Hundred"}  # noqa: RUF012

    def __init__(self, players: int, written: dict[str, str]) -> None:
        super().__init__(players, written)
        self.seating = Seating(players, 2 if self["teams"] == "threes" else {3: 3, 4: 2, 5: 5, 6: 3}[players])
        self.calls_a_partner = players == 5
        self.pack, self.hand_size, self.kitty_size = PACKS[self["deck"]], TRICKS, 5 if self["deck"] == "45" else 3
        if self["deck"] not in (packs := PACKS_FOR[players]):
            raise RuleError(f"deck={self['deck']} is not for {players} players", f"use {listed(packs, 'or')}")
        if self["teams"] == "threes" and players != 6:
            raise RuleError("teams=threes needs six players")
        if self["back-door"] == "eliminate" and self.seating.sides == 2:
            raise RuleError("back-door=eliminate needs three sides")
        if self["double-nullo"] and players != 2 * self.seating.sides:
            raise RuleError("double-nullo needs players in fixed pairs", "use double-nullo=off")
        if self["double-nullo"] and self["misere"] == "off":
            raise RuleError(
                "double-nullo answers a partner's misère, and misere=off allows none", "use double-nullo=off"
            )
        if self["open-misere"] == "after-eight" and self["misere"] == "off":
            raise RuleError("open-misere=after-eight allows a misère, and misere=off allows none, closed or open")
        if self["inkle"] == "on" and self["all-pass"] == "no-trumps":
            raise RuleError(
                "under inkle=on a hand that all pass is dealt again, and under all-pass=no-trumps it is played"
            )

    def begin(
        self, number: int, dealer: Seat | None, dealt: tuple[Holding, ...], kitty: Holding, barred: Seats
    ) -> FiveHundredHand:
        auction = None if dealer is None else Auction.opening(self, self.seating.left(dealer), barred)
        return FiveHundredHand(self, number, dealer, dealt, kitty, dealt, "bid", auction=auction, barred=barred)

    def opening_progress(self, start: Row) -> Progress:
        return Progress(out=ending.eliminated(Progress(), start, self))

    def progress(self, before: Progress, totals: Row, hand: int, finish: Finish) -> Progress:
        return ending.progress(before, totals, hand, self, finish)

    def can_end_on(self, total: int) -> bool:
        values = [score.value(bid, self) for bid in ranking(self)]
        most = max(values) + (max(100, self["revoke-award"]) if self["lost-bid"] == "opponents" else 0)
        in_reach = self["hands"] is None or abs(total) <= self["hands"] * max(most, self["revoke-award"])
        half_a_slam = score.SLAM // 2 if self.calls_a_partner and self["share"] == "half" else 0
        return in_reach and not total % gcd(10, *values, half_a_slam, self["defence-cap"] or 0, self["revoke-award"])

    @property
    def reads_totals(self) -> bool:
        return self["defence-cap"] is not None

    def deals_again(self, contract: Contract | None) -> bool:
        return self["inkle"] == "on" and contract == Contract()

    def without_totals(self, totals: Row, written: Row | None) -> tuple[Rules, Row]:
        return self, tuple(self["defence-cap"] - own for own in written) if written and self.reads_totals else totals
