"""The screen of `replay`: the cards still held, the trick on the table, and the notes."""

from collections.abc import Iterator

from tricklog.replaying.cards.steps import Step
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
    report, hand, position, history = browser.report, browser.hand, browser.position, browser.history
    viewer, (before, after) = hand.viewer, story.other_findings(hand)
    yield from rule(f"Game {report.game.number}{story.BULLET}{story.hand_title(hand)}")
    if position is None:
        yield []
        yield from wrapped(" ".join(["No cards can be shown for this hand.", *score_words(hand)]))
        yield from (row for found in hand.findings for row in finding_note(found, ""))
        return
    last = history[-1] if history else None
    on_table = [step for step in history if last and step.position.number == last.position.number]
    seen = "all cards" if viewer is None else f"{hand.names[viewer]}'s view"
    yield from wrapped(
        f"Trick {last.position.number if last else position.number}{story.BULLET}{_where(browser)}{story.BULLET}{seen}"
    )
    yield []
    rows = [[cell(text, "dim") for text in ("", "played", f"{words_of(hand).counting}s", "holds")]]
    count = counts(browser)
    winner = last.after.leader if last and not last.after.trick else None
    for seat, name in enumerate(hand.names):
        card = next((step.face.shown + step.item.mark for step in on_table if step.position.turn == seat), "")
        held = position.holdings[seat]
        holds = f"{held.size} cards" if viewer is not None and not held.known else "  ".join(story.by_suit(held))
        holds = "sits out" if seat not in position.play.seats else holds if held.size else ""
        turn = "▸ " if seat == position.turn and not position.over else "  "
        played = f"[{card}]" if seat == winner else card
        rows.append(
            [cell(turn + name, "bold"), cell(played, "bold"), cell(count[report.seating.side(seat)]), cell(holds)]
        )
    if not fits(rows):
        rows = [line for row in rows for line in _suit_by_suit(row)]
    yield from table(rows, left=(0, 1, 3), loose=(0, 3))
    yield []
    yield from _notes(browser, last) if last else (row for found in before for row in finding_note(found, ""))
    if not (browser.upcoming or browser.in_a_variation or browser.trial):
        yield from wrapped(" ".join(score_words(hand)))
        yield from (row for found in after for row in finding_note(found, ""))


def _where(browser: Browser) -> str:
    if browser.trial:
        return "trying a line"
    return "in a variation" if browser.in_a_variation else "as played"


def counts(browser: Browser) -> tuple[int, ...]:
    hand, count = browser.hand, (0,) * browser.report.seating.sides
    winners = {trick.steps[-1].ref: trick.winner for trick in hand.tricks}
    for step in browser.history:
        if not step.after.trick:
            count = story.count_after(hand, step, winners.get(step.ref, step.after.leader), count)
    return count


def _notes(browser: Browser, last: Step) -> Iterator[Row]:
    hand = browser.hand
    for comment in last.item.comments:
        yield from wrapped(f"{last.face.shown}: {comment}", "italic")
    for line in filter(None, last.variations):
        yield from wrapped(f"instead of {last.face.shown} (v): {story.line_words(hand, line)}", rest="  ")
    for trick in hand.tricks:
        if trick.steps[-1] is last and (told := words_of(hand).events(hand, trick)):
            yield from wrapped(", ".join(told), "cyan")
    for found in story.findings_at(hand, last):
        yield from finding_note(found, "", at_its_trick=True)


def _suit_by_suit(row: list[Row]) -> list[list[Row]]:
    """On a narrow screen a holding has a line for each suit, so that no card is parted from its suit."""
    *before, [(holds, style)] = row
    first, *others = (cell(suit, style) for suit in holds.split("  "))
    return [[*before, first], *([*[cell("")] * len(before), suit] for suit in others)]
