"""Learn the weights in advice/weights by self-play: python -m training [hearts|five-hundred] [MILLIONS OF HANDS]."""

import gzip
import random
import sys

import numpy

from training import learning
from tricklog.advice.bidding import STRAINS
from tricklog.advice.known import known_to
from tricklog.advice.playouts import words as w
from tricklog.advice.tables import WEIGHTS, Simulation
from tricklog.engine.actions import Contract
from tricklog.engine.games import begin_hand, rules_for
from tricklog.engine.holding import Holding
from tricklog.record.calls import CALLS
from tricklog.record.cards import each

# Players, rules, and how often.
HEARTS = [
    (4, "", 8), (4, "passing=none", 4), (4, "passing=right", 1), (4, "passing=across", 1), (4, "gentleman", 1),
    (3, "", 1), (5, "", 1), (6, "", 1), (4, "omnibus", 1), (4, "black-maria", 1), (4, "teams=pairs", 1),
]  # fmt: skip
FIVE_HUNDRED = [
    (4, "", 4),
    (4, "australian", 3),
    (4, "deck=45 joker=void", 1),
    (3, "deck=33", 2),
    (5, "", 2),
    (6, "", 2),
]
BATCH = 200  # deals


def opening(game, players, text):
    rules = rules_for(game, players, text)
    cards = each(rules.pack)
    dealt = [sum(cards[seat::players][: rules.hand_size]) for seat in range(players)]
    state = begin_hand(rules, 1, players - 1, tuple(map(Holding, dealt)), Holding(rules.pack - sum(dealt)), ())
    return known_to(state, 0, (0,) * rules.seating.sides)._replace(
        phase="pass" if game == "Hearts" else "bid", leader=None
    )


def tables(game):
    """Each with how often it is played."""
    for players, text, often in HEARTS if game == "Hearts" else FIVE_HUNDRED:
        known = opening(game, players, text)
        if game == "Hearts":
            yield Simulation(known, None, None, None), often
            continue
        rare = [CALLS["open-misere"], CALLS["nullo-H"], *([CALLS["double-nullo"]] if players == 4 else [])]
        for bid in (*STRAINS, STRAINS[4], STRAINS[5], *rare):
            yield Simulation(known, Contract(bid, 0, 0), None, None), often / (3 if bid in rare else 1)


def train(game, hands):
    chance = random.Random(1)
    learning.seed(1)
    some, often = zip(*tables(game), strict=True)
    exact, squares, weights = numpy.zeros(w.WEIGHTS), numpy.zeros(w.WEIGHTS), numpy.zeros(w.WEIGHTS, numpy.int8)
    parts = numpy.zeros((w.WEIGHTS - w.SLOTS) // 640 * learning.PARTS)
    batches = hands // (BATCH * learning.TRIES)
    for batch in range(batches):
        [table] = chance.choices(some, often)
        pace = 1 - 0.9 * batch / batches
        learning.learn(table.setup, table.start, exact, squares, parts, weights, BATCH, pace)
        if batch % 20 == 0 or batch == batches - 1:
            learning.round_off(exact, parts, weights)
    name = game.lower().replace(" ", "-")
    (WEIGHTS / f"{name}.gz").write_bytes(gzip.compress(weights.tobytes(), mtime=0))


for game in ("Hearts", "Five Hundred"):
    if sys.argv[1:2] in ([], [game.lower().replace(" ", "-")]):
        train(game, int(float(sys.argv[2] if sys.argv[2:] else 15) * 1e6))
