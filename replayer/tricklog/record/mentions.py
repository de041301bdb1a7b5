"""Which cards a comment names."""

import re

from tricklog.record.cards import CARDS, RANKS, SYMBOLS, Cards, union

_RANK = "two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|jack|queen|king|ace"
_RANK_WORDS, _SUIT = _RANK.split("|"), "spade|heart|diamond|club"
_IN_WORDS = re.compile(rf"\b({_RANK}|1[0-3]|[2-9]) of ({_SUIT})|({_SUIT}) ({_RANK})\b", re.I)
_IN_SIGNS = re.compile(r"(?<!\w)(1[0-3]|[2-9TJQKA]) ?([SHDC]\b|[♠♥♦♣])|([♠♥♦♣]) ?((?:1[0-3]|[2-9TJQKA])+)\b")


def cards_named(text: str) -> Cards:
    """The cards that a comment names: QS, Q♠, ♠QJ, the queen of spades or the joker."""
    suits = {sign: suit for suit, sign in SYMBOLS.items()}
    names = ["Jk"] if re.search(r"\b(jk|joker)\b", text, re.I) else []
    for rank, suit, before, ranks in _IN_SIGNS.findall(text):
        names += (own + suits.get(suit or before, suit) for own in re.findall("1.|.", rank or ranks))
    for rank, suit, before, after in _IN_WORDS.findall(text):
        word = (rank or after).lower()
        names.append((RANKS[_RANK_WORDS.index(word)] if word in _RANK_WORDS else word) + (suit or before)[0].upper())
    return union(CARDS[name.replace("T", "10")] for name in names)
