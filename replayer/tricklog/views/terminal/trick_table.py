"""The tricks of a hand, each card under its player, with what is to be said of them."""

from collections.abc import Iterator, Mapping

from tricklog.engine.seating import Row as Numbers
from tricklog.replaying.cards.steps import Address, Step, TrickLine
from tricklog.replaying.report import HandReport
from tricklog.views.terminal.findings import finding_note
from tricklog.views.terminal.text import Row, cell, fits, line_width, paragraphs, row_width, table, width, wrapped
from tricklog.views.words import story
from tricklog.views.words.games import words_of

Costs = Mapping[Address, str]  # what a card cost, in words
_INDENT = " " * 5
_DEEPEST_INDENT = 30


def trick_table(hand: HandReport, costs: Costs) -> Iterator[Row]:
    comments = story.comments(hand)
    heading, tricks = _laid_out(hand)
    yield from heading
    for trick, rows in zip(hand.tricks, tricks, strict=True):
        yield from paragraphs((text for line, text in comments if line is trick.line), "italic", _INDENT)
        yield from _with_events(rows, ", ".join(words_of(hand).events(hand, trick)))
        for step in trick.steps:
            yield from _notes(hand, step, costs)
        for step in trick.steps:
            for finding in story.findings_at(hand, step):
                yield from finding_note(finding, _INDENT, at_its_trick=True)
    yield from wrapped(_legend(hand), "dim", _INDENT)


def _with_events(rows: list[Row], events: str) -> list[Row]:
    """What happened in a trick goes beside its last row if there is room, and else below it."""
    *above, last = rows
    if row_width(last) + 2 + width(events) <= line_width():
        return [*above, [*last, ("  " + events, "cyan")]]
    return rows + wrapped(events, "cyan", _INDENT) if events else rows


def _legend(hand: HandReport) -> str:
    if hand.rules.card_points:
        return "▸ led, [ ] won"
    sides = " – ".join(map(hand.side_name, range(hand.rules.seating.sides)))
    return f"▸ led, [ ] won; tricks: {sides}"


def _laid_out(hand: HandReport) -> tuple[list[Row], list[list[Row]]]:
    """The heading, and the rows of each trick. Where a table would not fit, each trick is a sentence."""
    body = []
    counts = []
    for trick, running_count in zip(hand.tricks, story.running_counts(hand), strict=True):
        count = _count(hand, trick, running_count)
        cards = [_card(trick, seat) for seat in hand.rules.seating.seats]
        body.append([cell(f"{trick.number:>3}", "dim"), *cards, cell(count)])
        counts.append(count)
    leaders_are_known = all(trick.steps[0].position.turn is not None for trick in hand.tricks)
    if not (fits(body) and leaders_are_known):
        return [], [_as_a_sentence(hand, trick, count) for trick, count in zip(hand.tricks, counts, strict=True)]
    heading = [cell(""), *(cell(name, "bold") for name in hand.names), cell(f"{words_of(hand).counting}s", "dim")]
    rows = table([heading, *body], left=range(1, len(heading)), loose=())
    heading_height = len(rows) - len(body)
    return rows[:heading_height], [[row] for row in rows[heading_height:]]


def _as_a_sentence(hand: HandReport, trick: TrickLine, count: str) -> list[Row]:
    plays = ", ".join(f"{hand.name(step.position.turn)} {_face(trick, step)}" for step in trick.steps)
    return wrapped(f"{plays}; {count}" if count else plays, first=f"{trick.number:>3}  ")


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
    has_won = seat == trick.winner
    text = _face(trick, step)
    if not step.position.trick:
        text = f"▸{text}"
    elif not has_won:
        text = f" {text}"  # in line with the card in the winner's brackets
    return cell(f"{text:<6}", "bold" if has_won else "")


def _notes(hand: HandReport, step: Step, costs: Costs) -> Iterator[Row]:
    if cost := costs.get(step.address):
        yield from wrapped(cost, "magenta", _INDENT)
    for comment in step.item.comments:
        yield from wrapped(f"{step.face.shown}: {comment}", "italic", _INDENT)
    yield from _variations(hand, step, _INDENT)


def _variations(hand: HandReport, step: Step, indent: str) -> Iterator[Row]:
    for line in filter(None, step.variations):
        yield from wrapped(f"instead of {step.face.shown}: {story.line_words(hand, line)}", "", indent, indent + "  ")
        for other in line:
            yield from _variations(hand, other, (indent + "  ")[:_DEEPEST_INDENT])
