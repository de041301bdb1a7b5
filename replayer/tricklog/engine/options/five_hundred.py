"""The options and presets of Five Hundred."""

from dataclasses import dataclass
from typing import Literal

from tricklog.engine.options import ABOVE_NOUGHT, Preset, hands_option, limit, option, positive, up_to
from tricklog.record.calls import CALLS, NUMBERED, Call


def _numbered(text: str) -> Call:
    name = text.upper()
    if name.endswith("N"):  # 7N is short for 7NT
        name += "T"
    if CALLS[name] not in NUMBERED:
        raise ValueError(text)
    return CALLS[name]


_BID = "a numbered bid, such as 8S"


@dataclass(frozen=True, kw_only=True)
class FiveHundredOptions:
    """Each field is an option of the Rules line, with a hyphen there for each underscore here."""

    deck: Literal["43", "33", "45", "53", "63"] = option(
        "Cards in the pack: 33 is for three players, 45 for four (a kitty of five), 53 for five, 63 for six.",
        default_with={5: "53", 6: "63"},
        refused={"46": "tricklog does not know the 46-card pack with two jokers"},
    )
    teams: Literal["pairs", "threes"] = option("Six players as three pairs, or as two sides seated alternately.")
    call: Literal["no-bower", "no-trump", "any", "player"] = option(
        "Among five, the declarer calls any card but a bower, any but a trump, or any; or names a player. "
        "The joker may never be called."
    )
    share: Literal["half", "full"] = option("What each of two partners among five wins or loses.", shows_in="score")
    kitty: Literal["exchange", "shown"] = option("The declarer exchanges with the kitty, or it is only turned up.")
    bidding: Literal["open", "pass-final", "once"] = option(
        "A player who passed may bid again, is out, or everyone has one call."
    )
    raise_: Literal["off", "on"] = option("Whether the winner of the auction has one more call, to bid higher.")
    inkle: Literal["off", "on"] = option(
        "Whether a six is only a signal, open to the first two callers and never played. If nobody bids higher, "
        "nobody scores and the same dealer deals again.",
        shows_in="play",
    )
    all_pass: Literal["redeal", "no-trumps"] = option(
        "If all pass, nobody scores, or the hand is played without trumps for 10 a trick.", shows_in="score"
    )
    misere: Literal["on", "after-seven", "any-seven", "off"] = option(
        "Misère may be bid; closed misère only straight over a bid of seven, or only once seven or more has been "
        "bid; or neither misère."
    )
    open_misere: Literal["on", "after-eight", "off"] = option(
        "Open misère may be bid, only once eight or more has been bid, or never."
    )
    misere_over: Call = option(
        "The bid that misère ranks just above.", usual=("7NT", "8S"), read=_numbered, accepts=_BID
    )
    open_misere_over: Call = option(
        "The same for open misère, which outranks misère.", usual=("10D", "10NT"), read=_numbered, accepts=_BID
    )
    nullo: Literal["off", "on"] = option("Whether nullo may be bid: no tricks, with trumps. It ranks just above 7NT.")
    misere_value: int = option(
        "What misère is worth.",
        usual=("250", "210", "230", "270"),
        read=positive,
        accepts=ABOVE_NOUGHT,
        shows_in="score",
    )
    open_misere_value: int = option(
        "What open misère is worth.", usual=("500", "520", "330"), read=positive, accepts=ABOVE_NOUGHT, shows_in="score"
    )
    nullo_value: int = option(
        "What nullo is worth.", usual=("250", "150", "210"), read=positive, accepts=ABOVE_NOUGHT, shows_in="score"
    )
    double_nullo: int | None = option(
        "What double nullo is worth: neither partner takes a trick. Only the partner of a player who has bid misère "
        "may bid it, and it ranks just above 10H.",
        usual=("off", "500", "510"),
        read=limit,
        accepts="a number, or off",
        shows_in="score",
    )
    trick_points: Literal["own", "shared", "set", "off"] = option(
        "Against a numbered bid, 10 for each of a side's own tricks, for each of all the defenders' tricks, "
        "for its own only if the bid is lost, or nothing.",
        shows_in="score",
    )
    lost_bid: Literal["minus", "opponents"] = option(
        "A lost bid is taken from the bidders, or its whole value is given to each other side.", shows_in="score"
    )
    misere_defence: Literal["own", "forced", "none"] = option(
        "Against a misère or nullo, 10 for each of the defenders' tricks, for each of the declarer's, or nothing.",
        shows_in="score",
    )
    joker: Literal["objection", "any-time", "void", "australian", "renounce"] = option(
        "Without trumps, when the joker may be played and whether it wins.", shows_in="play"
    )
    slam: Literal["on", "off"] = option(
        "Whether all ten tricks lift a bid worth less than 250 to 250.", shows_in="score"
    )
    defence_cap: int | None = option(
        "Trick points lift no total above this.",
        usual=("off", "490", "460"),
        read=limit,
        accepts="a number, or off",
        shows_in="score",
    )
    win: Literal["any", "contract", "contract-or-award"] = option(
        "Any side can win by reaching the target; only one that made its contract; or that, or one that a "
        "revoke-award or a negative Penalty takes there.",
        shows_in="ending",
    )
    both_out: Literal["declarer", "highest", "first"] = option(
        "If several sides reach the target in one hand: the bidders win, the highest total, or the bidders and "
        "else the first there trick by trick.",
        shows_in="ending",
    )
    target: int | None = option(
        "The total that wins. Minus this is the back door.",
        usual=("500", "1000"),
        read=limit,
        accepts="a number, or off",
        shows_in="ending",
    )
    back_door: Literal["lose", "eliminate", "off"] = option(
        "At minus the target a side loses the game, is out of the bidding and cannot win, or plays on."
    )
    hands: int | None = hands_option()
    revoke: Literal["equity", "forfeit", "none"] = option(
        "After a revoke: the result of correct play is restored, the contract is forfeit, or nothing changes.",
        shows_in="play",
    )
    revoke_award: int = option(
        "Under revoke=forfeit, what each other side scores in place of trick points when the bidders revoke.",
        usual=("0", "100"),
        read=up_to(999_999),
        accepts="a number, 0 or more",
        shows_in="score",
    )

    def value_of(self, bid: Call) -> int | None:
        """For a bid whose value is an option: a misère or a nullo."""
        values = {"misere": self.misere_value, "open-misere": self.open_misere_value, "nullo": self.nullo_value}
        return values.get(bid.kind)


PRESETS = {
    "australian": Preset(
        "bidding=pass-final, misere=after-seven, misere-defence=none, joker=australian, win=contract",
        {3: "deck=33", 6: "teams=threes"},
    ),
    "american": Preset("bidding=once, misere-over=8S, misere-defence=forced, joker=void", {3: "deck=33"}),
    "progressive": Preset("hands=4, target=off"),
    "new-zealand": Preset(
        "raise=on, misere=off, all-pass=no-trumps, joker=void, defence-cap=490, win=contract-or-award, hands=4, "
        "revoke=forfeit, revoke-award=100",
        shows_in="game",
    ),
    "st-paul": Preset("american, inkle=on", {4: "deck=45, double-nullo=510"}, shows_in="game"),
    "tasmanian": Preset(
        "australian, lost-bid=opponents, trick-points=off, win=any, target=1000, open-misere-value=520, "
        "open-misere-over=10H",
        shows_in="score",
    ),
}
