"""A small JSON file that is read once, and changed on disk before it is changed in memory."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from threading import RLock
from typing import Any

from tricklog.formats.files import FileError, cause
from tricklog.store.files import write

FORMAT = 1


def server_folder(folder: str) -> Path:
    """Only its owner may look in it, since it has the keys."""
    path = Path(folder, ".tricklog")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.mkdir(0o700, exist_ok=True)
    except OSError as error:
        raise FileError(f"cannot write in {folder}: {cause(error)}") from error
    return path


class JsonFile:
    def __init__(self, path: Path, if_damaged: str = "it holds no result, so it is safe to delete it") -> None:
        self.path, self._lock = path, RLock()
        try:
            self.data: dict[str, Any] = json.loads(path.read_bytes()) if os.path.exists(path) else {"format": FORMAT}
            if self.data["format"] != FORMAT:
                raise FileError(f"{path} was written by a later tricklog")
        except (OSError, ValueError, KeyError, TypeError):
            raise FileError(f"{path} cannot be read; {if_damaged}") from None

    @contextmanager
    def changing(self) -> Iterator[dict[str, Any]]:
        with self._lock:
            data = deepcopy(self.data)
            yield data
            if data != self.data:
                write(str(self.path), [json.dumps(data, indent=1)])
                self.data = data
