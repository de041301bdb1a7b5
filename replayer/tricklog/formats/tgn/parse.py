"""Run the grammar over a piece of text. What it cannot read is kept as an Unreadable line."""

import re
import sys
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import TypeVar

from lark import Lark, Token, UnexpectedInput

from tricklog.formats.files import cache_file, data_file
from tricklog.formats.tgn import spelling
from tricklog.formats.tgn.build import KEYWORD_NAMED, LineBuilder, keyword_of
from tricklog.formats.tgn.spelling import COMMENT
from tricklog.record.cards import Face
from tricklog.record.findings import Fault
from tricklog.record.keywords import FOOTER_TAGS, KEYWORDS, Keyword, meant_keyword
from tricklog.record.lines import Item, Line, Source

Meaning = TypeVar("Meaning")


class _Spellings(dict[str, Meaning]):
    """What each word means, worked out when it is first met. It is quicker than functools.cache."""

    def __init__(self, meaning: Callable[[str], Meaning]) -> None:
        self.meaning = meaning

    def __missing__(self, word: str) -> Meaning:
        return self.setdefault(word, self.meaning(word))


_face = _Spellings(spelling.face).__getitem__
_card = _Spellings(lambda word: Item(_face(word))).__getitem__
_PLAIN_ITEMS: dict[str, Callable[[str], Item]] = {
    "cards": _card,
    "calls": cache(lambda word: Item(spelling.call(word))),
    "numbers": lru_cache(4096)(lambda word: Item(int(word))),
    "name": Item,
}
# A line, with the further lines that its comments run over.
_WHOLE_LINE = re.compile(rf"(?:[^\n{{#]++|{COMMENT}|\{{|#[^\n]*+)*+\n")


@cache
def parser(among_five: bool = False) -> Lark:
    """Building it takes longer than checking a game, so it is kept between runs. Lark notices a changed grammar."""
    start = "among_five" if among_five else "start"
    kept = cache_file(f"tgn-{start}-{sys.implementation.cache_tag}.lark")
    return Lark(data_file("grammar/tgn.lark").read_text("utf-8"), parser="lalr", start=start, cache=kept or False)


def parse(text: str, first_line: int = 1, calls_a_partner: bool = False) -> list[Line]:
    """The lines of a piece that ends with a line end, and has no boundary after its start."""
    lark = parser(True) if calls_a_partner else parser()
    try:
        return _parsed(lark, text, first_line)
    except (UnexpectedInput, Fault):
        return list(_line_by_line(lark, text, first_line))


def card_spelled(word: str) -> Face | None:
    line, *_ = parse(f"Kitty: {word}\n")
    return line.faces[0] if len(line.faces) == 1 and not line.items[0].mark else None


def _parsed(lark: Lark, text: str, first_line: int) -> list[Line]:
    lines: list[Line] = []
    for child in lark.parse(text).children:
        if isinstance(child, Token):
            lines += _plain_lines(child, first_line + (child.line or 1) - 1)
        else:
            lines.append(LineBuilder(text, first_line).line(child))
    return lines


def _plain_lines(text: str, first_line: int) -> list[Line]:
    lines = []
    for place, row in enumerate(text.rstrip("\n").split("\n"), first_line):
        head, _, rest = row.partition(":" if ":" in row else ".")
        keyword, player, number, to, read_item = _plain_head(head)
        if read_item:
            words = rest.split()
            line = Line(keyword, player, tuple(map(read_item, words)), number, to, Source(place, row))
            line.read_faces = tuple(map(_face, words)) if read_item is _card else None
        else:
            line = Line(keyword, at=Source(place, row), name=head if keyword == "Tag" else None, text=rest.strip())
        lines.append(line)
    return lines


@lru_cache(4096)
def _plain_head(head: str) -> tuple[Keyword, str | None, int | None, str | None, Callable[[str], Item] | None]:
    word, _, rest = head.partition(" ")
    if word[0].isdigit():
        return "Trick", rest or None, int(word.rstrip(".")), None, _PLAIN_ITEMS["cards"]
    if (keyword := KEYWORD_NAMED.get(word.title(), "Tag")) == "Hand":
        return keyword, None, int(rest), None, Item
    if keyword not in KEYWORDS:
        return keyword, None, None, None, None
    player, _, to = rest.partition(" > ")
    return keyword, player or None, None, to or None, _PLAIN_ITEMS[KEYWORDS[keyword].holds]


def _line_by_line(lark: Lark, text: str, line: int) -> Iterator[Line]:
    start = 0
    in_open_comment = False
    while start < len(text):
        # A tag's value may hold a brace, so the line alone is tried first.
        piece = text[start : text.index("\n", start) + 1]
        read = _attempt(lark, piece, line)
        whole = _WHOLE_LINE.match(text, start)
        if isinstance(read, Fault) and whole and whole[0] != piece:
            piece = whole[0]
            read = _attempt(lark, piece, line)
        if isinstance(read, Fault):
            yield _unreadable(lark, piece[:-1], line, read, in_open_comment)
            in_open_comment |= piece.count("{") > piece.count("}")
        else:
            yield from read
        start += len(piece)
        line += piece.count("\n")


def _attempt(lark: Lark, text: str, line: int) -> list[Line] | Fault:
    try:
        return _parsed(lark, text, line) if text.strip() else []
    except Fault as fault:
        return fault
    except UnexpectedInput as error:
        from tricklog.formats.tgn.slips import explain

        return explain(LineBuilder(text, line), _first_keyword(lark, text), error.pos_in_stream or 0)


def _first_keyword(lark: Lark, text: str) -> str | None:
    try:
        first = next(lark.parse_interactive(text).iter_parse(), None)
    except UnexpectedInput:
        return None
    if first and first.type == "PLAIN_LINES":
        return _plain_lines(first, 1)[0].keyword
    return keyword_of(first) if first else None


def _unreadable(lark: Lark, text: str, line: int, fault: Fault, in_open_comment: bool) -> Line:
    keyword = _first_keyword(lark, text + "\n")
    at = Source(line, text.partition("\n")[0], fault=fault.finding)
    if in_open_comment and keyword not in FOOTER_TAGS:
        # This is probably more of the comment, which has had its finding.
        return Line("Unreadable", at=Source(line, at.text), text=text)
    digits = re.search(r"(?<![0-9])[0-9]{1,9}(?![0-9])", text.partition("{")[0])
    if keyword in (None, "Tag"):
        keyword = meant_keyword(text.split()[0].rstrip(":"))
        # "Hnad 2" begins a hand, but a stray "and so on" does not. Nor is a guess moved to the game's end.
        keyword = None if (keyword == "Hand" and not digits) or keyword in FOOTER_TAGS else keyword
    number = int(digits[0]) if digits and keyword == "Hand" else None
    return Line("Unreadable", number=number, at=at, name=keyword, text=text)
