"""Playing and recording, an action at a time."""

import random
import time
from pathlib import Path

import tricklog
from benchmarks.archives import PLAYERS, long_game
from benchmarks.measure import python, row
from benchmarks.measure import tricklog as command


def _random_play(kind: str, hands: int, one_game: bool = False) -> tuple[int, float]:
    """The actions, and the seconds that they took."""
    chance, actions, hand, started = random.Random(1), 0, None, time.perf_counter()
    for seed in range(hands):
        hand = hand.next_deal(seed) if hand and one_game else tricklog.deal(kind, PLAYERS, "target=off", seed)
        while hand.turn:
            hand, actions = hand.after(chance.choice(hand.legal_actions())), actions + 1
    return actions, time.perf_counter() - started


def _random_chess(games: int) -> tuple[int, float]:
    import chess

    chance, moves, started = random.Random(1), 0, time.perf_counter()
    for _ in range(games):
        board = chess.Board()
        while len(board.move_stack) < 80 and (legal := list(board.legal_moves)):
            board.push(chance.choice(legal))
            moves += 1
    return moves, time.perf_counter() - started


def bots(_: Path) -> None:
    rounds = [(_random_chess(200), _random_play("Hearts", 500), _random_play("500", 500)) for _ in range(5)]
    chess, *ours = (max(count / seconds for count, seconds in runs) for runs in zip(*rounds, strict=True))
    for kind, rate in zip(("Hearts", "Five Hundred"), ours, strict=True):
        result = f"{rate:,.0f} actions/s; python-chess {chess:,.0f} moves/s; {rate / chess:.2f}×"
        row(f"random play of {kind} through the API", result, "2×", rate >= 2 * chess)


def entries(folder: Path) -> None:
    def recorded(hands: int) -> float:
        text = long_game(folder / "typed.tgn", hands).read_text("utf-8")
        return python(*command("record", folder / f"recorded{hands}.tgn"), typed=text).seconds

    for figure, small, large in (
        ("`next_deal`, 300 → 3,000 deals", _random_play("Hearts", 300, True)[1], _random_play("Hearts", 3000, True)[1]),
        ("`record`, 30 → 300 hands piped in", recorded(30), recorded(300)),
    ):
        row(figure, f"{small:.1f} → {large:.1f} s ({large / small:.1f}×)", "at most 12×", large <= 12 * small)
