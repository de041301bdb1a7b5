"""Latecomers and leavers: the entry is changed, and any rounds that were drawn ahead are drawn again."""

from collections.abc import Sequence
from typing import NamedTuple

from tricklog.events.draws.seating import draw_again
from tricklog.events.entries import enter, withdraw
from tricklog.events.event import Event, EventError, Reader, load_event, results_in
from tricklog.formats.name_lists import Listed


class AttendanceChange(NamedTuple):
    first: int  # the first round that it affects
    drawn_again: list[int]
    in_time_for: int | None  # an earlier round that could still be drawn again


def add(
    folder: str, names: Sequence[Listed], number: int | None, visitor: bool = False, read: Reader = results_in
) -> AttendanceChange:
    event = load_event(folder, read)
    first = _first_affected(event, number)
    if event.is_knockout(first - 1) and first > 1:
        raise EventError("nobody can join a knockout that is under way")
    enter(folder, names, first, visitor)
    return _drawn_again(event, first, read)


def leave(folder: str, names: Sequence[str], number: int | None, read: Reader = results_in) -> AttendanceChange:
    event = load_event(folder, read)
    withdraw(folder, names, first := _first_affected(event, number))
    return _drawn_again(event, first, read)


def _first_affected(event: Event, number: int | None) -> int:
    if number is not None and number <= event.last_begun:
        raise EventError(
            f"round {event.last_begun} has begun, so the earliest change is in round {event.last_begun + 1}"
        )
    return number or event.first_to_change


def _drawn_again(event: Event, first: int, read: Reader) -> AttendanceChange:
    again = draw_again(event.folder, first, read).rounds if first in event.rounds else []
    earlier = event.rounds.get(first - 1)
    return AttendanceChange(first, again, earlier.number if earlier and not earlier.played else None)
