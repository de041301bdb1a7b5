"""A player's figures beside the club's, each with what it rests on and the search that finds its hands."""

from collections.abc import Iterator
from typing import NamedTuple

from tricklog.archive.stats import Counts, Key, Stats
from tricklog.record.cards import SUIT_NAMES
from tricklog.record.keywords import HEARTS
from tricklog.record.words import counted, folded

FEW, ENOUGH_TO_RANK = 10, 40  # hands
PLACES = f"Places go by the score a hand, and nobody has one on fewer than {ENOUGH_TO_RANK} hands."
NOTE = f"A figure in brackets rests on fewer than {FEW}, and is mostly luck."
_SUITS = {**{suit: SUIT_NAMES[suit].title() for suit in "SCDH"}, "NT": "No trumps"}


class Figure(NamedTuple):
    label: str
    value: float | None  # a share, or a mean
    rests_on: int
    club: float | None
    search: dict[str, str]  # by the flags of `find`


class Section(NamedTuple):
    title: str
    is_share: bool
    unit: str
    figures: list[Figure]

    def shown(self, value: float | None, count: int = FEW) -> str:
        text = "–" if value is None else f"{value:.0%}" if self.is_share else f"{value:.1f}"
        return f"({text})" if value is not None and count < FEW else text


def sections(stats: Stats, kind: str, name: str) -> list[Section]:
    own, club = stats.players[kind, name], stats.club(kind)

    def figure(label: str, part: Key, whole: Key, like: tuple[Key, Key] | None = None, **search: str) -> Figure:
        theirs = _ratio(club, *(like or (part, whole)))
        return Figure(label, _ratio(own, part, whole), own[whole], theirs, {"only": kind, "player": name, **search})

    def scores(label: str, group: Key, **search: str) -> Figure:
        like = None if group[0] == "month" else (("all", "score"), ("all", "hands"))
        return figure(label, (*group, "score"), (*group, "hands"), like, **search)

    def among(group: str) -> list[str]:
        return sorted({key[1] for key in own if key[0] == group}, key=folded)

    contracts: list[tuple[str, Key, dict[str, str]]] = [
        ("Any bid", ("contract", "all"), {}),
        *((f"Bids of {level}", ("level", str(level)), {"contract": str(level)}) for level in range(6, 11)),
        *((words, ("suit", suit), {"contract": suit}) for suit, words in _SUITS.items()),
        ("Misère or nullo", ("misere", "all"), {"misere": "1"}),
    ]
    contracts = [
        (label, key, search | {"declarer": name})
        for label, key, search in contracts
        if club[*key, "bid"] or club[*key, "called"]
    ]
    lower = ", where less is better" if kind == HEARTS else ""
    partners = [scores(other, ("with", other), partner=other) for other in among("with")]
    months = [scores(month, ("month", month), date=month) for month in among("month")]
    found = [
        Section(f"Score a hand{lower}", False, "hands", [scores("Every hand", ("all",))]),
        Section("Games won", True, "games", [figure("Finished games", ("wins",), ("games",))._replace(search={})]),
        Section("Queens and moons", True, "hands", [
            figure("Took Q♠", ("queens",), ("queen known",), None, queen="1"),
            figure("Shot the moon", ("moons",), ("all", "hands"), None, moon="1"),
        ] if kind == HEARTS else []),
        Section("How often they bid", True, "auctions", [
            figure(label, (*key, "called"), ("auctions",))._replace(search={}) for label, key, _ in contracts
        ]),
        Section("How often they win the bidding", True, "hands", [
            *(figure(label, (*key, "bid"), ("contract known",), None, **search) for label, key, search in contracts),
        ]),
        Section("How often they make it", True, "contracts", [
            figure(label, (*key, "made"), (*key, "bid"), None, **search) for label, key, search in contracts
        ]),
        Section("Score a hand, with each partner", False, "hands", partners),
        Section("Score a hand, against each opponent", False, "hands", [
            scores(other, ("against", other), opponent=other) for other in among("against")
        ]),
        Section("Score a hand, month by month", False, "hands", months),
    ]  # fmt: skip
    kept = (section._replace(figures=[own for own in section.figures if own.rests_on]) for section in found)
    return [section for section in kept if section.figures]


def cautions(stats: Stats) -> Iterator[str]:
    if count := stats.doubts["doubtful",]:
        yield f"There are errors in {counted(count, 'hand')}, each counted as corrected or else as written."
    if count := stats.doubts["no hands",]:
        yield f"Left out: {counted(count, 'result')} with no hands."


def _ratio(counts: Counts, part: Key, whole: Key) -> float | None:
    return counts[part] / counts[whole] if counts[whole] else None


def overview(stats: Stats) -> Iterator[tuple[str, list[list[str]]]]:
    """For each game, everyone's main figures as text, headings first. Those with too few hands have no place."""
    for kind in sorted({kind for kind, _ in stats.players}):
        sign, players = (
            1 if kind == HEARTS else -1,
            {name: own for (game, name), own in stats.players.items() if game == kind},
        )
        means = {name: _ratio(own, ("all", "score"), ("all", "hands")) or 0 for name, own in players.items()}
        ranked = [name for name, own in players.items() if own["all", "hands"] >= ENOUGH_TO_RANK]
        ranked.sort(key=lambda name: (sign * means[name], folded(name)))
        shares: dict[str, tuple[Key, Key]] = (
            {"Queens": (("queens",), ("queen known",)), "Moons": (("moons",), ("all", "hands"))}
            if kind == HEARTS
            else {
                "Declares": (("contract", "all", "bid"), ("contract known",)),
                "Makes": (("contract", "all", "made"), ("contract", "all", "bid")),
            }
        )
        places = {name: str([means[own] for own in ranked].index(means[name]) + 1) for name in ranked}
        rows = [["", "Player", "Hands", "Score a hand", *shares]]
        for name in (*ranked, *sorted(players.keys() - {*ranked}, key=folded)):
            rows.append([places.get(name, "–"), name, *_summary(players[name], shares)])
        yield kind, [*rows, ["", "The club", *_summary(stats.club(kind), shares)]]


def _summary(counts: Counts, shares: dict[str, tuple[Key, Key]]) -> list[str]:
    hands, mean = counts["all", "hands"], _ratio(counts, ("all", "score"), ("all", "hands"))
    parts = (f"{counts[part]} of {counts[whole]}" if counts[whole] else "–" for part, whole in shares.values())
    return [str(hands), Section("", False, "", []).shown(mean, hands), *parts]
