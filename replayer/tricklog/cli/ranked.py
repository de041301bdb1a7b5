"""What the commands that rank have in common."""

from collections.abc import Iterable
from functools import partial

from tricklog.cli.batch import cores
from tricklog.cli.console import complain, show
from tricklog.events.club import club_of
from tricklog.events.event import Event, load_event, results_in
from tricklog.events.plan import is_event
from tricklog.events.ranks.season import Night, in_order, night_paths, nights_in
from tricklog.store.inputs import Reading
from tricklog.store.workers import start_worker
from tricklog.views.terminal.text import wrapped

_NIGHTS_WORTH_A_POOL = 8


def event_in(folder: str, how: Reading) -> Event:
    event = load_event(folder, partial(results_in, how=how))
    for error in event.unread.values():
        complain(str(error), *getattr(error, "__notes__", ()))
    return event


def event_named(paths: list[str], how: Reading, pairs: bool) -> Event | None:
    """The event that these paths are, unless its single players are to be ranked as pairs."""
    event = event_in(paths[0], how) if len(paths) == 1 and is_event(paths[0]) else None
    return event if event and (event.plan.in_pairs or not pairs) else None


def nights_of(season: str, how: Reading, jobs: int | None = None) -> list[Night]:
    paths, read = night_paths(season), partial(nights_in, club=club_of(season), how=how)
    if len(paths) < _NIGHTS_WORTH_A_POOL or cores(jobs) == 1:
        nights = in_order(map(read, paths))
    else:
        from concurrent.futures import ProcessPoolExecutor

        first = read(paths[0])  # it loads all that the workers need, where they are forked from this process
        with ProcessPoolExecutor(cores(jobs), initializer=start_worker) as pool:
            nights = in_order([first, *pool.map(read, paths[1:])])
    for message in (own for night in nights for own in night.unread):
        complain(message)
    return nights


def remark(notes: Iterable[str], warnings: Iterable[str], aside: bool) -> None:
    """With `aside`, they go to standard error, clear of the data."""
    for label, text in [*(("note: ", own) for own in notes), *(("warning: ", own) for own in warnings)]:
        if aside:
            complain(label + text)
        else:
            show(wrapped(text, "yellow", label))
