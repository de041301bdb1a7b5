"""Each movement's promises, for 4 to 60 players who come and go."""

import random
from collections import Counter
from itertools import chain, combinations, pairwise

import pytest

from tests.events.nights import names, rounds_of, toml
from tricklog.events.ranks.standings import event_standings

ROUNDS = 7


def comings_and_goings(count, least):
    chance = random.Random(count)
    moving = chance.sample(range(count), min(count - least, count // 3))
    stays = {}
    for entry in moving:
        first = chance.randint(1, 4)
        stays[entry] = (first, chance.randint(first, ROUNDS + 2))
    return stays


def sides(round_):
    return [frozenset(seat.name for seat in side) for game in round_.tables.values() for side in game.sides]


def matches(round_):
    return [frozenset(game.players) for game in round_.tables.values()]


def table_of_each_player(round_):
    return {name: table for table, players in round_.seating.items() for name in players}


def played_fairly(text, most=ROUNDS):
    """Everyone present is in one place, and nobody has a second bye or odd table before all have had one."""
    byes = Counter()
    odd_turns = Counter()
    for event, round_ in rounds_of(text, most):
        present = [name for entry in event.plan.present(round_.number) for name in entry.players]
        seated = list(chain(*round_.seating.values()))
        at_odd = [name for players in round_.seating.values() if len(players) != 4 for name in players]
        assert sorted([*seated, *round_.byes]) == sorted(present)
        assert not (round_.byes if event.plan.odd == "tables" else at_odd)
        assert len(round_.byes) < 4
        assert len(at_odd) < 7
        take_turns(byes, round_.byes, present)
        take_turns(odd_turns, at_odd, present)
        yield event, round_


def take_turns(turns, chosen, present):
    """Count a turn for each of the chosen, none of whom may have had more than anyone who was passed over."""
    assert all(turns[name] <= turns[other] for name in chosen for other in present if other not in chosen)
    turns.update(chosen)


@pytest.mark.parametrize("count", range(4, 61))
def test_rotate_repeats_no_partner_while_the_round_is_under_half_the_players(count):
    partners = set()
    for _, round_ in played_fairly(
        toml(count, stays=comings_and_goings(count, 4), odd=["byes", "tables"][count // 4 % 2])
    ):
        pairs = {side for side in sides(round_) if len(side) == 2}
        assert 2 * round_.number >= sum(map(len, sides(round_))) or not pairs & partners
        partners |= pairs


@pytest.mark.parametrize("count", [4, 8, 12, 16, 20, 24, 36])
def test_rotate_gives_4k_players_every_partner_once(count):
    rounds = [round_ for _, round_ in played_fairly(toml(count), count - 1)]
    assert len({side for round_ in rounds for side in sides(round_)}) == count * (count - 1) // 2
    met = Counter(two for round_ in rounds for table in matches(round_) for two in combinations(sorted(table), 2))
    assert set(met.values()) == {3} if count <= 16 else max(met.values()) <= 5


@pytest.mark.parametrize(("game", "count", "most"), [("500", 40, 1), ("Hearts", 32, 1), ("500", 22, 2)])
def test_rotate_spreads_the_meetings_of_a_night(game, count, most):
    rounds = [round_ for _, round_ in played_fairly(toml(count, game, rounds=6))]
    met = Counter(two for round_ in rounds for table in matches(round_) for two in combinations(sorted(table), 2))
    assert max(met.values()) <= most


@pytest.mark.parametrize("count", range(4, 61))
def test_the_movements_with_results_are_fair_as_players_come_and_go(count):
    movement, game = [("progressive", "500"), ("up-and-down", "Hearts"), ("swiss", "Hearts")][count % 3]
    text = toml(
        count, game, stays=comings_and_goings(count, 4), movement=movement, odd=["byes", "tables"][count // 4 % 2]
    )
    assert len(list(played_fairly(text))) == ROUNDS


@pytest.mark.parametrize("movement", ["progressive", "up-and-down"])
@pytest.mark.parametrize("movers", ["winners", "losers"])
@pytest.mark.parametrize(("game", "count"), [("500", 4), ("500", 8), ("500", 22), ("Hearts", 13), ("500", 60)])
def test_two_move_from_each_table_and_part(movement, movers, game, count):
    rounds = [round_ for _, round_ in played_fairly(toml(count, game, movement=movement, movers=movers), 4)]
    for before, after in pairwise(rounds):
        at = table_of_each_player(after)
        tables = len(before.tables)
        for table, game in before.tables.items():
            best = sorted(game.seats, key=lambda seat: seat.place * (1 if movers == "winners" else -1))
            up = table % tables + 1
            down = (table - 2) % tables + 1
            due = Counter([up, up if movement == "progressive" else down])
            assert all(at.get(seat.name, table) == table for seat in best[2:])
            assert Counter(at[seat.name] for seat in best[:2] if seat.name in at) <= due
        assert not {side for side in sides(before) if len(side) == 2} & {*sides(after)}


@pytest.mark.parametrize("count", [*range(2, 14), 21, 30])
def test_round_robin_has_each_meet_each_once_in_the_fewest_rounds(count):
    rounds = [round_ for _, round_ in played_fairly(toml(count, pairs=True), 99)]
    played = [match for round_ in rounds for match in matches(round_)]
    assert (len(rounds), len(played), len(set(played))) == (count - 1 + count % 2, *[count * (count - 1) // 2] * 2)


@pytest.mark.parametrize("count", [4, 5, 6, 9, 14])
def test_round_robin_with_a_latecomer_and_a_leaver(count):
    text = toml(count, pairs=True, stays={0: (2, 99), 1: (1, 2)})
    played = [match for _, round_ in rounds_of(text, 99) for match in matches(round_)]
    assert len(played) == len(set(played))
    assert sum(names(4)[2] not in match for match in played) == (count - 1) * (count - 2) // 2


@pytest.mark.parametrize("count", range(2, 31))
def test_swiss_has_no_rematch_that_can_be_avoided_and_the_lowest_has_the_bye(count):
    played = set()
    order = []
    had_a_bye = set()
    for event, round_ in played_fairly(toml(count, pairs=True, movement="swiss", stays=comings_and_goings(count, 2))):
        assert round_.number > len(round_.tables) or not played & {*matches(round_)}
        played |= {*matches(round_)}
        due = [
            entrant
            for entrant in order
            if entrant.players[0] not in had_a_bye and event.plan.entry_of(entrant.name).plays_in(round_.number)
        ]
        if resting := next((entrant for entrant in due if entrant.players[0] in round_.byes), None):
            assert resting.place == due[-1].place
        had_a_bye |= {*round_.byes}
        order = event_standings(event).rankings[0].entrants


def test_swiss_has_the_nearest_meet():
    (event, _), (_, second) = rounds_of(toml(8, "Hearts", movement="swiss"), 2)
    order = event_standings(event).rankings[0].entrants
    places = {entrant.name: entrant.place for entrant in order}
    assert max(map(places.get, second.seating[1])) <= min(map(places.get, second.seating[2]))


@pytest.mark.parametrize(
    ("pairs", "count"), [*((True, n) for n in range(2, 31, 2)), (True, 5), *((False, n) for n in range(4, 61, 3))]
)
def test_in_a_knockout_that_the_seeds_win_the_best_meet_last(pairs, count):
    everyone = names(count * (1 + pairs))

    def result(game):
        return f"Final: {' '.join(str(everyone.index(side[0].name) * (-10 if pairs else 1)) for side in game.sides)}\n"

    played = list(rounds_of(toml(count, "500" if pairs else "Hearts", pairs, movement="knockout"), 9, result))
    first, *later = [round_ for _, round_ in played]
    event, last = played[-1]
    assert matches(last) == [frozenset(everyone[:4])] and event.is_over
    assert list(first.byes) == everyone[: len(first.byes)]
    assert not any(round_.byes for round_ in later)
    ranked = event_standings(event).rankings[0].entrants
    rounds_played = [entrant.games + len(entrant.byes) for entrant in ranked]
    assert ranked[0].players[0] == "Ann" and rounds_played == sorted(rounds_played, reverse=True)


def test_the_best_of_a_round_robin_go_on_to_finals():
    played = list(rounds_of(toml(6, pairs=True, finals=4), 99))
    best = [entrant.players for entrant in event_standings(played[4][0]).rankings[0].entrants]
    assert [len(round_.tables) for _, round_ in played] == [3, 3, 3, 3, 3, 2, 1]
    assert matches(played[5][1]) == [frozenset(best[0] + best[3]), frozenset(best[1] + best[2])]
    winner = {seat.name for seat in played[6][1].tables[1].seats if seat.won}
    assert {*event_standings(played[6][0]).rankings[0].entrants[0].players} == winner
