"""Each deal is played several times, with cards drawn in proportion to e to the power of their weights. The habits
of the tries that went better than the others for a seat gain weight (REINFORCE, with Adagrad's steps). The strength of
a suit is fitted to what the declarer then took.
"""

import numpy
from numba import njit

from tricklog.advice.playouts import words as w
from tricklog.advice.playouts.habits import candidates, describe, naming_of, survey
from tricklog.advice.playouts.playout import declare, give, lay_out, open_hearts, play
from tricklog.advice.playouts.strength import strength, suit_slot
from tricklog.solver.compiled import bare
from tricklog.solver.search import layout as s

TRIES = 6
PARTS = 16  # a suit's strength is its pattern's own, and one for its length, and one for each of the six cards
_SCALE, _STEP, _NOTES = 16, 0.12, 40_000


@njit
def seed(number):
    numpy.random.seed(number)


@njit
def _drawn(setup, frame, exact, passing, slots, pulls, owners, count, owner):
    """A card, and the notes of how each habit would make it likelier."""
    cards = candidates(setup, frame, passing)
    if not cards & (cards - 1):
        return cards, count
    survey(setup, frame)
    first, rest, total = count, cards, 0.0
    while rest:
        describe(setup, frame, rest & -rest, passing)
        rest &= rest - 1
        merit = 0.0
        for index in range(w.HABIT_COUNT):
            slots[count, index] = frame[w.HABITS + index]
            merit += exact[frame[w.HABITS + index]]
        pulls[count], owners[count] = numpy.exp(merit), owner
        total += pulls[count]
        count += 1
    left, chosen = numpy.random.random() * total, 0
    for note in range(first, count):
        left -= pulls[note]
        pulls[note] /= -total
        if not chosen and (left <= 0 or note == count - 1):
            chosen = cards & -cards
            pulls[note] += 1
        cards &= cards - 1
    return chosen, count


@njit
def _rewards(setup, frame, rewards, at):
    """Near enough to the score to learn from."""
    players, counts = setup[s.PLAYERS], numpy.zeros(6)
    for seat in range(players):
        for other in range(players):
            if frame[w.FRIENDS + seat] >> other & 1:
                counts[seat] += (
                    w.points_of(setup, frame[w.PILES + other]) if setup[w.IS_HEARTS] else frame[w.TAKEN + other]
                )
    if setup[w.IS_HEARTS]:
        whole = w.points_of(setup, setup[w.PACK])
        if counts.max() == whole and s.count_of(setup[w.BIG]) == 1:
            counts = whole - counts
        for seat in range(players):
            counts[seat] -= 10 * (frame[w.PILES + seat] & setup[w.JACK] != 0)
        rewards[at : at + players] = (counts[:players].mean() - counts[:players]) * 4 / whole
        return 0.0
    lost = sum([frame[w.TAKEN + seat] for seat in range(players) if setup[w.AVOIDERS] >> seat & 1])
    for seat in range(players):
        is_bidder = 1 if frame[w.FRIENDS + seat] >> setup[w.DECLARER] & 1 else -1
        rewards[at + seat] = is_bidder * (3.0 * (lost == 0) - 0.1 * lost) if setup[w.AVOIDERS] else counts[seat]
    return 1.0 * (lost == 0) if setup[w.AVOIDERS] else counts[setup[w.DECLARER]]


@njit
def _suit(exact, parts, slot):
    kind, length, pattern = (slot - w.SLOTS) // 640, (slot - w.SLOTS) // 64 % 10, slot % 64
    value = exact[slot] + parts[kind * PARTS + length]
    for card in range(6):
        value += parts[kind * PARTS + 10 + card] * (pattern >> card & 1)
    return value


@njit
def _fit(setup, exact, parts, hand, kept, took, step):
    value = 0.0
    for lane in range(5):
        value += _suit(exact, parts, suit_slot(setup, 0, hand, lane, kept))
    error = step * (4 * (took - 1 / (1 + numpy.exp(-value))) if setup[w.AVOIDERS] else took - value)
    for lane in range(5):
        slot = suit_slot(setup, 0, hand, lane, kept)
        kind = (slot - w.SLOTS) // 640
        exact[slot] += error
        if lane != s.JOKER_LANE:
            parts[kind * PARTS + (slot - w.SLOTS) // 64 % 10] += error / 2
            for card in range(6):
                parts[kind * PARTS + 10 + card] += error / 2 * (slot >> card & 1)


@njit
def round_off(exact, parts, weights):
    for slot in range(w.WEIGHTS):
        value = exact[slot] * _SCALE if slot < w.SLOTS else _suit(exact, parts, slot) * w.UNIT
        weights[slot] = max(-127, min(127, round(value)))


@njit
def _deal(setup, weights, row):
    """The declarer has the best of a few hands for the contract, as a bidder would."""
    size, best = setup[w.HAND_SIZE], -9999
    for _ in range(1 if setup[w.IS_HEARTS] else numpy.random.randint(1, 40 if setup[w.AVOIDERS] else 12)):
        cards = 1 << numpy.random.permutation(s.count_of(setup[w.PACK]))
        value = 0 if setup[w.IS_HEARTS] else strength(setup, 0, weights, w.in_lanes(setup, 0, cards[:size].sum()), 0)
        if value > best:
            best, row[w.ASIDE] = value, cards[setup[w.TABLE] * size :].sum()
            for seat in range(setup[w.TABLE]):
                row[seat] = cards[seat * size : (seat + 1) * size].sum()


@njit
def learn(setup_words, start, exact, squares, parts, weights, deals, pace):
    frame_words, row, rewards = (
        numpy.zeros(w.FRAME, numpy.int64),
        numpy.zeros(w.ROW, numpy.int64),
        numpy.zeros(6 * TRIES),
    )
    slots, pulls = numpy.zeros((_NOTES, w.HABIT_COUNT), numpy.int64), numpy.zeros(_NOTES)
    owners, sums = numpy.zeros(_NOTES, numpy.int64), numpy.zeros(w.SLOTS)
    setup, frame = bare(setup_words), bare(frame_words)
    for _ in range(deals):
        _deal(setup, weights, row)
        count, dealt = 0, w.in_lanes(setup, 0, row[0])
        # Now and then the declarer throws a card at random, so that poor discards are known to be poor.
        is_astray = not setup[w.IS_HEARTS] and numpy.random.random() < 0.2
        setup[w.CHOSEN] = is_astray
        setup[w.CHOICES] = dealt & 1 << numpy.random.randint(62) or w.highest(
            dealt & (1 << numpy.random.randint(62)) - 1
        )
        for attempt in range(TRIES):
            lay_out(setup, start, frame, row, 0)
            for seat in range(setup[s.PLAYERS] if setup[w.PASSES] else 0):
                frame[s.SEAT] = seat
                for place in range(setup[w.PASSES]):
                    card, count = _drawn(
                        setup, frame, exact, 1 + place, slots, pulls, owners, count, 6 * attempt + seat
                    )
                    give(setup, frame, place, card)
            if setup[w.IS_HEARTS]:
                open_hearts(setup, frame)
            else:
                declare(setup, frame, weights, row, 0)
            kept = frame[s.HANDS]
            while frame[s.TRICKS]:
                card, count = _drawn(setup, frame, exact, 0, slots, pulls, owners, count, 6 * attempt + frame[s.SEAT])
                play(setup, frame, card, naming_of(setup, frame, card))
            took = _rewards(setup, frame, rewards, 6 * attempt)
            is_odd = setup[w.IS_OPEN] or (setup[w.AVOIDERS] and setup[s.TRUMPS]) or s.count_of(setup[w.AVOIDERS]) > 1
            if not setup[w.IS_HEARTS] and not is_odd:
                _fit(setup, exact, parts, kept, 1, took, 0.002 * pace * pace)
                _fit(setup, exact, parts, dealt, 0, took, 0.002 * pace * pace * (not is_astray))
        for seat in range(6):
            rewards[seat::6] -= rewards[seat::6].mean()
        for note in range(count):
            for index in range(w.HABIT_COUNT):
                sums[slots[note, index]] += pulls[note] * rewards[owners[note]]
        for note in range(count):
            for index in range(w.HABIT_COUNT):
                slot = slots[note, index]
                if sums[slot]:
                    squares[slot] += sums[slot] * sums[slot]
                    exact[slot] += _STEP * pace * sums[slot] / numpy.sqrt(squares[slot] + 4)
                    sums[slot] = 0
