"""The standard streams: reports to one, complaints and progress to the other."""

import codecs
import io
import sys
from collections.abc import Iterable

from tricklog.record.words import harmless
from tricklog.views.terminal.text import Row, in_colour, rendered

SOUND, FAULTY, WRONG_CALL = 0, 1, 2
_PLAINER = str.maketrans("♠♥♦♣▸→─═–·…", "SHDC>>-=-..")


class WrongCall(Exception):
    """The command was asked for something that is not there."""


def _plainer(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return error.object[error.start : error.end].translate(_PLAINER).encode("ascii", "replace").decode(), error.end


def prepare_streams() -> None:
    """A stream that has no ♠ gets S, not a crash."""
    codecs.register_error("tricklog-plainer", _plainer)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="tricklog-plainer")


def show(rows: Iterable[Row]) -> None:
    sys.stdout.write(rendered(rows, in_colour()))


def complain(message: str) -> None:
    print(f"tricklog: {harmless(message)}", file=sys.stderr)
