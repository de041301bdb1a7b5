"""A table that only repeats the results of the others is not counted again."""

from collections import Counter

from tricklog.formats.sheets.facts import END, Facts, SideKey

Results = frozenset[tuple[str, int]]  # each player's name and result


def without_summaries(tables: list[list[Facts]]) -> list[int]:
    """Empty each table that is a summary, and give its place. A game's own summary becomes its final totals."""
    places = []
    for place, games in enumerate(tables):
        if not games or any(game.has_hands for game in games):
            continue
        others = _games_elsewhere(tables, games)
        if others and (_merge_into_their_hands(games, others) or _are_standings(games, others)):
            places.append(place)
            games.clear()
    return places


def _games_elsewhere(tables: list[list[Facts]], this_table: list[Facts]) -> list[Facts]:
    return [game for games in tables if games is not this_table for game in games if not game.is_a_card]


def _merge_into_their_hands(summaries: list[Facts], others: list[Facts]) -> bool:
    """If every summary is the result of a game that has its hands, give that game its tags and final totals."""
    by_results: dict[Results, Facts] = {}
    for game in others:
        if game.has_hands:
            by_results[_sums(game)] = by_results[_last_row(game)] = game
    if not all(_last_row(summary) in by_results for summary in summaries):
        return False
    for summary in summaries:
        game = by_results[_last_row(summary)]
        game.tags = summary.tags | game.tags
        has_final = any("Final" in part.numbers for part in game.parts.values())
        if summary.sides.keys() == game.sides.keys() and not has_final:
            game.parts[END] = summary.parts[END]
    return True


def _are_standings(games: list[Facts], others: list[Facts]) -> bool:
    totals = _totals(games)
    played = _totals(others)
    # Cards of players who have games of their own are the standings, even if they are added up wrongly.
    are_cards = all(game.is_a_card or len(game.sides) == 1 for game in games)
    return (are_cards and totals.keys() <= played.keys()) or (len(others) > 1 and totals == played)


def _sums(game: Facts) -> Results:
    return _by_player({side: sum(filter(None, game.column(side, "Score"))) for side in game.sides})


def _last_row(game: Facts) -> Results:
    columns = {side: game.column(side, "Score", "Total", "Final") or [0] for side in game.sides}
    return _by_player({side: numbers[-1] or 0 for side, numbers in columns.items()})


def _by_player(results: dict[SideKey, int]) -> Results:
    return frozenset({name: result for side, result in results.items() for name in side}.items())


def _totals(games: list[Facts]) -> dict[str, int]:
    totals: Counter[str] = Counter()
    for game in games:
        totals.update(dict(_sums(game) if game.has_hands else _last_row(game)))
    return dict(totals)
