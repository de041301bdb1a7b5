"""What a table is asked next, as data. It follows from the record and the engine, so a restart asks the same."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from tricklog.engine.hand import HandState
from tricklog.engine.hearts.hand import HeartsHand
from tricklog.engine.play import Position
from tricklog.record.cards import UNKNOWN
from tricklog.record.keywords import Keyword
from tricklog.record.lines import Game, Line, made
from tricklog.record.words import folded
from tricklog.replaying.report import HandReport
from tricklog.table.stages import awaits_the_shooters_choice, is_played_out


class Question(NamedTuple):
    wants: Keyword | Literal["Leader", "Partner", "Correction"]  # the line that the answer makes
    player: str | None = None
    offer: str = ""  # what Enter alone answers
    position: Position | None = None  # for a card
    to: str | None = None  # for a card in a scatter

    @property
    def is_setup(self) -> bool:
        return self.wants in ("Game", "Players", "Rules")

    @property
    def is_optional(self) -> bool:
        return self.wants in ("Deal", "Kitty", "Pass", "Discard", "Call", "Joker")

    @property
    def skipped(self) -> Line:
        """The cue that stops it being asked again."""
        return made("Cue", f"skip {self.wants} {self.player or ''}".strip())


def setup_question(game: Game, earlier: Game | None) -> Question:
    """For a game with no Players or no Rules line yet. The answers of an earlier game are offered."""
    if not game.first("Players"):
        line = earlier.first("Players") if earlier else None
        return Question("Players", offer=line.text if line else "")
    line = earlier.first("Rules") if earlier and earlier.kind == game.kind else None
    return Question("Rules", offer=line.text if line else "standard")


def hand_question(hand: HandReport) -> Question:
    """For an open hand."""
    assert hand.state and hand.tally
    if awaits_the_shooters_choice(hand):
        return Question("Moon")
    if is_played_out(hand):
        # Only now is the partner asked for, since by now the whole table knows.
        if len(hand.state.partners) > 1:
            return Question("Partner")
        return Question(hand.tally.lacks() or "Score")
    cues = {folded(line.word) for line in hand.record.all("Cue")}
    for question in _before_play(hand, cues):
        if folded(question.skipped.word) not in cues:
            return question
    return play_question(hand)


def play_question(hand: HandReport) -> Question:
    """What is asked once the optional questions are answered or passed over."""
    assert hand.state
    position = hand.state.position
    if hand.state.phase == "over":
        return Question("Contract")
    if position is None or (position.leader is None and not position.trick):
        return Question("Leader", position=position)
    leader = None if position.leader is None else hand.names[position.leader]
    return Question("Trick", leader, position=position)


def blank_holding(hand: HandReport) -> Line | None:
    """An ending is begun with a line of unknown cards for each player. This is the first that is still so."""
    for line in hand.record.all("Held"):
        if set(line.faces) == {UNKNOWN} and not hand.steps:
            return line
    return None


def _before_play(hand: HandReport, cues: set[str]) -> Iterator[Question]:
    has_the_deal = "deal" in cues or hand.record.first("Deal") is not None
    asks_for_cards = has_the_deal and not hand.record.first("Trick")
    if asks_for_cards:
        yield from _deal_questions(hand)
    for gap in hand.waiting:
        if asks_for_cards:
            yield from _exchange_questions(hand, gap)
        if question := _call_question(hand, gap, asks_for_bids="bids" in cues):
            yield question


def _deal_questions(hand: HandReport) -> Iterator[Question]:
    dealt = {hand.ledger.roster.seat(line.player or "", line) for line in hand.record.all("Deal")}
    for seat, name in enumerate(hand.names):
        if seat not in dealt:
            yield Question("Deal", name)
    if hand.kitty.unknown and not hand.record.first("Kitty"):
        yield Question("Kitty")


def _exchange_questions(hand: HandReport, gap: HandState) -> Iterator[Question]:
    """For the passes and the discard."""
    if gap.phase == "discard":
        yield Question("Discard")
    if gap.phase != "pass":
        return
    for seat in gap.wants():
        if isinstance(gap, HeartsHand) and gap.way == "scatter":
            for taker in gap.owed_a_pass(seat):
                yield Question("Pass", hand.names[seat], to=hand.names[taker])
        else:
            yield Question("Pass", hand.names[seat])


def _call_question(hand: HandReport, gap: HandState, asks_for_bids: bool) -> Question | None:
    """For what is said aloud: a bid, the call for a partner, or the joker's suit."""
    match gap.phase:
        case "bid" if gap.calls or asks_for_bids:
            seats = gap.wants()
            return Question("Bids", hand.names[seats[0]]) if len(seats) == 1 else Question("Dealer")
        case "call" if gap.contract and gap.contract.partner is None:
            return Question("Call")
        case "joker":
            return Question("Joker")
    return None
