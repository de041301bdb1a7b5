"""Dealing again what a seat cannot see."""

import random
from collections import Counter
from itertools import permutations

import pytest

import tricklog
from tests import secrets
from tests.games import NAMES, VARIANTS, random_action
from tests.helpers import record


def moments(kind, players, rules, seed):
    hand, chance = tricklog.deal(kind, NAMES[:players], rules, seed), random.Random(seed)
    while hand.turn:
        yield hand
        hand = hand.after(random_action(hand, chance))


def errors(hand):
    return [finding for finding in tricklog.replay(hand.record()).findings if finding.severity == "error"]


@pytest.mark.parametrize(("kind", "players", "rules"), VARIANTS)
def test_the_seat_sees_the_same_hand_and_its_advice_is_the_same(kind, players, rules):
    hands, chance = [*moments(kind, players, rules, len(rules))], random.Random(players)
    firsts = {hand.phase: hand for hand in reversed(hands)}
    for hand in (*firsts.values(), *chance.sample(hands, min(2, len(hands)))):
        for name in dict.fromkeys((hand.turn, chance.choice(NAMES[:players]))):
            other = hand.resample(name, 1)
            assert (other.view(name), other.turn, other.phase) == (hand.view(name), hand.turn, hand.phase)
            assert errors(other) == []
        advice = hand.advice(6, 3)
        assert advice == hand.resample(hand.turn, 2).advice(6, 3)
        assert [option.score for option in advice] == sorted((option.score for option in advice), reverse=True)
        for option in advice:
            hand.after(option.action)
        if hand.phase in ("bid", "play"):
            assert {option.action for option in advice} <= set(hand.legal_actions())
    assert hands[0].resample("Ann", 1).view("Bob") != hands[0].view("Bob")


@pytest.mark.parametrize(
    ("kind", "rules", "seed"),
    [
        ("Hearts", "windows, passing=none", 3),
        ("Hearts", "gentleman, passing=none", 8),
        ("Five Hundred", "kitty=shown", 2),
        ("Five Hundred", "kitty=shown", 5),
    ],
)
def test_every_deal_that_fits_is_equally_likely(kind, rules, seed):
    """The deals that fit are found by trying every one against the replayer."""
    hand = [*moments(kind, 4, rules, seed)][-7]
    me, text = hand.turn, tricklog.dumps(hand.record())

    def holdings(moment):
        return tuple(moment.view(name).cards for name in NAMES[:4])

    hidden, fitting = secrets.unseen(text, me, 4), set()
    for order in permutations(hidden):
        [game] = tricklog.loads(secrets.exchanged(text, dict(zip(hidden, order, strict=True))))
        if not any(finding.severity == "error" for finding in tricklog.replay(game).findings):
            fitting.add(holdings(tricklog.position(game)))
    draws = 60 * len(fitting)
    seen = Counter(holdings(hand.resample(me, draw)) for draw in range(draws))
    assert len(fitting) > 1 and set(seen) == fitting
    assert sum((count - 60) ** 2 / 60 for count in seen.values()) < len(fitting) + 4 * (2 * len(fitting)) ** 0.5


def test_a_revoker_is_believed_until_the_cards_say_otherwise():
    lines = "Deal Ann: Jk AS 6S AH KH JH 9H 7D KC 5C | Kitty: QH 4H 8D | Contract Ann: 8H | Discard: 6S 8D 5C | "
    [game] = tricklog.loads(record("500", lines + "1. Ann: Jk 9S 6H 7H | 2. Ann: JH 8H 10H 5D"))

    def bobs_trumps(trick):
        hands = (tricklog.position(game, trick=trick).resample("Ann", seed) for seed in range(30))
        return {card for hand in hands for card in hand.view("Bob").cards if card[-1] == "H" or card == "JD"}

    assert (bobs_trumps(2), bobs_trumps(3)) == (set(), {"JD", "5H"})
