"""Play a deal out, with each seat choosing by habit."""

from tricklog.advice.playouts.habits import by_habit, candidates, naming_of
from tricklog.advice.playouts.strength import best_kept, strength
from tricklog.advice.playouts.words import (
    ALONG,
    ASIDE,
    BY_HABIT,
    CALLABLE,
    CALLED,
    CHOICES,
    CHOSEN,
    DECLARER,
    DISCARDS,
    FRIENDS,
    GIVEN,
    HABITS,
    HAND_SIZE,
    HELD,
    IS_HEARTS,
    IS_OPEN,
    JACK,
    LEDS,
    LIVE,
    ME,
    NAMED,
    NO_CALL,
    NOTES_TRICKLESS,
    OPENER,
    PARTNER,
    PASSES,
    PILES,
    RECEIVED,
    ROW,
    SEATS,
    SPENT,
    TAKEN,
    TAKES_KITTY,
    UNIT,
    VOIDS,
    WON,
    above,
    highest,
    in_lanes,
    points_of,
)
from tricklog.solver.compiled import Words, bare, compiled
from tricklog.solver.search.layout import (
    BEST,
    BREAKERS,
    BROKEN,
    FIRST_TRICK,
    FLAGS,
    HANDS,
    JOKER_LANE,
    LANES,
    LED,
    LOSES,
    ON_LEAD,
    PLACE,
    PLAYED,
    PLAYERS,
    QUEEN,
    QUEEN_BREAKS,
    SEAT,
    TRICKS,
    TRUMPS,
    WINNER,
    count_of,
    lane_of,
)

_ONE_SLIP_IN = 5
_ENOUGH_ALONE = 9.8  # tricks


@compiled
def a_slip(setup: Words, frame: Words, deal: int) -> int:
    """Defence is hard, so now and then a defender other than the one advised plays any card. Else this is 0."""
    seat = frame[SEAT]
    if setup[DECLARER] < 0 or seat == setup[ME] or frame[FRIENDS + seat] >> setup[DECLARER] & 1:
        return 0
    if setup[IS_OPEN]:  # it is easy with the declarer's cards on the table
        return 0
    chance = (((deal * 16 + frame[TRICKS]) * 8 + seat) * 0x9E3779B1 & 0xFFFFFFFF) >> 8
    if chance % _ONE_SLIP_IN:
        return 0
    cards = candidates(setup, frame, 0)
    for _ in range((chance >> 12) % count_of(cards)):
        cards &= cards - 1
    return cards & -cards


@compiled
def play(setup: Words, frame: Words, card: int, naming: int) -> None:
    seat, joker = frame[SEAT], setup[LANES + JOKER_LANE]
    frame[HANDS + seat] &= ~card
    force = card
    if frame[LED] == ON_LEAD:
        frame[LED] = naming if card == joker else lane_of(setup, card)
    else:
        led = setup[LANES + frame[LED]]
        force = 0 if naming == LOSES else card & (led | setup[TRUMPS] | joker)
        frame[VOIDS + seat] |= 0 if card & (led | joker) else led
    if force > frame[BEST]:
        frame[BEST], frame[WINNER] = force, seat
    frame[PLAYED] |= card
    frame[PLACE] += 1
    frame[SEAT] = seat + 1 if seat + 1 < setup[PLAYERS] else 0
    if frame[PLACE] == setup[PLAYERS]:
        winner, cards = frame[WINNER], frame[PLAYED]
        frame[PILES + winner] |= cards | (frame[DISCARDS] if setup[FIRST_TRICK] and setup[IS_HEARTS] else 0)
        frame[TAKEN + winner] += 1
        frame[LIVE] &= ~cards
        frame[LEDS] |= setup[LANES + frame[LED]]
        if cards & (setup[BREAKERS] | setup[QUEEN_BREAKS] & frame[QUEEN]):
            frame[FLAGS] = BROKEN
        frame[SEAT], frame[LED] = winner, ON_LEAD
        frame[TRICKS] -= 1
        frame[PLACE] = frame[BEST] = frame[PLAYED] = setup[FIRST_TRICK] = 0


@compiled
def lay_out(setup: Words, start: Words, frame: Words, rows: Words, row: int) -> None:
    for field in range(HABITS):
        frame[field] = start[field]
    for seat in range(setup[PLAYERS]):
        frame[HANDS + seat] = in_lanes(setup, 0, rows[row + HELD + setup[SEATS + seat]])
        frame[PILES + seat] = in_lanes(setup, 0, rows[row + WON + setup[SEATS + seat]])
        frame[LIVE] &= ~frame[PILES + seat]
    frame[DISCARDS] = in_lanes(setup, 0, rows[row + ASIDE])
    setup[FIRST_TRICK] = frame[TRICKS] == setup[HAND_SIZE]
    if setup[IS_HEARTS] and not setup[FIRST_TRICK]:
        frame[PILES + setup[NAMED]] |= frame[DISCARDS]  # they took the first trick


@compiled
def give(setup: Words, frame: Words, index: int, card: int) -> None:
    frame[HANDS + frame[SEAT]] ^= card
    frame[GIVEN + (frame[SEAT] + setup[ALONG + index]) % setup[PLAYERS]] |= card


@compiled
def make_pass(setup: Words, frame: Words, weights: Words, seat: int) -> None:
    frame[SEAT] = seat
    for place in range(setup[PASSES]):
        is_chosen = seat == setup[ME] and place < setup[CHOSEN]
        card = setup[CHOICES + place] if is_chosen else by_habit(setup, frame, weights, 1 + min(place, 3))
        give(setup, frame, place, card)


@compiled
def others_pass(setup: Words, frame: Words, weights: Words, rows: Words, row: int) -> None:
    """They pass the same whatever the advised seat tries, so it is chosen once and kept with the deal."""
    players, passed = setup[PLAYERS], 0
    for seat in range(players):
        frame[GIVEN + seat] = rows[row + RECEIVED + seat]
        passed |= frame[GIVEN + seat]
    for seat in range(players):
        frame[HANDS + seat] &= ~passed
        if not passed and seat != setup[ME]:
            make_pass(setup, frame, weights, seat)
    for seat in range(players):
        rows[row + RECEIVED + seat] = frame[GIVEN + seat]


@compiled
def open_hearts(setup: Words, frame: Words) -> None:
    """Take up the passes, and lead the lowest club if that is the rule."""
    clubs = 0
    for seat in range(setup[PLAYERS]):
        frame[HANDS + seat] |= frame[GIVEN + seat]
        clubs |= frame[HANDS + seat] & setup[OPENER]
    frame[SEAT] = frame[WINNER]
    for seat in range(setup[PLAYERS]):
        if frame[HANDS + seat] & clubs & -clubs:
            frame[SEAT] = seat
    if clubs:
        play(setup, frame, clubs & -clubs, 0)


@compiled
def declare(setup: Words, frame: Words, weights: Words, rows: Words, row: int) -> None:
    """The discard, and among five the call and whom it makes the partner."""
    declarer = setup[DECLARER]
    had = frame[HANDS + declarer] | (frame[DISCARDS] if setup[TAKES_KITTY] else 0)
    if count_of(had) > setup[HAND_SIZE]:
        hand = had
        for index in range(setup[CHOSEN]):
            hand &= ~setup[CHOICES + index]
        frame[HANDS + declarer] = best_kept(setup, 0, weights, hand)
        frame[DISCARDS] = (frame[DISCARDS] | had) & ~frame[HANDS + declarer]
    called, partner = setup[CALLED], setup[NAMED]
    if called == NO_CALL:
        return
    if called == BY_HABIT:
        wanted, called, fewest = setup[CALLABLE] & ~had & ~frame[DISCARDS], 0, 99
        for lane in range(4):
            suit = setup[LANES + lane]
            card = highest(wanted & suit)
            higher = above(suit, card) - 3 * (suit == setup[TRUMPS])
            if card and higher <= fewest:
                called, fewest = card, higher
        if strength(setup, 0, weights, frame[HANDS + declarer], 1) > _ENOUGH_ALONE * UNIT:
            called, partner = 0, declarer
    for seat in range(setup[PLAYERS] if called else 0):
        if (frame[HANDS + seat] | in_lanes(setup, 0, rows[row + SPENT + seat])) & called:
            partner = seat
    frame[PARTNER], bidders = partner, 1 << declarer | 1 << partner
    for seat in range(setup[PLAYERS]):
        frame[FRIENDS + seat] = bidders if bidders >> seat & 1 else (1 << setup[PLAYERS]) - 1 ^ bidders


@compiled
def outcome(setup: Words, frame: Words) -> int:
    """Ten bits for the points or tricks of each seat but the last; three for the partner or the jack; who took none."""
    packed, marked = 0, 0 if setup[IS_HEARTS] else frame[PARTNER]
    for seat in range(setup[PLAYERS]):
        count = points_of(setup, frame[PILES + seat]) if setup[IS_HEARTS] else frame[TAKEN + seat]
        packed |= count << 10 * seat if seat + 1 < setup[PLAYERS] else 0
        packed |= (setup[NOTES_TRICKLESS] and not frame[TAKEN + seat]) << 53 + seat
        marked = seat if frame[PILES + seat] & setup[JACK] else marked
    return int(packed | marked << 50)


@compiled
def play_out(
    setup_words: Words, start_words: Words, frame_words: Words, weight_words: Words, row_words: Words, found: Words
) -> None:
    """Each word of `found` starts as the number of a deal, and ends as its outcome."""
    setup, start, frame = bare(setup_words), bare(start_words), bare(frame_words)
    weights, rows = bare(weight_words), bare(row_words)
    for index in range(len(found)):
        row = found[index] * ROW
        lay_out(setup, start, frame, rows, row)
        is_exchanging = setup[PASSES] or count_of(frame[HANDS + setup[ME]]) > setup[HAND_SIZE]
        if setup[PASSES]:
            others_pass(setup, frame, weights, rows, row)
            make_pass(setup, frame, weights, setup[ME])
            open_hearts(setup, frame)
        elif setup[DECLARER] >= 0:
            declare(setup, frame, weights, rows, row)
        for place in range(0, 0 if is_exchanging else setup[CHOSEN], 2):
            play(setup, frame, setup[CHOICES + place], setup[CHOICES + place + 1])
        while frame[TRICKS]:
            card = a_slip(setup, frame, row) or by_habit(setup, frame, weights, 0)
            play(setup, frame, card, naming_of(setup, frame, card))
        found[index] = outcome(setup, frame)
