"""One hand as a record that stands alone."""

from tricklog.record.lines import Game, Hand, Line, made
from tricklog.replaying.report import HandReport, Report
from tricklog.store.outputs import with_rules
from tricklog.store.saved_reports import EXPORT_TAG, is_exported


def alone(report: Report, hand: HandReport, extra_rules: str) -> Game:
    """With what the game brought to it: rules, substitutes, a misdeal's penalties, number, dealer and totals."""
    game, ledger, record = with_rules(report.game, extra_rules), hand.ledger, hand.record
    totals = ledger.known or ledger.totals
    header = [own for own in game.header if own.keyword != "Start"] + ([made("Start", *totals)] if any(totals) else [])
    if not is_exported(game):
        header.insert(1 + header.index(game.first("Game") or header[0]), EXPORT_TAG)
    brought = [line for own in game.hands[: ledger.place] for line in own.all("Substitute")]
    for earlier in reversed(game.hands[: ledger.place]):
        if not earlier.first("Misdeal"):
            break
        brought += earlier.all("Penalty")
    if hand.dealer is not None and not record.first("Dealer"):
        brought.append(made("Dealer", hand.names[hand.dealer]))
    # A running total that carries an earlier slip would be this hand's own, here.
    carries_a_slip = ledger.books[:1] != (totals,)
    lines = [own for own in record.lines if own.keyword != "Hand" and not (own.keyword == "Total" and carries_a_slip)]
    first = record.first("Hand")
    heading = Line("Hand", number=hand.number, comments=first.comments if first else ())
    return Game(tuple(header), (Hand(hand.number, (heading, *brought, *lines)),), (), game.file, game.number)
