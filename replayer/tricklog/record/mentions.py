"""Which cards a comment names."""

import re

from tricklog.record.cards import CARDS, RANKS, SYMBOLS, Cards, union

_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "thirteen")
_RANK_OF = dict(zip((*_WORDS, "jack", "queen", "king", "ace"), RANKS, strict=True)) | {"knave": "J", "t": "10"}
_WORD, _SIGN, _SUIT = "|".join(_RANK_OF).removesuffix("|t"), "1[0-3]|[2-9TJQKA]", "(?i:spade|heart|diamond|club)"
_SIGNS = rf"(?:{_SIGN})(?:{_SIGN}|x){{0,15}}"  # KQ7x
_SPACED = rf"{_SIGNS}(?:[- ]{_SIGNS}\b(?![♠♥♦♣])){{0,12}}"
_RUN = rf"(?:(?i:{_WORD})|{_SIGNS})"
_NAMED = re.compile(
    rf"\b({_RUN}(?:(?:, | and | or |[- ]){_RUN}){{0,9}}) of ({_SUIT}|[♠♥♦♣])"  # king and queen of hearts
    rf"|(?P<named_first>{_SUIT}) ((?i:{_WORD}))\b"  # club ace
    rf"|\b({_SPACED})(?: singleton| doubleton| bare)? in ({_SUIT}|[♠♥♦♣])"  # K8 in clubs
    r"|\b([tjqk]|a(?=[cC♠♥♦♣]))([SHDCshdc]\b|[♠♥♦♣])"  # qs, but not as, ah or ad
    rf"|\b(?!As [a-z])({_SIGNS})( ?[♠♥♦♣]|[SHDCshdc]\b)"  # AQ♣, Ac
    rf"|(?P<suit_first>[♠♥♦♣]|{_SUIT}s?:) ?({_SPACED})\b"  # ♣AQ, Clubs: A Q
)


def cards_named(comment: str) -> Cards:
    text, suits = re.sub("[*_]", "", comment), {sign: suit for suit, sign in SYMBOLS.items()}
    names = ["Jk"] if re.search(r"(?i)\b(jk|joker)\b", text) else []
    names += ["QS"] if re.search(r"(?i)\bblack (lady|maria)\b", text) else []
    for found in _NAMED.finditer(text):
        one, other = (own for own in found.groups() if own)
        ranks, suit = (other, one.strip()) if found["suit_first"] or found["named_first"] else (one, other.strip())
        for rank in re.findall(rf"(?i){_WORD}|{_SIGN}", re.sub(" and | or ", " ", ranks)):
            names.append(_RANK_OF.get(rank.lower(), rank.upper()) + suits.get(suit, suit[0].upper()))
    return union(CARDS.get(name, 0) for name in names)
