"""Five Hundred at one table."""

from math import gcd

from tricklog.engine.actions import Contract
from tricklog.engine.five_hundred import ending, score
from tricklog.engine.five_hundred.auction import ranking
from tricklog.engine.five_hundred.packs import PACKS, PACKS_FOR, TRICKS
from tricklog.engine.options import RuleError, declared_in
from tricklog.engine.options.five_hundred import PRESETS, FiveHundredOptions
from tricklog.engine.rules import Rules
from tricklog.engine.seating import Finish, Progress, Row, Seating
from tricklog.record.keywords import FIVE_HUNDRED
from tricklog.record.words import listed

_SIDES = {3: 3, 4: 2, 5: 5, 6: 3}  # by the number of players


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
        self.seating = Seating(players, 2 if self.five_hundred.teams == "threes" else _SIDES[players])
        self.calls_a_partner = players == 5
        self.pack = PACKS[self.five_hundred.deck]
        self.hand_size = TRICKS
        self.kitty_size = 5 if self.five_hundred.deck == "45" else 3
        self._check_the_table()
        self._check_the_options()

    def _check_the_table(self) -> None:
        options = self.five_hundred
        players = self.players
        if options.deck not in PACKS_FOR[players]:
            setting = f"deck={options.deck}"
            advice = f"use {listed(PACKS_FOR[players], 'or')}"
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

    def opening_progress(self, start: Row) -> Progress:
        return Progress(out=ending.eliminated(Progress(), start, self))

    def progress(self, before: Progress, totals: Row, hand: int, finish: Finish) -> Progress:
        return ending.progress(before, totals, hand, self, finish)

    def can_end_on(self, total: int) -> bool:
        """The total must be within reach in the hands allowed, and a multiple of what all scores are multiples of."""
        options = self.five_hundred
        values = [score.value(bid, self) for bid in ranking(self)]
        most_in_a_hand = max(values)
        if options.lost_bid == "opponents":
            most_in_a_hand += max(TRICKS * score.A_TRICK, options.revoke_award)
        most_in_a_hand = max(most_in_a_hand, options.revoke_award)
        if options.hands is not None and abs(total) > options.hands * most_in_a_hand:
            return False
        amounts = [score.A_TRICK, *values, options.defence_cap or 0, options.revoke_award]
        if self.calls_a_partner and options.share == "half":
            amounts.append(score.SLAM // 2)
        return total % gcd(*amounts) == 0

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
