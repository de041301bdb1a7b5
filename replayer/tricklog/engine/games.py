"""The games that there are, the rules that a Rules line means, and the start of a hand under them."""

from functools import lru_cache

from tricklog.engine.five_hundred.hand import FiveHundredHand
from tricklog.engine.five_hundred.rules import FiveHundred
from tricklog.engine.hand import HandState
from tricklog.engine.hearts.hand import HeartsHand
from tricklog.engine.hearts.rules import Hearts
from tricklog.engine.holding import Holding
from tricklog.engine.rules import Rules
from tricklog.engine.seating import Seats
from tricklog.record.players import Seat

GAMES: dict[str, type[Rules]] = {game.game: game for game in (Hearts, FiveHundred)}
_HANDS: dict[str, type[HandState]] = {Hearts.game: HeartsHand, FiveHundred.game: FiveHundredHand}


@lru_cache(256)
def rules_for(game: str, players: int, text: str = "") -> Rules:
    return GAMES[game](players, GAMES[game].applied(players, {}, f"standard {text}"))


def begin_hand(
    rules: Rules, number: int, dealer: Seat | None, dealt: tuple[Holding, ...], kitty: Holding, barred: Seats
) -> HandState:
    """A hand of the rules' game, just after the deal. The `barred` seats may not bid."""
    return _HANDS[rules.game].begin(rules, number, dealer, dealt, kitty, barred)
