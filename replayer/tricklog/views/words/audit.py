"""The result of an audit, in words that can be read to the table. The terminal and the page say the same."""

from collections.abc import Iterator

from tricklog.audit.audit import Audit
from tricklog.record.words import listed
from tricklog.views.words import options
from tricklog.views.words.findings import aloud, as_sentence
from tricklog.views.words.scores import standing

VERDICTS = {
    "stands": ("THE RESULT STANDS", "bold green"),
    "changes": ("THE RESULT CHANGES", "bold red"),
    "unknown": ("THE RESULT CANNOT BE TOLD", "bold yellow"),
}


def needs_telling(audit: Audit) -> bool:
    unsure = any(own.differs or own.range or not own.hand.counted for own in audit.hands)
    return unsure or audit.verdict != "stands" or bool(audit.report.findings)


def headline(audit: Audit) -> tuple[str, str]:
    if audit.verdict != "stands" or audit.results != {()}:
        return VERDICTS[audit.verdict]
    # With no winner either way, the score is all that there is to dispute.
    changes = any(own.wrong or own.misadded or own.impossible for own in audit.hands)
    words, style = VERDICTS["changes" if changes else "unknown" if any(own.range for own in audit.hands) else "stands"]
    return f"NO RESULT YET: {words.replace('RESULT', 'SCORE')}", style


def on_the_sheet(audit: Audit) -> list[str]:
    """What is said of the whole game before the verdict."""
    report, written = audit.report, audit.as_written
    told = [
        aloud(found, report.hands[0] if report.hands else None)
        for found in report.findings
        if (found.hand is None or not report.rules) and found.code != "wrong-winner"
    ]
    if written is None:
        return [*dict.fromkeys(told), "The game cannot be replayed until that is put right."]
    sums = [sum(own.hand.written) for own in audit.hands if own.impossible and own.hand.written]
    if len(sums) == len(audit.hands) > 1 and len(set(sums)) == 1 and not audit.house_rule:
        told.append(f"Every hand comes to {sums[0]}, so this table may have played a game that tricklog does not know.")
    if report.hands or report.final or report.claimed:
        totals = written.totals if report.hands or report.final else ()
        told.append(f"On the sheet, {standing(report, written.winners, totals, past=True)}.")
    in_order = not any(own.differs or own.range for own in audit.hands)
    if in_order and any(found.code == "wrong-winner" for found in report.findings):
        told.append("The scores do not bear out the winner that is written.")
    return [*dict.fromkeys(told)]


def verdict_words(audit: Audit) -> Iterator[str]:
    """What is said after the verdict, a paragraph at a time."""
    report = audit.report
    if audit.as_written is None or report.rules is None:
        return
    if needs_telling(audit) or audit.rests_on_a_claim:
        lead = "taking the claim as the table agreed it, " if audit.rests_on_a_claim else "correctly scored, "
        early = f" The game was over after hand {report.ended_at}, so the later hands do not count."
        yield as_sentence(_outcome(audit, lead)) + (early if report.ended_at and not report.hands[-1].counted else "")
    elif report.hands:
        count = len(report.hands)
        yield (
            f"Every score in its {count} hands is in order." if count > 1 else "The score of its one hand is in order."
        )
    else:
        yield "There are no hands to check, so the result is taken as written."
    for option, other in audit.otherwise.items():
        question = f"Does this table play {options.setting(report.rules, option)}?"
        yield f"{question} If so, {_outcome(other)}. If not, {_outcome(audit)}."


def _outcome(audit: Audit, lead: str = "") -> str:
    report, results = audit.report, audit.results or set()
    doubtful = [
        own.hand.number
        for own in audit.hands
        if own.hand.counted and (own.impossible or own.choices != [own.hand.score])
    ]
    hands = f"hand{'s' if len(doubtful) > 1 else ''} {listed([*doubtful[:10], *(['others'] if doubtful[10:] else [])])}"
    if audit.verdict == "unknown":
        return (
            f"the result depends on how {hands} {'are' if len(doubtful) > 1 else 'is'} settled"
            if doubtful
            else "the result depends on who declared the last hand, which is not recorded"
        )
    if not doubtful and len(results) == 1:
        return lead + standing(report, report.progress.winners, report.best_totals)
    either = listed((standing(report, winners) for winners in sorted(results, reverse=True)), "or")
    if any(own.impossible and not own.range for own in audit.hands):
        return f"with any of the nearest possible scores for {hands}, {either}"
    if len(results) > 1:
        return f"either {either}; that depends on how {hands} {'are' if len(doubtful) > 1 else 'is'} settled"
    return f"{either}, however {hands} {'are' if len(doubtful) > 1 else 'is'} settled"
