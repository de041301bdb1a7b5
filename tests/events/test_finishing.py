"""Ending a made-up event early, and going on after all."""

import random

import pytest

from tests.events.nights import play, toml


@pytest.fixture
def night(tmp_path):
    def night(text):
        (tmp_path / "event.toml").write_text(text)
        return tmp_path

    return night


def records(folder):
    return {path.name: path.read_text() for path in folder.glob("*.tgn")}


@pytest.mark.parametrize("going_on", [["--resume"], ["--rounds", "4"]])
def test_dropped_rounds_are_named_and_come_back_with_their_seats(going_on, night, run):
    folder = night(toml(9, rounds=4))
    first, *_, last = run("seat", folder, "--all", "--json").lines
    run("seat", folder, "--round", "4", "--swap", last["byes"][0], last["tables"][0]["sides"][0][0])
    play(folder, first, random.Random(1))
    before = records(folder)
    assert "Rounds 2, 3 and 4 had not begun, and are dropped" in run("event", folder, "--finish").words
    run("event", folder, "--finish")
    assert sorted(records(folder)) == ["round-1-byes.tgn", "round-1-table-1.tgn", "round-1-table-2.tgn"]
    assert "Rounds 2, 3 and 4 are back" in run("event", folder, *going_on).words and records(folder) == before
    assert "nothing to take up" in run("event", folder, "--resume").err


def test_a_knockout_goes_on(night, run):
    folder = night(toml(4, pairs=True, movement="knockout"))
    play(folder, run("seat", folder, "--json").lines[0], random.Random(1))
    [final] = run("seat", folder, "--json").lines
    run("event", folder, "--finish")
    run("event", folder, "--resume")
    assert run("seat", folder, "--round", "2", "--json").lines == [final]


def test_somebody_who_has_left_meanwhile_is_not_seated_again(night, run):
    folder = night(toml(9, rounds=3))
    play(folder, run("seat", folder, "--all", "--json").lines[0], random.Random(1))
    run("event", folder, "--finish")
    run("event", folder, "--leave", "Ann")
    assert "Rounds 2 and 3 were drawn again" in run("event", folder, "--resume").words
    assert [name for name, text in records(folder).items() if "Ann" in text and "round-1" not in name] == []
