"""A game as one seat saw it: the replay of the record that this seat could have kept.

Views are given that report and no other, so they cannot show what is not in it. seat_record.py makes the record, and
seat_notes.py chooses its marks, comments and variations.
"""

from dataclasses import replace

from tricklog.record.findings import Finding
from tricklog.record.lines import Hand, Line, items_in
from tricklog.record.players import Seat
from tricklog.replaying.game import replay_from
from tricklog.replaying.report import Entered, Report
from tricklog.replaying.seat_notes import without_notes
from tricklog.replaying.seat_record import lines_seen

# These rest only on what is said aloud. Any other finding waits until its hand is over.
_PUBLIC_CODES = (
    "bid-out-of-turn", "bid-too-low", "bid-not-allowed", "wrong-contract", "wrong-dealer", "wrong-pass",
    "joker-unnamed", "unknown-tag", "ambiguous-date", "out-of-order", "wrong-winner", "impossible-score", "bad-call",
)  # fmt: skip
# The cases of those codes that rest on hidden cards.
_SECRET_CASES = ("wrong-pass/spade", "wrong-contract/partner", "wrong-contract/not-partner", "wrong-contract/alone")


def is_open_to_all(found: Finding) -> bool:
    return found.code in _PUBLIC_CODES and found.what.case not in _SECRET_CASES


def seen_from(report: Report, seat: Seat | None) -> Report:
    """With no seat, all is seen."""
    if seat is None or report.opening is None:
        return report
    game = report.game
    hands = []
    for record, entry in zip(game.hands, report.entries, strict=True):
        lines = lines_seen(entry.hand, seat) if entry.hand else _without_notes(record.lines)
        hands.append(Hand(record.number, lines))
    kept = replace(game, header=_without_notes(game.header), hands=tuple(hands), footer=_without_notes(game.footer))
    seen = replay_from(kept, report.opening)
    entries = tuple(_for_viewer(entry, seat) for entry in seen.entries)
    return replace(seen, entries=entries, hands=[entry.hand for entry in entries if entry.hand])


def comments_left_out(whole: Report, seen: Report, number: int | None) -> list[int]:
    """The lines, of one hand or of all, with a comment that is not in the seat's view."""
    return sorted({line for line, _ in _comments(whole, number) - _comments(seen, number)})


def _comments(report: Report, number: int | None) -> set[tuple[int, str]]:
    """Each with the number of its line."""
    comments: set[tuple[int, str]] = set()
    for hand in report.hands:
        if number not in (None, hand.number):
            continue
        for line in hand.record.lines:
            on_items = [comment for item in items_in(line.items) for comment in item.comments]
            comments.update((line.at.line, comment) for comment in (*line.comments, *on_items))
    return comments


def _without_notes(lines: tuple[Line, ...]) -> tuple[Line, ...]:
    return tuple(map(without_notes, lines))


def _for_viewer(entry: Entered, seat: Seat) -> Entered:
    """Later cards show more than the seat knew earlier. So a viewer is set, and secret findings move to the end."""
    hand = entry.hand
    if hand is None:
        return entry
    findings = [found if is_open_to_all(found) else found._replace(ply=len(hand.steps)) for found in hand.findings]
    return entry._replace(hand=replace(hand, viewer=seat, findings=findings))
