"""Where a hand was decided, and the plays that mattered."""

from typing import NamedTuple

from tricklog.analysis.values import Analysis, Valued
from tricklog.record.words import counted, listed
from tricklog.replay.cards.steps import Ref
from tricklog.replay.report import HandReport

OPEN_CARDS = "The solver sees all the cards, as no player could: a card that it faults may have been a sensible choice."


class Mistake(NamedTuple):
    play: Valued
    mark: str
    words: str


def _better(play: Valued) -> str:
    return listed(list(dict.fromkeys(face.shown for face in play.best_cards))[:3], "or")


def _makes(hand: HandReport, value: int) -> bool:
    assert hand.contract and hand.contract.bid
    return value == 0 if hand.contract.avoids_tricks else value >= hand.contract.bid.tricks


def _swings(analysis: Analysis) -> list[Valued]:
    """The plays that turned a contract from made to lost, or back."""
    hand = analysis.hand
    if not (hand.contract and hand.contract.bid and (analysis.whole or hand.contract.avoids_tricks)):
        return []
    return [play for play in analysis.valued if play.cost > 0 and _makes(hand, play.value) != _makes(hand, play.best)]


def _taken(analysis: Analysis, play: Valued) -> int:
    """The points that the player really took, those of a claim included."""
    hand = analysis.hand
    rows = (
        hand.tally.allowed("Points", hand.rules.seating.sides)
        if hand.tally and analysis.whole and hand.basis == "cards"
        else ()
    )
    points = {row[hand.rules.seating.side(play.seat)] for row in rows}
    return points.pop() if len(points) == 1 else analysis.gained(play.goal)


def _points_lost(analysis: Analysis, play: Valued) -> int:
    """Points that this card made unavoidable, that stayed so, and that were then taken."""
    plays = analysis.valued
    later = [other.best for other in plays[plays.index(play) + 1 :] if other.seat == play.seat]
    return min(play.value, _taken(analysis, play), *later) - play.best


def mistakes(analysis: Analysis) -> list[Mistake]:
    hand, found = analysis.hand, []
    if analysis.shooter() is not None:
        return [
            Mistake(play, "??", f"{play.step.face.shown} lets the moon be forced; {_better(play)} stops it")
            for play in analysis.moon
            if play.cost > 0
        ]
    swings = _swings(analysis)
    for play in (play for play in analysis.valued if play.cost > 0):
        card, better = play.step.face.shown, _better(play)
        if play in swings:
            did = "lets the contract through" if _makes(hand, play.value) else "gives the contract away"
            found.append(
                Mistake(play, "??", f"{card} {did}; {better} {'beats' if _makes(hand, play.value) else 'makes'} it")
            )
        elif not play.goal.points:
            found.append(Mistake(play, "?", f"{card} costs {counted(play.cost, 'trick')}; better {better}"))
        elif (lost := _points_lost(analysis, play)) > 0:
            mark = "??" if lost >= max(hand.rules.card_points.values()) else "?"
            found.append(Mistake(play, mark, f"{card} costs {counted(lost, 'point')}; better {better}"))
    return found


def costs(analysis: Analysis) -> dict[Ref, str]:
    return {
        play.step.ref: f"{mark} {analysis.hand.names[play.seat]}'s {words}" for play, mark, words in mistakes(analysis)
    }


def verdict(analysis: Analysis) -> list[str]:
    hand, plays = analysis.hand, analysis.valued
    if not plays:
        why = {"time": "the time ran out", "interrupted": "the search was stopped"}.get(analysis.stopped or "")
        return [f"Not analysed: {why or 'that needs the tricks, and all the cards still held'}."]
    first = plays[0]
    partly = first.step is not hand.steps[0] or not analysis.whole
    since = f"From trick {first.trick.number} on, " if partly else ""
    told = _hearts(analysis, since) if first.goal.points else _contract(analysis, since)
    if analysis.stopped:
        why = "the search was stopped" if analysis.stopped == "interrupted" else "the time ran out (--time gives more)"
        told.append(f"Plays before {first.step.face.shown} at trick {first.trick.number} are not solved: {why}.")
    return [sentence[0].upper() + sentence[1:] for sentence in told]


def _contract(analysis: Analysis, since: str) -> list[str]:
    hand, plays = analysis.hand, analysis.valued
    bid = hand.contract.bid if hand.contract else None
    if bid is None or not (analysis.whole or bid.avoids_tricks):
        return [f"{since}{counted(len(mistakes(analysis)), 'card')} cost a trick."]
    if swings := _swings(analysis):
        last = swings[-1]
        where = f"until trick {last.trick.number}, where {hand.names[last.seat]}'s {last.step.face.shown}"
        if _makes(hand, last.value):
            told = [f"{bid.shown} could be beaten {where} let it through; {_better(last)} beats it."]
        else:
            told = [f"{bid.shown} was safe {where} gave it away; {_better(last)} makes it."]
        if len(swings) > 1:
            told.append(
                f"It had changed hands before, at trick {listed(dict.fromkeys(s.trick.number for s in swings[:-1]))}."
            )
        return told
    start, end = _makes(hand, plays[0].best), _makes(hand, plays[-1].value)
    tricks = "" if bid.avoids_tricks else f": best play gives {counted(plays[0].best, 'trick')}"
    turned = ["A card that was not legal changed that."] if start != end else []
    return [f"{since}{bid.shown} could not be {'beaten' if start else 'made'}{tricks}.", *turned]


def _hearts(analysis: Analysis, since: str) -> list[str]:
    hand, found = analysis.hand, mistakes(analysis)
    if (shooter := analysis.shooter()) is not None:
        if not found:
            return [f"{since}{hand.side_name(shooter)}'s moon could not be stopped."]
        last = found[-1].play
        where = f"{hand.names[last.seat]}'s {last.step.face.shown} at trick {last.trick.number}"
        return [f"{where} was the last chance to stop {hand.side_name(shooter)}'s moon; {_better(last)} stops it."]
    worst: dict[int, Valued] = {}
    for mistake in sorted(found, key=lambda mistake: -_points_lost(analysis, mistake.play)):
        worst.setdefault(hand.rules.seating.side(mistake.play.seat), mistake.play)
    told = [
        f"{hand.side_name(side)} could have kept to {play.best} with {_better(play)} at trick {play.trick.number}, "
        f"and took {_taken(analysis, play)}{'' if analysis.whole else ' in these tricks'}."
        for side, play in list(worst.items())[:2]
    ]
    return told or [f"{since}nobody took a point that they could have been sure to avoid."]
