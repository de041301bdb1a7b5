"""A command that arrives late means what it meant, or is a conflict. The games are made up."""

import pytest

from tests.helpers import record
from tricklog.record.calls import CALLS
from tricklog.store.inputs import Reading
from tricklog.table.apply import apply
from tricklog.table.commands import (
    AddHand,
    Author,
    Choose,
    Conflict,
    NotAllowed,
    PlayOn,
    RemoveHand,
    ReplaceHand,
    Rule,
    Stop,
)
from tricklog.table.conflicts import ways_out
from tricklog.table.draft import Draft
from tricklog.table.lines import parse_lines
from tricklog.table.refusals import Mistyped
from tricklog.table.seen import last_hand, seen_hand
from tricklog.table.summary import ContractPlayed, Misdeal, Mishap, ScoreOnly, Summary
from tricklog.table.tapping.messages import parse_command

TABLE, DESK = Author(trail="by the table", is_director=False), Author(trail="by the desk", is_director=True)
SEVEN, SIX = "Contract Ann: 7H | Tricks: 8", "Contract Bob: 6S | Tricks: 6"
PENALTY = Mishap("penalty", 1, 50)


def game(*hands, ending=""):
    lines = " | ".join(f"Hand {number} | {hand}" for number, hand in enumerate(hands, 1))
    return Draft.of("", Reading(), record("500", f"{lines} | {ending}", "target=off, hands=9").splitlines())


def hand(draft, place):
    return seen_hand(draft.report.game, place)


def played(tricks, *mishaps):
    return Summary(ContractPlayed(declarer=0, bid=CALLS["7H"], partner=None, tricks=(tricks,)), mishaps)


def scores(draft):
    assert [finding.code for finding in draft.report.findings] == []
    return [(hand.number, hand.score) for hand in draft.report.hands]


@pytest.mark.parametrize("now", [game(SEVEN, SIX), game(SIX), game()], ids=["added", "changed", "removed"])
def test_a_hand_follows_only_the_hand_that_it_was_entered_after(now):
    with pytest.raises(Conflict):
        apply(now, AddHand(after=hand(game(SEVEN), 0), summary=played(7)), TABLE)


def test_comments_and_a_change_to_another_hand_make_no_conflict():
    command = AddHand(after=hand(game(SEVEN, SIX), 1), summary=played(7))
    now = game(SIX, "contract Bob: 6s {A thin bid.} | Tricks: 6")
    assert scores(apply(now, command, TABLE)) == [(1, (40, 40)), (2, (40, 40)), (3, (200, 30))]


@pytest.mark.parametrize("hands", [(SIX, SEVEN), (SEVEN, SEVEN), (SIX, SEVEN, SEVEN)], ids=str)
def test_a_hand_is_taken_back_once_though_the_next_is_just_like_it(hands):
    before = game(*hands)
    command = RemoveHand(hand(before, 1))
    once = apply(before, command, TABLE)
    assert [number for number, _ in scores(once)] == list(range(1, len(hands)))
    assert "by the table; it was: Hand 2; Contract Ann: 7H; Tricks: 8" in "\n".join(once.rows)
    try:
        assert apply(once, command, TABLE).rows == once.rows
    except Conflict:
        assert SEVEN in hands[:1] + hands[2:]


def test_a_stop_carries_no_totals():
    seen, now = game(SEVEN, SIX), game(SIX, SIX)
    stopped = apply(now, Stop(last_hand(seen.report.game)), TABLE)
    assert stopped.report.final == (80, 80) and apply(stopped, Stop(hand(seen, 1)), TABLE).rows == stopped.rows
    with pytest.raises(Conflict):
        apply(now, Stop(hand(seen, 0)), DESK)
    with pytest.raises(Mistyped, match="until hand 1 has a score or a ruling"):
        apply(reneged := game(f"{SEVEN} | Revoke: Bob"), Stop(hand(reneged, 0)), TABLE)


def test_a_stopped_game_stays_stopped_at_its_new_totals():
    stopped = game(SEVEN, SIX, ending="Final: 240 60")
    for command, totals in (
        (RemoveHand(hand(stopped, 0)), (40, 40)),
        (ReplaceHand(hand=hand(stopped, 0), summary=played(6)), (-160, 80)),
        (ReplaceHand(hand=hand(stopped, 0), summary=Summary(Misdeal(), (PENALTY,))), (40, -10)),
        (AddHand(after=hand(stopped, 1), summary=played(7), reopen=True), (440, 90)),
    ):
        after = apply(stopped, command, TABLE)
        assert (after.report.final, after.report.totals, after.report.findings) == (totals, totals, [])


def test_a_replaced_hand_keeps_what_nobody_took_off():
    before = game(f"{SEVEN} | Penalty Bob: 50 | Penalty Bob: 50 | {{Played in haste.}}")
    for summary, dropped, score in (
        (played(7), (), (200, -70)),
        (played(7), (PENALTY,), (200, -20)),
        (Summary(ScoreOnly((200, 30)), (Mishap("penalty", 0, 10),)), (), (190, -70)),
    ):
        after = apply(before, ReplaceHand(hand=hand(before, 0), summary=summary, dropped=dropped), TABLE)
        assert scores(after) == [(1, score)] and "{Played in haste.}" in after.rows


def test_a_penalty_that_two_phones_added_counts_once():
    mine = ReplaceHand(hand=hand(game(SEVEN), 0), summary=played(7, PENALTY))
    now = game(f"{SEVEN} | Penalty Bob: 50")
    [way] = ways_out(now, mine, TABLE)
    assert scores(apply(now, way, TABLE)) == [(1, (200, -20))]


def test_a_hand_is_not_taken_from_under_later_running_totals():
    before = game(f"{SEVEN} | Total: 200 20", "Total: 240 60")
    with pytest.raises(Mistyped, match="running totals"):
        apply(before, RemoveHand(hand(before, 0)), DESK)


def test_only_the_desk_touches_a_ruling_or_a_typed_result():
    ruled = game(f"{SEVEN} | Ruling: 0 0")
    typed = Draft.of("", Reading(), record("500", "Final: 500 20").splitlines())
    for draft, command in (
        (ruled, RemoveHand(hand(ruled, 0))),
        (ruled, ReplaceHand(hand=hand(ruled, 0), summary=played(7))),
        (ruled, Rule(hand=hand(ruled, 0), score=(10, 0), reason="")),
        (typed, PlayOn(None)),
        (typed, AddHand(after=None, summary=played(7), reopen=True)),
    ):
        with pytest.raises(NotAllowed):
            apply(draft, command, TABLE)
        assert apply(draft, command, DESK).rows != draft.rows


SOUND = {"do": "add", "after": None, "answers": {"bidder": 0, "bid": "7H", "tricks": 8}, "mishaps": []}


@pytest.mark.parametrize(
    "change",
    [
        {"do": "fly"},
        {"after": {"place": -1, "digest": "", "of": 0}},
        {"answers": {"bidder": 4, "bid": "7H", "tricks": 8}},
        {"answers": {"bidder": True, "bid": "7H", "tricks": 8}},
        {"answers": {"bidder": 0, "bid": ["7H"], "tricks": 8}},
        {"answers": {"bidder": 0, "bid": "7H"}},
        {"answers": {"outcome": "score", "score-0": 10}},
        {"mishaps": [{"kind": "penalty", "seat": 0}]},
    ],
    ids=str,
)
def test_a_garbled_command_is_refused(change):
    rules = game().report.rules
    assert parse_command(SOUND, rules) == AddHand(after=None, summary=played(8))
    with pytest.raises(Mistyped):
        parse_command(SOUND | change, rules)


RENEGED = f"{SEVEN} | Revoke: Bob"


def test_no_number_is_skipped_after_a_hand_that_waits_for_the_director():
    def entry(number):
        return parse_lines([f"Hand {number}", "Contract Bob: 6S", "Tricks: 6"], None)

    with pytest.raises(Mistyped, match="hand 2 is next"):
        apply(game(RENEGED), entry(3), TABLE)
    assert apply(game(RENEGED), entry(2), TABLE).report.hands[1].score == (40, 40)


def test_the_next_hand_can_be_tapped_in_while_one_waits_for_the_director():
    after = apply(game(RENEGED), Choose(("Bob", "6S")), TABLE)
    assert [(hand.number, hand.contract) for hand in after.report.hands] == [(1, "7H"), (2, "6S")]


@pytest.mark.parametrize("name", ["New", "Next", "Final", "Deal", "Bids"])
def test_a_tapped_name_is_never_taken_for_a_word_of_the_keyboards(name):
    draft = Draft.of("", Reading(), ["Game: Hearts", f"Players: Ann, {name}, Cy, Dee", "Rules: windows"])
    for value in (name, "2C"):
        draft = apply(draft, Choose((value,)), TABLE)
    assert draft.rows[-1] == f"1. {name}: 2C"
