"""Hearts at one table."""

from itertools import product
from math import gcd

from tricklog.engine.hearts.hand import HeartsHand, direction
from tricklog.engine.hearts.options import FULL_PACK, HEART_CARDS, HIGH_SPADES, JACK, PRESETS, HeartsOptions
from tricklog.engine.hearts.score import dropped, exactly, reached
from tricklog.engine.holding import Holding
from tricklog.engine.options import RuleError, declared_in
from tricklog.engine.rules import Rules
from tricklog.engine.seating import Finish, Progress, Row, Seating, Seats, added, less
from tricklog.record.cards import SUITS, Cards, each, show
from tricklog.record.keywords import HEARTS
from tricklog.record.players import Seat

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
        self._check_the_options()

    def _card_points(self) -> dict[Cards, int]:
        by_rank = {card: rank for rank, card in enumerate(reversed(each(HEART_CARDS)), 2)}
        return (by_rank if self.hearts.hearts == "spot" else {HEART_CARDS: 1}) | self.hearts.spade_points

    def _check_the_table(self) -> None:
        players = self.players
        if self.hearts.teams == "pairs" and players != 4:
            raise RuleError("teams=pairs needs four players", settings=("teams=pairs",))
        if "across" in self.hearts.passing and players % 2:
            raise RuleError(
                f"with {players} players nobody sits across",
                "try passing=left/right/hold",
                (f"passing={self.written['passing']}",),
            )
        if scoring := self.hearts.remove & (self.penalty_cards | (JACK if self.hearts.jack else 0)):
            raise RuleError(f"a card that scores cannot be taken out of the pack: {show(scoring)}")
        no_club = self.hearts.first_lead == "lowest-club" and (self.pack & SUITS["C"]).bit_count() <= self.kitty_size
        if self.hand_size < 3 or no_club:
            raise RuleError("remove takes out too many cards to play a hand")
        passed = max(
            {"hold": 0, "scatter": players - 1}.get(way, self.hearts.pass_cards) for way in self.hearts.passing
        )
        if passed > (spare := self.hand_size - (len(HIGH_SPADES) if self.hearts.pass_spades == "off" else 0)):
            raise RuleError(f"{passed} cards cannot be passed, when a player may have only {spare} to choose from")

    def _check_the_options(self) -> None:
        for name, usual, other, reason in _NEEDS:
            if self.written[name] != usual and self.written[other] == "off":
                setting, lacking = f"{name}={self.written[name]}", f"{other}=off"
                raise RuleError(f"{setting} cannot go with {lacking}: {reason}", settings=(setting, lacking))

    def begin(
        self, number: int, dealer: Seat | None, dealt: tuple[Holding, ...], kitty: Holding, barred: Seats
    ) -> HeartsHand:
        hand = HeartsHand(self, number, dealer, dealt, kitty, dealt, "pass")
        return hand.skipped() if direction(self, number) == "hold" else hand

    def progress(self, before: Progress, totals: Row, hand: int, finish: Finish) -> Progress:
        if winners := exactly(totals, self):
            return Progress(True, winners)
        if not (before.playing_on or reached(totals, self) or self.is_last(hand)):
            return before
        lowest = self.leading(totals)
        return Progress(playing_on=True) if len(lowest) > 1 and self.hearts.tie == "play-on" else Progress(True, lowest)

    def scatters(self, hand: int) -> bool:
        return direction(self, hand) == "scatter"

    def total(self, totals: Row, score: Row) -> Row:
        return dropped(added(totals, score), self)

    def steps(self, before: Row, after: Row) -> list[Row]:
        target = self.hearts.target
        if target is None or self.hearts.exact not in ("half", "zero"):
            return [less(after, before)]
        sums = ((total, target) if (total,) == dropped((target,), self) else (total,) for total in after)
        return [less(row, before) for row in product(*sums)]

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
        return bool(self.hearts.moon == "auto")

    def without_totals(self, totals: Row, written: Row | None) -> tuple[Rules, Row]:
        return self.but("moon=choice") if self.reads_totals else self, totals
