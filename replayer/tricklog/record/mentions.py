"""Which cards a comment names."""

import re

from tricklog.record.cards import CARDS, RANKS, SYMBOLS, Cards, union

_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "thirteen")
_RANK_OF = dict(zip((*_WORDS, "jack", "queen", "king", "ace"), RANKS, strict=True)) | {"knave": "J", "t": "10"}
_WORD, _SIGN, _SUIT = "|".join(_RANK_OF).removesuffix("|t"), "1[0-3]|[2-9TJQKA]", "(?i:spade|heart|diamond|club)"
_RUN = rf"(?:(?i:{_WORD})|(?:{_SIGN}){{1,16}})"
_NAMED = re.compile(
    rf"\b(?P<a>{_RUN}(?:(?:, | and | or |[- ]){_RUN}){{0,9}}) of (?P<b>{_SUIT})"  # king and queen of hearts
    rf"|(?P<d>{_SUIT}) (?P<c>(?i:{_WORD}))\b"  # club ace
    rf"|\b(?!As [a-z])(?P<e>(?:{_SIGN}){{1,16}})(?P<f> ?[♠♥♦♣]|[SHDCshdc]\b)"  # AQ♣, Ac
    rf"|(?P<h>[♠♥♦♣]) ?(?P<g>(?:{_SIGN}){{1,16}})\b"  # ♣AQ
)


def cards_named(comment: str) -> Cards:
    text, suits = re.sub("[*_]", "", comment), {sign: suit for suit, sign in SYMBOLS.items()}
    names = ["Jk"] if re.search(r"(?i)\b(jk|joker)\b", text) else []
    for found in _NAMED.finditer(text):
        ranks, suit = next((found[one], found[other].strip()) for one, other in ("ab", "cd", "ef", "gh") if found[one])
        for rank in re.findall(rf"(?i:{_WORD})|{_SIGN}", ranks):
            names.append(_RANK_OF.get(rank.lower(), rank) + suits.get(suit, suit[0].upper()))
    return union(map(CARDS.__getitem__, names))
