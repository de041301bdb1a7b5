"""A position as a picture: each hand in its place, and the trick on the table."""

from math import cos, sin, tau
from typing import NamedTuple

from tricklog.engine.holding import Holding
from tricklog.engine.play import Position
from tricklog.record.words import listed
from tricklog.replaying.cards.steps import Step
from tricklog.replaying.report import HandReport
from tricklog.views.page import quiz
from tricklog.views.page.templates import environment
from tricklog.views.words import story
from tricklog.views.words.games import words_of


class Scene(NamedTuple):
    names: tuple[str, ...]
    holdings: tuple[Holding, ...]
    position: Position | None
    captions: list[str]
    near: int = 0


def scene(hand: HandReport, trick: int | None = None) -> Scene | None:
    """Before this trick. With none, at the first question on a card; or else the deal, or where an ending stops."""
    asked = (own for own in hand.steps if quiz.asked_in(own.item.comments) is not None)
    step: Step | None = next((own for own in hand.steps if own.position.number == trick) if trick else asked, None)
    end = hand.end if hand.end and (hand.end.number == trick if trick else hand.solutions) else None
    position = step.position if step else end
    if position is None and trick is not None:
        return None
    title, holdings = story.opening_holdings(hand)
    position = position or (hand.start if title != "The deal" else None)
    captions = [story.contract_words(hand) or story.hand_title(hand)]
    if position:
        done = [own for own in hand.tricks if own.steps[0].position.number < position.number]
        count = story.running_counts(hand)[len(done) - 1] if done else story.first_count(hand)
        is_counted = any(count) and ((hand.start and hand.start.number == 1) or hand.won_before)
        taken = listed(f"{hand.side_name(side)} {own}" for side, own in enumerate(count))
        captions += [f"Trick {position.number}: {hand.name(position.turn)} to {'play' if position.trick else 'lead'}"]
        captions += [f"{words_of(hand).counting.title()}s so far: {taken}"] if is_counted else []
    holdings = position.holdings if position else holdings
    return Scene(hand.names, holdings, position, captions, hand.viewer or 0) if holdings else None


def diagram(shown: Scene) -> str:
    size, position = len(shown.names), shown.position
    wide = 250 if size > 4 else 215

    def place(seat: int, across: float, down: float) -> tuple[int, int]:
        angle = tau * (seat - shown.near) / size
        return round(330 - across * sin(angle)), round(225 + down * cos(angle))

    hands = [
        (name, story.by_suit(held), place(seat, wide, 150), bool(position and position.turn == seat))
        for seat, (name, held) in enumerate(zip(shown.names, shown.holdings, strict=True))
    ]
    plays = zip(position.play.players(position.leader), position.trick, strict=False) if position else ()
    cards = [(face.shown, place(order if seat is None else seat, 48, 36)) for order, (seat, face) in enumerate(plays)]
    return environment().get_template("diagram.svg").render(hands=hands, cards=cards, captions=shown.captions)
