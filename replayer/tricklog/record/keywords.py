"""The lines of the notation, each declared once, in canonical order."""

from typing import Literal, NamedTuple

from tricklog.record.words import folded, nearest

HEARTS = "Hearts"
FIVE_HUNDRED = "Five Hundred"
_GAMES = {"hearts": HEARTS, "black lady": HEARTS, "five hundred": FIVE_HUNDRED, "500": FIVE_HUNDRED}


def game_named(text: str) -> str | None:
    return _GAMES.get(folded(text.replace("-", " ")))


class Keyword(NamedTuple):
    example: str
    holds: Literal["cards", "calls", "numbers", "name", "word", "nothing"]
    player: Literal["must", "may", "never"] = "never"
    single: bool = False
    once: Literal["hand", "player", "no"] = "hand"
    game: str | None = None


HAND_LINES = {
    "Hand": Keyword("Hand 2", "nothing"),
    "Misdeal": Keyword("Misdeal: a card was shown", "word"),
    "Substitute": Keyword("Substitute Dee: Eve", "word", "must", True, "no"),
    "Dealer": Keyword("Dealer: Dee", "name", single=True),
    "Deal": Keyword("Deal Ann: AS KS  10H 4H ...", "cards", "must", once="player"),
    "Kitty": Keyword("Kitty: QS AC JC", "cards"),
    "Pass": Keyword("Pass Ann > Bob: QS AH 4D", "cards", "must", once="player", game=HEARTS),
    "Bids": Keyword("Bids Ann: 6H pass 7H pass", "calls", "may", once="no", game=FIVE_HUNDRED),
    "Contract": Keyword("Contract Ann: 8H", "calls", "may", True, game=FIVE_HUNDRED),
    "Discard": Keyword("Discard: 5D 10C 9C", "cards", game=FIVE_HUNDRED),
    "Joker": Keyword("Joker: H", "word", single=True, game=FIVE_HUNDRED),
    "Held": Keyword("Held Ann: KS 6H", "cards", "must", once="player"),
    "Trick": Keyword("5. Bob: AD 4D 8D 5H", "cards", "may", once="no"),
    "Claim": Keyword("Claim Ann: rest", "numbers", "must", True),
    "Revoke": Keyword("Revoke: Bob", "name", single=True, once="no"),
    "Tricks": Keyword("Tricks: 8 2", "numbers"),
    "Points": Keyword("Points: 0 13 5 8", "numbers", game=HEARTS),
    "Jack": Keyword("Jack: Bob", "name", single=True, game=HEARTS),
    "Moon": Keyword("Moon: subtract", "word", single=True, game=HEARTS),
    "Penalty": Keyword("Penalty Bob: 50", "numbers", "must", True, "no"),
    "Score": Keyword("Score: 300 20", "numbers"),
    "Ruling": Keyword("Ruling: 0 -140", "numbers"),
    "Total": Keyword("Total: 300 20", "numbers"),
}
KEYWORDS = HAND_LINES | {
    "Start": Keyword("Start: 120 40", "numbers"),
    "Final": Keyword("Final: 520 180", "numbers"),
}
# "Tag" is any tag that has no effect on the replay.
HEADER_TAGS = ("Game", "Format", "Tag", "Players", "Rules", "Start")
FOOTER_TAGS = ("Final", "Winner")
ASIDES = ("Comment", "Remark")
USUAL_TAGS = ("Event", "Site", "Date", "Round", "Table")
# Likely tags that look like a keyword.
_ORDINARY = {"scorer", "scorers", "name", "stage", "state", "board", "start time", "result", "note", "notes", "played"}


def meant_keyword(word: str) -> str | None:
    """The keyword or tag for which this word is probably a slip."""
    first = folded(word).partition(" ")[0]
    if word.title() in USUAL_TAGS or {folded(word), first} & _ORDINARY:
        return None
    known = {*KEYWORDS, *HEADER_TAGS, *FOOTER_TAGS, *USUAL_TAGS} - {"Tag", "Trick"}
    return nearest(word, known, 0.75) or nearest(first, known - {*USUAL_TAGS}, 0.75)
