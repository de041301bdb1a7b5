"""Cards as they are typed at the table: 4dj2k is 4♦ J♦ 2♦ K♦."""

import re

from tricklog.engine.play import Position
from tricklog.formats.tgn import spelling
from tricklog.record.cards import JOKER, UNKNOWN, Face, Suit
from tricklog.record.findings import Finding
from tricklog.record.words import quoted

_CARD = re.compile(r"(\*|1[0-3]|[2-9TJQKAX])=?([SHDC]?)")
_JOKER_WORD = re.compile(r"JOKER|JKR|JO|BIRD|🃏|(?<![^\s,])JK(?=[\s,=]|$)")


class Mistyped(Exception):
    """What was typed is not an answer to the question."""


class Refused(Mistyped):
    """It would give this finding."""

    def __init__(self, finding: Finding) -> None:
        self.finding = finding


def looks_like_cards(text: str) -> bool:
    """Whether this is a run of cards with a suit in it, and so no number or usual word."""
    text = spelling.plain(text).replace(" ", "")
    return len(text) > 3 and not _CARD.sub("", text) and bool(re.search("[0-9].*[SHDC]|[SHDC].*[0-9]", text))


def _cards(text: str) -> list[tuple[str, str]]:
    found = []
    for word in re.sub("(?<![^ ,])XX(?=[ ,]|$)", "X", text).replace(",", " ").split():
        if word[0] in "#{" or word[-1] in "!?":
            raise Mistyped("type the cards alone: a comment or a remark is the next entry, and replay adds marks")
        if _CARD.sub("", word):
            raise Mistyped(f"{quoted(word.lower())} is not a run of cards, such as 4dj2k")
        found += _CARD.findall(word)
    return found


def _face(rank: str, suit: Suit) -> Face:
    if rank == "*":
        return Face(JOKER, suit or None)
    return spelling.faces_of_suit(rank, suit)[0] if suit else UNKNOWN


def trick_cards(text: str, position: Position) -> list[Face]:
    """A bare rank follows the suit led."""
    text, so_far, play = spelling.plain(text), position.trick, position.play
    room = len(play.seats) - len(so_far)
    if play.rules.pack & JOKER:
        text = _JOKER_WORD.sub("*", text)
        # In a run, jk is the jack and the king, unless that cannot be.
        if "JK" in text and (len(_cards(text)) == room + 1 or (not so_far and text.startswith("JK"))):
            text = text.replace("JK", "*", 1)
    faces = list(so_far)
    for rank, suit in _cards(text):
        if not suit and rank not in "*X":
            suit = play.suit_of(play.suit_led(faces[0]) if faces else 0) or ""
            if not suit:
                raise Mistyped(f"{rank.lower()} needs its suit, as in {rank.lower()}s, since no suit has been led")
        faces.append(_face(rank, suit))
    if len(faces) - len(so_far) > room:
        raise Mistyped(f"that is {len(faces) - len(so_far)} cards, and this trick has room for {room}")
    return faces[len(so_far) :]


def holding_cards(text: str) -> list[Face]:
    """A bare rank has the suit of the card before it: asq4 khj2 is A♠ Q♠ 4♠ K♥ J♥ 2♥."""
    faces, last = [], ""
    for rank, suit in _cards(_JOKER_WORD.sub("*", spelling.plain(text))):
        if not (suit or last or rank in "*X"):
            raise Mistyped(f"{rank.lower()} needs its suit, as in {rank.lower()}s")
        last = suit or last
        faces.append(_face(rank, suit if rank in "*X" else last))
    return faces
