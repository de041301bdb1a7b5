"""Hearts at one table."""

from itertools import product
from math import gcd

from tricklog.engine.hearts.cards import HEART_CARDS, JACK
from tricklog.engine.hearts.hand import direction
from tricklog.engine.hearts.score import after_exact_drop, has_reached_target, winners_on_target
from tricklog.engine.options import RuleError, declared_in
from tricklog.engine.options.hearts import FULL_PACK, HIGH_SPADES, PRESETS, HeartsOptions
from tricklog.engine.rules import Rules
from tricklog.engine.seating import Finish, Progress, Row, Seating, added, less
from tricklog.record.cards import SUITS, Cards, each, show
from tricklog.record.keywords import HEARTS

# An option and its default, another that must not be off if the first is changed, and why.
_NEEDS = (
    ("sun", "off", "moon", "there is no moon to double"),
    ("moon-value", "all", "moon", "there is no moon to give a value"),
    ("exact", "off", "target", "there is no target to land on"),
    ("early-queen", "on", "break-hearts", "hearts need no breaking"),
)


class Hearts(Rules):
    game = HEARTS
    player_counts = (3, 4, 5, 6)
    declared = declared_in(HeartsOptions)
    presets = PRESETS
    penalty_sign = 1

    def __init__(self, players: int, written: dict[str, str]) -> None:
        super().__init__(players, written)
        self.options = self.hearts = HeartsOptions(**self._option_values())
        self.seating = Seating(players, 2 if self.hearts.teams == "pairs" else players)
        self.pack = FULL_PACK & ~self.hearts.remove
        self.hand_size, self.kitty_size = divmod(self.pack.bit_count(), players)
        self.opens_with_lowest_club = self.hearts.first_lead == "lowest-club"
        self.card_points = self._card_points()
        self.penalty_cards = sum(self.card_points)
        self._check_the_table()
        self._check_the_pack()
        self._check_the_pass()
        self._check_the_options()

    def _card_points(self) -> dict[Cards, int]:
        if self.hearts.hearts == "spot":
            heart_points = {card: rank for rank, card in enumerate(reversed(each(HEART_CARDS)), 2)}
        else:
            heart_points = {HEART_CARDS: 1}
        return heart_points | self.hearts.spade_points

    def _check_the_table(self) -> None:
        if self.hearts.teams == "pairs" and self.players != 4:
            raise RuleError("teams=pairs needs four players", settings=("teams=pairs",))
        if "across" in self.hearts.passing and self.players % 2:
            raise RuleError(
                f"with {self.players} players nobody sits across",
                "try passing=left/right/hold",
                settings=(f"passing={self.written['passing']}",),
            )

    def _check_the_pack(self) -> None:
        scoring = self.penalty_cards | (JACK if self.hearts.jack else 0)
        if removed := self.hearts.remove & scoring:
            raise RuleError(f"a card that scores cannot be taken out of the pack: {show(removed)}")
        may_deal_no_club = (self.pack & SUITS["C"]).bit_count() <= self.kitty_size
        if self.hand_size < 3 or (self.opens_with_lowest_club and may_deal_no_club):
            raise RuleError("remove takes out too many cards to play a hand")

    def _check_the_pass(self) -> None:
        sizes = {"hold": 0, "scatter": self.players - 1}
        passed = max(sizes.get(way, self.hearts.pass_cards) for way in self.hearts.passing)
        spare = self.hand_size
        if self.hearts.pass_spades == "off":
            spare -= len(HIGH_SPADES)
        if passed > spare:
            raise RuleError(f"{passed} cards cannot be passed, when a player may have only {spare} to choose from")

    def _check_the_options(self) -> None:
        for name, usual, other, reason in _NEEDS:
            if self.written[name] != usual and self.written[other] == "off":
                setting = f"{name}={self.written[name]}"
                lacking = f"{other}=off"
                raise RuleError(f"{setting} cannot go with {lacking}: {reason}", settings=(setting, lacking))

    def progress(self, before: Progress, totals: Row, hand: int, finish: Finish) -> Progress:
        if winners := winners_on_target(totals, self):
            return Progress(over=True, winners=winners)
        if not (before.playing_on or has_reached_target(totals, self) or self.is_last(hand)):
            return before
        lowest = self.leading(totals)
        if len(lowest) > 1 and self.hearts.tie == "play-on":
            return Progress(playing_on=True)
        return Progress(over=True, winners=lowest)

    def scatters(self, hand: int) -> bool:
        return direction(self, hand) == "scatter"

    def total(self, totals: Row, score: Row) -> Row:
        return after_exact_drop(added(totals, score), self)

    def steps(self, before: Row, after: Row) -> list[Row]:
        target = self.hearts.target
        if target is None or self.hearts.exact not in ("half", "zero"):
            return [less(after, before)]
        (dropped_to,) = after_exact_drop((target,), self)
        # A side on that total either scored its way there, or landed on the target and dropped.
        before_the_drop = [(total, target) if total == dropped_to else (total,) for total in after]
        return [less(row, before) for row in product(*before_the_drop)]

    def can_end_with(self, totals: Row) -> bool:
        steps = (self.points(self.pack), self.hearts.moon_value or 0, self.hearts.jack, self.hearts.no_tricks)
        return self.hearts.exact in ("half", "zero") or sum(totals) % gcd(*steps) == 0

    def minds_exact_totals(self, low: Row, high: Row) -> bool:
        target = self.hearts.target
        if target is None or self.hearts.exact == "off":
            return False
        return any(least <= target <= most for least, most in zip(low, high, strict=True))

    @property
    def reads_totals(self) -> bool:
        return self.hearts.moon == "auto"

    def without_totals(self, totals: Row, written: Row | None) -> tuple[Rules, Row]:
        rules = self.but("moon=choice") if self.reads_totals else self
        return rules, totals
