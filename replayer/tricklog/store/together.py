"""Change several files of a folder, all or none. A journal lets the next reader finish what a kill cut short."""

import json
import os
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from tricklog.formats.files import FileError, WriteError, cause
from tricklog.store.files import flush_folder, locked, read_bytes, stamp, write, write_bytes

_JOURNAL = ".tricklog-journal"


class FileChange(NamedTuple):
    path: str
    read_at: bytes | None  # the stamp that the file must still have. None if it must not be there
    content: bytes | None  # None removes the file


def write_together(folder: str, changes: Sequence[FileChange]) -> None:
    """In this order. Raises FileError, with nothing changed, if a file is not as it was read."""
    if not changes:
        return
    for parent in {folder, *(os.path.dirname(change.path) for change in changes)}:
        _make_folder(parent)
    journal = os.path.join(folder, _JOURNAL)
    with locked(journal), ExitStack() as locks:
        for path in sorted(change.path for change in changes if change.read_at):
            locks.enter_context(locked(path))
        for change in changes:
            if stamp(change.path) != change.read_at:
                why = "is in the way, or was changed by something else meanwhile"
                raise FileError(f"{change.path} {why}; nothing was written")
        if len(changes) == 1:
            _put(changes[0])
        else:
            _put_all(changes, folder, journal)
        flush_folder(changes[-1].path)


def finish_writing(folder: str) -> None:
    """Wait for a writer that is at work, or finish for one that was killed. A file that has changed since is kept."""
    journal = os.path.join(folder, _JOURNAL)
    if not os.path.exists(journal):
        return
    with locked(journal), suppress(FileNotFoundError):
        for change in _read_journal(journal, folder):
            is_inside = Path(change.path).resolve().is_relative_to(Path(folder).resolve())
            if is_inside and stamp(change.path) == change.read_at:
                _put(change)
        os.unlink(journal)


def _put_all(changes: Sequence[FileChange], folder: str, journal: str) -> None:
    old_contents = {change.path: read_bytes(change.path) if change.read_at else None for change in changes}
    write(journal, [json.dumps([_journal_entry(change, folder) for change in changes])])
    reversals = []
    try:
        for change in changes:
            new_stamp = _put(change)
            reversals.append(FileChange(change.path, new_stamp, old_contents[change.path]))
    except FileError:
        # On a full disk, removing the new files first makes room for the old ones.
        for reversal in sorted(reversals, key=lambda reversal: reversal.content is not None):
            _put(reversal)
        os.unlink(journal)
        raise
    os.unlink(journal)


def _journal_entry(change: FileChange, folder: str) -> tuple[str, str, str | None]:
    # surrogateescape lets a spreadsheet's bytes pass through JSON unchanged.
    text = None if change.content is None else change.content.decode("utf-8", "surrogateescape")
    return os.path.relpath(change.path, folder), (change.read_at or b"").hex(), text


def _read_journal(journal: str, folder: str) -> list[FileChange]:
    try:
        return [
            FileChange(
                path=os.path.join(folder, name),
                read_at=bytes.fromhex(read_at) or None,
                content=None if text is None else text.encode("utf-8", "surrogateescape"),
            )
            for name, read_at, text in json.loads(Path(journal).read_bytes())
        ]
    except (ValueError, TypeError, AttributeError):
        raise FileError(f"{journal} is damaged; delete it, and look over the last round that was drawn") from None


def _put(change: FileChange) -> bytes | None:
    if change.content is not None:
        return write_bytes(change.path, change.content, unless_changed=change.read_at)
    try:
        Path(change.path).unlink(missing_ok=True)
    except OSError as error:
        raise FileError(f"cannot remove {change.path}: {cause(error)}") from error
    return None


def _make_folder(folder: str) -> None:
    try:
        os.makedirs(folder or os.curdir, exist_ok=True)
    except OSError as error:
        raise WriteError(folder, cause(error)) from error
