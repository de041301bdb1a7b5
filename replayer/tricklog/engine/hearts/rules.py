"""Hearts at one table."""

from tricklog.engine.hearts.hand import PASSED, HeartsHand, direction
from tricklog.engine.hearts.options import FULL_PACK, HEART_CARDS, JACK, OPTIONS, PRESETS, QUEEN
from tricklog.engine.hearts.score import reached
from tricklog.engine.holding import Holding
from tricklog.engine.options import RuleError
from tricklog.engine.rules import Rules
from tricklog.engine.seating import Progress, Row, Seating, Seats, Side
from tricklog.record.cards import SUITS, show
from tricklog.record.keywords import HEARTS
from tricklog.record.players import Seat


class Hearts(Rules):
    game, player_counts, options, presets, penalty_sign = HEARTS, (3, 4, 5, 6), OPTIONS, PRESETS, 1

    def __init__(self, players: int, written: dict[str, str]) -> None:
        super().__init__(players, written)
        self.seating = Seating(players, players)
        self.pack = FULL_PACK & ~self["remove"]
        self.hand_size, self.kitty_size = divmod(self.pack.bit_count(), players)
        self.card_points = {HEART_CARDS: 1, QUEEN: 13}
        self.penalty_cards = sum(self.card_points)
        if "across" in self["passing"] and players % 2:
            raise RuleError(f"with {players} players nobody sits across", "try passing=left/right/hold")
        if scoring := self["remove"] & (self.penalty_cards | (JACK if self["jack"] else 0)):
            raise RuleError(f"a card that scores cannot be taken out of the pack: {show(scoring)}")
        no_club = self["first-lead"] == "lowest-club" and (self.pack & SUITS["C"]).bit_count() <= self.kitty_size
        if self.hand_size < PASSED or no_club:
            raise RuleError("remove takes out too many cards to play a hand")

    def begin(
        self, number: int, dealer: Seat | None, dealt: tuple[Holding, ...], kitty: Holding, barred: Seats
    ) -> HeartsHand:
        hand = HeartsHand(self, number, dealer, dealt, kitty, dealt, "pass")
        return hand.skipped() if direction(self, number) == "hold" else hand

    def progress(self, before: Progress, totals: Row, hand: int, declaring: Side | None, made: bool) -> Progress:
        if not (before.playing_on or reached(totals, self) or self.is_last(hand)):
            return before
        lowest = self.leading(totals)
        return Progress(playing_on=True) if len(lowest) > 1 and self["tie"] == "play-on" else Progress(True, lowest)

    @property
    def reads_totals(self) -> bool:
        return bool(self["moon"] == "auto")

    def without_totals(self, totals: Row, written: Row | None) -> tuple[Rules, Row]:
        return self.but("moon=choice") if self.reads_totals else self, totals
