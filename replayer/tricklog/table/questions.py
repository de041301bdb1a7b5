"""What a table is asked next, as data. It follows from the record and the engine, so a restart asks the same."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from tricklog.engine.hand import HandState
from tricklog.engine.hearts.hand import HeartsHand
from tricklog.engine.play import Position
from tricklog.record.findings import IMPOSSIBLE
from tricklog.record.keywords import Keyword
from tricklog.record.lines import Game, Line, made
from tricklog.record.words import folded
from tricklog.replaying.report import HandReport, Report

CLOSED = made("Cue", "closed")
OPTIONAL = ("Deal", "Kitty", "Pass", "Discard", "Call", "Joker")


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
    def skipped(self) -> Line:
        return made("Cue", f"skip {self.wants} {self.player or ''}".strip())


def open_hand(report: Report) -> HandReport | None:
    """The hand that is being entered, if one is."""
    hand = report.entries[-1].hand if report.entries and not report.game.footer else None
    return None if hand is None or _is_over(hand) else hand


def game_is_open(report: Report) -> bool:
    return report.rules is not None and (open_hand(report) is not None or not report.progress.over)


def _is_over(hand: HandReport) -> bool:
    lines = hand.record.lines
    if hand.state is None or any(found.code in IMPOSSIBLE for found in hand.findings):
        return True
    if any(line.keyword in ("Score", "Ruling", "Total") or _closes(line) for line in lines):
        return True
    if hand.score is None or _owes_moon(hand) or any(gap.phase == "bid" for gap in hand.waiting):
        return False
    return _played_out(hand) or not hand.tricks


def _closes(line: Line) -> bool:
    # Release 1.0 closed a hand with this remark.
    return line.value == "closed" if line.keyword == "Cue" else line == Line("Remark", remark="no more of this hand")


def _played_out(hand: HandReport) -> bool:
    counted = any(line.keyword in ("Tricks", "Points", "Claim") for line in hand.record.lines)
    return counted or (hand.state is not None and hand.state.tricks_left == 0)


def _owes_moon(hand: HandReport) -> bool:
    chooses = hand.state and hand.state.moon is None and hand.tally and hand.tally.offers_a_choice
    return bool(chooses) and hand.score is not None and _played_out(hand)


def setup_question(game: Game, earlier: Game | None) -> Question:
    """For a game with no Players or no Rules line yet. The answers of an earlier game are offered."""
    if not game.first("Players"):
        line = earlier.first("Players") if earlier else None
        return Question("Players", offer=line.text if line else "")
    line = earlier.first("Rules") if earlier and earlier.kind == game.kind else None
    return Question("Rules", offer=line.text if line else "standard")


def hand_questions(hand: HandReport) -> Iterator[Question]:
    """The question for an open hand; then, while that one is optional, the one that follows it."""
    assert hand.state and hand.tally
    if _owes_moon(hand):
        yield Question("Moon")
    elif _played_out(hand):
        # Only now is the partner asked for, since by now the whole table knows.
        yield Question("Partner" if len(hand.state.partners) > 1 else hand.tally.lacks() or "Score")
    else:
        cues = {folded(line.word) for line in hand.record.all("Cue")}
        yield from (own for own in _before_play(hand, cues) if folded(own.skipped.word) not in cues)
        yield _play(hand, hand.state)


def _before_play(hand: HandReport, cues: set[str]) -> Iterator[Question]:
    record = hand.record
    in_full = ("deal" in cues or record.first("Deal") is not None) and not record.first("Trick")
    if in_full:
        dealt = {hand.ledger.roster.seat(line.player or "", line) for line in record.all("Deal")}
        yield from (Question("Deal", name) for seat, name in enumerate(hand.names) if seat not in dealt)
        if hand.kitty.unknown and not record.first("Kitty"):
            yield Question("Kitty")
    for gap in hand.waiting:
        names = [hand.names[seat] for seat in gap.wants()]
        match gap.phase:
            case "pass" if in_full and isinstance(gap, HeartsHand) and gap.way == "scatter":
                owed = ((seat, to) for seat in gap.wants() for to in gap.owed_a_pass(seat))
                yield from (Question("Pass", hand.names[seat], to=hand.names[to]) for seat, to in owed)
            case "pass" if in_full:
                yield from (Question("Pass", name) for name in names)
            case "bid" if gap.calls or "bids" in cues:
                yield Question("Bids", names[0]) if len(names) == 1 else Question("Dealer")
            case "discard" if in_full:
                yield Question("Discard")
            case "call" if gap.contract and gap.contract.partner is None:
                yield Question("Call")
            case "joker":
                yield Question("Joker")


def _play(hand: HandReport, state: HandState) -> Question:
    position = state.position
    if state.phase == "over":
        return Question("Contract")
    if position is None or (position.leader is None and not position.trick):
        return Question("Leader", position=position)
    return Question("Trick", None if position.leader is None else hand.names[position.leader], position=position)
