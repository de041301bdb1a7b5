"""Cut text into games, and put each game's lines in their places."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise
from typing import NamedTuple

from tricklog.formats.files import whole_lines
from tricklog.formats.tgn import limits
from tricklog.formats.tgn.parse import parse
from tricklog.formats.tgn.spelling import GAME_LINE, HAND_LINE, INDENT
from tricklog.record.findings import Fault, Halt, Span
from tricklog.record.keywords import (
    ASIDES,
    FIVE_HUNDRED,
    FOOTER_TAGS,
    HAND_LINES,
    HEADER_TAGS,
    game_named,
    meant_keyword,
)
from tricklog.record.lines import Game, Hand, Line, Source, refused
from tricklog.record.players import split_names
from tricklog.record.words import did_you_mean, quoted

FORMAT = 1
_SHORT_GAME = 16_000
# It begins with the line end, since that is far quicker to look for than the start of a line.
_GAME = re.compile(rf"\n{INDENT}(?:{GAME_LINE})", re.I | re.M)
_BOUNDARY = re.compile(rf"^{INDENT}(?:{GAME_LINE}|{HAND_LINE})", re.I | re.M)
_HAND = re.compile(rf"\n{HAND_LINE}", re.I | re.M)
_SURELY_THE_END = re.compile(r"(?:Score|Total|Final|Winner): .*|[0-9]+\. .*")


class GameText(NamedTuple):
    """The text of one game, not yet parsed. It is None for a game too large to keep."""

    text: str | None
    line: int
    file: str
    number: int

    def parse(self) -> Game:
        try:
            if self.text is None:
                raise Fault("limit", limits.LARGE_GAME, Span(self.line, 1, 0, ""))
            limits.measure(self.text, self.line)
            lines = _lines(self.text, self.line)
            _check_readable(lines, self.line)
        except Halt as fault:
            if fault.finding.code == "limit":
                return refused(fault, self.file, self.number)
            # A game of another kind or format is not ours to reword: it is kept as one piece.
            at = Source(self.line, fault=fault.finding)
            whole = Line("Unreadable", at=at, text=(self.text or "").strip("\n"))
            return Game((whole,), file=self.file, number=self.number)
        return assemble(lines, self.file, self.number)

    def has_hands(self, count: int) -> bool:
        return any(islice(_HAND.finditer(self.text or ""), count - 1, None))

    def opening(self, hands: int) -> Game:
        """The header and at least so many hands, without the time that the rest would take."""
        cut = next(islice(_HAND.finditer(self.text or ""), hands, None), None)
        return (self._replace(text=self.text[: cut.start() + 1]) if cut and self.text else self).parse()

    def skim(self) -> tuple[Game, int] | None:
        """The header alone and the number of hands, or None where only the whole game can tell those or who played."""
        starts = [own.start() for own in _HAND.finditer(self.text or "")]
        # Words are far quicker to look for than lines.
        text = (self.text or "").lower()
        if not (self.text and starts) or any(word in text for word in ("sub", "misdeal")):
            return None
        game = self._replace(text=self.text[: starts[0] + 1]).parse()
        is_plain = game.kind and not game.hands and text.count("\nhand") == len(starts)
        return (game, len(starts)) if is_plain else None


def split(blocks: Iterable[str], file: str) -> Iterator[GameText]:
    """The games of a file. There is always at least one, so that an empty file gets its finding."""
    number, line, carried = 1, 1, ""
    stretches = _stretches(blocks)
    preamble = True
    for text, lines, last in stretches:
        if preamble and not last and text is not None and not _has_play(text):
            carried = text
        elif text is None:
            yield GameText(None, line, file, number)
            number, line, carried = number + 1, line + carried.count("\n") + lines, ""
        else:
            cut = len(text) if last else _next_games_tags(text)
            own, carried = carried + text[:cut], text[cut:]
            yield GameText(own, line, file, number)
            number, line = number + 1, line + own.count("\n")
        preamble = False


def _stretches(blocks: Iterable[str]) -> Iterator[tuple[str | None, int, bool]]:
    """The text between Game lines (None if too large), its count of lines, and whether it is the last."""
    kept: list[str] = []
    size = lines = 0
    for block in whole_lines(blocks, limits.LINE_BYTES):
        starts = [game.start() for game in _GAME.finditer("\n" + block)]
        for index, (start, end) in enumerate(pairwise([0, *starts, len(block)])):
            if index:
                yield "".join(kept) if size <= limits.GAME_SIZE else None, lines, False
                kept, size, lines = [], 0, 0
            size += end - start
            lines += block.count("\n", start, end)
            if size <= limits.GAME_SIZE:
                kept.append(block[start:end])
    yield "".join(kept) if size <= limits.GAME_SIZE else None, lines, True


def _within_limits(text: str) -> bool:
    try:
        limits.measure(text, 1)
    except Fault:
        return False
    return True


def _has_play(preamble: str) -> bool:
    """Whether the text above the first Game line is a game that lacks one, and no title."""
    if not _within_limits(preamble):
        return True
    return any(line.keyword in HAND_LINES and ":" in line.at.text for line in _pieces(preamble, 1) if line.items)


def _next_games_tags(text: str) -> int:
    """Where the tags and remarks begin that belong to the game after this one."""
    if _SURELY_THE_END.fullmatch(text.rstrip().rpartition("\n")[2]) or not _within_limits(text):
        return len(text)
    start = max((boundary.start() for boundary in _BOUNDARY.finditer(text)), default=0)
    lines = parse(
        text[start:], calls_a_partner="call" in text[start:].lower() and _is_among_five(list(_pieces(text, 1)))
    )
    rows = text[start:].split("\n")
    ends = [i for i, line in enumerate(lines) if line.role in HAND_LINES or line.role in FOOTER_TAGS]
    first = len(rows)
    for line in reversed(lines[ends[-1] + 1 :] if ends else []):
        if line.keyword in HEADER_TAGS and not (line.name and meant_keyword(line.name) in HAND_LINES):
            first = line.at.line
        elif line.keyword not in ASIDES:
            break
    # Remarks go with the new game if they sit straight on top of it, with a gap above.
    remarks = {line.at.line for line in lines if line.keyword == "Remark"}
    top = first
    while top - 1 in remarks:
        top -= 1
    if top > 1 and not rows[top - 2].strip():
        first = top
    return start + sum(len(row) + 1 for row in rows[: first - 1])


def _pieces(text: str, line: int, among_five: bool = False) -> Iterator[Line]:
    # The cuts are there to stop a comment left open. A short game with no comment is quicker in one piece.
    whole = len(text) < _SHORT_GAME and "{" not in text
    starts = [] if whole else [boundary.start() for boundary in _BOUNDARY.finditer(text, 1)]
    for start, end in pairwise([0, *starts, len(text)]):
        yield from parse(text[start:end], line, among_five)
        line += text.count("\n", start, end)


def _is_among_five(lines: Sequence[Line]) -> bool:
    """Only in Five Hundred for five is Call a keyword: in any other game it has always been a tag."""
    players = next((line.text for line in lines if line.keyword == "Players"), "")
    games = (game_named(line.text) for line in lines if line.keyword == "Game")
    return len(split_names(players)) == 5 and next(games, None) == FIVE_HUNDRED


def _lines(text: str, first_line: int) -> list[Line]:
    lines = list(_pieces(text, first_line))
    if _is_among_five(lines):
        lines = list(_pieces(text, first_line, among_five=True))
    titles = next((index for index, line in enumerate(lines) if line.keyword == "Game"), 0)
    return [*(title for line in lines[:titles] for title in _as_title(line)), *lines[titles:]]


def _as_title(line: Line) -> Iterator[Line]:
    is_tag = line.keyword in HEADER_TAGS + FOOTER_TAGS and ":" in line.at.text
    if is_tag or line.keyword in ASIDES or (line.at.fault and line.at.fault.code == "limit"):
        yield line
    else:
        for row in (line.text if line.keyword == "Unreadable" else line.at.text).split("\n"):
            yield Line("Remark", at=line.at if not line.at.fault else Source(line.at.line, row), remark=row.strip())


def _check_readable(lines: list[Line], first_line: int) -> None:
    game = next((line for line in lines if line.keyword == "Game"), None)
    begin = "a game begins with Game: Hearts or Game: Five Hundred"
    if game is None:
        message = "there is no Game line above this" if lines else "there is no game in this file"
        raise Fault("syntax", message, lines[0].span() if lines else Span(first_line, 1, 0, ""), begin)
    for line in lines:
        if line.keyword == "Format" and line.text != str(FORMAT):
            message = f"this record is in format {quoted(line.text)}, and this tricklog reads format {FORMAT}"
            raise Fault("syntax", message, line.span(), "a later format needs a newer tricklog")
        if (fault := line.at.fault) and fault.code == "limit":
            raise Halt(fault)
    if game_named(game.text) is None:
        advice = did_you_mean(game.text, ["Hearts", "Five Hundred"]) or begin
        raise Fault("syntax", f"tricklog does not know the game {quoted(game.text)}", game.span(), advice)


def assemble(lines: Iterable[Line], file: str = "<text>", number: int = 1, following: int = 1) -> Game:
    """Sort lines, in the order written, into header, hands and footer. `following` is the first hand's number."""
    header: list[Line] = []
    footer: list[Line] = []
    hands: list[tuple[int, list[Line]]] = []
    section = header
    for line in lines:
        role = line.role
        if role == "Hand" or (not hands and role in HAND_LINES):
            hands.append((line.number if role == "Hand" and line.number is not None else following, []))
            following = hands[-1][0] + 1
        if role == "Misdeal":
            following = hands[-1][0]
        if role in FOOTER_TAGS:
            section = footer
        elif role not in ASIDES:
            section = hands[-1][1] if hands else header
        section.append(line)
    return Game(tuple(header), tuple(Hand(n, tuple(own)) for n, own in hands), tuple(footer), file, number)


def read_on(game: Game, text: str, first_line: int) -> Game | None:
    """The game with its last hand, and all after it, read again from this text. None if it must be read whole."""
    last = game.hands[-1]
    if _GAME.search("\n" + text) or not _within_limits(text) or any(line.at.line < first_line for line in game.footer):
        return None
    lines = list(_pieces(text, first_line, _is_among_five(game.header)))
    rest = assemble(lines, following=last.number)
    is_odd = any(line.keyword == "Format" or (line.at.fault and line.at.fault.code == "limit") for line in lines)
    if (
        is_odd
        or lines[:1] != [last.lines[0]]
        or lines[0].keyword != "Hand"
        or len(game.hands + rest.hands) > limits.HANDS
    ):
        return None
    return replace(game, hands=game.hands[:-1] + rest.hands, footer=rest.footer)


def loads(text: str, file: str = "<text>") -> list[Game]:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return [game.parse() for game in split([text], file)]
