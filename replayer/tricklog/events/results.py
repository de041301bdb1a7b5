"""The little that the standings need from each game."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from tricklog.events.feats import Best, Feat, feats
from tricklog.events.play import GamePlay, digest, play_of
from tricklog.formats.labels import names_a_day, plain_label
from tricklog.record.dates import readings
from tricklog.record.keywords import ASIDES
from tricklog.record.lines import Game
from tricklog.record.players import split_names
from tricklog.record.problems import Problem
from tricklog.record.words import folded
from tricklog.replaying.doubt import game_is_in_doubt, is_correctable
from tricklog.replaying.report import Report
from tricklog.store.saved_reports import is_exported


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
    file: str
    number: int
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
    unread: tuple[Problem, ...] = ()  # the parts of its sheet that were not read
    kind_is_guessed: bool = False
    hands: int = 0
    begun: bool = True  # a draw's record has only its header
    blank: bool = False  # and if nobody has written a word in it, it may be drawn again
    byes: tuple[str, ...] = ()
    is_from_cards: bool = False  # put together from its players' score cards
    event: str = ""
    play: GamePlay = GamePlay()
    is_exported: bool = False  # a hand that `find` wrote out
    lone_hand: int | None = None  # the number of its only hand, if it has no Final or Winner line
    is_alone_in_its_file: bool = False  # which is in the notation; only an event's results say

    @property
    def source(self) -> str:
        return f"{self.file} game {self.number}"

    @property
    def has_result(self) -> bool:
        return self.finished or self.is_a_card

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def winners(self) -> list[str]:
        """Who would move up: the side that won, or of single players the best two."""
        best = 1 if len(self.sides) < len(self.seats) else 2
        return sorted(seat.name for seat in self.seats if seat.place <= best) if self.finished else []

    @property
    def sides(self) -> list[list[SeatResult]]:
        return [[seat for seat in self.seats if seat.side == side] for side in sorted({s.side for s in self.seats})]

    def renamed(self, name: Callable[[str], str]) -> "GameResult":
        seats = tuple(own if (new := name(own.name)) == own.name else own._replace(name=new) for own in self.seats)
        return (
            self if seats == self.seats and not self.byes else self._replace(seats=seats, byes=(*map(name, self.byes),))
        )

    @property
    def is_a_card(self) -> bool:
        """One side's score, with no way to tell who won."""
        return bool(self.seats) and not (self.seats[-1].side or any(seat.side for seat in self.seats))

    @property
    def is_a_bye(self) -> bool:
        return self.table.lower() == "bye" and self.is_a_card


def is_only_drawn(game: Game) -> bool:
    """A table's record with nothing in it yet, or a round's byes."""
    return bool(game.kind and not (game.hands or game.footer or game.first("Start") or game.first("Unreadable")))


def game_result(report: Report) -> GameResult:
    game = report.game
    tags = game.tags
    days = readings(tags.get("Date", ""))
    occasion = str(days[0]) if len(days) == 1 else tags.get("Date", "")
    named = GameResult(
        file=game.file,
        number=game.number,
        kind=None,
        occasion=occasion,
        round=plain_label("Round", tags.get("Round", "")),
        table=plain_label("Table", tags.get("Table", "")),
        event=tags.get("Event", ""),
        is_exported=is_exported(game),
    )
    if not report.rules:
        drawn = re.search(r"round-([0-9]{1,3})-table-([0-9]{1,4})\.tgn$", game.file)
        return named._replace(round=drawn[1], table=drawn[2]) if drawn and not named.round else named
    if is_only_drawn(game):
        blank = not any(line.keyword in ASIDES for line in game.header)
        seats = tuple(_seat_result(report, seat, [1] * len(report.players), []) for seat in report.seating.seats)
        byes = tuple(split_names(tags.get("Bye") or tags.get("Byes", "")))
        return named._replace(
            kind=game.kind, seats=seats if game.first("Players") else (), begun=False, blank=blank, byes=byes
        )
    hands = [hand for hand in report.hands if hand.counted]
    done = [feat for hand in hands for feat in feats(hand)]
    # A winner comes first even on a lower total, as when the declaring side goes out.
    sign = report.rules.penalty_sign
    keys = [(side not in report.progress.winners, sign * total) for side, total in enumerate(report.best_totals)]
    places = [sorted(keys).index(key) + 1 for key in keys]
    seats = tuple(
        _seat_result(report, seat, places, [f for f in done if seat in f.seats]) for seat in report.seating.seats
    )
    is_overruled = any(hand.basis == "ruling" and hand.score != hand.written for hand in hands)
    corrected = is_overruled or any(map(is_correctable, report.findings))
    content = (game.kind, tuple(map(folded, report.players)), [hand.score for hand in hands], report.best_totals)
    play = play_of(report)
    deals = [hand.cards for hand in play.hands if hand.cards]
    left_out = len(report.hands) - len(hands)
    return named._replace(
        kind=game.kind,
        seats=seats,
        finished=bool(report.progress.winners),
        corrected=corrected,
        unsettled=game_is_in_doubt(report),
        fingerprint=digest(content),
        cards=digest(deals) if deals else b"",
        play=play,
        lone_hand=lone_hand(game),
        left_out=left_out,
        unread=tuple(problem.introduced(game.file) for problem in game.import_problems if problem.kind == "not-read"),
        kind_is_guessed=any(problem.kind == "guessed-game" for problem in game.import_problems),
        hands=len(hands),
    )


def lone_hand(game: Game) -> int | None:
    return game.hands[0].number if len(game.hands) == 1 and not game.footer else None


def on_its_date(game: GameResult) -> GameResult:
    """With a round that is really a date as its date."""
    if game.occasion or not names_a_day(game.round):
        return game
    days = readings(game.round)
    return game._replace(occasion=str(days[0]) if len(days) == 1 else game.round, round="")


def _seat_result(report: Report, seat: int, places: list[int], done: list[Feat]) -> SeatResult:
    side, won = report.seating.side(seat), report.players[seat] in report.winners
    counts = sum((feat.counts for feat in done), Counter[str]())
    shared = sum((feat.counts for feat in done if len(feat.seats) > 1), Counter[str]())
    best = max((feat.made for feat in done if feat.made), default=None)
    return SeatResult(report.players[seat], side, report.best_totals[side], places[side], won, counts, shared, best)
