"""A search as someone has typed it, at a terminal or on a page."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from tricklog.archive.search import Query
from tricklog.events.club import Club
from tricklog.formats.files import FileError
from tricklog.record.calls import CALLS, Call
from tricklog.record.cards import Face, union
from tricklog.record.keywords import game_named
from tricklog.record.words import folded, quoted
from tricklog.table.answers import notation
from tricklog.table.notes import MARKS
from tricklog.table.shorthand import Mistyped

_WORDS = ("event", "player", "partner", "opponent", "declarer", "finding", "mark", "comment")
_FLAGS = ("slam", "moon", "queen", "revoke")
_STRAINS = {"s": "S", "c": "C", "d": "D", "h": "H", "n": None, "♠": "S", "♣": "C", "♦": "D", "♥": "H"}
_DATE = r"([0-9]{4}(?:-(?:0[1-9]|1[0-2])(?:-[0-3][0-9])?)?)"


def wanted(asked: Mapping[str, object], club: Club) -> Query:
    """Its keys are the flags of `find`. FileError says what cannot be understood."""
    text = {name: str(own).strip() for name, own in asked.items() if own}
    if "made" in text and "lost" in text:
        raise FileError("a contract is made or lost, so choose one")
    if text.get("mark", "") not in MARKS:
        raise FileError(f"a mark is one of {' '.join(MARKS).strip()}")
    if "only" in text and not game_named(text["only"]):
        raise FileError(f"{quoted(text['only'])} is not Hearts or Five Hundred")
    contracts = {own for own in CALLS.values() if own.avoids_tricks or "misere" not in text}
    if "contract" in text:
        named = {word: _contracts(word) & contracts for word in map(str.strip, text["contract"].split(","))}
        if wrong := [word for word, own in named.items() if not own]:
            what = "misère" if "misere" in text else "contract such as 8H, 8 or NT"
            raise FileError(f"{quoted(wrong[0])} is not a {what}")
        contracts = {bid for own in named.values() for bid in own}
    words: dict[str, Any] = {name: text.get(name, "") for name in _WORDS} | {name: name in text for name in _FLAGS}
    return Query(
        club,
        kind=game_named(text.get("only", "")),
        dates=_dates(text.get("date", "..")),
        contracts=frozenset(contracts if text.keys() & {"contract", "misere"} else ()),
        made=True if "made" in text else False if "lost" in text else None,
        holds=_cards(text["holds"]) if "holds" in text else 0,
        **words,
    )


def _contracts(text: str) -> set[Call]:
    """One bid, or all of a number, or all of a suit."""
    word, numbered = folded(text), [own for own in CALLS.values() if own.tricks]
    if re.fullmatch("[0-9]{1,2}", word):
        return {own for own in numbered if own.tricks == int(word)}
    if re.fullmatch("[schd♠♣♦♥]|nt?|no.?trumps?|(spade|club|diamond|heart)s?", word):
        return {own for own in numbered if own.trumps == _STRAINS[word[0]]}
    with suppress(Mistyped):
        return {value for item in notation(f"Contract: {text}").items if isinstance(value := item.value, Call)}
    return set()


def _dates(text: str) -> tuple[str, str]:
    found = re.fullmatch(rf"{_DATE}|{_DATE}?\.\.{_DATE}?", text)
    if found is None:
        raise FileError(f"{quoted(text)} is not a date such as 2026-03-06 or 2026-03, or two with .. between")
    if found[2] and found[3] and found[2] > found[3] + "~":
        raise FileError(f"{found[2]} is after {found[3]}; give the earlier date first")
    return found[1] or found[2] or "", found[1] or found[3] or ""


def _cards(text: str) -> int:
    faces: tuple[Face, ...] = ()
    with suppress(Mistyped):
        faces = notation(f"Kitty: {text}").faces
    if not faces or not all(own.known for own in faces):
        raise FileError(f"{quoted(text)} is not cards such as QS AH")
    return union(own.cards for own in faces)
