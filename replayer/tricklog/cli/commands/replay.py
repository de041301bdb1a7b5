import sys

from tricklog.cli import options
from tricklog.cli.console import WrongCall
from tricklog.store.files import stamp
from tricklog.store.inputs import Reading


@options.with_reading
def run(
    reading: Reading,
    file: options.File,
    game: options.GameNumber = None,
    hand: options.HandNumber = None,
    player: options.Player = None,
    seconds: options.Seconds = options.SECONDS,
) -> None:
    """Step through a game card by card, and annotate it."""
    from tricklog.cli.annotated_file import AnnotatedFile
    from tricklog.table.browser import Browser
    from tricklog.views.terminal.live.replay_keys import Stepper

    read_at = stamp(file)
    browser = Browser(list(options.chosen(file, reading, game, hand)), reading)
    if not browser.places:
        raise WrongCall(f"{file} has no hand that can be replayed; tricklog check shows why")
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise WrongCall("replay needs a terminal; tricklog review prints the same game")
    numbers = [browser.reports[place.game].hands[place.hand].number for place in browser.places]
    browser.open_hand(numbers.index(hand) if hand in numbers else 0)
    browser.view_as(options.seat_of(browser.report, player))
    Stepper(browser, AnnotatedFile(file, read_at, browser).save, seconds).run()
