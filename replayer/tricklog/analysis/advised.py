"""Advice as marks and comments in the record. What the user wrote is left as it is."""

from collections.abc import Iterable
from dataclasses import replace

from tricklog.analysis.decisions import Decision
from tricklog.record.lines import Line
from tricklog.replay.choices import choices
from tricklog.replay.report import HandReport
from tricklog.replay.sight import ADVISER
from tricklog.store.outputs import Edit


def advised(hand: HandReport, comments: Iterable[tuple[Decision, str]]) -> list[Edit]:
    """An earlier comment of the same kind gives way to the new one."""
    edits: dict[int, Edit] = {}
    for decision, comment in comments:
        old, index = _place(hand, decision)
        line = edits[old.at.line].new[0] if old.at.line in edits else old
        item = line.items[index]
        others = tuple(own for own in item.comments if not own.startswith(ADVISER))
        new = line.with_item(index, replace(item, mark=item.mark or decision.mark, comments=(*others, comment)))
        edits[old.at.line] = Edit(old, (new,))
    return [edit for edit in edits.values() if edit.new != (edit.old,)]


def _place(hand: HandReport, decision: Decision) -> tuple[Line, int]:
    question, known = decision.question, decision.question.known
    if known.phase == "play":
        played = [(trick.line, step) for trick in hand.tricks for step in trick.steps]
        line, step = played[question.order]
        return line, line.card_index(len(step.position.trick))
    made = [own for own in choices(hand) if own.state.phase == known.phase]
    choice = made[question.order] if known.phase == "bid" else [own for own in made if own.seat == known.seat][-1]
    return choice.line, choice.places[-1]
