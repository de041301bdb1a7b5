"""A verdict is the same in any thread and on any machine, and is paid for once."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import tricklog
from tests.games import random_game
from tests.helpers import CORPUS, SAMPLE, outline
from tricklog.cli import progress
from tricklog.replaying.scores.best_play import search
from tricklog.solver.solver import Solver

HARD = (CORPUS / "faults/not-solved.tgn").read_text("utf-8")


def said(report):
    return outline(report), [found.message for found in report.findings]


def test_four_threads_give_the_verdicts_of_one():
    texts = (random_game("Five Hundred", 4, "all-pass=no-trumps", seed).text for seed in range(60))
    games = tricklog.loads("".join(text[: text.index("\n3. ")] + "\nClaim Ann: rest\n" for text in texts))
    alone = [said(tricklog.replay(game)) for game in games]
    search.cache_clear()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda game: said(tricklog.replay(game)), games)) == alone
    assert sum("yields" in str(messages) for _, messages in alone) > 30


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (HARD, "correct play after Bob's revoke was not worked out in 2,000,000 positions"),
        (HARD[: HARD.index("1. Ann")] + "Claim Ann: rest\n", "how many tricks Ann's claim yields"),
    ],
)
def test_past_the_budget_a_warning_says_what_is_open(text, words, run, saved, monkeypatch):
    monkeypatch.setattr(progress, "_SECONDS_BEFORE_A_BAR", 0)
    search.cache_clear()
    ran = run("check", saved("a.tgn", text), "--positions", 2)
    assert words in ran.words and "warning[not-solved]" in ran.out and "of at most 2,000,000 positions" in ran.err


def test_an_entry_never_pays_again_for_a_claim(run, saved, monkeypatch):
    searches, begin = [], Solver.__init__
    monkeypatch.setattr(Solver, "__init__", lambda *given: searches.append(given) or begin(*given))
    search.cache_clear()
    saved("a.tgn", SAMPLE[: SAMPLE.index("5. Ann")])
    ran = run("record", "a.tgn", stdin="Claim Ann: rest\nScore: 300 10\nRound: 2\nbob 7h\ntricks 7\nundo\n")
    assert ran.status == 0 and "bad-claim" in ran.out and len(searches) == 1


def test_positions_are_counted_alike_without_numba():
    counting = f"""
import tricklog
from tricklog.solver.goals import most_tricks
from tricklog.solver.solver import Solver
position = tricklog.replay(tricklog.loads({SAMPLE!r})[0]).hands[0].steps[4].position
for _ in range(2):
    solver = Solver(position.play, most_tricks((0, 2)))
    print(solver.best(position)[0], solver.nodes)
"""
    compiled, plain = (
        subprocess.run([sys.executable, "-c", prelude + counting], capture_output=True, text=True).stdout
        for prelude in ("", "import sys; sys.modules['numba'] = None")
    )
    assert compiled == plain and re.fullmatch(r"(7 \d{4,}\n)\1", compiled)
