"""What each spelling of a card or a call means. The grammar says which spellings there are."""

import re

from tricklog.record.calls import CALLS, Call
from tricklog.record.cards import FACES, SUIT_NAMES, Face, Suit
from tricklog.record.comments import read_comment, written_comment

# Case-blind matching also lets in the long s, the Kelvin sign and the Turkish i's.
_PLAIN = str.maketrans("♠♤♥♡❤♦♢♣♧ſ\u212aİı", "SSHHHDDCCSKII", "\ufe0e\ufe0f")
_RANK = re.compile("1[0-3]|[2-9TJQKAX]")
_NO_TRICKS = {"O": "open-misere", "D": "double-nullo"}
SUIT_SYMBOLS = "♠♤♥♡❤♦♢♣♧"
GAME_LINE = r"game[^\S\n]*:|game[^\S\n]+(?:hearts|black lady|black maria|five hundred|500)[^\S\n]*$"
HAND_LINE = r"hand[^\S\n]*:?[^\S\n]*[0-9]+[.:]?[^\S\n]*(?:\{|$)"
COMMENT = r"\{(?:[^{}\\]++|\\[\s\S])*+\}"
# All that the grammar ignores, so that a line is a boundary whenever the grammar reads it as one.
INDENT = r"(?:[^\S\n]|[,\ufeff\u200b\x1a])*+"
_BOUNDARY_IN_TEXT = re.compile(rf"(\n{INDENT})(?={GAME_LINE}|{HAND_LINE})", re.I | re.M)
_ESCAPE = re.compile(rf"\\([{{}}\\])|(\n{INDENT})\\(?=game|hand)", re.I)


def plain(text: str) -> str:
    return text.translate(_PLAIN).upper()


def face(text: str) -> Face:
    word, _, named = plain(text).partition("=")
    if word.strip() in ("JK", "JO", "JKR", "JOKER", "BIRD", "🃏"):
        return FACES[f"Jk={named.strip()[0]}" if named else "Jk"]
    if word[0] in "SHDC":
        word = word[1:] + word[0]
    return FACES["xx"] if word in ("X", "XX") else faces_of_suit(word[:-1], word[-1])[0]


def faces_of_suit(ranks: str, suit: Suit) -> list[Face]:
    return [FACES[{"T": "10", "X": "x"}.get(rank, rank) + suit] for rank in _RANK.findall(plain(ranks))]


def dotted_faces(text: str) -> list[Face]:
    """As in AK.4..QJ, which has the spades, hearts, diamonds and clubs in that order."""
    return [card for suit, ranks in zip("SHDC", text.split("."), strict=True) for card in faces_of_suit(ranks, suit)]


def call(text: str) -> Call:
    word = re.sub(r"[\s-]", "", plain(text)).replace("NELLO", "NULLO")
    if bid := re.match("([0-9]+|NULLO)(.)", word):
        level, trumps = bid.groups()
        return CALLS[level.replace("NULLO", "nullo-") + trumps.replace("N", "NT")]
    if word.startswith(("P", "NO")):  # pass, or no bid
        return CALLS["pass"]
    return CALLS[_NO_TRICKS.get(word[0], "misere")]


def suit(text: str) -> Suit | None:
    word = plain(text).lower()
    return next((letter for letter, name in SUIT_NAMES.items() if word in (name, name[:-1], name[0])), None)


def number(text: str) -> int | str:
    digits = text.replace("−", "-").replace("–", "-").lstrip("+")
    return digits if "," in digits else int(digits)


def comments(run: str) -> list[str]:
    texts = re.findall(COMMENT, run)
    return [read_comment(_ESCAPE.sub(lambda escape: escape[1] or escape[2], text[1:-1])) for text in texts]


def comment_token(text: str) -> str:
    return "{" + _BOUNDARY_IN_TEXT.sub(r"\1\\", re.sub(r"[{}\\]", r"\\\g<0>", written_comment(text))) + "}"
