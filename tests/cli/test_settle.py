import json

import pytest

from tests.helpers import CORPUS, codes, record, replayed
from tricklog.cli.commands import settle

RENEGE = (CORPUS / "disputes/renege.tgn").read_text("utf-8")


def test_the_totals_and_the_winner_follow_and_nothing_written_is_lost(run, saved):
    path = saved("a.tgn", RENEGE.replace("Total: 30 440", "Total: 30 440 {checked}  # twice"))
    assert run("settle", path, "--choose", 2).status == 0
    text = path.read_text("utf-8")
    report = replayed(text)
    assert (codes(report), report.totals, report.winners) == (["played-after-end"], (510, 410), ["Ann", "Cy"])
    assert all(line in text for line in [*RENEGE.splitlines(), "{checked}", "# twice"])
    assert "Total: 550 510" in text


def test_a_second_ruling_keeps_the_first_and_the_first_totals(run, saved):
    path = saved("a.tgn", RENEGE)
    run("settle", path, "--choose", 2)
    run("settle", path, "--hand", 5, "--choose", 1, "--reason", "On appeal.")
    text = path.read_text("utf-8")
    assert "Ruling: -240 0 {On appeal.} {first written: Ruling: 240 0; Without the renege" in text
    assert text.count("first written: Winner") == 1
    assert "Total: 70 510 {first written: Total: 70 540}\n" in text
    assert (codes(replayed(text)), replayed(text).winners) == ([], ["Bob", "Dee"])


@pytest.mark.parametrize(("typed", "line"), [("1\n", "Ruling: -240 0 {Without"), ("0 0\nAgreed\n", "0 0 {Agreed}")])
def test_it_asks(typed, line, run, saved):
    path = saved("a.tgn", RENEGE)
    assert "3. Ann & Cy 250" in run("settle", path, stdin=typed).out
    assert line in path.read_text("utf-8")


@pytest.mark.parametrize(
    ("flags", "status", "words"),
    [
        ([], 0, "Nothing was changed"),
        (["--choose", 4], 2, "there is no ruling 4"),
        (["--score", "240"], 2, "one whole number each for Ann & Cy and Bob & Dee"),
        (["--score", "0 0", "--choose", 1], 2, "give one of"),
        (["--hand", 9, "--choose", 1], 2, "hand"),
    ],
)
def test_without_a_ruling_the_file_is_untouched(flags, status, words, run, saved):
    path = saved("a.tgn", RENEGE)
    ran = run("settle", path, *flags)
    assert (ran.status, path.read_text("utf-8")) == (status, RENEGE)
    assert words in " ".join((ran.out + ran.err).split())


def test_a_file_that_changes_while_the_director_thinks_is_not_overwritten(run, saved, monkeypatch):
    path = saved("a.tgn", RENEGE)
    monkeypatch.setattr(settle, "_ask", lambda *_: saved("a.tgn", "# mine\n" + RENEGE) and "1")
    assert run("settle", path).status == 2
    assert path.read_text("utf-8") == "# mine\n" + RENEGE


def test_a_ruling_that_pays_the_offenders_is_written_with_a_warning(run, saved):
    path = saved("a.tgn", RENEGE)
    assert "more than the rules would" in run("settle", path, "--score", "-240 30").words
    assert "Ruling: -240 30" in path.read_text("utf-8")


def test_totals_alone_keep_every_other_hands_score(run, saved):
    lines = "Total: 4 17 0 5 | Hand | Total: 8 32 6 8 | Hand | Total: 8 32 19 21 | Final: 8 32 19 21"
    path = saved("a.tgn", record("Hearts", lines))
    run("settle", path, "--score", "4 13 6 3")
    report = replayed(path.read_text("utf-8"))
    assert [hand.score for hand in report.hands] == [(4, 17, 0, 5), (4, 13, 6, 3), (0, 0, 13, 13)]
    assert (codes(report), report.final) == ([], (8, 30, 19, 21))


def test_json_and_the_other_games_of_a_file(run, saved, tmp_path):
    saved("a.tgn", RENEGE + "\n" + RENEGE)
    run("convert", "a.tgn", "a.jsonl")
    assert "--game 1 --hand 5 or --game 2 --hand 5" in " ".join(run("settle", "a.jsonl").err.split())
    first = (tmp_path / "a.jsonl").read_text("utf-8").splitlines()[0]
    run("settle", "a.jsonl", "--game", 2, "--choose", 2)
    assert json.loads((tmp_path / "a.jsonl").read_text("utf-8").splitlines()[0]) == json.loads(first)
    assert [game["totals"] for game in run("check", "--json", "a.jsonl").lines] == [[70, 510], [510, 410]]


def test_a_sheet_is_never_rewritten(run):
    ran = run("settle", CORPUS / "disputes/kitchen-table.csv", "--choose", 1)
    assert ran.status == 2 and "tricklog convert" in " ".join(ran.err.split())


def test_the_standings_mark_a_game_until_it_is_settled(run, saved):
    path = saved("a.tgn", (CORPUS / "faults/needs-ruling.tgn").read_text("utf-8"))
    assert "?" in run("standings", path).out
    run("settle", path, "--choose", 1)
    assert "?" not in run("standings", path).out
