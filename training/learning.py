"""Learn the habits' weights by self-play: REINFORCE, with Adagrad's steps.

Each deal is played several times, with cards drawn in proportion to e to the power of their weights. The habits of the
tries that went better than the others for a seat gain weight. The setup, the frame and the deal are as in
advice/playouts/fields.py, and the declarer is always seat 0.
"""

from typing import NamedTuple

import numpy
from numba import njit

from training.rewards import reward_five_hundred, reward_hearts
from training.suit_strengths import fit_strength, suit_strength
from tricklog.advice.playouts import fields
from tricklog.advice.playouts.before_play import declare, give
from tricklog.advice.playouts.habits import candidates, describe, naming_of, survey
from tricklog.advice.playouts.playout import lay_out, open_hearts, play
from tricklog.advice.playouts.strength import AS_DEALT, AS_KEPT, strength
from tricklog.solver.compiled import pointer_to
from tricklog.solver.search import layout
from tricklog.solver.search.bits import count_of, highest, lowest

TRIES = 6  # of each deal
_HABIT_UNIT = 16  # a rounded weight of this much makes a card e times likelier
_HABIT_RATE, _STRENGTH_RATE = 0.12, 0.002
_MOST_NOTES = 40_000
_CHANCE_OF_RANDOM_DISCARD = 0.2


class Model(NamedTuple):
    exact: numpy.ndarray  # each weight, as a float
    squares: numpy.ndarray  # Adagrad's sum of the squares of each one's gradients
    shared: numpy.ndarray  # as in suit_strengths.py
    rounded: numpy.ndarray  # the int8 weights that the play-outs read


class Notes(NamedTuple):
    """A row for each card that a seat thought about in one deal."""

    slots: numpy.ndarray  # of the card's habits
    gradients: numpy.ndarray  # of the log chance of the card drawn, by this card's merit
    tries: numpy.ndarray
    seats: numpy.ndarray


@njit
def seed(number):
    numpy.random.seed(number)


@njit
def _draw_card(setup, frame, exact, passing, notes, count, attempt):
    """Draw a card by softmax, and add a note for each candidate. It returns the card and the new count of notes."""
    cards = candidates(setup, frame, passing)
    if cards == lowest(cards):
        return cards, count
    survey(setup, frame)
    end = count + count_of(cards)
    undescribed = cards
    total_odds = 0.0
    for note in range(count, end):
        describe(setup, frame, lowest(undescribed), passing)
        undescribed &= undescribed - 1
        merit = 0.0
        for index in range(fields.HABIT_COUNT):
            notes.slots[note, index] = frame[fields.HABITS + index]
            merit += exact[frame[fields.HABITS + index]]
        notes.gradients[note] = numpy.exp(merit)  # the card's odds, until the total is known
        notes.tries[note] = attempt
        notes.seats[note] = frame[layout.SEAT]
        total_odds += notes.gradients[note]

    draw = numpy.random.random() * total_odds
    drawn = 0
    for note in range(count, end):
        draw -= notes.gradients[note]
        notes.gradients[note] /= -total_odds
        if not drawn and (draw <= 0 or note == end - 1):
            drawn = lowest(cards)
            notes.gradients[note] += 1
        cards &= cards - 1
    return drawn, end


@njit
def _deal(setup, weights, deal):
    """The declarer has the best of a few hands for the contract, as a bidder would."""
    size = setup[layout.HAND_SIZE]
    shuffles = 1
    if not setup[fields.IS_HEARTS]:
        shuffles = numpy.random.randint(1, 40 if setup[fields.AVOIDERS] else 12)
    best = -9999
    for _ in range(shuffles):
        cards = 1 << numpy.random.permutation(count_of(setup[fields.PACK]))
        value = 0
        if not setup[fields.IS_HEARTS]:
            value = strength(setup, 0, weights, fields.in_lanes(setup, 0, cards[:size].sum()), AS_DEALT)
        if value > best:
            best = value
            deal[fields.ASIDE] = cards[setup[fields.TABLE] * size :].sum()
            for seat in range(setup[fields.TABLE]):
                deal[fields.HELD + seat] = cards[seat * size : (seat + 1) * size].sum()


@njit
def _sometimes_discard_at_random(setup, hand):
    """Now and then the declarer throws a card at random, so that poor discards are known to be poor."""
    is_random = not setup[fields.IS_HEARTS] and numpy.random.random() < _CHANCE_OF_RANDOM_DISCARD
    card = hand & (1 << numpy.random.randint(62))
    if not card:
        card = highest(hand & ((1 << numpy.random.randint(62)) - 1))
    setup[fields.CHOSEN] = is_random
    setup[fields.CHOICES] = card
    return is_random


@njit
def _draw_passes(setup, frame, exact, notes, count, attempt):
    for seat in range(setup[layout.PLAYERS]):
        frame[layout.SEAT] = seat
        for index in range(setup[fields.PASSES]):
            card, count = _draw_card(setup, frame, exact, 1 + index, notes, count, attempt)
            give(setup, frame, index, card)
    return count


@njit
def _draw_plays(setup, frame, exact, notes, count, attempt):
    while frame[layout.TRICKS]:
        card, count = _draw_card(setup, frame, exact, 0, notes, count, attempt)
        play(setup, frame, card, naming_of(setup, frame, card))
    return count


@njit
def _has_strengths(setup):
    """Suits have strengths only for a numbered bid and a plain misère."""
    avoiders = setup[fields.AVOIDERS]
    is_nullo = (avoiders != 0 and setup[layout.TRUMPS] != 0) or count_of(avoiders) > 1
    return not setup[fields.IS_OPEN] and not is_nullo


@njit
def _update_habits(model, notes, count, rewards, sums, pace):
    """A seat's baseline is its mean reward over the tries. `sums` is all zeros, before and after."""
    for seat in range(layout.MOST_SEATS):
        rewards[:, seat] -= rewards[:, seat].mean()
    for note in range(count):
        for slot in notes.slots[note]:
            sums[slot] += notes.gradients[note] * rewards[notes.tries[note], notes.seats[note]]
    for note in range(count):
        for slot in notes.slots[note]:
            if sums[slot]:
                model.squares[slot] += sums[slot] * sums[slot]
                model.exact[slot] += _HABIT_RATE * pace * sums[slot] / numpy.sqrt(model.squares[slot] + 4)
                sums[slot] = 0


@njit
def learn(setup_array, start, frame_array, model, deals, pace):
    """Learn from this many deals. `pace` scales the steps."""
    setup, frame = pointer_to(setup_array), pointer_to(frame_array)
    deal = numpy.zeros(fields.ROW, numpy.int64)
    rewards = numpy.zeros((TRIES, layout.MOST_SEATS))
    sums = numpy.zeros(fields.HABIT_SLOTS)
    notes = Notes(
        slots=numpy.zeros((_MOST_NOTES, fields.HABIT_COUNT), numpy.int64),
        gradients=numpy.zeros(_MOST_NOTES),
        tries=numpy.zeros(_MOST_NOTES, numpy.int64),
        seats=numpy.zeros(_MOST_NOTES, numpy.int64),
    )
    rate = _STRENGTH_RATE * pace * pace
    for _ in range(deals):
        _deal(setup, model.rounded, deal)
        dealt = fields.in_lanes(setup, 0, deal[fields.HELD])
        discards_at_random = _sometimes_discard_at_random(setup, dealt)
        count = 0
        for attempt in range(TRIES):
            lay_out(setup, start, frame, deal, 0)
            if setup[fields.IS_HEARTS]:
                count = _draw_passes(setup, frame, model.exact, notes, count, attempt)
                open_hearts(setup, frame)
                count = _draw_plays(setup, frame, model.exact, notes, count, attempt)
                reward_hearts(setup, frame, rewards[attempt])
                continue
            declare(setup, frame, model.rounded, deal, 0)
            kept = frame[layout.HANDS]
            count = _draw_plays(setup, frame, model.exact, notes, count, attempt)
            took = reward_five_hundred(setup, frame, rewards[attempt])
            if _has_strengths(setup):
                fit_strength(setup, model.exact, model.shared, kept, AS_KEPT, took, rate)
                if not discards_at_random:
                    fit_strength(setup, model.exact, model.shared, dealt, AS_DEALT, took, rate)
        _update_habits(model, notes, count, rewards, sums, pace)


@njit
def round_off(model):
    for slot in range(fields.WEIGHTS):
        if slot < fields.HABIT_SLOTS:
            value = model.exact[slot] * _HABIT_UNIT
        else:
            value = suit_strength(model.exact, model.shared, slot) * fields.UNIT
        model.rounded[slot] = max(-127, min(127, round(value)))
