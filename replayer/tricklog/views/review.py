"""The review of a game: each hand from the deal to the score, then the score sheet."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from tricklog.record.findings import Finding
from tricklog.record.keywords import HAND_LINES
from tricklog.record.players import Seat
from tricklog.replay.report import HandReport, Report
from tricklog.views import story
from tricklog.views.score_sheet import score_sheet
from tricklog.views.scoring_words import score_words
from tricklog.views.sight import Sight, by_suit, hand_comments, opening_holdings
from tricklog.views.text import WIDTH, Row, clipped, padded, short_names, width, wrapped
from tricklog.views.trick_table import Costs, finding_note, trick_table

# Where each seat goes in the diagram, clockwise. None is the middle of the table.
_SEATING: dict[int, list[list[Seat | None]]] = {
    3: [[0, 1, 2]],
    4: [[None, 0, None], [3, None, 1], [None, 2, None]],
    5: [[0, 1, 2], [4, None, 3]],
    6: [[0, 1, 2], [5, 4, 3]],
}
_BOX = 26
_BEFORE_PLAY = (
    "Hand",
    "Substitute",
    "Dealer",
    "Deal",
    "Kitty",
    "Pass",
    "Bids",
    "Contract",
    "Discard",
    "Joker",
    "Held",
)


def rule(title: str, line: str = "─") -> Row:
    title = clipped(title, WIDTH - 8)
    return [(line * 2 + " ", "dim"), (title, "bold"), (" " + line * (WIDTH - width(title) - 4), "dim")]


def game_heading(report: Report) -> Iterator[Row]:
    yield rule(f"Game {report.game.number}{story.BULLET}{story.game_title(report)}", "═")
    if report.rules:
        yield from wrapped(story.line_up(report))
    for note in report.game.notes:
        yield from wrapped(note, "dim", "note: ")
    for line in report.game.header:
        for comment in story.line_comments(line):
            yield from wrapped(comment, "italic")
    for found in report.findings:
        if found.hand is None or not report.rules:
            yield from finding_note(found, "")
    yield []


def review(report: Report, only: int | None = None, seat: Seat | None = None) -> Iterator[Row]:
    yield from game_heading(report)
    if not report.rules:
        return
    reports = {id(hand.record): hand for hand in report.hands}
    for record in report.game.hands:
        if only not in (None, record.number):
            continue
        if hand := reports.get(id(record)):
            yield from hand_rows(report, hand, seat)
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


def hand_rows(
    report: Report,
    hand: HandReport,
    seat: Seat | None = None,
    verdict: Sequence[str] = (),
    costs: Costs | None = None,
) -> Iterator[Row]:
    yield rule(story.hand_title(report, hand))
    yield from wrapped(" ".join(verdict), "bold cyan") if verdict else ()
    yield from _hand(report, Sight(hand, seat), costs or {})
    yield []


def _hand(report: Report, sight: Sight, costs: Costs) -> Iterator[Row]:
    hand = sight.hand
    comments = hand_comments(sight)
    findings = [f for f in hand.findings if sight.sees_finding(f)]
    in_tricks = [f for f in findings if any(f.trick == trick.number for trick in hand.tricks)]
    early = min((trick.line.at.line for trick in hand.tricks), default=0)
    others = [f for f in findings if f not in in_tricks]

    def notes(keywords: Sequence[str], found: Sequence[Finding] = ()) -> Iterator[Row]:
        for line, comment in comments:
            if (line.keyword if line else None) in keywords or (line is None and "Total" in keywords):
                yield from wrapped(comment, "italic")
        for finding in found:
            yield from finding_note(finding, "", evidence=sight.seat is None)

    for line in hand.record.lines:
        if line.keyword == "Substitute":
            yield from wrapped(f"{line.value} takes over from {line.player}.")
    yield from notes(["Hand"])
    yield from _diagram(sight)
    yield from _passes(sight)
    yield from _auction(hand)
    yield from _kitty(sight)
    yield from notes(_BEFORE_PLAY[1:], [f for f in others if f.line < early])
    if hand.tricks:
        yield []
        before = [(line, text) for line, text in comments if line and line.keyword == "Trick"]
        yield from trick_table(report, sight, in_tricks, before, costs)
    if hand.tricks or hand.dealt or hand.calls:
        yield []
    yield from wrapped(" ".join(score_words(report, hand)))
    later = [
        keyword for keyword in HAND_LINES if keyword not in _BEFORE_PLAY and (keyword != "Trick" or not hand.tricks)
    ]
    yield from notes(later, [f for f in others if f.line >= early])


def _diagram(sight: Sight) -> Iterator[Row]:
    hand = sight.hand
    title, holdings = opening_holdings(hand)
    if not holdings:
        return
    yield []
    if title != "The deal":
        yield [(title, "dim")]

    def box(seat: Seat | None) -> list[tuple[str, str]]:
        if seat is None:
            return []
        suits = by_suit(holdings[seat]) if sight.sees_holding(seat, hand.start) else []
        lines = [row for text in suits for row in wrapped(text, rest="  ", cells=_BOX - 1)]
        name = clipped(hand.names[seat], _BOX - 10) + " (dealer)" if seat == hand.dealer else hand.names[seat]
        return [(clipped(name, _BOX - 1), "bold"), *((indent + text, "") for (indent, _), (text, _) in lines)]

    for seats in _SEATING[len(holdings)] if sight.seat is None else [[sight.seat]]:
        for pieces in zip_longest(*map(box, seats), fillvalue=("", "")):
            yield [("  ", ""), *((padded(text, _BOX), style) for text, style in pieces)]
        if len(holdings) != 4 and seats is _SEATING[len(holdings)][0] and len(holdings) > 3:
            yield []


def _passes(sight: Sight) -> Iterator[Row]:
    hand = sight.hand
    passes = list(filter(sight.sees_pass, hand.passes))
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
    yield [
        (padded("Auction", 9), ""),
        *((padded(labels[(first + i) % size], column), "bold") for i in range(size)),
    ]
    rounds: list[list[str]] = []
    last = size
    for seat, item in hand.calls:
        place = (seat - first) % size
        if place <= last:
            rounds.append([""] * size)
        rounds[-1][place], last = item.value.shown.replace("open misère", "open mis") + item.mark, place
    for calls in rounds:
        yield [(" " * 9, ""), *((padded(call, column), "dim" if call == "pass" else "") for call in calls)]


def _kitty(sight: Sight) -> Iterator[Row]:
    hand = sight.hand
    seen = {"Kitty": sight.sees_kitty(), "Discard": sight.declares, "Joker": True}
    rows = [
        row
        for name, words in story.before_play(hand)
        if seen.get(name)
        for row in wrapped(words, first=padded(name, 9))
    ]
    declarer = hand.contract.declarer if hand.contract else None
    if declarer is not None and len(hand.tricks) > 1 and not sight.sees_holding(declarer, hand.start):
        position = hand.tricks[1].steps[0].position
        if sight.sees_holding(declarer, position):
            rows += wrapped("  ".join(by_suit(position.holdings[declarer])), first=padded("Shown", 9))
    yield from [[], *rows] if rows else []
