import os
import sys
from collections.abc import Iterator
from enum import StrEnum
from functools import partial
from itertools import chain
from typing import Annotated, Any

import typer

from tricklog.archive.asking import wanted
from tricklog.archive.rows import TABLES
from tricklog.cli import options
from tricklog.cli.batch import Batch
from tricklog.cli.commands.explain import known_code
from tricklog.cli.console import SOUND, WRONG_CALL, WrongCall, complain
from tricklog.cli.sources import files_of, remark_on_source, source_of
from tricklog.events.club import club_of
from tricklog.formats.files import extension
from tricklog.record.words import counted
from tricklog.store.files import write
from tricklog.store.inputs import Reading
from tricklog.views.data.csv_sheet import csv_text
from tricklog.views.data.found import found_in, skimmed
from tricklog.views.words.club.found import NOTHING


class RowKind(StrEnum):
    hands = "hands"
    bids = "bids"
    plays = "plays"


def _by(name: str, what: str, words: str) -> Any:
    return typer.Option(f"--{name}", metavar=what, help=words, show_default=False)


@options.with_reading
def run(
    reading: Reading,
    paths: options.Paths,
    player: Annotated[str, _by("player", "NAME", "They played. A moon, queen, revoke or cards are then theirs.")] = "",
    partner: Annotated[str, _by("partner", "NAME", "They partnered the player, or else the declarer.")] = "",
    opponent: Annotated[str, _by("opponent", "NAME", "They opposed the player, or else the declarer.")] = "",
    declarer: Annotated[str, _by("declarer", "NAME", "They won the bidding.")] = "",
    contract: Annotated[list[str] | None, _by("contract", "BID", "Such as 8H; or 8, or H, for any. Repeat it.")] = None,
    made: Annotated[bool, typer.Option("--made", help="The contract was made.")] = False,
    lost: Annotated[bool, typer.Option("--lost", help="The contract was lost.")] = False,
    misere: Annotated[bool, typer.Option("--misere", help="Misère, open or closed, or nullo.")] = False,
    slam: Annotated[bool, typer.Option("--slam", help="The bidders took every trick.")] = False,
    moon: Annotated[bool, typer.Option("--moon", help="The moon was shot.")] = False,
    queen: Annotated[bool, typer.Option("--queen", help="The player took the queen of spades.")] = False,
    revoke: Annotated[bool, typer.Option("--revoke", help="Someone revoked.")] = False,
    finding: Annotated[str, _by("finding", "CODE", "It has this finding.")] = "",
    mark: Annotated[str, _by("mark", "MARK", "A card or call has this mark.")] = "",
    comment: Annotated[str, _by("comment", "WORDS", "Its comments have all these words.")] = "",
    holds: Annotated[str, _by("holds", "CARDS", "One player held all these cards.")] = "",
    event: Annotated[str, _by("event", "TEXT", "The Event tag has this in it.")] = "",
    date: Annotated[str, _by("date", "DATE", "2026-03-06, 2026-03, or 2026-03..2026-06.")] = "",
    only: Annotated[str, _by("only", "GAME", "Only hearts, or only 500.")] = "",
    as_json: options.AsJson = False,
    table: Annotated[RowKind | None, typer.Option("--csv", help="Print one flat table of these.")] = None,
    output: Annotated[str, typer.Option("--output", "-o", metavar="FILE", help="Write each as a record.")] = "",
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
    jobs: options.Jobs = None,
) -> int:
    """Find hands, and list them, write them out or make a table of them.

    A hand must fit all that is given.
    """
    asked = {**locals(), "finding": finding and known_code(finding), "contract": ",".join(contract or ())}
    source = source_of(paths, reading)
    if os.path.exists(output) and os.path.realpath(output) in map(os.path.realpath, files_of(source)):
        raise WrongCall(f"{output} is one of the files being searched; write to another")
    form = _form(as_json, table, output, force)
    search = wanted(asked, club_of(paths[0]))
    job = partial(found_in, search, form, reading.rules)
    batch = Batch(source, reading, job, jobs, partial(skimmed, search, form))
    hands = unread = 0

    def texts() -> Iterator[str]:
        nonlocal hands, unread
        for found in batch:
            hands, unread = hands + found.hands, unread + found.unread
            yield from filter(None, [found.text])

    found, heading = texts(), [csv_text([TABLES[table].headings])] if table else []
    if output and (first := next(found, None)):
        write(output, chain(heading, [first], found))
    for text in () if output else chain(heading, found):
        batch.write(text)
    told = f"{counted(hands, 'hand')}{f' written to {output}' if output else ''}." if hands else NOTHING
    print(told, file=sys.stdout if form == "list" or output not in ("", "-") else sys.stderr)
    if not hands and (player or partner or opponent or declarer):
        complain("note: a name must be given in full; tricklog stats lists the players")
    remark_on_source(source)
    if unread:
        complain(f"{counted(unread, 'game')} could not be replayed and searched in full; tricklog check says why")
    return WRONG_CALL if batch.incomplete else SOUND


def _form(as_json: bool, table: RowKind | None, output: str, force: bool) -> str:
    if as_json and table:
        raise WrongCall("choose one of --csv and --json")
    ending = ".csv" if table else ".jsonl" if as_json else ".tgn"
    if output not in ("", "-") and extension(output) != ending:
        raise WrongCall(f"the file's name must end in {ending}, and {output} does not")
    if output and os.path.exists(output) and not force:
        raise WrongCall(f"{output} exists already; add --force to replace it")
    return table.value if table else "json" if as_json else "records" if output else "list"
