"""A finding with its source line, a caret, the evidence and help."""

import re
from collections import Counter

from tricklog.record.findings import AT_TABLE, Finding, Span, severity
from tricklog.record.lines import Game
from tricklog.record.words import counted, harmless
from tricklog.views.terminal.text import SEVERITY, Row, line_width, width, wrapped
from tricklog.views.words.codes import MEANINGS, REMEDIES
from tricklog.views.words.findings import with_proof, worded


def headline(found: Finding) -> str:
    places = [
        f"{name} {number}" for name, number in (("hand", found.hand), ("trick", found.trick)) if number is not None
    ]
    return worded(found).message + (f" ({', '.join(places)})" if places else "")


def location(file: str, span: Span) -> str:
    return f"{file}, {span.place}" if span.place else f"{file}:{span.line}:{span.column}"


def finding_rows(found: Finding, file: str) -> list[Row]:
    style, words = SEVERITY[found.severity], worded(found)
    title = f"{found.severity}[{found.code}]: "
    rows = wrapped(title + headline(found), "bold", rest="  ")
    first = rows[0][1][0]
    rows[0] = [(first[: len(title)], style), (first[len(title) :], "bold")]
    rows.append([("  --> ", "blue"), (location(file, found.span), "")])
    marks = [(found.span, "^", words.label, style)]
    if words.evidence:
        marks.append((words.evidence[0], "-", words.evidence[1], "blue"))
    gutter = max(2, *(len(str(span.line)) for span, *_ in marks))
    for span, mark, label, colour in sorted(marks, key=lambda mark: mark[0][:2]):
        rows += _excerpt(span, gutter, mark, label, colour)
    return [*rows, *wrapped(words.help, first="help: "), []]


def finding_note(found: Finding, indent: str, at_its_trick: bool = False) -> list[Row]:
    """The same in one sentence."""
    place = f"trick {found.trick}" if found.trick else found.span.place or f"line {found.line}"
    text = f"{found.severity}[{found.code}]: {with_proof(found)}" + ("" if at_its_trick else f" ({place})")
    return wrapped(text, SEVERITY[found.severity].removeprefix("bold "), indent, indent + "  ")


def _excerpt(span: Span, gutter: int, mark: str, label: str, style: str) -> list[Row]:
    if not span.text.strip():
        return []
    room = line_width() - gutter - 3
    start = span.column - 1
    text = harmless(span.text[: start + room + 1])
    before, after = text[max(start - room, 0) : start], text[start:]
    # A long line is cut to a window around the caret, between words, so that no number is cut.
    while width(before) > room // 2 and width(before + after) > room:
        before = "…" + re.sub(r"^…?\s*(\S{1,12}|\s*$)", "", before)
    while width(before + after) > room:
        after = re.sub(r"(\S{1,12}|^)\s*$", "", after.removesuffix("…")) + "…"
    under = " " * width(before) + mark * max(width(after[: span.width]), 1)
    margin = (" " * gutter + " | ", "blue")
    rows = [[(f"{span.line:>{gutter}} | ", "blue"), (before + after, "")], [margin, (under, style)]]
    if width(under + label) < room:
        rows[-1].append((" " + label, style))
    elif label:
        rows += wrapped(label, style, margin[0], margin[0], "blue")
    return rows


def file_rows(game: Game) -> list[Row]:
    """The name of a game's file, and what was assumed in reading it."""
    return [[(game.file, "bold")], *(row for note in game.notes for row in wrapped(note, "dim", "note: ")), []]


def summary_rows(games: int, hands: int, findings: Counter[tuple[str, str]], by_code: bool) -> list[Row]:
    rows: list[Row] = []
    for (kind, code), count in findings.most_common() if by_code else ():
        rows.append([(f"{count:>7}  ", ""), (kind.ljust(9), SEVERITY[kind]), (code, "")])
    totals = {grade: sum(n for (kind, _), n in findings.items() if kind == grade) for grade in SEVERITY}
    found = ", ".join(counted(count, grade) for grade, count in totals.items() if count) or "no findings"
    return rows + wrapped(f"{counted(games, 'game')}, {counted(hands, 'hand')}: {found}", "bold")


def explanation_rows(code: str) -> list[Row]:
    rows: list[Row] = [[(f"{severity(code)}[{code}]", SEVERITY[severity(code)])], *wrapped(MEANINGS[code])]
    if code in AT_TABLE:
        rows += wrapped("In a hand with a Ruling line it is only a warning.")
    rows += wrapped(REMEDIES[code], first="help: ")
    return [*rows, [], *wrapped(f"To see it: tricklog example {code} | tricklog check -", "dim")]
