from tricklog.cli import options
from tricklog.cli.console import WrongCall, show
from tricklog.views.review import review


def run(
    file: options.File,
    game: options.GameNumber = None,
    hand: options.HandNumber = None,
    player: options.Player = None,
    rules: options.Rules = "",
    kind: options.Kind = None,
    numbers: options.Numbers = None,
) -> None:
    """Show a game trick by trick."""
    absent, shown = None, False
    for report in options.chosen(file, options.reading(rules, kind, numbers), game, hand):
        try:
            seat = options.seat_of(report, player)
        except WrongCall as error:
            absent = absent or error  # they may sit at another table of the night
            continue
        show(review(report, hand, seat))
        shown = True
    if absent and not shown:
        raise absent
