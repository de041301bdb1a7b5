"""What every game's usual slips have in common."""

from typing import NamedTuple

from tricklog.engine.seating import Row
from tricklog.replaying.cards.steps import TrickLine


class Cause(NamedTuple):
    code: str
    words: str  # empty for an option, which has its own sentence
    trick: TrickLine | None = None
    option: str | None = None
    right: Row | None = None  # the score without the slip


# A cause, with the score before penalties that it would give.
Slip = tuple[Row, Cause]


def changed(row: Row, changes: dict[int, int]) -> Row:
    return tuple(changes.get(column, value) for column, value in enumerate(row))
