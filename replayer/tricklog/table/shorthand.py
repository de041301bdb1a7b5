"""Cards as they are typed at the table: 4dj2k is 4♦ J♦ 2♦ K♦."""

import re

from tricklog.engine.play import Position
from tricklog.formats.tgn import spelling
from tricklog.record.cards import JOKER, UNKNOWN, Face, Suit
from tricklog.record.words import quoted
from tricklog.table.refusals import Mistyped

_CARD = re.compile(r"(\*|1[0-3]|[2-9TJQKAX])=?([SHDC]?)")
_SUITLESS = ("*", "X")  # the joker, and a card that was not seen
_JOKER_WORD = re.compile(r"JOKER|JKR|JO|BIRD|🃏|(?<![^\s,])JK(?=[\s,=]|$)")


def looks_like_cards(text: str) -> bool:
    """Whether this is a run of cards with a suit in it, and so no number or usual word."""
    text = spelling.plain(text).replace(" ", "")
    return len(text) > 3 and not _CARD.sub("", text) and bool(re.search("[0-9].*[SHDC]|[SHDC].*[0-9]", text))


def _cards(text: str) -> list[tuple[str, str]]:
    """The rank and the suit of each. The suit is empty where none was typed."""
    cards = []
    for word in re.sub("(?<![^ ,])XX(?=[ ,]|$)", "X", text).replace(",", " ").split():
        if word[0] in "#{" or word[-1] in "!?":
            raise Mistyped("type the cards alone: a comment or a remark is the next entry, and replay adds marks")
        if _CARD.sub("", word):
            raise Mistyped(f"{quoted(word.lower())} is not a run of cards, such as 4dj2k")
        cards += _CARD.findall(word)
    return cards


def _face(rank: str, suit: Suit) -> Face:
    if rank == "*":
        return Face(JOKER, suit or None)
    return spelling.faces_of_suit(rank, suit)[0] if suit else UNKNOWN


def trick_cards(text: str, position: Position) -> list[Face]:
    """A bare rank follows the suit led."""
    room = len(position.play.seats) - len(position.trick)
    text = spelling.plain(text)
    if position.play.rules.pack & JOKER:
        text = _with_joker_starred(text, room, is_a_lead=not position.trick)
    faces: list[Face] = []
    for rank, suit in _cards(text):
        if not suit and rank not in _SUITLESS:
            suit = _suit_led([*position.trick, *faces], position, rank)
        faces.append(_face(rank, suit))
    if len(faces) > room:
        raise Mistyped(f"that is {len(faces)} cards, and this trick has room for {room}")
    return faces


def _with_joker_starred(text: str, room: int, is_a_lead: bool) -> str:
    """In a run, jk is the jack and the king, unless that is one card too many or there is no suit for them."""
    text = _JOKER_WORD.sub("*", text)
    if "JK" in text and (len(_cards(text)) == room + 1 or (is_a_lead and text.startswith("JK"))):
        return text.replace("JK", "*", 1)
    return text


def _suit_led(trick: list[Face], position: Position, rank: str) -> Suit:
    suit = position.play.suit_of(position.play.suit_led(trick[0])) if trick else None
    if not suit:
        raise Mistyped(f"{rank.lower()} needs its suit, as in {rank.lower()}s, since no suit has been led")
    return suit


def holding_cards(text: str) -> list[Face]:
    """A bare rank has the suit of the card before it: asq4 khj2 is A♠ Q♠ 4♠ K♥ J♥ 2♥."""
    faces = []
    last_suit = ""
    for rank, suit in _cards(_JOKER_WORD.sub("*", spelling.plain(text))):
        last_suit = suit or last_suit
        if rank in _SUITLESS:
            faces.append(_face(rank, suit))
        elif last_suit:
            faces.append(_face(rank, last_suit))
        else:
            raise Mistyped(f"{rank.lower()} needs its suit, as in {rank.lower()}s")
    return faces
