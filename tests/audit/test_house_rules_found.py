"""The audit asks about a rule that would make the table right."""

import pytest

from tests.helpers import record
from tests.helpers import replayed as replay
from tricklog.audit.audit import audit

FOUR, FIVE = "Ann, Bob, Cy, Dee", "Ann, Bob, Cy, Dee, Eve"
HEADINGS = "Hand,Bidder,Partner,Bid,Tricks,Ann,Bob,Cy,Dee,Eve\n"


@pytest.mark.parametrize(
    ("kind", "players", "lines", "setting"),
    [
        ("Hearts", FOUR, "Start: 80 9 9 9 | Total: 50 12 11 10", "exact=half"),
        ("Hearts", FOUR, "Start: 80 9 9 9 | Score: 20 3 2 1 | Total: 0 12 11 10", "exact=zero"),
        ("Hearts", FOUR, "Start: 80 9 9 9 | Score: 20 3 2 1 | Winner: Ann", "exact=wins"),
        ("Hearts", FOUR, "Start: 80 9 9 9 | Score: 20 3 2 1 | Hand | Score: 0 13 13 0", "exact=half"),
        ("Hearts", FOUR, "Score: 20 13 7 3 | Hand | Score: 43 0 0 0", "black-maria"),
        ("Hearts", FOUR, "Score: 60 29 30 10", "spot"),
        ("Hearts", FOUR, "Score: 0 52 52 52", "sun=on"),
        ("500", FOUR, "Contract Ann: 7S | Tricks: 6 | Score: 0 180", "lost-bid=opponents"),
        ("500", FOUR, "Contract Ann: 7S | Tricks: 6 | Score: 0 140", "tasmanian"),
        ("500", FOUR, "Bids Ann: 6H pass pass pass | Score: 0 0", "inkle=on"),
        (
            "500",
            FOUR,
            "Contract Ann: double-nullo | Tricks: 0 | Score: 510 0 | Hand | Bids: 6H p p p | Score: 0 0",
            "st-paul",
        ),
        ("500", FIVE, "Contract Ann & Dee: 7H | Tricks: 4 1 1 3 1 | Score: 200 10 10 200 10", "share=full"),
        ("500", FOUR, "Start: 400 490 | Contract Ann: 6H | Tricks: 6 | Winner: Bob", "both-out=highest"),
    ],
)
def test_the_rule_is_found(kind, players, lines, setting):
    found = audit(replay(record(kind, lines, "", players)))
    assert setting in found.otherwise and not found.otherwise[setting].report.has_error


def test_it_asks_and_says_who_wins_if_so(run, saved):
    path = saved("a.csv", "Ann,Bob,Cy,Dee\n20,3,2,1\n40,6,4,2\n60,9,6,3\n80,12,8,4\n50,15,10,5\n76,15,10,5\n")
    path.write_text(path.read_text().replace("76,15,10,5", "70,18,12,6\n90,21,14,7\n103,21,14,20"))
    assert "a total of exactly 100 drops to 50, and play goes on? If so, Cy wins with 14" in run("audit", path).words


def test_a_ruling_that_lands_a_player_on_the_target_drops_the_later_totals(run, saved):
    lines = (
        "Start: 80 0 0 0 | Hand 1 | Score: 19 7 0 0 | Total: 99 7 0 0 | Hand 2 | Score: 0 13 13 0 | Total: 99 20 13 0"
    )
    path = saved("a.tgn", record("Hearts", lines, "exact=half"))
    run("settle", path, "--hand", 1, "--score", "20 6 0 0")
    [report] = run("check", "--json", path).lines
    assert (report["totals"], report["findings"]) == ([50, 19, 13, 0], [])


def test_a_sheet_that_fits_only_a_house_rule_is_read_and_no_slip_is_made_up(run, saved):
    rows = f"{HEADINGS}1,Ann,Dee,7H,7,200,30,0,200,0\n2,Cy,Bob,7S,7,10,140,140,10,10\n"
    said = run("audit", saved("a.csv", rows)).words.split("For the director")[0]
    assert "each have the whole of the bidders' score?" in said and "scored as 9" not in said
    spot = saved("b.csv", "Ann,Bob,Cy,Dee\n25,50,40,14\n60,9,30,30\n100,20,9,0\n")
    assert "Does this table play the Spot rules? If so, the game is not over" in run("audit", spot).words


def test_a_partner_column_and_a_winner_column_are_read(run, saved):
    rows = f"{HEADINGS}1,Ann,Dee,7H,7,100,30,0,0,100\n2,Cy,-,7S,7,10,0,140,10,10\n"
    [report] = run("check", "--json", saved("a.csv", rows), "--numbers", "scores").lines
    assert [found["hand"] for found in report["findings"]] == [1]
    rows = "Hand,Ann,Bob,Cy,Dee,Winner\n" + "".join(f"{n},{20 * n},{2 * n},{2 * n},{2 * n},\n" for n in range(1, 6))
    assert "exactly 100 wins the game? If so, Ann wins" in run("audit", saved("b.csv", rows[:-1] + "Ann\n")).words
