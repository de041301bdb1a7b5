"""Which hand a game wants next."""

from dataclasses import dataclass

from tricklog.engine.seating import Seats
from tricklog.record.players import Seat
from tricklog.replaying.report import HandReport, Ledger, Report
from tricklog.replaying.scores.totals import barred
from tricklog.table.draft import Draft


@dataclass(frozen=True, kw_only=True)
class Prompt:
    number: int
    dealer: Seat
    barred: Seats  # out of the bidding for good
    is_begun: bool  # its cards are being entered one by one


def prompt(draft: Draft) -> Prompt | None:
    """None if no hand is to come."""
    number = next_hand(draft)
    if number is None:
        return None
    ledger = ledger_at(draft.report, len(draft.report.entries))
    in_play = hand_in_play(draft)
    dealer = in_play.dealer if in_play else ledger.dealer
    if dealer is None:
        dealer = (number - 1) % ledger.rules.players
    return Prompt(number=number, dealer=dealer, barred=barred(ledger), is_begun=in_play is not None)


def hand_in_play(draft: Draft) -> HandReport | None:
    """The open hand, unless the table has summed it up and it only waits for the director."""
    hand = draft.open_hand
    if hand is None or any(line.keyword in ("Tricks", "Points", "Revoke") for line in hand.record.lines):
        return None
    return hand


def next_hand(draft: Draft) -> int | None:
    """The number of the hand that is in play, or else of the next. None if there is to be no more."""
    report = draft.report
    if in_play := hand_in_play(draft):
        return in_play.number
    if report.rules is None or report.progress.over or report.game.footer:
        return None
    if not report.game.hands:
        return 1
    last = report.game.hands[-1]
    if last.first("Misdeal"):
        return last.number
    if report.rules.is_last(last.number) and not report.progress.playing_on:
        return None
    return last.number + 1


def ledger_at(report: Report, place: int) -> Ledger:
    """What the game brings to the hand in this place."""
    assert report.opening
    return report.entries[place - 1].ledger if place else report.opening
