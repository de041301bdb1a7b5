"""Pair things off at the least cost."""

from collections.abc import Callable

NEVER = 10**12  # more than all other costs together


def matched(count: int, cost: Callable[[int, int], int]) -> list[tuple[int, int]]:
    """Pairs of the numbers below `count`, with as few as can be that cost NEVER.

    A minimum-weight matching takes cubic time, so it is first tried between near neighbours only.
    """
    import networkx

    reach = 8
    while True:
        graph: networkx.Graph[int] = networkx.Graph()
        near = ((a, b) for a in range(count) for b in range(a + 1, min(count, a + reach + 1)))
        graph.add_weighted_edges_from((a, b, cost(a, b)) for a, b in near)
        pairs = sorted((min(pair), max(pair)) for pair in networkx.min_weight_matching(graph))
        if reach >= count or all(cost(a, b) < NEVER for a, b in pairs):
            return pairs
        reach *= 3
