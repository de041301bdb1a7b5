import csv
import io

import pytest

from tests.helpers import record

FIRST = record("Five Hundred", "Round: 1 | Table: 1 | Contract Ann: 6S | Tricks: 10 | Score: 40 0 | Final: 40 0")
SECOND = record(
    "Five Hundred",
    "Round: 2 | Table: 1 | Contract Bob: misere | Tricks: 0 | "
    "Hand | Contract Ann & Bob: 7S | Tricks: 6 | Final: 110 140",
    players="Ann, Cy, Bob, Dee",
)
HEARTS = record("Hearts", "Score: 26 0 26 26 | Hand | Score: 1 20 2 3 | Final: 27 20 28 29")


@pytest.fixture
def ranked(run, saved):
    def ranked(text, *flags):
        ran = run("standings", "--json", saved("a.tgn", text), *flags)
        return ran.lines, ran.err

    return ranked


def test_players_are_ranked_on_corrected_scores_with_shared_places(ranked):
    rows, _ = ranked(FIRST + SECOND)
    assert [(r["place"], r["player"], r["total"], r["wins"]) for r in rows] == [
        (1, "Cy", 390, 2), (2, "Ann", 360, 1), (3, "Dee", 140, 1), (4, "Bob", 110, 0),
    ]  # fmt: skip
    ann, bob = rows[1], rows[3]
    assert (ann["rounds"], ann["corrected"], ann["slams"], ann["made_share"]) == ({"1": 250, "2": 110}, True, 1, 0.5)
    assert (bob["best_contract"], bob["miseres"]) == ("misere", 1)
    assert [r["place"] for r in ranked(FIRST + SECOND, "--by", "wins")[0]] == [1, 2, 2, 4]


def test_pairs(ranked):
    rows, _ = ranked(SECOND, "--pairs")
    assert [(r["player"], r["contracts"]) for r in rows] == [("Cy & Dee", 0), ("Ann & Bob", 2)]


def test_each_game_has_its_table_and_direction(ranked):
    rows = [row for row in ranked(FIRST + HEARTS)[0] if row["game"] == "Hearts"]
    assert [(r["place"], r["player"], r["moons"], r["queens"]) for r in rows[:2]] == [
        (1, "Bob", 1, 2),
        (2, "Ann", 0, 0),
    ]


def test_a_substitute_plays_for_the_seat(ranked):
    rows, _ = ranked(record("Five Hundred", "Substitute Ann: Eve | Contract Eve: 7S | Tricks: 7"))
    assert (rows[0]["player"], rows[0]["contracts"], rows[0]["wins"]) == ("Ann", 1, 0)


@pytest.mark.parametrize(
    ("second", "warning"),
    [
        (FIRST, "same game"),
        (SECOND.replace("Ann", "Anne"), "Ann and Anne"),
        (SECOND.replace("Round: 2\nTable: 1", "Round: 1\nTable: 2"), "Ann is at two tables in round 1"),
        (SECOND.replace("Dee", "Eve"), "unequal numbers of games"),
        (SECOND.replace("Final: 110 140", ""), "1 game unfinished"),
    ],
)
def test_warnings(second, warning, ranked):
    assert warning in ranked(FIRST + second)[1]
    assert ranked(FIRST + SECOND)[1] == ""


def test_csv_keeps_names_as_text(run, saved):
    rows = list(csv.DictReader(io.StringIO(run("standings", "--csv", saved("a.tgn", FIRST.replace("Ann", "=A1"))).out)))
    assert (rows[0]["player"], rows[0]["round 1"]) == ("'=A1", "250")
