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
    name: str = ""  # of a pair that has a team name
    visitor: bool = False


def names_in_file(path: str) -> list[Listed]:
    try:
        if extension(path) in WORKBOOKS:
            filled = (sheet.rows for sheet in worksheets(path) if not sheet.is_hidden and any(sheet.rows))
            return _names(next(filled, []), path)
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
    rows = {number: cells for number, row in enumerate(table, 1) if any(cells := as_seen([*row]))}
    filled = list(rows.values())
    for index, row in enumerate(filled[:_TITLE_ROWS]):
        if headings := _headings(row):
            entrants = (_by_headings(below, headings) for below in filled[index + 1 :])
            return [entrant for entrant in entrants if entrant]
    return _without_headings(rows, source)


def _headings(row: Sequence[str]) -> dict[str, int] | None:
    """The column of each role, if this is a row of headings."""
    if list(row) == ["Player 1"]:  # the first of a list of stand-in names
        return None
    columns = {role: column for column, cell in enumerate(row) if (role := _role(cell))}
    return columns if columns.keys() & {"player", "first"} else None


def _without_headings(rows: dict[int, tuple[str, ...]], source: str) -> list[Listed]:
    named = {number: names for number, row in rows.items() if (names := _names_in_row(row))}
    if len(named) == 1:
        [names] = named.values()
        return [_entrant(name) for name in _with_last_two_parted(names) if name]
    if {len(names) for names in named.values()} == {2}:
        number, names = next(iter(named.items()))
        raise FileError(
            f"{source}, line {number}: {quoted(', '.join(names))} may be one player, two, or a pair; "
            "give one name to a line, and write a pair as Ann & Cy"
        )
    return [_entrant(name) for names in named.values() for name in names]


def _names_in_row(row: Sequence[str]) -> list[str]:
    names = [cell for cell in row if not _NO_NAME.fullmatch(cell)]
    is_a_title = names and names[-1].endswith(":")
    return [] if is_a_title else names


def _with_last_two_parted(names: list[str]) -> list[str]:
    """In "Ann, Bob, Cy and Dee" the last two are no pair, since the others are not."""
    *others, last = names
    if others and all(len(partners(name)) == 1 for name in others):
        return others + re.split(r"(?:^|\s)and\s", last)
    return names


def _role(heading: str) -> str | None:
    return next((role for role, words in _HEADINGS.items() if re.fullmatch(words, folded(heading).rstrip(":"))), None)


def _by_headings(row: Sequence[str], headings: dict[str, int]) -> Listed | None:
    cell = dict.fromkeys(_HEADINGS, "") | {role: row[index] for role, index in headings.items() if index < len(row)}
    player = f"{cell['first'] or cell['player']} {cell['last']}".strip()
    if not player:
        return None
    entrant = _entrant(" & ".join(filter(None, [player, cell["partner"]])))
    return entrant._replace(name=cell["team"] or entrant.name) if len(entrant.players) > 1 else entrant


def _entrant(text: str) -> Listed:
    text = " ".join(_CONTACT.sub("", _BULLET.sub("", text)).strip('"').split())
    name, _, players = text.rpartition(":")
    pair = partners(players.strip())
    return Listed(tuple(pair), name.strip()) if len(pair) > 1 else Listed((text,))
