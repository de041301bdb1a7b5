from tricklog.cli import options
from tricklog.cli.console import WrongCall, show
from tricklog.replaying.sight import seen_from
from tricklog.store.inputs import Reading
from tricklog.views.terminal.review import review


@options.with_reading
def run(
    reading: Reading,
    file: options.File,
    game: options.GameNumber = None,
    hand: options.HandNumber = None,
    player: options.Player = None,
) -> None:
    """Show a game trick by trick."""
    not_at_table = None
    shown = False
    for report in options.chosen(file, reading, game, hand):
        try:
            seat = options.seat_of(report, player)
        except WrongCall as error:
            not_at_table = not_at_table or error  # they may sit at another table of the night
            continue
        show(review(seen_from(report, seat), hand))
        shown = True
    if not_at_table and not shown:
        raise not_at_table
