"""Five-handed play and clubs' own rules, each with a case worked out from notation/rules.md."""

import pytest

import tricklog
from tests.helpers import CORPUS, codes, five_hundred, hearts, outline, record, replayed

FIVE = "Ann, Bob, Cy, Dee, Eve"
PAIRS = "Ann & Cy v Bob & Dee"
TABLE_OF_FIVE = (CORPUS / "games/five-handed.tgn").read_text("utf-8")


@pytest.mark.parametrize(
    ("rules", "lines", "score"),
    [
        ("", "Contract Ann & Dee: 7H | Tricks: 4 1 1 3 1", (100, 10, 10, 100, 10)),
        ("share=full", "Contract Ann & Dee: 7H | Tricks: 3 1 2 3 1", (-200, 10, 20, -200, 10)),
        ("", "Contract Ann & Dee: 6S | Tricks: 4 0 0 6 0", (125, 0, 0, 125, 0)),
        ("", "Contract Ann: 6S | Call: none | Tricks: 6 1 1 1 1", (40, 10, 10, 10, 10)),
        ("", "Contract Ann: 6S | Discard: AH 2H 3H | Call: a♥ | Tricks: 6 1 1 1 1", (40, 10, 10, 10, 10)),
        ("call=player", "Contract Ann: 6S | Call: d | Tricks: 3 1 1 4 1", (20, 10, 10, 20, 10)),
        ("trick-points=shared", "Contract Ann & Dee: 7H | Tricks: 4 0 2 3 1", (100, 30, 30, 100, 30)),
        ("lost-bid=opponents", "Contract Ann & Bob: 7S | Tricks: 3 3 2 1 1", (0, 0, 160, 150, 150)),
        ("", "Contract Eve: misere | Tricks: 3 3 2 2 0", (30, 30, 20, 20, 250)),
        ("", "Contract Ann: 7H | Call: AS | Tricks: 4 1 1 3 1 | Score: 100 10 10 100 10", (100, 10, 10, 100, 10)),
    ],
)
def test_five_handed_score(rules, lines, score):
    report = five_hundred(lines, rules, FIVE)
    assert (report.hands[0].score, report.findings) == (score, [])


@pytest.mark.parametrize(
    ("rules", "lines", "case"),
    [
        ("", "Contract Ann & Dee: 7H | Call: JD", "bad-call/no-bower"),
        ("call=no-trump", "Contract Ann & Dee: 7H | Call: 2H", "bad-call/no-trump"),
        ("call=any", "Contract Ann & Dee: 7H | Call: Jk", "bad-call/joker"),
        ("call=player", "Contract Ann & Dee: 7H | Call: AS", "bad-call/card"),
        ("", "Contract Ann: 7H | Call: Dee", "bad-call/player"),
        ("", "Contract Ann: misere | Call: AS", "bad-call/alone"),
        ("", "Contract Ann & Cy: 7H | Call: AS | 1. Ann: 2S 3S 4S AS 5S", "wrong-contract/partner"),
        ("", "Contract Ann & Cy: 7H | Call: none", "wrong-contract/alone"),
        ("", "Contract Ann: 7H | Call: AS", "unfinished-hand/partner"),
    ],
)
def test_five_handed_finding(rules, lines, case):
    assert [own.what.case for own in five_hundred(f"{lines} | Tricks: 4 1 1 3 1", rules, FIVE).findings] == [case]


def test_initials_are_a_card_unless_players_are_called():
    lines, players = "Contract KD: 6S | Call: AS | 1. KD: 2S AS 3S 4S 5S | Tricks: 3 3 0 4 0", "KD, Bob, Cy, AS, Eve"
    assert five_hundred(lines, "", players).hands[0].score == (20, 20, 0, 40, 0)
    assert five_hundred(lines, "call=player", players).hands[0].score == (20, 30, 0, 20, 0)


def test_both_partners_can_win():
    report = five_hundred("Start: 400 495 0 450 0 | Contract Ann & Dee: 7H | Tricks: 4 1 1 3 1", "", FIVE)
    assert report.winners == ["Ann", "Dee"]


def test_call_is_a_tag_at_any_other_table_and_stays_with_its_hand_among_five():
    assert five_hundred("Call: taxi at ten | Score: 40 40").game.tags == {"Call": "taxi at ten"}
    first, second = tricklog.loads(record("500", "Contract Ann: 6S | Tricks: 6 1 1 1 1 | Call: none", "", FIVE) * 2)
    assert first.hands[0].first("Call") and not second.tags


@pytest.mark.parametrize("name", ["a.json", "a.jsonl", "a.csv", "b.tgn"])
@pytest.mark.parametrize(
    "text",
    [TABLE_OF_FIVE, record("Black Maria", "Points: 43 0 | Hand | Points: 20 23", "standard", PAIRS)],
    ids=["five", "pairs"],
)
def test_every_format_keeps_the_scores(text, name, run, saved):
    assert run("convert", saved("a.tgn", text), name).status == 0
    [report] = run("check", "--json", name).lines
    assert (report["totals"], report["findings"]) == (list(replayed(text).totals), [])


def test_fmt_keeps_the_lines_that_imply_rules(run, saved):
    path = saved("a.tgn", record("black maria", "Points: 43 0", "", "Ann and Cy vs Bob and Dee"))
    before = outline(replayed(path.read_text()))
    run("fmt", path)
    assert path.read_text().startswith(f"Game: Black Maria\nPlayers: {PAIRS}\n")
    assert outline(replayed(path.read_text())) == before and before[2] == (43, 0)


@pytest.mark.parametrize(
    ("rules", "lines", "score"),
    [
        ("trick-points=set", "Contract Ann: 7S | Tricks: 7", (140, 0)),
        ("trick-points=set", "Contract Ann: 7S | Tricks: 6", (-140, 40)),
        ("tasmanian", "Contract Ann: 7S | Tricks: 6", (0, 140)),
        ("st-paul", "Bids Ann: 6H pass pass pass", (0, 0)),
        ("st-paul", "Bids Ann: nello pass double nullo pass | Tricks: 0", (510, 0)),
        ("st-paul", "Contract Ann: double-nullo | Tricks: 2", (-510, 20)),
        ("new-zealand", "Contract Bob: 8S | Revoke: Dee", (100, -240)),
    ],
)
def test_five_hundred_score(rules, lines, score):
    report = five_hundred(lines, rules)
    assert (report.hands[0].score, report.findings) == (score, [])


def test_the_same_dealer_deals_again_after_an_inkle():
    lines = "Dealer: Dee | Bids Ann: 6H pass pass pass | Hand | Dealer: {} | Score: 140 30"
    assert [codes(five_hundred(lines.format(who), "st-paul")) for who in ("Dee", "Ann")] == [[], ["wrong-dealer"]]


@pytest.mark.parametrize(("lines", "winners"), [("Revoke: Bob", ["Ann", "Cy"]), ("Tricks: 5", [])])
def test_an_award_takes_a_side_out_and_tricks_do_not(lines, winners):
    assert five_hundred(f"Start: 480 0 | Contract Bob: 8S | {lines}", "new-zealand").winners == winners


@pytest.mark.parametrize(("rule", "winners"), [("declarer", ["Cy"]), ("highest", ["Cy"]), ("first", ["Bob"])])
def test_two_defenders_go_out(rule, winners):
    lines = "Start: 0 490 490 | Contract Ann: 6S | 1. Ann: 5H AH 6H | 2. Bob: 7H KH 8H | Tricks: 6 1 3"
    assert five_hundred(lines, f"both-out={rule}", "Ann, Bob, Cy").winners == winners


@pytest.mark.parametrize(
    ("rules", "lines", "totals", "winners"),
    [
        ("exact=half", "Start: 80 0 0 5 | Score: 20 3 3 0", (50, 3, 3, 5), []),
        ("exact=zero", "Start: 80 0 0 5 | Total: 0 3 3 5", (0, 3, 3, 5), []),
        ("exact=wins", "Start: 80 0 0 5 | Score: 20 3 3 0", (100, 3, 3, 5), ["Ann"]),
        ("sun=on", "Points: 26 0 0 0 | Tricks: 13 0 0 0", (0, 52, 52, 52), []),
        ("moon-value=50, moon=subtract", "Points: 26 0 0 0", (-50, 0, 0, 0), []),
        ("black-maria", "Points: 43 0 0 0", (43, 0, 0, 0), []),
        ("spot", "Revoke: Bob | Points: 100 29 0 0", (0, 129, 0, 0), []),
    ],
)
def test_hearts_totals(rules, lines, totals, winners):
    report = hearts(lines, rules)
    assert (report.totals, report.winners, report.findings) == (totals, winners, [])


def test_no_heart_counts_one_in_spot_hearts():
    assert [codes(hearts(f"Score: {row}", "spot")) for row in ("2 99 14 14", "1 100 14 14")] == [
        [],
        ["impossible-score"],
    ]


def test_a_line_of_pairs_makes_partners_unless_the_rows_have_four_numbers():
    assert hearts("Points: 26 0", "", PAIRS).totals == (0, 26)
    assert hearts("Points: 26 0 0 0", "", PAIRS).totals == (0, 26, 26, 26)


@pytest.mark.parametrize(
    ("kind", "players", "rules", "reason"),
    [
        ("Hearts", FIVE, "teams=pairs", "needs four players"),
        ("Hearts", FIVE, "moon=off, sun=on", "no moon to double"),
        ("Hearts", FIVE, "exact=half, target=off", "no target"),
        ("Hearts", FIVE, "pass-cards=11", "cannot be passed"),
        ("500", FIVE, "double-nullo=500", "fixed pairs"),
        ("500", FIVE, "misere=off, open-misere=after-eight", "closed or open"),
        ("500", FIVE, "deck=43", "not for 5 players"),
        ("500", PAIRS, "deck=46", "two jokers"),
        ("500", PAIRS, "st-paul, all-pass=no-trumps", "dealt again"),
        ("500", "Ann, Bob", "", "two-handed"),
    ],
)
def test_rules_that_cannot_be_played_are_refused_with_the_reason(kind, players, rules, reason, run, saved):
    ran = run("check", saved("a.tgn", record(kind, "Hand 1", rules, players)))
    assert ran.status == 1 and reason in ran.words


@pytest.mark.parametrize("lines", ["Pass Bob: 5S 6S 7S", "Pass Bob: 5S | Pass Bob: 6S"])
def test_a_scatter_that_does_not_say_who_got_what_is_no_finding(lines):
    assert codes(hearts(f"{lines} | Score: 13 13 0 0", "passing=scatter")) == []


def test_everyone_learns_the_partner_of_a_hand_that_ends_early(run, saved):
    text = TABLE_OF_FIVE.partition("3. Ann")[0] + "Tricks: 6 0 0 4 0\n"
    assert "Ann & Dee made 8♥" in run("review", saved("a.tgn", text), "--as", "Bob").words
