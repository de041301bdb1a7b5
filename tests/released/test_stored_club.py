"""A made-up club, as release 1.1.0 (c07ecf4) left it in the middle of a night. Its files are never rewritten.

That release wrote all in 1.1.0/ but club/2025-11-07, which release 1.0.0 (b5c3701) wrote. links.json has the links that
were on the printed cards, and the last entry that table 2 sent.
"""

import json
import shutil
from pathlib import Path

import pytest

import tricklog
from tests.web.serving import Server

STORED = Path(__file__).parent / "1.1.0"
LINKS = json.loads((STORED / "links.json").read_text("utf-8"))
# The four nights added up by hand. Zoë's byes are her own average of 300, and then the field's of 125.
LADDER = {"Ann": 1370, "Bob": 1230, "Cy": 1220, "Dee": 1000, "Eve": 320, "Flo": 220, "Gus": 690, "Hal": 730, "Zoë": 725}


@pytest.fixture
def club(tmp_path):
    return shutil.copytree(STORED / "club", tmp_path / "club")


@pytest.mark.parametrize("path", sorted(STORED.rglob("*.tgn")), ids=lambda path: f"{path.parent.name}/{path.name}")
def test_every_line_of_a_stored_record_is_read(path):
    text = path.read_text("utf-8")
    [game] = tricklog.loads(text)
    assert not tricklog.replay(game).has_error
    assert sorted(filter(None, tricklog.dumps(game).splitlines())) == sorted(filter(None, text.splitlines()))


def test_stored_records_have_their_scores(run):
    reports = run("check", "--json", STORED / "records").lines
    assert [report["totals"] for report in reports] == [[100, 10, 10, 100, 10], [200, 0], [200, 0]]


def test_the_ladder_has_every_night_once(club, run):
    ran = run("ladder", club, "--json")
    assert (ran.status, {row["player"]: row["score"] for row in ran.lines}) == (0, LADDER)


def test_the_night_goes_on_with_the_old_keys(club):
    (one, two), desk = LINKS["tables"], LINKS["night"]
    server = Server(club)
    try:
        assert (server.desk, server.board) == (LINKS["desk"], LINKS["board"])
        assert server.state(LINKS["home"])["totals"] == [0, 13, 5, 8]
        assert server.state(one)["confirmed"] and server.state(two)["night"]["clock_ends"]
        assert "Calling the director" in server.get(desk).words

        again = server.post(f"{two}/entries", LINKS["entry"])
        assert (again.status, again.data["totals"]) == (200, [240, 10])
        assert server.enter(two, *server.hand(two, 2)).data["totals"] == [440, 30]
        assert "Round 2 is drawn" in server.form(f"{desk}/draw", round=2).words
        server.form(f"{desk}/open", round=2)
        assert server.enter(one, *server.hand(one, 1)).data["round"] == 2
    finally:
        server.kill()
