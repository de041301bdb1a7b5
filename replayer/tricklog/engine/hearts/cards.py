"""The cards that the options of Hearts give points to."""

from tricklog.engine.options.hearts import FULL_PACK
from tricklog.record.cards import CARDS, SUITS

HEART_CARDS = SUITS["H"] & FULL_PACK
QUEEN = CARDS["QS"]
JACK = CARDS["JD"]
