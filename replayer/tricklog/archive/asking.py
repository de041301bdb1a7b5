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
from tricklog.record.keywords import MARKS, game_named
from tricklog.record.words import folded, quoted
from tricklog.table.notation import notation
from tricklog.table.refusals import Mistyped

_WORDS = ("event", "player", "partner", "opponent", "declarer", "finding", "mark", "comment")
_FLAGS = ("slam", "moon", "queen", "revoke")
_STRAINS = {"s": "S", "c": "C", "d": "D", "h": "H", "n": None, "♠": "S", "♣": "C", "♦": "D", "♥": "H"}
_DATE = r"([0-9]{4}(?:-(?:0[1-9]|1[0-2])(?:-[0-3][0-9])?)?)"


def wanted(asked: Mapping[str, object], club: Club) -> Query:
    """Its keys are the flags of `find`. FileError says what cannot be understood."""
    text = {name: str(value).strip() for name, value in asked.items() if value}
    made = _made(text)
    if text.get("mark", "") not in MARKS:
        raise FileError(f"a mark is one of {' '.join(MARKS).strip()}")
    if "only" in text and not game_named(text["only"]):
        raise FileError(f"{quoted(text['only'])} is not Hearts or Five Hundred")
    contracts = _contracts(text.get("contract"), only_misere="misere" in text)
    words: dict[str, Any] = {name: text.get(name, "") for name in _WORDS} | {name: name in text for name in _FLAGS}
    return Query(
        club,
        kind=game_named(text.get("only", "")),
        dates=_dates(text.get("date", "..")),
        contracts=frozenset(contracts),
        made=made,
        holds=_cards(text["holds"]) if "holds" in text else 0,
        **words,
    )


def _made(text: dict[str, str]) -> bool | None:
    if "made" in text and "lost" in text:
        raise FileError("a contract is made or lost, so choose one")
    if "made" in text or "lost" in text:
        return "made" in text
    return None


def _contracts(text: str | None, only_misere: bool) -> set[Call]:
    """It is empty if any contract will do."""
    miseres = {bid for bid in CALLS.values() if bid.avoids_tricks}
    if text is None:
        return miseres if only_misere else set()
    contracts: set[Call] = set()
    for word in map(str.strip, text.split(",")):
        bids = _bids_named(word) & (miseres if only_misere else set(CALLS.values()))
        if not bids:
            what = "misère" if only_misere else "contract such as 8H, 8 or NT"
            raise FileError(f"{quoted(word)} is not a {what}")
        contracts |= bids
    return contracts


def _bids_named(text: str) -> set[Call]:
    """One bid, or all of a number, or all of a suit."""
    word = folded(text)
    numbered = [bid for bid in CALLS.values() if bid.tricks]
    if re.fullmatch("[0-9]{1,2}", word):
        return {bid for bid in numbered if bid.tricks == int(word)}
    if re.fullmatch("[schd♠♣♦♥]|nt?|no.?trumps?|(spade|club|diamond|heart)s?", word):
        return {bid for bid in numbered if bid.trumps == _STRAINS[word[0]]}
    with suppress(Mistyped):
        return {value for item in notation(f"Contract: {text}").items if isinstance(value := item.value, Call)}
    return set()


def _dates(text: str) -> tuple[str, str]:
    match = re.fullmatch(rf"{_DATE}|{_DATE}?\.\.{_DATE}?", text)
    if match is None:
        raise FileError(f"{quoted(text)} is not a date such as 2026-03-06 or 2026-03, or two with .. between")
    only, first, last = match.groups(default="")
    if only:
        return only, only
    if last and first > last + "~":  # "~" sorts after every date that begins with `last`
        raise FileError(f"{first} is after {last}; give the earlier date first")
    return first, last


def _cards(text: str) -> int:
    faces: tuple[Face, ...] = ()
    with suppress(Mistyped):
        faces = notation(f"Kitty: {text}").faces
    if not faces or not all(face.known for face in faces):
        raise FileError(f"{quoted(text)} is not cards such as QS AH")
    return union(face.cards for face in faces)
