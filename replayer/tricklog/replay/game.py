"""Replay a game: read its header, then enter its hands in a ledger."""

from tricklog.engine.seating import seating
from tricklog.record.lines import Game
from tricklog.replay.header import check_said_once, number_row, players_and_rules, tag_warnings
from tricklog.replay.ledger import Ledger, reporting, unreadable
from tricklog.replay.report import Report


def replay(game: Game, rules: str = "") -> Report:
    """Run a record through the rules. `rules` is applied on top of the record's own."""
    report = Report(game, [*unreadable(game.header + game.footer), *tag_warnings(game.header)])
    if game.kind and not any(line.keyword == "Unreadable" for line in game.header):
        with reporting(report.findings):
            check_said_once(game.header)
            players, agreed = players_and_rules(game, rules)
            line, sides = game.first("Start"), seating(agreed).sides
            report.start = number_row(line, sides) if line else (0,) * sides
            report.rules, report.players, report.seating = agreed, players, seating(agreed)
    if report.rules:
        Ledger(report, report.rules).run()
    else:
        report.findings += (f._replace(hand=hand.number) for hand in game.hands for f in unreadable(hand.lines))
    report.findings.sort(key=lambda found: (found.line, found.column))
    return report
