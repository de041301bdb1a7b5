"""The tricks of a hand, each card under its player, with what is to be said of them."""

from collections.abc import Iterator, Mapping

from tricklog.record.findings import Finding
from tricklog.replay.cards.steps import Ref, Step, TrickLine
from tricklog.replay.report import HandReport
from tricklog.views.terminal.text import SEVERITY, WIDTH, Piece, Row, padded, short_names, width, wrapped
from tricklog.views.words import story
from tricklog.views.words.findings import with_proof
from tricklog.views.words.games import words_of

Costs = Mapping[Ref, str]  # what a card cost, in words
_INDENT = " " * 5


def finding_note(found: Finding, indent: str, at_its_trick: bool = False) -> list[Row]:
    place = f"trick {found.trick}" if found.trick else found.span.place or f"line {found.line}"
    text = f"{found.severity}[{found.code}]: {with_proof(found)}" + ("" if at_its_trick else f" ({place})")
    return wrapped(text, SEVERITY[found.severity].removeprefix("bold "), indent, indent + "  ")


def trick_table(hand: HandReport, costs: Costs) -> Iterator[Row]:
    seats, words, comments = hand.rules.seating.seats, words_of(hand), story.comments(hand)
    column = 10 if len(seats) <= 4 else 9 if len(seats) == 5 else 8
    labels = short_names(hand.names, column - 1)
    counts = story.running_counts(hand)
    texts = [_count(hand, labels, t, count) for t, count in zip(hand.tricks, counts, strict=True)]
    heading = f"{words.counting}s"
    count_width = max(map(width, [heading, *texts])) + 2

    yield [(_INDENT, ""), *((" " + padded(label, column - 1), "bold") for label in labels), (" " + heading, "dim")]
    for trick, count in zip(hand.tricks, texts, strict=True):
        for line, comment in comments:
            if line is trick.line:
                yield from wrapped(comment, "italic", _INDENT)
        row = [(f"{trick.number:>3}  ", "dim"), *_cards(trick, seats, column), (" " + padded(count, count_width), "")]
        told = ", ".join(words.events(hand, trick))
        if width("".join(text for text, _ in row) + told) <= WIDTH:
            yield [*row, (told, "cyan")]
        else:
            yield row
            yield from wrapped(told, "cyan", _INDENT) if told else ()
        for step in trick.steps:
            yield from _notes(hand, step, costs)
        for found in (found for step in trick.steps for found in story.findings_at(hand, step)):
            yield from finding_note(found, _INDENT, at_its_trick=True)
    order = (
        ""
        if hand.rules.card_points
        else "; tricks: " + " – ".join(map(hand.side_name, range(hand.rules.seating.sides)))
    )
    yield from wrapped(f"▸ led, [ ] won{order}", "dim", _INDENT)


def _count(hand: HandReport, labels: list[str], trick: TrickLine, count: tuple[int, ...]) -> str:
    if trick.winner is None:
        return "?" if trick.takers else ""
    if not hand.rules.card_points:
        return "–".join(map(str, count))
    taken = hand.worth(trick.steps[-1])
    return f"{labels[trick.winner]} +{taken} = {count[trick.winner]}" if taken else ""


def _cards(trick: TrickLine, seats: tuple[int, ...], column: int) -> list[Piece]:
    if trick.steps[0].position.turn is None:
        cards = " ".join(step.face.shown + step.item.mark for step in trick.steps)
        return [(padded(f" {cards} (leader not known)", column * len(seats)), "")]
    cells = [(" " * column, "")] * len(seats)
    for step in trick.steps:
        seat = step.position.turn or 0
        won = seat == trick.winner
        card = f"[{step.face.shown}]" if won else step.face.shown
        lead = "▸" if not step.position.trick else "" if won else " "
        cells[seat] = (padded(lead + card + step.item.mark, column), "bold" if won else "")
    return cells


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
