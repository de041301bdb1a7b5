"""What is said only of Hearts."""

from tricklog.engine.hearts.hand import direction
from tricklog.engine.hearts.options import JACK, QUEEN
from tricklog.engine.hearts.tally import HeartsTally
from tricklog.record.cards import show
from tricklog.record.words import counted, listed
from tricklog.replay.cards.steps import TrickLine
from tricklog.replay.report import HandReport

BASICS = (
    "Follow suit if you can. The highest card of the suit led takes the trick, and its player leads to the next.",
    "Each heart counts 1 against the player who takes it, and Q♠ counts 13.",
)


def rule(hand: HandReport) -> str:
    return BASICS[1]


def title(hand: HandReport) -> str:
    way = direction(hand.rules, hand.number)
    return "no pass" if way == "hold" else f"pass {way}"


def events(hand: HandReport, trick: TrickLine) -> list[str]:
    first, cards = trick.steps[0].position, trick.cards
    happened = {
        "hearts broken": cards & first.play.breaking and not first.gone & first.play.breaking,
        "Q♠ falls": cards & QUEEN,
        "J♦ falls": cards & JACK and hand.rules["jack"],
        f"with {show(hand.kitty.known)} from the kitty": first.number == 1 and hand.rules.points(hand.kitty.known),
    }
    return [words for words, did in happened.items() if did]


def scoring(hand: HandReport) -> list[str]:
    tally, told = hand.tally, []
    assert isinstance(tally, HeartsTally)
    outcome, rules = next(tally.outcomes()), tally.rules
    if outcome.shooter is not None:
        subtracts = tally.score(outcome)[outcome.shooter] < min(0, rules["jack"])
        choice = f": {sum(outcome.points)} {'off' if subtracts else 'to each of the others'}"
        told.append(f"{hand.names[outcome.shooter]} shot the moon{'' if tally.revokers else choice}.")
    elif not tally.revokers:
        queens = tally.takers_of(QUEEN, outcome)
        for seat, taken in enumerate(outcome.points):
            hearts = taken - rules.points(QUEEN) if queens == [seat] else taken
            parts = filter(None, ["Q♠" if queens == [seat] else "", counted(hearts, "heart") if hearts else ""])
            if taken:
                told.append(f"{hand.names[seat]} took {taken if len(queens) > 1 else listed(parts)}.")
        told += (f"{hand.names[seat]} took no trick: {rules['no-tricks']}." for seat in outcome.trickless)
    if outcome.jack is not None:
        told.append(f"{hand.names[outcome.jack]} took J♦: {rules['jack']}.")
    return told
