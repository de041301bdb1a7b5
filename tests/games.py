"""Seeded random games, with every card and score held to the referee."""

import random
from dataclasses import dataclass, field

import tricklog
from tests import referee
from tricklog.engine.games import rules_for

NAMES = ["Ann", "Bob", "Cy", "Dee", "Eve", "Flo"]
HEARTS = [
    (3, ""), (4, ""), (5, ""), (6, ""), (4, "gentleman"), (4, "windows"), (4, "omnibus"), (4, "tournament"),
    (5, "tournament"), (4, "passing=none"), (3, "passing=right/left"), (5, "remove=2D"), (4, "remove=2C/2S"),
    (4, "first-lead=left-of-dealer"), (4, "first-trick-points=on"), (4, "break-hearts=queen"),
    (4, "break-hearts=off"), (4, "queen-lead=choice"), (4, "moon=subtract"), (3, "moon=choice"),
    (3, "moon=auto, target=50"), (4, "jack=-10"), (6, "no-tricks=-5"), (4, "target=50"), (4, "hands=2"),
    (4, "hands=1, tie=play-on"), (4, "revoke=none"),
]  # fmt: skip
FIVE_HUNDRED = [
    (3, ""), (4, ""), (6, ""), (3, "australian"), (4, "australian"), (6, "australian"), (4, "american"),
    (4, "progressive"), (3, "deck=33"), (4, "deck=45"), (6, "teams=threes"), (4, "kitty=shown"),
    (4, "bidding=pass-final"), (4, "bidding=once"), (4, "raise=on"), (4, "all-pass=no-trumps"),
    (4, "misere=after-seven"), (4, "misere=off"), (4, "misere-over=8S"), (4, "open-misere-over=8NT"),
    (4, "nullo=on"), (3, "nullo=on, nullo-value=150"), (4, "misere-value=210, open-misere-value=520"),
    (4, "misere-defence=forced"), (4, "misere-defence=none"), (4, "joker=any-time"), (4, "joker=void"),
    (4, "joker=australian"), (4, "slam=off"), (4, "defence-cap=30"), (4, "win=contract"), (4, "target=250"),
    (3, "back-door=eliminate"), (4, "back-door=off"), (4, "hands=2"), (4, "revoke=forfeit"), (4, "revoke=none"),
]  # fmt: skip
VARIANTS = [("Hearts", *case) for case in HEARTS] + [("Five Hundred", *case) for case in FIVE_HUNDRED]


@dataclass
class Refereed:
    """A game's text without scores, and what the referee made of each hand."""

    text: str = ""
    scores: list = field(default_factory=list)
    winners: list = field(default_factory=list)
    # For each card of the last hand: trick, place, player, the card, the cards held, and the legal ones.
    plays: list = field(default_factory=list)

    @property
    def totals(self):
        return [sum(column) for column in zip(*self.scores, strict=True)]


def random_action(hand, chance):
    actions = hand.legal_actions()
    if hand.phase != "bid":
        # Leaning to high cards for one player brings moons and made contracts.
        return actions[0] if hand.turn == "Ann" and chance.random() < 0.5 else chance.choice(actions)
    unusual = [action for action in actions if "misere" in action or "nullo" in action or "NT" in action][:4]
    if chance.random() < 0.68 or len(actions) == 1:
        return "pass"
    return chance.choice(unusual if unusual and chance.random() < 0.45 else actions[1:6])


def random_game(kind, players, rules, seed, hands=1, choose=random_action):
    chance, game = random.Random(seed), Refereed()
    hand = tricklog.deal(kind, NAMES[:players], rules, seed)
    options = rules_for(kind, players, rules).written
    for _ in range(hands):
        hand = referee_hand(hand, kind, NAMES[:players], options, game, lambda hand: choose(hand, chance))
        game.text = tricklog.dumps(hand.record())
        if not (hand := hand.next_deal(chance.randrange(10**9))):
            break
    return game


def referee_hand(hand, kind, names, options, game, choose):
    is_hearts = kind == "Hearts"
    sides = len(names) if is_hearts or len(names) == 3 else 2 if options["teams"] == "threes" else len(names) // 2
    totals = game.totals or [0] * sides
    while hand.phase not in ("play", "over"):
        hand = hand.after(choose(hand))
    view = hand.view(names[0])
    declarer, bid = next(((names.index(who), c) for who, c in reversed(view.calls) if c != "pass"), (None, None))
    size = len(names) - (len(names) // sides - 1) * ("misere" in (bid or ""))
    piles, winners, earlier, leads, game.plays = [[] for _ in names], [], [], [], []
    if is_hearts:
        lines = [line for line in tricklog.dumps(hand.record()).split("\nHand ")[-1].split("\n") if "Kitty" in line]
        kitty = lines[0].split()[1:] if lines else []
    while hand.phase == "play":
        assert not winners or hand.turn == names[winners[-1]]
        trick, seats = [], []
        for place in range(size):
            held = hand.view(hand.turn).cards
            if is_hearts:
                legal = referee.hearts_legal(held, trick, earlier, options)
            else:
                legal = referee.five_hundred_legal(held, trick, leads, bid, view.joker_suit, options)
            assert {action.split("=")[0] for action in hand.legal_actions()} == legal
            trick.append(choose(hand))
            seats.append(names.index(hand.turn))
            game.plays.append((len(winners) + 1, place, hand.turn, trick[-1], held, legal))
            hand = hand.after(trick[-1])
        if is_hearts:
            winners.append(seats[referee.hearts_winner(trick)])
            piles[winners[-1]] += trick + ([] if earlier else kitty)
        else:
            left = [hand.view(names[seat]).cards for seat in seats]
            winners.append(seats[referee.five_hundred_winner(trick, left, bid, view.joker_suit, options)])
            leads.append(referee.suit_of(trick[0], bid, view.joker_suit))
        earlier += trick
    choice = None
    if hand.phase == "moon":
        hand = hand.after(choice := choose(hand))
    if is_hearts:
        taken = [winners.count(seat) for seat in range(len(names))]
        game.scores.append(referee.hearts_score(piles, taken, options, totals, choice))
    else:
        game.scores.append(referee.five_hundred_score(bid, declarer, winners, sides, options, totals))
    game.winners.append([names[seat] for seat in winners])
    return hand
