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
from tricklog.record.problems import Problem
from tricklog.record.words import folded, listed, quoted

_TAG = re.compile(r'\[\s*(\w+)\s+"(.*?)"?\s*\]?')
_COMPASS = {
    "N": "North", "NE": "NorthEast", "E": "East", "SE": "SouthEast",
    "S": "South", "SW": "SouthWest", "W": "West", "NW": "NorthWest",
}  # fmt: skip
_SEATS = {3: ("E", "S", "W"), 4: ("N", "E", "S", "W"), 6: ("N", "NE", "SE", "S", "SW", "NW")}
# An export leaves out an option that has its first value here.
_OPTIONS: dict[str, dict[int, str]] = {
    "variation": {0: "american, inkle=on", 1: "australian"},
    "deckSize": {43: "", 33: "", 45: "deck=45", 63: ""},
    "mustBidToWin": {False: "win=any", True: "win=contract"},
    "whenNullo": {0: "misere=on", 1: "misere=after-seven"},
    "S8Overbid250Nullo": {True: "misere-over=7NT", False: "misere-over=8S"},
    "bidAfterPass": {0: "", 2: "bidding=open"},
    "players": dict.fromkeys((4, 3, 6), ""),
}
_READ = {*_COMPASS.values(), "GameCode", "GameOptionsJson", "Dealer", "Deal", "Undealt", "Declarer", "Contract"}
_READ |= {"Auction", "CardsAdded", "CardsRemoved", "Play"}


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
        self.options = self._options()
        named = [seats for seats in _SEATS.values() if {*seats} == {s for s, tag in _COMPASS.items() if tag in tags}]
        count = self.options.get("players")
        self.seats = _SEATS[count] if isinstance(count, int) and count in _SEATS else [*named, _SEATS[4]][0]
        names = [_name(tags[tag].value if (tag := _COMPASS[seat]) in tags else "") or tag for seat in self.seats]
        alike = len(set(map(folded, names))) < len(names)
        self.names = [f"{name} {seat}" for name, seat in zip(names, self.seats, strict=True)] if alike else names

    def _options(self) -> dict[str, object]:
        tag = self.tags.get("GameOptionsJson")
        try:
            return dict(json.loads(tag.value.replace('\\"', '"'))) if tag else {}
        except (ValueError, TypeError, RecursionError):
            assert tag
            raise Fault("syntax", "the game's options cannot be read", tag.span, "export the hand again") from None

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
        return replace(assemble(lines, file, number), import_problems=tuple(map(Problem, self.notes)))

    def _rules(self, code: _Tag) -> tuple[str, Span]:
        tag, options = self.tags.get("GameOptionsJson", code), self.options
        if options.get("deckSize") == 46:
            message = "this hand is played with the 46-card pack, which has two jokers"
            raise Fault("bad-rule", message, tag.span, "tricklog knows only packs with one joker")
        if options.get("players") in (2, 5):
            advice = "exports for 3, 4 or 6 can be read; type a five-handed one in with tricklog record"
            raise Fault("bad-players", f"this hand is for {options['players']} players", tag.span, advice)
        rules, unmapped = [], [name for name in options if name not in _OPTIONS]
        for name, meanings in _OPTIONS.items():
            value = options.get(name, next(iter(meanings)))
            if isinstance(value, int) and value in meanings:
                rules.append(meanings[value])
            else:
                unmapped.append(name)
        if "Contract" in self.tags and self.tags["Contract"].value.startswith("6"):
            rules = [own.removesuffix(", inkle=on") for own in rules]  # this table played its six
        if unmapped:
            self.notes.append(
                f"options not mapped: {listed(f'{name}={json.dumps(options[name])}' for name in unmapped)}"
            )
        return f"Rules: {', '.join(filter(None, rules))}", tag.span

    def _seat(self, tag: _Tag, step: int = 0) -> str:
        seat = tag.value.partition(":")[0].strip().upper()
        if seat not in self.seats:
            advice = f"a seat is {listed(self.seats, 'or')}"
            raise Fault("syntax", f"{quoted(tag.value)} does not begin with a seat", tag.span, advice)
        return self.names[(self.seats.index(seat) + step) % len(self.seats)]

    def _hand(self) -> Iterator[tuple[str, Span]]:
        tags = {name: tag for name, tag in self.tags.items() if tag.value.strip("?-")}
        if tag := tags.get("Dealer"):
            yield f"Dealer: {self._seat(tag)}", tag.span
        if tag := tags.get("Deal"):
            for step, holding in enumerate(tag.value.partition(":")[2].split()):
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
                # The last row is padded with dashes.
                if calls := _calls(row.text.rstrip("-* \t") if row is tag.rows[-1] else row.text):
                    yield f"Bids {'' if index else self._seat(tag)}: {calls}", row
        if tag := tags.get("Contract"):
            call = _calls(tag.value)
            declarer = self._seat(tags["Declarer"]) if "Declarer" in tags else ""
            yield "Contract: none" if call.lower() == "pass" else f"Contract {declarer}: {call}", tag.span
        if tag := tags.get("CardsRemoved"):
            yield f"Discard: {_cards(tag.value.partition(':')[2])}", tag.span
        if tag := tags.get("Play"):
            rows = [row for row in tag.rows if row.text.strip("-* \t")]
            for number, row in enumerate(rows, 1):
                cards = [_cards(word) if word.strip("-") else "-" for word in row.text.replace("*", "").split()]
                yield f"{number}. {self._seat(tag)}: {' '.join([*cards, *'-' * (len(self.seats) - len(cards))])}", row


def _name(written: str) -> str:
    """Without a closing remark such as (Auto), or anything that would part it into two names."""
    bare = " ".join(re.sub(r"\(.*?\)|[,:>→&#{}()]", " ", written).split())
    return bare.replace(" and ", " + ")


def _cards(text: str) -> str:
    """Cards are suit first, so HJ is the jack of hearts and JH the joker."""
    pairs = re.findall(r"\S10|\S{1,2}", text.upper())
    return " ".join("Jk" if pair == "JH" else pair if pair[0] in "SHDC" else f"?{pair}" for pair in pairs)


def _calls(text: str) -> str:
    """An inkle, such as iNT, is a bid of six. Trickster's nullo has no trumps, even where a suit follows it."""
    text = re.sub(r"\bi(?=NT|[♠♥♦♣]|[SHDC]\b)", "6", text)
    return re.sub("nullo", "misere", text.replace("*", ""), flags=re.I).strip()


def _placed(line: Line, span: Span) -> Line:
    fault = line.at.fault and line.at.fault._replace(span=span)
    return replace(line, at=Source(span.line, span.text, (span,) * len(line.items), fault=fault))
