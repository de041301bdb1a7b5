"""The screen of `replay`: the cards still held, the trick on the table, and the notes."""

from collections.abc import Iterator

from tricklog.live.browser import Browser
from tricklog.record.players import Seat
from tricklog.replay.report import Step
from tricklog.views import story
from tricklog.views.review import rule
from tricklog.views.scoring_words import score_words
from tricklog.views.sight import Sight, by_suit
from tricklog.views.text import Row, padded, short_names, wrapped
from tricklog.views.trick_table import finding_note, line_words

KEYS = (
    "←→ card  ↑↓ trick  PgUp PgDn hand  a whose view  e value of each card",
    "t try a card  k keep it  v variation  x leave  m mark  c comment  s save  q quit",
)


def screen(browser: Browser, viewer: Seat | None) -> Iterator[Row]:
    report, hand, position, history = browser.report, browser.hand, browser.position, browser.history
    yield rule(f"Game {report.game.number}{story.BULLET}{story.hand_title(report, hand)}")
    if position is None:
        yield []
        yield from wrapped(" ".join(["No cards can be shown for this hand.", *score_words(report, hand)]))
        yield from (row for found in hand.findings for row in finding_note(found, ""))
        return
    last = history[-1] if history else None
    on_table = [step for step in history if last and step.position.number == last.position.number]
    where = "trying a line" if browser.trial else "in a variation" if browser.path else "as played"
    seen = "all cards" if viewer is None else f"{hand.names[viewer]}'s view"
    yield [
        (f"Trick {last.position.number if last else position.number}", "bold"),
        (f"{story.BULLET}{where}{story.BULLET}{seen}", "dim"),
    ]
    yield []
    yield [
        (
            " " * 14 + padded("played", 9) + padded("points" if hand.contract is None else "tricks", 8) + "holds",
            "dim",
        )
    ]
    sight, count = Sight(hand, viewer), counts(browser)
    winner = last.position.after(last.face).leader if last and len(on_table) == len(position.play.seats) else None
    for seat, label in enumerate(short_names(hand.names, 11)):
        card = next((step.face.shown + step.item.mark for step in on_table if step.position.turn == seat), "")
        held = position.holdings[seat]
        holds = "  ".join(by_suit(held)) if sight.sees_holding(seat, position) else f"{held.size} cards"
        rows = wrapped("sits out" if seat not in position.play.seats else holds if held.size else "", first=" " * 31)
        turn = "▸ " if seat == position.turn and not position.over else "  "
        rows[0][:1] = [
            (padded(turn + label, 14), "bold"),
            (padded(f"[{card}]" if seat == winner else card, 9), "bold"),
            (padded(str(count[report.seating.side(seat)]), 8), ""),
        ]
        yield from rows
    yield []
    if last:
        yield from _notes(browser, last, sight)
    if not (browser.upcoming or browser.path or browser.trial):
        yield from wrapped(" ".join(score_words(report, hand)))


def counts(browser: Browser) -> tuple[int, ...]:
    hand, count = browser.hand, (0,) * browser.report.seating.sides
    winners = {id(trick.steps[-1]): trick.winner for trick in hand.tricks}
    for step in browser.history:
        after = step.position.after(step.face)
        if not after.trick:
            count = story.count_after(hand, step, winners.get(id(step), after.leader), count)
    return count


def _notes(browser: Browser, last: Step, sight: Sight) -> Iterator[Row]:
    hand = browser.hand
    for comment in last.item.comments:
        yield from wrapped(f"{last.face.shown}: {comment}", "italic")
    for line in filter(None, last.variations) if sight.seat is None else ():
        yield from wrapped(f"instead of {last.face.shown} (v): {line_words(hand, line)}", rest="  ")
    for trick in hand.tricks:
        if trick.steps[-1] is last and (told := story.events(hand, trick)):
            yield from wrapped(", ".join(told), "cyan")
    for found in filter(sight.sees_finding, hand.findings_by_step().get(id(last), ())):
        yield from finding_note(found, "", evidence=sight.seat is None)
