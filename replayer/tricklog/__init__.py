"""Record, check, audit and review games of Hearts and Five Hundred.

`__all__` is the whole public API; docs/python.md describes it.
"""

import os
from collections.abc import Iterator

from tricklog.formats.files import FileError
from tricklog.formats.tgn import read as _tgn
from tricklog.formats.tgn.write import game_text as _game_text
from tricklog.live.hand import HandInProgress, View, deal
from tricklog.record.findings import Finding
from tricklog.record.keywords import game_named as _game_named
from tricklog.record.lines import Game
from tricklog.replay import inputs as _inputs
from tricklog.replay.game import replay
from tricklog.replay.report import HandReport, Report
from tricklog.replay.tidy import tidy as _tidy

__version__ = "1.0.0"
__all__ = [
    "FileError",
    "Finding",
    "Game",
    "HandInProgress",
    "HandReport",
    "Report",
    "View",
    "deal",
    "dumps",
    "loads",
    "read",
    "replay",
]


def read(path: str | os.PathLike[str], *, kind: str | None = None, numbers: str | None = None) -> Iterator[Game]:
    """The games of a file in any input format, one at a time. `kind` and `numbers` are for score sheets."""
    if (kind and not _game_named(kind)) or numbers not in (None, "scores", "totals"):
        raise ValueError("kind is Hearts or Five Hundred, and numbers is scores or totals")
    return _inputs.games(os.fspath(path), _inputs.Reading("", kind and _game_named(kind), numbers))


def loads(text: str) -> list[Game]:
    """The games in a text in the notation. What cannot be read is kept, and `replay` reports it."""
    return _tgn.loads(text)


def dumps(game: Game) -> str:
    """A game in the notation's canonical form."""
    if game.refusal:
        raise ValueError(f"this game was not read, so it cannot be written: {game.refusal.message}")
    return _game_text(_tidy(game))
