"""Every route, with the link whose key opens it and the most that may be sent to it."""

from collections.abc import Awaitable, Callable
from concurrent.futures import BrokenExecutor
from inspect import iscoroutinefunction
from typing import Any

from anyio import CapacityLimiter
from anyio.to_thread import run_sync
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from tricklog.formats.files import FileError
from tricklog.record.problems import Problem
from tricklog.views.page import templates
from tricklog.views.words.problems import for_anyone
from tricklog.web.forms import once
from tricklog.web.guard import Guard
from tricklog.web.screens import (
    board,
    club,
    desk,
    desk_actions,
    members,
    phones,
    shared_hand,
    studies,
    study,
    table,
    uploads,
)
from tricklog.web.site import Site
from tricklog.web.stored.keys import kind_of
from tricklog.web.streams import Streams
from tricklog.web.visit import HERE, Visit, page
from tricklog.web.workers import MOST_JOBS, Busy

ENTRY_SIZE, FORM_SIZE, UPLOAD_SIZE = 64 * 1024, 256 * 1024, 16 * 1024 * 1024
_NOT_FOUND = "This link leads nowhere. Scan the code on your table's card again, or ask the organiser for a new one."
_NO_HAND = "This link to a hand has been withdrawn, or was not copied whole. Ask for a new one."
_NO_RECORD = (
    "That record has been moved, renamed or deleted, or this link is not right. "
    "Anything that you had typed is kept in this browser, and is saved if the record comes back."
)
_BUSY = f"The laptop is busy with {MOST_JOBS} slow jobs already. Try this again in a minute."
_WORKER_DIED = "The laptop stopped while it was working that out. Try it again."
_NIGHT, _GAME = "/night/{night}", "/night/{night}/game/{round:int}/{table:int}"
_OF_A_GAME: list[tuple[str, str, Any]] = [
    ("GET", "", table.screen), ("GET", "/state", table.state), ("GET", "/events", table.events),
    ("POST", "/entries", table.entries), ("POST", "/signals", table.signals),
]  # fmt: skip
ROUTES: dict[str, list[tuple[str, str, Any]]] = {
    "table": _OF_A_GAME,
    "board": [("GET", "", board.screen), ("GET", "/state", board.state), ("GET", "/events", board.events)],
    "hand": [("GET", "", shared_hand.screen)],
    "desk": [
        ("GET", "", club.home),
        ("GET", "/club", club.screen),
        ("GET", "/ladder", club.ladder),
        ("FORM", "/ladder", club.join_names),
        ("GET", "/ladder.html", club.ladder_page),
        ("GET", "/new-night", club.new_night),
        ("FORM", "/new-night", club.start_night),
        ("FORM", "/made-up-night", club.made_up_night),
        ("GET", "/new-game", club.new_game),
        ("FORM", "/new-game", club.start_game),
        ("UPLOAD", "/files", uploads.receive),
        ("GET", "/files/{file}", uploads.screen),
        ("FORM", "/files/{file}", uploads.keep),
        ("FORM", "/set-aside", uploads.set_aside),
        ("GET", "/members", members.screen),
        ("GET", "/search", members.search),
        ("GET", "/study", studies.screen),
        ("FORM", "/study", studies.begin),
        ("GET", "/study/{game}", study.screen),
        ("GET", "/study/{game}/state", study.state),
        ("POST", "/study/{game}/changes", study.change),
        ("POST", "/study/{game}/thoughts", study.think),
        ("POST", "/study/{game}/links", shared_hand.make_link),
        ("POST", "/study/{game}/withdraw-links", shared_hand.withdraw_links),
        ("GET", "/phones", phones.screen),
        ("FORM", "/phones", phones.let_in),
        ("FORM", "/keys", phones.renew),
        ("GET", "/cards", phones.cards),
        ("GET", _NIGHT, desk.screen),
        ("GET", _NIGHT + "/events", desk.events),
        ("GET", _NIGHT + "/paper", desk.paper),
        ("GET", _NIGHT + "/results.html", desk.published),
        ("GET", _NIGHT + "/{tab}", desk.screen),
        ("FORM", _NIGHT + "/{action}", desk_actions.act),
        *((method, _GAME + path, handler) for method, path, handler in _OF_A_GAME),
    ],
}


class Threads:
    """Each kind of request has threads of its own, so that no rush of another kind can keep a phone waiting."""

    def __init__(self) -> None:
        self._for_entries = CapacityLimiter(2)  # two at a time, so early entries finish before later ones start
        self._for_tables = CapacityLimiter(16)
        self._for_shared_hands = CapacityLimiter(2)
        # Up to MOST_JOBS of these wait for the worker that does the desk's errands.
        self._for_the_rest = CapacityLimiter(MOST_JOBS + 16)

    def for_handler(self, handler: object) -> CapacityLimiter:
        if handler is table.entries:
            return self._for_entries
        if any(handler is of_a_game for _, _, of_a_game in _OF_A_GAME):
            return self._for_tables
        if handler is shared_hand.screen:
            return self._for_shared_hands
        return self._for_the_rest


def application(site: Site) -> ASGIApp:
    streams = Streams(lambda: (night := site.tonight()) and night.event())
    threads = Threads()

    def endpoint(kind: str, method: str, handler: Any) -> Callable[[Request], Awaitable[Response]]:
        work = once(handler) if method == "FORM" else handler

        async def answer(request: Request) -> Response:
            link = site.keys.link(request.path_params["key"])
            if link is None or kind_of(link) != kind:
                raise HTTPException(404)
            visit = Visit(request, site, streams, link)
            if method == "POST":
                visit.body = await request.body()
            elif method != "GET":
                visit.form = await request.form(max_files=1, max_fields=3000, max_part_size=FORM_SIZE)
            try:
                if iscoroutinefunction(handler):
                    done: Response = await handler(visit)
                else:
                    done = await run_sync(work, visit, limiter=threads.for_handler(handler))
            except Busy:
                raise HTTPException(503, _BUSY) from None
            except BrokenExecutor:
                raise HTTPException(503, _WORKER_DIED) from None
            finally:
                await visit.form.close()
            return done

        return answer

    async def trouble(request: Request, error: Exception) -> Response:
        if isinstance(error, HTTPException):
            status, problem = error.status_code, Problem(error.detail)
        else:
            status, problem = 503, error.problem if isinstance(error, FileError) else Problem(str(error))
        not_found = _NOT_FOUND
        if request.url.path.startswith("/hand/"):
            not_found = _NO_HAND
        elif "/study/" in request.url.path:
            not_found = _NO_RECORD
        words = {404: not_found, 413: "That is too large to take."}.get(status) or for_anyone(problem, site.folder)
        if "text/html" in request.headers.get("accept", ""):
            return page("message.html", status, heading="That did not work", words=words)
        return JSONResponse({"error": words}, status)

    async def front_door(request: Request) -> Response:
        return page(
            "message.html", heading="Welcome", words="Scan the code on your table's card, or ask the organiser."
        )

    async def study_without_its_key(request: Request) -> Response:
        return page("study_reopen.html")

    async def shared_file(request: Request) -> Response:
        return FileResponse(templates.HERE / request.url.path.rpartition("/")[2])

    sizes = {"FORM": FORM_SIZE, "UPLOAD": UPLOAD_SIZE + ENTRY_SIZE}
    routes = [
        Route(
            f"/{kind}/{{key}}{path}",
            endpoint(kind, method, handler),
            methods=["GET" if method == "GET" else "POST"],
            max_body_size=sizes.get(method, ENTRY_SIZE),
        )
        for kind, routes_of_kind in ROUTES.items()
        for method, path, handler in routes_of_kind
    ]
    others = [
        Route("/", front_door),
        Route("/study/{game}", study_without_its_key),
        *(Route(f"/static/{name}", shared_file) for name in ("base.css", "card-table.css", "card-table.js")),
        Mount("/static", StaticFiles(directory=HERE / "static")),
    ]
    handlers = dict.fromkeys((HTTPException, FileError, ClientDisconnect), trouble)
    return Guard(Starlette(routes=[*routes, *others], exception_handlers=handlers), site)
