"""Correct a hand or rule on it, and put right the totals and the winner after it. What was first written is kept."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import reduce

from tricklog.engine.seating import Row, added, less
from tricklog.formats.tgn.write import line_text
from tricklog.record.keywords import ASIDES, HAND_LINES, RANK
from tricklog.record.lines import Item, Line, made
from tricklog.replaying.game import replay_from
from tricklog.replaying.report import HandReport, Report
from tricklog.store.outputs import Edit, with_edits

_FIRST = "first written: "
COUNTS = ("Contract", "Call", "Tricks", "Points", "Jack", "Moon")  # when one is corrected, the written score follows


def ruling(score: Row, reason: str = "") -> Line:
    *most, last = score
    return Line("Ruling", items=(*map(Item, most), Item(last, comments=(reason,) if reason else ())))


def corrected(report: Report, hand: HandReport, line: Line) -> tuple[Report, list[Edit]]:
    """The game once the hand has this line, and the edits that make it so."""
    edits = [_placed(hand, line)]
    if line.keyword == "Ruling":
        edits = _merged(edits, [*_miscounts(hand), *_kept_score(hand)])
    after = _replayed(report, hand, edits)
    now = after.entries[hand.ledger.place].hand
    if line.keyword in COUNTS and now and now.score and now.record.first("Score") and now.score != now.written:
        edits = _merged(edits, [_placed(hand, made("Score", *now.score))])
        after = _replayed(report, hand, edits)
    edits = _merged(edits, _totals(report, after, hand, line))
    after = _replayed(report, hand, edits)
    edits += _winner(after)
    return _replayed(report, hand, edits), edits


def set_aside(lines: Sequence[Line], trail: str, instead: Sequence[Line] = ()) -> list[Edit]:
    """Edits that take these lines out, and leave a comment that says what they were. Comments among them stay."""
    gone = [line for line in lines if line.keyword not in ASIDES]
    if not gone:
        return []
    first, *rest = gone
    return [Edit(first, (*instead, _what_it_was(gone, trail))), *(Edit(line, ()) for line in rest)]


def _what_it_was(gone: Sequence[Line], trail: str) -> Line:
    before = "; ".join(map(line_text, gone)) or "without these lines"
    return Line("Comment", comments=(f"{trail}; it was: {before}",))


def entered_again(
    report: Report, hand: HandReport, lines: Sequence[Line], gone: Sequence[Line], trail: str
) -> list[Edit]:
    """These lines take the place of those that are `gone`, and the totals and the winner follow."""
    last = hand.record.lines[-1]
    edits = _merged([Edit(last, (last, *lines, _what_it_was(gone, trail)))], (Edit(line, ()) for line in gone))
    edits = _merged(edits, _totals(report, _replayed(report, hand, edits), hand, made("Score")))
    return edits + _winner(_replayed(report, hand, edits))


def _replayed(report: Report, hand: HandReport, edits: list[Edit]) -> Report:
    assert report.opening
    return replay_from(with_edits(report.game, edits), report.opening, report.entries[: hand.ledger.place])


def _merged(edits: list[Edit], more: Iterable[Edit]) -> list[Edit]:
    """An edit of a line that has one already applies within it."""
    merged: dict[tuple[int, str], Edit] = {}
    for old, new in (*edits, *more):
        place = old.at.line, old.keyword
        lines = merged[place].new if place in merged else (old,)
        merged[place] = Edit(old, tuple(own for line in lines for own in (new if line is old else (line,))))
    return list(merged.values())


def _placed(hand: HandReport, line: Line) -> Edit:
    """In place of the line that said the same thing, or else after the last line that comes before it."""
    lines, roster, once = hand.record.lines, hand.ledger.roster, HAND_LINES[line.keyword].once

    def seats(own: Line) -> list[int]:
        names = [own.player or "", *([own.to] if own.to and hand.rules.scatters(hand.number) else [])]
        return [roster.seat(name, own) for name in names]

    for old in (own for own in lines if own.role == line.keyword):
        same_player = once == "player" and old.player and seats(old) == seats(line)
        if once == "hand" or same_player or (line.keyword == "Trick" and old.number == line.number):
            return Edit(old, _superseding(old, line))
    before = [own for own in lines if RANK.get(own.keyword, len(RANK)) <= RANK[line.keyword]]
    return Edit(before[-1], (before[-1], line)) if before else Edit(lines[0], (line, lines[0]))


def _superseding(old: Line, new: Line | None) -> tuple[Line, ...]:
    """The new line, if there is one, with a comment that keeps the old. A total keeps only its first form."""
    comments = [*old.comments, *(comment for item in old.items for comment in item.comments)]
    if not (old.keyword in ("Total", "Final") and any(comment.startswith(_FIRST) for comment in comments)):
        bare = replace(old, comments=(), remark=None, items=tuple(replace(item, comments=()) for item in old.items))
        # An earlier ruling's reason goes with it, so that it is not taken for the new one's.
        reasons = [own for own in comments if old.keyword == "Ruling" and not own.startswith(_FIRST)]
        comments = [*(own for own in comments if own not in reasons), "; ".join([_FIRST + line_text(bare), *reasons])]
    if new is None or not new.items:
        return *filter(None, [new]), Line("Comment", comments=tuple(comments), remark=old.remark)
    last = replace(new.items[-1], comments=(*new.items[-1].comments, *comments))
    remarks = "; ".join(remark for remark in (old.remark, new.remark) if remark)
    return (replace(new.with_item(len(new.items) - 1, last), remark=remarks or None),)


def _miscounts(hand: HandReport) -> Iterator[Edit]:
    """A ruling sets aside a count that the cards or the rules contradict."""
    wrong = {found.line for found in hand.findings if found.code in ("wrong-tricks", "wrong-points")}
    for line in hand.record.lines:
        if line.keyword in ("Tricks", "Points", "Jack") and line.at.line in wrong:
            yield Edit(line, _superseding(line, None))


def _kept_score(hand: HandReport) -> Iterator[Edit]:
    """Where the score was only a step between totals, it needs a line before the total changes."""
    if hand.written and not hand.record.first("Score"):
        yield _placed(hand, made("Score", *hand.written))


def booked(hand: HandReport) -> Row | None:
    """The score that the table goes by."""
    return hand.score if hand.basis == "ruling" else hand.written or hand.score


def _totals(report: Report, after: Report, hand: HandReport, line: Line) -> Iterator[Edit]:
    """Every later total moves by as much as the first, so that other hands' scores and slips stay as they were."""
    index = next(index for index, own in enumerate(report.hands) if own is hand)
    later, now = report.hands[index:], after.hands[index]
    rows = [
        (own, total, own.written_total) for own in later if (total := own.record.first("Total")) and own.written_total
    ]
    if line.keyword == "Total":
        was, rows = hand.written_total or hand.total_due, [row for row in rows if row[0] is not hand]
        change = less(now.written_total, was) if now.written_total and was else None
    else:
        change = _change(hand, now, rows[0][0] if rows else None, report.final == report.totals, line)
    if change and any(change):
        # Where a total of exactly the target drops, the change does not stay the same.
        drops = {
            own.ledger.place: less(_drop(new), _drop(own)) for own, new in zip(later, after.hands[index:], strict=True)
        }
        for own, total, written in rows:
            moved = reduce(added, (drop for place, drop in drops.items() if place <= own.ledger.place), change)
            yield Edit(total, _superseding(total, made("Total", *added(written, moved))))
        change = reduce(added, drops.values(), change)
        if report.final and (final := report.game.first("Final")) and hand.counted:
            yield Edit(final, _superseding(final, made("Final", *added(report.final, change))))


def _drop(hand: HandReport) -> Row:
    """What the rules add to the sum of the total before and the score."""
    return less(hand.total, added(hand.ledger.totals, hand.score) if hand.score else hand.total)


def _change(hand: HandReport, now: HandReport, first: HandReport | None, final_is_true: bool, line: Line) -> Row | None:
    """What is to be added to the first total, which is that of the hand `first`."""
    score, ledger = booked(now), hand.ledger
    if score and first is hand and hand.written_total and ledger.books and not ledger.after_gap:
        before = ledger.known if ledger.known and ledger.known in ledger.books else ledger.books[0]
        if line.keyword in ("Score", "Ruling") or hand.record.first("Score"):
            return less(added(before, score), less(hand.written_total, _drop(hand)))
    # The totals may never have followed an earlier ruling.
    followed = first.written_total == first.total if first else final_is_true
    was = booked(hand) if followed else hand.written or hand.score
    return less(score, was) if score and was else None


def _winner(after: Report) -> list[Edit]:
    line = after.game.first("Winner")
    if line is None or not any(found.code == "wrong-winner" for found in after.findings):
        return []
    new = Line("Winner", text=", ".join(after.winners)) if after.winners else None
    if any(comment.startswith(f"{_FIRST}Winner") for own in after.game.footer for comment in own.comments):
        return [Edit(line, (replace(new, remark=line.remark),))] if new else [Edit(line, _superseding(line, None))]
    return [Edit(line, _superseding(line, new))]
