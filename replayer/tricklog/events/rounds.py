"""Sort an event's records into rounds and tables. A result stands in for the empty record that was drawn."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tricklog.engine.games import GAMES
from tricklog.events.results import GameResult, SeatResult
from tricklog.record.problems import Problem
from tricklog.record.words import listed


@dataclass
class Round:
    number: int
    tables: dict[int, GameResult] = field(default_factory=dict)  # the game at each: an empty record until it begins
    byes: tuple[str, ...] = ()
    drawn: list[GameResult] = field(default_factory=list)  # the empty records, the byes' included
    played: list[GameResult] = field(default_factory=list)  # all that count

    @property
    def outstanding(self) -> list[int]:
        return [number for number, game in self.tables.items() if not game.finished]

    @property
    def has_a_result(self) -> bool:
        return any(game.has_result for game in self.played)

    @property
    def seating(self) -> dict[int, tuple[str, ...]]:
        return {number: game.players for number, game in self.tables.items()}

    @property
    def placed(self) -> set[str]:
        """The players who have a seat or a bye."""
        return {*self.byes, *(name for game in self.tables.values() for name in game.players)}


def rounds_of(results: list[GameResult], warnings: list[Problem]) -> dict[int, Round]:
    """It adds to `warnings` whatever does not fit."""
    by_round: dict[int, list[GameResult]] = {}
    for game in results:
        if game.round.isdecimal():
            by_round.setdefault(int(game.round), []).append(game)
    return {number: _round(number, by_round[number], warnings) for number in sorted(by_round)}


def _round(number: int, records: list[GameResult], warnings: list[Problem]) -> Round:
    games = [game for game in records if game.kind]
    builder = _RoundBuilder(number, [game for game in games if not game.begun], warnings)
    # Those that name their table go first, so that the others take numbers that are free.
    for game in sorted((game for game in games if game.begun), key=lambda game: not game.table.isdecimal()):
        builder.add(game)
    builder.seat_the_cards()
    builder.set_byes(games)
    round_ = builder.round
    _keep_the_drawn_files(round_)
    # A record that cannot be replayed keeps its table waiting.
    spoilt = {int(game.table): game for game in records if not game.kind and game.table.isdecimal()}
    round_.tables = dict(sorted((spoilt | round_.tables).items()))
    return round_


class _RoundBuilder:
    """A round as it was drawn, to which its results are added."""

    def __init__(self, number: int, drawn: list[GameResult], warnings: list[Problem]) -> None:
        tables = {int(game.table): game for game in drawn if game.seats and game.table.isdecimal()}
        self.round = Round(number, tables=tables, drawn=drawn)
        self._warnings = warnings
        self._table_of_players = {frozenset(game.players): table for table, game in tables.items()}
        self._drawn_byes = {name for game in drawn for name in game.byes}
        self._cards: dict[str, GameResult] = {}  # score cards that are at no table yet, by their first player

    def add(self, game: GameResult) -> None:
        if game.is_a_card:
            self._add_card(game)
        else:
            self._add_game(game)

    def _add_card(self, card: GameResult) -> None:
        seat = card.seats[0]
        if seat.total == 0 and seat.name in self._drawn_byes:
            return  # a nought is how a sheet shows a bye
        first_card = self._cards.setdefault(seat.name, card)
        if first_card.fingerprint != card.fingerprint:
            self._warn(f"{seat.name} has two scores for round {self.round.number}, and both count")
            self.round.played.append(card)

    def _add_game(self, game: GameResult) -> None:
        round_ = self.round
        table = self._table_for(game)
        earlier = round_.tables.get(table)
        if earlier is None or not earlier.begun:
            round_.tables[table] = game
            round_.played.append(game)
        elif earlier.file != game.file or _outcome(earlier) != _outcome(game):
            self._warn(
                f"round {round_.number}, table {table} has two results, {earlier.source} and {game.source}; "
                "both count until one is taken out"
            )
            round_.played.append(game)
        elif game.hands > earlier.hands:
            # One file gives the same result twice. The fuller counts, since its hands count for the prizes.
            round_.tables[table] = game
            round_.played[round_.played.index(earlier)] = game

    def _table_for(self, game: GameResult) -> int:
        """The one that it names, or else the one that its players are at, or else a new one."""
        players = frozenset(game.players)
        if game.table.isdecimal():
            self._table_of_players.setdefault(players, int(game.table))
            return int(game.table)
        if players not in self._table_of_players:
            self._table_of_players[players] = max(self.round.tables, default=0) + 1
        return self._table_of_players[players]

    def seat_the_cards(self) -> None:
        """Score cards do not say who played whom, but the draw does. Those that fit no table count by themselves."""
        if not self._cards:
            return
        cards = [card for card in self._cards.values() if not card.is_a_bye]
        totals = {name: card.seats[0].total for card in cards for name in card.players}
        for table, game in self.round.tables.items():
            written = [_totals_on_cards(side, totals) for side in game.sides]
            if game.begun:
                self._check_cards(table, game, written)
            else:
                self._make_game_of_cards(table, game, written)
        self.round.played += self._cards.values()

    def _check_cards(self, table: int, game: GameResult, written: list[set[int]]) -> None:
        if all(totals <= {side[0].total} for totals, side in zip(written, game.sides, strict=True)):
            self._drop_cards(game)
        else:
            self._warn_of_disagreement(table)

    def _make_game_of_cards(self, table: int, drawn: GameResult, written: list[set[int]]) -> None:
        if any(len(totals) > 1 for totals in written):
            self._warn_of_disagreement(table)
        elif all(written):
            card = next(self._cards[name] for name in drawn.players if name in self._cards)
            game = _game_of_cards(drawn, table, card, [total for [total] in written])
            self.round.tables[table] = game
            self.round.played.append(game)
            self._drop_cards(game)

    def _drop_cards(self, game: GameResult) -> None:
        for name in game.players:
            self._cards.pop(name, None)

    def set_byes(self, games: list[GameResult]) -> None:
        """Call it once every result is in, since a player who has a score has no bye."""
        byes: list[str] = []
        for game in games:
            byes += game.players if game.is_a_bye else game.byes
        if not byes:
            return
        playing = {name for game in self.round.played if not game.is_a_bye for name in game.players}
        if both := sorted(self._drawn_byes & playing):
            self._warn(f"round {self.round.number} has both a bye and a score for {listed(both)}; the score counts")
        self.round.byes = tuple(name for name in dict.fromkeys(byes) if name not in playing)

    def _warn_of_disagreement(self, table: int) -> None:
        self._warn(f"the scores for round {self.round.number}, table {table} do not agree, and all of them count")

    def _warn(self, statement: str) -> None:
        self._warnings.append(Problem(statement))


def _keep_the_drawn_files(round_: Round) -> None:
    """A result that stands in takes the address of the drawn record, since that is the file that the table writes to.

    A finished result in a sheet keeps its address, since it is corrected in the sheet.
    """
    for record in round_.drawn:
        game = round_.tables.get(int(record.table)) if record.table.isdecimal() else None
        if game and game.begun and (game.is_alone_in_its_file or not game.finished):
            round_.tables[int(record.table)] = game._replace(file=record.file, number=record.number)


def _outcome(game: GameResult) -> set[tuple[frozenset[str], int, bool]]:
    return {(frozenset(seat.name for seat in side), side[0].total, side[0].won) for side in game.sides}


def _totals_on_cards(side: list[SeatResult], totals: Mapping[str, int]) -> set[int]:
    return {totals[seat.name] for seat in side if seat.name in totals}


def _game_of_cards(drawn: GameResult, table: int, card: GameResult, totals: list[int]) -> GameResult:
    """The drawn table with these totals for its sides, as if it were written where this card is."""
    assert drawn.kind
    best_first = sorted(totals, reverse=GAMES[drawn.kind].penalty_sign < 0)
    seats = []
    for seat in drawn.seats:
        place = best_first.index(totals[seat.side]) + 1
        seats.append(seat._replace(total=totals[seat.side], place=place, won=place == 1))
    return card._replace(
        seats=tuple(seats),
        table=str(table),
        finished=True,
        is_from_cards=True,
        is_alone_in_its_file=False,
        fingerprint=repr(totals).encode(),
    )
