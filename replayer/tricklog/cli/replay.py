import sys

from tricklog.cli import options
from tricklog.cli.console import WrongCall
from tricklog.formats.files import stamp


def run(
    file: options.File,
    game: options.GameNumber = None,
    hand: options.HandNumber = None,
    player: options.Player = None,
    seconds: options.Seconds = options.SECONDS,
    rules: options.Rules = "",
    kind: options.Kind = None,
    numbers: options.Numbers = None,
) -> None:
    """Step through a game card by card, and annotate it."""
    from tricklog.live.browser import Browser
    from tricklog.views.replay_keys import Stepper

    read_at = stamp(file)
    browser = Browser(list(options.chosen(file, options.reading(rules, kind, numbers), game, hand)), rules)
    if not browser.places:
        raise WrongCall(f"{file} has no hand that can be replayed; tricklog check shows why")
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise WrongCall("replay needs a terminal; tricklog review prints the same game")
    hands = [browser.reports[g].hands[h].number for g, h in browser.places]
    browser.open_hand(hands.index(hand) if hand in hands else 0)
    Stepper(browser, file, read_at, options.seat_of(browser.report, player), seconds).run()
