"""The little that the standings need from each game."""

from collections import Counter
from hashlib import blake2b
from typing import NamedTuple

from tricklog.events.feats import Best, Feat, feats
from tricklog.record.dates import readings
from tricklog.record.words import folded
from tricklog.replay.report import HandReport, Report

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
    cards: bytes = b""  # a digest of the deals, if any are recorded
    left_out: int = 0  # hands after the end of the game
    unread: tuple[str, ...] = ()  # notes on the parts of its sheet that were not read

    @property
    def is_a_card(self) -> bool:
        """One side's score, with no way to tell who won."""
        return bool(self.seats) and not any(seat.side for seat in self.seats)

    @property
    def is_a_bye(self) -> bool:
        return self.is_a_card and self.table.lower() == "bye"


def game_result(report: Report) -> GameResult:
    game = report.game
    source = f"{game.file} game {game.number}"
    if not report.rules:
        return GameResult(source, None)
    hands = [hand for hand in report.hands if hand.counted]
    done = [feat for hand in hands for feat in feats(hand)]
    # A winner comes first even on a lower total, as when the declaring side goes out.
    sign = report.rules.penalty_sign
    keys = [(side not in report.progress.winners, sign * total) for side, total in enumerate(report.best_totals)]
    places = [sorted(keys).index(key) + 1 for key in keys]
    seats = tuple(
        _seat_result(report, seat, places, [f for f in done if seat in f.seats]) for seat in report.seating.seats
    )
    errors = [found.code for found in report.findings if found.severity == "error"]
    guessed = any(map(_awaits_a_ruling, hands))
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
    finished, table = bool(report.progress.winners), tags.get("Table", "")
    left_out = len(report.hands) - len(hands)
    unread = tuple(f"{game.file}: {note}" for note in game.notes if note.startswith("not read: "))
    return GameResult(
        *(source, game.kind, occasion, round_, table, seats, finished, corrected, unsettled or bool(left_out)),
        *(fingerprint, _digest_of_cards(report), left_out, unread),
    )


def _digest_of_cards(report: Report) -> bytes:
    deals = [
        [own.known for own in hand.state.dealt] for hand in report.hands if hand.state and hand.record.first("Deal")
    ]
    return blake2b(repr(deals).encode(), digest_size=12).digest() if deals else b""


def _awaits_a_ruling(hand: HandReport) -> bool:
    codes = {found.code for found in hand.findings}
    if hand.basis == "ruling":
        return False
    return (
        hand.basis == "interim"
        or bool(codes & {"bad-claim", "not-solved"})
        or (hand.basis == "written" and "wrong-score" in codes)
    )


def _seat_result(report: Report, seat: int, places: list[int], done: list[Feat]) -> SeatResult:
    side, won = report.seating.side(seat), report.players[seat] in report.winners
    counts = sum((feat.counts for feat in done), Counter[str]())
    shared = sum((feat.counts for feat in done if len(feat.seats) > 1), Counter[str]())
    best = max((feat.made for feat in done if feat.made), default=None)
    return SeatResult(report.players[seat], side, report.best_totals[side], places[side], won, counts, shared, best)
