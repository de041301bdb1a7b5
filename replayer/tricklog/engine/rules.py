"""One object for each game: the value of its options at one table, and all that differs between the games."""

import re
from abc import abstractmethod
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any, ClassVar, Self

from tricklog.engine.actions import Contract
from tricklog.engine.five_hundred.options import FiveHundredOptions
from tricklog.engine.hearts.options import HeartsOptions
from tricklog.engine.holding import Holding
from tricklog.engine.options import Option, Preset, RuleError
from tricklog.engine.seating import Finish, Progress, Row, Seating, Seats, Side, added, less
from tricklog.record.cards import Cards
from tricklog.record.players import Seat
from tricklog.record.words import did_you_mean, folded, quoted

if TYPE_CHECKING:
    from tricklog.engine.hand import HandState

_PLAIN = str.maketrans("−–♠♥♦♣è,;", "--shdce  ", "\ufe0f")


def rule_words(text: str) -> list[str]:
    """The presets and options of a Rules line."""
    return re.sub(" ?([=/]) ?", r"\1", folded(text)).translate(_PLAIN).split()


class Rules:
    """Never changed once made. Making one raises RuleError if the options do not fit each other or the table."""

    game: ClassVar[str]
    player_counts: ClassVar[tuple[int, ...]]
    declared: ClassVar[tuple[Option, ...]]
    presets: ClassVar[Mapping[str, Preset]]
    has_contracts: ClassVar[bool] = False
    refused_counts: ClassVar[Mapping[int, str]] = {}  # numbers of players that are another game, with the reason
    penalty_sign: ClassVar[int]  # 1 where the lowest total wins, and -1 where the highest does

    options: HeartsOptions | FiveHundredOptions  # for those that both games have
    hearts: HeartsOptions  # the same, for code that is only about one game. The other game's Rules lack it
    five_hundred: FiveHundredOptions

    seating: Seating
    pack: Cards
    hand_size: int
    kitty_size: int
    calls_a_partner = False
    opens_with_lowest_club = False
    card_points: Mapping[Cards, int] = {}  # what each of these cards counts against its taker
    penalty_cards: Cards = 0  # all of those

    def __init__(self, players: int, written: dict[str, str]) -> None:
        self.players = players
        self.written = written
        self._hash = hash((players, *written.items()))

    def _option_values(self) -> dict[str, Any]:
        return {option.field_name: option.value(self.written[option.name]) for option in self.declared}

    def value_of(self, name: str) -> object:
        """For code that goes through the options by name, as a list of house rules does."""
        return self.declared_as(name).value(self.written[name])

    @classmethod
    def declared_as(cls, name: str) -> Option:
        return next(option for option in cls.declared if option.name == name)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and (self.players, self.written) == (other.players, other.written)

    def __reduce__(self) -> tuple[type[Self], tuple[int, dict[str, str]]]:
        return type(self), (self.players, self.written)

    @abstractmethod
    def begin(
        self, number: int, dealer: Seat | None, dealt: tuple[Holding, ...], kitty: Holding, barred: Seats
    ) -> "HandState":
        """A hand just after the deal. The `barred` seats may not bid."""

    @abstractmethod
    def progress(self, before: Progress, totals: Row, hand: int, finish: Finish) -> Progress:
        """How the game stands after a hand."""

    @property
    @abstractmethod
    def reads_totals(self) -> bool:
        """Whether a hand's score can depend on the totals before it."""

    @abstractmethod
    def without_totals(self, totals: Row, written: Row | None) -> tuple["Rules", Row]:
        """For a hand whose opening totals are not known: rules and totals that take the written score's word."""

    def opening_progress(self, start: Row) -> Progress:
        return Progress()

    def deals_again(self, contract: Contract | None) -> bool:
        """Whether the dealer of a hand with this contract also deals the next."""
        return False

    def scatters(self, hand: int) -> bool:
        """Whether each player passes to every other in this hand."""
        return False

    def total(self, totals: Row, score: Row) -> Row:
        """The totals after a hand with this score."""
        return added(totals, score)

    def steps(self, before: Row, after: Row) -> list[Row]:
        """The scores that lead from one total to the next, the plain difference first."""
        return [less(after, before)]

    def minds_exact_totals(self, low: Row, high: Row) -> bool:
        """Whether some total between these has an effect that those on either side of it do not."""
        return False

    def points(self, cards: Cards) -> int:
        return sum([each * (cards & own).bit_count() for own, each in self.card_points.items()])

    def leading(self, totals: Row, out: tuple[Side, ...] = ()) -> tuple[Side, ...]:
        """The sides with the best total, of those that can win."""
        if len(totals) == 1:
            return ()
        sides = [side for side in range(len(totals)) if side not in out] or list(range(len(totals)))
        best = min(self.penalty_sign * totals[side] for side in sides)
        return tuple(side for side in sides if self.penalty_sign * totals[side] == best)

    def can_end_on(self, total: int) -> bool:
        """Whether a game from nought can leave a side with this total."""
        return True

    def can_end_with(self, totals: Row) -> bool:
        """The same for all the totals together."""
        return all(map(self.can_end_on, totals))

    def for_one_side(self, players: int) -> Self:
        """For a score card, which has one side's result and no hands."""
        rules = type(self)(self.players, self.written)
        rules.seating = Seating(players, 1)
        return rules

    def is_last(self, hand: int) -> bool:
        return self.options.hands is not None and hand >= self.options.hands

    def but(self, text: str) -> Self:
        return type(self)(self.players, self.applied(self.players, self.written, text))

    def alternatives(self, shows_in: str) -> dict[str, Self]:
        """Each other usual value of an option that shows in this way, and then each such preset, with its rules."""
        texts = [f"{own.name}={value}" for own in self.declared if own.shows_in == shows_in for value in own.usual]
        texts += (name for name, preset in self.presets.items() if preset.shows_in == shows_in)
        found = {}
        for text in texts:
            with suppress(RuleError):
                found[text] = self.but(text)
        return {text: other for text, other in found.items() if other != self and other.seating == self.seating}

    @classmethod
    def applied(cls, players: int, written: dict[str, str], text: str) -> dict[str, str]:
        """The options after the presets and options in `text`, in order."""
        written, options = dict(written), {option.name: option for option in cls.declared}
        for word in rule_words(text):
            name, is_option, value = word.partition("=")
            if word == "standard":
                written = {name: own.default_with.get(players, own.usual[0]) for name, own in options.items()}
            elif preset := cls.presets.get(word):
                written = cls.applied(players, written, f"{preset.options} {preset.also_with.get(players, '')}")
            elif name not in options:
                kind, known = ("option", [*options]) if is_option else ("preset", ["standard", *cls.presets, *options])
                meant = next((own for own in cls.presets if own.startswith(f"{name}-")), name)  # as in New Zealand
                raise RuleError(f"{cls.game} has no {kind} called {quoted(name)}", did_you_mean(meant, known))
            elif not value:
                raise RuleError(f"{name} needs a value", f"write it as in {name}={options[name].usual[-1]}")
            else:
                options[name].value(value)
                written[name] = value
        return written
