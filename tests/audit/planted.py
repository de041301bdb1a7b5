"""Generated games with one planted slip each. The slips are made with the referee, not with the engine."""

import random
import re

from tests import referee
from tests.games import NAMES, random_game
from tests.helpers import replayed
from tricklog.audit.audit import audit
from tricklog.engine.games import rules_for

BIDS = [f"{tricks}{suit}" for tricks in range(6, 11) for suit in ("S", "C", "D", "H", "NT")]


def greedy(hand, chance):
    """Ann is dealt no better cards than the others, so moons and slams need help: they throw her their best."""
    actions = hand.legal_actions()
    if hand.phase == "bid":
        return chance.choice(actions[1:8]) if hand.turn == "Ann" and "6S" in actions else "pass"
    by_rank = sorted(actions, key=lambda card: 99 if card.startswith("Jk") else referee.rank(card))
    wants_high = (hand.turn == "Ann") == (hand.phase == "play")
    return by_rank[-1] if wants_high else by_rank[0]


def tricks_of(game, size):
    plays = [(NAMES.index(play[2]), play[3]) for play in game.plays]
    return [plays[start : start + size] for start in range(0, len(plays), size)]


def hearts_slips(game, options, chance):
    score, tricks = game.scores[0], tricks_of(game, 4)
    winners = [NAMES.index(name) for name in game.winners[0]]

    def scored(winners, **other):
        piles = [
            [card for trick, w in zip(tricks, winners, strict=True) if w == s for _, card in trick] for s in range(4)
        ]
        return referee.hearts_score(piles, [winners.count(s) for s in range(4)], options | other, [0] * 4, None)

    moved = list(winners)
    moved[chance.randrange(13)] = chance.randrange(4)
    slips = {
        "trick-miscredited": scored(moved),
        "other-rule": scored(winners, **chance.choice([{"jack": "-10"}, {"moon": "subtract"}])),
    }
    if sum(score) == 78:
        slips["moon-missed"] = [26 - points for points in score]
    elif max(score) >= 20:
        slips["false-moon"] = [0 if points == max(score) else 26 for points in score]
    return slips


def five_hundred_slips(game, options, chance):
    score, bid = game.scores[0], re.search(r"Contract \w+: (\S+)", game.text)[1]
    winners = [NAMES.index(name) for name in game.winners[0]]

    def scored(winners, **other):
        return referee.five_hundred_score(bid, 0, 0, winners, 2, options | other, [0, 0])

    moved, by_print = list(winners), list(winners)
    moved[chance.randrange(10)] = chance.randrange(4)
    trumps = referee.trumps_of(bid)
    for index, trick in enumerate(tricks_of(game, 4) if trumps else ()):
        bower = "J" + referee.PARTNER_SUIT[trumps]
        # The 13 of the bower's printed suit ranks just where a plain jack would.
        cards = [f"13{card[-1]}" if card == bower else card for _, card in trick]
        by_print[index] = trick[referee.five_hundred_winner(cards, [()] * 4, bid, None, options)][0]
    misread = referee.bid_value(BIDS[BIDS.index(bid) + chance.choice([1, 5])], options)
    return {
        "sign": [-score[0], score[1]],
        "wrong-bid": [misread if score[0] > 0 else -misread, score[1]],
        "slam-missed": scored(winners, slam="off"),
        "defence-missed": [score[0], 0],
        "left-bower": scored(by_print),
        "trick-miscredited": scored(moved),
    }


def revoke_ignored(game, chance):
    """The record with a revoke noted, and the score as played."""
    return f"{game.text}Revoke: {chance.choice(NAMES[:4])}\n"


def planted(seed):
    """A record with one slip in its score, and the slip's code."""
    chance = random.Random(seed)
    kind, rules = chance.choice([("Hearts", "windows"), ("Five Hundred", "revoke=forfeit, joker=void")])
    game = random_game(kind, 4, rules, seed, choose=greedy)
    score, options = game.scores[0], rules_for(kind, 4, rules).written
    slips = (hearts_slips if kind == "Hearts" else five_hundred_slips)(game, options, chance)
    swapped, (a, b) = list(score), chance.sample(range(len(score)), 2)
    swapped[a], swapped[b] = score[b], score[a]
    slips = {code: row for code, row in (slips | {"swapped": swapped}).items() if row != score}
    rare = [code for code in slips if code in ("slam-missed", "moon-missed", "left-bower", "false-moon")]
    code = chance.choice([*slips, *rare * 2, "addition", "revoke-ignored"])
    written = " ".join(map(str, slips.get(code, score)))
    total = " ".join(str(n + 10 * (column == a)) for column, n in enumerate(score)) if code == "addition" else written
    text = revoke_ignored(game, chance) if code == "revoke-ignored" else game.text
    return f"{text}Score: {written}\nTotal: {total}\n", code


def trial(seeds):
    """For each planted cause, whether it was among the first two named."""
    results = []
    for text, code in map(planted, seeds):
        [audited] = audit(replayed(text)).hands
        # A revoke whose penalty happens to leave the score as it was is no slip.
        if audited.differs or code != "revoke-ignored":
            results.append((code, code in list(dict.fromkeys(cause.code for cause in audited.causes))[:2]))
    return results
