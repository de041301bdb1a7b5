"""Seeded archives of generated games."""

import random
import re
from functools import cache
from itertools import cycle, islice
from pathlib import Path

import tricklog

PLAYERS = ("Ann", "Bob", "Cy", "Dee")
HANDS_A_GAME = 8
# Larger archives repeat these games. Nothing in tricklog remembers a hand, so that makes them no quicker.
DIFFERENT_GAMES = 250


def played_out(hand: tricklog.HandInProgress, chance: random.Random) -> tricklog.HandInProgress:
    while hand.turn:
        actions = hand.legal_actions()
        if hand.phase == "bid":
            # One low suit bid, by whoever calls first.
            actions = actions[1:5] if "6S" in actions else ["pass"]
        hand = hand.after(chance.choice(actions))
    return hand


@cache
def game(kind: str, seed: int) -> str:
    chance = random.Random(seed)
    rules = "windows, target=off" if kind == "Hearts" else "target=off"
    hand = played_out(tricklog.deal(kind, PLAYERS, rules, seed), chance)
    for _ in range(HANDS_A_GAME - 1):
        hand = played_out(hand.next_deal(chance.randrange(10**9)) or hand, chance)
    header, *hands = tricklog.dumps(hand.record()).rstrip("\n").split("\n\n")
    scores = (" ".join(map(str, own.score or ())) for own in tricklog.replay(hand.record()).hands)
    return (
        "\n\n".join([header, *(f"{text}\nScore: {score}" for text, score in zip(hands, scores, strict=True))]) + "\n\n"
    )


def archive(path: Path, kind: str, hands: int) -> Path:
    with open(path, "w", encoding="utf-8") as stream:
        for number in range(hands // HANDS_A_GAME):
            stream.write(game(kind, number % DIFFERENT_GAMES).replace("\nPlayers", f"\nRound: {number + 1}\nPlayers"))
    return path


def long_game(path: Path, hands: int) -> Path:
    header, *texts = game("Hearts", 0).rstrip("\n").split("\n\n")
    numbered = (re.sub(r"Hand \d+", f"Hand {n}", text) for n, text in enumerate(islice(cycle(texts), hands), 1))
    path.write_text("\n\n".join([header, *numbered]) + "\n", "utf-8")
    return path


def chess_archive(path: Path, games: int) -> int:
    """Write random games of chess, and return the number of moves."""
    import chess.pgn

    chance, moves = random.Random(1), 0
    with open(path, "w") as stream:
        for _ in range(games // 10):
            board = chess.Board()
            while len(board.move_stack) < 80 and (legal := list(board.legal_moves)):
                board.push(chance.choice(legal))
            stream.write(f"{chess.pgn.Game.from_board(board)}\n\n" * 10)
            moves += 10 * len(board.move_stack)
    return moves
