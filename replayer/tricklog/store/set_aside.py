"""Take a file out of the count without deleting it: into a hidden folder that no search reads."""

import os
import shutil
from itertools import count

from tricklog.formats.files import FileError, cause
from tricklog.store.files import flush_folder, locked, stamp

SET_ASIDE = ".set-aside"


def free_path(folder: str, name: str) -> str:
    stem, ending = os.path.splitext(name)
    names = (name if number == 1 else f"{stem}-{number}{ending}" for number in count(1))
    return next(path for path in (os.path.join(folder, name) for name in names) if not os.path.lexists(path))


def set_aside(path: str, folder: str, read_at: bytes | None) -> str:
    """Move a file into this folder's .set-aside, unless it has changed since its stamp was `read_at`."""
    return _put_aside(path, folder, read_at, is_moved=True)


def keep_a_copy(path: str, folder: str, read_at: bytes | None) -> str:
    """The same for a file that is about to be rewritten, and so must stay where it is until then."""
    return _put_aside(path, folder, read_at, is_moved=False)


def _put_aside(path: str, folder: str, read_at: bytes | None, is_moved: bool) -> str:
    aside = os.path.join(folder, SET_ASIDE)
    # The lock on the folder keeps two writers from choosing one name.
    with locked(path), locked(aside):
        if stamp(path) != read_at:
            raise FileError(f"{path} was changed by something else meanwhile, so it was not set aside")
        try:
            os.makedirs(aside, exist_ok=True)
            target = free_path(aside, os.path.basename(path))
            if is_moved:
                os.rename(path, target)
            else:
                with open(path, "rb") as original, open(target, "xb") as copy:
                    shutil.copyfileobj(original, copy)
                    copy.flush()
                    os.fsync(copy.fileno())
        except OSError as error:
            raise FileError(f"cannot set aside {path}: {cause(error)}") from error
        flush_folder(target)
    return target
