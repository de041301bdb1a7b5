"""A table's game: its page, its state, and its entries. The desk has the same routes for any game."""

import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import Any

from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from tricklog.events.results import game_result
from tricklog.formats.files import FileError
from tricklog.store.files import signature
from tricklog.table.draft import Draft
from tricklog.table.shorthand import Mistyped, Refused
from tricklog.table.tapping.entries import NotAllowed, entered, taken_back
from tricklog.table.tapping.taps import tapped
from tricklog.views.data.table import table_data
from tricklog.views.data.taps import asked_data
from tricklog.views.words.club import events as words
from tricklog.views.words.club.choices import on_a_screen
from tricklog.views.words.findings import as_sentence, worded
from tricklog.web.games import OutOfDate, Sent
from tricklog.web.kept.keys import BOARD, DESK
from tricklog.web.night import SIGNALS
from tricklog.web.screens.seats import Seat, seat_of
from tricklog.web.visit import Visit, page

MOST_LINES = 200


def screen(visit: Visit) -> Response:
    seat = seat_of(visit)
    back = (
        f"{visit.hall.path(DESK)}/night/{seat.night.id}?round={seat.round}"
        if visit.link == DESK and seat.night
        else None
    )
    board = visit.hall.path(BOARD) if seat.night else None
    study = f"{visit.hall.path(DESK)}/study/{visit.hall.id_of(seat.file)}-{seat.number}" if back and seat.file else None
    return page("table.html", now=time.time(), back=back, board=board, study=study)


def state(visit: Visit) -> Response:
    # A page that its stream has just told of a change need not have the folder searched again.
    return JSONResponse(_state(visit, seat_of(visit, look_again="told" not in visit.request.query_params)))


async def events(visit: Visit) -> Response:
    def sign() -> str:
        seat = seat_of(visit, look_again=False)
        marks = (
            (seat.night.signals(seat.round, seat.table), seat.night.marks.data.get("clock_ends"))
            if seat.night
            else None
        )
        ahead = _onward(seat), seat.event and seat.event.plan.rounds
        return str(hash(repr([seat.file, seat.file and signature(seat.file), marks, ahead, visit.hall.answers])))

    return visit.streams.response(visit.request.url.path, sign, visit.is_still_allowed)


def entries(visit: Visit) -> Response:
    sent, change = _entry(visit)
    games, seat = visit.hall.games, seat_of(visit, look_again=False)
    try:
        version = games.already_taken(sent)
        if version is None:
            if not (seat.file and seat.is_a_record and _version(visit, seat) == sent.version):
                seat = seat_of(visit)
            if not (seat.file and seat.is_a_record):
                raise OutOfDate("There is no game here that can be changed.")
            trail = f"changed on {datetime.now():%Y-%m-%d at %H:%M} from {seat.name}"
            version = games.enter(
                seat.file, seat.number, seat.rules, sent, lambda own: change(own, trail, seat.is_director)
            )
            _note_result(visit, seat, "Ruling" not in str(sent.content))
    except OutOfDate as why:
        return JSONResponse(_state(visit, seat) | {"error": str(why)}, 409)
    except Mistyped as error:
        reason = worded(error.finding).message if isinstance(error, Refused) else str(error)
        return JSONResponse({"error": as_sentence(reason)}, 403 if isinstance(error, NotAllowed) else 422)
    except FileError as error:
        reason = f"The laptop could not save this: {str(error).rpartition(': ')[2]}"
        return JSONResponse({"error": f"{on_a_screen(reason, visit.hall.folder)} Tell the organiser."}, 507)
    return JSONResponse(_state(visit, seat) | {"entered": version})


def signals(visit: Visit) -> Response:
    sent, seat = visit.json(), seat_of(visit)
    if sent.get("signal") not in SIGNALS:
        raise HTTPException(400, f"A signal is one of {', '.join(SIGNALS)}.")
    now = _state(visit, seat)
    is_of_the_result = sent["signal"] in ("confirm", "dispute")
    if not (seat.night and seat.game) or (
        is_of_the_result and (sent.get("version") != now["version"] or not now["over"])
    ):
        return JSONResponse(now | {"error": "The game has changed. Look at it again."}, 409)
    seat.night.signal(seat.round, {seat.table: seat.game}, sent["signal"])
    return JSONResponse(_state(visit, seat))


def _entry(visit: Visit) -> tuple[Sent, Callable[[Draft, str, bool], Draft]]:
    sent = visit.json()
    id_, version, lines = sent.get("id"), sent.get("version"), sent.get("lines", [])
    afresh, undo = sent.get("afresh") is True, sent.get("undo") is True
    if not isinstance(id_, str | int) or not 0 < len(str(id_)) <= 200 or "version" not in sent:
        raise HTTPException(400, "An entry needs an id of up to 200 characters, and a version.")
    if taps := sent.get("taps"):
        if not (isinstance(taps, list) and all(isinstance(own, str) for own in taps)):
            raise HTTPException(400, "The taps are a list of texts.")
        return Sent(visit.link, str(id_), str(version), taps), lambda draft, *_: tapped(draft, taps)
    if (
        not isinstance(lines, list)
        or not all(isinstance(own, str) for own in lines)
        or undo == any(map(str.strip, lines))
    ):
        raise HTTPException(400, "An entry has a list of lines, or else undo.")
    if len(lines) > MOST_LINES:
        raise HTTPException(413)
    lines = [own for own in lines if own.strip()]

    def change(draft: Draft, trail: str, by_director: bool) -> Draft:
        if draft.report.rules is None:
            raise Mistyped("this game's record cannot be read, so the desk must mend it first")
        return taken_back(draft, trail, by_director) if undo else entered(draft, lines, trail, by_director, afresh)

    return Sent(visit.link, str(id_), str(version), [lines, afresh]), change


def _version(visit: Visit, seat: Seat) -> str | None:
    try:
        return visit.hall.games.open(seat.file or "", seat.number, seat.rules).version
    except FileError:
        return None


def _note_result(visit: Visit, seat: Seat, may_confirm: bool) -> None:
    """So that the next entry finds the right round open. A result that the desk enters needs nobody to confirm it."""
    if seat.night and seat.event and seat.file:
        report = visit.hall.games.open(seat.file, seat.number, seat.rules).draft.report
        if report.progress.over or (seat.game and seat.game.finished):
            game = game_result(report)._replace(number=seat.number)
            seat.event.rounds[seat.round].tables[seat.table] = game
            if may_confirm and seat.is_director and game.finished and not game.unsettled:
                with suppress(FileError):
                    seat.night.signal(seat.round, {seat.table: game}, "confirm")


def _state(visit: Visit, seat: Seat) -> dict[str, Any]:
    data: dict[str, Any] = {"version": "", "record": None, "totals": [], "wanted": None, "over": False, "hands": []}
    data |= {"director": seat.is_director, "table": seat.table, "round": seat.round, "onward": _onward(seat)}
    game, night = seat.game, seat.night
    if night and seat.event:
        data |= {"event": seat.event.plan.name, "night": night.id, "clock_ends": night.marks.data.get("clock_ends")}
        data |= {
            "signals": {name: bool(night.signals(seat.round, seat.table).get(name)) for name in ("calling", "disputed")}
        }
        data["confirmed"] = bool(game and night.is_confirmed(seat.round, seat.table, game))
        data["last_round"] = seat.event.is_all_drawn and seat.round == seat.event.next_round - 1
    if seat.file is None:
        return data | {"idle": "There is no game at this table just now. This page will change when there is."}
    if not seat.is_a_record and game:
        totals = [side[0].total for side in game.sides]
        return data | {"totals": totals, "idle": "This game's result came from a sheet, and can be changed only there."}
    opened = visit.hall.games.open(seat.file, seat.number, seat.rules)
    report = opened.draft.report
    if report.rules is None:
        return data | {"version": opened.version, "idle": "This game's record cannot be read. Tell the organiser."}
    asked = {"asked": asked_data(opened.draft, True)} if "cards" in visit.request.query_params else {}
    unlikely = bool(report.final and not report.hands and not report.rules.can_end_with(report.final))
    return data | table_data(opened.draft, seat.is_director) | {"version": opened.version, "unlikely": unlikely} | asked


def _onward(seat: Seat) -> dict[str, Any] | None:
    """Where those who last played at this table go: after this game, or in this round until it begins here."""
    if seat.event is None:
        return None
    game = seat.game
    number = seat.round if game and game.begun else seat.round - 1
    return words.onward(seat.event, number, seat.table) if not game or game.finished or not game.begun else None
