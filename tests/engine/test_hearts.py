import pytest

from tests.helpers import codes, hearts


@pytest.mark.parametrize(
    ("rules", "lines", "score"),
    [
        ("", "Points: 0 26 0 0", (26, 0, 26, 26)),
        ("moon=subtract", "Points: 0 26 0 0", (0, -26, 0, 0)),
        ("moon=choice", "Points: 0 26 0 0", (26, 0, 26, 26)),
        ("moon=choice", "Points: 0 26 0 0 | Score: 0 -26 0 0", (0, -26, 0, 0)),
        ("moon=choice", "Points: 0 26 0 0 | Moon: subtract", (0, -26, 0, 0)),
        ("moon=auto", "Start: 80 60 10 10 | Points: 0 26 0 0", (0, -26, 0, 0)),
        ("moon=auto", "Start: 80 30 10 10 | Points: 0 26 0 0", (26, 0, 26, 26)),
        ("omnibus", "Points: 0 26 0 0 | Jack: Ann", (16, 0, 26, 26)),
        ("no-tricks=-5", "Tricks: 0 9 3 1 | Points: 0 20 6 0", (-5, 20, 6, 0)),
        ("no-tricks=-5", "Tricks: 0 13 0 0 | Points: 0 26 0 0", (26, 0, 26, 26)),
        ("", "Revoke: Cy | Points: 4 20 2 0", (0, 0, 26, 0)),
        ("omnibus", "Revoke: Cy | Points: 4 20 2 0 | Jack: Ann", (-6, 0, 26, 0)),
        ("revoke=none", "Revoke: Cy | Points: 4 20 2 0", (4, 20, 2, 0)),
        ("", "Points: 4 20 2 0 | Penalty Dee: 5", (4, 20, 2, 5)),
    ],
)
def test_score(rules, lines, score):
    report = hearts(lines, rules)
    assert (report.hands[0].score, report.findings) == (score, [])


@pytest.mark.parametrize(
    "line", ["Score: 7 7 6 6", "Score: 26 0 0 0", "Points: 13 13 1 0", "Tricks: 0 13 0 0 | Points: 1 25 0 0"]
)
def test_impossible(line):
    assert codes(hearts(line)) == ["impossible-score"]


@pytest.mark.parametrize(
    ("rules", "lines", "winners"),
    [
        ("", "Start: 86 50 40 60 | Score: 13 13 0 0", []),
        ("", "Start: 87 50 40 60 | Score: 13 13 0 0", ["Cy"]),
        ("", "Start: 87 50 40 40 | Score: 13 13 0 0", ["Cy", "Dee"]),
        ("tie=play-on", "Start: 87 50 40 40 | Score: 13 13 0 0", []),
        (
            "tie=play-on, moon=subtract",
            "Start: 87 50 40 40 | Score: 13 13 0 0 | Hand | Score: -26 0 0 0 | Hand | Score: 0 25 1 0",
            ["Dee"],
        ),
        ("hands=1", "Score: 1 20 2 3", ["Ann"]),
    ],
)
def test_end(rules, lines, winners):
    assert hearts(lines, rules).winners == winners


@pytest.mark.parametrize(
    ("players", "hand", "taker"),
    [
        ("Ann, Bob, Cy, Dee", 1, "Bob"),
        ("Ann, Bob, Cy, Dee", 2, "Dee"),
        ("Ann, Bob, Cy, Dee", 7, "Cy"),
        ("Ann, Bob, Cy", 5, "Cy"),
    ],
)
def test_passing_cycle(players, hand, taker):
    for name in players.split(", ")[1:]:
        report = hearts(f"Hand {hand} | Pass Ann > {name}: AS KS QS", players=players)
        assert ("wrong-pass" in codes(report)) == (name != taker)


@pytest.mark.parametrize(("rules", "severities"), [("", ["warning"]), ("gentleman", ["error"]), ("windows", [])])
def test_queen_rule(rules, severities):
    report = hearts("Held Bob: QS 2S | 12. Ann: KS 2S 3S 4S | Score: 0 13 5 8", rules)
    assert [found.severity for found in report.findings] == severities
