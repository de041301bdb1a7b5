"""What each player has done, as counts that add up, so that any number of games takes the same memory."""

from collections import Counter
from collections.abc import Iterable

from tricklog.archive.search import date_of, declarers, opponents_of, partners_of
from tricklog.events.club import Club
from tricklog.events.feats import feats
from tricklog.record.calls import PASS, Call
from tricklog.record.words import folded
from tricklog.replaying.report import HandReport, Report

Key = tuple[str, ...]  # such as ("level", "7", "made") or ("with", "Cy", "score")
Counts = Counter[Key]
Players = dict[tuple[str, str], Counts]  # by game and name
_NOBODY = "", ""  # counts of what the figures leave in doubt, or leave out


def counts_in(club: Club, report: Report) -> Players:
    doubtful = sum(any(own.severity == "error" for own in hand.findings) for hand in report.hands if hand.score)
    found: Players = {
        _NOBODY: Counter({("doubtful",): doubtful, ("no hands",): int(not report.hands and bool(report.final))})
    }
    month = date_of(report.game)[:7]
    for hand in (own for own in report.hands if own.counted and own.score):
        assert hand.score
        names, outcomes = [*map(club.member, hand.names)], _outcomes(hand)
        for seat, name in enumerate(names):
            own, score = found.setdefault((hand.rules.game, name), Counter()), hand.score[hand.rules.seating.side(seat)]
            groups: list[Key] = [("all",), *([("month", month)] if month else [])]
            groups += [("with", names[other]) for other in partners_of(hand, seat)]
            groups += [("against", names[other]) for other in opponents_of(hand, seat)]
            for group in groups:
                own[*group, "hands"] += 1
                own[*group, "score"] += score
            own.update(outcomes[seat])
    for name in report.players if report.winners else ():
        own = found.setdefault((report.game.kind or "", club.member(name)), Counter())
        own.update({("games",): 1, ("wins",): int(name in report.winners)})
    return found


def _outcomes(hand: HandReport) -> list[list[Key]]:
    """For each seat, what it did, and what the record could have shown of it."""
    seats, done = hand.rules.seating.seats, [*feats(hand)]
    if not hand.rules.has_contracts:
        known = [("queen known",)] if any(own.counts["queens"] for own in done) else []
        return [[*known, *((feat,) for own in done if seat in own.seats for feat in own.counts)] for seat in seats]
    bid = hand.declared.bid if hand.declared else None
    found: list[list[Key]] = [[("contract known",)] if hand.declared else [] for _ in seats]
    for seat in seats if hand.auction else ():
        calls = (item.value for caller, item in hand.auction if caller == seat and item.value != PASS)
        called = {(*kind, "called") for call in calls if isinstance(call, Call) for kind in _kinds(call)}
        found[seat] += [("auctions",), *called]
    if bid and done:
        for seat in declarers(hand):
            for kind in _kinds(bid):
                found[seat] += [(*kind, "bid"), *([(*kind, "made")] if done[0].counts["made"] else [])]
    return found


def _kinds(bid: Call) -> list[Key]:
    own: list[Key] = (
        [("misere", "all")] if bid.avoids_tricks else [("level", str(bid.tricks)), ("suit", bid.trumps or "NT")]
    )
    return [("contract", "all"), *own]


class Stats:
    def __init__(self, games: Iterable[Players] = ()) -> None:
        self.players: Players = {}
        self._spellings: dict[str, str] = {}
        self._clubs: dict[str, Counts] = {}
        for game in games:
            for (kind, name), counts in game.items():
                own = self.players.setdefault((kind, self._spelled(name)), Counter())
                for key, count in counts.items():
                    own[(key[0], self._spelled(key[1]), key[2]) if key[0] in ("with", "against") else key] += count
        self.doubts = self.players.pop(_NOBODY, Counts())

    def _spelled(self, name: str) -> str:
        """As it was first written."""
        return self._spellings.setdefault(folded(name), name)

    def of(self, name: str) -> Players:
        return {key: counts for key, counts in self.players.items() if folded(key[1]) == folded(name)}

    def club(self, kind: str) -> Counts:
        if kind not in self._clubs:
            self._clubs[kind] = whole = Counts()
            for counts in (own for (game, _), own in self.players.items() if game == kind):
                whole.update(counts)
        return self._clubs[kind]
