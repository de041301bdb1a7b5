import re

from tests.helpers import SAMPLE, codes, record, replayed
from tricklog.analysis.values import Analysis, forces_a_moon

THROWN = record(
    "Five Hundred",
    "Contract Ann: misere | Held Ann: KS 5S | Held Bob: QS 4D | Held Dee: 6S 5D | "
    "9. Bob: QS 6S KS {Oh.} | 10. Ann: 5S 4D 5D",
    "misere-defence=none",
)
QUEEN = record("Hearts", "12. Ann: QS AS 3S 4S | 13. Bob: 2S 5S 6S 2D | Score: 0 13 5 8")


def test_the_card_that_gave_it_away(run, saved):
    out = run("analyse", saved("a.tgn", THROWN)).words
    assert "Misère was safe until trick 9, where Ann's K♠ gave it away; 5♠ makes it." in out
    assert "sees all the cards" in out


def test_points_that_were_avoidable_and_taken(run, saved):
    assert "Bob could have kept to 0 with 2♠ at trick 12, and took 13" in run("analyse", saved("a.tgn", QUEEN)).words


def moon():
    """Three players with five cards each. Ann's 10♥ loses to Bob's jack, unless he throws it under a higher heart."""
    out = "/".join(rank + suit for rank in "23456789TJQKA" for suit in "SDC" if rank + suit not in ("QS", "AC"))
    tricks = "1. Ann: AC 2H QS | 2. Ann: AH 3H 6H | 3. Ann: KH 4H 7H | 4. Ann: QH JH 8H | 5. Ann: 10H 5H 9H"
    return record("Hearts", tricks, f"windows, first-trick-points=on, remove={out}", "Ann, Bob, Cy")


def test_the_last_chance_to_stop_a_moon(run, saved):
    out = run("analyse", saved("a.tgn", moon())).words
    assert "Bob's J♥ at trick 4 was the last chance to stop Ann's moon; 5♥ stops it." in out


def test_whether_a_moon_can_be_forced():
    [hand] = replayed(moon()).hands
    leads = [trick.steps[0].position for trick in hand.tricks]
    assert [forces_a_moon(Analysis(hand), lead, 60) for lead in leads] == [False] * 4 + [True]


def test_values_are_for_the_whole_hand(run, saved):
    plays = run("analyse", "--json", saved("a.tgn", SAMPLE)).lines[0]["hands"][0]["plays"]
    last = {"trick": 10, "player": "Dee", "card": "QD", "value": 8, "best": 8, "best_cards": ["QD"], "mark": None}
    assert plays[-1].items() >= last.items()
    ending = run("analyse", "--json", saved("b.tgn", QUEEN)).lines[0]["hands"][0]["plays"]
    assert {play["value"] for play in ending} == {None}


def test_write_keeps_the_users_notes_and_is_done_once(run, saved):
    path = saved("a.tgn", THROWN.replace("Held Ann: KS 5S", "held a: ♠K5  # from memory"))
    run("analyse", "--write", path)
    text = path.read_text("utf-8")
    assert "held a: ♠K5  # from memory\n" in text and re.search(r"KS\?\? \{Oh\.\} \{.*\} \(5S", text)
    assert codes(replayed(text)) == []
    run("analyse", "--write", path)
    assert path.read_text("utf-8") == text


def test_the_json_has_the_marks_of_the_text(run, saved):
    plays = run("analyse", "--json", saved("a.tgn", moon())).lines[0]["hands"][0]["plays"]
    assert [(play["card"], play["mark"], play["better_cards"]) for play in plays if play["mark"]] == [
        ("JH", "??", ["5H"])
    ]


def test_a_trick_that_changed_no_score_is_not_marked(run, saved):
    # Ann has the top trumps and aces, and then gives up the last trick by throwing a winner.
    deal = (
        "Deal Ann: Jk JH JD AH KH QH 10H AS AC 5D | Deal Bob: 9H KS QS JS 10S 9S KC QC JC AD | "
        "Deal Cy: 8H 8S 7S 6S 5S 10C 9C 8C 7C 6C | Deal Dee: 7H 6H 5H 4H KD QD 10D 9D 8D 7D | Contract Ann: {} | "
        "Discard: 5C 6D 4D | 1. Ann: 10H 9H 8H 7H | 2. Ann: Jk KS 8S 6H | 3. Ann: AS QS 7S 5H"
    )
    for bid, marks in (("6H", []), ("9H", ["??"])):
        plays = run("analyse", "--json", saved("a.tgn", record("500", deal.format(bid)))).lines[0]["hands"][0]["plays"]
        assert any(play["value"] < play["best"] for play in plays if play["player"] == "Ann")
        assert [play["mark"] for play in plays if play["mark"] and play["player"] == "Ann"] == marks


def test_before_the_play_and_in_an_ending(run, saved):
    words = run("analyse", saved("a.tgn", SAMPLE.partition("1. Ann")[0])).words
    assert "8♥ can be made against the best defence" in words and "Tricks as declarer" in words
    ending = record(
        "500", "Contract Ann: 7S | Held Ann: AS 5H | Held Bob: KS 6H | Held Cy: AH 5D | Held Dee: 6D 7D | 9. Ann: 5H 6H"
    )
    [hand] = run("analyse", "--json", saved("b.tgn", ending)).lines[0]["hands"]
    assert [worths["values"] for worths in hand["worths"]] == [{"AS": 2, "5H": 2}, {"AH": 2}]
