"""Say why the grammar stopped, in a card player's words."""

import re

from tricklog.formats.tgn.build import LineBuilder
from tricklog.formats.tgn.spelling import COMMENT, plain
from tricklog.record.calls import CALLS
from tricklog.record.cards import FACES
from tricklog.record.findings import Fault
from tricklog.record.keywords import KEYWORDS, meant_keyword
from tricklog.record.words import did_you_mean, listed, quoted

_WORD = re.compile(r"[^\s,{}()#]+|.")
_WANTED = {
    "cards": ("a card", "a card is a rank and a suit, as in QS or 10H; Jk is the joker and xx a card not known"),
    "calls": ("a call", "a call is pass, 6S to 10NT, misere, open-misere, double-nullo or nullo-S"),
    "numbers": ("a whole number", "write whole numbers with spaces between them, as in 40 -140"),
}
_LOOK_ALIKE = str.maketrans("OIL", "011")


def explain(source: LineBuilder, keyword: str | None, offset: int) -> Fault:
    """The fault in a line that has this keyword, and could be read up to this offset."""
    text = source.text
    offset = min(offset, len(text) - 1)

    def fault(message: str, help: str | None, start: int = offset, width: int = 1) -> Fault:
        return Fault("syntax", message, source.span_at(start, width), help)

    found = text[offset]
    if found == "{":
        if keyword and re.match(COMMENT, text[offset:]):
            return fault("a comment cannot begin a variation", "put it after the card that it is about")
        return fault("this comment is never closed", r"end it with }; a brace inside a comment is written \{")
    if found == "}":
        return fault("this } closes no comment", "begin the comment with {")
    if found in "\n#":
        return fault("this variation is not closed", "end it with ) on the same line", max(text.rfind("("), 0))
    if found == ")" and keyword == "Trick":
        return fault("this ) ends no variation, or an empty one", "a variation is cards in brackets: AD (7S KH)")
    if found in "([" and keyword:
        help = "a comment goes in curly brackets, {like this}; round ones are for a variation after a card"
        return fault("this bracket has no place here", help)
    if found in "!?" and keyword:
        help = "a mark is ! ? !! ?? !? or ?! straight after its card or call; a card not known is xx"
        return fault(f"this {found} marks nothing", help)

    while offset and text[offset - 1].isalnum():
        offset -= 1
    matched = _WORD.match(text, offset)
    word = matched[0] if matched else found
    message, advice = _about_word(word, keyword, text[:offset])
    return fault(message, advice, offset, len(word))


def _about_word(word: str, keyword: str | None, before: str) -> tuple[str, str | None]:
    if keyword == "Comment":
        return (f"{quoted(word)} follows a comment", "keywords count only at the start of a line: begin a new one")
    if keyword not in KEYWORDS:
        return f"no line begins with {quoted(word)}", _line_meant(word)
    known = KEYWORDS[keyword]
    as_in = f"write it as in {known.example}"
    if known.holds not in _WANTED:
        return f"{quoted(word)} has no place in a {keyword} line", as_in
    thing, advice = _WANTED[known.holds]
    if word.rstrip(":").title() in KEYWORDS and ":" in before:
        return f"{quoted(word)} stands in the middle of a line", "begin a new line for it"
    meant = _item_meant(word, keyword, before)
    if ":" not in before and known.player != "never" and word[0].isalpha() and not meant:
        return f"{quoted(word)} is not {thing}; a name needs a colon after it", as_in
    if keyword in ("Claim", "Ruling"):
        other = "rest" if keyword == "Claim" else "stands"
        return f"{quoted(word)} is neither a number nor the word {other}", as_in
    return f"{quoted(word)} is not {thing}", meant or advice


def _line_meant(word: str) -> str | None:
    if plain(word) in FACES:
        return "a trick begins with its number, as in 5. Bob: AD 4D 8D 5H; a long line cannot be broken"
    if word.rstrip(",;").isdigit():
        return "a trick's number needs a full stop, as in 5. Bob: AD 4D; a row of numbers needs a keyword, as in Score:"
    if meant := meant_keyword(word.rstrip(":;")):
        example = KEYWORDS[meant].example if meant in KEYWORDS else f"{meant}: ..."
        return f"did you mean {meant}? It is written {example}"
    return "put # before a line that is only a remark"


def _item_meant(word: str, keyword: str, before: str) -> str | None:
    holds = KEYWORDS[keyword].holds
    upper = plain(word).rstrip("!?")
    if holds == "numbers":
        if word in "-−–":
            return "put a minus straight before its number, as in -140, and write 0 for no score"
        digits = upper.translate(_LOOK_ALIKE)
        return f"did you mean {digits}?" if re.fullmatch("-?[0-9]+", digits) else None
    if holds == "calls":
        return None if word[0].isdigit() else did_you_mean(word, CALLS)
    upper = upper.translate(_LOOK_ALIKE)
    cards = re.findall("(?:1[0-3]|[2-9TJQKA])[SHDC]", upper)
    if len(cards) > 1 and len("".join(cards)) >= len(upper) - len(cards):
        return f"put spaces between the cards: {' '.join(cards)}"
    if re.fullmatch("1[0-3]|[2-9TJQKA]", upper):
        return f"add its suit with no space, as in {upper}S"
    if re.fullmatch("[01][SHDC]", upper):
        return f"did you mean {listed(['10' + upper[1], 'A' + upper[1]], 'or')}?"
    if upper in FACES or len(cards) == 1:
        return f"did you mean {upper if upper in FACES else cards[0]}?"
    return did_you_mean(word, ["Joker"]) if ":" in before else None
