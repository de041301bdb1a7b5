"""Reading and checking, beside python-chess."""

from pathlib import Path

from benchmarks.archives import HANDS_A_GAME, archive, as_typed, chess_archive, long_game
from benchmarks.measure import Cost, best_of, row, tricklog

_READ_PGN = "import chess.pgn, sys\nstream = open(sys.argv[1])\n"
_READ_PGN += "while game := chess.pgn.read_game(stream): assert not game.errors"


def speed(folder: Path) -> None:
    hearts, other = archive(folder / "h.tgn", "Hearts", 10_000), archive(folder / "f.tgn", "Five Hundred", 10_000)
    moves = chess_archive(folder / "c.pgn", 3000)
    one, typed, two, five_hundred, chess = best_of(
        3,
        tricklog("check", "--jobs", 1, hearts),
        tricklog("check", "--jobs", 1, as_typed(hearts, folder / "t.tgn")),
        tricklog("check", "--jobs", 2, hearts),
        tricklog("check", "--jobs", 1, other),
        ("-c", _READ_PGN, folder / "c.pgn"),
    )
    ours, theirs = 520_000 / one.seconds, moves / chess.seconds
    result = f"{ours:,.0f} cards/s; python-chess {theirs:,.0f} moves/s; {ours / theirs:.2f}×"
    row("`check --jobs 1`, mixed Hearts hands", result, "2.5×", ours >= 2.5 * theirs)
    slower = typed.seconds / one.seconds
    row("the same in lower case, with t for ten", f"{slower:.2f}× the time", "at most 1.5×", slower <= 1.5)
    row("the same, Five Hundred", f"{400_000 / five_hundred.seconds:,.0f} cards/s")
    outputs = best_of(1, *(tricklog("check", "--json", "--jobs", jobs, hearts) for jobs in (1, 2)))
    same = outputs[0].output == outputs[1].output
    result = f"{one.seconds / two.seconds:.2f}× one core; output {'the same' if same else 'DIFFERENT'}"
    row("two cores, 10,000 hands", result, "1.6×", same and one.seconds >= 1.6 * two.seconds)


def start(folder: Path) -> None:
    ours, theirs = best_of(
        15, tricklog("check", archive(folder / "one.tgn", "Hearts", HANDS_A_GAME)), ("-c", "import chess.pgn")
    )
    ratio = ours.seconds / theirs.seconds
    result = f"{ours.seconds * 1000:.0f} ms; `import chess.pgn` {theirs.seconds * 1000:.0f} ms; {ratio:.2f}×"
    row("`check` on one game, whole process", result, "at most 2×", ratio <= 2)


def growth(figure: str, small: Cost, large: Cost, flat: bool = False) -> None:
    ratio = large.seconds / small.seconds
    result = (
        f"{small.seconds:.1f} → {large.seconds:.1f} s ({ratio:.1f}×); {small.megabytes:.0f} → {large.megabytes:.0f} MB"
    )
    most = min(150, 1.2 * small.megabytes) if flat else 10 * small.megabytes
    row(
        figure,
        result,
        "at most 11×; memory " + ("flat, under 150 MB" if flat else "at most 10×"),
        ratio <= 11 and large.megabytes <= most,
    )


def scale(folder: Path) -> None:
    sizes = [archive(folder / f"{hands}.tgn", "Hearts", hands) for hands in (10_000, 100_000)]
    growth(
        "`check --jobs 1`, 10,000 → 100,000 hands",
        *best_of(1, *(tricklog("check", "--jobs", 1, p) for p in sizes)),
        flat=True,
    )
    games = [long_game(folder / f"game{hands}.tgn", hands) for hands in (1000, 10_000)]
    growth("`check`, 1,000 → 10,000 hands in one game", *best_of(2, *(tricklog("check", path) for path in games)))
    sizes = [archive(folder / f"{count}.tgn", "Hearts", count * HANDS_A_GAME) for count in (100, 1000)]
    for command, *more in (
        ("standings", "--jobs", "1"),
        ("audit", "--jobs", "1"),
        ("fmt",),
        ("convert", "--force", folder / "out.jsonl"),
    ):
        growth(f"`{command}`, 100 → 1,000 games", *best_of(1, *(tricklog(command, path, *more) for path in sizes)))


def finding(folder: Path) -> None:
    path = archive(folder / "f.tgn", "Five Hundred", 10_000)
    searches = ("--player", "Ann"), ("--declarer", "Ann", "--made"), ("--holds", "Jk"), ("--comment", "x")
    check, header, *others = best_of(2, tricklog("check", path), *(tricklog("find", path, *own) for own in searches))
    quicker, slower = check.seconds / header.seconds, max(others).seconds / check.seconds
    row("`find` by the header, 10,000 hands", f"{quicker:.1f}× as fast as `check`", "5×", quicker >= 5)
    row("`find` by anything else, the slowest of three", f"{slower:.2f}× the time of `check`", "1.3×", slower <= 1.3)
    sizes = [archive(folder / f"{hands}.tgn", "Five Hundred", hands) for hands in (10_000, 100_000)]
    for command, *more in (("find", "--made"), ("stats",)):
        costs = best_of(1, *(tricklog(command, own, *more) for own in sizes))
        growth(f"`{command}`, 10,000 → 100,000 hands", *costs, flat=True)
