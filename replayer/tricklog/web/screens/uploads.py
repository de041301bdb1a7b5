"""A record or a spreadsheet that is dropped in: its audit, what its columns mean, and keeping it."""

import os
import re
import secrets
import shutil
from pathlib import Path

from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.responses import Response

from tricklog.events.beginnings import free_name
from tricklog.formats.files import FileError, cause, extension
from tricklog.record.keywords import game_named
from tricklog.store.inputs import RECORDS, Reading
from tricklog.store.outputs import save_as_record
from tricklog.views.data.sheet_audit import sheet_audit
from tricklog.views.words.club.choices import on_a_screen
from tricklog.web.screens import club
from tricklog.web.visit import Visit

_MOST_KEPT = 20


def receive(visit: Visit) -> Response:
    sent, folder = visit.form.get("file"), visit.hall.own_folder / "files"
    if not isinstance(sent, UploadFile) or not sent.filename:
        return club.screen(visit, FileError("choose a file first"))
    ending = extension(sent.filename)
    if ending not in (*RECORDS, ".txt"):
        return club.screen(visit, FileError("that is not a spreadsheet or a record; save it as .xlsx or .csv first"))
    # Only the letters of its name are kept, so that it cannot say where it goes.
    stem = re.sub(r"\W+", "-", Path(sent.filename.replace("\\", "/")).stem).strip("-")[:50] or "file"
    path = folder / secrets.token_hex(8) / (stem + ending)
    try:
        for old in sorted(folder.glob("*"), key=os.path.getmtime)[: 1 - _MOST_KEPT]:
            shutil.rmtree(old)
        path.parent.mkdir(parents=True)
        with open(path, "wb") as copy:
            shutil.copyfileobj(sent.file, copy)
    except OSError as error:
        return club.screen(visit, FileError(f"the laptop could not save that file: {cause(error)}"))
    return visit.go(f"/files/{path.parent.name}")


def screen(visit: Visit, error: Exception | None = None) -> Response:
    path = _file(visit)
    found = visit.hall.errands.start(sheet_audit, str(path), _reading(visit)).result()

    def plain(message: str) -> str:
        return on_a_screen(message.replace(str(path), "This file"))

    found |= {"error": found["error"] and plain(found["error"]), "notes": [*map(plain, found["notes"])]}
    chosen = {name: visit.text(name) for name in ("kind", "numbers", "rules")}
    kept = [(name, own) for name in (*chosen, "role", "of") for own in visit.texts(name)]
    earlier = {id: name for id, name in visit.hall.sheet_names().items() if name.endswith(path.stem.lower())}
    values = {"found": found, "chosen": chosen, "kept": kept, "earlier": earlier, "tonight": visit.hall.tonight()}
    return visit.desk_page("file.html", error, file=path.name, **values)


def keep(visit: Visit) -> Response:
    """It is kept as a record, so that what its columns mean need not be said again."""
    hall, path = visit.hall, _file(visit)
    night = hall.tonight() if visit.text("where") == "tonight" or hall.is_one_event else None
    target = free_name(night.folder if night else hall.folder, f"{visit.text('date')} {path.stem}", ".tgn")
    try:
        hall.errands.start(save_as_record, str(path), target, _reading(visit)).result()
        _move_aside(visit)
    except FileError as error:
        return screen(visit, error)
    return visit.go(f"/night/{night.id}/standings" if night else "/ladder", f"The results in {path.name} are kept.")


def set_aside(visit: Visit) -> Response:
    try:
        _move_aside(visit)
    except FileError as error:
        return club.screen(visit, error)
    return visit.go("/club", "It no longer counts. The laptop keeps a copy.")


def _move_aside(visit: Visit) -> None:
    """Into a folder that nothing reads, so that nothing is lost."""
    folder = os.path.join(visit.hall.folder, ".set-aside")
    for path in filter(None, map(visit.hall.sheets().get, visit.texts("instead"))):
        try:
            os.makedirs(folder, exist_ok=True)
            os.rename(path, free_name(folder, Path(path).stem, Path(path).suffix))
        except OSError as error:
            raise FileError(f"the earlier sheet could not be set aside: {cause(error)}") from error


def _file(visit: Visit) -> Path:
    folders = (own for own in visit.hall.own_folder.glob("files/*") if own.name == visit.request.path_params["file"])
    path = next((file for folder in folders for file in folder.iterdir()), None)
    if path is None:
        raise HTTPException(404)
    return path


def _reading(visit: Visit) -> Reading:
    roles = zip(visit.texts("role"), visit.texts("of"), strict=False)
    columns = ",".join(role + of.replace(",", "") * role.endswith(":") for role, of in roles)
    numbers = visit.text("numbers") if visit.text("numbers") in ("scores", "totals") else None
    return Reading(visit.text("rules"), game_named(visit.text("kind")), numbers, columns=columns or None)
