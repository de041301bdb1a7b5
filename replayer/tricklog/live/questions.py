"""What the recorder asks next. It follows from the record, so a restart asks the same."""

import re
from itertools import islice
from typing import NamedTuple

from tricklog.engine.five_hundred import play as five_hundred
from tricklog.engine.hearts import play as hearts
from tricklog.engine.hearts.tally import HeartsTally
from tricklog.engine.holding import Holding
from tricklog.engine.play import TrickRules
from tricklog.record.cards import ANY, Face, show
from tricklog.record.keywords import HEARTS
from tricklog.record.lines import Line
from tricklog.record.players import Seat
from tricklog.replay.impossible import IMPOSSIBLE, deal_sizes
from tricklog.replay.report import HandReport, Report
from tricklog.replay.scoring import scored

# A leader who has been named, and whose card is still to come, is kept in a remark.
TO_LEAD = re.compile("(.+) to lead")
CLOSED = "no more of this hand"


class Question(NamedTuple):
    wants: str  # the keyword of the line that the answer makes, or Leader
    prompt: str
    player: str | None = None
    offer: str = ""  # what Enter alone answers
    trick: int | None = None
    so_far: tuple[Face, ...] = ()
    play: TrickRules | None = None


def open_hand(report: Report) -> HandReport | None:
    """The hand that is being entered, if one is."""
    game = report.game
    if not report.hands or game.footer or report.hands[-1].record is not game.hands[-1]:
        return None
    hand = report.hands[-1]
    return None if _is_over(hand) else hand


def _is_over(hand: HandReport) -> bool:
    record = hand.record
    if not hand.replayed or any(found.code in IMPOSSIBLE for found in hand.findings):
        return True
    if any(line.keyword in ("Score", "Ruling", "Total") or line.remark == CLOSED for line in record.lines):
        return True
    if hand.score is None or _bidding(hand) or _owes_moon(hand):
        return False
    return _played_out(hand) or not hand.tricks


def _bidding(hand: HandReport) -> bool:
    moved_on = any(hand.record.first(keyword) for keyword in ("Contract", "Discard", "Trick", "Tricks"))
    return hand.auction is not None and hand.auction.turn is not None and not moved_on


def _played_out(hand: HandReport) -> bool:
    return bool(hand.end and hand.end.over) or any(hand.record.first(k) for k in ("Tricks", "Points", "Claim"))


def _owes_moon(hand: HandReport) -> bool:
    tally = hand.tally
    if not isinstance(tally, HeartsTally) or tally.rules["moon"] != "choice" or hand.record.first("Moon"):
        return False
    return hand.score is not None and _played_out(hand) and next(scored(tally))[0].shooter is not None


def next_number(report: Report) -> int:
    last = report.game.hands[-1] if report.game.hands else None
    return 1 if last is None else last.number + (not last.first("Misdeal"))


def game_is_open(report: Report) -> bool:
    return report.rules is not None and (open_hand(report) is not None or not report.progress.over)


def setup_question(report: Report, earlier: Report) -> Question | None:
    """`earlier` is the game whose answers are offered."""
    if not game_is_open(report):
        kind = report.game.kind or ""
        return Question("Game", f"Game, hearts or 500{f' [{kind}]' if kind else ''}? ", offer=kind)
    if report.game.hands:
        return None
    for keyword, words, default in (("Players", "Players, clockwise", ""), ("Rules", "Rules", "standard")):
        if not report.game.first(keyword):
            line = (
                earlier.game.first(keyword) if keyword == "Players" or earlier.game.kind == report.game.kind else None
            )
            offer = line.text if line else default
            return Question(keyword, f"{words}{f' [{offer}]' if offer else ''}? ", offer=offer)
    return None


def hand_question(
    report: Report, hand: HandReport, asked_for: set[str], skipped: set[tuple[str, str | None]]
) -> Question:
    """`asked_for` may hold Deal and Bids, and `skipped` the questions that Enter passed over."""
    assert report.rules
    if _owes_moon(hand):
        return Question("Moon", "A moon: add or subtract? ")
    if _played_out(hand):
        return _still_missing(report, hand)
    if not hand.record.first("Trick"):
        for question in _before_play(report, hand, asked_for):
            if (question.wants, question.player) not in skipped:
                return question
    return _trick_question(report, hand)


def _still_missing(report: Report, hand: HandReport) -> Question:
    """For a hand that is played out, and whose score is still open."""
    sides, tally = ", ".join(report.side_names), hand.tally
    if tally is None or tally.unjudged or (hand.contract is None and not isinstance(tally, HeartsTally)):
        return Question("Score", f"Score of {sides}? ")
    if not isinstance(tally, HeartsTally):
        counted = tally.counted is not None and len(tally.counted) > 1
        return Question("Score", f"Score of {sides}? ") if counted else Question("Tricks", f"Tricks of {sides}? ")
    if len({outcome.points for outcome in islice(tally.outcomes(), 50)}) > 1:
        return Question("Points", f"Points of {sides}? ")
    if tally.rules["jack"] and len(tally.jack) > 1:
        return Question("Jack", "Who took J♦? ")
    return Question("Score", f"Score of {sides}? ")


def _before_play(report: Report, hand: HandReport, asked_for: set[str]) -> list[Question]:
    rules, record = report.rules, hand.record
    assert rules and hand.table
    roster = hand.table.roster
    full = "Deal" in asked_for or record.first("Deal") is not None

    def from_each(keyword: str, words: str) -> list[Question]:
        done = {roster.seat(line.player or "", line) for line in record.lines if line.keyword == keyword}
        return [
            Question(keyword, f"{name} {words}> ", name) for seat, name in enumerate(hand.names) if seat not in done
        ]

    questions = from_each("Deal", "was dealt") if full else []
    if full and deal_sizes(rules)[2] and not record.first("Kitty") and (hand.kitty is None or hand.kitty.unknown):
        questions.append(Question("Kitty", "Kitty> "))
    if rules.game == HEARTS:
        passes = full and hearts.passes_to(rules, hand.number, 0) is not None
        return questions + (from_each("Pass", f"passes {hearts.direction(rules, hand.number)}") if passes else [])
    if hand.auction and hand.auction.turn is not None and _bidding(hand):
        name = hand.names[hand.auction.turn]
        return [*questions, Question("Bids", f"{name} calls> ", name)]
    if hand.contract is None and "Bids" in asked_for:
        barred = hand.table.barred
        first = (
            None
            if hand.dealer is None
            else next(s for i in range(1, 7) if (s := report.seating.left(hand.dealer, i)) not in barred)
        )
        return [
            *questions,
            Question("Dealer", "Who dealt? ")
            if first is None
            else Question("Bids", f"{hand.names[first]} calls> ", hand.names[first]),
        ]
    if hand.contract is None:
        return [*questions, Question("Contract", "Contract, as in ann 8h? ")]
    if full and five_hundred.exchanges(hand.contract, rules) and not record.first("Discard"):
        questions.append(Question("Discard", f"{hand.name(hand.contract.declarer)} discards> "))
    return questions


def named_leader(hand: HandReport) -> tuple[Line, Seat] | None:
    for line in reversed(hand.record.lines):
        named = TO_LEAD.fullmatch(line.remark or "") if line.keyword == "Remark" else None
        if named and named[1] in hand.names:
            return line, hand.names.index(named[1])
        if line.keyword == "Trick":
            break
    return None


def _trick_question(report: Report, hand: HandReport) -> Question:
    rules, end = report.rules, hand.end
    assert rules
    play: TrickRules
    if end:
        play, leader = end.play, end.leader
    elif hand.contract:
        play, leader = (
            five_hundred.FiveHundredPlay(rules, hand.contract),
            five_hundred.opener(hand.contract, rules, hand.dealer),
        )
    elif rules.game == HEARTS:
        pack, _, left_over = deal_sizes(rules)
        opening = hearts.opening_cards(rules, Holding(0, (pack,) * left_over))
        play = hearts.HeartsPlay(rules, opening)
        leader = hearts.opener(play, (), hand.dealer)
    else:
        return Question("Contract", "Contract, as in ann 8h? ")
    number, so_far = (end.number, end.trick) if end else (1, ())
    if named := named_leader(hand):
        leader = named[1]
    if leader is None and not so_far:
        opening = play.opening if isinstance(play, hearts.HeartsPlay) and number == 1 else ANY
        return Question(
            "Leader",
            f"Who has {show(opening)}? " if Face(opening).known else f"{number} Who led? ",
            trick=number,
            play=play,
        )
    turn = hand.name(play.order[leader][len(so_far)])
    shown = "".join(f"{face.shown} " for face in so_far)
    return Question(
        "Trick",
        f"{number} {shown}{turn}> ",
        None if leader is None else hand.names[leader],
        "",
        number,
        so_far,
        play,
    )
