"""The one way that a command changes a game."""

from dataclasses import replace

from tricklog.record.findings import Fault
from tricklog.store.corrections import ruling
from tricklog.table import endings, hands
from tricklog.table.commands import (
    Act,
    AddHand,
    AddLines,
    Author,
    Command,
    Conflict,
    EnterResult,
    PlayOn,
    RemoveHand,
    ReplaceHand,
    Rule,
    Stop,
    TakeBack,
)
from tricklog.table.draft import Draft
from tricklog.table.lines import with_lines
from tricklog.table.prompt import hand_in_play, next_hand
from tricklog.table.seen import SeenHand, hand_digest, place_after
from tricklog.table.shorthand import Mistyped, Refused
from tricklog.table.tapping.taps import tapped


def apply(draft: Draft, command: Command, author: Author) -> Draft:
    """The game after the command. Raises Mistyped if it is refused, and Conflict if the game has changed under it."""
    if draft.report.rules is None:
        raise Mistyped("this game's record cannot be read, so the desk must mend it first")
    try:
        return _applied(draft, command, author)
    except Fault as fault:
        raise Refused(fault.finding) from None


def _applied(draft: Draft, command: Command, author: Author) -> Draft:
    match command:
        case AddHand():
            return _add_hand(draft, command, author)
        case ReplaceHand():
            place = _place_of(command.hand, draft)
            return hands.with_hand_replaced(draft, place, command.summary, command.dropped, author)
        case RemoveHand(hand) if _is_gone(hand, draft):
            return draft
        case RemoveHand(hand):
            return hands.without_hand(draft, _place_of(hand, draft), author)
        case Rule():
            line = ruling(command.score, command.reason)
            return hands.with_ruling(draft, _place_of(command.hand, draft), line, author)
        case Stop() if draft.report.progress.over:
            return draft
        case Stop(after):
            _check_no_other_hands(after, draft)
            return endings.stopped(draft)
        case PlayOn(after):
            _check_no_other_hands(after, draft)
            return endings.reopened(draft, author)
        case EnterResult(totals):
            return endings.with_result(draft, totals, author)
        case Act(words):
            return tapped(draft, words)
        case TakeBack():
            return _take_back(draft, author)
        case AddLines(lines):
            return with_lines(draft, lines, author)


def _add_hand(draft: Draft, command: AddHand, author: Author) -> Draft:
    _check_no_other_hands(command.after, draft)
    if command.after:
        _place_of(command.after, draft)
    if command.reopen and endings.is_stopped(draft.report):
        had_hands = bool(draft.report.hands)
        after = hands.with_hand_added(endings.reopened(draft, author), command.summary)
        # A stop still holds, at the new totals. A typed result stood for hands of which this is only one.
        return endings.stopped(after) if had_hands else after
    if next_hand(draft) is None:
        raise Conflict
    return hands.with_hand_added(draft, command.summary)


def _take_back(draft: Draft, author: Author) -> Draft:
    """The last card of the hand in play, or with no card the hand itself."""
    hand = hand_in_play(draft)
    if hand is None:
        raise Mistyped("no hand is being recorded, so there is nothing to take back")
    tricks = hand.record.all("Trick")
    if not tricks:
        return hands.without_hand(draft, hand.ledger.place, author)
    last = tricks[-1]
    if len(last.items) > 1:
        return draft.replacing(last, replace(last, items=last.items[:-1]))
    return draft.replacing(last)


def _place_of(hand: SeenHand, draft: Draft) -> int:
    if not hand.is_unchanged_in(draft.report.game):
        raise Conflict
    return hand.place


def _check_no_other_hands(last_seen: SeenHand | None, draft: Draft) -> None:
    if len(draft.report.game.hands) != place_after(last_seen):
        raise Conflict


def _is_gone(hand: SeenHand, draft: Draft) -> bool:
    """Somebody has taken it out already, and nothing has its place."""
    records = draft.report.game.hands
    return hand.place >= len(records) and hand.digest not in map(hand_digest, records)
