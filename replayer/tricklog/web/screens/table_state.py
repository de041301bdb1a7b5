"""All that a table's page is told. web/static/table/types.d.ts describes the same from the page's side."""

from typing import Any, TypedDict

from tricklog.formats.files import FileError
from tricklog.table.commands import Author, HandCommand
from tricklog.table.draft import Draft
from tricklog.table.shorthand import Mistyped
from tricklog.table.tapping.messages import parse_command
from tricklog.views.data.conflicts import ConflictData, conflict_data
from tricklog.views.data.table import table_data
from tricklog.views.data.taps import asked_data
from tricklog.views.words.club import events as words
from tricklog.web.games import Opened
from tricklog.web.screens.seats import Seat
from tricklog.web.stored.keys import DESK
from tricklog.web.stored.late import LateEntry
from tricklog.web.visit import Visit

_NO_GAME = "There is no game at this table just now. This page will change when there is."
_FROM_A_SHEET = "This game's result came from a sheet, and can be changed only there."


class GameId(TypedDict):
    """Which game an entry was made for. A table's link leads to another game in each round."""

    night: str | None
    round: int
    table: int
    players: list[str]


class NightData(TypedDict):
    clock_ends: float | None
    calling: bool
    disputed: bool
    is_last_round: bool


class LateData(TypedDict):
    id: str
    words: str
    other_players: list[str]  # those that it was entered for, if they are not the game's
    conflict: ConflictData | None  # None if it cannot go into this game


def game_id(visit: Visit, seat: Seat) -> GameId:
    opened = _opened(visit, seat)
    players = list(opened.draft.report.players) if opened else []
    return GameId(night=seat.night.id if seat.night else None, round=seat.round, table=seat.table, players=players)


def table_state(visit: Visit, seat: Seat) -> dict[str, Any]:
    opened = _opened(visit, seat)
    state = {
        "version": opened.version if opened else "",
        "record": None,
        "totals": [],
        "wanted": None,
        "over": False,
        "hands": [],
        "id": game_id(visit, seat),
        "round": seat.round,
        "director": seat.is_director,
        "night": _night_data(seat),
        "confirmed": bool(seat.night and seat.game and seat.night.desk.is_confirmed(seat.round, seat.table, seat.game)),
        "onward": onward(seat),
        "with_the_desk": [entry.id for entry in visit.site.late.waiting()],
        "late": [_late_data(entry, opened and opened.draft) for entry in late_entries(visit, seat)],
    }
    if opened and opened.draft.report.rules:
        if "cards" in visit.request.query_params:
            state["asked"] = asked_data(opened.draft, hide_cards=True)
        return state | table_data(opened.draft, seat.is_director)
    if seat.file is None:
        return state | {"idle": _NO_GAME}
    if seat.game and seat.game.kind and not seat.is_a_record:
        return state | {"idle": _FROM_A_SHEET, "totals": [side[0].total for side in seat.game.sides]}
    gaps = [gap for gap in seat.event.gaps if gap.file == seat.file] if seat.event else []
    problem = words.gap_words(gaps[0]) if gaps else "This game's record cannot be read."
    advice = "The desk's Tables page can put it right." if visit.link == DESK else "Tell the organiser."
    return state | {"idle": f"{problem} {advice}"}


def late_entries(visit: Visit, seat: Seat) -> list[LateEntry]:
    if visit.link != DESK or seat.night is None:
        return []
    return visit.site.late.at(seat.night.id, seat.round, seat.table)


def onward(seat: Seat) -> dict[str, Any] | None:
    """Where those who last played at this table go: after this game, or in this round until it begins here."""
    game = seat.game
    if seat.event is None or (game and game.begun and not game.finished):
        return None
    number = seat.round if game and game.begun else seat.round - 1
    return words.onward(seat.event, number, seat.table)


def _opened(visit: Visit, seat: Seat) -> Opened | None:
    if not (seat.file and seat.is_a_record):
        return None
    try:
        return visit.site.games.open(seat.file, seat.number, seat.rules)
    except FileError:
        return None


def _night_data(seat: Seat) -> NightData | None:
    night, event = seat.night, seat.event
    if night is None or event is None:
        return None
    signals = night.desk.signals_at(seat.round, seat.table)
    return NightData(
        clock_ends=night.desk.clock_ends,
        calling=signals.calling,
        disputed=signals.disputed,
        is_last_round=event.is_all_drawn and seat.round == event.next_round - 1,
    )


def _late_data(entry: LateEntry, draft: Draft | None) -> LateData:
    data = LateData(id=entry.id, words=entry.words, other_players=[], conflict=None)
    if draft is None or draft.report.rules is None:
        return data
    if entry.players != list(draft.report.players):
        # It names seats, so here it would score for other people.
        data["other_players"] = entry.players
        return data
    try:
        command = parse_command(entry.command, draft.report.rules)
    except Mistyped:
        return data
    if isinstance(command, HandCommand):
        data["conflict"] = conflict_data(draft, command, Author(trail="", is_director=True), at_the_desk=True)
    return data
