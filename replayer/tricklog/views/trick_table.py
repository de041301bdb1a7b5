"""The tricks of a hand, each card under its player, with what is to be said of them."""

from collections.abc import Iterator, Mapping, Sequence

from tricklog.record.findings import Finding
from tricklog.record.keywords import HEARTS
from tricklog.record.lines import Line
from tricklog.replay.report import HandReport, Report, Step, Trick
from tricklog.views import story
from tricklog.views.sight import Sight
from tricklog.views.text import SEVERITY, WIDTH, Piece, Row, padded, short_names, width, wrapped

# What a card cost, in words, by the id of its step.
Costs = Mapping[int, str]
_INDENT = " " * 5


def finding_note(found: Finding, indent: str, evidence: bool = True) -> list[Row]:
    proof = f"; {found.evidence.label}" if evidence and found.evidence and found.trick and found.label else ""
    place = "" if found.trick else f" ({found.span.place or f'line {found.line}'})"
    text = f"{found.severity}[{found.code}]: {found.message}{proof}{place}"
    return wrapped(text, SEVERITY[found.severity].removeprefix("bold "), indent, indent + "  ")


def trick_table(
    report: Report,
    sight: Sight,
    findings: Sequence[Finding],
    before: Sequence[tuple[Line, str]],
    costs: Costs,
) -> Iterator[Row]:
    hand, seats = sight.hand, report.seating.seats
    column = 10 if len(seats) <= 4 else 9 if len(seats) == 5 else 8
    is_hearts = report.game.kind == HEARTS
    labels = short_names(hand.names, column - 1)
    counts = story.running_counts(report, hand)
    texts = [_count(hand, labels, t, count, is_hearts) for t, count in zip(hand.tricks, counts, strict=True)]
    heading = "points" if is_hearts else "tricks"
    count_width = max(map(width, [heading, *texts])) + 2

    yield [
        (_INDENT, ""),
        *((" " + padded(label, column - 1), "bold") for label in labels),
        (" " + heading, "dim"),
    ]
    for trick, count in zip(hand.tricks, texts, strict=True):
        for line, comment in before:
            if line is trick.line:
                yield from wrapped(comment, "italic", _INDENT)
        row = [
            (f"{trick.number:>3}  ", "dim"),
            *_cards(trick, seats, column),
            (" " + padded(count, count_width), ""),
        ]
        told = ", ".join(story.events(hand, trick))
        if width("".join(text for text, _ in row) + told) <= WIDTH:
            yield [*row, (told, "cyan")]
        else:
            yield row
            yield from wrapped(told, "cyan", _INDENT) if told else ()
        for step in trick.steps:
            yield from _notes(hand, step, sight, costs)
        for found in findings:
            if found.trick == trick.number:
                yield from finding_note(found, _INDENT, evidence=sight.seat is None)
    order = "" if is_hearts else "; tricks: " + " – ".join(hand.side_name(s) for s in range(report.seating.sides))
    yield from wrapped(f"▸ led, [ ] won{order}", "dim", _INDENT)


def _count(hand: HandReport, labels: list[str], trick: Trick, count: tuple[int, ...], is_hearts: bool) -> str:
    if trick.winner is None:
        return "?" if trick.takers else ""
    if not is_hearts:
        return "–".join(map(str, count))
    taken = hand.points_in(trick)
    return f"{labels[trick.winner]} +{taken} = {count[trick.winner]}" if taken else ""


def _cards(trick: Trick, seats: tuple[int, ...], column: int) -> list[Piece]:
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


def _notes(hand: HandReport, step: Step, sight: Sight, costs: Costs) -> Iterator[Row]:
    if cost := costs.get(id(step)):
        yield from wrapped(cost, "magenta", _INDENT)
    for comment in step.item.comments:
        yield from wrapped(f"{step.face.shown}: {comment}", "italic", _INDENT)
    # A variation shows cards that the player could not yet see.
    yield from _variations(hand, step, _INDENT) if sight.seat is None else ()


def _variations(hand: HandReport, step: Step, indent: str) -> Iterator[Row]:
    for line in filter(None, step.variations):
        yield from wrapped(f"instead of {step.face.shown}: {line_words(hand, line)}", "", indent, indent + "  ")
        for other in line:
            yield from _variations(hand, other, (indent + "  ")[:30])


def line_words(hand: HandReport, steps: Sequence[Step]) -> str:
    """A run of play: Bob 7♠, Cy K♥ / Cy 4♦."""
    words = ""
    for step in steps:
        words += "" if not words else ", " if step.position.trick else " / "
        words += f"{hand.name(step.position.turn)} {step.face.shown}{step.item.mark}"
        words += "".join(f" ({comment})" for comment in step.item.comments)
    return words
