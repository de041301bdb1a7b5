"""What a heading says of its column. All the words are in one table."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from tricklog.record.words import folded

IGNORED = "-"
WORDS = {
    "date": "date, day, night, evening, week, wk, started, played on, when",
    "round": "round, rd, rnd, r, session",
    "table": "table, tbl, tab, table name",
    "game": "game, match, g, gm, rubber",
    "kind": "game type, kind",
    "hand": "hand, hands, deal, board, h, #, no, nr, number, num, id",
    "player": "player, players, name, names, player name, full name, first name, member, members, entrant, who, pair, "
    "pairs, team, teams, side, partnership, partners, couple, loser, losers, losing team, losing pair, "
    "runner up, runners up",
    "surname": "surname, last name, family name",
    "partner": "partner, partner name, with, played with, playing with, teammate",
    "opponent": "opponent, opponents, opp, opps, oppo, opposition, versus, vs, v",
    "score": "score, scores, points, pts, hand score, hand points, game score, final score, result, for, points for, "
    "score for, our score, own score, my score",
    "against": "against, points against, score against, their score, conceded",
    "total": "total, totals, tot, total score, total points, grand total, running total, running score, running, "
    "cumulative, cumulative score, sum, check, aggregate, agg, overall",
    "won": "won, plus, gained",
    "lost": "lost, minus, set",
    "bidder": "bidder, bidders, declarer, declarers, caller, callers, maker, makers, contractor, contractors, bid by, "
    "who bid, bidding team, called by",
    "bid": "bid, bids, contract, call, winning bid, tricks bid, level",
    "suit": "suit, trump, trumps, trump suit",
    "tricks": "tricks, tricks won, tricks taken, tricks made, made, taken, took, got",
    "winner": "winner, winners, won by, winning team, winning pair",
    "comment": "note, notes, comment, comments, remark, remarks",
    "more": "more",
    IGNORED: "place, placing, position, pos, rank, ranking, margin, difference, diff, net, lead, rating, elo, average, "
    "avg, mean, best, highest, lowest, high, low, min, max, wins, win, losses, loss, draws, played, games, rounds, "
    "deals, seat, seats, time, length, duration, minutes, year, month, season, age, paid, fee, prize, handicap, moons, "
    "moon, queens, bonus, percent, %, dealer, pass, passing, club, phone, email, venue, "
    "w, l, kitty, pot, subs, raffle, hcp",
}
ROLES = {word: role for role, words in WORDS.items() for word in words.split(", ")}
OF_A_SIDE = ("score", "total", "won", "lost", "bid", "suit", "tricks")
_NUMBERED = re.compile(r"(.+?)(?: ?([0-9]{1,3})| (?:no|nr|num|number|id|[a-f]|ns|ew|one|two|three|four))")
_ORDINAL = re.compile(r"([0-9]{1,3})(?:st|nd|rd|th)?(?: (?:round|game|(hand)))?")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(rf"(\w+ )?([0-9]+[a-z]{{0,2}} {_MONTH}|{_MONTH} [0-9]+|[0-9]+[ /][0-9]+)([ /,]+[0-9]+)?")


class Column(NamedTuple):
    """`of` is the side that it belongs to. With round or hand, the column has the scores of that round or hand."""

    role: str
    of: str = ""

    def __str__(self) -> str:
        return f"{self.role}:{self.of.replace(',', '')}" if self.of else self.role

    @property
    def is_a_step(self) -> bool:
        return bool(self.of) and self.role in ("round", "hand")


def _words(heading: str) -> list[str]:
    return re.sub(r"(?<=.)#|[_.:*()\[\]-]", " ", heading).split()


@lru_cache(4096)
def plain_meaning(heading: str) -> Column | None:
    """For a heading with no side in it. A single letter is a player's initial, unless it has a number."""
    words = folded(" ".join(_words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading))))
    if words in ROLES:
        return Column(ROLES[words]) if len(words) > 1 or not words.isalpha() else None
    if found := _ORDINAL.fullmatch(words):
        return Column("hand" if found[2] else "round", str(int(found[1])))
    if (found := _NUMBERED.fullmatch(words)) and (role := ROLES.get(found[1])):
        if found[2] and role in ("round", "game", "date", "hand"):
            return Column("hand" if role == "hand" else "round", str(int(found[2])))
        return Column(role) if len(found[1]) > 1 else None
    return Column("round", heading) if _DATE.fullmatch(words) else None


def role_of(heading: str) -> str | None:
    found = plain_meaning(heading)
    return found.role if found and not found.of else None


def meaning(heading: str, names: Collection[str] = ()) -> Column | None:
    """None for what may be a side's name. `names` are known to be players', whatever else they might mean."""
    parts = [(heading[: gap.start()], heading[gap.end() :]) for gap in re.finditer(r"(?:'s)?[ _(:-]+", heading[:100])]
    # The longest word for a role is tried first, at the end and then at the start.
    parts += [(tail.rstrip(")"), head) for head, tail in reversed(parts)]
    sided = [Column(ROLES[word], side) for side, rest in parts if (word := folded(" ".join(_words(rest)))) in ROLES]
    if known := next((own for own in sided if folded(own.of) in names and own.role in OF_A_SIDE), None):
        return known
    if folded(heading) in names or (plain := plain_meaning(heading)):
        return None if folded(heading) in names else plain
    for own in sided:
        if own.of and (found := _of_something(own, heading)):
            return found
    return None


def _of_something(own: Column, heading: str) -> Column | None:
    """As in Ann score, Round 2 score, Opponents' score or Home team."""
    whose = plain_meaning(own.of.rstrip("'"))
    if whose and whose.is_a_step:
        return whose if own.role in ("score", "total") else Column(IGNORED)
    if own.role not in OF_A_SIDE:
        # A last word may be a surname, or an initial.
        is_word = whose is not None or len(heading) - len(own.of) > 4
        if not is_word or own.role not in (IGNORED, "player"):
            return None
        return whose if whose and own.role == "player" else Column(own.role)
    if whose and whose.role == "opponent":
        return Column("against" if own.role in ("score", "total") else IGNORED)
    if whose and whose.role not in ("player", "winner"):
        return Column(IGNORED) if whose.role in (IGNORED, "partner") else Column(own.role)
    return own
