"""Annotate any moment of a hand. Each change is to one line of the record.

A moment's address is the number of its card in the hand, and then for each variation entered, which one and which card
of it. The calls, passes and discard count back from -1. A solution is a variation on the card that would come next.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from tricklog.engine.play import Position
from tricklog.record.calls import Call
from tricklog.record.cards import Face
from tricklog.record.keywords import RANK
from tricklog.record.lines import Item, made
from tricklog.replay.cards.steps import Step
from tricklog.replay.choices import choices
from tricklog.replay.report import HandReport
from tricklog.store.outputs import Edit
from tricklog.table.shorthand import Mistyped

Address = Sequence[int]
Items = tuple[Item, ...]
Change = Callable[[Items, int], Items]  # of a line's items, given the place of the one addressed
MARKS = ("", "!", "?", "!!", "??", "!?", "?!")


def steps_to(hand: HandReport, at: Address) -> list[Step]:
    """The cards played up to this one."""
    if not at or at[0] < 0:
        return []
    before, line, index = list[Step](), hand.steps, at[0]
    for variation, place in zip(at[1::2], at[2::2], strict=True):
        lines = line[index].variations if index < len(line) else [steps for _, steps, _ in hand.solutions]
        before, line, index = before + line[:index], [*lines[variation]], place
    return [*before, *line[:index], line[index]]


def position_after(hand: HandReport, at: Address) -> Position | None:
    steps, count = steps_to(hand, at), len(hand.steps)
    if len(at) > 1:
        return steps[-1].after
    return hand.steps[len(steps)].position if len(steps) < count else hand.end


def check_mark(mark: str) -> None:
    if mark not in MARKS:
        raise Mistyped(f"a mark is one of {' '.join(MARKS).strip()}")


def annotated(hand: HandReport, at: Address, mark: str, comments: Sequence[str]) -> Edit:
    """With no address, the comments are on the hand."""
    check_mark(mark)
    if not at:
        first = hand.record.lines[0]
        heading = replace(first if first.keyword == "Hand" else made("Hand", number=hand.number), comments=(*comments,))
        return Edit(first, (heading,) if first.keyword == "Hand" else (heading, first))
    return edit_at(hand, at, lambda items, i: with_item(items, i, replace(items[i], mark=mark, comments=(*comments,))))


def with_card_tried(hand: HandReport, at: Address, face: Face) -> tuple[Edit, Address]:
    """After this moment; and the address of the new card."""
    position, item = position_after(hand, at), Item(face)
    if position is None or position.over or position.turn is None or face not in position.choices():
        raise Mistyped(f"{face.shown} cannot be played there")
    *above, index = at if at and at[0] >= 0 else [-1]
    following = [*above, index + 1]
    try:
        count = len(steps_to(hand, following)[-1].item.variations)
    except IndexError:
        if above:
            return edit_at(hand, at, lambda items, i: (*items[: i + 1], item)), following
        last = [own for own in hand.record.lines if RANK.get(own.keyword, 99) <= RANK["Solution"]][-1]
        return Edit(last, (last, made("Solution", face))), [*following, len(hand.solutions), 0]
    return edit_at(hand, following, adding((item,))), [*following, count, 0]


def with_choice_tried(hand: HandReport, at: int, values: Sequence[Face | Call]) -> Edit:
    choice = choices(hand)[at]
    if len({*values}) != len(choice.items) or not {*values} <= {*choice.allowed}:
        raise Mistyped("that was not open to the player")
    return edit_at(hand, [at], adding(tuple(map(Item, values))))


def without_variation(hand: HandReport, at: Address) -> Edit:
    """The one that this card is in, from this card on. For a call, a pass or a discard, all that it has."""
    if at and at[0] < 0:
        line, places = choices(hand)[at[0]][3:]
        items = (replace(own, variations=()) if i in places else own for i, own in enumerate(line.items))
        return Edit(line, (replace(line, items=tuple(items)),))
    if len(at) < 3:
        raise Mistyped("that card was really played, so it is not taken out here")
    return edit_at(hand, at, lambda items, i: items[:i] if any(type(own.value) is Face for own in items[:i]) else ())


def with_item(items: Items, index: int, item: Item) -> Items:
    return (*items[:index], item, *items[index + 1 :])


def adding(line: Items) -> Change:
    return lambda items, i: with_item(items, i, replace(items[i], variations=(*items[i].variations, line)))


def edit_at(hand: HandReport, at: Address, change: Change) -> Edit:
    first, *inner = at
    if first < 0:
        choice = choices(hand)[first]
        line, index = choice.line, choice.places[-1]
    elif first < len(hand.steps):
        line, step = [(trick.line, step) for trick in hand.tricks for step in trick.steps][first]
        index = line.card_index(len(step.position.trick))
    else:
        number, place, *inner = inner
        line = hand.solutions[number][0]
        index = line.card_index(place)
    items = _changed(line.items, index, inner, change)
    return Edit(line, (replace(line, items=items),) if items else ())


def _changed(items: Items, index: int, inner: Address, change: Change) -> Items:
    if not inner:
        return change(items, index)
    (number, place, *rest), lines = inner, items[index].variations
    at = [own for own, item in enumerate(lines[number]) if isinstance(item.value, Face)][place]
    new = _changed(lines[number], at, rest, change)
    variations = (*lines[:number], *([new] if new else []), *lines[number + 1 :])
    return with_item(items, index, replace(items[index], variations=variations))
