"""What happens at a table besides the cards."""

import pytest

from tests.helpers import SAMPLE, codes, five_hundred, hearts, record, replayed

SEVEN = "Contract Ann: 7H | Tricks: 7 3"


@pytest.mark.parametrize(
    ("lines", "found", "totals"),
    [
        (f"Hand 1 | Dealer: Bob | Misdeal: a card fell | Hand 1 | Dealer: Bob | {SEVEN}", [], (200, 30)),
        ("Substitute Ann: Eve | Contract Eve: 7H | Tricks: 7 | Hand | Contract Ann: 6S | Tricks: 6", [], (240, 70)),
        (f"{SEVEN} | Score: 180 30 | Ruling: stands | Total: 180 30", [], (180, 30)),
        (f"{SEVEN} | Score: 200 30 | Ruling: 0 30 | Total: 0 30", [], (0, 30)),
        (f"{SEVEN} | Score: 200 30 | Ruling: 0 30 | Total: 200 30", [], (0, 30)),
        (f"{SEVEN} | Score: 200 30 | Ruling: 0 30 | Total: 100 30", ["wrong-total"], (0, 30)),
        (f"{SEVEN} | Total: 180 30", ["wrong-total"], (200, 30)),
        (f"{SEVEN} | Score: 180 30 | Total: 180 30", ["wrong-score"], (200, 30)),
        (f"{SEVEN} | Score: 200 30 | Total: 210 30 | Hand | {SEVEN} | Total: 410 60", ["wrong-total"], (400, 60)),
        (f"Contract Ann: 7H | Hand | {SEVEN} | Score: 200 30 | Total: 400 60", ["unfinished-hand"], (200, 30)),
        (f"{SEVEN} | Penalty Cy: 50 | Penalty Dee: -10 | Score: 150 40", [], (150, 40)),
        (f"Hand 1 | Misdeal | Penalty Bob: 50 | Hand 1 | {SEVEN} | Hand | {SEVEN}", [], (400, 10)),
        (f"Misdeal | Penalty Bob: 50 | Hand | Misdeal | Penalty Ann: 20 | Hand | {SEVEN}", [], (180, -20)),
        (f"{SEVEN} | Hand | Misdeal | Penalty Ann: 50 | Final: 150 30", [], (150, 30)),
        ("Misdeal | Penalty Zed: 50", ["unknown-player"], (0, 0)),
        (f"{SEVEN} | Final: 200 40", ["wrong-total"], (200, 30)),
        ("Final: 640 180 | Winner: Bob", ["wrong-winner"], (640, 180)),
        ("Start: 1,100 40 | Final: 1,100 40", [], (1100, 40)),
        ("Score: 200,30", [], (200, 30)),
        (f"Hand 1 | {SEVEN} | Hand 7 | Contract: none | Hand 3 | Contract: none", ["out-of-order"], (200, 30)),
        ("Dealer: Dee | Bids: 6S - 7H | Tricks: 7", ["syntax"], (0, 0)),
        ("Bids: 7H pass pass pass | Tricks: 3 7 | Score: 30 200", [], (30, 200)),
    ],
)
def test_scores_and_totals(lines, found, totals):
    report = five_hundred(lines)
    assert (codes(report), report.totals) == (found, totals)


@pytest.mark.parametrize(
    "lines", ["Score: 1 2 3", "Score: 0 13 5 8 | Score: 0 13 5 8", "Contract Ann: 7H", "Dealer: Bob | Rules: windows"]
)
def test_a_line_out_of_place_costs_its_hand_alone(lines):
    report = hearts(f"Hand 1 | {lines} | Hand 2 | Score: 0 13 5 8")
    assert (codes(report), [hand.score for hand in report.hands]) == (["syntax"], [None, (0, 13, 5, 8)])


def test_names():
    assert five_hundred("Final: 10 0 | Winner: Ann and Cy", players="Ann, Bob, Cy and Dee").findings == []
    assert codes(hearts("Dealer: jo | Score: 0 13 5 8", players="Jo, Joan, Cy, Dee")) == []
    assert codes(hearts("Dealer: J | Score: 0 13 5 8", players="Jo, Joan, Cy, Dee")) == ["unknown-player"]
    assert five_hundred("Final: 1 0", players="Ann & Cy v Bob & Dee").sides == [["Ann", "Cy"], ["Bob", "Dee"]]
    assert codes(five_hundred("Final: 1 0", players="A & B & C v D & E & F")) == ["bad-players"]


@pytest.mark.parametrize(("claim", "found", "score"), [("4", [], (300, 20)), ("rest", ["bad-claim"], (300, 10))])
def test_claims(claim, found, score):
    # Her side has four of five tricks. Ann holds four trumps and K♣, which must lose to the ace.
    report = replayed(f"{SAMPLE[: SAMPLE.index('6. Cy')]}Claim Ann: {claim}\n")
    assert (codes(report), report.hands[0].score) == (found, score)


def test_equity_gives_back_what_the_revoke_took():
    # Bob ruffs a spade that he could follow. With correct play Ann makes eight tricks, and Bob's side gets nothing.
    text = SAMPLE[: SAMPLE.index("1. Ann")] + "1. Ann: AS 5H 5S 7S\n"
    report = replayed(text)
    assert (codes(report), report.hands[0].score) == (["revoke"], (300, 0))
    assert len(report.hands[0].best_line) == 39


def test_variations_are_replayed_at_any_depth():
    assert codes(replayed(SAMPLE.replace("(8C KC 6C)", "(8C KC (4H) 6C)"))) == ["bad-variation"]
    assert codes(replayed(SAMPLE.replace("(8C KC 6C)", "(8C KC 6C (9C) / KH)"))) == []


@pytest.mark.parametrize(
    ("lines", "found", "winners"),
    [
        ("Hand 1 | Contract Bob: 10H | Final: 0 500 | Winner: Bob", ["unfinished-hand"], ["Bob", "Dee"]),
        ("Score: 400 10 | Hand | Contract Ann: 8H | Hand | Score: 140 30", ["unfinished-hand"], []),
        (
            "Score: 400 10 | Hand | Contract Ann: 8H | Hand | Score: 0 500 | Total: 100 560",
            ["unfinished-hand"],
            ["Bob", "Dee"],
        ),
        ("Score: 140 30 | Hand 3 | Score: 140 30 | Final: 280 560 | Winner: Bob", ["out-of-order"], ["Bob", "Dee"]),
    ],
)
def test_a_missing_score_never_names_the_losers(lines, found, winners):
    report = five_hundred(lines)
    assert (codes(report), report.winners) == (found, winners)


def test_rules_that_look_at_totals_do_not_guess_them():
    moon = hearts("Start: 60 70 30 30 | Hand | Hand | Points: 26 0 0 0 | Score: -26 0 0 0", "moon=auto")
    cap = five_hundred(
        "Start: 0 490 | Contract Bob: 8S | Hand | Contract Ann: 7S | Tricks: 7 | Score: 140 30", "defence-cap=490"
    )
    assert codes(moon) == codes(cap) == ["unfinished-hand"]


def test_what_is_certain_with_little_known():
    assert codes(five_hundred("Contract Ann & Cy: 7S | 1. Bob: AS 5S 6S 7S | Tricks: 7")) == ["wrong-leader"]
    assert codes(hearts("Tricks: 13 0 0 0 | Jack: Bob", "omnibus")) == ["impossible-score"]
    assert codes(hearts(f"Deal Ann: ♥{'x' * 13} | Deal Bob: ♥x ♠{'x' * 12} | Score: 0 0 13 13")) == ["card-count"]


def test_a_penalty_in_a_last_misdeal_can_decide_the_game(run, saved):
    text = record("500", f"{SEVEN} | Hand | Misdeal | Penalty Ann: 200 | Final: 0 30")
    [audit] = run("audit", "--json", saved("a.tgn", text)).lines
    assert (audit["winners"], audit["verdict"]) == (["Bob", "Dee"], "stands")
    assert "Misdeal -200 0" in run("review", "a.tgn").words
