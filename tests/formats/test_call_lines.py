"""Call is a keyword only in Five Hundred for five. Elsewhere it is a tag, as releases 1.0.0 and 1.1.0 stored it."""

import pytest

import tricklog
from tests.helpers import codes, record
from tricklog.replaying.game import replay

FIVE = "Ann, Bob, Cy, Dee, Eve"
GAME = [
    "Game: Five Hundred",
    "Players: Ann, Bob, Cy, Dee",
    "Hand 1",
    "Contract Ann: 7H",
    "Tricks: 8 2",
    "Hand 2",
    "Contract Bob: 6S",
    "Tricks: 4 6",
    "Final: 240 60",
]
TAGS = [
    ("Call", "AS"),
    ("Call", ""),
    ("called", "taxi at ten"),
    ("Call time", "8:30"),
    ("Call-in", "Bob (late)"),
    ("Calls", "Ann # on 555 0100"),
    ("Call", "AS {a comment}"),
    ("Call", "AS {a comment} and more"),
    ("Call", "a brace { left open"),
    ("Call", "a stray } brace"),
]


def tags_in(game):
    return [(line.name, line.text) for line in game.lines() if line.keyword == "Tag"]


@pytest.mark.parametrize("place", range(len(GAME) + 1))
@pytest.mark.parametrize(("name", "value"), TAGS)
def test_among_four_it_is_a_tag_in_every_position_whatever_it_holds(name, value, place):
    [game] = tricklog.loads("\n".join([*GAME[:place], f"{name}: {value}", *GAME[place:]]))
    assert tags_in(game) == [(name, value)]
    report = tricklog.replay(game)
    assert report.totals == (240, 60) and "syntax" not in codes(report)
    assert tags_in(tricklog.loads(tricklog.dumps(game))[0]) == [(name, value)]


def test_it_is_a_tag_in_hearts_for_five():
    [game] = tricklog.loads(record("Hearts", "Call: AS | Points: 0 13 5 8 0", players=FIVE))
    assert game.tags == {"Call": "AS"}


def test_braces_in_two_tags_do_not_hide_the_lines_between_them():
    [game] = tricklog.loads(record("Hearts", "Call: Ann { | Score: 0 13 5 8 | Note: }"))
    assert tags_in(game) == [("Call", "Ann {"), ("Note", "}")]
    assert tricklog.replay(game).totals == (0, 13, 5, 8)


def test_without_a_colon_it_is_a_slip_among_four():
    [game] = tricklog.loads(record("500", "Contract Ann: 7H | Call AS | Tricks: 8 2"))
    [finding] = replay(game).findings
    assert finding.what.values["text"] == 'no line begins with "Call"'


@pytest.mark.parametrize("hand_line", ["", "Hand 1 | "])
@pytest.mark.parametrize("call", ["Call: AS", "called AS", "Call: AS {a comment | on two rows} # and a remark"])
def test_among_five_it_is_a_line_of_the_hand(hand_line, call):
    [game] = tricklog.loads(record("500", f"{hand_line}Contract Ann: 6S | {call}", players=FIVE))
    assert game.hands[0].first("Call").word == "AS" and not tags_in(game)


def test_among_five_it_is_a_tag_above_the_players():
    [game] = tricklog.loads(f"Game: 500\nCall: taxi\nPlayers: {FIVE}\nContract Ann: 6S\nCall: none\n")
    assert game.tags == {"Call": "taxi"} and game.hands[0].first("Call").word == "none"


def test_between_two_games_among_four_it_goes_with_the_second():
    text = record("500", "Hand 1 | Contract Ann: 7H | Tricks: 8 2")
    first, second = tricklog.loads(f"{text}Call: taxi {{\n{text}")
    assert (tags_in(first), tags_in(second)) == ([], [("Call", "taxi {")])


@pytest.mark.parametrize("header", [f"Game: 500\nPlayers: {FIVE}\n", f"Players: {FIVE}\nGame: 500\n"])
def test_between_two_games_among_five_it_stays_with_its_hand(header):
    games = tricklog.loads(f"{header}Hand 1\nContract Ann: 6S\nTricks: 6 1 1 1 1\nCall: none\n" * 2)
    assert [game.hands[0].first("Call").word for game in games] == ["none", "none"]
