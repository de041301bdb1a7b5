"""What the solver and the advice say of one moment of a hand. Another process is asked, with plain data."""

from typing import Literal, TypedDict

from tricklog.engine.actions import Lead, Play
from tricklog.engine.hand import HandState
from tricklog.replaying.choices import choices
from tricklog.replaying.report import HandReport
from tricklog.replaying.retrace import retrace
from tricklog.store.inputs import Reading
from tricklog.table.draft import Draft
from tricklog.table.moments import Address, is_before_play, position_after, steps_to
from tricklog.views.words.findings import as_sentence

_SECONDS = 6
Kind = Literal["values", "advice", "swing"]


class Thought(TypedDict, total=False):
    words: list[str]
    badges: dict[str, tuple[str, bool]]  # by card: its worth, and whether it is the best
    series: dict[str, list[list[int]]]  # by the name of a line of the graph: each card's number and the value after it
    cards: int


def thought(kind: Kind, rows: list[str], rules: str, index: int, at: Address) -> Thought:
    hand = Draft.of("", Reading(rules), rows).report.hands[index]
    match kind:
        case "swing":
            return _swing(hand)
        case "values":
            return _values(hand, at)
        case "advice":
            return _advice(hand, at)


def _values(hand: HandReport, at: Address) -> Thought:
    from tricklog.analysis.values import Analysis, worths
    from tricklog.analysis.verdict import worth_words
    from tricklog.solver.solver import Unsolved

    analysis, position = Analysis(hand), position_after(hand, at)
    if position is None or not (goal := analysis.goal_at(position)):
        return {"words": ["The solver needs to know every card that is still held, and whose turn it is to play."]}
    try:
        found = worths(analysis, position, _SECONDS, steps_to(hand, at))
    except Unsolved:
        return {"words": ["This is too early in the hand to be solved in a few seconds. Try a later trick."]}
    best = (max if position.turn in goal.maximisers else min)(found.values.values())
    badges = {str(face): (str(value), value == best) for face, value in found.values.items()}
    return {"badges": badges, "words": ["With hindsight, seeing all the cards.", *worth_words(analysis, found)[-1:]]}


def _advice(hand: HandReport, at: Address) -> Thought:
    from tricklog.advice import SAMPLES
    from tricklog.advice.known import NotKnown, known_to
    from tricklog.analysis.decisions import Dilemma, decide
    from tricklog.views.data.advice import spelled
    from tricklog.views.words import advice

    state, seat = _next_to_choose(hand, at)
    if seat is None:
        return {"words": ["Nobody has a choice to make here."]}
    try:
        known = known_to(state, seat, hand.ledger.totals)
    except NotKnown as why:
        return {"words": [as_sentence(f"there is no advice for {hand.name(seat)}, since {why}")]}
    decision = decide(Dilemma(known, ()), SAMPLES, 0)
    best, options = decision.options[0], decision.options
    worths = [f"{advice.shown(own.choice, hand.names)}: about {advice.about(own.score, known)}" for own in options[:6]]
    badges = {spelled(own.choice, hand.names): (advice.about(own.score, known), own is best) for own in options}
    told = [f"On what {hand.name(seat)} knew.", advice.what_to_do(decision, hand.names), "; ".join(worths) + "."]
    return {"badges": badges if known.phase == "play" else {}, "words": told}


def _next_to_choose(hand: HandReport, at: Address) -> tuple[HandState, int | None]:
    early, moments = choices(hand), [*retrace(hand)]
    if not at and early:
        return early[0].state, early[0].seat
    if is_before_play(at) and at[0] < -1:
        return early[at[0] + 1].state, early[at[0] + 1].seat
    state = next((own for own, action in moments if isinstance(action, Play)), moments[-1][0])
    for step in steps_to(hand, at):
        state = (state if step.position.trick else state.after(Lead(step.position.leader))).after(Play(step.face))
    seats = [seat for seat in state.wants() if not state.holdings[seat].unknown] or state.wants()
    return state, next(iter(seats), None)


def _swing(hand: HandReport) -> Thought:
    from tricklog.analysis.values import analyse
    from tricklog.analysis.verdict import costs, verdict

    analysis, series = analyse(hand, _SECONDS), dict[str, list[list[int]]]()
    for play in analysis.valued:
        unit = "points" if play.goal.points else "tricks"
        name = f"{' & '.join(hand.names[seat] for seat in play.goal.scorers)}: {unit} with best play"
        series.setdefault(name, [[play.step.ref.ply - 1, play.best]]).append([play.step.ref.ply, play.value])
    words = [*verdict(analysis), *costs(analysis).values()]
    return {"series": series, "cards": len(hand.steps), "words": ["With hindsight, seeing all the cards.", *words]}
