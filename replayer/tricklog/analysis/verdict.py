"""Where a hand was decided, and the plays that mattered."""

from typing import NamedTuple

from tricklog.analysis.values import Analysis, Valued, Worths
from tricklog.engine.five_hundred.options import TRICKS
from tricklog.engine.five_hundred.score import Outcome, score
from tricklog.record.words import counted, listed
from tricklog.replaying.cards.steps import Ref
from tricklog.replaying.report import HandReport


class Mistake(NamedTuple):
    play: Valued
    mark: str
    words: str


def _better(play: Valued) -> str:
    return listed(list(dict.fromkeys(face.shown for face in play.best_cards))[:3], "or")


def _makes(hand: HandReport, value: int) -> bool:
    assert hand.declared and hand.declared.bid
    return value == 0 if hand.declared.avoids_tricks else value >= hand.declared.bid.tricks


def _swings(analysis: Analysis) -> list[Valued]:
    """The plays that turned a contract from made to lost, or back."""
    hand = analysis.hand
    if not (hand.declared and hand.declared.bid and (analysis.whole or hand.declared.avoids_tricks)):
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


def _changed_the_score(analysis: Analysis, play: Valued) -> bool:
    """Whether its side scored less for it in the end. In an ending, whose score is not known, whether it took less."""
    hand, contract = analysis.hand, analysis.hand.declared
    if contract is None:
        return True
    last = [own for own in analysis.valued if own.goal == play.goal][-1].value
    kept = max(play.value, last) if play.seat in play.goal.maximisers else min(play.value, last)
    if (kept >= play.best) if play.seat in play.goal.maximisers else (kept <= play.best):
        return False
    if contract.bid is None or contract.avoids_tricks or not analysis.whole:
        return True
    side, alone = hand.rules.seating.side(play.seat), contract._replace(partner=None)
    defender = side if play.seat not in play.goal.scorers else (alone.sides[0] + 1) % hand.rules.seating.sides

    def own_score(tricks: int) -> int:
        counts = {alone.sides[0]: tricks, defender: TRICKS - tricks}
        outcome = Outcome(alone, tuple(counts.get(own, 0) for own in range(hand.rules.seating.sides)))
        row = score(outcome, hand.rules, hand.ledger.totals)
        return row[alone.sides[0]] if play.seat in play.goal.scorers else row[side]

    return _makes(hand, kept) != _makes(hand, play.best) or own_score(kept) != own_score(play.best)


def mistakes(analysis: Analysis) -> list[Mistake]:
    hand, found = analysis.hand, []
    if analysis.shooter() is not None:
        return [
            Mistake(play, "??", f"{play.step.face.shown} lets the moon be forced; {_better(play)} stops it")
            for play in analysis.moon
            if play.cost > 0
        ]
    swings = _swings(analysis)
    for play in (play for play in analysis.valued if play.cost > 0 and _changed_the_score(analysis, play)):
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
    ahead = [sentence for own in analysis.worths for sentence in worth_words(analysis, own)]
    if (most := analysis.with_best_discard) is not None and hand.declared and (bid := hand.declared.bid):
        can = "can" if most >= max(bid.tricks, 1) else "cannot"
        ahead.append(f"With the best discard, {bid.shown} {can} be made against the best defence.")
    if not plays and (ahead or analysis.can_make):
        return [*ahead, "The time ran out before every suit was solved."] if analysis.stopped else ahead
    if not plays:
        why = {"time": "the time ran out", "interrupted": "the search was stopped"}.get(analysis.stopped or "")
        return [f"Not analysed: {why or 'that needs all the cards still held'}."]
    first = plays[0]
    partly = first.step is not hand.steps[0] or not analysis.whole
    since = f"From trick {first.trick.number} on, " if partly else ""
    told = _hearts(analysis, since) if first.goal.points else _contract(analysis, since)
    told += ahead
    if analysis.stopped and first.step is not hand.steps[0]:
        why = "the search was stopped" if analysis.stopped == "interrupted" else "the time ran out"
        told.append(f"Plays before {first.step.face.shown} at trick {first.trick.number} are not solved: {why}.")
    return [sentence[0].upper() + sentence[1:] for sentence in told]


def worth_words(analysis: Analysis, worths: Worths) -> list[str]:
    hand, (position, goal, values) = analysis.hand, worths
    wants_more, bid = position.turn in goal.maximisers, hand.declared.bid if hand.declared else None
    amounts = sorted(set(values.values()), reverse=wants_more)
    who = " & ".join(hand.names[seat] for seat in goal.scorers)
    left = "" if analysis.whole else f" of the last {position.play.tricks - position.number + 1}"

    def gives(amount: int) -> str:
        if goal.most == 1:
            return f"the {bid.shown if bid else 'contract'} is {'lost' if amount else 'made'}"
        if goal.points:
            return f"{who} can keep to {counted(amount, 'point')}{'' if analysis.whole else ' from here'}"
        return f"{who} take{'s' * (len(goal.scorers) == 1)} {amount}{left} trick{'s' * (bool(left) or amount != 1)}"

    def cards(amount: int) -> str:
        return listed([face.shown for face, own in values.items() if own == amount], "or")

    each = "; ".join(f"after {cards(own) if amounts[1:] else 'any card'}, {gives(own)}" for own in amounts)
    told = [f"{hand.name(position.turn)} to {'play' if position.trick else 'lead'} at trick {position.number}: {each}."]
    if bid and analysis.whole and not hand.steps:
        told.insert(0, f"{bid.shown} can{'' if _makes(hand, amounts[0]) else 'not'} be made against the best defence.")
    return told


def _contract(analysis: Analysis, since: str) -> list[str]:
    hand, plays = analysis.hand, analysis.valued
    bid = hand.declared.bid if hand.declared else None
    if bid is None or not (analysis.whole or bid.avoids_tricks):
        found = mistakes(analysis)
        return [f"{since}{counted(len(found), 'card') if found else 'no card that was played'} cost a trick."]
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
