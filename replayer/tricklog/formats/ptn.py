"""Trickster Cards' PTN exports of Five Hundred, a dialect of PBN.

Its play columns are fixed by seat. Each trick comes out in that order, with a dash for a card not
played, since it takes the rules to know who led.
"""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from tricklog.formats.files import at_most
from tricklog.formats.tgn import limits
from tricklog.formats.tgn.parse import parse
from tricklog.formats.tgn.read import assemble
from tricklog.record.findings import Fault, Span
from tricklog.record.keywords import FIVE_HUNDRED
from tricklog.record.lines import Game, Line, Source, refused
from tricklog.record.players import COMPASS
from tricklog.record.words import folded, listed, quoted

_TAG = re.compile(r'\[\s*(\w+)\s+"(.*?)"?\s*\]?')
_SEATS = "NESW"
# Trickster's American game is not known to stop at one call each, so the freer auction is used.
_OPTIONS: dict[str, dict[int, str]] = {
    "variation": {0: "american, bidding=pass-final", 1: "australian"},
    "deckSize": {43: "", 45: "deck=45"},
    "mustBidToWin": {False: "win=any", True: "win=contract"},
    "whenNullo": {0: "misere=on", 1: "misere=after-seven"},
}
_READ = {*COMPASS, "GameCode", "GameOptionsJson", "Dealer", "Deal", "Undealt", "Declarer", "Contract", "Auction"}
_READ |= {"CardsAdded", "CardsRemoved", "Play"}


class _Tag(NamedTuple):
    value: str
    span: Span
    rows: list[Span]


def read_ptn(blocks: Iterable[str], file: str) -> Iterator[Game]:
    text = at_most(blocks, limits.GAME_SIZE)
    if text is None:
        yield refused(Fault("limit", "the export is larger than 16 MiB", Span(1, 1, 0, "")), file, 1)
        return
    for number, tags in enumerate(_exports(text), 1):
        try:
            yield _Export(tags).game(file, number)
        except Fault as fault:
            yield refused(fault, file, number)


def _exports(text: str) -> Iterator[dict[str, _Tag]]:
    tags: dict[str, _Tag] = {}
    rows: list[Span] = []
    for number, line in enumerate(text.split("\n"), 1):
        bare = line.strip().lstrip("\ufeff").strip("\x1a")
        span = Span(number, 1, len(line), line)
        if found := _TAG.fullmatch(bare):
            if found[1] in tags and found[1] != "Note":
                yield tags
                tags = {}
            rows = []
            tags[found[1]] = _Tag(found[2], span, rows)
        elif bare and not bare.startswith(("%", ";")):
            rows.append(span)
    yield tags


class _Export:
    def __init__(self, tags: dict[str, _Tag]) -> None:
        self.tags = tags
        self.notes: list[str] = []
        # A name may end with a remark in brackets, such as (Auto).
        written = [re.sub(r"\(.*?\)|[,:>→&#{}()]", " ", tags[seat].value) if seat in tags else "" for seat in COMPASS]
        names = [" ".join(name.split()) or seat for name, seat in zip(written, COMPASS, strict=True)]
        alike = len(set(map(folded, names))) < len(names)
        self.names = [f"{name} {seat}" for name, seat in zip(names, _SEATS, strict=True)] if alike else names

    def game(self, file: str, number: int) -> Game:
        code = self.tags.get("GameCode")
        if code is None or code.value != "FiveHundred":
            span = code.span if code else next((tag.span for tag in self.tags.values()), Span(1, 1, 0, ""))
            message = f"this export is of {quoted(code.value)}" if code else "this has no GameCode tag"
            raise Fault("syntax", message, span, "only Trickster Cards' exports of Five Hundred can be read")
        texts = [(f"Game: {FIVE_HUNDRED}", code.span), (f"Players: {', '.join(self.names)}", code.span)]
        for name, tag in self.tags.items():
            if tag.rows and name not in ("Auction", "Play"):
                raise Fault("syntax", "this line is neither a tag nor part of the auction or the play", tag.rows[0])
            if name not in _READ:
                texts.append(
                    (f"Date: {tag.value.replace('.', '-')}" if name == "UTCDate" else f"{name}: {tag.value}", tag.span)
                )
        if "GameScores" in self.tags:
            self.notes.append("GameScores is kept as a tag and not counted: it does not say if this hand is in it")
        texts += [self._rules(code), ("Hand 1", code.span), *self._hand()]
        lines = [_placed(line, span) for text, span in texts for line in parse(text + "\n")]
        return replace(assemble(lines, file, number), notes=tuple(self.notes))

    def _rules(self, code: _Tag) -> tuple[str, Span]:
        tag = self.tags.get("GameOptionsJson", code._replace(value="{}"))
        try:
            options = dict(json.loads(tag.value.replace('\\"', '"')))
        except (ValueError, TypeError, RecursionError):
            raise Fault("syntax", "the game's options cannot be read", tag.span, "export the hand again") from None
        rules, unmapped = [], [name for name in options if name not in _OPTIONS]
        for name, meanings in _OPTIONS.items():
            value = options.get(name, next(iter(meanings)))
            if isinstance(value, int) and value in meanings:
                rules.append(meanings[value])
            else:
                unmapped.append(name)
        if unmapped:
            self.notes.append(
                f"options not mapped: {listed(f'{name}={json.dumps(options[name])}' for name in unmapped)}"
            )
        return f"Rules: {', '.join(filter(None, rules))}", tag.span

    def _seat(self, tag: _Tag, step: int = 0) -> str:
        letter = tag.value[:1].upper()
        if not letter or letter not in _SEATS:
            raise Fault("syntax", f"{quoted(tag.value)} does not begin with a seat", tag.span, "a seat is N, E, S or W")
        return self.names[(_SEATS.index(letter) + step) % 4]

    def _hand(self) -> Iterator[tuple[str, Span]]:
        tags = {name: tag for name, tag in self.tags.items() if tag.value.strip("?-")}
        if tag := tags.get("Dealer"):
            yield f"Dealer: {self._seat(tag)}", tag.span
        if tag := tags.get("Deal"):
            for step, holding in enumerate(tag.value[2:].split()):
                *suits, joker = [*holding.split("."), ""][:5] if holding.count(".") in (3, 4) else [holding, ""]
                if holding != "-":
                    yield (
                        f"Deal {self._seat(tag, step)}: {_cards('J' + joker) if joker else ''} {'.'.join(suits)}",
                        tag.span,
                    )
        if tag := tags.get("Undealt"):
            yield f"Kitty: {_cards(tag.value)}", tag.span
        if tag := tags.get("Auction"):
            for index, row in enumerate(tag.rows):
                if calls := _calls(row.text):
                    yield f"Bids {'' if index else self._seat(tag)}: {calls}", row
        if tag := tags.get("Contract"):
            call = _calls(tag.value)
            declarer = self._seat(tags["Declarer"]) if "Declarer" in tags else ""
            yield "Contract: none" if call.lower() == "pass" else f"Contract {declarer}: {call}", tag.span
        if tag := tags.get("CardsRemoved"):
            yield f"Discard: {_cards(tag.value[2:])}", tag.span
        if tag := tags.get("Play"):
            rows = [row for row in tag.rows if row.text.strip("-* \t")]
            for number, row in enumerate(rows, 1):
                cards = [_cards(word) if word.strip("-") else "-" for word in row.text.replace("*", "").split()]
                yield f"{number}. {self._seat(tag)}: {' '.join([*cards, *'-' * (4 - len(cards))])}", row


def _cards(text: str) -> str:
    """Cards are suit first, so HJ is the jack of hearts and JH the joker."""
    pairs = re.findall(r"\S10|\S{1,2}", text.upper())
    return " ".join("Jk" if pair == "JH" else pair if pair[0] in "SHDC" else f"?{pair}" for pair in pairs)


def _calls(text: str) -> str:
    """Trickster's nullo is a misère: it has no trumps."""
    return re.sub("nullo", "misere", text.replace("*", ""), flags=re.I).strip()


def _placed(line: Line, span: Span) -> Line:
    fault = line.at.fault and line.at.fault._replace(span=span)
    return replace(line, at=Source(span.line, span.text, (span,) * len(line.items), fault=fault))
