import csv
import io
import json

import pytest

import tricklog
from tests.games import random_game
from tests.helpers import CORPUS, SAMPLE, record

FIRST = record(
    "500",
    "Event: Spring Cup | Date: 6 March 2026 | Hand 1 | Contract Ann: 7H | Tricks: 8 | Hand 2 {A *bold* try} | "
    "Contract Bob: misere | Tricks: 0 | Hand 3 | Substitute Cy: Eve | Contract Eve: 8S?? | Tricks: 7 | "
    "Hand 4 | Contract Ann: 6C | Tricks: 10",
)
SECOND = record(
    "Hearts", "Date: 2026-04-01 | Hand 1 | Points: 0 26 0 0 | Hand 2 | Revoke: Dee", players="Ann, Bob, Flo, Dee"
)


@pytest.mark.parametrize(
    ("flags", "hands"),
    [
        ("--player eve", "1.3 1.4"), ("--player Ann --partner Cy", "1.1 1.2 3.1"),
        ("--player Flo --opponent Bob", "2.1 2.2"),
        ("--declarer Ann", "1.1 1.4 3.1"), ("--contract 8", "1.3 3.1"), ("--contract hearts", "1.1 3.1"),
        ("--contract 7♥", "1.1"), ("--lost", "1.3"), ("--misere --made", "1.2"), ("--slam", "1.4"), ("--moon", "2.1"),
        ("--moon --player Ann", ""), ("--revoke --player Dee", "2.2"), ("--mark ??", "1.3"), ("--comment TRY", "1.2"),
        ("--holds Jk,JH", "3.1"), ("--holds Jk,JD", ""), ("--event spring", "1.1 1.2 1.3 1.4"),
        ("--date 2026-04..", "2.1 2.2"), ("--date ..2026-03 --contract 6", "1.4"), ("--only hearts", "2.1 2.2"),
        ("--finding revoke", ""), ("--declarer Bob --partner Ann", ""), ("--declarer Bob --opponent Ann", "1.2"),
        ("--declarer Ann --partner Eve", "1.4"), ("--contract 7H --contract 6", "1.1 1.4"),
    ],
)  # fmt: skip
def test_each_way_of_asking(flags, hands, run, saved):
    path = saved("a.tgn", FIRST + SECOND + SAMPLE)
    assert [
        f"{found['game']}.{found['hand']}" for found in run("find", path, "--json", *flags.split()).lines
    ] == hands.split()
    count = len(hands.split())
    assert run("find", path, *flags.split()).words.endswith(
        f"{count} hand{'s' * (count > 1)}." if count else "No hand fits that."
    )


@pytest.mark.parametrize(
    "flags",
    [
        "--contract 11",
        "--date March",
        "--holds ZZ",
        "--made --lost",
        "--mark x",
        "-o a.tgn",
        "-o a.tgn --force",
        "--contract 8H,x",
    ],
)
def test_what_cannot_be_asked_is_refused(flags, run, saved):
    assert run("find", saved("a.tgn", SAMPLE), *flags.split()).status == 2


def test_cards_must_have_been_held_at_the_same_time(run, saved):
    cards = "Deal Ann: Jk AS 6S AH KH JH 9H 7D KC 5C | Kitty: QH 4H 8D | Contract Ann: 8H | Discard: 7D 8D 5C"
    path = saved("a.tgn", record("500", f"{cards} | 1. Ann: Jk xH xH xH"))
    found = [len(run("find", path, "--json", "--holds", cards).lines) for cards in ("Jk 5C", "Jk QH", "QH 5C")]
    assert found == [1, 1, 0]


def test_each_hand_that_is_written_checks_alone_as_it_did_in_its_game(run, saved, tmp_path):
    paths = [
        CORPUS / "games",
        CORPUS / "variants",
        saved("a.tgn", FIRST + random_game("Hearts", 4, "moon=auto", 1, 6).text),
    ]
    assert run("find", *paths, "-o", "found.tgn").status == 0
    before, after = (run("find", *files, "--json").lines for files in (paths, ["found.tgn"]))
    fields = ("hand", "sides", "score", "total", "contract", "plays", "findings")
    assert len(before) > 50 and [[found[name] for name in fields] for found in after] == [
        [found[name] for name in fields] for found in before
    ]
    assert run("find", *paths, "--player", "Zed", "-o", "none.tgn").status == 0 and not (tmp_path / "none.tgn").exists()


def test_flat_tables(run, saved):
    def table(name):
        return [*csv.DictReader(io.StringIO(run("find", path, "--csv", name).out), strict=True)]

    path = saved("a.tgn", SAMPLE + SECOND)
    hands, bids, plays = map(table, ("hands", "bids", "plays"))
    assert all(None not in (*row, *row.values()) for row in (*hands, *bids, *plays))
    assert [(row["player"], row["score"]) for row in hands[2:6]] == [
        ("Cy", "300"),
        ("Dee", "20"),
        ("Ann", "26"),
        ("Bob", "0"),
    ]
    assert [row["call"] for row in bids] == ["8H", "pass", "pass", "pass"] and hands[5]["moon"] == "1"
    assert len(plays) == 40 and [plays[9][name] for name in ("trick", "player", "card", "winner")] == [
        "3",
        "Bob",
        "JD",
        "Bob",
    ]


def test_a_players_figures(run, saved):
    path = saved("a.tgn", FIRST + SECOND)
    five_hundred, hearts = run("stats", path, "--player", "ann", "--json").lines
    figures = {
        (figure["section"], figure["figure"]): (figure["value"], figure["count"], figure["club"])
        for figure in five_hundred["figures"]
    }
    assert figures["How often they win the bidding", "Any bid"] == (0.5, 4, 0.25)
    assert figures["How often they make it", "Any bid"] == (1, 2, 0.75)
    assert figures["Score a hand, with each partner", "Eve"][:2] == ((-240 + 250) / 2, 2)
    assert hearts["game"] == "Hearts" and "(50%)" in run("stats", path, "--player", "Ann").words
    assert "– Ann 4" in run("stats", path).words and run("stats", path, "--player", "Anne").status == 2
    assert "1 Ann 40" in run("stats", saved("b.tgn", FIRST * 10)).words


def test_spellings_calls_and_what_is_in_doubt(run, saved):
    saved("club.toml", '[members]\nAnne = ["Ann"]\n')
    path = saved("a.tgn", record("500", "Date: 3/4/2026 | Bids Ann: 6H 7S pass pass pass | Tricks: 3 7 | Score: 0 0"))
    rows = [*csv.DictReader(io.StringIO(run("find", path, "--csv", "hands", "--finding", "ambiguous-date").out))]
    assert [(row["player"], row["side_tricks"]) for row in rows[:2]] == [("Anne", "3"), ("Bob", "7")]
    ran = run("stats", path, "--player", "Ann", "--json")
    sixes = [figure["value"] for figure in ran.lines[0]["figures"] if figure["figure"] == "Bids of 6"]
    assert sixes == [1, 0] and "errors in 1 hand" in ran.err


def test_a_report_has_the_cards_and_a_hand_shows_as_a_diagram(run, saved):
    [hand] = tricklog.replay(*tricklog.loads(SAMPLE)).hands
    assert (hand.contract, hand.declarer, hand.calls[0], hand.plays[2][1]) == (
        "8H",
        "Ann",
        ("Ann", "8H"),
        ("Bob", "JD"),
    )
    [data] = run("check", "--json", saved("a.tgn", SAMPLE)).lines[0]["hands"]
    assert data["holdings"] == json.loads(json.dumps(hand.holdings)) and data["holdings"]["Ann"][:2] == ["Jk", "AS"]
    now = tricklog.position(*tricklog.loads(SAMPLE), trick=2)
    assert (now.view("Bob").contract, now.view("Bob").declarer, len({now, now.after("JH"), now.after("JH")})) == (
        "8H",
        "Ann",
        2,
    )
    assert all(shown._repr_svg_().startswith("<svg") for shown in (hand, now))


def test_a_hand_that_is_written_out_has_the_penalty_of_its_misdeal(run, saved):
    text = "Game: 500\nHand 1\nMisdeal\nPenalty East: 50\nHand 1\nContract North: 7H\nTricks: 8\n"
    run("find", saved("a.tgn", text), "--made", "-o", "found.tgn")
    assert run("check", "--json", "found.tgn").lines[0]["totals"] == [200, -30]
