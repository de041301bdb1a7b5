"""A finding with its source line, a caret, the evidence and help."""

import re
from collections import Counter
from typing import NamedTuple

from tricklog.record.findings import AT_TABLE, Finding, Span, severity
from tricklog.record.lines import Game
from tricklog.record.words import counted, harmless
from tricklog.views.terminal.text import SEVERITY, Row, line_width, paragraphs, width, wrapped
from tricklog.views.words.codes import MEANINGS, REMEDIES
from tricklog.views.words.findings import with_proof, worded


class _Underline(NamedTuple):
    span: Span
    character: str
    label: str
    style: str


def headline(finding: Finding) -> str:
    message = worded(finding).message
    places = []
    if finding.hand is not None:
        places.append(f"hand {finding.hand}")
    if finding.trick is not None:
        places.append(f"trick {finding.trick}")
    return f"{message} ({', '.join(places)})" if places else message


def location(file: str, span: Span) -> str:
    return f"{file}, {span.place}" if span.place else f"{file}:{span.line}:{span.column}"


def finding_rows(finding: Finding, file: str) -> list[Row]:
    words = worded(finding)
    rows = _heading(finding)
    rows.append([("  --> ", "blue"), (location(file, finding.span), "")])
    underlines = [_Underline(finding.span, "^", words.label, SEVERITY[finding.severity])]
    if words.evidence:
        span, proof = words.evidence
        underlines.append(_Underline(span, "-", proof, "blue"))
    underlines.sort(key=lambda underline: (underline.span.line, underline.span.column))
    gutter = max(2, *(len(str(underline.span.line)) for underline in underlines))
    for underline in underlines:
        rows += _excerpt(underline, gutter)
    return [*rows, *wrapped(words.help, first="help: "), []]


def _heading(finding: Finding) -> list[Row]:
    """The code and the message are wrapped together, and then the code is given its colour."""
    code = f"{finding.severity}[{finding.code}]: "
    first, *rest = wrapped(code + headline(finding), "bold", rest="  ")
    text = "".join(piece for piece, _ in first)
    return [[(text[: len(code)], SEVERITY[finding.severity]), (text[len(code) :], "bold")], *rest]


def finding_note(finding: Finding, indent: str, at_its_trick: bool = False) -> list[Row]:
    """The same in one sentence."""
    text = f"{finding.severity}[{finding.code}]: {with_proof(finding)}"
    if not at_its_trick:
        text += f" ({_place(finding)})"
    colour = SEVERITY[finding.severity].removeprefix("bold ")
    return wrapped(text, colour, indent, indent + "  ")


def _place(finding: Finding) -> str:
    if finding.trick:
        return f"trick {finding.trick}"
    return finding.span.place or f"line {finding.line}"


def _excerpt(underline: _Underline, gutter: int) -> list[Row]:
    """A source line, with the underline and its label below it."""
    span, character, label, style = underline
    if not span.text.strip():
        return []
    room = line_width() - gutter - 3
    before, after = _window(span, room)
    under = " " * width(before) + character * max(width(after[: span.width]), 1)
    margin = " " * gutter + " | "
    source = [(f"{span.line:>{gutter}} | ", "blue"), (before + after, "")]
    marks = [(margin, "blue"), (under, style)]
    if width(under + label) < room:
        return [source, [*marks, (" " + label, style)]]
    if label:
        return [source, marks, *wrapped(label, style, first=margin, rest=margin, lead_style="blue")]
    return [source, marks]


def _window(span: Span, room: int) -> tuple[str, str]:
    """The line up to the span, and from it on. A long line is cut between words, so that no number is cut."""
    start = span.column - 1
    text = harmless(span.text[: start + room + 1])
    before = text[max(start - room, 0) : start]
    after = text[start:]
    while width(before) > room // 2 and width(before + after) > room:
        before = "…" + re.sub(r"^…?\s*(\S{1,12}|\s*$)", "", before)
    while width(before + after) > room:
        after = re.sub(r"(\S{1,12}|^)\s*$", "", after.removesuffix("…")) + "…"
    return before, after


def file_rows(game: Game) -> list[Row]:
    """The name of a game's file, and what was assumed in reading it."""
    return [[(game.file, "bold")], *paragraphs(game.notes, "dim", "note: "), []]


def summary_rows(games: int, hands: int, findings: Counter[tuple[str, str]], by_code: bool) -> list[Row]:
    """`findings` are counted by their severity and their code."""
    rows: list[Row] = []
    totals = Counter[str]()
    for (grade, code), count in findings.most_common():
        totals[grade] += count
        if by_code:
            rows.append([(f"{count:>7}  ", ""), (grade.ljust(9), SEVERITY[grade]), (code, "")])
    summary = ", ".join(counted(totals[grade], grade) for grade in SEVERITY if totals[grade]) or "no findings"
    return rows + wrapped(f"{counted(games, 'game')}, {counted(hands, 'hand')}: {summary}", "bold")


def explanation_rows(code: str) -> list[Row]:
    rows: list[Row] = [[(f"{severity(code)}[{code}]", SEVERITY[severity(code)])], *wrapped(MEANINGS[code])]
    if code in AT_TABLE:
        rows += wrapped("In a hand with a Ruling line it is only a warning.")
    rows += wrapped(REMEDIES[code], first="help: ")
    return [*rows, [], *wrapped(f"To see it: tricklog example {code} | tricklog check -", "dim")]
