"""An analysis as marks, comments and variations. What the user wrote is left as it is."""

from dataclasses import replace

from tricklog.analysis.values import Analysis, Valued
from tricklog.analysis.verdict import Mistake, mistakes, verdict
from tricklog.record.comments import SolverComment
from tricklog.record.lines import Hand, Item, Line
from tricklog.store.outputs import Edit

_TRICKS_IN_A_LINE = 3


def annotations(analysis: Analysis) -> list[Edit]:
    """Nothing, for a hand that has been annotated before."""
    if not analysis.plays or analysis.stopped == "interrupted":
        return []
    record = analysis.hand.record
    marked = mistakes(analysis)
    summary = "Solver, seeing all cards: " + " ".join(verdict(analysis))
    if _is_annotated(record, {summary, *(mistake.words for mistake in marked)}):
        return []
    changed: dict[int, Line] = {}  # by their place in the file
    for mistake in marked:
        line = mistake.play.trick.line
        changed[line.at.line] = _with_mistake(changed.get(line.at.line, line), analysis, mistake)
    *earlier, last = record.lines
    edits = [Edit(line, (changed[line.at.line],)) for line in earlier if line.at.line in changed]
    # On a line of its own at the end, a comment is about the whole hand.
    closing = Line("Comment", comments=(SolverComment(summary),))
    return [*edits, Edit(last, (changed.get(last.at.line, last), closing))]


def _is_annotated(record: Hand, to_write: set[str]) -> bool:
    """Whether it has the solver's closing comment, or, with no marker, one of the very comments that would be added."""
    on_lines = [comment for line in record.lines for comment in line.comments]
    if any(isinstance(comment, SolverComment) for comment in on_lines):
        return True
    on_items = [comment for line in record.lines for item in line.items for comment in item.comments]
    return any(comment in to_write and not isinstance(comment, SolverComment) for comment in on_lines + on_items)


def _with_mistake(line: Line, analysis: Analysis, mistake: Mistake) -> Line:
    index = line.card_index(len(mistake.play.step.position.trick))
    item = line.items[index]
    better = _better_line(analysis, mistake.play)
    is_tried = any(variation[0].value == better[0].value for variation in item.variations)
    others = [comment for comment in item.comments if not isinstance(comment, SolverComment)]
    annotated = replace(
        item,
        mark=item.mark or mistake.mark,
        comments=(*others, SolverComment(mistake.words)),
        variations=item.variations if is_tried else (*item.variations, better),
    )
    return line.with_item(index, annotated)


def _better_line(analysis: Analysis, play: Valued) -> tuple[Item, ...]:
    position = play.step.position
    solver = analysis.solver(play.goal)
    solver.stop = None
    gain = play.best - analysis.gained(play.goal, position.number)
    cards = []
    for before, face in solver.best_line(position, gain, play.best_cards[0]):
        if before.number >= position.number + _TRICKS_IN_A_LINE:
            break
        cards.append(Item(face))
    return tuple(cards)
