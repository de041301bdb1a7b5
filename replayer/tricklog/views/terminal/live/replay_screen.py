"""The screen of `replay`: the cards still held, the trick on the table, and the notes."""

from collections.abc import Iterable, Iterator

from tricklog.engine.play import Position
from tricklog.record.findings import Finding
from tricklog.record.players import Seat
from tricklog.replaying.cards.steps import Step
from tricklog.replaying.report import HandReport
from tricklog.table.browser import Browser
from tricklog.views.terminal.findings import finding_note
from tricklog.views.terminal.text import Row, cell, fits, rule, table, wrapped
from tricklog.views.words import story
from tricklog.views.words.games import words_of
from tricklog.views.words.scores import score_words

KEYS = (
    "←→ card, ↑↓ trick, PgUp PgDn hand, a whose view, e value of each card",
    "t try a card, k keep, v variation, x leave, m mark, c comment, s save, q quit",
)


def screen(browser: Browser) -> Iterator[Row]:
    hand = browser.hand
    position = browser.position
    yield from rule(f"Game {browser.report.game.number}{story.BULLET}{story.hand_title(hand)}")
    if position is None:
        yield []
        yield from wrapped(" ".join(["No cards can be shown for this hand.", *score_words(hand)]))
        yield from _finding_rows(hand.findings)
        return
    last = browser.history[-1] if browser.history else None
    trick_number = last.position.number if last else position.number
    view = "all cards" if hand.viewer is None else f"{hand.names[hand.viewer]}'s view"
    yield from wrapped(story.BULLET.join([f"Trick {trick_number}", _where(browser), view]))
    yield []
    yield from _seats_table(browser, position, last)
    yield []
    before_play, after_play = story.other_findings(hand)
    yield from _notes(hand, last) if last else _finding_rows(before_play)
    if not (browser.upcoming or browser.in_a_variation or browser.trial):
        yield from wrapped(" ".join(score_words(hand)))
        yield from _finding_rows(after_play)


def _finding_rows(findings: Iterable[Finding]) -> Iterator[Row]:
    for finding in findings:
        yield from finding_note(finding, "")


def _seats_table(browser: Browser, position: Position, last: Step | None) -> Iterator[Row]:
    hand = browser.hand
    played = _cards_on_the_table(browser.history, last) if last else {}
    taken = counts(browser)
    rows = [[cell(text, "dim") for text in ("", "played", f"{words_of(hand).counting}s", "holds")]]
    for seat, name in enumerate(hand.names):
        pointer = "▸ " if seat == position.turn and not position.over else "  "
        rows.append(
            [
                cell(pointer + name, "bold"),
                cell(played.get(seat, ""), "bold"),
                cell(taken[hand.rules.seating.side(seat)]),
                cell(_holding_words(hand, position, seat)),
            ]
        )
    if not fits(rows):
        rows = [line for row in rows for line in _suit_by_suit(row)]
    yield from table(rows, left=(0, 1, 3), loose=(0, 3))


def _cards_on_the_table(history: list[Step], last: Step) -> dict[Seat | None, str]:
    """By who played each. The card that has won the trick is in brackets."""
    trick = [step for step in history if step.position.number == last.position.number]
    cards = {step.position.turn: step.face.shown + step.item.mark for step in trick}
    winner = last.after.leader
    if not last.after.trick and winner in cards:
        cards[winner] = f"[{cards[winner]}]"
    return cards


def _holding_words(hand: HandReport, position: Position, seat: Seat) -> str:
    held = position.holdings[seat]
    if seat not in position.play.seats:
        return "sits out"
    if not held.size:
        return ""
    if hand.viewer is not None and not held.known:
        return f"{held.size} cards"
    return "  ".join(story.by_suit(held))


def _where(browser: Browser) -> str:
    if browser.trial:
        return "trying a line"
    return "in a variation" if browser.in_a_variation else "as played"


def counts(browser: Browser) -> tuple[int, ...]:
    """Each side's tricks or points so far."""
    hand = browser.hand
    count = (0,) * browser.report.seating.sides
    winners = {trick.steps[-1].address: trick.winner for trick in hand.tricks}
    for step in browser.history:
        if not step.after.trick:
            count = story.count_after(hand, step, winners.get(step.address, step.after.leader), count)
    return count


def _notes(hand: HandReport, last: Step) -> Iterator[Row]:
    for comment in last.item.comments:
        yield from wrapped(f"{last.face.shown}: {comment}", "italic")
    for line in filter(None, last.variations):
        yield from wrapped(f"instead of {last.face.shown} (v): {story.line_words(hand, line)}", rest="  ")
    for trick in hand.tricks:
        if trick.steps[-1] is last and (events := words_of(hand).events(hand, trick)):
            yield from wrapped(", ".join(events), "cyan")
    for finding in story.findings_at(hand, last):
        yield from finding_note(finding, "", at_its_trick=True)


def _suit_by_suit(row: list[Row]) -> list[list[Row]]:
    """On a narrow screen a holding has a line for each suit, so that no card is parted from its suit."""
    *before, [(holds, style)] = row
    first, *others = (cell(suit, style) for suit in holds.split("  "))
    return [[*before, first], *([*[cell("")] * len(before), suit] for suit in others)]
