import difflib
from collections.abc import Iterator
from hashlib import blake2b
from typing import Annotated

import typer

from tricklog.cli import options
from tricklog.cli.console import FAULTY, SOUND, WRONG_CALL, complain, show
from tricklog.cli.progress import ProgressBar
from tricklog.formats import files
from tricklog.record.lines import Game
from tricklog.store.files import stamp, write
from tricklog.store.inputs import RECORDS, Reading, files_in, games
from tricklog.store.outputs import WRITABLE, record_text
from tricklog.store.tidy import tidy


def run(
    paths: options.Paths,
    check: Annotated[bool, typer.Option("--check", help="Change nothing; fail if a file would change.")] = False,
    diff: Annotated[bool, typer.Option("--diff", help="Change nothing; show what would change.")] = False,
    rules: options.Rules = "",
) -> int:
    """Rewrite records in canonical form, in place.

    Comments, remarks, unknown tags and lines that cannot be read are all kept.
    """
    status = SOUND
    for path in files_in(paths):
        kind = files.extension(path)
        try:
            if kind in WRITABLE or kind not in RECORDS:
                status = max(status, _format(path, rules, check, diff))
            elif path in paths:
                raise files.FileError(f"{path} is not in the notation; tricklog convert makes a .tgn file of it")
        except files.FileError as error:
            complain(str(error))
            status = WRONG_CALL
    return status


def _format(path: str, rules: str, check: bool, diff: bool) -> int:
    unreadable = False

    def text(source: str) -> Iterator[str]:
        return record_text(map(tidied, ProgressBar().over(games(source, Reading()))), files.extension(source))

    def tidied(game: Game) -> Game:
        nonlocal unreadable
        unreadable |= any(line.keyword == "Unreadable" for line in game.lines())
        # Text with no game in it may be anything at all, in any encoding.
        foreign = (files.extension(path) not in WRITABLE and path != "-") or "\0" in game.header[0].text
        if game.kind is None and foreign:
            raise files.FileError(f"{path} does not seem to be a record, so it was left alone")
        return tidy(game, rules)

    with files.readable_again(path) as source:
        read_at = stamp(source)
        changed = _digest(piece.encode() for piece in text(source)) != _digest(files.byte_blocks(source))
        if changed and diff:
            _show_difference(path, "".join(files.text_blocks(source)), "".join(text(source)))
        elif changed and check:
            show([[(f"would reformat {path}", "")]])
        elif path == "-" and not (check or diff):
            write(path, text(source))
        elif changed:
            write(path, text(source), unless_changed=read_at)
            show([[(f"reformatted {path}", "")]])
    if unreadable:
        complain(f"{path} has lines that cannot be read, and they were kept as they are; tricklog check shows them")
    return FAULTY if unreadable or (changed and check) else SOUND


def _show_difference(path: str, old: str, new: str) -> None:
    lines = list(difflib.unified_diff(old.split("\n"), new.split("\n"), path, f"{path} (formatted)", lineterm=""))
    lines = lines or [f"{path}: only the encoding or the line ends would change"]
    show([(line, {"+": "green", "-": "red"}.get(line[0], ""))] for line in lines)


def _digest(blocks: Iterator[bytes]) -> bytes:
    digest = blake2b()
    for block in blocks:
        digest.update(block)
    return digest.digest()
