"""One hand as a record that stands alone."""

from tricklog.engine.seating import Row
from tricklog.record.lines import Game, Hand, Line, made
from tricklog.replaying.report import HandReport, Report
from tricklog.store.outputs import with_rules
from tricklog.store.saved_reports import EXPORT_TAG, is_exported


def alone(report: Report, hand: HandReport, extra_rules: str) -> Game:
    """With what the game brought to it: rules, substitutes, a misdeal's penalties, number, dealer and totals."""
    game = with_rules(report.game, extra_rules)
    totals = hand.ledger.known or hand.ledger.totals
    first = hand.record.first("Hand")
    heading = Line("Hand", number=hand.number, comments=first.comments if first else ())
    left_out = ["Hand"]
    if hand.ledger.books[:1] != (totals,):
        left_out.append("Total")  # it carries an earlier hand's slip, which would now seem to be this hand's
    kept = [line for line in hand.record.lines if line.keyword not in left_out]
    excerpt = Hand(hand.number, (heading, *_brought_forward(game, hand), *kept))
    return Game(header=_header(game, totals), hands=(excerpt,), file=game.file, number=game.number)


def _header(game: Game, totals: Row) -> tuple[Line, ...]:
    header = [line for line in game.header if line.keyword != "Start"]
    if any(totals):
        header.append(made("Start", *totals))
    if not is_exported(game):
        header.insert(1 + header.index(game.first("Game") or header[0]), EXPORT_TAG)
    return tuple(header)


def _brought_forward(game: Game, hand: HandReport) -> list[Line]:
    earlier = game.hands[: hand.ledger.place]
    lines = [line for record in earlier for line in record.all("Substitute")]
    for record in reversed(earlier):
        if not record.first("Misdeal"):
            break
        lines += record.all("Penalty")
    if hand.dealer is not None and not hand.record.first("Dealer"):
        lines.append(made("Dealer", hand.names[hand.dealer]))
    return lines
