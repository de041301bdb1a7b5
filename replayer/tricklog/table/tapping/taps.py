"""The recorder's questions as things to tap, for a hand that is entered card by card."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tricklog.engine.actions import as_written
from tricklog.engine.five_hundred.auction import never_played, ranking
from tricklog.engine.holding import Holding
from tricklog.record.cards import FACES, JOKER, SUITS, UNKNOWN, Cards, Face, each, union
from tricklog.record.lines import Item, Line
from tricklog.replaying.report import HandReport
from tricklog.table.draft import Draft
from tricklog.table.notebook import Pad
from tricklog.table.prompt import next_hand
from tricklog.table.questions import OPTIONAL, Question
from tricklog.table.recorder import Recorder, check_change
from tricklog.table.shorthand import Mistyped


class Asked(NamedTuple):
    question: Question
    groups: list[list[str]]  # one of each is to be tapped
    many: int = 0  # or else up to so many cards of the one group
    others: tuple[str, ...] = ()  # the recorder's own words that may be given instead


def asked(draft: Draft, hide_cards: bool = False) -> Asked | None:
    """None if no hand is to come. With `hide_cards`, what is offered says nothing of who holds what."""
    if draft.report.rules is None or next_hand(draft) is None:
        return None
    recorder = Recorder(Pad(draft))
    hand, question = recorder.hand(), recorder.question()
    if hand.state is None or question.is_setup:
        return None
    if line := _blank_holding(hand):
        return Asked(Question("Held", line.player), [_spelled(_free(hand, "Held"))], len(line.items), ("skip",))
    groups, many = _offered(question, hand, hide_cards)
    is_fresh = all(line.keyword in ("Hand", "Cue", "Dealer", "Deal", "Kitty") for line in hand.record.lines)
    others = {
        "skip": question.wants in OPTIONAL,
        "deal": is_fresh and question.wants in ("Contract", "Leader") and not hand.record.first("Deal"),
        "bids": is_fresh and question.wants == "Contract",
        "none": question.wants == "Contract",
    }
    return Asked(question, groups, many, tuple(word for word, applies in others.items() if applies))


def tapped(draft: Draft, words: Sequence[str]) -> Draft:
    """Only what was offered is taken, and then as `record` would take it."""
    now = asked(draft, hide_cards=True)
    if now is None:
        raise Mistyped("there is no hand to enter")
    groups = now.groups * len(words) if now.many >= len(words) else now.groups
    is_offered = 0 < len(words) == len(groups) and all(own in group for own, group in zip(words, groups, strict=True))
    if not (is_offered or (len(words) == 1 and words[0] in now.others)):
        raise Mistyped("that is not one of the choices")
    if is_offered:
        words = [*words, *[str(UNKNOWN)] * (now.many - len(words))]
    elif words[0] == "skip":
        words = []
    if line := _blank_holding(draft.in_a_hand.report.hands[-1]):
        after = draft.replacing(
            line, *([replace(line, items=tuple(Item(FACES[own]) for own in words))] if words else [])
        )
        check_change(draft.report, after.report)
        return after
    recorder = Recorder(Pad(draft))
    recorder.enter(" ".join(words))
    return recorder.notebook.draft


def _blank_holding(hand: HandReport) -> Line | None:
    """An ending is begun with a line of unknown cards for each player."""
    return next((own for own in hand.record.all("Held") if not hand.steps and {*own.faces} == {UNKNOWN}), None)


def _offered(question: Question, hand: HandReport, hide_cards: bool) -> tuple[list[list[str]], int]:
    rules, names = hand.rules, [*hand.names]
    phase = "bid" if question.wants == "Bids" else question.wants.lower()
    gap = next((own for own in hand.waiting if own.phase == phase), None)
    match question.wants:
        case "Deal" | "Kitty":
            size = rules.hand_size if question.wants == "Deal" else rules.kitty_size
            return [_spelled(_free(hand, "Deal", "Kitty"))], size
        case "Pass" | "Discard" if gap:
            seat = names.index(question.player) if question.player else gap.wants()[0]
            size = rules.kitty_size if question.wants == "Discard" else 1 if question.to else rules.hearts.pass_cards
            return [_spelled(rules.pack if hide_cards else gap.held[seat].possible)], size
        case "Bids" | "Call" | "Joker" if gap:
            return [[str(as_written(action, hand.names)) for action in gap.legal()]], 0
        case "Contract":
            return [names, [str(bid) for bid in ranking(rules) if not never_played(bid, rules)]], 0
        case "Trick" if position := question.position:
            turn = None if hide_cards else position.turn
            played = union(step.face.cards for step in hand.steps if step.face.known)
            cards = (Holding.unseen(1) if turn is None else position.holdings[turn]).possible & rules.pack & ~played
            is_named = cards & JOKER and position.play.free_joker and not position.trick
            return [[*(f"Jk={suit}" for suit in SUITS if is_named), *_spelled(cards), str(UNKNOWN)]], 0
        case "Leader" | "Dealer" | "Jack" | "Partner":
            return [names], 0
    return [["add", "subtract"]] if question.wants == "Moon" else [], 0


def _free(hand: HandReport, *keywords: str) -> Cards:
    faces = (face for line in hand.record.lines if line.keyword in keywords for face in line.faces)
    return hand.rules.pack & ~union(face.cards for face in faces if face.known)


def _spelled(cards: Cards) -> list[str]:
    return [str(Face(card)) for card in each(cards)]
