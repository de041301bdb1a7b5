"""A table that only repeats the results of the others is not counted again."""

from collections import Counter

from tricklog.formats.sheets.facts import END, Facts, SideKey


def without_summaries(tables: list[list[Facts]]) -> list[int]:
    """Empty each table that is a summary, and give its place. A game's own summary becomes its final totals."""
    found = []
    for index, games in enumerate(tables if len(tables) > 1 else ()):
        others = [game for own in tables if own is not games for game in own if not game.is_a_card]
        if games and others and not any(game.has_hands for game in games) and _repeats(games, others):
            found.append(index)
            games.clear()
    return found


def _repeats(games: list[Facts], others: list[Facts]) -> bool:
    with_hands = {frozenset(own.items()): game for game in others if game.has_hands for own in _results(game)}
    twins = [with_hands.get(frozenset(_results(game)[0].items())) for game in games]
    if all(twins):
        for game, twin in zip(games, twins, strict=True):
            assert twin
            twin.tags = game.tags | twin.tags
            if game.sides.keys() == twin.sides.keys() and not any("Final" in p.numbers for p in twin.parts.values()):
                twin.parts[END] = game.parts[END]
        return True
    # Cards of players who have games of their own are the standings, even if they are added up wrongly.
    are_cards = all(game.is_a_card or len(game.sides) == 1 for game in games)
    totals, played = _sum(games), _sum(others)
    return (are_cards and totals.keys() <= played.keys()) or (len(others) > 1 and totals == played)


def _results(game: Facts) -> list[dict[str, int]]:
    """Each player's result: by the sum of the hands, and by the last row."""

    def last(side: SideKey) -> int:
        return next(filter(None, game.column(side, "Score", "Total", "Final")[-1:]), 0)

    sums = {name: sum(filter(None, game.column(side, "Score"))) for side in game.sides for name in side}
    return [*([sums] if game.has_hands else []), {name: last(side) for side in game.sides for name in side}]


def _sum(games: list[Facts]) -> dict[str, int]:
    totals: Counter[str] = Counter()
    for game in games:
        totals.update(_results(game)[0])
    return dict(totals)
