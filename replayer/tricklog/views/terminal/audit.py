"""An audit: first what can be read to the table, and then, set apart, the detail for the director."""

import shlex
from collections import Counter
from collections.abc import Iterator, Sequence

from tricklog.audit.audit import Audit
from tricklog.audit.hands import HandAudit
from tricklog.audit.rulings import Ruling
from tricklog.formats.files import extension
from tricklog.record.words import counted, listed
from tricklog.replaying.report import HandReport
from tricklog.store.outputs import WRITABLE
from tricklog.views.terminal.findings import finding_note
from tricklog.views.terminal.score_sheet import ScoreRow, sheet
from tricklog.views.terminal.text import Row, rule, wrapped
from tricklog.views.words import disputes, story
from tricklog.views.words.audit import headline, needs_telling, on_the_sheet, verdict_words
from tricklog.views.words.options import setting
from tricklog.views.words.scores import named, result_words

_SHOWN = 3  # rulings for each hand


def audit_rows(audit: Audit) -> Iterator[Row]:
    report = audit.report
    yield from rule(f"Game {report.game.number}{story.BULLET}{story.game_title(report)}", "═")
    for own in audit.hands:
        yield from dispute_rows(own)
    yield from wrapped(" ".join(on_the_sheet(audit)))
    yield from wrapped(*headline(audit))
    for index, text in enumerate(verdict_words(audit)):
        yield from [*([[]] if index else []), *wrapped(text)]
    yield []
    if needs_telling(audit):
        yield from rule("For the director")
        yield from _detail(audit)
        yield []


def dispute_rows(own: HandAudit) -> Iterator[Row]:
    if paragraphs := disputes.story(own):
        yield from wrapped(story.hand_title(own.hand), "bold")
        yield from (row for text in paragraphs for row in (*wrapped(text), []))


def ruling_rows(hand: HandReport, rulings: Sequence[Ruling], indent: str = "") -> Iterator[Row]:
    for number, ruling in enumerate(rulings, 1):
        words = f"{named(hand, ruling.score)}. {disputes.reason(hand, ruling)} {result_words(ruling.after)}"
        yield from wrapped(words, first=f"{indent}{number}. ", lead_style="bold cyan")


def _detail(audit: Audit) -> Iterator[Row]:
    report = audit.report
    yield from sheet(report, list(_sheet_rows(audit))) if audit.hands else ()
    for own in audit.hands:
        if own.hand.findings or own.is_disputed:
            yield []
            yield from _hand_detail(audit, own)
    if others := [found for found in report.findings if found.hand not in [own.hand.number for own in audit.hands]]:
        yield from [[]] if audit.hands else ()
        yield from (row for found in others for row in finding_note(found, ""))
    for option in audit.otherwise:
        assert report.rules
        yield from wrapped(f"If the table plays {setting(report.rules, option)}, add {option} to Rules.", "cyan")


def _hand_detail(audit: Audit, own: HandAudit) -> Iterator[Row]:
    hand, game = own.hand, audit.report.game
    line = hand.record.first("Score") or hand.record.first("Total") or hand.record.lines[0]
    yield from wrapped(f"Hand {hand.number} ({line.at.place or f'line {line.at.line}'})", "bold")
    for found in hand.findings:
        yield from finding_note(found, "  ")
    for cause in own.causes[:3]:
        trick = (
            f": {story.line_words(hand, cause.trick.steps)} (line {cause.trick.line.at.line})" if cause.trick else ""
        )
        yield from wrapped(
            f"cause[{cause.code}]{f': {cause.option}' if cause.option else trick}", first="  ", rest="    "
        )
    if hand.best_line and hand.basis != "ruling":
        words = f"correct play from trick {hand.best_line[0].position.number}: {story.line_words(hand, hand.best_line)}"
        yield from wrapped(words, first="  ", rest="    ")
    if own.is_disputed and hand.tally:
        rulings, file = audit.rulings(own), game.file if extension(game.file) in WRITABLE else "FILE.tgn"
        yield from ruling_rows(hand, rulings[:_SHOWN], "  ")
        lead = f"For all {len(rulings)} rulings" if rulings[_SHOWN:] else "To rule"
        lead += "" if file == game.file else ", convert the game to FILE.tgn first"
        command = f"tricklog settle {shlex.quote(file)} --game {game.number} --hand {hand.number}"
        yield from wrapped(f"{lead}: {command}", "cyan", "  ", "    ")


def _sheet_rows(audit: Audit) -> Iterator[ScoreRow]:
    report = audit.report
    if any(report.start):
        yield ScoreRow("Start", report.start)
    is_open = False
    for own in audit.hands:
        hand, is_open = own.hand, is_open or bool(own.range or own.impossible)
        title = str(hand.number) + ("" if hand.counted else " (not counted)")
        if own.wrong or own.written_total != hand.total:
            yield ScoreRow(
                f"{title} written", own.written_total, hand.written if own.wrong else hand.score, "", hand.score
            )
            yield ScoreRow(f"{title} {'for now' if is_open else 'correct'}", hand.total, hand.score, "bold")
        else:
            doubted = own.impossible or own.range
            yield ScoreRow(
                title + (" in doubt" if doubted else ""), hand.total, hand.score, "bold yellow" if doubted else ""
            )
    if report.final_due and report.final:
        yield ScoreRow("Final written", report.final)
        yield ScoreRow("Final correct", report.totals, style="bold")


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
