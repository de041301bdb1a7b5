"""Record, check, audit and review games of Hearts and Five Hundred.

`__all__` is the whole public API; docs/python.md describes it.
"""

from tricklog.api.hand import HandInProgress, Option, deal
from tricklog.api.position import position
from tricklog.api.records import HandReport, Report, dumps, loads, read, replay
from tricklog.api.view import View
from tricklog.formats.files import FileError
from tricklog.record.lines import Game
from tricklog.views.words.findings import Finding

__version__ = "1.1.0"
__all__ = [
    "FileError", "Finding", "Game", "HandInProgress", "HandReport", "Option", "Report", "View",
    "deal", "dumps", "loads", "position", "read", "replay",
]  # fmt: skip
