"""The Study: any hand of the club's on the card table, to annotate or to go on entering."""

import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from tricklog.formats.files import FileError
from tricklog.record.calls import CALLS
from tricklog.record.cards import FACES
from tricklog.record.words import harmless
from tricklog.replay.choices import choices
from tricklog.store.outputs import edited
from tricklog.table import notes
from tricklog.table.draft import Draft
from tricklog.table.recorder import check_change
from tricklog.table.shorthand import Mistyped, Refused
from tricklog.table.tapping.taps import tapped
from tricklog.views.data.study import thought
from tricklog.views.data.taps import asked_data
from tricklog.views.page.steps import hands_data
from tricklog.views.words import story
from tricklog.views.words.findings import aloud, as_sentence
from tricklog.web.games import Opened, OutOfDate, Sent
from tricklog.web.visit import Visit

_MOST_UNDONE = 200
_UNDONE = {"enter": "entry", "note": "note", "remove": "deletion"}


def screen(visit: Visit) -> Response:
    report = _opened(visit).draft.report
    if report.rules is None:
        raise FileError("this game's record cannot be read")
    file = os.path.relpath(visit.game[0], visit.hall.folder)
    return visit.desk_page("study.html", title=story.game_title(report), line_up=story.sides(report), file=file)


def state(visit: Visit) -> Response:
    return JSONResponse(_state(visit))


def think(visit: Visit) -> Response:
    asked, draft = visit.json(), _opened(visit).draft
    index, at = _place(asked, draft)
    job = visit.hall.thinker.start(thought, str(asked.get("kind")), draft.rows, draft.reading.rules, index, at)
    return JSONResponse(job.result())


def change(visit: Visit) -> Response:
    asked, (path, number, rules) = visit.json(), visit.game
    undone, before = visit.hall.undone.setdefault((path, number), []), _opened(visit)
    sent, found = Sent(visit.link, str(asked.get("id")), str(asked.get("version")), asked), dict[str, Any]()

    def undo(draft: Draft) -> Draft:
        if not undone or undone[-1][0] != before.version:
            raise Mistyped("there is nothing to undo")
        return Draft.of(draft.file, draft.reading, undone[-1][1])

    try:
        if not visit.hall.games.already_taken(sent):
            is_undo = asked.get("do") == "undo"
            version = visit.hall.games.enter(path, number, rules, sent, undo if is_undo else _change(asked, found))
            step = version, before.draft.rows, _UNDONE.get(str(asked.get("do")), "variation")
            undone[:] = undone[:-1] if is_undo else [*undone[1 - _MOST_UNDONE :], step]
    except OutOfDate:
        return JSONResponse(_state(visit) | {"error": "The record has changed meanwhile. Try that again."}, 409)
    except Mistyped as error:
        raise HTTPException(
            422, aloud(error.finding, None) if isinstance(error, Refused) else as_sentence(str(error))
        ) from None
    return JSONResponse(_state(visit) | found)


def _change(asked: dict[str, Any], found: dict[str, Any]) -> Callable[[Draft], Draft]:
    words, mark = asked.get("words", []), asked.get("mark", "")
    if not (isinstance(words, list) and all(isinstance(own, str) for own in (*words, mark))):
        raise HTTPException(400, "The words are a list of texts.")

    def changed(draft: Draft) -> Draft:
        if asked.get("do") == "enter":
            return tapped(draft, words)
        index, at = _place(asked, draft)
        hand = draft.report.hands[index]
        match asked.get("do"):
            case "note":
                texts = ("\n".join(map(harmless, own.strip().splitlines())) for own in words)
                edit = notes.annotated(hand, at, mark, [own for own in texts if own])
            case "card" if len(words) == 1 and words[0] in FACES:
                edit, found["at"] = notes.with_card_tried(hand, at, FACES[words[0]])
            case "choice" if at and at[0] < 0 and {*words} <= {*CALLS, *FACES}:
                is_a_call = choices(hand)[at[0]].line.keyword == "Bids"
                edit = notes.with_choice_tried(
                    hand, at[0], [(CALLS if is_a_call else FACES).get(own, FACES["xx"]) for own in words]
                )
            case "remove":
                edit = notes.without_variation(hand, at)
            case _:
                raise Mistyped("that cannot be done there")
        after = Draft.of(draft.file, draft.reading, edited(draft.rows, [edit]))
        check_change(draft.report, after.report)
        return after

    return changed


def _place(asked: dict[str, Any], draft: Draft) -> tuple[int, list[int]]:
    index, at, hands = asked.get("hand"), asked.get("at", []), draft.report.hands
    if type(index) is int and 0 <= index < len(hands) and isinstance(at, list) and all(type(own) is int for own in at):
        with suppress(IndexError, ValueError):
            if at and at[0] < 0:
                choices(hands[index])[at[0]]
            if hands[index].state and min(at[1:], default=0) >= 0 and (len(at) < 2 or at[0] >= 0):
                notes.steps_to(hands[index], at)
                return index, at
    raise HTTPException(422, "There is no such place in this game.")


def _opened(visit: Visit) -> Opened:
    return visit.hall.games.open(*visit.game)


def _state(visit: Visit) -> dict[str, Any]:
    draft, version, *_ = _opened(visit)
    undone = visit.hall.undone.get(visit.game[:2], [])
    return {
        "version": version,
        "hands": hands_data(draft.report, to_edit=True),
        "asked": asked_data(draft),
        "is_open": draft.open_hand is not None,
        "undoes": undone[-1][2] if undone and undone[-1][0] == version else None,
    }
