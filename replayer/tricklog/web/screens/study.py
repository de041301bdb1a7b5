"""The Study: any hand of the club's on the card table, to annotate or to go on entering."""

import asyncio
import os
from concurrent.futures import Future
from threading import Lock
from typing import Any, NamedTuple, NotRequired, TypedDict, get_args

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from tricklog.formats.files import FileError
from tricklog.replaying.cards.steps import Address
from tricklog.table.annotations import outcome_of
from tricklog.table.apply import apply
from tricklog.table.commands import Annotate, Annotation, Author, Choose, Gone, Overtaken, Revert
from tricklog.table.draft import Draft
from tricklog.table.moments import find_moment
from tricklog.table.refusals import Mistyped, Refused
from tricklog.views.data.study import Kind, Thought, thought
from tricklog.views.data.study_notes import NoteData, change_words, notes_data
from tricklog.views.data.taps import AskedData, asked_data
from tricklog.views.page.steps import hands_data
from tricklog.views.words import story
from tricklog.views.words.findings import aloud, as_sentence
from tricklog.web.games import Opened, OutOfDate, Sent, Undoable
from tricklog.web.screens.shared_hand import links_to_game
from tricklog.web.screens.study_requests import annotation_in, list_in, moment_in, value_in
from tricklog.web.visit import Visit

_MOST_UNDONE = 200
_AUTHOR = Author(trail="changed in the Study", is_director=True)
_CHANGING = Lock()  # so that the list of what can be undone is in the order that the changes were made


class GameData(TypedDict):
    version: str
    hands: list[dict[str, Any]]  # for the card table
    notes: list[dict[str, NoteData]]
    asked: AskedData | None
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
    sent = visit.json()
    draft = _opened(visit).draft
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
    outcome = _make(visit, command, version=None)
    reply = _reply(visit, outcome.version)
    if outcome.before and not isinstance(command, Annotate):
        place = outcome_of(outcome.before.report, command)
        reply["place"] = MomentAddress(index=place.hand, ref=place.at)
    return reply


def _enter(visit: Visit) -> Reply:
    sent = visit.json()
    command = Choose(tuple(list_in(sent, "words", str)))
    return _reply(visit, _make(visit, command, value_in(sent, "version", str)).version)


class _Outcome(NamedTuple):
    before: Draft | None  # None if the request had been taken already
    version: str | None  # None if there is nothing to undo


def _make(visit: Visit, command: Annotation | Choose, version: str | None) -> _Outcome:
    before: Draft | None = None
    has_changed = False

    def change(draft: Draft) -> Draft:
        nonlocal before, has_changed
        after = apply(draft, command, _AUTHOR)
        before = draft
        has_changed = after.rows != draft.rows
        return after

    with _CHANGING:
        made = visit.site.games.enter(*visit.game, _sent(visit, version), change)
        if before is None or not has_changed:
            return _Outcome(before, None)
        words = "the last entry" if isinstance(command, Choose) else change_words(before.report, command)
        history = _history(visit)
        history.append(Undoable(version=made, rows_before=before.rows, words=words))
        del history[:-_MOST_UNDONE]
    return _Outcome(before, made)


def _undo(visit: Visit) -> Reply:
    version = value_in(visit.json(), "version", str)
    sent = _sent(visit, version)

    def revert(draft: Draft) -> Draft:
        undoable = _undoable(visit, version)
        if undoable is None:
            raise Mistyped("there is nothing to undo")
        return apply(draft, Revert(undoable.rows_before), _AUTHOR)

    with _CHANGING:
        if not visit.site.games.already_taken(sent):
            visit.site.games.enter(*visit.game, sent, revert)
            _history(visit).pop()
    return _reply(visit, None)


def _sent(visit: Visit, version: str | None) -> Sent:
    content = visit.json()
    return Sent(sender=visit.link, id=value_in(content, "id", str), version=version, content=content)


def _history(visit: Visit) -> list[Undoable]:
    path, number, _ = visit.game
    return visit.site.games.history_of(path, number)


def _undoable(visit: Visit, version: str) -> Undoable | None:
    """The Study's last change, if nothing else has changed the game since."""
    history = _history(visit)
    return history[-1] if history and history[-1].version == version else None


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
    undoable = _undoable(visit, opened.version)
    return GameData(
        version=opened.version,
        hands=hands_data(draft.report, to_edit=True),
        notes=notes_data(draft.report),
        asked=asked_data(draft),
        is_open=draft.hand_in_play is not None,
        undoes=undoable.words if undoable else None,
        links=len(links_to_game(visit)),
    )
