"""An entry of several lines of the notation, as a program sends it: all of it is taken, or none."""

from collections.abc import Sequence

from tricklog.engine.rules import Rules
from tricklog.record.keywords import ASIDES, HAND_LINES, HEADER_TAGS
from tricklog.record.lines import Line
from tricklog.record.numbers import number_row
from tricklog.record.words import harmless
from tricklog.replaying.report import HandReport, Report
from tricklog.store.corrections import COUNTS, entered_again
from tricklog.table.answers import notation
from tricklog.table.commands import AddLines, Author, NotAllowed
from tricklog.table.draft import Draft
from tricklog.table.endings import with_result
from tricklog.table.hands import check_counts, check_not_ruled, with_ruling
from tricklog.table.notebook import Pad
from tricklog.table.prompt import next_hand
from tricklog.table.recorder import Recorder, check_change
from tricklog.table.shorthand import Mistyped

_WHOLE_HANDS = (["Hand", "Contract", "Tricks"], ["Hand", "Points"])


def parse_lines(texts: Sequence[str], rules: Rules | None) -> AddLines:
    if any("\n" in text or harmless(text) != text.replace("\t", " ") for text in texts):
        raise Mistyped("a line cannot hold a line break or a control character")
    return AddLines(tuple(notation(text.strip(), rules) for text in texts))


def with_lines(draft: Draft, lines: Sequence[Line], author: Author) -> Draft:
    """An entry that begins with an earlier hand's Hand line corrects that hand."""
    for line in lines:
        _check_allowed(line, author)
    first, *rest = lines
    earlier = _hand_numbered(draft.report, first.number) if first.keyword == "Hand" else None
    if earlier is None:
        after = _appended(draft, lines, author)
    elif earlier is draft.open_hand and all(line.keyword != "Ruling" for line in rest):
        after = _appended(draft, rest, author)
    else:
        after = _corrected(draft, earlier, rest, author)
    if any(line.keyword in ("Tricks", "Points") for line in lines):
        number = first.number if first.keyword == "Hand" else after.report.hands[-1].number
        check_counts(_hand_numbered(after.report, number))
    return after


def _hand_numbered(report: Report, number: int | None) -> HandReport | None:
    return next((hand for hand in reversed(report.hands) if hand.number == number), None)


def _check_allowed(line: Line, author: Author) -> None:
    if line.keyword in (*HEADER_TAGS, "Winner"):
        raise NotAllowed("the players, the rules and the rest of a game's heading cannot be changed from here")
    if line.keyword == "Ruling" and not author.is_director:
        raise NotAllowed("only the desk can give a ruling")


def _appended(draft: Draft, lines: Sequence[Line], author: Author) -> Draft:
    if _is_the_next_hand(draft, lines):
        # Nearly every entry is, so it is replayed once and not line by line.
        after = draft.plus(*lines)
        check_change(draft.report, after.report)
        return after
    recorder = Recorder(Pad(draft))
    for line in lines:
        _take(recorder, line, author)
    return recorder.notebook.draft


def _is_the_next_hand(draft: Draft, lines: Sequence[Line]) -> bool:
    keywords = [line.keyword for line in lines if line.keyword != "Dealer"]
    if keywords not in _WHOLE_HANDS or draft.open_hand:
        return False
    return lines[0].number is not None and lines[0].number == next_hand(draft)


def _take(recorder: Recorder[Pad], line: Line, author: Author) -> None:
    before = recorder.notebook.draft
    if line.keyword == "Final":
        recorder.notebook.save(with_result(before, number_row(line, before.report.seating.sides), author))
        return
    if before.report.game.footer:
        raise Mistyped("this game is over")
    recorder.take(line)
    hands = recorder.report.game.hands
    if len(hands) == len(before.report.game.hands):
        return
    due = next_hand(before)
    if due is None:
        raise Mistyped("this game is over")
    if hands[-1].number not in (due, due + bool(before.open_hand)):
        raise Mistyped(f"hand {due} is next, not hand {hands[-1].number}")


def _corrected(draft: Draft, hand: HandReport, lines: Sequence[Line], author: Author) -> Draft:
    check_not_ruled(hand.record, author)
    keywords = [line.keyword for line in lines]
    allowed = {*HAND_LINES, *ASIDES} - {"Hand", "Misdeal"}
    if not keywords or not allowed.issuperset(keywords):
        raise Mistyped(f"hand {hand.number} is entered already, and a correction has only lines of that hand")
    if keywords == ["Ruling"]:
        return with_ruling(draft, hand.ledger.place, lines[0], author)
    replaced = {keyword for keyword in keywords if keyword in HAND_LINES and HAND_LINES[keyword].once == "hand"}
    if not replaced.isdisjoint(COUNTS):
        replaced.add("Score")
    gone = [line for line in hand.record.lines if line.role in replaced]
    after = draft.with_edits(entered_again(draft.report, hand, lines, gone, author.trail))
    check_change(draft.report, after.report)
    return after
