"""A hand that is entered card by card on a page: the question as things to tap, and the taps as a command."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tricklog.engine.actions import as_written
from tricklog.engine.hand import HandState
from tricklog.engine.holding import Holding
from tricklog.engine.play import Position
from tricklog.record.calls import CALLS
from tricklog.record.cards import FACES, JOKER, SUITS, UNKNOWN, Cards, Face, each, union
from tricklog.record.lines import made
from tricklog.replaying.report import HandReport
from tricklog.table.commands import Act, Answer, AskFor, Hold, NamePartner, Play, Skip
from tricklog.table.draft import Draft
from tricklog.table.prompt import next_hand, prompt
from tricklog.table.questions import Question, blank_holding
from tricklog.table.refusals import Mistyped
from tricklog.table.stages import Stage
from tricklog.table.tapping.offers import playable_bids

_COUNTS = ("Tricks", "Points", "Score")  # these are not tapped
_INSTEAD: dict[str, Act] = {
    "skip": Skip(),
    "deal": AskFor("deal"),
    "bids": AskFor("bids"),
    "none": Answer(made("Contract", "none")),
}


@dataclass(frozen=True, kw_only=True)
class Asked:
    hand: HandReport
    question: Question
    groups: list[list[str]]  # one of each is to be tapped
    many: int = 0  # or else up to so many cards of the one group
    others: tuple[str, ...] = ()  # what may be tapped instead

    def offers(self, values: Sequence[str]) -> bool:
        if self.many:
            return 0 < len(values) <= self.many and all(value in self.groups[0] for value in values)
        if not values or len(values) != len(self.groups):
            return False
        return all(value in group for value, group in zip(values, self.groups, strict=True))


def ready_to_tap(draft: Draft) -> Draft:
    """A hand that is summed up and lacks only numbers waits for the director, so the taps go to the next."""
    if draft.stage is Stage.SUMMED_UP and next_hand(draft) is not None and prompt(draft).question.wants in _COUNTS:
        return draft.with_next_hand
    return draft


def asked(draft: Draft, hide_cards: bool = False) -> Asked | None:
    """None if no hand is to come. With `hide_cards`, what is offered says nothing of who holds what."""
    if next_hand(draft) is None:
        return None
    wanted = prompt(ready_to_tap(draft))
    question = wanted.question
    if question.is_setup:
        return None
    hand = wanted.hand
    if blank := blank_holding(hand):
        return Asked(
            hand=hand,
            question=Question("Held", blank.player),
            groups=[_spelled(_cards_not_in(hand, "Held"))],
            many=len(blank.items),
            others=("skip",),
        )
    return Asked(
        hand=hand,
        question=question,
        groups=_groups(question, hand, hide_cards),
        many=_cards_wanted(question, hand),
        others=_others(question, hand),
    )


def parse_taps(draft: Draft, values: Sequence[str]) -> Act:
    """Only what was offered is taken."""
    now = asked(draft, hide_cards=True)
    if now is None:
        raise Mistyped("there is no hand to enter")
    if now.offers(values):
        return _cards_act(now, values) if now.many else _act(now.question, values)
    if len(values) != 1 or values[0] not in now.others:
        raise Mistyped("that is not one of the choices")
    return Hold(()) if now.question.wants == "Held" else _INSTEAD[values[0]]


def _cards_act(now: Asked, values: Sequence[str]) -> Act:
    """The cards that were not tapped are not known."""
    cards = (*(FACES[value] for value in values), *[UNKNOWN] * (now.many - len(values)))
    question = now.question
    if question.wants in ("Deal", "Kitty", "Pass", "Discard"):
        return Answer(replace(made(question.wants, *cards, player=question.player), to=question.to))
    return Hold(cards)


def _act(question: Question, values: Sequence[str]) -> Act:
    value = values[0]
    match question.wants:
        case "Trick":
            return Play(cards=(FACES[value],))
        case "Leader":
            return Play(leader=value)
        case "Partner":
            return NamePartner(value)
        case "Bids":
            return Answer(made("Bids", CALLS[value], player=question.player))
        case "Contract":
            declarer, bid = values
            return Answer(made("Contract", CALLS[bid], player=declarer))
        case "Joker" if value not in SUITS:
            return Skip()
        case "Joker" | "Call" | "Dealer" | "Jack" | "Moon" as keyword:
            return Answer(made(keyword, value))
    raise Mistyped("that is not one of the choices")


def _others(question: Question, hand: HandReport) -> tuple[str, ...]:
    if question.is_optional:
        return ("skip",)
    others = []
    is_fresh = all(line.keyword in ("Hand", "Cue", "Dealer", "Deal", "Kitty") for line in hand.record.lines)
    if is_fresh and question.wants in ("Contract", "Leader") and not hand.record.first("Deal"):
        others.append("deal")
    if is_fresh and question.wants == "Contract":
        others.append("bids")
    if question.wants == "Contract":
        others.append("none")
    return tuple(others)


def _cards_wanted(question: Question, hand: HandReport) -> int:
    match question.wants:
        case "Deal":
            return hand.rules.hand_size
        case "Kitty" | "Discard":
            return hand.rules.kitty_size
        case "Pass":
            return 1 if question.to else hand.rules.hearts.pass_cards
    return 0


def _groups(question: Question, hand: HandReport, hide_cards: bool) -> list[list[str]]:
    match question.wants:
        case "Deal" | "Kitty":
            return [_spelled(_cards_not_in(hand, "Deal", "Kitty"))]
        case "Pass" | "Discard":
            return [_spelled(hand.rules.pack if hide_cards else _cards_to_give(question, hand))]
        case "Bids" | "Call" | "Joker":
            return [_legal_words(question, hand)]
        case "Contract":
            return [list(hand.names), list(map(str, playable_bids(hand.rules)))]
        case "Trick" if question.position:
            return [_cards_to_play(question.position, hand, hide_cards)]
        case "Leader" | "Dealer" | "Jack" | "Partner":
            return [list(hand.names)]
        case "Moon":
            return [["add", "subtract"]]
    return []


def _gap(question: Question, hand: HandReport) -> HandState:
    """The engine's state where it wanted the answer."""
    phase = "bid" if question.wants == "Bids" else question.wants.lower()
    return next(gap for gap in hand.waiting if gap.phase == phase)


def _legal_words(question: Question, hand: HandReport) -> list[str]:
    return [str(as_written(action, hand.names)) for action in _gap(question, hand).legal()]


def _cards_to_give(question: Question, hand: HandReport) -> Cards:
    gap = _gap(question, hand)
    seat = hand.names.index(question.player) if question.player else gap.wants()[0]
    return gap.held[seat].possible


def _cards_to_play(position: Position, hand: HandReport, hide_cards: bool) -> list[str]:
    holding = Holding.unseen(1) if hide_cards or position.turn is None else position.holdings[position.turn]
    played = union(step.face.cards for step in hand.steps if step.face.known)
    cards = holding.possible & hand.rules.pack & ~played
    named_jokers = []
    if cards & JOKER and position.play.free_joker and not position.trick:
        named_jokers = [str(Face(JOKER, suit)) for suit in SUITS]
    return [*named_jokers, *_spelled(cards), str(UNKNOWN)]


def _cards_not_in(hand: HandReport, *keywords: str) -> Cards:
    """The cards of the pack that no line with one of these keywords has."""
    faces = (face for line in hand.record.lines if line.keyword in keywords for face in line.faces)
    return hand.rules.pack & ~union(face.cards for face in faces if face.known)


def _spelled(cards: Cards) -> list[str]:
    return [str(Face(card)) for card in each(cards)]
