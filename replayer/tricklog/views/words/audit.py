"""An audit in words. The terminal and the page say the same."""

from tricklog.audit.audit import Audit, HandAudit
from tricklog.audit.possible import Winners
from tricklog.record.findings import AT_TABLE
from tricklog.record.words import counted, listed, row
from tricklog.replay.cards.steps import TrickLine
from tricklog.replay.report import HandReport, Report
from tricklog.views.words.findings import with_help, worded
from tricklog.views.words.scores import score_words
from tricklog.views.words.story import line_words

VERDICTS = {
    "stands": ("THE RESULT STANDS", "bold green"),
    "changes": ("THE RESULT CHANGES", "bold red"),
    "unknown": ("THE RESULT CANNOT BE TOLD", "bold yellow"),
}
TOLD_BY_THE_AUDIT = ("wrong-score", "wrong-total")


def needs_telling(audit: Audit) -> bool:
    unsure = any(own.differs or own.range or not own.hand.counted for own in audit.hands)
    return unsure or audit.verdict != "stands" or audit.report.has_error


def headline(audit: Audit) -> tuple[str, str]:
    if audit.verdict != "stands" or audit.results != {()}:
        return VERDICTS[audit.verdict]
    # With no winner either way, the score is all that there is to dispute.
    changes = any(own.differs for own in audit.hands)
    words, style = VERDICTS["changes" if changes else "unknown" if any(own.range for own in audit.hands) else "stands"]
    return f"NO RESULT YET: {words.replace('RESULT', 'SCORE')}", style


def _result(report: Report, winners: Winners, past: bool = False) -> str:
    if not winners:
        return f"the game {'was' if past else 'is'} not over"
    names = listed(report.side_names[side] for side in winners)
    plural = len(winners) > 1 or report.seating.sides < report.seating.players
    return f"{names} {'won' if past else 'win' if plural else 'wins'}"


def verdict_words(audit: Audit) -> list[str]:
    report, written = audit.report, audit.as_written
    if written is None:
        return ["The record cannot be replayed."]
    differing = [own.hand.number for own in audit.hands if own.differs]
    told = [f"As written, {_result(report, written.winners, past=True)}, at {row(written.totals)}."]
    if not needs_telling(audit):
        checked = (
            "The result is taken as written."
            if not report.hands
            else f"Every score in its {counted(len(report.hands), 'hand')} is in order."
        )
        return [*told, checked]
    exact = all(own.choices == [own.hand.score] for own in audit.hands if own.hand.counted)
    if audit.results is None:
        told.append("Too little is known of some hands to say who won.")
    elif exact and len(audit.results) == 1:
        end = f", after hand {report.ended_at}" if report.ended_at else ""
        told.append(f"Correctly scored, {_result(report, report.progress.winners)}, at {row(report.totals)}{end}.")
    else:
        ways = (
            "whichever of the nearest possible scores is right"
            if any(own.impossible for own in audit.hands)
            else "across the whole range of possible scores"
        )
        results = listed((_result(report, winners) for winners in sorted(audit.results, reverse=True)), "or")
        told.append(
            f"{ways.capitalize()}, {results}."
            if len(audit.results) == 1
            else f"Depending on what is not known, {results}."
        )
    if differing:
        hands = listed([*differing[:20], *["more"] * (len(differing) > 20)])
        told.append(f"The sheet goes wrong at hand{'s' * (len(differing) > 1)} {hands}.")
    sums = [sum(own.hand.written) for own in audit.hands if own.impossible and own.hand.written]
    if len(sums) == len(audit.hands) > 1 and len(set(sums)) == 1 and not audit.house_rule:
        told.append(f"Every hand comes to {sums[0]}, so this table may have played a game that tricklog does not know.")
    if audit.house_rule:
        told.append(
            f"One option explains every wrong score: the table probably played {audit.house_rule}. "
            "If so, add it to Rules."
        )
    return told


def hand_words(audit: Audit, own: HandAudit) -> list[str]:
    """What is to be said of one hand, a paragraph at a time."""
    hand = own.hand
    told = []
    if own.wrong and hand.written and hand.score:
        told.append(f"Written {row(hand.written)}; correct {row(hand.score)}.")
    if own.impossible and hand.written:
        finding = next(f for f in hand.findings if f.code in ("impossible-score", *TOLD_BY_THE_AUDIT))
        told.append(_sentence(worded(finding).message))
    causes = [] if audit.house_rule and not own.misadded else own.causes
    # Two causes that name the same trick are one story.
    causes = [c for i, c in enumerate(causes) if not (c.trick and any(c.trick is other.trick for other in causes[:i]))]
    for index, cause in enumerate(causes[:3]):
        told.append(_sentence(f"{'or ' * bool(index)}{cause.words} [{cause.code}]"))
        told += [_trick_words(hand, cause.trick)] if cause.trick else []
    if own.wrong and not own.causes:
        told.append("None of the usual slips gives this score.")
    if own.cancels is not None:
        told.append(f"The slip at hand {own.cancels} cancels this one.")
    if own.nearest and not audit.house_rule:
        told.append(f"Nearest that can have happened: {listed(map(row, own.nearest[:4]), 'or')}.")
    if own.range:
        spans = (
            f"{name} {low}" + f" to {high}" * (low != high)
            for name, low, high in zip(audit.report.side_names, *own.range, strict=True)
        )
        told.append(f"The record does not settle the score. It allows {', '.join(spans)}.")
    unsolved = [_sentence(with_help(found)) for found in hand.findings if found.code == "not-solved"]
    told += unsolved
    if hand.tally and hand.tally.unjudged and hand.basis != "ruling" and not unsolved:
        told.append("Too few cards are known to work out correct play after the revoke, so the score is not judged.")
    if hand.best_line:
        told.append(
            f"Best play with all cards face up, from trick {hand.best_line[0].position.number}: "
            f"{line_words(hand, hand.best_line)}."
        )
    if own.wrong:
        told.append(f"Evidence: {_evidence(hand)}")
    return told + _settlement(own)


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def _trick_words(hand: HandReport, trick: TrickLine) -> str:
    cards = (
        f"{hand.name(s.position.turn)} {s.face.shown}{' wins' * (s.position.turn == trick.winner)}" for s in trick.steps
    )
    return f"Trick {trick.number} (line {trick.line.at.line}): {', '.join(cards)}."


def _evidence(hand: HandReport) -> str:
    known = sum(step.face.known for step in hand.steps)
    revoke = "a revoke" if hand.tally and hand.tally.revokers else "no revoke"
    source = f"{known} cards played, {revoke}" if hand.basis == "cards" else "the table's own count"
    return " ".join([f"{source}.", *(words for words in score_words(hand) if not words.startswith("Score:"))])


def _settlement(own: HandAudit) -> list[str]:
    hand = own.hand
    told = []
    irregular = any(f.severity == "error" and f.code in AT_TABLE for f in hand.findings)
    if hand.score and (own.wrong or (irregular and not own.impossible)):
        told.append(f"To settle it, add Ruling: {row(hand.score)}")
    elif own.nearest:
        told.append(f"To settle it, add the one that the table agrees, such as Ruling: {row(own.nearest[0])}")
    if own.misadded:
        told.append(f"The score needs no ruling for this; correct the line to Total: {row(hand.total)}")
    return told
