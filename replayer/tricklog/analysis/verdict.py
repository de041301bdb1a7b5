"""Where a hand was decided, and the plays that mattered."""

from typing import NamedTuple

from tricklog.analysis.values import Analysis, Valued, Worths
from tricklog.engine.five_hundred.packs import TRICKS
from tricklog.engine.five_hundred.score import Outcome, score
from tricklog.record.words import counted, listed
from tricklog.replaying.cards.steps import Address
from tricklog.replaying.report import HandReport

_WHY_STOPPED = {"time": "the time ran out", "interrupted": "the search was stopped"}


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
    if hand.tally and analysis.whole and hand.basis == "cards":
        side = hand.rules.seating.side(play.seat)
        points = {row[side] for row in hand.tally.allowed("Points", hand.rules.seating.sides)}
        if len(points) == 1:
            return points.pop()
    return analysis.gained(play.goal)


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
    last = [other for other in analysis.valued if other.goal == play.goal][-1].value
    # A trick that came back later was not lost.
    if play.seat in play.goal.maximisers:
        kept = max(play.value, last)
        came_back = kept >= play.best
    else:
        kept = min(play.value, last)
        came_back = kept <= play.best
    if came_back:
        return False
    if contract.bid is None or contract.avoids_tricks or not analysis.whole:
        return True
    if _makes(hand, kept) != _makes(hand, play.best):
        return True
    return _players_score(hand, play, kept) != _players_score(hand, play, play.best)


def _players_score(hand: HandReport, play: Valued, declarers_tricks: int) -> int:
    """The score of the side that made this play, if one side of the defenders took all the other tricks."""
    assert hand.declared
    seating = hand.rules.seating
    alone = hand.declared._replace(partner=None)
    declarers = alone.sides[0]
    declares = play.seat in play.goal.scorers
    defenders = (declarers + 1) % seating.sides if declares else seating.side(play.seat)
    counts = {declarers: declarers_tricks, defenders: TRICKS - declarers_tricks}
    outcome = Outcome(alone, tuple(counts.get(side, 0) for side in range(seating.sides)))
    return score(outcome, hand.rules, hand.ledger.totals)[declarers if declares else defenders]


def mistakes(analysis: Analysis) -> list[Mistake]:
    if analysis.shooter() is not None:
        return [
            Mistake(play, "??", f"{play.step.face.shown} lets the moon be forced; {_better(play)} stops it")
            for play in analysis.moon
            if play.cost > 0
        ]
    swings = _swings(analysis)
    costly = [play for play in analysis.valued if play.cost > 0 and _changed_the_score(analysis, play)]
    judged = [_mistake(analysis, play, turned_the_contract=play in swings) for play in costly]
    return [mistake for mistake in judged if mistake]


def _mistake(analysis: Analysis, play: Valued, turned_the_contract: bool) -> Mistake | None:
    card, better = play.step.face.shown, _better(play)
    if turned_the_contract and _makes(analysis.hand, play.value):
        return Mistake(play, "??", f"{card} lets the contract through; {better} beats it")
    if turned_the_contract:
        return Mistake(play, "??", f"{card} gives the contract away; {better} makes it")
    if not play.goal.points:
        return Mistake(play, "?", f"{card} costs {counted(play.cost, 'trick')}; better {better}")
    lost = _points_lost(analysis, play)
    if lost <= 0:
        return None
    mark = "??" if lost >= max(analysis.hand.rules.card_points.values()) else "?"
    return Mistake(play, mark, f"{card} costs {counted(lost, 'point')}; better {better}")


def costs(analysis: Analysis) -> dict[Address, str]:
    return {
        play.step.address: f"{mark} {analysis.hand.names[play.seat]}'s {words}"
        for play, mark, words in mistakes(analysis)
    }


def verdict(analysis: Analysis) -> list[str]:
    ahead = _what_lies_ahead(analysis)
    if not analysis.plays:
        return _without_plays(analysis, ahead)
    first = analysis.valued[0]
    reached_the_start = first.step is analysis.hand.steps[0]
    since = "" if reached_the_start and analysis.whole else f"From trick {first.trick.number} on, "
    sentences = _hearts(analysis, since) if first.goal.points else _contract(analysis, since)
    sentences += ahead
    if analysis.stopped and not reached_the_start:
        why = _WHY_STOPPED[analysis.stopped]
        sentences.append(f"Plays before {first.step.face.shown} at trick {first.trick.number} are not solved: {why}.")
    return [sentence[0].upper() + sentence[1:] for sentence in sentences]


def _what_lies_ahead(analysis: Analysis) -> list[str]:
    sentences = [sentence for worths in analysis.worths for sentence in worth_words(analysis, worths)]
    most, contract = analysis.with_best_discard, analysis.hand.declared
    if most is not None and contract and contract.bid:
        can = "can" if most >= max(contract.bid.tricks, 1) else "cannot"
        sentences.append(f"With the best discard, {contract.bid.shown} {can} be made against the best defence.")
    return sentences


def _without_plays(analysis: Analysis, ahead: list[str]) -> list[str]:
    if ahead or analysis.can_make:
        return [*ahead, "The time ran out before every suit was solved."] if analysis.stopped else ahead
    why = _WHY_STOPPED[analysis.stopped] if analysis.stopped else "that needs all the cards still held"
    return [f"Not analysed: {why}."]


def worth_words(analysis: Analysis, worths: Worths) -> list[str]:
    hand, position = analysis.hand, worths.position
    best_first = sorted(set(worths.values.values()), reverse=position.turn in worths.goal.maximisers)
    clauses = []
    for amount in best_first:
        cards = [face.shown for face, value in worths.values.items() if value == amount]
        which = listed(cards, "or") if len(best_first) > 1 else "any card"
        clauses.append(f"after {which}, {_outcome(analysis, worths, amount)}")
    verb = "play" if position.trick else "lead"
    sentence = f"{hand.name(position.turn)} to {verb} at trick {position.number}: {'; '.join(clauses)}."
    if hand.declared and hand.declared.bid and analysis.whole and not hand.steps:
        can = "can" if _makes(hand, best_first[0]) else "cannot"
        return [f"{hand.declared.bid.shown} {can} be made against the best defence.", sentence]
    return [sentence]


def _outcome(analysis: Analysis, worths: Worths, amount: int) -> str:
    hand, goal, position = analysis.hand, worths.goal, worths.position
    if goal.most == 1:
        contract = hand.declared.bid.shown if hand.declared and hand.declared.bid else "contract"
        return f"the {contract} is {'lost' if amount else 'made'}"
    who = " & ".join(hand.names[seat] for seat in goal.scorers)
    if goal.points:
        return f"{who} can keep to {counted(amount, 'point')}{'' if analysis.whole else ' from here'}"
    take = "takes" if len(goal.scorers) == 1 else "take"
    if analysis.whole:
        return f"{who} {take} {counted(amount, 'trick')}"
    return f"{who} {take} {amount} of the last {position.play.tricks - position.number + 1} tricks"


def _contract(analysis: Analysis, since: str) -> list[str]:
    hand, plays = analysis.hand, analysis.valued
    bid = hand.declared.bid if hand.declared else None
    if bid is None or not (analysis.whole or bid.avoids_tricks):
        count = len(mistakes(analysis))
        return [f"{since}{counted(count, 'card') if count else 'no card that was played'} cost a trick."]
    if swings := _swings(analysis):
        return _where_it_turned(hand, bid.shown, swings)
    could_make = _makes(hand, plays[0].best)
    tricks = "" if bid.avoids_tricks else f": best play gives {counted(plays[0].best, 'trick')}"
    sentences = [f"{since}{bid.shown} could not be {'beaten' if could_make else 'made'}{tricks}."]
    if could_make != _makes(hand, plays[-1].value):
        sentences.append("A card that was not legal changed that.")
    return sentences


def _where_it_turned(hand: HandReport, bid: str, swings: list[Valued]) -> list[str]:
    *earlier, last = swings
    where = f"until trick {last.trick.number}, where {hand.names[last.seat]}'s {last.step.face.shown}"
    if _makes(hand, last.value):
        sentences = [f"{bid} could be beaten {where} let it through; {_better(last)} beats it."]
    else:
        sentences = [f"{bid} was safe {where} gave it away; {_better(last)} makes it."]
    if earlier:
        tricks = dict.fromkeys(play.trick.number for play in earlier)
        sentences.append(f"It had changed hands before, at trick {listed(tricks)}.")
    return sentences


def _hearts(analysis: Analysis, since: str) -> list[str]:
    hand = analysis.hand
    marked = mistakes(analysis)
    if (shooter := analysis.shooter()) is not None:
        if not marked:
            return [f"{since}{hand.side_name(shooter)}'s moon could not be stopped."]
        last = marked[-1].play
        where = f"{hand.names[last.seat]}'s {last.step.face.shown} at trick {last.trick.number}"
        return [f"{where} was the last chance to stop {hand.side_name(shooter)}'s moon; {_better(last)} stops it."]
    worst: dict[int, Valued] = {}
    for mistake in sorted(marked, key=lambda mistake: -_points_lost(analysis, mistake.play)):
        worst.setdefault(hand.rules.seating.side(mistake.play.seat), mistake.play)
    sentences = [
        f"{hand.side_name(side)} could have kept to {play.best} with {_better(play)} at trick {play.trick.number}, "
        f"and took {_taken(analysis, play)}{'' if analysis.whole else ' in these tricks'}."
        for side, play in list(worst.items())[:2]
    ]
    return sentences or [f"{since}nobody took a point that they could have been sure to avoid."]
