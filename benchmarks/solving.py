"""The solver, beside DDS."""

import random
import statistics
import time
from collections import Counter
from pathlib import Path

import tricklog
from benchmarks.archives import PLAYERS, archive, played_out
from benchmarks.measure import python, row
from benchmarks.measure import tricklog as command
from tests.helpers import CORPUS
from tricklog.analysis.values import Analysis, analyse
from tricklog.cli.options import SECONDS
from tricklog.record.cards import SUITS, each
from tricklog.replaying.report import HandReport
from tricklog.solver.solver import get_ready

HANDS = 100
HEARTS_HANDS = 31


def _hand(kind: str, seed: int) -> HandReport:
    return tricklog.replay(played_out(tricklog.deal(kind, PLAYERS, "", seed), random.Random(seed)).record()).hands[0]


def _ours(hand: HandReport) -> tuple[float, list[dict[int, int]]]:
    started = time.perf_counter()
    analysis, values, guess = Analysis(hand), [], 0
    solver = analysis.solver(analysis.goal_at(hand.steps[0].position))
    for step in reversed(hand.steps):
        gains = solver.gains(step.position, guess)
        guess = gains[step.face]
        values.append({face.cards: gain for face, gain in gains.items()})
    return time.perf_counter() - started, values[::-1]


def _dds(hand: HandReport) -> tuple[float, list[dict[int, int]]]:
    """Each suit's cards are renumbered from the ace down, which makes the hand a bridge ending."""
    from endplay.dds import solve_board
    from endplay.types import Card, Deal, Denom, Player

    start = hand.steps[0].position
    dealt = sum(holding.known for holding in start.holdings)
    cards = {}
    for suit, own in start.play.suits.items():
        order = sorted(each(own & dealt), key=start.play.strengths(own).get, reverse=True)
        cards |= {card: Card(suit + rank) for card, rank in zip(order, "AKQJT98765432", strict=False)}
    back = {(card.suit, card.rank): ours for ours, card in cards.items()}
    deal = Deal(first=Player(start.leader), trump=Denom(list(SUITS).index(hand.declared.bid.trumps)))
    for seat, holding in enumerate(start.holdings):
        deal[Player(seat)].extend(cards[card] for card in each(holding.known))
    seconds, values = 0.0, []
    for _, position, face, *_ in hand.steps:
        started = time.perf_counter()
        board = solve_board(deal)
        seconds += time.perf_counter() - started
        left, declaring = 11 - position.number, position.turn % 2 == hand.declared.side
        values.append({back[card.suit, card.rank]: tricks if declaring else left - tricks for card, tricks in board})
        deal.play(cards[face.cards])
    return seconds, values


def five_hundred(_: Path) -> None:
    get_ready()
    ours, theirs, agreed = [], [], 0
    for hand in (_hand("Five Hundred", seed) for seed in range(HANDS)):
        (mine, values), (dds, expected) = _ours(hand), _dds(hand)
        ours.append(mine * 1000)
        theirs.append(dds * 1000)
        agreed += values == expected
    for name, average in (("mean", statistics.mean), ("median", statistics.median)):
        ratio = average(ours) / average(theirs)
        result = f"{average(ours):.0f} ms; DDS {average(theirs):.1f} ms; {ratio:.1f}×"
        row(f"every legal card at all 40 plays, {name} hand", result, "at most 2×", ratio <= 2)
    row("hands in which every value is the same as DDS's", f"{agreed} of {HANDS}", "all", agreed == HANDS)


def budget(_: Path) -> None:
    cost = python(*command("check", "--ignore", "revoke", CORPUS / "faults/not-solved.tgn"))
    row("`check` of a revoke that takes the solver's whole budget", f"{cost.seconds:.0f} s", "about 20 s")


def hearts(folder: Path) -> None:
    tricks = [len(analyse(_hand("Hearts", seed), SECONDS).plays) // 4 for seed in range(HEARTS_HANDS)]
    spread = ", ".join(f"{count} at {depth}" for depth, count in sorted(Counter(tricks).items()))
    median = statistics.median(tricks)
    row(
        f"Hearts tricks solved in {SECONDS:g} s, {HEARTS_HANDS} hands",
        f"median {median}; {spread}",
        "median 10",
        median >= 10,
    )
    peak = python(*command("analyse", "--hand", 1, "--time", 15, archive(folder / "a.tgn", "Hearts", 8))).megabytes
    row("peak memory of `analyse`", f"{peak:.0f} MB", "under 500 MB", peak < 500)
