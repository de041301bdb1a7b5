"""Options, presets, and the rules that they add up to."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from tricklog.record.words import did_you_mean, folded, listed, quoted


class RuleError(ValueError):
    def __init__(self, message: str, help: str | None = None) -> None:
        super().__init__(message)
        self.help = help


class Option(NamedTuple):
    name: str
    meaning: str
    # The default comes first. Without `read` these are the only values.
    usual: tuple[str, ...]
    read: Callable[[str], Any] | None = None
    accepts: str | None = None
    default_with: Mapping[int, str] = {}

    @property
    def values(self) -> str:
        return self.accepts or listed(self.usual, "or")

    def value(self, text: str) -> Any:
        try:
            return self.read(text) if self.read else self.usual[self.usual.index(text)]
        except (ValueError, KeyError):
            guess = None if self.read else did_you_mean(text, self.usual)
            raise RuleError(f"{self.name} cannot be {quoted(text)}", guess or f"it takes {self.values}") from None


def number(text: str) -> int:
    if not re.fullmatch("[-+]?[0-9]{1,6}", text):
        raise ValueError(text)
    return int(text)


def positive(text: str) -> int:
    if number(text) <= 0:
        raise ValueError(text)
    return int(text)


def limit(text: str) -> int | None:
    return None if text == "off" else positive(text)


HANDS = Option("hands", "The game also ends after the hand with this number.", ("off",), limit, "a number, or off")


class Preset(NamedTuple):
    options: str
    also_with: Mapping[int, str] = {}


class Rulebook(NamedTuple):
    game: str
    players: tuple[int, ...]
    options: tuple[Option, ...]
    presets: Mapping[str, Preset]
    # Raises RuleError if the options do not fit each other or the table.
    check: Callable[["Rules"], None]

    def defaults(self, players: int) -> dict[str, str]:
        return {option.name: option.default_with.get(players, option.usual[0]) for option in self.options}


class Rules(dict[str, Any]):
    """The value of every option, for one game and number of players. Never changed once made."""

    def __init__(self, book: Rulebook, players: int, written: dict[str, str]) -> None:
        super().__init__((option.name, option.value(written[option.name])) for option in book.options)
        self.book = book
        self.game = book.game
        self.players = players
        self.written = written
        self._hash = hash((players, *written.items()))
        book.check(self)

    def __hash__(self) -> int:  # type: ignore[override]
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and (self.players, self.written) == (other.players, other.written)

    def __reduce__(self) -> tuple[Any, ...]:
        return Rules, (self.book, self.players, self.written)

    def but(self, text: str) -> "Rules":
        return Rules(self.book, self.players, applied(self.book, self.players, self.written, text))


def applied(book: Rulebook, players: int, written: dict[str, str], text: str) -> dict[str, str]:
    """The options after the presets and options in `text`, in order."""
    written = dict(written)
    text = re.sub(" ?([=/]) ?", r"\1", folded(text)).translate(str.maketrans("−–♠♥♦♣è", "--shdce", "\ufe0f"))
    for word in text.replace(",", " ").replace(";", " ").split():
        name, is_option, value = word.partition("=")
        if word == "standard":
            written = book.defaults(players)
        elif word in book.presets:
            preset = book.presets[word]
            written = applied(book, players, written, f"{preset.options} {preset.also_with.get(players, '')}")
        elif name not in written:
            known = written if is_option else ["standard", *book.presets, *written]
            kind = "option" if is_option else "preset"
            raise RuleError(f"{book.game} has no {kind} called {quoted(name)}", did_you_mean(name, known))
        else:
            option = next(option for option in book.options if option.name == name)
            if not value:
                raise RuleError(f"{name} needs a value", f"write it as in {name}={option.usual[-1]}")
            option.value(value)
            written[name] = value
    return written
