"""A position as a picture: each hand in its place, and the trick on the table."""

from math import cos, sin, tau
from typing import NamedTuple

from tricklog.engine.holding import Holding
from tricklog.engine.play import Position
from tricklog.replaying.report import HandReport
from tricklog.views.page import quiz
from tricklog.views.page.templates import environment
from tricklog.views.words import story
from tricklog.views.words.games import words_of
from tricklog.views.words.scores import named


class Scene(NamedTuple):
    names: tuple[str, ...]
    holdings: tuple[Holding, ...]
    position: Position | None
    captions: list[str]
    near: int = 0  # the seat at the bottom of the picture


def scene(hand: HandReport, trick: int | None = None) -> Scene | None:
    """Before this trick. With none, at the first question on a card; or else the deal, or where an ending stops."""
    position = _before_trick(hand, trick) if trick else _at_a_question(hand)
    if position is None and trick is not None:
        return None
    if position is None and not story.shows_the_deal(hand):
        position = hand.start
    holdings = position.holdings if position else story.opening_holdings(hand)
    if not holdings:
        return None
    captions = [story.contract_words(hand) or story.hand_title(hand)]
    if position:
        captions += position_captions(hand, position)
    return Scene(names=hand.names, holdings=holdings, position=position, captions=captions, near=hand.viewer or 0)


def _before_trick(hand: HandReport, number: int) -> Position | None:
    for step in hand.steps:
        if step.position.number == number:
            return step.position
    return hand.end if hand.end and hand.end.number == number else None


def _at_a_question(hand: HandReport) -> Position | None:
    """A solution is the answer to a question, at the point where the play stops."""
    for step in hand.steps:
        if quiz.asked_in(step.item.comments) is not None:
            return step.position
    return hand.end if hand.solutions else None


def position_captions(hand: HandReport, position: Position) -> list[str]:
    """Whose turn it is, and the count so far if the record gives all of it."""
    verb = "play" if position.trick else "lead"
    captions = [f"Trick {position.number}: {hand.name(position.turn)} to {verb}"]
    played = sum(trick.steps[0].position.number < position.number for trick in hand.tricks)
    count = story.running_counts(hand)[played - 1] if played else story.first_count(hand)
    counts_the_whole_hand = (hand.start and hand.start.number == 1) or hand.won_before
    if any(count) and counts_the_whole_hand:
        captions.append(f"{words_of(hand).counting.title()}s so far: {named(hand, count)}")
    return captions


def diagram(shown: Scene) -> str:
    players = len(shown.names)
    position = shown.position

    def place(seat: int, across: float, down: float) -> tuple[int, int]:
        """On an ellipse with these radii about the middle of the table. The near seat is at the bottom."""
        angle = tau * (seat - shown.near) / players
        return round(330 - across * sin(angle)), round(225 + down * cos(angle))

    hands = []
    for seat, (name, holding) in enumerate(zip(shown.names, shown.holdings, strict=True)):
        is_on_turn = position is not None and position.turn == seat
        where = place(seat, across=250 if players > 4 else 215, down=150)
        hands.append((name, story.by_suit(holding), where, is_on_turn))
    cards = []
    if position:
        plays = zip(position.play.players(position.leader), position.trick, strict=False)
        for order, (player, face) in enumerate(plays):
            cards.append((face.shown, place(order if player is None else player, across=48, down=36)))
    return environment().get_template("diagram.svg").render(hands=hands, cards=cards, captions=shown.captions)
