import pytest

from tests.helpers import codes, five_hundred

THREE = "Ann, Bob, Cy"


@pytest.mark.parametrize(
    ("rules", "lines", "score"),
    [
        ("", "Contract Ann: 6S | Tricks: 6", (40, 40)),
        ("", "Contract Bob: 10NT | Tricks: 9", (10, -520)),
        ("", "Contract Ann: 8S | Tricks: 10", (250, 0)),
        ("", "Contract Ann: 8C | Tricks: 10", (260, 0)),
        ("slam=off", "Contract Ann: 8S | Tricks: 10", (240, 0)),
        ("", "Contract Ann: misere | Tricks: 0", (250, 100)),
        ("", "Contract Ann: misere | Tricks: 1 2", (-250, 90)),
        ("american", "Contract Ann: open-misere | Tricks: 3", (-500, 30)),
        ("australian", "Contract Ann: misere | Tricks: 0", (250, 0)),
        ("defence-cap=490", "Start: 0 470 | Contract Ann: 6S | Tricks: 6", (40, 20)),
        ("all-pass=no-trumps", "Contract: none | Tricks: 3 7", (30, 70)),
        ("", "Contract: none", (0, 0)),
        ("revoke=forfeit", "Contract Ann: 7S | Revoke: Cy | Tricks: 8", (-140, 20)),
        ("revoke=forfeit", "Contract Ann: 7S | Revoke: Bob | Tricks: 5", (140, 0)),
        ("", "Contract Ann: misere | Revoke: Ann | Tricks: 0", (-250, 100)),
    ],
)
def test_score(rules, lines, score):
    report = five_hundred(lines, rules)
    assert (report.hands[0].score, report.findings) == (score, [])


@pytest.mark.parametrize(
    ("rules", "calls", "found", "declarer"),
    [
        ("", "6S 6C 6D 6H 6NT", [], "Ann"),
        ("", "misere 8S", [], "Bob"),
        ("", "8S misere", ["bid-too-low"], "Bob"),
        ("american", "8S misere", [], "Bob"),
        ("", "10D open-misere 10H", [], "Cy"),
        ("nullo=on", "7NT nullo-S nullo-H misere", [], "Dee"),
        ("", "nullo-S", ["bid-not-allowed"], "Ann"),
        ("australian", "7S misere", [], "Bob"),
        ("australian", "6NT misere", ["bid-not-allowed"], "Bob"),
        ("", "pass 6S pass pass 7S", [], "Ann"),
        ("bidding=pass-final", "pass 6S 6C pass 7S", [], "Bob"),
        ("bidding=pass-final", "6S pass 7H 8S 8H pass pass 9S pass", [], "Dee"),
        ("bidding=once", "6S 6C pass pass 7S", ["bid-out-of-turn"], "Ann"),
        ("raise=on", "6S pass pass pass 8S", [], "Ann"),
        ("", "6S pass pass pass pass pass", [], "Ann"),
    ],
)
def test_auction(rules, calls, found, declarer):
    report = five_hundred(f"Bids Ann: {calls} | Tricks: 5 5 | Ruling: 0 0", rules)
    hand = report.hands[0]
    assert (codes(report), hand.names[hand.declared.declarer]) == (found, declarer)


@pytest.mark.parametrize(
    ("rules", "bid", "held", "card", "found", "winner"),
    [
        ("", "7H", "JD 7S", "JD", [], "Bob"),
        ("", "7D", "JH 7S", "7S", ["revoke"], "Ann"),
        ("", "7NT", "Jk 7S", "Jk", [], "Bob"),
        ("", "7NT", "Jk 7D", "Jk", [], "Ann"),
        ("", "7NT", "Jk 7D", "Jk=S", [], "Bob"),
        ("joker=any-time", "7NT", "Jk 7D", "Jk", [], "Bob"),
        ("joker=void", "7NT", "Jk 7D", "Jk", ["revoke"], "Bob"),
    ],
)
def test_bowers_and_joker(rules, bid, held, card, found, winner):
    report = five_hundred(f"Contract Ann: {bid} | Held Bob: {held} | 9. Ann: AD {card} 4D 5D | Ruling: 0 0", rules)
    assert (codes(report), report.hands[0].trick_winners) == (found, [winner])


@pytest.mark.parametrize(
    ("rules", "players", "lines", "winners"),
    [
        ("", None, "Start: 460 490 | Contract Ann: 6S | Tricks: 6", ["Ann", "Cy"]),
        ("", None, "Start: 0 490 | Contract Ann: 6S | Tricks: 6", ["Bob", "Dee"]),
        ("win=contract", None, "Start: 0 490 | Contract Ann: 6S | Tricks: 6", []),
        ("", None, "Start: -460 0 | Contract Ann: 6S | Tricks: 5", ["Bob", "Dee"]),
        ("back-door=off", None, "Start: -460 0 | Contract Ann: 6S | Tricks: 5", []),
        ("", THREE, "Start: -460 0 90 | Contract Ann: 6S | Tricks: 5 5 0", ["Cy"]),
        ("back-door=eliminate", THREE, "Start: -460 0 90 | Contract Ann: 6S | Tricks: 5 5 0", []),
        ("back-door=eliminate", THREE, "Start: -500 0 -470 | Contract Cy: 6S | Tricks: 5 0 5", ["Bob"]),
        ("progressive", None, "Hand 4 | Contract Bob: 6S | Tricks: 6", ["Ann", "Bob", "Cy", "Dee"]),
        ("", None, "Start: 470 480 | Score: 40 40", []),
        ("", None, "Start: 470 480 | Score: 40 40 | Winner: Ann", ["Ann", "Cy"]),
    ],
)
def test_end(rules, players, lines, winners):
    report = five_hundred(lines, rules, players or "Ann, Bob, Cy, Dee")
    assert (report.winners, report.findings) == (winners, [])
