"""The compiled trick, held to the engine: each play-out is played again there, a card at a time.

A play-out that allowed too few cards would still play only legal ones. So at every turn the two must agree on all the
cards that may be played, and on all the ways to play the joker.
"""

from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

import pytest

import tricklog
from tests.games import NAMES, VARIANTS, random_action, random_rules
from tests.helpers import record
from tricklog.advice.deals import deals_for
from tricklog.advice.known import known_to
from tricklog.advice.playouts import fields
from tricklog.advice.playouts.playout import lay_out, play
from tricklog.advice.results import unpacked
from tricklog.advice.simulation import Simulation
from tricklog.engine.actions import Contract, Play
from tricklog.engine.games import rules_for
from tricklog.engine.holding import Holding
from tricklog.engine.options import RuleError
from tricklog.record.calls import CALLS
from tricklog.record.cards import JOKER, union
from tricklog.solver.compiled import to_list
from tricklog.solver.search import layout
from tricklog.solver.search.trick import joker_namings, legal_cards

DEALS = 2  # for each moment of a hand
HEARTS_OPTIONS = {
    "first-lead": ["lowest-club", "left-of-dealer"],
    "first-trick-points": ["off", "on"],
    "break-hearts": ["heart", "queen", "off"],
    "early-queen": ["on", "off"],
    "queen-lead": ["forced", "choice"],
    "queen-rule": ["warn", "required"],
}
# With so few cards besides hearts, a player often has nothing else, or only Q♠.
MOSTLY_HEARTS = "remove=" + "/".join(rank + suit for rank in "23456789T" for suit in "SDC")
JOKER_RULES = ["objection", "any-time", "void", "australian", "renounce"]


def logged_moves(simulation):
    """The seat, the card's bit and the naming of each card of the last play-out, from the trick that it began in."""
    frame, play_rules = to_list(simulation.frame), simulation.lanes.play
    size = len(play_rules.seats)
    moves = []
    for index in range(len(simulation.known.takers) * size, play_rules.tricks * size):
        entry = fields.LOG + fields.LOG_ENTRY * index
        seat = play_rules.seats[frame[entry + fields.LOG_SEAT]]
        moves.append((seat, frame[entry + fields.LOG_CARD], frame[entry + fields.LOG_NAMING]))
    return moves


def engine_moves(simulation, position):
    """Each play that the engine allows, by its bit and naming."""
    lanes, moves = simulation.lanes, {}
    for face in position.choices():
        joker_loses = face.cards == JOKER and bool(position.trick) and position.play.joker_loses(position, face)
        moves[lanes.bit[face.cards], lanes.encoding.naming(face, not position.trick, joker_loses)] = face
    return moves


def compiled_moves(setup, frame):
    cards, joker = legal_cards(setup, frame, 0), setup[layout.LANES + layout.JOKER_LANE]
    moves = {(1 << index, layout.UNNAMED) for index in range(cards.bit_length()) if (cards & ~joker) >> index & 1}
    if cards & joker:
        namings = joker_namings(setup, frame, 0)
        moves |= {(joker, naming) for naming in range(namings.bit_length()) if namings >> naming & 1}
    return moves


def with_hands(state, simulation, hands):
    """The engine's hand, at the point from which the play-out was played, with that deal's cards."""
    holdings = tuple(map(Holding, hands))
    if state.phase != "play":
        aside = Holding(state.rules.pack & ~union(hands))
        return replace(state, contract=simulation.contract, kitty=aside).resumed(holdings)
    on_table = state.position.on_table
    holdings = tuple(Holding(hand & ~on_table) for hand in hands)
    return replace(state, position=state.position._replace(holdings=holdings))


def check_play_out(state, simulation, deals, number, seen):
    [packed] = simulation.outcomes(deals, [number])
    moves = logged_moves(simulation)
    card_of = {bit: card for card, bit in simulation.lanes.bit.items()}
    hands = [0] * state.rules.players
    for seat, bit, _ in moves:
        hands[seat] |= card_of[bit]
    state = with_hands(state, simulation, hands)

    # The same deal again, to ask the compiled trick what it allowed at each turn.
    setup, frame, seats = to_list(simulation.setup), [0] * fields.PLAYOUT_FRAME, simulation.lanes.play.seats
    lay_out(setup, to_list(simulation.start), frame, to_list(deals), number * fields.ROW)
    if simulation.known.phase != "play":  # the pass or the discard has changed the hands
        frame[layout.HANDS : layout.HANDS + len(seats)] = [simulation.lanes.bits(hands[seat]) for seat in seats]
        frame[layout.SEAT] = seats.index(moves[0][0])
    for _, bit, naming in moves[: len(state.position.trick)]:
        play(setup, frame, bit, naming)

    for seat, bit, naming in moves[len(state.position.trick) :]:
        position = state.position
        assert seat == position.turn
        allowed = engine_moves(simulation, position)
        is_given = position.number == 1 and not position.trick and state.rules.opens_with_lowest_club
        assert is_given or compiled_moves(setup, frame) == set(allowed)
        assert (bit, naming) in allowed
        seen.update(situations(position, allowed))
        play(setup, frame, bit, naming)
        state = state.after(Play(allowed[bit, naming]))
    assert state.position.over
    check_outcome(state, packed)


def check_outcome(state, packed):
    rules, seats = state.rules, state.position.play.seats
    counts = dict.fromkeys(seats, 0)
    for trick in state.tricks:
        counts[trick.takers[0]] += 1 if rules.has_contracts else rules.points(trick.known)
    if not rules.has_contracts:
        kitty = rules.pack & ~union(trick.known for trick in state.tricks)
        counts[state.tricks[0].takers[0]] += rules.points(kitty)
    whole = rules.hand_size if rules.has_contracts else rules.points(rules.pack)
    assert unpacked(packed, seats, whole).counts == counts


def situations(position, allowed):
    """Names for the rare turns that a test is meant to reach."""
    namings = {naming for (_, naming), face in allowed.items() if face.cards == JOKER}
    if position.play.free_joker and position.holdings[position.turn].known & JOKER:
        if not position.trick and position.number < position.play.tricks and len(namings) < 4:
            yield "a suit may not be named"
        if namings == {layout.LOSES}:
            yield "the joker must lose"


def check_moment(hand, seen, contracts=None, deal_count=DEALS):
    """Check play-outs from here: under the hand's contract, or in an auction under each of these."""
    state = hand._state
    known = known_to(state, state.wants()[0], (0,) * state.rules.seating.sides)
    deals = deals_for(known, deal_count, Random(0))
    for contract in contracts or [known.contract]:
        simulation = Simulation(known, contract, known.joker, known.call)
        for number in range(deal_count):
            check_play_out(state, simulation, deals, number, seen)


def check_hand(kind, players, rules, seed, choose=random_action):
    """From the first moment of the pass or the discard, and from two moments of the play."""
    chance, seen = Random(seed), Counter()
    hand, moments = tricklog.deal(kind, NAMES[:players], rules, seed), {}
    while hand.turn:
        moments.setdefault(hand.phase, []).append(hand)
        hand = hand.after(choose(hand, chance))
    chosen = [moments[phase][0] for phase in ("pass", "discard", "call") if phase in moments]
    if "play" in moments:
        chosen += chance.sample(moments["play"][1:], 2)
    for moment in chosen:
        check_moment(moment, seen)
    return seen


@pytest.mark.parametrize(("kind", "players", "rules"), VARIANTS)
def test_every_variant(kind, players, rules):
    check_hand(kind, players, rules, seed=1)


@pytest.mark.parametrize("kind", ["Hearts", "Five Hundred"])
def test_random_sets_of_options(kind):
    for seed in range(20):
        check_hand(kind, *random_rules(kind, Random(seed)), seed)


@pytest.mark.parametrize("spades", ["", "king=10 ace=7"])
def test_every_combination_of_the_duties_of_hearts(spades):
    checked = 0
    for seed, values in enumerate(product(*HEARTS_OPTIONS.values())):
        options = " ".join(f"{name}={value}" for name, value in zip(HEARTS_OPTIONS, values, strict=True))
        try:
            rules_for("Hearts", 4, f"{options} {spades}")
        except RuleError:  # these options cannot go together
            continue
        check_moment(tricklog.deal("Hearts", NAMES[:4], f"{options} {spades} {MOSTLY_HEARTS}", seed), Counter())
        checked += 1
    assert checked >= 48


@pytest.mark.parametrize("joker", JOKER_RULES)
def test_every_kind_of_contract_under_each_rule_for_the_joker(joker):
    for players in (3, 4, 5, 6):
        bids = ["7S", "7H", "7NT", "misere", "open-misere", "nullo-D"]
        if players == 4:
            bids.append("double-nullo")
        hand = tricklog.deal("Five Hundred", NAMES[:players], f"joker={joker} nullo=on all-pass=no-trumps", players)
        side = hand._state.rules.seating.side(1)
        contracts = [Contract(), *(Contract(CALLS[bid], side, declarer=1) for bid in bids)]
        check_moment(hand, Counter(), contracts)


@pytest.mark.parametrize("joker", JOKER_RULES)
def test_a_free_joker_that_is_kept_back(joker):
    def choose(hand, chance):
        actions = hand.legal_actions()
        if hand.phase == "bid":
            return "7NT" if "7NT" in actions else "pass"
        if hand.phase == "joker":
            return "unnamed"
        return chance.choice([action for action in actions if not action.startswith("Jk")] or actions)

    seen = Counter()
    for seed in range(16):
        seen += check_hand("Five Hundred", 3 + seed % 2, f"joker={joker}", seed, choose)
    assert bool(seen["a suit may not be named"]) == (joker in ("australian", "renounce"))
    assert bool(seen["the joker must lose"]) == (joker == "objection")


def test_a_heart_that_is_not_recorded_by_rank_breaks_hearts():
    lines = "Deal Ann: AC KC AS 2S 3S 2H 3H 4H 2D 3D 4D 5D 6D | 1. Bob: 2C 3C 4C AC | 2. Ann: KC 5C xH 6C"
    [game] = tricklog.loads(record("Hearts", lines, "passing=none"))
    state = tricklog.position(game)._state
    known = known_to(state, 0, (0,) * 4)
    simulation, frame = Simulation(known, None, None, None), [0] * fields.PLAYOUT_FRAME
    setup = to_list(simulation.setup)
    lay_out(setup, to_list(simulation.start), frame, to_list(deals_for(known, 1, Random(0))), 0)
    assert legal_cards(setup, frame, 0) == simulation.lanes.bits(state.holdings[0].known)
