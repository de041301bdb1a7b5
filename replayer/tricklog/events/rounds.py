"""Sort an event's records into rounds and tables. A result stands in for the empty record that was drawn."""

from dataclasses import dataclass, field

from tricklog.engine.games import GAMES
from tricklog.events.results import GameResult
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


def rounds_of(results: list[GameResult], warnings: list[Problem]) -> dict[int, Round]:
    by_round: dict[int, list[GameResult]] = {}
    for game in results:
        if game.round.isdecimal():
            by_round.setdefault(int(game.round), []).append(game)
    return {number: _round(number, by_round[number], warnings) for number in sorted(by_round)}


def _round(number: int, games: list[GameResult], warnings: list[Problem]) -> Round:
    spoilt, games = [own for own in games if not own.kind], [own for own in games if own.kind]
    round_ = Round(number, drawn=[game for game in games if not game.begun])
    round_.tables = {int(game.table): game for game in round_.drawn if game.seats and game.table.isdecimal()}
    by_players = {frozenset(game.players): table for table, game in round_.tables.items()}
    cards: dict[str, GameResult] = {}
    resting = {name for game in round_.drawn for name in game.byes}
    # Those that name their table go first, so that the others take numbers that are free.
    for game in sorted((own for own in games if own.begun), key=lambda own: not own.table.isdecimal()):
        if game.is_a_card and game.seats[0].total == 0 and game.players[0] in resting:
            continue  # a nought is how a sheet shows a bye
        if game.is_a_card:
            if cards.setdefault(game.players[0], game).fingerprint != game.fingerprint:
                warnings.append(Problem(f"{game.players[0]} has two scores for round {number}, and both count"))
                round_.played.append(game)
            continue
        table = int(game.table) if game.table.isdecimal() else by_players.get(frozenset(game.players))
        table = max(round_.tables, default=0) + 1 if table is None else table
        by_players.setdefault(frozenset(game.players), table)
        there = round_.tables.get(table)
        if there is None or not there.begun:
            round_.tables[table] = game
        elif there.file == game.file and _outline(there) == _outline(game):
            if game.hands > there.hands:  # the fuller copy has the prizes in it
                round_.played[round_.played.index(there)] = round_.tables[table] = game
            continue
        else:
            warnings.append(
                Problem(
                    f"round {number}, table {table} has two results, {there.source} and {game.source}; "
                    "both count until one is taken out"
                )
            )
        round_.played.append(game)
    if cards:
        _seat_the_cards(round_, cards, warnings)
    _keep_the_drawn_files(round_)
    # A record that cannot be replayed keeps its table waiting.
    round_.tables = {int(game.table): game for game in spoilt if game.table.isdecimal()} | round_.tables
    round_.tables = dict(sorted(round_.tables.items()))
    byes = [name for game in games for name in (game.players if game.is_a_bye else game.byes)]
    playing = {name for game in round_.played if not game.is_a_bye for name in game.players}
    if scored := sorted(resting & playing):
        warnings.append(Problem(f"round {number} has both a bye and a score for {listed(scored)}; the score counts"))
    round_.byes = tuple(name for name in dict.fromkeys(byes) if name not in playing)
    return round_


def _keep_the_drawn_files(round_: Round) -> None:
    """A table writes to its `file`. Only a sheet's finished result, which is mended in the sheet, may change that."""
    for record in round_.drawn:
        game = round_.tables.get(int(record.table)) if record.table.isdecimal() else None
        if game and game.begun and (game.is_alone_in_its_file or not game.finished):
            round_.tables[int(record.table)] = game._replace(file=record.file, number=record.number)


def _outline(game: GameResult) -> set[tuple[frozenset[str], int, bool]]:
    return {(frozenset(seat.name for seat in side), side[0].total, side[0].won) for side in game.sides}


def _seat_the_cards(round_: Round, cards: dict[str, GameResult], warnings: list[Problem]) -> None:
    """Score cards do not say who played whom, but the draw does. A table's cards that agree make its game."""
    totals = {name: card.seats[0].total for card in cards.values() if not card.is_a_bye for name in card.players}
    for table, game in round_.tables.items():
        written = [{totals[seat.name] for seat in side if seat.name in totals} for side in game.sides]
        if game.begun:
            agreed = all(own <= {side[0].total} for own, side in zip(written, game.sides, strict=True))
        elif agreed := all(len(own) == 1 for own in written):
            assert game.kind
            scores = [own.pop() for own in written]
            order = sorted(scores, reverse=GAMES[game.kind].penalty_sign < 0)
            places = [order.index(score) + 1 for score in scores]
            seats = (
                own._replace(total=scores[own.side], place=places[own.side], won=places[own.side] == 1)
                for own in game.seats
            )
            source = next(cards[name] for name in game.players if name in cards)
            round_.tables[table] = source._replace(
                seats=tuple(seats),
                table=str(table),
                finished=True,
                is_from_cards=True,
                is_alone_in_its_file=False,
                fingerprint=repr(scores).encode(),
            )
            round_.played.append(round_.tables[table])
        for name in game.players if agreed else ():
            cards.pop(name, None)
        if not agreed and (game.begun or any(len(own) > 1 for own in written)):
            warnings.append(
                Problem(f"the scores for round {round_.number}, table {table} do not agree, and all of them count")
            )
    round_.played += cards.values()
