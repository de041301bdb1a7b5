"""An entry of several lines, as a phone or a program sends it: all of it is taken, or none."""

from collections.abc import Sequence
from dataclasses import replace

from tricklog.formats.tgn.write import line_text
from tricklog.record.findings import Fault
from tricklog.record.keywords import ASIDES, HAND_LINES, HEADER_TAGS
from tricklog.record.lines import Line
from tricklog.record.numbers import number_row
from tricklog.record.words import harmless
from tricklog.replay.report import HandReport, Report
from tricklog.store.corrections import corrected, entered_again
from tricklog.store.outputs import Edit, edited
from tricklog.table.answers import notation
from tricklog.table.draft import Draft
from tricklog.table.notebook import Pad
from tricklog.table.recorder import Recorder, check_change
from tricklog.table.shorthand import Mistyped, Refused

_COUNTS = ("Tricks", "Points")


class NotAllowed(Mistyped):
    """It is sound, but not for this sender to enter."""


def next_hand(draft: Draft) -> int | None:
    """The number of the hand to be entered: one that is in play, or else the next. None if there is to be no more."""
    report, hand = draft.report, draft.open_hand
    if hand and not any(line.keyword in ("Tricks", "Points", "Revoke") for line in hand.record.lines):
        return hand.number
    last = report.game.hands[-1] if report.game.hands else None
    if report.rules is None or report.progress.over or report.game.footer:
        return None
    if last is None or last.first("Misdeal"):
        return last.number if last else 1
    return None if report.rules.is_last(last.number) and not report.progress.playing_on else last.number + 1


def entered(draft: Draft, texts: Sequence[str], trail: str, by_director: bool, afresh: bool = False) -> Draft:
    """An entry that begins with an earlier hand's Hand line corrects that hand, and leaves `trail` in a comment."""
    lines = [_line(text, draft.report, by_director) for text in texts]
    after = _with_lines(draft, lines, trail, by_director, afresh)
    # A written score may be wrong, and is kept for the audit. A count that does not add up is only a slip.
    if any(line.keyword in _COUNTS for line in lines):
        number = lines[0].number if lines[0].keyword == "Hand" else after.report.hands[-1].number
        hand = next((own for own in reversed(after.report.hands) if own.number == number), None)
        rows = [line.at.line for line in hand.record.lines if line.keyword in _COUNTS] if hand else []
        for found in hand.findings if hand else ():
            if found.code == "impossible-score" and found.line in rows:
                raise Refused(found)
    return after


def _with_lines(draft: Draft, lines: list[Line], trail: str, by_director: bool, afresh: bool) -> Draft:
    first, *rest = lines
    earlier = next((own for own in reversed(draft.report.hands) if own.number == first.number), None)
    try:
        if first.keyword == "Hand" and earlier:
            goes_on = earlier is draft.open_hand and not afresh and all(own.keyword != "Ruling" for own in rest)
            if not goes_on:
                return _corrected(draft, earlier, rest, trail, by_director, afresh)
            lines = rest
        elif _is_the_next_hand(draft, lines):  # nearly every entry, so it is replayed once and not line by line
            after = draft.plus(*lines)
            check_change(draft.report, after.report)
            return after
        recorder = Recorder(Pad(draft))
        for line in lines:
            _take(recorder, line, trail, by_director)
    except Fault as fault:
        raise Refused(fault.finding) from None
    return recorder.notebook.draft


def _is_the_next_hand(draft: Draft, lines: list[Line]) -> bool:
    keywords = [line.keyword for line in lines if line.keyword != "Dealer"]
    is_whole = keywords in (["Hand", "Contract", "Tricks"], ["Hand", "Points"])
    return is_whole and not draft.open_hand and lines[0].number is not None and lines[0].number == next_hand(draft)


def taken_back(draft: Draft, trail: str, by_director: bool) -> Draft:
    """Without its result, if it has one; or the last card of a hand in play; or else its last hand."""
    game = draft.report.game
    if (hand := draft.open_hand) and (line := next(reversed(hand.record.all("Trick")), None)):
        return draft.replacing(line, *([replace(line, items=line.items[:-1])] if line.items[1:] else []))
    lines = game.footer if game.first("Final") else (*game.hands[-1].lines, *game.footer) if game.hands else ()
    if not lines:
        raise Mistyped("there is nothing to take back")
    if not by_director and (not game.hands or any(line.keyword == "Ruling" for line in lines)):
        raise NotAllowed("the desk entered that, so only the desk can take it back")
    return _set_aside(draft, [lines], trail)


def _line(text: str, report: Report, by_director: bool) -> Line:
    if "\n" in text or harmless(text) != text.replace("\t", " "):
        raise Mistyped("a line cannot hold a line break or a control character")
    line = notation(text.strip(), report.rules)
    if line.keyword in (*HEADER_TAGS, "Winner"):
        raise NotAllowed("the players, the rules and the rest of a game's heading cannot be changed from here")
    if line.keyword == "Ruling" and not by_director:
        raise NotAllowed("only the desk can give a ruling")
    return line


def _take(recorder: Recorder[Pad], line: Line, trail: str, by_director: bool) -> None:
    before = recorder.notebook.draft
    if line.keyword == "Final":
        recorder.notebook.save(_with_result(before, line, trail, by_director))
        return
    due = next_hand(before)
    if before.report.game.footer:
        raise Mistyped("this game is over")
    recorder.take(line)
    hands = recorder.report.game.hands
    if len(hands) > len(before.report.game.hands):
        if due is None:
            raise Mistyped("this game is over")
        if hands[-1].number not in (due, due + bool(before.open_hand)):
            raise Mistyped(f"hand {due} is next, not hand {hands[-1].number}")


def _with_result(draft: Draft, final: Line, trail: str, by_director: bool) -> Draft:
    """A table may stop at the totals that it has. The desk may give any, and hands that say otherwise are set aside."""
    report, game = draft.report, draft.report.game
    agrees = number_row(final, report.seating.sides) == report.totals and all(own.score for own in report.hands)
    if not by_director and not (agrees and report.hands and not game.footer):
        raise NotAllowed("a table can end its game only at the totals of its hands; the desk can enter any result")
    old = [*([] if agrees else [hand.lines for hand in game.hands]), game.footer]
    return _set_aside(draft, [lines for lines in old if lines], trail).plus(final)


def _set_aside(draft: Draft, parts: Sequence[Sequence[Line]], trail: str) -> Draft:
    """Each part becomes a comment that says what it was."""
    edits = []
    for part in parts:
        first, *rest = [line for line in part if line.keyword not in ASIDES]
        was = Line("Comment", comments=(f"{trail}; it was: {'; '.join(map(line_text, [first, *rest]))}",))
        edits += [Edit(first, (was,)), *(Edit(line, ()) for line in rest)]
    return Draft.of(draft.file, draft.reading, edited(draft.rows, edits))


def _corrected(draft: Draft, hand: HandReport, lines: list[Line], trail: str, by_director: bool, afresh: bool) -> Draft:
    if hand.record.first("Ruling") and not by_director:
        raise NotAllowed(f"the director has ruled on hand {hand.number}, so only the desk can change it")
    if not lines or any(
        own.keyword not in (*HAND_LINES, *ASIDES) or own.keyword in ("Hand", "Misdeal") for own in lines
    ):
        raise Mistyped(f"hand {hand.number} is entered already, and a correction has only lines of that hand")
    if [line.keyword for line in lines] == ["Ruling"]:
        last = lines[0].items[-1]
        ruling = lines[0].with_item(len(lines[0].items) - 1, replace(last, comments=(*last.comments, trail)))
        edits = corrected(draft.report, hand, ruling)[1]
    else:
        edits = entered_again(draft.report, hand, lines, trail, afresh)
    after = Draft.of(draft.file, draft.reading, edited(draft.rows, edits))
    check_change(draft.report, after.report)
    return after
