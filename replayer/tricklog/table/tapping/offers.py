"""What a table can tap in for a hand. It all comes from the engine, so that a page need know no rule."""

from functools import lru_cache
from typing import Any

from tricklog.engine.actions import Contract
from tricklog.engine.five_hundred.auction import never_played, ranking
from tricklog.engine.five_hundred.play import is_played
from tricklog.engine.five_hundred.score import value
from tricklog.engine.five_hundred.tally import FiveHundredTally
from tricklog.engine.hearts.options import HEART_CARDS, HIGH_SPADES, JACK
from tricklog.engine.rules import Rules
from tricklog.record.calls import DOUBLE_NULLO, Call
from tricklog.record.cards import show


@lru_cache(64)
def offer(rules: Rules) -> dict[str, Any]:
    return {"tricks": rules.hand_size, **(_five_hundred(rules) if rules.has_contracts else _hearts(rules))}


def _five_hundred(rules: Rules) -> dict[str, Any]:
    bids = [bid for bid in ranking(rules) if not never_played(bid, rules)]
    return {
        "bids": [
            {
                "call": str(bid),
                "shown": bid.shown,
                "level": bid.tricks,
                "value": value(bid, rules),
                "partner": rules.calls_a_partner and not bid.avoids_tricks,
                "own_tricks": bid.avoids_tricks and bid != DOUBLE_NULLO,
                "may_stop": bid.avoids_tricks,
                "every_count": _needs_every_count(bid, rules),
            }
            for bid in bids
        ],
        "passed_hand_is_played": is_played(Contract(), rules),
    }


def _needs_every_count(bid: Call, rules: Rules) -> bool:
    """Whether the bidders' tricks alone leave the score open."""
    tally = FiveHundredTally(rules=rules, totals=(0,) * rules.seating.sides, contract=Contract(bid, 0, 0))
    return not all(tally.with_count("Tricks", (count,)).only_score for count in (0, 1, 5, 8))


def _hearts(rules: Rules) -> dict[str, Any]:
    spades = [
        {"shown": show(card), "points": rules.points(card)} for card in HIGH_SPADES.values() if rules.points(card)
    ]
    return {
        "hearts": rules.points(HEART_CARDS),
        "hearts_by_rank": rules["hearts"] == "spot",
        "spades": spades,
        "jack": show(JACK) if rules["jack"] else None,
        "moon": None
        if rules["moon"] == "off"
        else {"choice": rules["moon"] == "choice", "tricks": rules["sun"] == "on"},
        "count_tricks": bool(rules["no-tricks"]),
    }
