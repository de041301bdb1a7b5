from typing import Annotated

import typer

from tricklog.cli.console import WrongCall, show
from tricklog.cli.options import game_kind
from tricklog.engine.games import GAMES, rules_for
from tricklog.engine.options import RuleError
from tricklog.engine.rules import Rules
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
    kinds = [game_kind(game)] if game else list(GAMES)
    try:
        for kind in kinds:
            if plain:
                show(plain_rows(_rules_at_table(kind, players, rules or "")))
            elif rules is not None:
                show(rulebook_rows(GAMES[kind], _rules_at_table(kind, players, rules)))
            else:
                show(rulebook_rows(GAMES[kind], None))
    except RuleError as error:
        raise WrongCall(f"{error}; {error.help}" if error.help else str(error)) from None


def _rules_at_table(kind: str, players: int, text: str) -> Rules:
    counts = GAMES[kind].player_counts
    if players not in counts:
        raise WrongCall(f"{kind} is for {listed(counts, 'or')} players")
    return rules_for(kind, players, text)
