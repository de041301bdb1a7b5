"""An analysis as marks, comments and variations. What the user wrote is left as it is."""

from itertools import takewhile

from tricklog.analysis.values import Analysis, Valued
from tricklog.analysis.verdict import mistakes, verdict
from tricklog.record.lines import Item, Line
from tricklog.store.outputs import Edit

SIGNATURE = "Solver, seeing all cards: "
_TRICKS_IN_A_LINE = 3


def annotations(analysis: Analysis) -> list[Edit]:
    """Nothing, for a hand that has been annotated before."""
    record = analysis.hand.record
    done = any(comment.startswith(SIGNATURE) for line in record.lines for comment in line.comments)
    if done or not analysis.plays or analysis.stopped == "interrupted":
        return []
    changed: dict[int, Line] = {}  # by their place in the file
    for play, mark, words in mistakes(analysis):
        line = changed.get(play.trick.line.at.line, play.trick.line)
        index = line.card_index(len(play.step.position.trick))
        item, better = line.items[index], _better_line(analysis, play)
        tried = any(own[0].value == better[0].value for own in item.variations)
        item = Item(
            item.value, item.mark or mark, (*item.comments, words), item.variations + (() if tried else (better,))
        )
        changed[play.trick.line.at.line] = line.with_item(index, item)
    # On a line of its own at the end, a comment is about the whole hand.
    summary = Line("Comment", comments=(SIGNATURE + " ".join(verdict(analysis)),))
    last = record.lines[-1]
    edits = [Edit(line, (changed[line.at.line],)) for line in record.lines[:-1] if line.at.line in changed]
    return [*edits, Edit(last, (changed.get(last.at.line, last), summary))]


def _better_line(analysis: Analysis, play: Valued) -> tuple[Item, ...]:
    position = play.step.position
    solver = analysis.solver(play.goal)
    solver.stop = None
    line = solver.best_line(position, play.best - analysis.gained(play.goal, position.number), play.best_cards[0])
    return tuple(
        Item(face) for _, face in takewhile(lambda step: step[0].number < position.number + _TRICKS_IN_A_LINE, line)
    )
