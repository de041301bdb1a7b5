"""The games that there are, and the rules that a Rules line means."""

from functools import lru_cache

from tricklog.engine.five_hundred import options as five_hundred
from tricklog.engine.hearts import options as hearts
from tricklog.engine.options import Rules, applied

RULEBOOKS = {book.game: book for book in (hearts.RULEBOOK, five_hundred.RULEBOOK)}


@lru_cache(256)
def rules_for(game: str, players: int, text: str = "") -> Rules:
    book = RULEBOOKS[game]
    return Rules(book, players, applied(book, players, book.defaults(players), text))
