import os
from collections.abc import Iterator
from typing import Annotated

import typer

from tricklog.cli import options
from tricklog.cli.console import FAULTY, SOUND, WrongCall, complain
from tricklog.cli.progress import ProgressBar
from tricklog.formats.files import extension
from tricklog.record.lines import Game
from tricklog.record.words import listed
from tricklog.store.files import write
from tricklog.store.inputs import Reading, games
from tricklog.store.outputs import WRITABLE, record_text, with_rules
from tricklog.store.tidy import tidy

_FORMS = (*WRITABLE, ".csv")
_UNREADABLE = "some lines cannot be read; tricklog check shows them"


@options.with_reading
def run(
    reading: Reading,
    source: Annotated[str, typer.Argument(metavar="IN", help="A record or a score sheet; - is standard input.")],
    target: Annotated[
        str, typer.Argument(metavar="OUT", help="A .tgn, .json, .jsonl or .csv file; - prints the notation.")
    ],
    force: Annotated[bool, typer.Option("--force", help="Replace OUT if it exists.")] = False,
) -> int:
    """Convert between formats, by extension.

    It says what the target cannot hold. --rules is written into the new record.
    """
    form = ".tgn" if target == "-" else extension(target)
    if form not in _FORMS:
        raise WrongCall(f"cannot tell a format from the name {target}: end it with {listed(_FORMS, 'or')}")
    if os.path.exists(target) and os.path.getsize(target) and not force:
        raise WrongCall(f"{target} exists already; add --force to replace it")
    notes: dict[str, None] = {}  # an ordered set
    records = _tidied_games(source, reading, notes)
    if form == ".csv":
        from tricklog.views.data.csv_sheet import sheet_text

        # The records have --rules written into them by now.
        reports = map(reading._replace(rules="").replay, records)
        write(target, sheet_text(reports, notes))
    else:
        write(target, record_text(records, form))
    for note in notes:
        complain(f"note: {note}")
    return FAULTY if _UNREADABLE in notes else SOUND


def _tidied_games(source: str, reading: Reading, notes: dict[str, None]) -> Iterator[Game]:
    """The games in canonical form. What the user should be told of them is added to `notes`."""
    for game in ProgressBar().over(games(source, reading)):
        notes.update(dict.fromkeys(game.notes))
        if any(line.keyword == "Unreadable" for line in game.lines()):
            notes[_UNREADABLE] = None
        yield tidy(with_rules(game, reading.rules))
