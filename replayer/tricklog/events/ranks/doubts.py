"""Signs that the games given are not the games that were played."""

from collections.abc import Iterator
from typing import NamedTuple

from tricklog.events.names import near_names
from tricklog.events.results import GameResult
from tricklog.record.findings import Fact, fact
from tricklog.record.problems import Problem
from tricklog.record.words import counted, folded

_MOST_OF_A_KIND = 10
_MOST_SITTINGS = 100  # that are remembered for each player
_MOST_COMPARED = 20  # of games with the same players and scores


class _Marks(NamedTuple):
    """What can tell apart two games with the same players and scores. Any may be empty."""

    date: str
    round: str
    cards: bytes

    def fit(self, other: "_Marks") -> bool:
        return all(
            not mark or not other_mark or mark == other_mark for mark, other_mark in zip(self, other, strict=True)
        )


class _Seat(NamedTuple):
    table: str
    source: str


class Doubts:
    """Call `see` for each game, and then `warnings`."""

    def __init__(self) -> None:
        self._by_kind: dict[str, list[Problem]] = {}
        self._sources: dict[bytes, dict[_Marks, str]] = {}  # of the games with each fingerprint
        self._first_seats: dict[tuple[str | None, str, str, str], _Seat] = {}  # by game, date, round and folded name
        self._spellings: dict[str, str] = {}  # by folded name
        self._sittings: dict[str, set[object]] = {}  # the rounds or games that each player was in, by folded name

    def see(self, game: GameResult) -> None:
        if game.kind is None:
            self._warn("games left out", f"{game.source} cannot be replayed, and is left out", fact("check"))
            return
        self._note_what_is_left_out(game)
        twin = self._twin(game)
        if twin:
            self._warn("repeated games", f"{game.source} seems to be the same game as {twin}; both are counted")
        has_seats_in_a_round = game.round and not twin and not game.is_a_bye
        here = _Seat(game.table, game.source)
        for seat in game.seats:
            key = folded(seat.name)
            self._spellings.setdefault(key, seat.name)
            self._note_sitting(key, game)
            if has_seats_in_a_round:
                first = self._first_seats.setdefault((game.kind, game.occasion, game.round, key), here)
                if first.source != here.source:
                    self._check_second_seat(seat.name, game.round, first, here)

    def warnings(self) -> Iterator[Problem]:
        for name, other in self._near_names():
            self._warn("near names", f"{name} and {other} are ranked apart, but may be one player")
        for kind, problems in self._by_kind.items():
            yield from problems[:_MOST_OF_A_KIND]
            if len(problems) > _MOST_OF_A_KIND:
                yield Problem(f"and {len(problems) - _MOST_OF_A_KIND} more {kind}")

    def _warn(self, kind: str, statement: str, hint: Fact | None = None) -> None:
        self._by_kind.setdefault(kind, []).append(Problem(statement, hint))

    def _note_what_is_left_out(self, game: GameResult) -> None:
        if game.unread:
            known = self._by_kind.setdefault("parts of sheets not read", [])
            known += [problem for problem in game.unread if problem not in known]
        if game.left_out:
            statement = f"{game.source}: {counted(game.left_out, 'hand')} after the end of the game left out"
            self._warn("games that went on", statement, fact("played-on"))

    def _twin(self, game: GameResult) -> str | None:
        """An earlier game with the same players and scores, unless its round, date or deals say otherwise."""
        if game.is_a_card and not game.round:
            return None  # a player may well have one score twice
        sources = self._sources.setdefault(game.fingerprint, {})
        marks = _Marks(game.occasion, game.round, game.cards)
        if len(sources) < _MOST_COMPARED:
            for earlier_marks, source in sources.items():
                if marks.fit(earlier_marks):
                    return source
        twin = sources.get(marks)
        sources.setdefault(marks, game.source)
        return twin

    def _note_sitting(self, key: str, game: GameResult) -> None:
        sittings = self._sittings.setdefault(key, set())
        if len(sittings) < _MOST_SITTINGS:
            sittings.add((game.occasion, game.round) if game.round else game.fingerprint)

    def _check_second_seat(self, name: str, round_: str, first: _Seat, second: _Seat) -> None:
        if not (first.table and second.table):
            where = f"{first.source} and {second.source}"
        elif first.table != second.table:
            where = f"tables {first.table} and {second.table}"
        else:
            return
        self._warn("double seats", f"{name} is at two tables in round {round_}: {where}")

    def _near_names(self) -> Iterator[tuple[str, str]]:
        """Those that never played at the same time."""
        for key, other in near_names(self._spellings):
            if self._sittings[key].isdisjoint(self._sittings[other]):
                yield self._spellings[key], self._spellings[other]
