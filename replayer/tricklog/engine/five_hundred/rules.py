"""Five Hundred at one table."""

from math import gcd

from tricklog.engine.actions import Contract
from tricklog.engine.five_hundred import ending, score
from tricklog.engine.five_hundred.auction import Auction, ranking
from tricklog.engine.five_hundred.hand import FiveHundredHand
from tricklog.engine.five_hundred.options import PACKS, PACKS_FOR, PRESETS, TRICKS, FiveHundredOptions
from tricklog.engine.holding import Holding
from tricklog.engine.options import RuleError, declared_in
from tricklog.engine.rules import Rules
from tricklog.engine.seating import Finish, Progress, Row, Seating, Seats
from tricklog.record.keywords import FIVE_HUNDRED
from tricklog.record.players import Seat
from tricklog.record.words import listed


class FiveHundred(Rules):
    game = FIVE_HUNDRED
    player_counts = (3, 4, 5, 6)
    declared = declared_in(FiveHundredOptions)
    presets = PRESETS
    penalty_sign = -1
    has_contracts = True
    refused_counts = {2: "tricklog does not know two-handed Five Hundred"}  # noqa: RUF012

    def __init__(self, players: int, written: dict[str, str]) -> None:
        super().__init__(players, written)
        self.options = self.five_hundred = FiveHundredOptions(**self._option_values())
        self.seating = Seating(players, 2 if self.five_hundred.teams == "threes" else {3: 3, 4: 2, 5: 5, 6: 3}[players])
        self.calls_a_partner = players == 5
        self.pack, self.hand_size, self.kitty_size = (
            PACKS[self.five_hundred.deck],
            TRICKS,
            5 if self.five_hundred.deck == "45" else 3,
        )
        self._check_the_table()
        self._check_the_options()

    def _check_the_table(self) -> None:
        options, players = self.five_hundred, self.players
        if options.deck not in PACKS_FOR[players]:
            setting, advice = f"deck={options.deck}", f"use {listed(PACKS_FOR[players], 'or')}"
            raise RuleError(f"{setting} is not for {players} players", advice, settings=(setting,))
        if options.teams == "threes" and players != 6:
            raise RuleError("teams=threes needs six players", settings=("teams=threes",))
        if options.back_door == "eliminate" and self.seating.sides == 2:
            raise RuleError("back-door=eliminate needs three sides", settings=("back-door=eliminate",))
        if options.double_nullo and players != 2 * self.seating.sides:
            settings = (f"double-nullo={options.double_nullo}",)
            raise RuleError("double-nullo needs players in fixed pairs", "use double-nullo=off", settings)

    def _check_the_options(self) -> None:
        options = self.five_hundred
        if options.double_nullo and options.misere == "off":
            message = "double-nullo answers a partner's misère, and misere=off allows none"
            raise RuleError(message, "use double-nullo=off", (f"double-nullo={options.double_nullo}", "misere=off"))
        if options.open_misere == "after-eight" and options.misere == "off":
            message = "open-misere=after-eight allows a misère, and misere=off allows none, closed or open"
            raise RuleError(message, settings=("open-misere=after-eight", "misere=off"))
        if options.inkle == "on" and options.all_pass == "no-trumps":
            message = "under inkle=on a hand that all pass is dealt again, and under all-pass=no-trumps it is played"
            raise RuleError(message, settings=("inkle=on", "all-pass=no-trumps"))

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
        most = max(values) + (
            max(100, self.five_hundred.revoke_award) if self.five_hundred.lost_bid == "opponents" else 0
        )
        in_reach = self.five_hundred.hands is None or abs(total) <= self.five_hundred.hands * max(
            most, self.five_hundred.revoke_award
        )
        half_a_slam = score.SLAM // 2 if self.calls_a_partner and self.five_hundred.share == "half" else 0
        return in_reach and not total % gcd(
            10, *values, half_a_slam, self.five_hundred.defence_cap or 0, self.five_hundred.revoke_award
        )

    @property
    def reads_totals(self) -> bool:
        return self.five_hundred.defence_cap is not None

    def deals_again(self, contract: Contract | None) -> bool:
        return self.five_hundred.inkle == "on" and contract == Contract()

    def without_totals(self, totals: Row, written: Row | None) -> tuple[Rules, Row]:
        cap = self.five_hundred.defence_cap
        if cap is None or not written:
            return self, totals
        return self, tuple(cap - score for score in written)
