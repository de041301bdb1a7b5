"""How an option or a preset is declared. Each game's are in a file here, so that `Rules` need import neither game."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import field, fields
from keyword import iskeyword
from typing import Any, Literal, NamedTuple, get_args

from tricklog.record.words import did_you_mean, listed, quoted

ShowsIn = Literal["play", "score", "ending"]


class RuleError(ValueError):
    def __init__(self, message: str, help: str | None = None, settings: tuple[str, ...] = ()) -> None:
        """`settings` are those that cannot go together, or cannot serve this table, each as in misere=off."""
        super().__init__(message)
        self.help = help
        self.settings = settings


class Option(NamedTuple):
    name: str
    meaning: str
    # The default comes first. Without `read` these are the only values.
    usual: tuple[str, ...]
    read: Callable[[str], Any] | None = None
    accepts: str | None = None
    default_with: Mapping[int, str] = {}  # another default, by the number of players
    # What a table that plays it otherwise would write differently. The audit tries the usual values of these.
    shows_in: ShowsIn | None = None
    refused: Mapping[str, str] = {}  # values that some tables play and tricklog does not, with the reason

    @property
    def field_name(self) -> str:
        name = self.name.replace("-", "_")
        return f"{name}_" if iskeyword(name) else name

    @property
    def values(self) -> str:
        return self.accepts or listed(self.usual, "or")

    def value(self, text: str) -> Any:
        if text in self.refused:
            raise RuleError(self.refused[text], f"{self.name} takes {self.values}")
        if self.read is None and text in self.usual:
            return text
        if self.read is not None:
            with suppress(ValueError, KeyError):
                return self.read(text)
        guess = None if self.read else did_you_mean(text, self.usual)
        raise RuleError(f"{self.name} cannot be {quoted(text)}", guess or f"it takes {self.values}")


def option(
    meaning: str,
    *,
    usual: tuple[str, ...] = (),
    read: Callable[[str], Any] | None = None,
    accepts: str | None = None,
    default_with: Mapping[int, str] = {},
    shows_in: ShowsIn | None = None,
    refused: Mapping[str, str] = {},
) -> Any:
    """Declare a field of a game's options. A Literal type gives its values, with the default first."""
    declared = Option(
        name="",
        meaning=meaning,
        usual=usual,
        read=read,
        accepts=accepts,
        default_with=default_with,
        shows_in=shows_in,
        refused=refused,
    )
    return field(metadata={"option": declared})


def declared_in(options_class: Any) -> tuple[Option, ...]:
    """The options that a dataclass has declared with `option`, in order."""
    options = []
    for option_field in fields(options_class):
        declared: Option = option_field.metadata["option"]
        name = option_field.name.rstrip("_").replace("_", "-")
        options.append(declared._replace(name=name, usual=declared.usual or get_args(option_field.type)))
    return tuple(options)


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


def hands_option() -> Any:
    """The `hands` option, which both games have."""
    meaning = "The game also ends after the hand with this number."
    return option(meaning, usual=("off",), read=limit, accepts="a number, or off")


class Preset(NamedTuple):
    options: str
    also_with: Mapping[int, str] = {}  # further options, by the number of players
    # Where no one option explains its scores: in each hand, or only over a whole game.
    shows_in: Literal["score", "game"] | None = None
