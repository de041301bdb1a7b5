"""Numba's cache."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import tricklog

# An entry point in a file that never changes, which calls the shared trick. It compiles sooner than the real ones.
PROBE = """
from tricklog.solver.compiled import entry_point, zeros
from tricklog.solver.search.layout import FRAME, SETUP_SIZE
from tricklog.solver.search.trick import is_first_trick

@entry_point
def probe(setup, frame):
    return is_first_trick(setup, frame, 0)

print(probe(zeros(SETUP_SIZE), zeros(FRAME)), "cached" if probe.stats.cache_hits else "compiled")
"""


def test_a_change_to_the_shared_trick_is_compiled_into_its_callers(tmp_path):
    pytest.importorskip("numba")
    shutil.copytree(Path(tricklog.__file__).parent, tmp_path / "tricklog", ignore=shutil.ignore_patterns("*.nb?"))
    (tmp_path / "probe.py").write_text(PROBE, "utf-8")

    def answer():
        environment = os.environ | {"PYTHONPATH": str(tmp_path), "NUMBA_DISABLE_JIT": "0"}
        ran = subprocess.run([sys.executable, tmp_path / "probe.py"], env=environment, capture_output=True, text=True)
        return ran.stdout.strip() or ran.stderr

    assert [answer(), answer()] == ["True compiled", "True cached"]
    trick = tmp_path / "tricklog/solver/search/trick.py"
    trick.write_text(trick.read_text("utf-8").replace("== setup[HAND_SIZE]", "> setup[HAND_SIZE]"), "utf-8")
    assert answer() == "False compiled"
