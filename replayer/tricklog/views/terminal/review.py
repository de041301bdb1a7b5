"""The review of a game: each hand from the deal to the score, then the score sheet."""

from collections.abc import Iterator, Sequence

from tricklog.record.findings import Finding
from tricklog.record.keywords import HAND_LINES, RANK
from tricklog.record.players import Seat
from tricklog.replaying.report import HandReport, Report
from tricklog.views.terminal.findings import finding_note
from tricklog.views.terminal.score_sheet import score_sheet
from tricklog.views.terminal.text import Row, cell, fits, rule, table, wrapped
from tricklog.views.terminal.trick_table import Costs, trick_table
from tricklog.views.words import options, story
from tricklog.views.words.scores import score_words

# Where each seat goes in the diagram, clockwise. None is the middle of the table.
_SEATING: dict[int, list[list[Seat | None]]] = {
    3: [[0, 1, 2]],
    4: [[None, 0, None], [3, None, 1], [None, 2, None]],
    5: [[0, 1, 2], [4, None, 3]],
    6: [[0, 1, 2], [5, 4, 3]],
}
_BEFORE_PLAY = list(HAND_LINES)[: RANK["Trick"]]


def game_heading(report: Report) -> Iterator[Row]:
    yield from rule(f"Game {report.game.number}{story.BULLET}{story.game_title(report)}", "═")
    if report.rules:
        yield from wrapped(story.line_up(report))
        house_rules = " ".join(options.sentence(report.rules, name) for name in options.house_rules(report.rules))
        yield from wrapped(house_rules, "dim") if house_rules else ()
    if report.hands and (seat := report.hands[0].viewer) is not None:
        yield from wrapped(f"As {report.players[seat]} saw it: scores and findings rest only on the cards seen.", "dim")
    for note in report.game.notes:
        yield from wrapped(note, "dim", "note: ")
    for line in report.game.header:
        for comment in story.line_comments(line):
            yield from wrapped(comment, "italic")
    for found in report.findings:
        if found.hand is None or not report.rules:
            yield from finding_note(found, "")
    yield []


def review(report: Report, only: int | None = None) -> Iterator[Row]:
    yield from game_heading(report)
    if not report.rules:
        return
    for record, (_, hand, _) in zip(report.game.hands, report.entries, strict=True):
        if only not in (None, record.number):
            continue
        if hand:
            yield from hand_rows(hand)
        else:
            misdeal = record.first("Misdeal")
            yield from rule(f"Hand {record.number}{story.BULLET}misdeal")
            yield from wrapped(f"Thrown in{f': {misdeal.value}' if misdeal and misdeal.items else ''}.")
            yield []
    yield from rule("Score sheet")
    yield from score_sheet(report)
    for line in report.game.footer:
        for comment in story.line_comments(line):
            yield from wrapped(comment, "italic")
    yield []


def hand_rows(hand: HandReport, verdict: Sequence[str] = (), costs: Costs | None = None) -> Iterator[Row]:
    comments, (before, after) = story.comments(hand), story.other_findings(hand)

    def notes(keywords: Sequence[str], found: Sequence[Finding] = ()) -> Iterator[Row]:
        for line, comment in comments:
            if (line.keyword if line else None) in keywords or (line is None and "Total" in keywords):
                yield from wrapped(comment, "italic")
        for finding in found:
            yield from finding_note(finding, "")

    yield from rule(story.hand_title(hand))
    yield from wrapped(" ".join(verdict), "bold cyan") if verdict else ()
    for line in hand.record.all("Substitute"):
        yield from wrapped(f"{line.word} takes over from {line.player}.")
    yield from notes(["Hand"])
    yield from _diagram(hand)
    yield from _passes(hand)
    yield from _auction(hand)
    yield from _kitty(hand)
    for words in story.other_choices(hand):
        yield from wrapped(words, "dim")
    yield from wrapped(f"Tricks won already: {dict(story.before_play(hand))['Won']}.") if hand.won_before else ()
    yield from notes(_BEFORE_PLAY[1:], before)
    if hand.tricks:
        yield []
        yield from trick_table(hand, costs or {})
    if hand.opening or hand.auction or hand.passes or story.opening_holdings(hand)[1]:
        yield []
    yield from (
        row for line, text in comments if line and line.keyword == "Solution" for row in wrapped(text, "italic")
    )
    for words in story.solution_words(hand):
        yield from wrapped(words)
    yield from wrapped(" ".join(score_words(hand)))
    later = [
        keyword
        for keyword in HAND_LINES
        if keyword not in (*_BEFORE_PLAY, "Solution") and (keyword != "Trick" or not hand.tricks)
    ]
    yield from notes(later, after)
    yield []


def _diagram(hand: HandReport) -> Iterator[Row]:
    title, holdings = story.opening_holdings(hand)
    if not holdings:
        return
    yield []
    if title != "The deal":
        yield from wrapped(title, "dim")

    def box(seat: Seat | None) -> Row:
        if seat is None:
            return []
        name = hand.names[seat] + (" (dealer)" if seat == hand.dealer else "")
        return [(name, "bold"), ("".join(f"\n{text}" for text in story.by_suit(holdings[seat])), "")]

    for_all = _SEATING[len(holdings)] if hand.viewer is None else [[hand.viewer]]
    columns = range(len(for_all[0]))
    rows = [
        [box(seat) + ([] if len(holdings) == 4 or seats is for_all[-1] else cell("\n")) for seat in seats]
        for seats in for_all
    ]
    yield from table([[[] for _ in columns], *rows], left=columns, loose=columns, keys=0)


def _passes(hand: HandReport) -> Iterator[Row]:
    rows = [
        [cell("" if index else "Pass"), cell(f"{hand.name(giver)} → {hand.name(taker)}"), cell(story.cards_of(line))]
        for index, (giver, taker, line) in enumerate(hand.passes)
    ]
    yield from [[], *table([[[], [], []], *rows], left=(0, 1, 2), loose=(1, 2))] if rows else ()


def _auction(hand: HandReport) -> Iterator[Row]:
    if not hand.auction:
        return
    size, first = len(hand.names), hand.auction[0].seat
    rounds: list[list[str]] = []
    last = size
    for seat, item in hand.auction:
        place = (seat - first) % size
        if place <= last:
            rounds.append([""] * size)
        rounds[-1][place], last = item.shown, place
    heading = [cell("Auction"), *(cell(hand.names[(first + place) % size], "bold") for place in range(size))]
    cells = [heading, *([[], *(cell(call, "dim" if call == "pass" else "") for call in calls)] for calls in rounds)]
    yield []
    if fits([[cell("Auction"), *(cell(" " * 6) for _ in hand.names)], *cells[1:]]):
        yield from table(cells, left=range(size + 1), loose=())
    else:
        yield from wrapped(dict(story.before_play(hand))["Auction"], first="Auction  ")


def _kitty(hand: HandReport) -> Iterator[Row]:
    facts = [(name, words) for name, words in story.before_play(hand) if name in ("Kitty", "Discard", "Call", "Joker")]
    # Cards that lie face up once a trick has been played.
    if hand.viewer is not None and hand.tricks and hand.start:
        shown = hand.start if hand.start.number > 1 else hand.tricks[0].steps[-1].after
        others = (held for seat, held in enumerate(shown.holdings) if seat != hand.viewer and held.known)
        facts += [("Shown", "  ".join(story.by_suit(held))) for held in others]
    rows = [row for name, words in facts for row in wrapped(words, first=name.ljust(9))]
    yield from [[], *rows] if rows else []
