"""The lines of the notation, each declared once, in canonical order."""

from typing import Literal, NamedTuple

from tricklog.record.words import folded, nearest

HEARTS = "Hearts"
FIVE_HUNDRED = "Five Hundred"
BLACK_MARIA = "Black Maria"
_GAMES = {
    "hearts": HEARTS,
    "black lady": HEARTS,
    "black maria": HEARTS,
    "five hundred": FIVE_HUNDRED,
    "500": FIVE_HUNDRED,
}


def game_named(text: str) -> str | None:
    return _GAMES.get(folded(text.replace("-", " ")))


def game_title(text: str) -> str:
    """The canonical spelling of a Game line. Black Maria keeps its name, which implies its rules."""
    return BLACK_MARIA if folded(text.replace("-", " ")) == folded(BLACK_MARIA) else game_named(text) or text


def preset_named(text: str) -> str:
    return "black-maria" if game_title(text) == BLACK_MARIA else ""


Keyword = Literal[
    "Game", "Format", "Tag", "Players", "Rules", "Start", "Final", "Winner", "Hand", "Cue", "Misdeal", "Substitute",
    "Dealer", "Deal", "Kitty", "Pass", "Bids", "Contract", "Discard", "Call", "Joker", "Held", "Won", "Trick",
    "Solution", "Claim", "Revoke", "Tricks", "Points", "Jack", "Moon", "Penalty", "Score", "Ruling", "Total",
    "Comment", "Remark", "Unreadable",
]  # fmt: skip


class Form(NamedTuple):
    example: str
    holds: Literal["cards", "calls", "numbers", "name", "word", "nothing"]
    player: Literal["must", "may", "never"] = "never"
    single: bool = False
    once: Literal["hand", "player", "no"] = "hand"
    game: str | None = None


HAND_LINES: dict[str, Form] = {
    "Hand": Form("Hand 2", "nothing"),
    "Cue": Form("Cue deal", "word", single=True, once="no"),
    "Misdeal": Form("Misdeal: a card was shown", "word"),
    "Substitute": Form("Substitute Dee: Eve", "word", "must", True, "no"),
    "Dealer": Form("Dealer: Dee", "name", single=True),
    "Deal": Form("Deal Ann: AS KS  10H 4H ...", "cards", "must", once="player"),
    "Kitty": Form("Kitty: QS AC JC", "cards"),
    "Pass": Form("Pass Ann > Bob: QS AH 4D", "cards", "must", once="player", game=HEARTS),
    "Bids": Form("Bids Ann: 6H pass 7H pass", "calls", "may", once="no", game=FIVE_HUNDRED),
    "Contract": Form("Contract Ann: 8H", "calls", "may", True, game=FIVE_HUNDRED),
    "Discard": Form("Discard: 5D 10C 9C", "cards", game=FIVE_HUNDRED),
    "Call": Form("Call: AS", "word", single=True, game=FIVE_HUNDRED),
    "Joker": Form("Joker: H", "word", single=True, game=FIVE_HUNDRED),
    "Held": Form("Held Ann: KS 6H", "cards", "must", once="player"),
    "Won": Form("Won 3 1", "numbers"),
    "Trick": Form("5. Bob: AD 4D 8D 5H", "cards", "may", once="no"),
    "Solution": Form("Solution KD 8D 4D 6D / QD", "cards", once="no"),
    "Claim": Form("Claim Ann: rest", "numbers", "must", True),
    "Revoke": Form("Revoke: Bob", "name", single=True, once="no"),
    "Tricks": Form("Tricks: 8 2", "numbers"),
    "Points": Form("Points: 0 13 5 8", "numbers", game=HEARTS),
    "Jack": Form("Jack: Bob", "name", single=True, game=HEARTS),
    "Moon": Form("Moon: subtract", "word", single=True, game=HEARTS),
    "Penalty": Form("Penalty Bob: 50", "numbers", "must", True, "no"),
    "Score": Form("Score: 300 20", "numbers"),
    "Ruling": Form("Ruling: 0 -140", "numbers"),
    "Total": Form("Total: 300 20", "numbers"),
}
KEYWORDS = HAND_LINES | {"Start": Form("Start: 120 40", "numbers"), "Final": Form("Final: 520 180", "numbers")}
RANK = {keyword: rank for rank, keyword in enumerate(HAND_LINES)}
CARD_LINES: tuple[Keyword, ...] = ("Deal", "Kitty", "Pass", "Discard", "Held", "Trick")
# "Tag" is any tag that has no effect on the replay.
HEADER_TAGS = ("Game", "Format", "Tag", "Players", "Rules", "Start")
FOOTER_TAGS = ("Final", "Winner")
WITHOUT_A_COLON = ("Cue", "Won", "Solution")  # with one, each has always been a tag
QUESTION = "Question:"  # how a comment begins that marks its decision as one
ASIDES = ("Comment", "Remark")
USUAL_TAGS = ("Event", "Site", "Date", "Round", "Table")
# Likely tags that look like a keyword.
_ORDINARY = {"scorer", "scorers", "name", "stage", "state", "board", "start time", "result", "note", "notes", "played"}


def meant_keyword(word: str) -> str | None:
    """The keyword or tag for which this word is probably a slip."""
    first = folded(word).partition(" ")[0]
    if word.title() in USUAL_TAGS or {folded(word), first} & _ORDINARY:
        return None
    known = {*KEYWORDS, *HEADER_TAGS, *FOOTER_TAGS, *USUAL_TAGS} - {"Tag", "Trick", "Call", *WITHOUT_A_COLON}
    return nearest(word, known, 0.75) or nearest(first, known - {*USUAL_TAGS}, 0.75)
