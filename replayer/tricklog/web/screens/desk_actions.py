"""What the desk's buttons do. Each gives a sentence on what was done."""

from collections.abc import Callable
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.responses import Response

from tricklog.events import attendance, finishing, mending
from tricklog.events.draws import seating
from tricklog.events.entries import change_settings
from tricklog.events.event import EventError
from tricklog.formats.files import FileError
from tricklog.formats.name_lists import names_in
from tricklog.record.problems import Problem
from tricklog.record.words import listed
from tricklog.views.words.club import events as words
from tricklog.views.words.problems import for_anyone
from tricklog.web.night import Night
from tricklog.web.screens import desk
from tricklog.web.versions import Part
from tricklog.web.visit import Visit


class Action(NamedTuple):
    run: Callable[[Visit, Night], str]
    tab: str  # the page that it leads back to
    rests_on: tuple[Part, ...] = ("seats",)  # what the person must have seen as it now is
    shows_its_round: bool = False


def act(visit: Visit) -> Response:
    name, night = visit.request.path_params["action"], visit.night
    if name not in _ACTIONS:
        raise HTTPException(404)
    action = _ACTIONS[name]
    try:
        with night.desk_lock:
            if version := visit.text("version"):
                night.versions.check(version, night.event(), action.rests_on)
            if name == "finish" and _finish_needs_a_question(visit, night):
                return visit.go(f"/night/{night.id}/finish")
            notice = action.run(visit, night)
    except FileError as error:
        return desk.screen(visit, action.tab, error)
    number = visit.number("round") if action.shows_its_round else None
    return visit.go(f"/night/{night.id}/{action.tab}{f'?round={number}' if number else ''}", notice)


def _draw(visit: Visit, night: Night) -> str:
    event, opened = night.event(), night.open_round(night.event())
    if visit.number("round") != event.next_round:  # as when the button is pressed twice
        raise EventError(f"round {visit.number('round')} is drawn already")
    if opened and "opened" not in night.marks.data:
        night.open(opened.number)  # or the tables would move on before the desk has looked at the draw
    event, rounds = seating.draw_next(night.folder, bool(visit.text("all")), night.cache.read)
    if not opened:
        night.open(rounds[0])
    return f"Round {rounds[0]} is drawn. {words.how_good(event, rounds[-1])}"


def _again(visit: Visit, night: Night) -> str:
    event, rounds = seating.draw_again(night.folder, visit.number("round"), night.cache.read)
    if rounds:
        night.note_basis(event, rounds[0])
    return f"Round {rounds[0]} is drawn again. {words.how_good(event, rounds[-1])}" if rounds else "No round is left."


def _let_stand(visit: Visit, night: Night) -> str:
    night.note_basis(night.event(), _round(visit, night))
    return "The draw stands as it is."


def _open(visit: Visit, night: Night) -> str:
    night.open(number := _round(visit, night))
    visit.site.note(tonight=night.id)
    return f"Round {number} is open. Each table's card now leads to its game in this round."


def _confirm(visit: Visit, night: Night) -> str:
    number = _round(visit, night)
    tables = night.event().rounds[number].tables.items()
    night.signal(number, {n: game for n, game in tables if night.status(number, n, game) == "unconfirmed"}, "confirm")
    return "Those results are confirmed."


def _clock(visit: Visit, night: Night) -> str:
    night.set_clock(minutes := 0 if visit.text("stop") else visit.number("minutes") or 0)
    return f"The clock is running, with {minutes} minutes for each round." if minutes else "The clock is off."


def _add(visit: Visit, night: Night) -> str:
    names = names_in(visit.text("name"))
    if not names:
        raise EventError("type the name first")
    change = attendance.add(night.folder, names, visit.number("round"), bool(visit.text("visitor")), night.cache.read)
    return " ".join(words.changed([own.name or " & ".join(own.players) for own in names], change, joining=True))


def _withdraw(visit: Visit, night: Night) -> str:
    change = attendance.leave(night.folder, [visit.text("leaver")], visit.number("round"), night.cache.read)
    return " ".join(words.changed([visit.text("leaver")], change, joining=False))


def _swap(visit: Visit, night: Night) -> str:
    one, other = visit.text("one"), visit.text("other")
    event, [number] = seating.swap(night.folder, one, other, visit.number("round"), night.cache.read)
    return f"{one} and {other} have changed places in round {number}. {words.how_good(event, number)}"


def _finish_needs_a_question(visit: Visit, night: Night) -> bool:
    event = night.event()
    return bool(event.last_begun and event.in_play) and not visit.text("sure")


def _finish(visit: Visit, night: Night) -> str:
    return for_anyone(Problem(words.finished(finishing.finish(night.folder, night.cache.read))), night.folder)


def _take_up(visit: Visit, night: Night) -> str:
    return words.taken_up(finishing.take_up(night.folder, night.cache.read))


def _discard_late(visit: Visit, night: Night) -> str:
    visit.site.late.remove(visit.text("entry"))
    return "That entry is thrown away."


def _restore(visit: Visit, night: Night) -> str:
    number, table = visit.number("round") or 0, visit.number("table")
    last_seen = night.seats_last_seen(number, table)
    players = mending.restore_record(night.folder, number, table, night.cache.read, last_seen)
    told = f"The record is there again, for {listed(players)}."
    if table is None or players == last_seen:
        return told
    return f"{told} Their seats are a guess, so check who partners whom. Players can swap two seats."


def _choose_record(visit: Visit, night: Night) -> str:
    take_other = visit.text("keep") == "other"
    conflict = mending.choose_record(night.folder, visit.text("conflict"), take_other=take_other, read=night.cache.read)
    return f"{words.place_of(conflict)} has one record now. The other is set aside."


def _one_more(visit: Visit, night: Night) -> str:
    change_settings(night.folder, {"rounds": (number := night.event().next_round)})
    return f"The night now has {number} rounds."


def _round(visit: Visit, night: Night) -> int:
    if (number := visit.number("round")) is None or number not in night.event().rounds:
        raise EventError("that round is not drawn")
    return number


_ACTIONS = {
    "draw": Action(_draw, "tables", shows_its_round=True),
    "again": Action(_again, "tables", shows_its_round=True),
    "let-stand": Action(_let_stand, "tables", rests_on=("seats", "results")),
    "open": Action(_open, "tables"),
    "confirm": Action(_confirm, "tables", rests_on=("seats", "results"), shows_its_round=True),
    "clock": Action(_clock, "tables", rests_on=()),
    "one-more": Action(_one_more, "tables"),
    "discard-late": Action(_discard_late, "tables", rests_on=()),
    "restore": Action(_restore, "tables", rests_on=(), shows_its_round=True),
    "choose-record": Action(_choose_record, "tables", rests_on=()),
    "add": Action(_add, "players"),
    "withdraw": Action(_withdraw, "players"),
    "swap": Action(_swap, "players"),
    "finish": Action(_finish, "standings", rests_on=("seats", "results")),
    "take-up": Action(_take_up, "tables"),
}
