"""The lines that a hand begins with, for each way of tapping it in."""

from tricklog.engine.actions import Contract
from tricklog.engine.five_hundred.auction import never_played, ranking
from tricklog.engine.five_hundred.play import playing_seats
from tricklog.record.calls import CALLS
from tricklog.replaying.report import Report
from tricklog.table.shorthand import Mistyped


def whole_deal() -> str:
    return "\nHand 1\nCue deal\n"


def own_cards(report: Report) -> str:
    """The first player's."""
    return whole_deal() + "".join(f"Cue skip deal {name}\n" for name in report.players[1:])


def ending(report: Report, tricks: int, leader: int, won: list[int], declarer: int, bid: str) -> str:
    rules, names = report.rules, report.players
    assert rules
    if not (0 < tricks <= rules.hand_size and 0 <= leader < len(names) and 0 <= declarer < len(names)):
        raise Mistyped(f"an ending has from 1 to {rules.hand_size} tricks, and a leader who is one of the players")
    if won and (len(won) != rules.seating.sides or sum(won) != rules.hand_size - tricks):
        raise Mistyped(
            f"the tricks already won are {rules.seating.sides} numbers that come to {rules.hand_size - tricks}"
        )
    if rules.has_contracts and (CALLS.get(bid) not in ranking(rules) or never_played(CALLS[bid], rules)):
        raise Mistyped("choose a contract that these rules allow")
    contract = Contract(CALLS[bid], rules.seating.side(declarer), declarer) if rules.has_contracts else Contract()
    playing = [names[seat] for seat in playing_seats(contract, rules)]
    if names[leader] not in playing:
        raise Mistyped(f"{names[leader]} sits out a partner's misère, and cannot lead")
    lines = ["Hand 1", f"Contract {names[declarer]}: {bid}"] if rules.has_contracts else ["Hand 1"]
    lines += (f"Held {name}:{' xx' * tricks}" for name in playing)
    lines += [f"Won {' '.join(map(str, won))}"] if won else []
    return "\n".join(["", *lines, f"{rules.hand_size - tricks + 1}. {names[leader]} to lead", ""])
