"""A list of entrants, as it is pasted from an email or kept in a spreadsheet."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tricklog.formats.files import FileError, at_most, extension, text_blocks
from tricklog.formats.sheets.cells import as_seen
from tricklog.formats.sheets.delimited import delimited_rows
from tricklog.formats.sheets.facts import partners
from tricklog.formats.sheets.workbooks.read import WORKBOOKS, worksheets
from tricklog.record.findings import Fault
from tricklog.record.words import folded, quoted

_LONGEST = 1 << 20
_TITLE_ROWS = 8
_BULLET = re.compile(r"^(?:[-–*•·>]+|#?[0-9]+[.):]?\s|[0-9]+[.)])\s*")
_CONTACT = re.compile(r"[\s:–-]+(<?\S+@\S+|\+?\(?[0-9][0-9 ()-]{5,20}[0-9])")
_NO_NAME = re.compile(r"[\W\d_]*|\S+@\S+")
_HEADINGS = {
    "player": r"(full |player'?s? |member )?names?|players?|members?|entrants?|pairs?|player ?(1|a|one)",
    "first": r"(first|given) ?(name)?|forename",
    "last": r"(last|family) ?(name)?|surname",
    "partner": r"partner|player ?(2|b|two)",
    "team": r"team( name)?",
}


class Listed(NamedTuple):
    players: tuple[str, ...]
    name: str = ""  # a pair's own
    visitor: bool = False


def names_in_file(path: str) -> list[Listed]:
    try:
        if extension(path) in WORKBOOKS:
            return _names(next((own.rows for own in worksheets(path) if not own.is_hidden and any(own.rows)), []), path)
        if extension(path) in (".csv", ".tsv") and re.search('[,;\t"]', next(text_blocks(path), "")):
            return _names(delimited_rows(path), path)
    except Fault as fault:
        raise FileError(f"{path}: {fault}") from None
    text = at_most(text_blocks(path), _LONGEST)
    if text is None:
        raise FileError(f"{path} is too large to be a list of names")
    return names_in(text, path)


def names_in(text: str, source: str = "the list of names") -> list[Listed]:
    return _names((re.split("[,;\t]", line) for line in text.splitlines()), source)


def _names(table: Iterable[Sequence[str]], source: str) -> list[Listed]:
    rows = [(number, seen) for number, row in enumerate(table, 1) if any(seen := as_seen([*row]))]
    for above, (_, row) in enumerate(rows[:_TITLE_ROWS]):
        headings = {role: index for index, cell in enumerate(row) if (role := _role(cell))}
        if headings.keys() & {"player", "first"} and "Player 1" not in (row if len(row) == 1 else ()):
            return [*filter(None, (_by_headings(own, headings) for _, own in rows[above + 1 :]))]
    named = [(number, own) for number, row in rows if (own := [cell for cell in row if not _NO_NAME.fullmatch(cell)])]
    named = [(number, cells) for number, cells in named if not cells[-1].endswith(":")]  # a heading
    if len(named) > 1 and all(len(cells) == 2 for _, cells in named):
        number, (one, other) = named[0]
        raise FileError(
            f"{source}, line {number}: {quoted(f'{one}, {other}')} may be one player, two, or a pair; "
            "give one name to a line, and write a pair as Ann & Cy"
        )
    if len(named) == 1 and len(cells := named[0][1]) > 1 and all(len(partners(own)) == 1 for own in cells[:-1]):
        cells[-1:] = re.split(r"(?:^|\s)and\s", cells[-1])  # Ann, Bob, Cy and Dee
    return [_entrant(cell) for _, cells in named for cell in cells if cell]


def _role(heading: str) -> str | None:
    return next((role for role, words in _HEADINGS.items() if re.fullmatch(words, folded(heading).rstrip(":"))), None)


def _by_headings(row: Sequence[str], headings: dict[str, int]) -> Listed | None:
    cell = dict.fromkeys(_HEADINGS, "") | {role: row[index] for role, index in headings.items() if index < len(row)}
    player = f"{cell['first'] or cell['player']} {cell['last']}".strip()
    if not player:
        return None
    own = _entrant(" & ".join(filter(None, [player, cell["partner"]])))
    return own._replace(name=cell["team"] or own.name) if len(own.players) > 1 else own


def _entrant(text: str) -> Listed:
    text = " ".join(_CONTACT.sub("", _BULLET.sub("", text)).strip('"').split())
    name, _, players = text.rpartition(":")
    pair = partners(players.strip())
    return Listed(tuple(pair), name.strip()) if len(pair) > 1 else Listed((text,))
