import pickle
import re
from pathlib import Path

import pytest

import tricklog
from tricklog.formats.files import FileError, WriteError
from tricklog.formats.settings import SettingsError
from tricklog.record.findings import fact
from tricklog.record.problems import COMMAND_HINTS, Problem
from tricklog.views.page.notes import comment_note
from tricklog.views.words.problems import DESK_HINTS, at_the_desk, for_anyone


def test_every_hint_is_worded_for_both_readers():
    assert COMMAND_HINTS.keys() == DESK_HINTS.keys()
    assert not [hint for hint in DESK_HINTS.values() if hint and re.search("tricklog|--|=", hint)]


def test_every_hint_is_given_somewhere():
    sources = [path for path in Path(tricklog.__file__).parent.rglob("*.py") if path.name != "problems.py"]
    source = "".join(path.read_text("utf-8") for path in sources)
    assert [case for case in COMMAND_HINTS if f'"{case}"' not in source] == []


def test_each_reader_gets_the_hint_that_they_can_act_on():
    problem = Problem("club/a.tgn cannot be read", fact("check"))
    assert str(problem) == "club/a.tgn cannot be read; tricklog check shows why"
    assert at_the_desk(problem.introduced("round 1"), "club") == (
        "Round 1: a.tgn cannot be read. Open it in the Study to see why."
    )
    assert for_anyone(problem.introduced("round 1"), "club") == "Round 1: a.tgn cannot be read."


def test_advice_on_mending_a_file_reaches_the_desk():
    error = SettingsError("event.toml, line 3", "finals come after a set number of rounds; add one, as in rounds = 4")
    assert at_the_desk(error.problem).endswith("add one, as in rounds = 4.")


def test_a_comment_is_shown_whole_whatever_it_says():
    assert comment_note("See the sheet (line 3 is torn)")[1].count("(line 3 is torn)") == 1


@pytest.mark.parametrize(
    "error", [FileError("a.tgn is lost", fact("check")), WriteError("a.tgn", "no room"), SettingsError("a", "b")]
)
def test_an_error_survives_the_journey_from_a_worker(error):
    assert pickle.loads(pickle.dumps(error)).problem == error.problem
