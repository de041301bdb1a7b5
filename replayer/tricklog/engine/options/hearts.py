"""The options and presets of Hearts."""

from dataclasses import dataclass
from typing import Literal

from tricklog.engine.options import ABOVE_NOUGHT, Preset, hands_option, limit, number, option, positive, up_to
from tricklog.record.cards import CARDS, RANKS, Cards, of_ranks

FULL_PACK = of_ranks(rank for rank in RANKS if rank not in ("11", "12", "13"))
HIGH_SPADES = (CARDS["QS"], CARDS["KS"], CARDS["AS"])
# How many seats along, clockwise, each way of passing sends the cards. Across and scatter depend on the table.
PLACES = {"left": 1, "right": -1, "second-left": 2, "second-right": -2}
_MOST_POINTS = 250  # for one card, since the solver keeps a hand's points in ten bits
_POINTS = f"a number from 0 to {_MOST_POINTS}"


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


def _moon_value(text: str) -> int | None:
    return None if text == "all" else positive(text)


_ODD_TABLE = dict.fromkeys((3, 5), "left/right/hold")


@dataclass(frozen=True, kw_only=True)
class HeartsOptions:
    """Each field is an option of the Rules line, with a hyphen there for each underscore here."""

    passing: tuple[str, ...] = option(
        "Where the cards go, hand by hand. Left is the next player in Players, and scatter is one to each player.",
        usual=("left/right/across/hold", "left/right/across", "left/right/hold", "none"),
        read=_cycle,
        accepts="a cycle of left, right, across, second-left, second-right, scatter and hold, or none",
        default_with=_ODD_TABLE,
    )
    pass_cards: int = option(
        "How many cards are passed, except in a scatter.", usual=("3", "2", "4"), read=positive, accepts=ABOVE_NOUGHT
    )
    pass_spades: Literal["on", "off"] = option("Whether A♠, K♠ and Q♠ may be passed.")
    teams: Literal["off", "pairs"] = option("Each player for themselves, or four as two pairs who pool their cards.")
    remove: Cards = option(
        "Cards taken out of the pack. Points in cards left over from the deal go with the first trick.",
        usual=("none", "2D"),
        read=_cards,
        accepts="cards that do not score, as in 2D/2C, or none",
        default_with={3: "2d", 5: "2d/2c", 6: "2c/3c/2d/3d"},
    )
    first_lead: Literal["lowest-club", "left-of-dealer"] = option("Who opens: the lowest club dealt, or any card.")
    first_trick_points: Literal["off", "on"] = option(
        "Whether a heart or a spade that counts may go on the first trick by choice."
    )
    break_hearts: Literal["heart", "queen", "off"] = option(
        "What must have been played before a heart is led: a heart, a heart or Q♠, or nothing."
    )
    early_queen: Literal["on", "off"] = option("Whether Q♠ may be led by choice before hearts are broken.")
    queen_lead: Literal["forced", "choice"] = option("Whether a leader with only Q♠ and unbroken hearts must lead Q♠.")
    queen_rule: Literal["warn", "required", "off"] = option(
        "Whether Q♠ must be played at the first chance at which it cannot win the trick."
    )
    hearts: Literal["one", "spot"] = option("A heart counts 1, or its rank: J 11, Q 12, K 13, A 14.", shows_in="score")
    queen: int = option(
        "Points for Q♠.", usual=("13", "0", "26"), read=up_to(_MOST_POINTS), accepts=_POINTS, shows_in="score"
    )
    king: int = option("Points for K♠.", usual=("0", "10"), read=up_to(_MOST_POINTS), accepts=_POINTS, shows_in="score")
    ace: int = option("Points for A♠.", usual=("0", "7"), read=up_to(_MOST_POINTS), accepts=_POINTS, shows_in="score")
    moon: Literal["add", "subtract", "choice", "auto", "off"] = option(
        "For every heart and spade that counts: the moon's value to the others, or off the shooter; auto subtracts "
        "only where adding would end the game without a sole win for the shooter; with off there is no moon.",
        shows_in="score",
    )
    moon_value: int | None = option(
        "What a moon is worth: the sum of its cards, or this.",
        usual=("all", "50"),
        read=_moon_value,
        accepts="a number, or all",
        shows_in="score",
    )
    sun: Literal["off", "on"] = option("Whether taking every trick doubles the moon.", shows_in="score")
    jack: int = option(
        "Points for taking J♦.",
        usual=("0", "-10", "-5"),
        read=number,
        accepts="a number, such as -10",
        shows_in="score",
    )
    no_tricks: int = option(
        "Points for taking no trick, except in a moon.",
        usual=("0", "-5", "-10"),
        read=number,
        accepts="a number",
        shows_in="score",
    )
    target: int | None = option(
        "The game ends when a total reaches this.",
        usual=("100", "50"),
        read=limit,
        accepts="a number, or off",
        shows_in="ending",
    )
    exact: Literal["off", "half", "zero", "wins"] = option(
        "A total of exactly the target ends the game as usual, drops to half, drops to nought, or wins.",
        shows_in="ending",
    )
    hands: int | None = hands_option()
    tie: Literal["shared", "play-on"] = option("Players tied for lowest all win, or play on until one is alone.")
    revoke: Literal["charge", "none"] = option(
        "A revoker scores every heart and spade that counts, and the others at most 0; or the hand is scored as "
        "played.",
        shows_in="play",
    )

    @property
    def spade_points(self) -> dict[Cards, int]:
        """The spades that count, with what each is worth."""
        points = zip(HIGH_SPADES, (self.queen, self.king, self.ace), strict=True)
        return {card: worth for card, worth in points if worth}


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
