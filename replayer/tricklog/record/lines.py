"""A record: games made of lines, as they were written. It may be illegal, wrong or incomplete."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tricklog.record.cards import Face
from tricklog.record.findings import Fault, Finding, Span
from tricklog.record.keywords import game_named

PLACE_HOLDER = "-"
TRICK_END = "/"
# Makes a named tuple from all its fields in a third of the time. It is used where that is done for each card or line.
quickly = tuple.__new__


class Item(NamedTuple):
    """A card (Face), a Call, a number or a word, with its annotations.

    Digits such as 1,020 stay a word, since only the number of sides can tell how to read them.
    """

    value: Any
    mark: str = ""
    comments: tuple[str, ...] = ()
    variations: tuple[tuple["Item", ...], ...] = ()


class Source:
    """Where a line came from. It takes no part in equality."""

    __slots__ = ("fault", "items", "line", "place", "text")

    def __init__(
        self,
        line: int = 0,
        text: str = "",
        items: tuple[Span, ...] = (),
        place: str | None = None,
        fault: Finding | None = None,
    ) -> None:
        self.line = line
        self.text = text
        self.items = items
        self.place = place
        self.fault = fault

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Source)

    def __hash__(self) -> int:
        return 0

    def __repr__(self) -> str:
        return f"Source({self.line})"


class Line(NamedTuple):
    """One line. Beside the notation's keywords there are Trick, Tag, Comment, Remark and Unreadable."""

    keyword: str
    player: str | None = None
    items: tuple[Item, ...] = ()
    number: int | None = None  # of a hand or a trick
    to: str | None = None  # who is passed the cards
    at: Source = Source()
    name: str | None = None  # a Tag's name; for an Unreadable line, the keyword it seems to have
    text: str = ""  # a tag's value, or the unreadable text
    comments: tuple[str, ...] = ()  # those before any item
    remark: str | None = None

    @property
    def value(self) -> Any:
        return self.items[0].value

    @property
    def faces(self) -> tuple[Face, ...]:
        return tuple([item.value for item in self.items if type(item.value) is Face])

    @property
    def role(self) -> str:
        """The keyword, or the one that an unreadable line was meant to have."""
        return self.name if self.keyword == "Unreadable" and self.name else self.keyword

    def with_item(self, index: int, item: Item) -> "Line":
        return self._replace(items=(*self.items[:index], item, *self.items[index + 1 :]))

    def span(self, index: int | None = None) -> Span:
        """Where an item stands, or with no index the whole line."""
        at = self.at
        if index is not None and index < len(at.items):
            return at.items[index]
        if index is not None and not at.items:
            # Canonical lines carry no spans: their items are the words after the colon.
            words = list(re.compile(r"\S+").finditer(at.text, at.text.find(":") + 1))
            if index < len(words):
                return Span(at.line, words[index].start() + 1, len(words[index][0]), at.text, at.place)
        return Span(at.line, len(at.text) - len(at.text.lstrip()) + 1, len(at.text.strip()), at.text, at.place)


def made(keyword: str, *values: object, player: str | None = None, number: int | None = None) -> Line:
    """A line made by a program, from plain values."""
    return Line(keyword, player, tuple(map(Item, values)), number)


def tag(name: str, value: str) -> Line:
    return Line("Tag", name=name, text=value)


class Hand(NamedTuple):
    number: int
    lines: tuple[Line, ...]

    def first(self, keyword: str) -> Line | None:
        return next((line for line in self.lines if line.keyword == keyword), None)


@dataclass(frozen=True)
class Game:
    """The record of one game."""

    header: tuple[Line, ...]
    hands: tuple[Hand, ...] = ()
    footer: tuple[Line, ...] = ()
    file: str = field(default="<text>", compare=False)
    number: int = field(default=1, compare=False)
    # What an importer assumed or had to leave out.
    notes: tuple[str, ...] = field(default=(), compare=False)

    def first(self, keyword: str) -> Line | None:
        return next((line for line in self.header + self.footer if line.keyword == keyword), None)

    def lines(self) -> Iterator[Line]:
        yield from self.header
        for hand in self.hands:
            yield from hand.lines
        yield from self.footer

    @property
    def kind(self) -> str | None:
        """Hearts or Five Hundred, or None if the record names neither."""
        line = self.first("Game")
        return game_named(line.text) if line else None

    @property
    def refusal(self) -> Finding | None:
        """Why the game was not read at all. Such a game keeps no text, so nothing may be written from it."""
        return self.header[0].at.fault if self.header and self.header[0].role == "Refused" else None

    @property
    def tags(self) -> dict[str, str]:
        """Event, Date, Round and the like, by name."""
        return {(line.name or "").title(): line.text for line in self.header if line.keyword == "Tag"}


def refused(fault: Fault, file: str, number: int) -> Game:
    at = Source(fault.finding.line, fault=fault.finding)
    return Game((Line("Unreadable", at=at, name="Refused"),), file=file, number=number)
