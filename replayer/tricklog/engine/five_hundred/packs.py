"""The pack that each value of the `deck` option gives."""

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
PACKS_FOR = {3: ("43", "33"), 4: ("43", "45"), 5: ("53",), 6: ("63",)}  # by the number of players
