import pickle

import pytest

import tricklog
from tricklog.engine.knowledge import seen_by
from tricklog.record.cards import SUITS
from tricklog.replaying import game
from tricklog.replaying.hand import replay_hand

PLAYERS = ["Ann", "Bob", "Cy", "Dee"]


def after(hand, *actions):
    for action in actions:
        hand = hand.after(hand.legal_actions()[0] if action == "any" else action)
    return hand


def test_a_seed_fixes_the_deal_and_a_position_never_changes():
    hand = tricklog.deal("500", PLAYERS, seed=1)
    assert (
        hand.view("Ann")
        == tricklog.deal("500", PLAYERS, seed=1).view("Ann")
        != tricklog.deal("500", PLAYERS, seed=2).view("Ann")
    )
    assert (hand.after("7H").turn, hand.turn) == ("Bob", "Ann")


def test_wrong_calls_are_refused_with_a_reason():
    with pytest.raises(ValueError, match="not legal for Bob"):
        after(tricklog.deal("500", PLAYERS), "7H", "6S")
    with pytest.raises(ValueError, match="no option called"):
        tricklog.deal("Hearts", rules="slam=off")


def test_a_view_keeps_secrets():
    hand = after(tricklog.deal("500", PLAYERS, seed=1), "open-misere", "pass", "pass", "pass")
    assert (len(hand.view("Ann").cards), len(hand.view("Ann").kitty), hand.view("Bob").kitty) == (13, 3, ())
    hand = after(hand, *["any"] * 5)
    assert (hand.view("Bob").exposed, hand.view("Bob").discarded) == ((), ())
    assert after(hand, "any").view("Bob").exposed == hand.view("Ann").cards
    passing = after(tricklog.deal("Hearts", PLAYERS, seed=1), *["any"] * 11)
    assert passing.view("Bob").received == ()
    assert after(passing, "any").view("Bob").received == passing.view("Ann").passed


@pytest.mark.parametrize("kind", ["Hearts", "500"])
def test_the_record_so_far_always_replays(kind):
    hand = tricklog.deal(kind, PLAYERS, "", 4)
    hand = hand.after("7H") if kind == "500" else hand
    while hand.turn:
        hand = after(hand, "any")
        assert not tricklog.replay(tricklog.loads(tricklog.dumps(hand.record()))[0]).has_error


def test_a_new_deal_replays_one_hand(monkeypatch):
    hand, replays = tricklog.deal("500", PLAYERS, seed=1), []
    monkeypatch.setattr(game, "replay_hand", lambda *given: replays.append(given) or replay_hand(*given))
    for seed in range(20):
        hand = after(hand, *["pass"] * 4).next_deal(seed)
    assert len(replays) == 20 and len(hand.record().hands) == 21


def test_a_seat_knows_the_suits_that_others_have_shown_to_lack():
    hand = tricklog.deal("Hearts", PLAYERS, "passing=none", 1)
    while (
        not (tricks := hand.view("Ann").tricks)
        or tricks[-1][-1][0] == "Ann"
        or tricks[-1][-1][1][-1] == tricks[-1][0][1][-1]
    ):
        hand = after(hand, "any")
    held = seen_by(hand._state, 0).holdings[PLAYERS.index(tricks[-1][-1][0])]
    assert [suit for suit, cards in SUITS.items() if held.holds(cards) is False] == [tricks[-1][0][1][-1]]


def test_a_hand_can_go_to_another_process():
    hand = after(tricklog.deal("500", PLAYERS, seed=1), "7h", "pass", "pass", "pass", *["any"] * 5)
    assert pickle.loads(pickle.dumps(hand)).legal_actions() == hand.legal_actions()
