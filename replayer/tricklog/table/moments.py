"""Find a moment of a hand by its address, and find it again in a record that has changed since it was seen."""

import json
from collections.abc import Iterator, Sequence
from hashlib import blake2b

from tricklog.engine.play import Position
from tricklog.record.keywords import ASIDES
from tricklog.replaying.cards.steps import Address, Step
from tricklog.replaying.choices import choices
from tricklog.replaying.report import HandReport, Report
from tricklog.table.commands import Gone
from tricklog.table.seen import AnnotatedHand, Moment

# These lines may change while the hand stays the same hand.
_NOT_OF_THE_HAND_ITSELF = (*ASIDES, "Hand", "Cue", "Solution", "Penalty", "Ruling", "Score", "Total")


def is_before_play(at: Address) -> bool:
    """Whether it is a call, a pass or the discard."""
    return bool(at) and at[0] < 0


def is_a_card(at: Address) -> bool:
    return bool(at) and at[0] >= 0


def is_in_a_variation(at: Address) -> bool:
    return len(at) > 1


def steps_to(hand: HandReport, at: Address) -> list[Step]:
    """The cards played up to this one, and with it."""
    if not is_a_card(at):
        return []
    before, line = _walk(hand, at)
    return [*before, *line[: at[-1] + 1]]


def step_after(hand: HandReport, at: Address) -> Step | None:
    """The next card of the same line."""
    if not is_a_card(at):
        return next(iter(hand.steps), None)
    _, line = _walk(hand, at)
    return next(iter(line[at[-1] + 1 :]), None)


def position_after(hand: HandReport, at: Address) -> Position | None:
    if following := step_after(hand, at):
        return following.position
    if is_in_a_variation(at):
        return steps_to(hand, at)[-1].after
    return hand.end


def _walk(hand: HandReport, at: Address) -> tuple[list[Step], Sequence[Step]]:
    """The cards before the line that this card is in, and that line."""
    before: list[Step] = []
    line: Sequence[Step] = hand.steps
    for index, variation in zip(at[0:-1:2], at[1::2], strict=True):
        before += line[:index]
        line = line[index].variations[variation] if index < len(line) else hand.solutions[variation][1]
    return before, line


def annotated_hand(report: Report, index: int) -> AnnotatedHand:
    happened = _what_happened(report.hands[index])
    digest = _digest(happened)
    alike = _hands_that_begin(report, digest, len(happened))
    return AnnotatedHand(digest=digest, length=len(happened), alike=len(alike), order=alike.index(index))


def find_hand(report: Report, seen: AnnotatedHand) -> int:
    """Its index among the report's hands now."""
    alike = _hands_that_begin(report, seen.digest, seen.length)
    # If one of several that were alike has gone, there is no telling which.
    if not 0 <= seen.order < seen.alike <= len(alike):
        raise Gone("that hand has been corrected or removed since this page showed it")
    return alike[seen.order]


def moment_at(report: Report, index: int, at: Address) -> Moment:
    return Moment(hand=annotated_hand(report, index), at=at, trail=trails(report.hands[index])[at])


def find_moment(report: Report, moment: Moment) -> tuple[int, Address]:
    """The index of its hand, and its address, as they are now."""
    index = find_hand(report, moment.hand)
    matches = [at for at, trail in trails(report.hands[index]).items() if trail == moment.trail]
    if moment.at in matches:
        return index, moment.at
    if len(matches) != 1:
        raise Gone("that card or call has been taken out of the record since this page showed it")
    return index, matches[0]


def trails(hand: HandReport) -> dict[Address, str]:
    """Every address of the hand, with the digest of what leads there."""
    by_address: dict[Address, str] = {(): ""}
    early = choices(hand)
    trail = ""
    for index, choice in enumerate(early):
        trail = _digest([trail, choice.line.keyword, [str(item.value) for item in choice.items]])
        by_address[(index - len(early),)] = trail
    by_address.update(_trails_of_line(hand.steps, "", kind="played"))
    at_the_end = by_address[hand.steps[-1].address] if hand.steps else ""
    for _, steps, _ in hand.solutions:
        by_address.update(_trails_of_line(steps, at_the_end, kind="tried"))
    return by_address


def _trails_of_line(steps: Sequence[Step], trail: str, kind: str) -> Iterator[tuple[Address, str]]:
    for step in steps:
        for variation in step.variations:
            yield from _trails_of_line(variation, trail, kind="tried")
        trail = _digest([trail, kind, str(step.face)])
        yield step.address, trail


def _what_happened(hand: HandReport) -> list[tuple[str, str]]:
    lines = [line for line in hand.record.lines if line.keyword not in _NOT_OF_THE_HAND_ITSELF]
    return [(line.keyword, str(item.value)) for line in lines for item in line.items]


def _hands_that_begin(report: Report, digest: str, length: int) -> list[int]:
    return [index for index, hand in enumerate(report.hands) if _digest(_what_happened(hand)[:length]) == digest]


def _digest(data: object) -> str:
    return blake2b(json.dumps(data).encode(), digest_size=8).hexdigest()
