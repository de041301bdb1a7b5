"""Seeded random games, with every card and score held to the referee."""

import random
from contextlib import suppress
from dataclasses import dataclass, field

import tricklog
from tests import referee
from tricklog.engine.games import GAMES, rules_for
from tricklog.engine.options import RuleError

NAMES = ["Ann", "Bob", "Cy", "Dee", "Eve", "Flo"]
HEARTS = [
    (3, ""), (4, ""), (5, ""), (6, ""), (4, "gentleman"), (4, "windows"), (4, "omnibus"), (4, "tournament"),
    (5, "tournament"), (4, "passing=none"), (3, "passing=right/left"), (5, "remove=2D"), (4, "remove=2C/2S"),
    (4, "first-lead=left-of-dealer"), (4, "first-trick-points=on"), (4, "break-hearts=queen"),
    (4, "break-hearts=off"), (4, "queen-lead=choice"), (4, "moon=subtract"), (3, "moon=choice"),
    (3, "moon=auto, target=50"), (4, "jack=-10"), (6, "no-tricks=-5"), (4, "target=50"), (4, "hands=2"),
    (4, "hands=1, tie=play-on"), (4, "revoke=none"), (3, "black-maria"), (4, "black-maria"), (4, "spot"),
    (4, "teams=pairs, sun=on, jack=-10"), (4, "early-queen=off, queen=0, ace=7"), (5, "passing=scatter/second-left"),
    (4, "pass-cards=2, pass-spades=off, moon-value=50"), (3, "exact=half, target=13"),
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
    (5, ""), (5, "call=player, share=full"), (5, "call=no-trump, trick-points=shared"), (4, "new-zealand"),
    (4, "st-paul"), (4, "tasmanian"), (4, "joker=renounce, misere=any-seven, open-misere=after-eight"),
]  # fmt: skip
# Values to draw random sets of options from, besides each option's usual ones.
MORE_VALUES = {
    "Hearts": {"passing": ["scatter/hold", "second-left/second-right"], "target": ["13", "20", "26"], "queen": ["5"]},
    "Five Hundred": {"target": ["20", "40", "100"], "defence-cap": ["30"], "open-misere-over": ["10H", "8NT"]},
}
VARIANTS = [("Hearts", *case) for case in HEARTS] + [("Five Hundred", *case) for case in FIVE_HUNDRED]


@dataclass
class Refereed:
    """A game's text without scores, and what the referee made of each hand."""

    text: str = ""
    scores: list = field(default_factory=list)
    winners: list = field(default_factory=list)
    # For each card of the last hand: trick, place, player, the card, the cards held, and the legal ones.
    plays: list = field(default_factory=list)

    totals: list = field(default_factory=list)
    won_by: list = field(default_factory=list)  # the sides that the last hand took out by the target


def random_rules(kind, chance):
    """A number of players, and a set of options that they can play together."""
    while True:
        players, book = chance.choice([3, 4, 4, 5, 6]), GAMES[kind]
        options = chance.sample(book.declared, chance.randrange(4, 14)) + [
            o for o in book.declared if o.name == "target"
        ]
        rules = " ".join(f"{o.name}={chance.choice([*o.usual, *MORE_VALUES[kind].get(o.name, [])])}" for o in options)
        with suppress(RuleError):
            rules_for(kind, players, rules)
            return players, rules


def random_action(hand, chance):
    actions = hand.legal_actions()
    if hand.phase == "call":
        return chance.choice(actions) if chance.random() < 0.8 else "none"
    if "double-nullo" in actions and chance.random() < 0.7:
        return "double-nullo"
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
    if kind == "Hearts":
        sides = 2 if options["teams"] == "pairs" else len(names)
    else:
        sides = 2 if options["teams"] == "threes" else {3: 3, 4: 2, 5: 5, 6: 3}[len(names)]
    game.totals, game.plays = game.totals or [0] * sides, []
    return (hearts_hand if kind == "Hearts" else five_hundred_hand)(hand, names, options, game, choose)


def played_trick(hand, names, size, winners, game, choose, legal_cards):
    assert not winners or hand.turn == names[winners[-1]]
    trick, seats = [], []
    for place in range(size):
        held, seat = hand.view(hand.turn).cards, names.index(hand.turn)
        legal = legal_cards(hand, seat, held, trick)
        assert {action.split("=")[0] for action in hand.legal_actions()} == legal
        trick.append(choose(hand))
        seats.append(seat)
        game.plays.append((len(winners) + 1, place, hand.turn, trick[-1], held, legal))
        hand = hand.after(trick[-1])
    return hand, trick, seats


def hearts_hand(hand, names, options, game, choose):
    while hand.phase == "pass":
        kept = {"AS", "KS", "QS"} if options["pass-spades"] == "off" else set()
        assert set(hand.legal_actions()) == set(hand.view(hand.turn).cards) - kept
        hand = hand.after(choose(hand))
    lines = tricklog.dumps(hand.record()).split("\nHand ")[-1].split("\n")
    passes = [line.replace(":", "").split() for line in lines if line.startswith("Pass")]
    due = referee.hearts_passes(len(game.scores) + 1, len(names), options)
    for seat, name in enumerate(names):
        given = {(names.index(to) - seat) % len(names): len(cards) for _, who, _, to, *cards in passes if who == name}
        assert given == due
    sides, kitty = len(game.totals), [card for line in lines if "Kitty" in line for card in line.split()[1:]]
    piles, winners, earlier = [[] for _ in range(sides)], [], []

    def legal(hand, seat, held, trick):
        return referee.hearts_legal(held, trick, earlier, options)

    while hand.phase == "play":
        hand, trick, seats = played_trick(hand, names, len(names), winners, game, choose, legal)
        winners.append(seats[referee.hearts_winner(trick)])
        piles[winners[-1] % sides] += trick + ([] if earlier else kitty)
        earlier += trick
    choice = None
    if hand.phase == "moon":
        hand = hand.after(choice := choose(hand))
    taken = [sum(winner % sides == side for winner in winners) for side in range(sides)]
    game.scores.append(referee.hearts_score(piles, taken, options, game.totals, choice))
    game.totals = referee.hearts_totals(game.totals, game.scores[-1], options)
    game.won_by = referee.hearts_winners(game.totals, options)
    game.winners.append([names[seat] for seat in winners])
    return hand


def five_hundred_hand(hand, names, options, game, choose):
    calls, sides = [], len(game.totals)
    while hand.phase == "bid":
        seat = names.index(hand.turn)
        assert set(hand.legal_actions()) == referee.legal_bids(seat, calls, len(names), options)
        calls.append((seat, choose(hand)))
        hand = hand.after(calls[-1][1])
    declarer, bid = next((call for call in reversed(calls) if call[1] != "pass"), (None, None))
    if bid and referee.level_of(bid) == 6 and options["inkle"] == "on":
        declarer, bid = None, None
    partner = declarer
    while hand.phase not in ("play", "over"):
        action = choose(hand)
        if hand.phase == "call":
            assert set(hand.legal_actions()) == referee.legal_calls(bid, set(names) - {hand.turn}, options)
            holders = (seat for seat, name in enumerate(names) if action in (name, *hand.view(name).cards))
            partner = next(holders, declarer)
        hand = hand.after(action)
    joker, size = hand.view(names[0]).joker_suit, len(names) - (len(names) // sides - 1) * ("misere" in (bid or ""))
    winners, leads, renounced = [], [], [set() for _ in names]

    def legal(hand, seat, held, trick):
        may_name = referee.namings(leads, renounced[seat], options)
        named = {action[3:] for action in hand.legal_actions() if "=" in action}
        assert trick or not named or named == may_name
        return referee.five_hundred_legal(held, trick, may_name, bid, joker, options)

    while hand.phase == "play":
        hand, trick, seats = played_trick(hand, names, size, winners, game, choose, legal)
        left = [hand.view(names[seat]).cards for seat in seats]
        winners.append(seats[referee.five_hundred_winner(trick, left, bid, joker, options)])
        leads.append(referee.suit_of(trick[0], bid, joker))
        for seat, card in zip(seats, trick, strict=True):
            renounced[seat] |= set() if referee.suit_of(card, bid, joker) == leads[-1] else {leads[-1]}
    before, bidders = game.totals, {declarer % sides, partner % sides} if bid else set()
    game.scores.append(referee.five_hundred_score(bid, declarer, partner, winners, sides, options, before))
    game.totals = [total + own for total, own in zip(before, game.scores[-1], strict=True)]
    game.won_by = referee.five_hundred_winners(bid, bidders, winners, before, game.totals, options)
    game.winners.append([names[seat] for seat in winners])
    return hand
