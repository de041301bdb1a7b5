"""The options and presets of Hearts."""

from tricklog.engine.options import HANDS, Option, Preset, limit, number
from tricklog.record.cards import CARDS, RANKS, SUITS, Cards, of_ranks

FULL_PACK = of_ranks(rank for rank in RANKS if rank not in ("11", "12", "13"))
HEART_CARDS = SUITS["H"] & FULL_PACK
QUEEN = CARDS["QS"]
JACK = CARDS["JD"]


def _cycle(text: str) -> tuple[str, ...]:
    words = ("hold",) if text == "none" else tuple(text.split("/"))
    if not set(words) <= {"left", "right", "across", "hold"}:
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
        "Where three cards go, hand by hand. Left is the next player in Players.",
        ("left/right/across/hold", "left/right/across", "left/right/hold", "none"),
        _cycle,
        "a cycle of left, right, across and hold, or none",
        _ODD_TABLE,
    ),
    Option(
        "remove",
        "Cards taken out of the pack. Points in cards left over from the deal go with the first trick.",
        ("none", "2D"),
        _cards,
        "cards that do not score, as in 2D/2C, or none",
        {3: "2d", 5: "2d/2c", 6: "2c/3c/2d/3d"},
    ),
    Option("first-lead", "Who opens: the lowest club dealt, or any card.", ("lowest-club", "left-of-dealer")),
    Option("first-trick-points", "Whether a heart or Q♠ may go on the first trick by choice.", ("off", "on")),
    Option(
        "break-hearts",
        "What must have been played before a heart is led: a heart, a heart or Q♠, or nothing.",
        ("heart", "queen", "off"),
    ),
    Option("queen-lead", "Whether a leader with only Q♠ and unbroken hearts must lead Q♠.", ("forced", "choice")),
    Option(
        "queen-rule",
        "Whether Q♠ must be played at the first chance at which it cannot win the trick.",
        ("warn", "required", "off"),
    ),
    Option(
        "moon",
        "For all the hearts and Q♠: 26 to the others, or 26 off; auto subtracts only where adding would end the "
        "game without a sole win for the shooter.",
        ("add", "subtract", "choice", "auto"),
    ),
    Option("jack", "Points for taking J♦.", ("0", "-10", "-5"), number, "a number, such as -10"),
    Option("no-tricks", "Points for taking no trick, except in a moon.", ("0", "-5", "-10"), number, "a number"),
    Option("target", "The game ends when a total reaches this.", ("100", "50"), limit, "a number, or off"),
    HANDS,
    Option("tie", "Players tied for lowest all win, or play on until one is alone.", ("shared", "play-on")),
    Option(
        "revoke", "A revoker scores 26 and the others at most 0, or the hand is scored as played.", ("charge", "none")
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
}
