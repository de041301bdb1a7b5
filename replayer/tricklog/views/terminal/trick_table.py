"""The tricks of a hand, each card under its player, with what is to be said of them."""

from collections.abc import Iterator, Mapping

from tricklog.engine.seating import Row as Numbers
from tricklog.replaying.cards.steps import Ref, Step, TrickLine
from tricklog.replaying.report import HandReport
from tricklog.views.terminal.findings import finding_note
from tricklog.views.terminal.text import Row, cell, fits, line_width, row_width, table, width, wrapped
from tricklog.views.words import story
from tricklog.views.words.games import words_of

Costs = Mapping[Ref, str]  # what a card cost, in words
_INDENT = " " * 5


def trick_table(hand: HandReport, costs: Costs) -> Iterator[Row]:
    words, comments = words_of(hand), story.comments(hand)
    heading, lines = _lines(hand)
    yield from heading
    for trick, (*above, last) in zip(hand.tricks, lines, strict=True):
        yield from (row for line, text in comments if line is trick.line for row in wrapped(text, "italic", _INDENT))
        yield from above
        told = ", ".join(words.events(hand, trick))
        if row_width(last) + 2 + width(told) <= line_width():
            yield [*last, ("  " + told, "cyan")]
        else:
            yield from [last, *(wrapped(told, "cyan", _INDENT) if told else ())]
        for step in trick.steps:
            yield from _notes(hand, step, costs)
        for found in (found for step in trick.steps for found in story.findings_at(hand, step)):
            yield from finding_note(found, _INDENT, at_its_trick=True)
    sides = " – ".join(map(hand.side_name, range(hand.rules.seating.sides)))
    yield from wrapped("▸ led, [ ] won" + ("" if hand.rules.card_points else f"; tricks: {sides}"), "dim", _INDENT)


def _lines(hand: HandReport) -> tuple[list[Row], list[list[Row]]]:
    """The heading, and the rows of each trick. Where a table would not fit, each trick is a sentence."""
    counts = [_count(hand, *own) for own in zip(hand.tricks, story.running_counts(hand), strict=True)]
    body = [
        [cell(f"{trick.number:>3}", "dim"), *(_card(trick, seat) for seat in hand.rules.seating.seats), cell(count)]
        for trick, count in zip(hand.tricks, counts, strict=True)
    ]
    heading = [cell(""), *(cell(name, "bold") for name in hand.names), cell(f"{words_of(hand).counting}s", "dim")]
    if fits(body) and all(trick.steps[0].position.turn is not None for trick in hand.tricks):
        rows = table([heading, *body], left=range(1, len(heading)), loose=())
        return rows[: -len(body)], [[row] for row in rows[-len(body) :]]
    sentences = (
        ", ".join(f"{hand.name(step.position.turn)} {_face(trick, step)}" for step in trick.steps)
        + (f"; {count}" if count else "")
        for trick, count in zip(hand.tricks, counts, strict=True)
    )
    return [], [wrapped(text, first=f"{trick.number:>3}  ") for trick, text in zip(hand.tricks, sentences, strict=True)]


def _count(hand: HandReport, trick: TrickLine, count: Numbers) -> str:
    if trick.winner is None:
        return "?" if trick.takers else ""
    if not hand.rules.card_points:
        return "–".join(map(str, count))
    taken = hand.worth(trick.steps[-1])
    return f"+{taken} = {count[hand.rules.seating.side(trick.winner)]}" if taken else ""


def _face(trick: TrickLine, step: Step) -> str:
    won = trick.winner is not None and step.position.turn == trick.winner
    return (f"[{step.face.shown}]" if won else step.face.shown) + step.item.mark


def _card(trick: TrickLine, seat: int) -> Row:
    step = next((step for step in trick.steps if step.position.turn == seat), None)
    if step is None:
        return cell(" " * 6)
    lead = "▸" if not step.position.trick else "" if seat == trick.winner else " "
    return cell(f"{lead + _face(trick, step):<6}", "bold" if seat == trick.winner else "")


def _notes(hand: HandReport, step: Step, costs: Costs) -> Iterator[Row]:
    if cost := costs.get(step.ref):
        yield from wrapped(cost, "magenta", _INDENT)
    for comment in step.item.comments:
        yield from wrapped(f"{step.face.shown}: {comment}", "italic", _INDENT)
    yield from _variations(hand, step, _INDENT)


def _variations(hand: HandReport, step: Step, indent: str) -> Iterator[Row]:
    for line in filter(None, step.variations):
        yield from wrapped(f"instead of {step.face.shown}: {story.line_words(hand, line)}", "", indent, indent + "  ")
        for other in line:
            yield from _variations(hand, other, (indent + "  ")[:30])
