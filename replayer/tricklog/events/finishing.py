"""End an event early, and take it up again. Rounds that were drawn and not begun are kept meanwhile."""

import os
import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from tricklog.events.draws.seating import draw_again, take_back
from tricklog.events.entries import change_settings
from tricklog.events.event import Event, EventError, Reader, load_event, results_in
from tricklog.events.plan import EVENT_FILE, event_settings
from tricklog.events.rounds import Round
from tricklog.formats.files import FileError, cause, text_blocks
from tricklog.store.files import locked, write
from tricklog.store.together import write_together

# Hidden, so that no search of the folder finds these records.
_DROPPED = ".dropped-rounds"


class Finished(NamedTuple):
    event: Event
    dropped: list[int]


class TakenUp(NamedTuple):
    restored: list[int]  # with the seats that they had
    drawn_again: list[int]  # since somebody has come or gone meanwhile


def rounds_to_drop(event: Event) -> list[int]:
    return [number for number in event.rounds if number > event.last_begun]


@lru_cache(8)
def was_stopped(event: Event) -> bool:
    try:
        return "stopped" in event_settings(event.folder).data
    except FileError:
        return False


def finish(folder: str, read: Reader = results_in) -> Finished:
    """End the event with the last round that has begun."""
    event_settings(folder)
    with locked(os.path.join(folder, EVENT_FILE)):
        event = load_event(folder, read)
        last = event.last_begun
        if not last:
            raise EventError("nothing has been played yet")
        if event.is_knockout(last) and event.plan.finals:
            raise EventError("the finals have begun, and the event ends with them")
        dropped = rounds_to_drop(event)
        if dropped:
            _keep_draws(folder, [event.rounds[number] for number in dropped])
            take_back(folder, last + 1, read)
        change_settings(folder, {"stopped": last})
        return Finished(load_event(folder, read), dropped)


def take_up(folder: str, read: Reader = results_in) -> TakenUp:
    """Go on with an event that was finished early."""
    event_settings(folder)
    with locked(os.path.join(folder, EVENT_FILE)):
        if "stopped" not in event_settings(folder).data:
            raise EventError("this event was not finished early, so there is nothing to take up")
        first = load_event(folder, read).next_round
        kept = [path for path in _kept_draws(folder) if _round_of(path) >= first]
        # The draws go back first, so that a kill cannot leave the event open without them.
        texts = {os.path.join(folder, path.name): "".join(text_blocks(str(path))) for path in kept}
        write_together(folder, texts, {})
        change_settings(folder, {"stopped": None})
        _forget_draws(folder)

        event = load_event(folder, read)
        restored = [number for number in event.rounds if number >= first]
        outdated = [number for number in restored if not _seats_all_present(event, event.rounds[number])]
        if not outdated:
            return TakenUp(restored, [])
        again = draw_again(folder, outdated[0], read).rounds
        return TakenUp([number for number in restored if number < outdated[0]], again)


def _seats_all_present(event: Event, round_: Round) -> bool:
    seated = {*round_.byes, *(name for players in round_.seating.values() for name in players)}
    present = {name for entry in event.plan.present(round_.number) for name in entry.players}
    return seated <= present if event.is_knockout(round_.number) else seated == present


def _keep_draws(folder: str, rounds: list[Round]) -> None:
    _forget_draws(folder)
    try:
        Path(folder, _DROPPED).mkdir(exist_ok=True)
    except OSError as error:
        raise FileError(f"cannot write in {folder}: {cause(error)}") from error
    for path in {game.file for round_ in rounds for game in round_.drawn}:
        write(os.path.join(folder, _DROPPED, os.path.basename(path)), text_blocks(path))


def _kept_draws(folder: str) -> list[Path]:
    return sorted(Path(folder, _DROPPED).glob("round-*.tgn"))


def _round_of(path: Path) -> int:
    number = re.match("round-([0-9]+)", path.name)
    return int(number[1]) if number else 0


def _forget_draws(folder: str) -> None:
    """They hold seats only: a record with anything written in it is never dropped."""
    try:
        for path in _kept_draws(folder):
            path.unlink()
    except OSError as error:
        raise FileError(f"cannot write in {folder}: {cause(error)}") from error
