"""The little that the standings need from each game."""

from collections import Counter
from hashlib import blake2b
from typing import NamedTuple

from tricklog.engine.five_hundred import score as five_hundred
from tricklog.engine.five_hundred.tally import FiveHundredTally
from tricklog.engine.hearts.score import QUEEN_POINTS
from tricklog.engine.hearts.tally import HeartsTally
from tricklog.engine.seating import less
from tricklog.record.dates import readings
from tricklog.record.keywords import HEARTS
from tricklog.record.words import folded
from tricklog.replay.report import HandReport, Report
from tricklog.replay.scoring import scored

Best = tuple[int, str]  # a contract's value, and the bid
_CORRECTIONS = ("wrong-score", "wrong-total", "wrong-tricks", "wrong-points", "wrong-winner")


class SeatResult(NamedTuple):
    """A substitute's play counts for the player who began in the seat."""

    name: str
    side: int
    total: int
    place: int
    won: bool
    feats: Counter[str]
    shared: Counter[str]  # those of its feats that are known only by side, and so are the partner's too
    best: Best | None


class GameResult(NamedTuple):
    source: str
    kind: str | None  # None if the game could not be replayed
    occasion: str = ""
    round: str = ""
    table: str = ""
    seats: tuple[SeatResult, ...] = ()
    finished: bool = False
    corrected: bool = False
    unsettled: bool = False
    fingerprint: bytes = b""


class _Feats(NamedTuple):
    all: Counter[str]
    shared: Counter[str]
    made: list[Best]


def game_result(report: Report) -> GameResult:
    game = report.game
    source = f"{game.file} game {game.number}"
    if not report.rules:
        return GameResult(source, None)
    hands = [hand for hand in report.hands if hand.counted]
    feats = [_Feats(Counter(), Counter(), []) for _ in report.players]
    for hand in hands:
        if isinstance(hand.tally, HeartsTally):
            _hearts_feats(hand, hand.tally, feats)
        elif hand.tally:
            _contract_feats(report, hand, hand.tally, feats)

    # A winner comes first even on a lower total, as when the declaring side goes out.
    sign = 1 if game.kind == HEARTS else -1
    keys = [(side not in report.progress.winners, sign * total) for side, total in enumerate(report.best_totals)]
    seats = tuple(
        SeatResult(
            name,
            side,
            report.best_totals[side],
            sorted(keys).index(keys[side]) + 1,
            not keys[side][0],
            own.all,
            own.shared,
            max(own.made, default=None),
        )
        for seat, (name, own) in enumerate(zip(report.players, feats, strict=True))
        for side in [report.seating.side(seat)]
    )
    errors = [found.code for found in report.findings if found.severity == "error"]
    guessed = any(hand.basis == "written" and any(f.code == "wrong-score" for f in hand.findings) for hand in hands)
    corrected = any(code in _CORRECTIONS for code in errors) or any(
        h.basis == "ruling" and h.score != h.written for h in hands
    )
    unsettled = guessed or any(code not in _CORRECTIONS for code in errors) or any(hand.score is None for hand in hands)
    tags = game.tags
    days = readings(tags.get("Date", ""))
    occasion = str(days[0]) if len(days) == 1 else tags.get("Date", "")
    content = (game.kind, tuple(map(folded, report.players)), [hand.score for hand in hands], report.best_totals)
    fingerprint = blake2b(repr(content).encode(), digest_size=12).digest()
    round_ = tags.get("Round", "")
    round_ = str(int(round_)) if round_.isdecimal() and len(round_) < 9 else round_
    finished = bool(report.progress.winners)
    return GameResult(
        source,
        game.kind,
        occasion,
        round_,
        tags.get("Table", ""),
        seats,
        finished,
        corrected,
        unsettled,
        fingerprint,
    )


def _hearts_feats(hand: HandReport, tally: HeartsTally, feats: list[_Feats]) -> None:
    if hand.score is None or tally.revokers:
        return
    net = less(hand.score, hand.penalties)
    outcomes = [outcome for outcome, score in scored(tally, net) if score == net]
    shooters = {outcome.shooter for outcome in outcomes}
    queens = {seat for outcome in outcomes for seat in tally.queen if outcome.points[seat] >= QUEEN_POINTS}
    for feat, seats in (("moons", shooters), ("queens", queens)):
        if len(seats) == 1 and (seat := next(iter(seats))) is not None:
            feats[seat].all[feat] += 1


def _contract_feats(report: Report, hand: HandReport, tally: FiveHundredTally, feats: list[_Feats]) -> None:
    if hand.contract is None or hand.score is None:
        return
    bid, side, declarer = hand.contract
    if bid is None or side is None:
        return
    made = (hand.score if hand.basis == "ruling" else less(hand.score, hand.penalties))[side] > 0
    outcomes = list(tally.outcomes())
    outcomes = [o for o in outcomes if tally.score(o) == less(hand.score, hand.penalties)] or outcomes
    slam = made and bool(outcomes) and all(map(five_hundred.is_slam, outcomes))
    done = Counter(contracts=1, made=int(made), slams=int(slam), miseres=int(made and bid.is_misere))
    for seat in report.seating.members(side) if declarer is None else (declarer,):
        feats[seat].all.update(done)
        feats[seat].shared.update(done if declarer is None else ())
        feats[seat].made.extend([(five_hundred.value(bid, tally.rules), str(bid))] if made else [])
