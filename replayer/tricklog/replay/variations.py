"""Replay the variations of a card, as far as they are legal."""

from tricklog.engine.play import Position
from tricklog.record.cards import Face, union
from tricklog.record.lines import Item, Line
from tricklog.replay.misplays import joker_offence, offence, span_of
from tricklog.replay.report import Step
from tricklog.replay.scene import Scene


def replay_variation(
    scene: Scene, position: Position, items: tuple[Item, ...], line: Line, root: Item
) -> tuple[Step, ...]:
    steps = []
    for item in items:
        if not isinstance(item.value, Face):
            continue
        if problem := _problem(scene, position, item.value):
            message = f"in a variation, {problem}"
            scene.report("bad-variation", message, span_of(line, root), position.turn, trick=line.number)
            break
        lines = tuple(replay_variation(scene, position, other, line, root) for other in item.variations)
        steps.append(Step(position, item.value, item, lines))
        position = position.after(item.value)
        if item.value.known:
            position = position._replace(holdings=tuple(held.lacking(item.value.cards) for held in position.holdings))
    return tuple(steps)


def _problem(scene: Scene, position: Position, face: Face) -> str | None:
    if position.over:
        return f"{face.shown} comes after the last trick"
    seat = position.turn
    name = scene.hand.name(seat)
    held = (
        union(holding.possible for holding in position.holdings) if seat is None else position.holdings[seat].possible
    )
    if not held & face.cards:
        return f"{name} does not hold {face.shown}"
    breach = position.breach(face)
    if breach and breach.duty.binding:
        return f"{face.shown} is not legal for {name}: {offence(position, face, breach)[1]}"
    joker = joker_offence(position, face)
    return f"{name} {joker[1]}" if joker and joker[0] == "joker-misplayed" else None
