"""An audit: the verdict first, then the sheet, then each difference with its evidence."""

from collections import Counter
from collections.abc import Iterator

from tricklog.audit.audit import Audit
from tricklog.engine.seating import Row as Numbers
from tricklog.record.words import counted, listed
from tricklog.replay.report import HandReport
from tricklog.views.terminal.review import rule
from tricklog.views.terminal.text import WIDTH, Row, padded, short_names, wrapped
from tricklog.views.terminal.trick_table import finding_note
from tricklog.views.words import story
from tricklog.views.words.audit import TOLD_BY_THE_AUDIT, hand_words, headline, needs_telling, verdict_words

_LEAD = 17


def audit_rows(audit: Audit) -> Iterator[Row]:
    report = audit.report
    yield rule(f"Game {report.game.number}{story.BULLET}{story.game_title(report)}", "═")
    yield [headline(audit)]
    yield from wrapped(" ".join(verdict_words(audit)))
    if needs_telling(audit) and audit.hands:
        yield []
        yield from _sheet(audit)
    for own in audit.hands:
        paragraphs = hand_words(audit, own)
        findings = [f for f in own.hand.findings if f.code not in TOLD_BY_THE_AUDIT and f.severity == "error"]
        findings = [f for f in findings if f.code != "impossible-score" or not own.impossible]
        if paragraphs or findings:
            yield []
            yield [(story.hand_title(own.hand) + _place(own.hand), "bold")]
        for found in findings:
            yield from finding_note(found, "  ")
        for text in paragraphs:
            yield from wrapped(text, "bold cyan" if "Ruling:" in text else "", "  ")
    for found in report.findings:
        if (found.hand is None or not report.rules) and found.severity == "error":
            yield from finding_note(found, "")
    yield []


def _place(hand: HandReport) -> str:
    line = hand.record.first("Score") or hand.record.first("Total") or hand.record.lines[0]
    return f" ({line.at.place or f'line {line.at.line}'})"


def _sheet(audit: Audit) -> Iterator[Row]:
    report = audit.report
    column = min(18, (WIDTH - _LEAD) // report.seating.sides)

    def line(
        title: str, scores: Numbers | None, totals: Numbers, style: str = "", against: Numbers | None = None
    ) -> Row:
        pieces = [(padded(title, _LEAD), style)]
        for side, total in enumerate(totals):
            odd = scores and against and scores[side] != against[side]
            score = "?" if scores is None else ""
            if scores:
                score = f"{'*' if odd else ''}{scores[side]:+}" if scores[side] or odd else "·"
            pieces += [(f"{score:>{column - 5}}", "bold red" if odd else style or "dim"), (f"{total:>5}", style)]
        return pieces

    labels = short_names(report.side_names, column - 1)
    yield [(" " * _LEAD, ""), *((padded(label, column, right=True), "bold") for label in labels)]
    if any(report.start):
        yield line("Carried in", (), report.start)
    for own in audit.hands:
        hand = own.hand
        title = f"Hand {hand.number:<3} "
        if own.wrong or own.written_total != hand.total:
            yield line(title + "written", hand.written if own.wrong else hand.score, own.written_total, "", hand.score)
            yield line(" " * len(title) + "correct", hand.score, hand.total, "bold")
        else:
            yield line(title + "<- ?" * own.impossible, hand.score, hand.total, "bold yellow" * own.impossible)
        if hand.number == report.ended_at and hand is not report.hands[-1]:
            yield [("The game ends here. Later hands do not count.", "bold")]
    if report.final_due and report.final:
        yield line("Final    written", (), report.final)
        yield line("         correct", (), report.totals, "bold")


def summary_rows(verdicts: Counter[str], hands: int, differing: int, wins: Counter[str]) -> list[Row]:
    words = {"stands": ("stands", "stand"), "changes": ("changes", "change"), "unknown": ("cannot be told",) * 2}
    results = listed(
        f"{counted(verdicts[key], 'result')} {forms[verdicts[key] > 1]}"
        for key, forms in words.items()
        if verdicts[key]
    )
    slips = f"{differing} with a slip" if differing else "none with a slip"
    rows = wrapped(f"{counted(verdicts.total(), 'game')}, {counted(hands, 'hand')}, {slips}: {results}.", "bold")
    best = ", ".join(f"{name} {count}" for name, count in wins.most_common(8))
    return rows + (wrapped(f"Most wins that are beyond doubt: {best}.") if wins else [])
