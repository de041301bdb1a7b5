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


class _Spelled(NamedTuple):
    """A line of the notation, and the line of the export that it came from."""

    text: str
    span: Span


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
        if tag := _TAG.fullmatch(bare):
            if tag[1] in tags and tag[1] != "Note":
                yield tags
                tags = {}
            rows = []
            tags[tag[1]] = _Tag(tag[2], span, rows)
        elif bare and not bare.startswith(("%", ";")):
            rows.append(span)
    yield tags


class _Export:
    def __init__(self, tags: dict[str, _Tag]) -> None:
        self.tags = tags
        self.notes: list[str] = []
        self.options = self._options()
        self.seats = self._seats()
        self.names = self._names()

    def _seats(self) -> tuple[str, ...]:
        """By the number of players in the options, or else by the seats that have names, or else four."""
        count = self.options.get("players")
        if isinstance(count, int) and count in _SEATS:
            return _SEATS[count]
        named = {seat for seat, tag_name in _COMPASS.items() if tag_name in self.tags}
        return next((seats for seats in _SEATS.values() if set(seats) == named), _SEATS[4])

    def _names(self) -> list[str]:
        names = []
        for seat in self.seats:
            tag = self.tags.get(_COMPASS[seat])
            names.append(_name(tag.value if tag else "") or _COMPASS[seat])
        if len(set(map(folded, names))) == len(names):
            return names
        return [f"{name} {seat}" for name, seat in zip(names, self.seats, strict=True)]

    def _options(self) -> dict[str, object]:
        tag = self.tags.get("GameOptionsJson")
        try:
            return dict(json.loads(tag.value.replace('\\"', '"'))) if tag else {}
        except (ValueError, TypeError, RecursionError):
            assert tag
            raise Fault("syntax", "the game's options cannot be read", tag.span, "export the hand again") from None

    def game(self, file: str, number: int) -> Game:
        code = self._game_code()
        spelled = [
            _Spelled(f"Game: {FIVE_HUNDRED}", code.span),
            _Spelled(f"Players: {', '.join(self.names)}", code.span),
            *self._other_tags(),
            self._rules(code),
            _Spelled("Hand 1", code.span),
            *self._hand(),
        ]
        lines = [_placed(line, span) for text, span in spelled for line in parse(text + "\n")]
        return replace(assemble(lines, file, number), import_problems=tuple(map(Problem, self.notes)))

    def _game_code(self) -> _Tag:
        code = self.tags.get("GameCode")
        advice = "only Trickster Cards' exports of Five Hundred can be read"
        if code is None:
            span = next((tag.span for tag in self.tags.values()), Span(1, 1, 0, ""))
            raise Fault("syntax", "this has no GameCode tag", span, advice)
        if code.value != "FiveHundred":
            raise Fault("syntax", f"this export is of {quoted(code.value)}", code.span, advice)
        return code

    def _other_tags(self) -> Iterator[_Spelled]:
        for name, tag in self.tags.items():
            if tag.rows and name not in ("Auction", "Play"):
                raise Fault("syntax", "this line is neither a tag nor part of the auction or the play", tag.rows[0])
            if name == "GameScores":
                self.notes.append("GameScores is kept as a tag and not counted: it does not say if this hand is in it")
            if name == "UTCDate":
                yield _Spelled(f"Date: {tag.value.replace('.', '-')}", tag.span)
            elif name not in _READ:
                yield _Spelled(f"{name}: {tag.value}", tag.span)

    def _rules(self, code: _Tag) -> _Spelled:
        span = self.tags.get("GameOptionsJson", code).span
        self._refuse_what_cannot_be_replayed(span)
        rules = []
        unmapped = [name for name in self.options if name not in _OPTIONS]
        for name, meanings in _OPTIONS.items():
            value = self.options.get(name, next(iter(meanings)))
            if isinstance(value, int) and value in meanings:
                rules.append(meanings[value])
            else:
                unmapped.append(name)
        if "Contract" in self.tags and self.tags["Contract"].value.startswith("6"):
            rules = [rule.removesuffix(", inkle=on") for rule in rules]  # a six was played, so it is no mere inkle
        if unmapped:
            settings = (f"{name}={json.dumps(self.options[name])}" for name in unmapped)
            self.notes.append(f"options not mapped: {listed(settings)}")
        return _Spelled(f"Rules: {', '.join(filter(None, rules))}", span)

    def _refuse_what_cannot_be_replayed(self, span: Span) -> None:
        if self.options.get("deckSize") == 46:
            message = "this hand is played with the 46-card pack, which has two jokers"
            raise Fault("bad-rule", message, span, "tricklog knows only packs with one joker")
        if self.options.get("players") in (2, 5):
            advice = "exports for 3, 4 or 6 can be read; type a five-handed one in with tricklog record"
            raise Fault("bad-players", f"this hand is for {self.options['players']} players", span, advice)

    def _player(self, tag: _Tag, step: int = 0) -> str:
        """The player at the seat that a tag's value begins with, or so many steps clockwise from there."""
        seat = tag.value.partition(":")[0].strip().upper()
        if seat not in self.seats:
            advice = f"a seat is {listed(self.seats, 'or')}"
            raise Fault("syntax", f"{quoted(tag.value)} does not begin with a seat", tag.span, advice)
        return self.names[(self.seats.index(seat) + step) % len(self.seats)]

    def _hand(self) -> Iterator[_Spelled]:
        tags = {name: tag for name, tag in self.tags.items() if tag.value.strip("?-")}
        if tag := tags.get("Dealer"):
            yield _Spelled(f"Dealer: {self._player(tag)}", tag.span)
        if tag := tags.get("Deal"):
            yield from self._deal(tag)
        if tag := tags.get("Undealt"):
            yield _Spelled(f"Kitty: {_cards(tag.value)}", tag.span)
        if tag := tags.get("Auction"):
            yield from self._auction(tag)
        if tag := tags.get("Contract"):
            yield self._contract(tag, tags.get("Declarer"))
        if tag := tags.get("CardsRemoved"):
            yield _Spelled(f"Discard: {_cards(tag.value.partition(':')[2])}", tag.span)
        if tag := tags.get("Play"):
            yield from self._play(tag)

    def _deal(self, tag: _Tag) -> Iterator[_Spelled]:
        for step, holding in enumerate(tag.value.partition(":")[2].split()):
            if holding == "-":
                continue
            # The joker is written as a fifth suit.
            suits, joker = holding.rsplit(".", 1) if holding.count(".") == 4 else (holding, "")
            joker_card = _cards("J" + joker) if joker else ""
            yield _Spelled(f"Deal {self._player(tag, step)}: {joker_card} {suits}", tag.span)

    def _auction(self, tag: _Tag) -> Iterator[_Spelled]:
        for row in tag.rows:
            # The last row is padded with dashes.
            if calls := _calls(row.text.rstrip("-* \t") if row is tag.rows[-1] else row.text):
                first_to_call = self._player(tag) if row is tag.rows[0] else ""
                yield _Spelled(f"Bids {first_to_call}: {calls}", row)

    def _contract(self, tag: _Tag, declarer: _Tag | None) -> _Spelled:
        call = _calls(tag.value)
        player = self._player(declarer) if declarer else ""
        return _Spelled("Contract: none" if call.lower() == "pass" else f"Contract {player}: {call}", tag.span)

    def _play(self, tag: _Tag) -> Iterator[_Spelled]:
        tricks = [row for row in tag.rows if row.text.strip("-* \t")]
        for number, row in enumerate(tricks, 1):
            cards = [_cards(word) if word.strip("-") else "-" for word in row.text.replace("*", "").split()]
            cards += ["-"] * (len(self.seats) - len(cards))
            yield _Spelled(f"{number}. {self._player(tag)}: {' '.join(cards)}", row)


def _name(written: str) -> str:
    """Without a closing remark such as (Auto), or anything that would part it into two names."""
    bare = " ".join(re.sub(r"\(.*?\)|[,:>→&#{}()]", " ", written).split())
    return bare.replace(" and ", " + ")


def _cards(text: str) -> str:
    """Cards are suit first, so HJ is the jack of hearts and JH the joker."""
    return " ".join(map(_card, re.findall(r"\S10|\S{1,2}", text.upper())))


def _card(word: str) -> str:
    if word == "JH":
        return "Jk"
    # The mark makes the grammar refuse a card that is rank first, as no export has them.
    return word if word[0] in "SHDC" else f"?{word}"


def _calls(text: str) -> str:
    """An inkle, such as iNT, is a bid of six. Trickster's nullo has no trumps, even where a suit follows it."""
    text = re.sub(r"\bi(?=NT|[♠♥♦♣]|[SHDC]\b)", "6", text)
    return re.sub("nullo", "misere", text.replace("*", ""), flags=re.I).strip()


def _placed(line: Line, span: Span) -> Line:
    fault = line.at.fault and line.at.fault._replace(span=span)
    return replace(line, at=Source(span.line, span.text, (span,) * len(line.items), fault=fault))
