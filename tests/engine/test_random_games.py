"""Every option, against the referee."""

import random
import re

import pytest

from tests.games import VARIANTS, random_game, random_rules
from tests.helpers import replayed
from tricklog.record.words import row

each_variant = pytest.mark.parametrize(("kind", "players", "rules"), VARIANTS)


def errors(report):
    return [(f.code, f.trick, f.player) for f in report.findings if f.severity == "error"]


def agrees(game):
    report = replayed(game.text)
    assert errors(report) == []
    assert [list(hand.score) for hand in report.hands] == game.scores
    assert [hand.trick_winners for hand in report.hands] == game.winners
    assert list(report.totals) == game.totals
    assert not game.won_by or list(report.progress.winners) == game.won_by


@each_variant
def test_a_legal_game_has_the_referees_scores_and_no_error(kind, players, rules):
    for seed in range(3):
        agrees(random_game(kind, players, rules, seed, hands=4))


@pytest.mark.parametrize("kind", ["Hearts", "Five Hundred"])
@pytest.mark.parametrize("seed", range(60))
def test_so_does_one_under_a_random_set_of_options(kind, seed):
    players, rules = random_rules(kind, random.Random(seed))
    # The referee does not follow a game past a side's elimination, or into a play-off.
    game = random_game(kind, players, f"{rules} {'tie=shared' if kind == 'Hearts' else 'back-door=off'}", seed, hands=3)
    agrees(game)
    header = game.text.partition("\nHand ")[0]
    assert errors(replayed(header + "".join(f"Hand\nScore: {row(score)}\n" for score in game.scores[:1]))) == []


@each_variant
def test_one_illegal_card_is_one_finding(kind, players, rules):
    planted = 0
    for seed in range(12):
        game = random_game(kind, players, f"{rules} revoke=none", seed)
        chances = [(play, card) for play in game.plays if play[1] for card in play[4] if card not in play[5]]
        if not chances:
            continue
        (trick, place, player, *_), card = random.Random(seed).choice(chances)
        start = game.text.index(f"\n{trick}. ") + 1
        head, _, cards = game.text[start:].split("\n")[0].partition(": ")
        report = replayed(f"{game.text[:start]}{head}: {' '.join([*cards.split()[:place], card])}\n")
        assert [found[1:] for found in errors(report)] == [(trick, player)]
        if (planted := planted + 1) == 4:
            break
    assert planted


@each_variant
def test_one_wrong_number_is_one_finding(kind, players, rules):
    game = random_game(kind, players, rules, 5)
    first, *rest = game.scores[0]
    report = replayed(f"{game.text}Score: {first + 10} {' '.join(map(str, rest))}\n")
    assert errors(report) == [("wrong-score", None, None)]


@each_variant
def test_a_score_that_happened_is_never_called_impossible(kind, players, rules):
    for seed in range(4):
        game = random_game(kind, players, rules, seed)
        header = re.split(r"\nHand ", game.text)[0]
        assert errors(replayed(f"{header}Score: {' '.join(map(str, game.scores[0]))}\n")) == []
