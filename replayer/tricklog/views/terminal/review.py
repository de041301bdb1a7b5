"""The review of a game: each hand from the deal to the score, then the score sheet."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from tricklog.record.findings import Finding
from tricklog.record.keywords import HAND_LINES, RANK
from tricklog.record.players import Seat
from tricklog.replay.report import HandReport, Report
from tricklog.views.terminal.score_sheet import score_sheet
from tricklog.views.terminal.text import WIDTH, Row, clipped, padded, short_names, width, wrapped
from tricklog.views.terminal.trick_table import Costs, finding_note, trick_table
from tricklog.views.words import story
from tricklog.views.words.scores import score_words

# Where each seat goes in the diagram, clockwise. None is the middle of the table.
_SEATING: dict[int, list[list[Seat | None]]] = {
    3: [[0, 1, 2]],
    4: [[None, 0, None], [3, None, 1], [None, 2, None]],
    5: [[0, 1, 2], [4, None, 3]],
    6: [[0, 1, 2], [5, 4, 3]],
}
_BOX = 26
_BEFORE_PLAY = list(HAND_LINES)[: RANK["Trick"]]


def rule(title: str, line: str = "─") -> Row:
    title = clipped(title, WIDTH - 8)
    return [(line * 2 + " ", "dim"), (title, "bold"), (" " + line * (WIDTH - width(title) - 4), "dim")]


def game_heading(report: Report) -> Iterator[Row]:
    yield rule(f"Game {report.game.number}{story.BULLET}{story.game_title(report)}", "═")
    if report.rules:
        yield from wrapped(story.line_up(report))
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
            yield rule(f"Hand {record.number}{story.BULLET}misdeal")
            yield from wrapped(f"Thrown in{f': {misdeal.value}' if misdeal and misdeal.items else ''}.")
            yield []
    yield rule("Score sheet")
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

    yield rule(story.hand_title(hand))
    yield from wrapped(" ".join(verdict), "bold cyan") if verdict else ()
    for line in hand.record.all("Substitute"):
        yield from wrapped(f"{line.word} takes over from {line.player}.")
    yield from notes(["Hand"])
    yield from _diagram(hand)
    yield from _passes(hand)
    yield from _auction(hand)
    yield from _kitty(hand)
    yield from notes(_BEFORE_PLAY[1:], before)
    if hand.tricks:
        yield []
        yield from trick_table(hand, costs or {})
    if hand.opening or hand.calls or hand.passes or story.opening_holdings(hand)[1]:
        yield []
    yield from wrapped(" ".join(score_words(hand)))
    later = [
        keyword for keyword in HAND_LINES if keyword not in _BEFORE_PLAY and (keyword != "Trick" or not hand.tricks)
    ]
    yield from notes(later, after)
    yield []


def _diagram(hand: HandReport) -> Iterator[Row]:
    title, holdings = story.opening_holdings(hand)
    if not holdings:
        return
    yield []
    if title != "The deal":
        yield [(title, "dim")]

    def box(seat: Seat | None) -> list[tuple[str, str]]:
        if seat is None:
            return []
        lines = [row for text in story.by_suit(holdings[seat]) for row in wrapped(text, rest="  ", cells=_BOX - 1)]
        name = clipped(hand.names[seat], _BOX - 10) + " (dealer)" if seat == hand.dealer else hand.names[seat]
        return [(clipped(name, _BOX - 1), "bold"), *((indent + text, "") for (indent, _), (text, _) in lines)]

    for seats in _SEATING[len(holdings)] if hand.viewer is None else [[hand.viewer]]:
        for pieces in zip_longest(*map(box, seats), fillvalue=("", "")):
            yield [("  ", ""), *((padded(text, _BOX), style) for text, style in pieces)]
        if len(holdings) != 4 and seats is _SEATING[len(holdings)][0] and len(holdings) > 3:
            yield []


def _passes(hand: HandReport) -> Iterator[Row]:
    passes = hand.passes
    labels = short_names(hand.names, 24)
    routes = [f"{labels[giver]} → {'?' if taker is None else labels[taker]}" for giver, taker, _ in passes]
    if passes:
        yield []
    for index, (route, passed) in enumerate(zip(routes, passes, strict=True)):
        lead = padded("" if index else "Pass", 9) + padded(route, max(map(width, routes)) + 3)
        yield from wrapped(story.cards_of(passed.line), first=lead)


def _auction(hand: HandReport) -> Iterator[Row]:
    if not hand.calls:
        return
    size = len(hand.names)
    column = min(14, (WIDTH - 9) // size)
    first = hand.calls[0].seat
    labels = short_names(hand.names, column - 1)
    yield []
    yield [(padded("Auction", 9), ""), *((padded(labels[(first + i) % size], column), "bold") for i in range(size))]
    rounds: list[list[str]] = []
    last = size
    for seat, item in hand.calls:
        place = (seat - first) % size
        if place <= last:
            rounds.append([""] * size)
        rounds[-1][place], last = item.shown.replace("open misère", "open mis"), place
    for calls in rounds:
        yield [(" " * 9, ""), *((padded(call, column), "dim" if call == "pass" else "") for call in calls)]


def _kitty(hand: HandReport) -> Iterator[Row]:
    facts = [(name, words) for name, words in story.before_play(hand) if name in ("Kitty", "Discard", "Joker")]
    # Cards that are laid face up after the first trick.
    if hand.viewer is not None and hand.tricks and hand.start:
        pairs = zip(hand.start.holdings, hand.tricks[0].steps[-1].after.holdings, strict=True)
        facts += [("Shown", "  ".join(story.by_suit(now))) for before, now in pairs if now.known and not before.known]
    rows = [row for name, words in facts for row in wrapped(words, first=padded(name, 9))]
    yield from [[], *rows] if rows else []
