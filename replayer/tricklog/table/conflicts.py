"""What a person can do with a command that no longer fits the game."""

from collections.abc import Iterator
from dataclasses import replace

from tricklog.table.apply import apply
from tricklog.table.commands import AddHand, Author, Conflict, HandCommand, PlayOn, RemoveHand, ReplaceHand, Rule, Stop
from tricklog.table.draft import Draft
from tricklog.table.endings import is_a_typed_result, is_stopped
from tricklog.table.seen import hand_digest, last_hand, place_after, seen_hand
from tricklog.table.shorthand import Mistyped
from tricklog.table.summary import Mishap, written_mishaps


def hand_in_question(draft: Draft, command: HandCommand) -> int | None:
    """The place of the saved hand that the command clashes with, or was most likely about."""
    digests = [hand_digest(hand) for hand in draft.report.game.hands]
    match command:
        case AddHand():
            place = place_after(command.after)
        case ReplaceHand() | RemoveHand() | Rule():
            has_moved = digests.count(command.hand.digest) == 1
            place = digests.index(command.hand.digest) if has_moved else command.hand.place
        case Stop() | PlayOn():
            return None
    return place if place < len(digests) else None


def ways_out(draft: Draft, command: HandCommand, author: Author) -> list[HandCommand]:
    """Commands that do what was meant to the game as it is now. Each is sure to be taken."""
    ways = []
    for way in _candidates(draft, command):
        try:
            if apply(draft, way, author).rows != draft.rows:
                ways.append(way)
        except (Mistyped, Conflict):
            continue
    return ways


def _candidates(draft: Draft, command: HandCommand) -> Iterator[HandCommand]:
    game = draft.report.game
    place = hand_in_question(draft, command)
    match command:
        case AddHand() | ReplaceHand() if is_a_typed_result(draft.report) and not _is_the_first_hand(command):
            return  # the result stands for earlier hands too, which this one could not bring back
        case AddHand():
            yield AddHand(after=last_hand(game), summary=command.summary, reopen=is_stopped(draft.report))
            if place is not None:
                # It is the whole hand as this person has it, so nothing of the other entry stays.
                yield ReplaceHand(hand=seen_hand(game, place), summary=command.summary, dropped=_mishaps(draft, place))
        case ReplaceHand() if place is None:
            yield AddHand(after=last_hand(game), summary=command.summary, reopen=is_stopped(draft.report))
        case ReplaceHand() if place is not None:
            # A penalty that both have entered counts once.
            dropped = (*command.dropped, *command.summary.mishaps)
            yield replace(command, hand=seen_hand(game, place), dropped=dropped)
        case RemoveHand() | Rule() if place is not None:
            yield replace(command, hand=seen_hand(game, place))
        case Stop() | PlayOn():
            yield replace(command, after=last_hand(game))


def _is_the_first_hand(command: AddHand | ReplaceHand) -> bool:
    return command.after is None if isinstance(command, AddHand) else command.hand.of == 1


def _mishaps(draft: Draft, place: int) -> tuple[Mishap, ...]:
    written = written_mishaps(draft.report.game.hands[place], draft.report.entries[place].ledger.roster)
    return tuple(mishap for mishap, _ in written)
