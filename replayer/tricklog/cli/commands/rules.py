from typing import Annotated

import typer

from tricklog.cli.console import WrongCall, show
from tricklog.cli.options import game_kind
from tricklog.engine.games import GAMES, rules_for
from tricklog.engine.options import RuleError
from tricklog.record.words import listed
from tricklog.views.terminal.rulebook import plain_rows, rulebook_rows


def run(
    game: Annotated[str | None, typer.Argument(metavar="[GAME]", help="hearts or 500. Default: both.")] = None,
    rules: Annotated[
        str | None, typer.Option("--rules", metavar="RULES", help="Show each option under these rules.")
    ] = None,
    players: Annotated[int, typer.Option("--players", metavar="N", help="The number of players, for --rules.")] = 4,
    plain: Annotated[bool, typer.Option("--plain", help="Print the rules in players' words, to pin up.")] = False,
) -> None:
    """List the options and presets."""
    if rules is not None and game is None:
        raise WrongCall("--rules needs a game, as in: tricklog rules 500 --rules australian")
    for book in [GAMES[game_kind(game)]] if game else GAMES.values():
        if (plain or rules is not None) and players not in book.player_counts:
            raise WrongCall(f"{book.game} is for {listed(book.player_counts, 'or')} players")
        try:
            agreed = rules_for(book.game, players, rules or "") if plain or rules is not None else None
            show(plain_rows(agreed) if agreed and plain else rulebook_rows(book, agreed))
        except RuleError as error:
            raise WrongCall("; ".join(filter(None, [str(error), error.help]))) from None
