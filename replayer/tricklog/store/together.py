"""Change several files of a folder, all or none. A journal lets the next reader finish what a kill cut short."""

import json
import os
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from tricklog.formats.files import FileError, cause, text_blocks
from tricklog.store.files import locked, stamp, write

_JOURNAL = ".tricklog-journal"


def write_together(folder: str, texts: Mapping[str, str | None], read_at: Mapping[str, bytes | None]) -> None:
    """A text of None removes its file. Each file must be new, or still have its stamp in `read_at`."""
    journal = os.path.join(folder, _JOURNAL)
    with locked(journal), ExitStack() as locks:
        for path in sorted(read_at.keys() & texts.keys()):
            locks.enter_context(locked(path))
        if changed := next((path for path in texts if stamp(path) != read_at.get(path)), None):
            raise FileError(f"{changed} is in the way, or was changed by something else meanwhile; nothing was written")
        old = {path: "".join(text_blocks(path)) if read_at.get(path) else None for path in texts}
        steps = [(os.path.relpath(path, folder), (read_at.get(path) or b"").hex(), texts[path]) for path in texts]
        write(journal, [json.dumps(steps)])
        done = {}
        try:
            for path, text in texts.items():
                done[path] = _put(path, text, read_at.get(path))
        except FileError:
            for path in sorted(done, key=lambda own: old[own] is not None):  # removing first makes room
                _put(path, old[path], done[path])
            os.unlink(journal)
            raise
        os.unlink(journal)


def finish_writing(folder: str) -> None:
    """Wait for a writer that is at work, or finish for one that was killed. A file that has changed since is kept."""
    journal = os.path.join(folder, _JOURNAL)
    if not os.path.exists(journal):
        return
    with locked(journal), suppress(FileNotFoundError):
        try:
            steps = [
                (Path(folder, name), before, text) for name, before, text in json.loads(Path(journal).read_bytes())
            ]
        except (ValueError, TypeError):
            raise FileError(f"{journal} is damaged; delete it, and look over the last round that was drawn") from None
        for path, before, text in steps:
            if path.resolve().is_relative_to(Path(folder).resolve()) and (stamp(str(path)) or b"").hex() == before:
                _put(str(path), text, bytes.fromhex(before) or None)
        os.unlink(journal)


def _put(path: str, text: str | None, read_at: bytes | None) -> bytes | None:
    if text is not None:
        return write(path, [text], unless_changed=read_at)
    try:
        Path(path).unlink(missing_ok=True)
    except OSError as error:
        raise FileError(f"cannot remove {path}: {cause(error)}") from error
    return None
