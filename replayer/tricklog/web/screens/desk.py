"""The desk's pages for one night."""

import time
from collections import Counter
from typing import Any

from markupsafe import Markup
from starlette.exceptions import HTTPException
from starlette.responses import Response

from tricklog.events.changes import finishing
from tricklog.events.entries import alike
from tricklog.events.event import Event
from tricklog.events.gaps import GapError
from tricklog.events.ranks.standings import event_standings
from tricklog.formats.files import FileError
from tricklog.views.data.records_compared import compared
from tricklog.views.page.render import event_page
from tricklog.views.paper.render import PARTS
from tricklog.views.paper.render import paper as paper_pages
from tricklog.views.words.club import folder
from tricklog.views.words.problems import at_the_desk
from tricklog.web.night import ServedNight
from tricklog.web.screens.seats import Seat
from tricklog.web.site import Site
from tricklog.web.stored.keys import BOARD, DESK
from tricklog.web.stored.late import LateEntry
from tricklog.web.visit import Visit, download, html, printable

_TABS = ("tables", "typing", "players", "standings", "print", "finish", "copies")


def screen(visit: Visit, tab: str | None = None, error: FileError | None = None) -> Response:
    tab = tab or visit.request.path_params.get("tab", "tables")
    if tab not in _TABS:
        raise HTTPException(404)
    night, number = visit.night, None if error else visit.number("round")
    values = _values(visit.site, night, number)
    values |= {"tab": tab, "asked": number or "", "now": time.time()}
    event, round_ = values["event"], values["round"]
    if tab == "tables":
        values["live"] = Markup(_live(values))
    elif tab == "typing":
        values["versions"] = {
            table: _version(visit.site, night, round_.number, table) for table in (round_.tables if round_ else ())
        }
    elif tab == "players":
        values["alike"] = alike(event.plan, event.club)
    elif tab == "standings":
        values["standings"] = event_standings(event)
    elif tab == "copies":
        values["comparisons"] = [compared(conflict, event, visit.site.how) for conflict in event.conflicts]
    elif tab == "finish":
        values["to_drop"] = finishing.rounds_to_drop(event)
    return visit.desk_page(f"desk_{tab}.html", error, **values)


async def events(visit: Visit) -> Response:
    site, number = visit.site, visit.number("round")

    def live() -> str:
        return _live(_values(site, visit.night, number))

    return visit.streams.response(f"{visit.request.url.path} {number}", live, visit.is_still_allowed)


def paper(visit: Visit) -> Response:
    parts = [part for part in visit.texts("only") if part in PARTS]
    try:
        return printable("".join(paper_pages(visit.night.event(), parts, visit.number("round"))))
    except FileError as error:
        return screen(visit, "print", error)


def published(visit: Visit) -> Response:
    night = visit.night
    return download(visit.site.errands.start(event_page, night.folder).result(), night.event().plan.name)


def _live(values: dict[str, Any]) -> str:
    """Every open page is sent the same, so each page's script gives these forms its own id."""
    return html("desk_live.html", **values | {"form_id": "", "tab": "tables"})


def _late(site: Site, night: ServedNight, event: Event) -> tuple[Counter[tuple[int, int]], list[LateEntry]]:
    """How many late entries each round and table has; and those whose game is no longer there."""
    counts, homeless = Counter[tuple[int, int]](), []
    for entry in site.late.waiting():
        round_ = event.rounds.get(entry.round)
        if entry.night == night.id and round_ and entry.table in round_.tables:
            counts[entry.round, entry.table] += 1
        elif entry.night == night.id or entry.night not in site.event_folders():
            homeless.append(entry)
    return counts, homeless


def _values(site: Site, night: ServedNight, number: int | None) -> dict[str, Any]:
    event = night.event()
    opened, printed = night.desk.open_round(event), site.preferences.data.get("printed_for")
    # A lost record and a copy that differs each have a banner of their own, with the way to put them right.
    errors = [error for error in (night.cache.problem, *event.unread.values()) if error]
    unread = [error.problem for error in errors if not isinstance(error, GapError)]
    problems = [*unread, *event.warnings, *folder.warnings((), event.unseated)]
    late, homeless = _late(site, night, event)
    return {
        "version": night.versions.of(event),
        "was_stopped": finishing.was_stopped(event),
        "late": late,
        "homeless": homeless,
        "late_elsewhere": {entry.night for entry in site.late.waiting() if entry not in homeless} - {night.id},
        "here": f"{site.path(DESK)}/night/{night.id}",
        "home": site.path(DESK),
        "board": site.path(BOARD),
        "night": night,
        "event": event,
        "opened": opened,
        "round": event.rounds.get(number or 0, opened),
        "is_tonight": night is site.tonight(),
        "has_cards": bool(printed),
        "address_has_changed": printed and site.lets_phones_in and printed != site.address,
        "phones_shut_out": printed and not site.lets_phones_in and not printed.startswith(site.address),
        "problems": [at_the_desk(problem, night.folder) for problem in problems],
        "notes": [at_the_desk(note, night.folder) for note in folder.folder_notes(event)],
    }


def _version(site: Site, night: ServedNight, number: int, table: int) -> str | None:
    event = night.cache.latest
    game = event.rounds[number].tables[table]
    seat = Seat("", True, game.file, game.number, night, event, number, table)
    return site.games.open(game.file, game.number, seat.rules).version if seat.is_a_record and game.kind else None
