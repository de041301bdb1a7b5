"""Which cards a comment names."""

import re

from tricklog.record.cards import CARDS, RANKS, SYMBOLS, Cards, union

_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "thirteen")
_RANK_OF = dict(zip((*_WORDS, "jack", "queen", "king", "ace"), RANKS, strict=True)) | {"knave": "J", "t": "10"}
_SUIT_OF_SYMBOL = {symbol: suit for suit, symbol in SYMBOLS.items()}

_WORD = "|".join(word for word in _RANK_OF if word != "t")  # a rank in words
_SIGN = "1[0-3]|[2-9TJQKA]"  # a rank as a card shows it
_SUIT = "(?i:spade|heart|diamond|club)"
_SIGNS = rf"(?:{_SIGN})(?:{_SIGN}|x){{0,15}}"  # KQ7x
_SPACED = rf"{_SIGNS}(?:[- ]{_SIGNS}\b(?![♠♥♦♣])){{0,12}}"  # K Q-7
_RUN = rf"(?:(?i:{_WORD})|{_SIGNS})"
# Each alternative has two groups: the ranks and the suit. Where the suit comes first, its group has a name.
_NAMED = re.compile(
    rf"\b({_RUN}(?:(?:, | and | or |[- ]){_RUN}){{0,9}}) of ({_SUIT}|[♠♥♦♣])"  # king and queen of hearts
    rf"|(?P<named_first>{_SUIT}) ((?i:{_WORD}))\b"  # club ace
    rf"|\b({_SPACED})(?: singleton| doubleton| bare)? in ({_SUIT}|[♠♥♦♣])"  # K8 in clubs
    r"|\b([tjqk]|a(?=[cC♠♥♦♣]))([SHDCshdc]\b|[♠♥♦♣])"  # qs, but not as, ah or ad
    rf"|\b(?!As [a-z])({_SIGNS})( ?[♠♥♦♣]|[SHDCshdc]\b)"  # AQ♣, Ac
    rf"|(?P<suit_first>[♠♥♦♣]|{_SUIT}s?:) ?({_SPACED})\b"  # ♣AQ, Clubs: A Q
)


def cards_named(comment: str) -> Cards:
    text = re.sub("[*_]", "", comment)  # Markdown's emphasis
    names = []
    if re.search(r"(?i)\b(jk|joker)\b", text):
        names.append("Jk")
    if re.search(r"(?i)\bblack (lady|maria)\b", text):
        names.append("QS")
    for mention in _NAMED.finditer(text):
        names += _names_in(mention)
    return union(CARDS.get(name, 0) for name in names)


def _names_in(mention: re.Match[str]) -> list[str]:
    """The cards of one match of _NAMED, spelled as in the notation."""
    if mention["suit_first"] or mention["named_first"]:
        suit_text, ranks_text = filter(None, mention.groups())
    else:
        ranks_text, suit_text = filter(None, mention.groups())
    suit_text = suit_text.strip()
    suit = _SUIT_OF_SYMBOL.get(suit_text, suit_text[0].upper())
    ranks = re.findall(rf"(?i){_WORD}|{_SIGN}", re.sub(" and | or ", " ", ranks_text))
    return [_RANK_OF.get(rank.lower(), rank.upper()) + suit for rank in ranks]
