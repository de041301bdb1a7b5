"""How an option or a preset is declared."""

import re
from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

from tricklog.record.words import did_you_mean, listed, quoted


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
    # What a table that plays it otherwise would write differently. The audit tries the usual values of these.
    shows_in: Literal["play", "score", "ending"] | None = None
    refused: Mapping[str, str] = {}  # values that some tables play and tricklog does not, with the reason

    @property
    def values(self) -> str:
        return self.accepts or listed(self.usual, "or")

    def value(self, text: str) -> Any:
        if text in self.refused:
            raise RuleError(self.refused[text], f"{self.name} takes {self.values}")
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


def up_to(most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not 0 <= number(text) <= most:
            raise ValueError(text)
        return int(text)

    return read


def limit(text: str) -> int | None:
    return None if text == "off" else positive(text)


ABOVE_NOUGHT = "a number above 0"
HANDS = Option("hands", "The game also ends after the hand with this number.", ("off",), limit, "a number, or off")


class Preset(NamedTuple):
    options: str
    also_with: Mapping[int, str] = {}
    # Where no one option explains its scores: in each hand, or only over a whole game.
    shows_in: Literal["score", "game"] | None = None
