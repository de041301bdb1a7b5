"""The options and presets of Five Hundred, and the packs that they give."""

from tricklog.engine.options import ABOVE_NOUGHT, HANDS, Option, Preset, limit, positive, up_to
from tricklog.record.calls import CALLS, NUMBERED, Call
from tricklog.record.cards import JOKER, RANKS, of_ranks

TRICKS = 10
_SEVEN_UP = JOKER | of_ranks(("7", "8", "9", "10", *"JQKA"))
PACKS = {
    "33": _SEVEN_UP,
    "43": _SEVEN_UP | of_ranks("56") | of_ranks("4", "HD"),
    "45": _SEVEN_UP | of_ranks("456"),
    "53": JOKER | of_ranks(rank for rank in RANKS if rank not in ("11", "12", "13")),
    "63": (JOKER | of_ranks(RANKS)) & ~of_ranks(["13"], "SC"),
}
PACKS_FOR = {3: ("43", "33"), 4: ("43", "45"), 5: ("53",), 6: ("63",)}


def _numbered(text: str) -> Call:
    return NUMBERED[NUMBERED.index(CALLS[text.upper() + "T" * text.upper().endswith("N")])]


_BID = "a numbered bid, such as 8S"
OPTIONS = (
    Option(
        "deck",
        "Cards in the pack: 33 is for three players, 45 for four (a kitty of five), 53 for five, 63 for six.",
        ("43", "33", "45", "53", "63"),
        default_with={5: "53", 6: "63"},
        refused={"46": "tricklog does not know the 46-card pack with two jokers"},
    ),
    Option("teams", "Six players as three pairs, or as two sides seated alternately.", ("pairs", "threes")),
    Option(
        "call",
        "Among five, the declarer calls any card but a bower, any but a trump, or any; or names a player. "
        "The joker may never be called.",
        ("no-bower", "no-trump", "any", "player"),
    ),
    Option("share", "What each of two partners among five wins or loses.", ("half", "full"), shows_in="score"),
    Option("kitty", "The declarer exchanges with the kitty, or it is only turned up.", ("exchange", "shown")),
    Option(
        "bidding",
        "A player who passed may bid again, is out, or everyone has one call.",
        ("open", "pass-final", "once"),
    ),
    Option("raise", "Whether the winner of the auction has one more call, to bid higher.", ("off", "on")),
    Option(
        "inkle",
        "Whether a six is only a signal, open to the first two callers and never played. If nobody bids higher, "
        "nobody scores and the same dealer deals again.",
        ("off", "on"),
        shows_in="play",
    ),
    Option(
        "all-pass",
        "If all pass, nobody scores, or the hand is played without trumps for 10 a trick.",
        ("redeal", "no-trumps"),
        shows_in="score",
    ),
    Option(
        "misere",
        "Misère may be bid; closed misère only straight over a bid of seven, or only once seven or more has been "
        "bid; or neither misère.",
        ("on", "after-seven", "any-seven", "off"),
    ),
    Option(
        "open-misere",
        "Open misère may be bid, only once eight or more has been bid, or never.",
        ("on", "after-eight", "off"),
    ),
    Option("misere-over", "The bid that misère ranks just above.", ("7NT", "8S"), _numbered, _BID),
    Option("open-misere-over", "The same for open misère, which outranks misère.", ("10D", "10NT"), _numbered, _BID),
    Option("nullo", "Whether nullo may be bid: no tricks, with trumps. It ranks just above 7NT.", ("off", "on")),
    Option(
        "misere-value", "What misère is worth.", ("250", "210", "230", "270"), positive, ABOVE_NOUGHT, shows_in="score"
    ),
    Option(
        "open-misere-value",
        "What open misère is worth.",
        ("500", "520", "330"),
        positive,
        ABOVE_NOUGHT,
        shows_in="score",
    ),
    Option("nullo-value", "What nullo is worth.", ("250", "150", "210"), positive, ABOVE_NOUGHT, shows_in="score"),
    Option(
        "double-nullo",
        "What double nullo is worth: neither partner takes a trick. Only the partner of a player who has bid misère "
        "may bid it, and it ranks just above 10H.",
        ("off", "500", "510"),
        limit,
        "a number, or off",
        shows_in="score",
    ),
    Option(
        "trick-points",
        "Against a numbered bid, 10 for each of a side's own tricks, for each of all the defenders' tricks, "
        "for its own only if the bid is lost, or nothing.",
        ("own", "shared", "set", "off"),
        shows_in="score",
    ),
    Option(
        "lost-bid",
        "A lost bid is taken from the bidders, or its whole value is given to each other side.",
        ("minus", "opponents"),
        shows_in="score",
    ),
    Option(
        "misere-defence",
        "Against a misère or nullo, 10 for each of the defenders' tricks, for each of the declarer's, or nothing.",
        ("own", "forced", "none"),
        shows_in="score",
    ),
    Option(
        "joker",
        "Without trumps, when the joker may be played and whether it wins.",
        ("objection", "any-time", "void", "australian", "renounce"),
        shows_in="play",
    ),
    Option("slam", "Whether all ten tricks lift a bid worth less than 250 to 250.", ("on", "off"), shows_in="score"),
    Option(
        "defence-cap",
        "Trick points lift no total above this.",
        ("off", "490", "460"),
        limit,
        "a number, or off",
        shows_in="score",
    ),
    Option(
        "win",
        "Any side can win by reaching the target; only one that made its contract; or that, or one that a "
        "revoke-award or a negative Penalty takes there.",
        ("any", "contract", "contract-or-award"),
        shows_in="ending",
    ),
    Option(
        "both-out",
        "If several sides reach the target in one hand: the bidders win, the highest total, or the bidders and "
        "else the first there trick by trick.",
        ("declarer", "highest", "first"),
        shows_in="ending",
    ),
    Option(
        "target",
        "The total that wins. Minus this is the back door.",
        ("500", "1000"),
        limit,
        "a number, or off",
        shows_in="ending",
    ),
    Option(
        "back-door",
        "At minus the target a side loses the game, is out of the bidding and cannot win, or plays on.",
        ("lose", "eliminate", "off"),
    ),
    HANDS,
    Option(
        "revoke",
        "After a revoke: the result of correct play is restored, the contract is forfeit, or nothing changes.",
        ("equity", "forfeit", "none"),
        shows_in="play",
    ),
    Option(
        "revoke-award",
        "Under revoke=forfeit, what each other side scores in place of trick points when the bidders revoke.",
        ("0", "100"),
        up_to(999_999),
        "a number, 0 or more",
        shows_in="score",
    ),
)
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
