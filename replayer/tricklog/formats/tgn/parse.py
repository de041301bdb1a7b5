"""Run the grammar over a piece of text. What it cannot read is kept as an Unreadable line."""

import re
import sys
from collections.abc import Callable, Iterator
from functools import cache, lru_cache

from lark import Lark, Token, UnexpectedInput

from tricklog.formats.files import cache_file, data_file
from tricklog.formats.tgn.build import LineBuilder, keyword_of
from tricklog.formats.tgn.spelling import COMMENT
from tricklog.record.calls import CALLS
from tricklog.record.cards import FACES
from tricklog.record.findings import Fault
from tricklog.record.keywords import FOOTER_TAGS, KEYWORDS, meant_keyword
from tricklog.record.lines import Item, Line, Source, quickly

_PLAIN_ITEMS: dict[str, Callable[[str], Item]] = {
    "cards": {word: Item(face) for word, face in FACES.items()}.__getitem__,
    "calls": {word: Item(call) for word, call in CALLS.items()}.__getitem__,
    "numbers": lru_cache(4096)(lambda word: Item(int(word))),
    "name": Item,
}
# A line, with the further lines that its comments run over.
_WHOLE_LINE = re.compile(rf"(?:[^\n{{#]++|{COMMENT}|\{{|#[^\n]*+)*+\n")


@cache
def parser() -> Lark:
    """Building it takes longer than checking a game, so it is kept between runs. Lark notices a changed grammar."""
    kept = cache_file(f"tgn-{sys.implementation.cache_tag}.lark")
    return Lark(data_file("grammar/tgn.lark").read_text("utf-8"), parser="lalr", cache=kept or False)


def parse(text: str, first_line: int = 1) -> list[Line]:
    """The lines of a piece that ends with a line end, and has no boundary after its start."""
    try:
        return _parsed(text, first_line)
    except (UnexpectedInput, Fault):
        return list(_line_by_line(text, first_line))


def _parsed(text: str, first_line: int) -> list[Line]:
    lines: list[Line] = []
    for child in parser().parse(text).children:
        if isinstance(child, Token):
            lines += _plain_lines(child, first_line + (child.line or 1) - 1)
        else:
            lines.append(LineBuilder(text, first_line).line(child))
    return lines


def _plain_lines(text: str, first_line: int) -> list[Line]:
    lines = []
    for place, line in enumerate(text.rstrip("\n").split("\n"), first_line):
        head, _, words = line.partition(":")
        keyword, player, number, to, read_item = _plain_head(head)
        items = tuple(map(read_item, words.split()))
        lines.append(quickly(Line, (keyword, player, items, number, to, Source(place, line), None, "", (), None)))
    return lines


@lru_cache(4096)
def _plain_head(head: str) -> tuple[str, str | None, int | None, str | None, Callable[[str], Item]]:
    keyword, _, rest = head.partition(" ")
    if keyword == "Hand":
        return keyword, None, int(rest), None, Item
    if keyword.endswith("."):
        return "Trick", rest, int(keyword[:-1]), None, _PLAIN_ITEMS["cards"]
    player, _, to = rest.partition(" > ")
    return keyword, player or None, None, to or None, _PLAIN_ITEMS[KEYWORDS[keyword].holds]


def _line_by_line(text: str, line: int) -> Iterator[Line]:
    start = 0
    in_open_comment = False
    while start < len(text):
        # A tag's value may hold a brace, so the line alone is tried first.
        piece = text[start : text.index("\n", start) + 1]
        read = _attempt(piece, line)
        whole = _WHOLE_LINE.match(text, start)
        if isinstance(read, Fault) and whole and whole[0] != piece:
            piece = whole[0]
            read = _attempt(piece, line)
        if isinstance(read, Fault):
            yield _unreadable(piece[:-1], line, read, in_open_comment)
            in_open_comment |= piece.count("{") > piece.count("}")
        else:
            yield from read
        start += len(piece)
        line += piece.count("\n")


def _attempt(text: str, line: int) -> list[Line] | Fault:
    try:
        return _parsed(text, line) if text.strip() else []
    except Fault as fault:
        return fault
    except UnexpectedInput as error:
        from tricklog.formats.tgn.slips import explain

        return explain(LineBuilder(text, line), _first_keyword(text), error.pos_in_stream or 0)


def _first_keyword(text: str) -> str | None:
    try:
        # The added space keeps the line from being one PLAIN_LINES token.
        first = next(parser().parse_interactive(text.replace("\n", " \n", 1)).iter_parse(), None)
    except UnexpectedInput:
        return None
    return keyword_of(first) if first else None


def _unreadable(text: str, line: int, fault: Fault, in_open_comment: bool) -> Line:
    keyword = _first_keyword(text + "\n")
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
