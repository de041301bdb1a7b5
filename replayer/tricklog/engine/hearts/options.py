"""The options and presets of Hearts."""

from tricklog.engine.options import ABOVE_NOUGHT, HANDS, Option, Preset, limit, number, positive, up_to
from tricklog.record.cards import CARDS, RANKS, SUITS, Cards, of_ranks

FULL_PACK = of_ranks(rank for rank in RANKS if rank not in ("11", "12", "13"))
HEART_CARDS = SUITS["H"] & FULL_PACK
QUEEN = CARDS["QS"]
JACK = CARDS["JD"]
HIGH_SPADES = {"queen": QUEEN, "king": CARDS["KS"], "ace": CARDS["AS"]}
# How many seats along, clockwise, each way of passing sends the cards. Across and scatter depend on the table.
PLACES = {"left": 1, "right": -1, "second-left": 2, "second-right": -2}
_POINTS = (up_to(250), "a number from 0 to 250")  # the solver keeps a hand's points in ten bits


def _cycle(text: str) -> tuple[str, ...]:
    words = ("hold",) if text == "none" else tuple(text.split("/"))
    if not set(words) <= {*PLACES, "across", "scatter", "hold"}:
        raise ValueError(text)
    return words


def _cards(text: str) -> Cards:
    cards = [] if text == "none" else [CARDS[word.upper().replace("T", "10")] for word in text.split("/")]
    if len(set(cards)) < len(cards) or sum(cards) & ~FULL_PACK:
        raise ValueError(text)
    return sum(cards)


_ODD_TABLE = dict.fromkeys((3, 5), "left/right/hold")
OPTIONS = (
    Option(
        "passing",
        "Where the cards go, hand by hand. Left is the next player in Players, and scatter is one to each player.",
        ("left/right/across/hold", "left/right/across", "left/right/hold", "none"),
        _cycle,
        "a cycle of left, right, across, second-left, second-right, scatter and hold, or none",
        _ODD_TABLE,
    ),
    Option("pass-cards", "How many cards are passed, except in a scatter.", ("3", "2", "4"), positive, ABOVE_NOUGHT),
    Option("pass-spades", "Whether A♠, K♠ and Q♠ may be passed.", ("on", "off")),
    Option("teams", "Each player for themselves, or four as two pairs who pool their cards.", ("off", "pairs")),
    Option(
        "remove",
        "Cards taken out of the pack. Points in cards left over from the deal go with the first trick.",
        ("none", "2D"),
        _cards,
        "cards that do not score, as in 2D/2C, or none",
        {3: "2d", 5: "2d/2c", 6: "2c/3c/2d/3d"},
    ),
    Option("first-lead", "Who opens: the lowest club dealt, or any card.", ("lowest-club", "left-of-dealer")),
    Option(
        "first-trick-points",
        "Whether a heart or a spade that counts may go on the first trick by choice.",
        ("off", "on"),
    ),
    Option(
        "break-hearts",
        "What must have been played before a heart is led: a heart, a heart or Q♠, or nothing.",
        ("heart", "queen", "off"),
    ),
    Option("early-queen", "Whether Q♠ may be led by choice before hearts are broken.", ("on", "off")),
    Option("queen-lead", "Whether a leader with only Q♠ and unbroken hearts must lead Q♠.", ("forced", "choice")),
    Option(
        "queen-rule",
        "Whether Q♠ must be played at the first chance at which it cannot win the trick.",
        ("warn", "required", "off"),
    ),
    Option("hearts", "A heart counts 1, or its rank: J 11, Q 12, K 13, A 14.", ("one", "spot"), shows_in="score"),
    Option("queen", "Points for Q♠.", ("13", "0", "26"), *_POINTS, shows_in="score"),
    Option("king", "Points for K♠.", ("0", "10"), *_POINTS, shows_in="score"),
    Option("ace", "Points for A♠.", ("0", "7"), *_POINTS, shows_in="score"),
    Option(
        "moon",
        "For every heart and spade that counts: the moon's value to the others, or off the shooter; auto subtracts "
        "only where adding would end the game without a sole win for the shooter; with off there is no moon.",
        ("add", "subtract", "choice", "auto", "off"),
        shows_in="score",
    ),
    Option(
        "moon-value",
        "What a moon is worth: the sum of its cards, or this.",
        ("all", "50"),
        lambda text: None if text == "all" else positive(text),
        "a number, or all",
        shows_in="score",
    ),
    Option("sun", "Whether taking every trick doubles the moon.", ("off", "on"), shows_in="score"),
    Option("jack", "Points for taking J♦.", ("0", "-10", "-5"), number, "a number, such as -10", shows_in="score"),
    Option(
        "no-tricks",
        "Points for taking no trick, except in a moon.",
        ("0", "-5", "-10"),
        number,
        "a number",
        shows_in="score",
    ),
    Option(
        "target",
        "The game ends when a total reaches this.",
        ("100", "50"),
        limit,
        "a number, or off",
        shows_in="ending",
    ),
    Option(
        "exact",
        "A total of exactly the target ends the game as usual, drops to half, drops to nought, or wins.",
        ("off", "half", "zero", "wins"),
        shows_in="ending",
    ),
    HANDS,
    Option("tie", "Players tied for lowest all win, or play on until one is alone.", ("shared", "play-on")),
    Option(
        "revoke",
        "A revoker scores every heart and spade that counts, and the others at most 0; or the hand is scored as "
        "played.",
        ("charge", "none"),
        shows_in="play",
    ),
)
PRESETS = {
    "gentleman": Preset("queen-rule=required"),
    "windows": Preset("queen-rule=off"),
    "omnibus": Preset("queen-rule=off, jack=-10"),
    "tournament": Preset(
        "queen-rule=off, passing=left/right/across, break-hearts=queen, queen-lead=choice, moon=choice",
        dict.fromkeys((3, 5), "passing=left/right"),
    ),
    "black-maria": Preset(
        "king=10, ace=7, passing=right, first-lead=left-of-dealer, first-trick-points=on, break-hearts=off, "
        "queen-rule=off, moon=off",
        {3: "remove=2C"},
        shows_in="score",
    ),
    "spot": Preset("hearts=spot, queen=25, queen-rule=off, target=500", shows_in="score"),
}
