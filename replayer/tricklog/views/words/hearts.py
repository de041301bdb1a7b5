"""What is said only of Hearts."""

from tricklog.engine.hearts.hand import direction
from tricklog.engine.hearts.options import JACK
from tricklog.engine.hearts.score import Outcome, moon_value
from tricklog.engine.hearts.tally import HeartsTally
from tricklog.engine.seating import Side
from tricklog.record.cards import show
from tricklog.record.words import counted, listed
from tricklog.replaying.cards.steps import TrickLine
from tricklog.replaying.report import HandReport
from tricklog.views.words import options

BASICS = (
    "Follow suit if you can. The highest card of the suit led takes the trick, and its player leads to the next.",
)


def rule(hand: HandReport) -> str:
    counting = ["hearts", *(name for name in ("queen", "king", "ace") if hand.rules.value_of(name))]
    return " ".join(options.sentence(hand.rules, name) for name in counting)


def title(hand: HandReport) -> str:
    if hand.start and hand.start.number > 1 and hand.record.first("Held"):
        return "an ending"
    way = direction(hand.rules, hand.number)
    return "no pass" if way == "hold" else f"pass {way.replace('-', ' ')}"


def events(hand: HandReport, trick: TrickLine) -> list[str]:
    first, cards = trick.steps[0].position, trick.cards
    happened = {
        "hearts broken": cards & first.play.breaking and not first.gone & first.play.breaking,
        **{f"{show(card)} falls": cards & card for card in hand.rules.hearts.spade_points},
        "J♦ falls": cards & JACK and hand.rules.hearts.jack,
        f"with {show(hand.kitty.known)} from the kitty": first.number == 1 and hand.rules.points(hand.kitty.known),
    }
    return [words for words, did in happened.items() if did]


def scoring(hand: HandReport) -> list[str]:
    tally, told = hand.tally, []
    assert isinstance(tally, HeartsTally)
    outcome, rules = next(tally.outcomes()), tally.rules
    if (shooter := outcome.shooter(rules)) is not None:
        subtracts = tally.score(outcome)[shooter] < min(0, rules.hearts.jack)
        others = "to each of the others" if len(outcome.points) > 2 else "to the others"
        choice = f": {moon_value(rules, outcome.sun)} {'off' if subtracts else others}"
        feat = "took every trick, which doubles the moon" if outcome.sun else "shot the moon"
        told.append(f"{hand.side_name(shooter)} {feat}{'' if tally.revokers else choice}.")
    elif not tally.revokers:
        told += (
            f"{hand.side_name(s)} took {_taken(tally, outcome, s)}." for s, own in enumerate(outcome.points) if own
        )
        told += (f"{hand.side_name(side)} took no trick: {rules.hearts.no_tricks}." for side in outcome.trickless)
    if outcome.jack is not None:
        told.append(f"{hand.side_name(outcome.jack)} took J♦: {rules.hearts.jack}.")
    return told


def _taken(tally: HeartsTally, outcome: Outcome, side: Side) -> str:
    """A side's points as cards, where it is known who had each spade that counts."""
    rules = tally.rules
    takers = {card: tally.takers_of(card, outcome) for card in rules.hearts.spade_points}
    if any(len(sides) > 1 for sides in takers.values()):
        return str(outcome.points[side])
    spades = [card for card, sides in takers.items() if sides == [side]]
    rest = outcome.points[side] - rules.points(sum(spades))
    hearts = f"{rest} in hearts" if rules.hearts.hearts == "spot" else counted(rest, "heart")
    return listed([*map(show, spades), *([hearts] if rest else [])])
