"""An entry of several lines of the notation, as a program sends it: all of it is taken, or none."""

from collections.abc import Sequence

from tricklog.engine.rules import Rules
from tricklog.record.keywords import ASIDES, HAND_LINES, HEADER_TAGS
from tricklog.record.lines import Line
from tricklog.record.numbers import number_row
from tricklog.record.words import harmless
from tricklog.replaying.report import HandReport, Report
from tricklog.store.corrections import COUNTS, entered_again
from tricklog.table.checks import check_change, check_counts
from tricklog.table.commands import AddLines, Author, NotAllowed, WriteLine
from tricklog.table.draft import Draft
from tricklog.table.endings import with_result
from tricklog.table.hands import check_not_ruled, with_ruling
from tricklog.table.notation import notation
from tricklog.table.placing import with_written_line
from tricklog.table.prompt import next_hand
from tricklog.table.refusals import Mistyped

_WHOLE_HANDS = (["Hand", "Contract", "Tricks"], ["Hand", "Points"])
_IN_A_CORRECTION = {*HAND_LINES, *ASIDES} - {"Hand", "Misdeal"}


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
    is_copying = False
    for line in lines:
        after = _with_one_more(draft, WriteLine(line=line, is_copying=is_copying), author)
        if len(after.report.game.hands) != len(draft.report.game.hands):
            is_copying = line.keyword == "Hand"
        draft = after
    return draft


def _is_the_next_hand(draft: Draft, lines: Sequence[Line]) -> bool:
    keywords = [line.keyword for line in lines if line.keyword != "Dealer"]
    if keywords not in _WHOLE_HANDS or draft.open_hand:
        return False
    return lines[0].number is not None and lines[0].number == next_hand(draft)


def _with_one_more(draft: Draft, command: WriteLine, author: Author) -> Draft:
    if command.line.keyword == "Final":
        return with_result(draft, number_row(command.line, draft.report.seating.sides), author)
    if draft.report.game.footer:
        raise Mistyped("this game is over")
    after = with_written_line(draft, command)
    hands = after.report.game.hands
    if len(hands) != len(draft.report.game.hands):
        _check_is_due(hands[-1].number, draft)
    return after


def _check_is_due(number: int, draft: Draft) -> None:
    due = next_hand(draft)
    if due is None:
        raise Mistyped("this game is over")
    leaves_a_hand_in_play = draft.hand_in_play is not None and number == due + 1
    if number != due and not leaves_a_hand_in_play:
        raise Mistyped(f"hand {due} is next, not hand {number}")


def _corrected(draft: Draft, hand: HandReport, lines: Sequence[Line], author: Author) -> Draft:
    check_not_ruled(hand.record, author)
    keywords = [line.keyword for line in lines]
    if not keywords or not _IN_A_CORRECTION.issuperset(keywords):
        raise Mistyped(f"hand {hand.number} is entered already, and a correction has only lines of that hand")
    if keywords == ["Ruling"]:
        return with_ruling(draft, hand.ledger.place, lines[0], author)
    after = draft.with_edits(entered_again(draft.report, hand, lines, _superseded(hand, keywords), author.trail))
    check_change(draft.report, after.report)
    return after


def _superseded(hand: HandReport, keywords: Sequence[str]) -> list[Line]:
    """The hand's lines that give way to new ones with these keywords."""
    replaced = {keyword for keyword in keywords if keyword in HAND_LINES and HAND_LINES[keyword].once == "hand"}
    if not replaced.isdisjoint(COUNTS):
        replaced.add("Score")
    return [line for line in hand.record.lines if line.role in replaced]
