"""The options and presets of Five Hundred, and the packs that they give."""

from tricklog.engine.options import HANDS, Option, Preset, limit, positive
from tricklog.record.calls import CALLS, NUMBERED, Call
from tricklog.record.cards import JOKER, RANKS, of_ranks

TRICKS = 10
_SEVEN_UP = JOKER | of_ranks(("7", "8", "9", "10", *"JQKA"))
PACKS = {
    "33": _SEVEN_UP,
    "43": _SEVEN_UP | of_ranks("56") | of_ranks("4", "HD"),
    "45": _SEVEN_UP | of_ranks("456"),
    "63": (JOKER | of_ranks(RANKS)) & ~of_ranks(["13"], "SC"),
}
PACKS_FOR = {3: ("43", "33"), 4: ("43", "45"), 6: ("63",)}


def _numbered(text: str) -> Call:
    return NUMBERED[NUMBERED.index(CALLS[text.upper() + "T" * text.upper().endswith("N")])]


_BID = "a numbered bid, such as 8S"
OPTIONS = (
    Option(
        "deck",
        "Cards in the pack: 33 is for three players, 45 for four (a kitty of five), 63 for six.",
        ("43", "33", "45", "63"),
        default_with={6: "63"},
    ),
    Option("teams", "Six players as three pairs, or as two sides seated alternately.", ("pairs", "threes")),
    Option("kitty", "The declarer exchanges with the kitty, or it is only turned up.", ("exchange", "shown")),
    Option(
        "bidding",
        "A player who passed may bid again, is out, or everyone has one call.",
        ("open", "pass-final", "once"),
    ),
    Option("raise", "Whether the winner of the auction has one more call, to bid higher.", ("off", "on")),
    Option(
        "all-pass",
        "If all pass, nobody scores, or the hand is played without trumps for 10 a trick.",
        ("redeal", "no-trumps"),
    ),
    Option(
        "misere",
        "Misère may be bid; closed misère only straight over a bid of seven; or neither misère.",
        ("on", "after-seven", "off"),
    ),
    Option("misere-over", "The bid that misère ranks just above.", ("7NT", "8S"), _numbered, _BID),
    Option("open-misere-over", "The same for open misère, which outranks misère.", ("10D", "10NT"), _numbered, _BID),
    Option("nullo", "Whether nullo may be bid: no tricks, with trumps. It ranks just above 7NT.", ("off", "on")),
    Option("misere-value", "What misère is worth.", ("250", "210", "230", "270"), positive, "a number"),
    Option("open-misere-value", "What open misère is worth.", ("500", "520", "330"), positive, "a number"),
    Option("nullo-value", "What nullo is worth.", ("250", "150", "210"), positive, "a number"),
    Option(
        "misere-defence",
        "Against a misère or nullo, 10 for each of the defenders' tricks, for each of the declarer's, or nothing.",
        ("own", "forced", "none"),
    ),
    Option(
        "joker",
        "Without trumps, when the joker may be played and whether it wins.",
        ("objection", "any-time", "void", "australian"),
    ),
    Option("slam", "Whether all ten tricks lift a bid worth less than 250 to 250.", ("on", "off")),
    Option("defence-cap", "Trick points lift no total above this.", ("off", "490", "460"), limit, "a number, or off"),
    Option("win", "Any side can win by reaching the target, or only one that made its contract.", ("any", "contract")),
    Option("target", "The total that wins. Minus this is the back door.", ("500", "1000"), limit, "a number, or off"),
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
    ),
)
PRESETS = {
    "australian": Preset(
        "bidding=pass-final, misere=after-seven, misere-defence=none, joker=australian, win=contract",
        {3: "deck=33", 6: "teams=threes"},
    ),
    "american": Preset("bidding=once, misere-over=8S, misere-defence=forced, joker=void", {3: "deck=33"}),
    "progressive": Preset("hands=4, target=off"),
}
