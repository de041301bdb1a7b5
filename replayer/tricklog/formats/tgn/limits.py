"""How large a game may be. The text is measured before it is parsed, so a refusal is quick."""

import re
from itertools import islice

from tricklog.formats.tgn.spelling import INDENT
from tricklog.record.findings import Fault, Span

LINE_BYTES = 64 * 1024
GAME_SIZE = 16 * 1024 * 1024
DEPTH = 32
HANDS = 10_000
HAND_LINES = 1_000

LONG_LINE = "a line or a comment is longer than 64 KiB"
LARGE_GAME = "the game is larger than 16 MiB"
DEEP = f"variations are nested more than {DEPTH} deep"
MANY_HANDS = f"the game has more than {HANDS:,} hands"
MANY_LINES = f"a hand has more than {HAND_LINES:,} lines"


def too_long(text: str) -> bool:
    return len(text) > LINE_BYTES // 4 and len(text.encode(errors="replace")) > LINE_BYTES


def measure(text: str, first_line: int) -> None:
    """Raise the fault `limit` if the text of a game is past one."""

    def past(message: str, offset: int) -> Fault:
        return Fault("limit", message, Span(first_line + text.count("\n", 0, offset), 1, 0, ""))

    if len(text) <= LINE_BYTES // 4 and text.count("\n") <= HAND_LINES:
        return
    for line in re.finditer(rf"(?m)^.{{{LINE_BYTES // 4},}}", text):
        if too_long(line[0]):
            raise past(LONG_LINE, line.start())
    hand_lines = re.finditer(rf"(?im)^{INDENT}hand(?![a-z])", text)
    starts = [hand.start() for hand in islice(hand_lines, HANDS + 1)]
    if len(starts) > HANDS:
        raise past(MANY_HANDS, starts[-1])
    written = re.compile(r"\S.*")
    for start, end in zip([0, *starts], [*starts, len(text)], strict=True):
        crowded = text.count("\n", start, end) > HAND_LINES
        if crowded and next(islice(written.finditer(text, start, end), HAND_LINES, None), None):
            raise past(MANY_LINES, start)
