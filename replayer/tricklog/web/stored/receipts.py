"""Which entries have been taken, so that one sent again is answered and not entered twice.

A receipt is begun before the record is written, and closed after. One that a kill left open is judged by the record.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from tricklog.formats.files import FileError, WriteError, cause
from tricklog.store.files import write

_MOST_KEPT = 20_000


class Receipt(NamedTuple):
    sender: str
    id: str
    content: str  # a digest of what was sent
    file: str
    game: int
    version: str  # of the game with the entry in it
    made: dict[str, Any] | None = None  # what the sender is told of it, each time that it is sent


class Receipts:
    def __init__(self, folder: Path, version_now: Callable[[str, int], str | None]) -> None:
        self._path = folder / "receipts.jsonl"
        self._lock = Lock()
        logged = _read_log(self._path)
        taken = [
            receipt
            for receipt, closed in logged.values()
            if closed or version_now(receipt.file, receipt.game) == receipt.version
        ]
        self._taken = {(receipt.sender, receipt.id): receipt for receipt in taken[-_MOST_KEPT:]}
        if len(self._taken) < len(logged) or not all(closed for _, closed in logged.values()):
            with suppress(FileError):
                write(str(self._path), (_line(receipt, closed=True) for receipt in self._taken.values()))

    def find(self, sender: str, id: str) -> Receipt | None:
        return self._taken.get((sender, id))

    @contextmanager
    def around(self, receipt: Receipt) -> Iterator[None]:
        self._log(receipt, closed=False)
        yield
        with self._lock:
            self._taken[receipt.sender, receipt.id] = receipt
            if len(self._taken) > _MOST_KEPT:
                del self._taken[next(iter(self._taken))]
        with suppress(FileError):
            self._log(receipt, closed=True)

    def _log(self, receipt: Receipt, closed: bool) -> None:
        try:
            with self._lock, open(self._path, "a", encoding="ascii") as log:
                log.write(_line(receipt, closed))
        except OSError as error:
            raise WriteError(str(self._path), cause(error)) from error


def _read_log(path: Path) -> dict[tuple[str, str], tuple[Receipt, bool]]:
    """The last that is logged for each sender and id, and whether it was closed."""
    if not path.is_file():
        return {}
    logged = {}
    for line in path.read_bytes().splitlines():
        with suppress(ValueError, TypeError):  # a full disk may have cut a line short
            closed, *fields = json.loads(line)
            receipt = Receipt(*fields)
            logged[receipt.sender, receipt.id] = receipt, closed
    return logged


def _line(receipt: Receipt, closed: bool) -> str:
    return "\n" + json.dumps([closed, *receipt])
