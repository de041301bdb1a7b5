"""The answer to a request that went wrong: a page for a browser, and JSON for a script."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from tricklog.formats.files import FileError
from tricklog.record.problems import Problem
from tricklog.views.words.problems import for_anyone
from tricklog.web.visit import page

_NOT_FOUND = "This link leads nowhere. Scan the code on your table's card again, or ask the organiser for a new one."
_NO_HAND = "This link to a hand has been withdrawn, or was not copied whole. Ask for a new one."
_NO_RECORD = (
    "That record has been moved, renamed or deleted, or this link is not right. "
    "Anything that you had typed is kept in this browser, and is saved if the record comes back."
)


def error_response(request: Request, error: Exception, folder: str) -> Response:
    status = error.status_code if isinstance(error, HTTPException) else 503
    if status == 404:
        words = _not_found(request.url.path)
    elif status == 413:
        words = "That is too large to take."
    else:
        words = for_anyone(_problem(error), folder)
    if "text/html" in request.headers.get("accept", ""):
        return page("message.html", status, heading="That did not work", words=words)
    return JSONResponse({"error": words}, status)


def _not_found(path: str) -> str:
    if path.startswith("/hand/"):
        return _NO_HAND
    return _NO_RECORD if "/study/" in path else _NOT_FOUND


def _problem(error: Exception) -> Problem:
    if isinstance(error, FileError):
        return error.problem
    return Problem(error.detail if isinstance(error, HTTPException) else str(error))
