from typing import Annotated

import typer

from tricklog.audit.audit import Audit, audit
from tricklog.audit.hands import HandAudit
from tricklog.audit.rulings import Ruling, rulings
from tricklog.cli import options
from tricklog.cli.console import WrongCall, show
from tricklog.engine.seating import Row, less
from tricklog.record.findings import Fault
from tricklog.record.numbers import number_row
from tricklog.record.words import counted, listed
from tricklog.replaying.report import HandReport
from tricklog.store.corrections import corrected, ruling
from tricklog.store.files import stamp
from tricklog.store.outputs import check_editable, save_edits
from tricklog.table.answers import notation
from tricklog.table.shorthand import Mistyped
from tricklog.views.terminal.audit import dispute_rows, ruling_rows
from tricklog.views.terminal.live.recording import correction_rows
from tricklog.views.terminal.text import wrapped
from tricklog.views.words import disputes


def run(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A .tgn or JSON record.")],
    game: options.GameNumber = None,
    hand: options.HandNumber = None,
    choose: Annotated[
        int | None, typer.Option("--choose", min=1, metavar="N", help="Give the ruling with this number.")
    ] = None,
    score: Annotated[
        str | None, typer.Option("--score", metavar="ROW", help='Give another ruling, such as "0 30".')
    ] = None,
    reason: Annotated[str, typer.Option("--reason", metavar="TEXT", help="Why, in your own words.")] = "",
    rules: options.Rules = "",
    positions: options.Positions = options.MILLIONS,
) -> None:
    """Rule on a disputed hand, and put right the totals and the winner after it.

    With neither --choose nor --score it shows the rulings and asks. What was first written is kept in comments.
    """
    check_editable(file, "a ruling")
    if choose and score:
        raise WrongCall("give one of --choose and --score")
    read_at = stamp(file)
    found, own = _disputed(
        file, list(map(audit, options.chosen(file, options.reading(rules, None, None, positions), game, hand))), hand
    )
    offered, sides = rulings(found.report, own, again=True), listed(found.report.side_names)
    show(dispute_rows(own))
    answer = score or str(choose or "")
    if not answer:
        show(ruling_rows(own.hand, offered))
        which = "The number of a ruling, or another" if offered else "The"
        answer = _ask(f"{which} score for {sides}. Enter alone changes nothing.", "Ruling? ")
    if not answer:
        show(wrapped("Nothing was changed."))
        return
    row, because = _chosen(answer, own.hand, offered, is_score=bool(score))
    if not (reason or because or score):
        reason = _ask("The reason, for the record.", "Reason? ")
    line = ruling(row, " ".join(reason.split()) or because)
    after, edits = corrected(found.report, own.hand, line)
    save_edits(file, read_at, {found.report.game.number: edits})
    show(correction_rows(own.hand, after, line))
    if after.final and after.ended_at is None:
        show(wrapped("It is the Final line that ends this game. If the table is to play on, take it out.", "yellow"))
    if own.hand.tally and own.hand.tally.denies(less(row, own.hand.penalties)):
        show(wrapped("This ruling gives a side that reneged more than the rules would.", "yellow"))


def _disputed(file: str, audits: list[Audit], number: int | None) -> tuple[Audit, HandAudit]:
    hands = [(found, own) for found in audits for own in found.hands if number in (None, own.hand.number)]
    disputed = [(found, own) for found, own in hands if own.is_disputed]
    if len(candidates := hands if number is not None else disputed) != 1:
        places = dict.fromkeys(
            f"--game {found.report.game.number} --hand {own.hand.number}" for found, own in candidates
        )
        if not places:
            lacking = "hand in dispute; --hand rules on any other" if hands else "such hand that can be scored"
            raise WrongCall(f"{file} has no {lacking}")
        if len(places) > 1:
            raise WrongCall(f"{file} has {counted(len(places), 'hand')} to choose from: {listed([*places][:10], 'or')}")
        raise WrongCall(f"two hands of that game are numbered {candidates[0][1].hand.number}; renumber one first")
    if candidates[0][1].hand.state is None:
        raise WrongCall(
            f"hand {candidates[0][1].hand.number} cannot be replayed; tricklog check shows what to mend first"
        )
    return candidates[0]


def _ask(words: str, prompt: str) -> str:
    show([[], *wrapped(words)])
    try:
        return input(prompt).strip()
    except EOFError:
        print()
        return ""


def _chosen(answer: str, hand: HandReport, offered: list[Ruling], is_score: bool) -> tuple[Row, str]:
    if answer.isdecimal() and not is_score:
        if not 1 <= int(answer) <= len(offered):
            raise WrongCall(f"there is no ruling {answer}, so nothing was changed")
        return offered[int(answer) - 1].score, disputes.reason(hand, offered[int(answer) - 1])
    try:
        return number_row(notation(f"Score: {answer}"), hand.rules.seating.sides), ""
    except (Mistyped, Fault):
        sides = listed(map(hand.side_name, range(hand.rules.seating.sides)))
        raise WrongCall(f"a ruling is one whole number each for {sides}, so nothing was changed") from None
