"""What ten cards are worth to a declarer, suit by suit. The weights are learnt in training/."""

from tricklog.advice.playouts.words import (
    AVOIDERS,
    HAND_SIZE,
    LONE_JOKER,
    MISERE_SUIT,
    NO_TRUMP_SUIT,
    SIDE_SUIT,
    SLOTS,
    TABLE,
    TRUMP_SUIT,
    highest,
)
from tricklog.solver.compiled import Words, compiled
from tricklog.solver.search.layout import JOKER_LANE, LANES, TRUMPS, count_of


@compiled
def suit_slot(setup: Words, at: int, hand: int, lane: int, kept: int) -> int:
    """A suit is known by its length and its top six cards, or for a misère its bottom six."""
    suit, avoids, trumps = setup[at + LANES + lane], setup[at + AVOIDERS] != 0, setup[at + TRUMPS]
    own = hand & suit
    if lane == JOKER_LANE:
        kind, pattern = LONE_JOKER, 2 * avoids + (own != 0) if suit else 4
        own = 0
    elif avoids:
        kind, pattern = MISERE_SUIT, own >> count_of((suit & -suit) - 1) & 63
    else:
        kind = TRUMP_SUIT if suit == trumps else SIDE_SUIT if trumps else NO_TRUMP_SUIT
        pattern = own >> count_of(suit | suit - 1) - 6
    return int(SLOTS + ((kept * 4 + setup[at + TABLE] - 3) * 5 + kind) * 640 + min(count_of(own), 9) * 64 + pattern)


@compiled
def strength(setup: Words, at: int, weights: Words, hand: int, kept: int) -> int:
    """What a declarer's side will take with these cards, as dealt or as kept, and a partner who may have anything."""
    total = 0
    for lane in range(5):
        total += weights[suit_slot(setup, at, hand, lane, kept)]
    return total


@compiled
def without_worst(setup: Words, at: int, hand: int, lane: int) -> int:
    own = hand & setup[at + LANES + lane]
    return int(hand ^ (highest(own) if setup[at + AVOIDERS] else own & -own))


@compiled
def best_kept(setup: Words, at: int, weights: Words, hand: int) -> int:
    """The strongest hand that is left by discarding the worst cards of each suit."""
    size, best, most = setup[at + HAND_SIZE], hand, -9999
    if setup[at + AVOIDERS] and count_of(hand) > size:
        hand &= ~setup[at + LANES + JOKER_LANE]
    first, one = hand, -1
    while first != one and count_of(first) >= size:
        second, two = first, -1
        while second != two and count_of(second) >= size:
            third, three = second, -1
            while third != three and count_of(third) >= size:
                kept = third
                for _ in range(count_of(third) - size):
                    kept = without_worst(setup, at, kept, 3)
                value = strength(setup, at, weights, kept, 1)
                if count_of(kept) == size and value > most:
                    best, most = kept, value
                three, third = third, without_worst(setup, at, third, 2)
            two, second = second, without_worst(setup, at, second, 1)
        one, first = first, without_worst(setup, at, first, 0)
    return best
