"""A player's decisions in a hand, each judged on what they knew when they made it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tricklog.advice.bidding import may_be_a_signal
from tricklog.advice.known import Known, NotKnown, known_to
from tricklog.advice.options import Choice, Tried, in_order, tried, two_errors
from tricklog.engine.actions import Action, Bid, CallPartner, Discard, Give, NameJoker, Play
from tricklog.engine.hand import HandState
from tricklog.engine.hearts.hand import HeartsHand
from tricklog.engine.holding import Holding
from tricklog.record.cards import each
from tricklog.record.players import Seat
from tricklog.replaying.report import HandReport
from tricklog.replaying.retrace import retrace

Judgement = Literal["best", "close", "mistake", "blunder"]
# What a loss must come to, beyond its margin, to be a mistake and a blunder.
BOUNDS = {"Five Hundred": (40, 150), "Hearts": (2, 6)}
SAFE_MISERE = 0.9  # the chance from which a misère does not rest on how well it is defended
_PHASE_OF = {Give: "pass", Bid: "bid", Discard: "discard", CallPartner: "call", NameJoker: "joker", Play: "play"}


class Dilemma(NamedTuple):
    known: Known
    taken: Choice  # empty where the record stops at this choice
    order: int = 0  # among the hand's calls, or its cards

    @property
    def trick(self) -> int | None:
        return len(self.known.takers) + 1 if self.known.phase == "play" else None


class WeighedChoice(NamedTuple):
    choice: Choice
    score: float
    margin: float
    makes: float | None


class Decision(NamedTuple):
    question: Dilemma
    options: list[WeighedChoice]
    loss: float
    margin: float

    @property
    def taken(self) -> WeighedChoice:
        return next(own for own in self.options if own.choice == self.question.taken)

    @property
    def judgement(self) -> Judgement:
        mistake, blunder = BOUNDS[self.question.known.rules.game]
        sure = self.loss - self.margin
        return "best" if self.loss <= 0 else "blunder" if sure >= blunder else "mistake" if sure >= mistake else "close"

    @property
    def is_in_doubt(self) -> bool:
        """It would be marked, if it could be judged."""
        return not self.is_reliable and self.judgement in ("mistake", "blunder")

    @property
    def is_reliable(self) -> bool:
        return self.can_weigh(self.options[0])

    def can_weigh(self, option: WeighedChoice) -> bool:
        """Signals and calls for a partner rest on conventions, and good defenders beat more misères than habit does."""
        known, actions = self.question.known, (*self.question.taken, *option.choice)
        bids = [own.call for own in actions if isinstance(own, Bid)]
        is_a_signal = any(may_be_a_signal(bid, known.rules) for bid in bids)
        is_hopeful = bool(bids) and bids[-1].avoids_tricks and (option.makes or 0) < SAFE_MISERE
        return not (known.phase in ("call", "joker") or is_a_signal or is_hopeful)

    @property
    def mark(self) -> str:
        return {"mistake": "?", "blunder": "??"}.get(self.judgement, "") if self.is_reliable else ""


@dataclass
class Judged:
    """One hand, for some of its seats."""

    hand: HandReport
    seats: Collection[Seat]
    questions: list[Dilemma] = field(default_factory=list)
    not_judged: dict[Seat, str] = field(default_factory=dict)  # the first reason, where any decision is left out
    decisions: list[Decision] = field(default_factory=list)  # as far as they are worked out

    @property
    def made(self) -> list[Decision]:
        return [own for own in self.decisions if own.question.taken]

    @property
    def to_make(self) -> list[Decision]:
        return [own for own in self.decisions if not own.question.taken]


def to_judge(hand: HandReport, seats: Collection[Seat]) -> Judged:
    judged = Judged(hand, seats)
    for seat, state, taken, index in _choices(hand):
        if seat not in seats:
            continue
        if state.phase == "play" and taken and not state.holdings[seat].unknown and state.legal() == [*taken]:
            continue  # it was their only legal card
        try:
            known = known_to(state, seat, hand.ledger.totals)
            if taken and state.phase != "pass" and not set(taken) <= set(known.legal):
                what = f"card at trick {len(state.tricks) + 1}" if state.phase == "play" else state.phase
                raise NotKnown(f"their {what} is not recorded in full, or was not legal")
            if len(known.legal) > 1 or state.phase == "pass":
                judged.questions.append(Dilemma(known, in_order(taken), index))
        except NotKnown as why:
            judged.not_judged.setdefault(seat, str(why))
    return judged


def _choices(hand: HandReport) -> Iterator[tuple[Seat, HandState, Choice, int]]:
    """Who chose, where, and what. The last are those still to be made, if the record stops in the middle."""
    plays, passed = 0, set[Seat]()
    for state, action in retrace(hand):
        wanted = state.wants()
        if action is None:
            yield from ((seat, state, (), 0) for seat in _yet_to_choose(hand, state))
        elif isinstance(action, Give) and isinstance(state, HeartsHand):
            gives = [own for own in hand.state.passes if own.seat == action.seat] if hand.state else []
            is_sound = all(not own.cards.unknown and own.to is not None and not state.objection(own) for own in gives)
            cards = _one_by_one(sorted(gives, key=lambda own: ((own.to or 0) - own.seat) % state.rules.players))
            if action.seat not in passed and is_sound and state.phase == "pass" and len(cards) == state.whole_pass:
                yield action.seat, state, cards, 0
            passed.add(action.seat)
        elif state.phase == _PHASE_OF.get(type(action)) and len(wanted) == 1:
            is_partial = isinstance(action, Discard) and action.cards.unknown
            order = len(state.calls) if state.phase == "bid" else plays
            yield from [] if is_partial else [(wanted[0], state, _one_by_one([action]), order)]
        plays += isinstance(action, Play)


def _yet_to_choose(hand: HandReport, state: HandState) -> list[Seat]:
    if hand.score is not None or hand.written or state.phase in ("over", "moon"):
        return []
    may_be_several = state.phase == "pass" or (state.phase == "bid" and not state.calls)
    return [*state.wants()] if may_be_several or len(state.wants()) == 1 else []


def _one_by_one(actions: Sequence[Action]) -> Choice:
    return tuple(
        single
        for own in actions
        for single in (
            [own._replace(cards=Holding(card)) for card in each(own.cards.known)]
            if isinstance(own, Give | Discard)
            else [own]
        )
    )


def decide(question: Dilemma, samples: int, seed: int) -> Decision:
    found = tried(question.known, samples, seed, question.taken)
    taken = next((own for own in found if own.choice == question.taken), found[0])
    margin = two_errors([best - own for best, own in zip(found[0].scores, taken.scores, strict=True)])
    return Decision(question, [*map(_option, found)], _rounded(found[0].score - taken.score), _rounded(margin))


def _option(own: Tried) -> WeighedChoice:
    return WeighedChoice(own.choice, _rounded(own.score), _rounded(own.margin), own.makes and _rounded(own.makes))


def _rounded(value: float) -> float:
    return round(value, 3) + 0.0  # and never minus nought
