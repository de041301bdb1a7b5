"""Run the grammar over a piece of text. What it cannot read is kept as an Unreadable line."""

import re
import sys
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import TypeVar

from lark import Lark, Token, UnexpectedInput

from tricklog.formats.files import cache_file, data_file
from tricklog.formats.tgn import limits, spelling
from tricklog.formats.tgn.build import KEYWORD_NAMED, LineBuilder, Node, keyword_of
from tricklog.formats.tgn.spelling import COMMENT
from tricklog.record.cards import Face
from tricklog.record.findings import Fault
from tricklog.record.keywords import FIVE_HUNDRED, FOOTER_TAGS, KEYWORDS, Keyword, game_named, meant_keyword
from tricklog.record.lines import Item, Line, Source
from tricklog.record.players import split_names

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
def parser() -> Lark:
    """Building it takes longer than checking a game, so it is kept between runs. Lark notices a changed grammar."""
    kept = cache_file(f"tgn-{sys.implementation.cache_tag}.lark")
    return Lark(data_file("grammar/tgn.lark").read_text("utf-8"), parser="lalr", cache=kept or False)


def parse(text: str, first_line: int = 1, calls_a_partner: bool = False) -> list[Line]:
    """The lines of one piece of text. See LineReader."""
    reader = LineReader(calls_a_partner)
    reader.read(text, first_line)
    return reader.lines


def card_spelled(word: str) -> Face | None:
    line, *_ = parse(f"Kitty: {word}\n")
    return line.faces[0] if len(line.faces) == 1 and not line.items[0].mark else None


def is_five_handed(lines: Sequence[Line]) -> bool:
    """Whether a game that begins with these lines is Five Hundred for five, where a partner is called."""
    header = lines[: limits.HAND_LINES]
    players = next((line.text for line in header if line.keyword == "Players"), "")
    game = next((line.text for line in header if line.keyword == "Game"), "")
    return len(split_names(players)) == 5 and game_named(game) == FIVE_HUNDRED


class LineReader:
    """Reads the pieces of one game, in order, into `lines`.

    Call is a keyword only in Five Hundred for five, and a tag in any other game. The lines above it decide which.
    Give `calls_a_partner` when the header of such a game is not among the pieces.
    """

    def __init__(self, calls_a_partner: bool = False) -> None:
        self.lines: list[Line] = []
        self._calls_a_partner = calls_a_partner

    def read(self, text: str, first_line: int) -> None:
        """Read a piece that ends with a line end, and has no Game or Hand line after its start."""
        count = len(self.lines)
        try:
            self._read_whole(text, first_line)
        except (UnexpectedInput, Fault):
            del self.lines[count:]
            self._read_line_by_line(text, first_line)

    def _read_whole(self, text: str, first_line: int) -> None:
        for child in parser().parse(text).children:
            if isinstance(child, Token):
                self.lines += _plain_lines(child, first_line + (child.line or 1) - 1)
            else:
                self.lines.append(self._built(child, LineBuilder(text, first_line)))

    def _built(self, node: Node, builder: LineBuilder) -> Line:
        first = node.children[0]
        assert isinstance(first, Token)
        if not self._is_call_at_another_table(first):
            return builder.line(node)
        if any(node.scan_values(lambda token: "\n" in str(token))):
            # A tag ends with its row. The rows that were taken for its comment must be read line by line.
            raise _explained(builder, None, first.start_pos)
        return _call_as_tag(builder, first)

    def _is_call_at_another_table(self, token: Token) -> bool:
        return token.type == "CALLED" and not (self._calls_a_partner or is_five_handed(self.lines))

    def _read_line_by_line(self, text: str, line_number: int) -> None:
        start = 0
        in_open_comment = False
        while start < len(text):
            # A tag's value may hold a brace, so the row alone is tried first.
            piece = text[start : text.index("\n", start) + 1]
            fault = self._try_line(piece, line_number)
            if fault:
                with_comments = _WHOLE_LINE.match(text, start)
                if with_comments and with_comments[0] != piece:
                    piece = with_comments[0]
                    fault = self._try_line(piece, line_number)
            if fault:
                keyword = self._first_keyword(piece)
                self.lines.append(_unreadable(piece[:-1], line_number, keyword, fault, in_open_comment))
                in_open_comment |= piece.count("{") > piece.count("}")
            start += len(piece)
            line_number += piece.count("\n")

    def _try_line(self, text: str, line_number: int) -> Fault | None:
        """Read one line, or else give the reason why it cannot be read."""
        count = len(self.lines)
        try:
            self._read_line(text, line_number)
        except Fault as fault:
            del self.lines[count:]
            return fault
        return None

    def _read_line(self, text: str, line_number: int) -> None:
        if not text.strip():
            return
        try:
            self._read_whole(text, line_number)
        except UnexpectedInput as error:
            builder = LineBuilder(text, line_number)
            first = _first_token(text)
            if first and self._is_call_at_another_table(first):
                self.lines.append(_call_as_tag(builder, first))
            else:
                raise _explained(builder, self._keyword_of(first), error.pos_in_stream) from None

    def _first_keyword(self, text: str) -> str | None:
        return self._keyword_of(_first_token(text))

    def _keyword_of(self, first: Token | None) -> str | None:
        if first is None or self._is_call_at_another_table(first):
            return None
        if first.type == "PLAIN_LINES":
            return _plain_lines(first, 1)[0].keyword
        return keyword_of(first)


def _call_as_tag(builder: LineBuilder, keyword: Token) -> Line:
    tag = builder.row_as_tag(keyword)
    if tag is None:
        raise _explained(builder, None, keyword.start_pos)
    return tag


def _explained(builder: LineBuilder, keyword: str | None, offset: int | None) -> Fault:
    from tricklog.formats.tgn.slips import explain

    return explain(builder, keyword, offset or 0)


def _first_token(text: str) -> Token | None:
    try:
        return next(parser().parse_interactive(text).iter_parse(), None)
    except UnexpectedInput:
        return None


def _unreadable(text: str, line_number: int, keyword: str | None, fault: Fault, in_open_comment: bool) -> Line:
    first_row = text.partition("\n")[0]
    if in_open_comment and keyword not in FOOTER_TAGS:
        # This is probably more of the comment, which has had its finding.
        return Line("Unreadable", at=Source(line_number, first_row), text=text)
    digits = re.search(r"(?<![0-9])[0-9]{1,9}(?![0-9])", text.partition("{")[0])
    if keyword in (None, "Tag"):
        keyword = meant_keyword(text.split()[0].rstrip(":"))
        # "Hnad 2" begins a hand, but a stray "and so on" does not. Nor is a guess moved to the game's end.
        if (keyword == "Hand" and not digits) or keyword in FOOTER_TAGS:
            keyword = None
    number = int(digits[0]) if digits and keyword == "Hand" else None
    at = Source(line_number, first_row, fault=fault.finding)
    return Line("Unreadable", number=number, at=at, name=keyword, text=text)


def _plain_lines(text: str, first_line: int) -> list[Line]:
    """The lines of a PLAIN_LINES token. Most of an archive is read here."""
    lines = []
    for line_number, row in enumerate(text.rstrip("\n").split("\n"), first_line):
        head, _, rest = row.partition(":" if ":" in row else ".")
        keyword, player, number, to, read_item = _plain_head(head)
        at = Source(line_number, row)
        if read_item:
            words = rest.split()
            items = tuple(map(read_item, words))
            line = Line(keyword, player, items, number, to, at)  # by position, since keywords are slower
            if read_item is _card:
                line.read_faces = tuple(map(_face, words))
        else:
            line = Line(keyword, at=at, name=head if keyword == "Tag" else None, text=rest.strip())
        lines.append(line)
    return lines


@lru_cache(4096)
def _plain_head(head: str) -> tuple[Keyword, str | None, int | None, str | None, Callable[[str], Item] | None]:
    """What stands before the colon: the keyword, the player, the number, who is passed to, and how to read an item.

    It is a plain tuple, which is unpacked faster than a named one.
    """
    word, _, rest = head.partition(" ")
    if word[0].isdigit():
        return "Trick", rest or None, int(word.rstrip(".")), None, _PLAIN_ITEMS["cards"]
    keyword = KEYWORD_NAMED.get(word.title(), "Tag")
    if keyword == "Hand":
        return keyword, None, int(rest), None, Item
    if keyword not in KEYWORDS:
        return keyword, None, None, None, None
    player, _, to = rest.partition(" > ")
    return keyword, player or None, None, to or None, _PLAIN_ITEMS[KEYWORDS[keyword].holds]
