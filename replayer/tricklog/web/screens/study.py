"""The Study: any hand of the club's on the card table, to annotate or to go on entering."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import Future
from threading import Lock
from typing import Any, NotRequired, TypedDict, get_args

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from tricklog.formats.files import FileError
from tricklog.table.annotations import Annotate, Overtaken, annotated, outcome_of
from tricklog.table.draft import Draft
from tricklog.table.moments import Address, Gone, find_moment
from tricklog.table.shorthand import Mistyped, Refused
from tricklog.table.tapping.taps import tapped
from tricklog.views.data.study import Kind, Thought, thought
from tricklog.views.data.study_notes import NoteData, change_words, notes_data
from tricklog.views.data.taps import asked_data
from tricklog.views.page.steps import hands_data
from tricklog.views.words import story
from tricklog.views.words.findings import aloud, as_sentence
from tricklog.web.games import Opened, OutOfDate, Sent
from tricklog.web.screens.shared_hand import links_to_game
from tricklog.web.screens.study_requests import annotation_in, list_in, moment_in, value_in
from tricklog.web.visit import Visit

_MOST_UNDONE = 200
_CHANGING = Lock()  # so that the list of what can be undone is in the order that the changes were made


class GameData(TypedDict):
    version: str
    hands: list[dict[str, Any]]  # for the card table
    notes: list[dict[str, NoteData]]
    asked: dict[str, Any] | None
    is_open: bool
    undoes: str | None  # the change that Undo would take back, in words
    links: int  # how many lead to hands of this game


class MomentAddress(TypedDict):
    index: int
    ref: Address


class Reply(TypedDict):
    game: GameData
    made: NotRequired[str]  # the version that this request made, if it can be undone
    place: NotRequired[MomentAddress]  # where to look now
    error: NotRequired[str]
    theirs: NotRequired[str | None]  # what has been saved from elsewhere, in place of what the page showed


def screen(visit: Visit) -> Response:
    report = _opened(visit).draft.report
    if report.rules is None:
        raise FileError("this game's record cannot be read")
    file = os.path.relpath(visit.game[0], visit.site.folder)
    return visit.desk_page("study.html", title=story.game_title(report), line_up=story.sides(report), file=file)


def state(visit: Visit) -> Response:
    return JSONResponse(_game_data(visit))


async def think(visit: Visit) -> Response:
    """It holds no thread while the solver works."""
    job = await run_in_threadpool(_start_thinking, visit)
    return JSONResponse(await asyncio.wrap_future(job))


def _start_thinking(visit: Visit) -> Future[Thought]:
    sent, draft = visit.json(), _opened(visit).draft
    if sent.get("kind") not in get_args(Kind):
        raise HTTPException(400, f"The kind is one of {', '.join(get_args(Kind))}.")
    try:
        index, at = find_moment(draft.report, moment_in(sent))
    except Gone as why:
        raise HTTPException(409, as_sentence(str(why))) from None
    if draft.report.hands[index].state is None:
        raise HTTPException(422, "This hand cannot be replayed, so it cannot be analysed.")
    return visit.site.thinker.start(thought, sent["kind"], draft.rows, draft.reading.rules, index, at)


def change(visit: Visit) -> Response:
    actions = {"enter": _enter, "undo": _undo}
    action = actions.get(value_in(visit.json(), "do", str), _annotate)
    try:
        return JSONResponse(action(visit))
    except Overtaken as clash:
        return JSONResponse(Reply(game=_game_data(visit), error=as_sentence(str(clash)), theirs=clash.theirs), 409)
    except Gone as why:
        return JSONResponse(Reply(game=_game_data(visit), error=as_sentence(str(why))), 409)
    except OutOfDate:
        words = "The record has been changed somewhere else. This page now shows it as it is."
        return JSONResponse(Reply(game=_game_data(visit), error=words), 409)
    except Refused as error:
        raise HTTPException(422, aloud(error.finding, None)) from None
    except Mistyped as error:
        raise HTTPException(422, as_sentence(str(error))) from None


def _annotate(visit: Visit) -> Reply:
    command = annotation_in(visit.json())
    before, made = _make(
        visit, None, lambda draft: annotated(draft, command), lambda draft: change_words(draft.report, command)
    )
    reply = _reply(visit, made)
    if before and not isinstance(command, Annotate):
        outcome = outcome_of(before.report, command)
        reply["place"] = MomentAddress(index=outcome.hand, ref=outcome.at)
    return reply


def _enter(visit: Visit) -> Reply:
    sent = visit.json()
    words = list_in(sent, "words", str)
    _, made = _make(
        visit, value_in(sent, "version", str), lambda draft: tapped(draft, words), lambda _: "the last entry"
    )
    return _reply(visit, made)


def _make(
    visit: Visit, version: str | None, change: Callable[[Draft], Draft], in_words: Callable[[Draft], str]
) -> tuple[Draft | None, str | None]:
    """Give the game as it was before, and the version that can be undone. A request sent again gives neither."""
    changed: list[tuple[Draft, Draft]] = []

    def change_and_note(draft: Draft) -> Draft:
        changed.append((draft, change(draft)))
        return changed[0][1]

    with _CHANGING:
        made = visit.site.games.enter(*visit.game, _sent(visit, version), change_and_note)
        if not changed:
            return None, None
        [(before, after)] = changed
        if after.rows == before.rows:
            return before, None
        undone = _undone(visit)
        undone.append((made, before.rows, in_words(before)))
        del undone[:-_MOST_UNDONE]
    return before, made


def _undo(visit: Visit) -> Reply:
    version, undone = value_in(visit.json(), "version", str), _undone(visit)
    sent = _sent(visit, version)

    def as_it_was(draft: Draft) -> Draft:
        if not undone or undone[-1][0] != version:
            raise Mistyped("there is nothing to undo")
        return Draft.of(draft.file, draft.reading, undone[-1][1])

    with _CHANGING:
        if not visit.site.games.already_taken(sent):
            visit.site.games.enter(*visit.game, sent, as_it_was)
            undone.pop()
    return _reply(visit, None)


def _sent(visit: Visit, version: str | None) -> Sent:
    content = visit.json()
    return Sent(sender=visit.link, id=value_in(content, "id", str), version=version, content=content)


def _undone(visit: Visit) -> list[tuple[str, list[str], str]]:
    """For each change: the version that it made, the rows before it, and what it was."""
    path, number, _ = visit.game
    return visit.site.undone.setdefault((path, number), [])


def _opened(visit: Visit) -> Opened:
    return visit.site.games.open(*visit.game)


def _reply(visit: Visit, made: str | None) -> Reply:
    reply = Reply(game=_game_data(visit))
    if made:
        reply["made"] = made
    return reply


def _game_data(visit: Visit) -> GameData:
    opened = _opened(visit)
    draft = opened.draft
    return GameData(
        version=opened.version,
        hands=hands_data(draft.report, to_edit=True),
        notes=notes_data(draft.report),
        asked=asked_data(draft),
        is_open=draft.open_hand is not None,
        undoes=next((words for made, _, words in _undone(visit)[-1:] if made == opened.version), None),
        links=len(links_to_game(visit)),
    )
