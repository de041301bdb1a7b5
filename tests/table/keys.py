"""What a scorer types for a generated hand."""

from tests import referee


def short_tricks(game, size, bid=None):
    """One entry for each trick, with a bare rank wherever the suit led is followed."""
    cards = [play[3] for play in game.plays]
    for start in range(0, len(cards), size):
        trick = cards[start : start + size]
        led = referee.suit_of(trick[0], bid, None)
        short = [card[:-1] if place and card[-1] == led else card for place, card in enumerate(trick)]
        yield "".join(short).replace("10", "t").replace("Jk=", "*").replace("Jk", "*").lower()
