"""Record, check, audit and review games of Hearts and Five Hundred.

`__all__` is the whole public API; docs/python.md describes it.
"""

from tricklog.api.hand import HandInProgress, View, deal
from tricklog.api.records import Report, dumps, loads, read, replay
from tricklog.formats.files import FileError
from tricklog.record.lines import Game
from tricklog.replay.report import HandReport
from tricklog.views.words.findings import Finding

__version__ = "1.0.0"
__all__ = [
    "FileError", "Finding", "Game", "HandInProgress", "HandReport", "Report", "View",
    "deal", "dumps", "loads", "read", "replay",
]  # fmt: skip
