"""What a person can ask of a game.

A command says what was meant, and what the person was looking at. One that arrives late either still means the same,
or is a Conflict for a person to settle. It never turns into another command.
"""

from dataclasses import dataclass

from tricklog.engine.seating import Row
from tricklog.record.lines import Line
from tricklog.table.seen import SeenHand
from tricklog.table.shorthand import Mistyped
from tricklog.table.summary import Mishap, Summary


@dataclass(frozen=True, kw_only=True)
class AddHand:
    after: SeenHand | None  # None for the first hand
    summary: Summary
    reopen: bool = False  # the game was stopped, and the person has chosen to put the hand in all the same


@dataclass(frozen=True, kw_only=True)
class ReplaceHand:
    """The hand keeps its cards, its comments, and every renege and penalty that is not in `dropped`."""

    hand: SeenHand
    summary: Summary
    dropped: tuple[Mishap, ...] = ()


@dataclass(frozen=True)
class RemoveHand:
    hand: SeenHand


@dataclass(frozen=True, kw_only=True)
class Rule:
    hand: SeenHand
    score: Row
    reason: str


@dataclass(frozen=True)
class Stop:
    """End the game at whatever its totals are."""

    after: SeenHand | None


@dataclass(frozen=True)
class PlayOn:
    """Take back a stop, or a result that was typed in."""

    after: SeenHand | None


@dataclass(frozen=True)
class EnterResult:
    """The final totals, from a paper sheet. Hands that say otherwise are set aside."""

    totals: Row


@dataclass(frozen=True)
class Act:
    """The answer to the question that is being asked of a hand in play: a card, a call or a name."""

    words: tuple[str, ...]


@dataclass(frozen=True)
class TakeBack:
    """Undo the last Act."""


@dataclass(frozen=True)
class AddLines:
    """Lines of the notation, from a program. Those that begin with an earlier hand's Hand line correct it."""

    lines: tuple[Line, ...]


# These name the hand that they are about, so they may wait on a phone while the game goes on.
HandCommand = AddHand | ReplaceHand | RemoveHand | Rule | Stop | PlayOn
# These are about the game just as it stands, so their sender must have seen its latest version.
LiveCommand = EnterResult | Act | TakeBack | AddLines
Command = HandCommand | LiveCommand


@dataclass(frozen=True, kw_only=True)
class Author:
    trail: str  # when and from where, for the comment that keeps what a change replaces
    is_director: bool


class NotAllowed(Mistyped):
    """The command is sound, but is not for this author to give."""


class Conflict(Exception):
    """The game is not as the person saw it. `ways_out` gives what they can choose."""
