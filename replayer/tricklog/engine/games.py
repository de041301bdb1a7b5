"""The games that there are, and the rules that a Rules line means."""

from functools import lru_cache

from tricklog.engine.five_hundred.rules import FiveHundred
from tricklog.engine.hearts.rules import Hearts
from tricklog.engine.rules import Rules

GAMES: dict[str, type[Rules]] = {game.game: game for game in (Hearts, FiveHundred)}


@lru_cache(256)
def rules_for(game: str, players: int, text: str = "") -> Rules:
    return GAMES[game](players, GAMES[game].applied(players, {}, f"standard {text}"))
