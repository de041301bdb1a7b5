"""What a search has found in one game, as text to be written. This runs in worker processes."""

from typing import NamedTuple

from tricklog.archive.excerpts import alone
from tricklog.archive.rows import TABLES
from tricklog.archive.search import Query, date_of
from tricklog.formats.tgn.read import GameText
from tricklog.record.lines import Game
from tricklog.record.words import counted, harmless
from tricklog.replaying.report import HandReport, Report
from tricklog.store.inputs import Unparsed
from tricklog.store.outputs import record_text
from tricklog.store.tidy import tidy
from tricklog.views.data.csv_sheet import csv_text
from tricklog.views.data.reports import hand_data, line
from tricklog.views.words.club import found as words


class Found(NamedTuple):
    hands: int = 0
    text: str = ""
    unread: int = 0  # games that could not be replayed


def skimmed(wanted: Query, form: str, game: Unparsed) -> Found | None:
    """The answer, where the header alone gives it."""
    skim = game.skim() if isinstance(game, GameText) else None
    if not skim:
        return None
    header, hands = skim
    if not wanted.fits_header(header):
        return Found()
    if header.first("Players") and _lists_games(wanted, form):
        return Found(hands, _game_line(header, hands))
    return None


def found_in(wanted: Query, form: str, rules: str, report: Report) -> Found:
    """`form` is list, json, records, or the name of a table."""
    if not wanted.fits_header(report.game, has_substitutes=True) and report.rules:
        return Found()
    hands = _hands_that_fit(wanted, report)
    is_unread = report.rules is None or any(hand.state is None for hand in report.hands)
    text = _text(wanted, form, rules, report, hands) if hands else ""
    return Found(hands=len(hands), text=text, unread=int(is_unread))


def _hands_that_fit(wanted: Query, report: Report) -> list[HandReport]:
    # A finding about the whole game counts for each of its hands.
    if any(finding.code == wanted.finding and finding.hand is None for finding in report.findings):
        wanted = wanted._replace(finding="")
    return list(filter(wanted.fits, report.hands))


def _text(wanted: Query, form: str, rules: str, report: Report, hands: list[HandReport]) -> str:
    game = report.game
    if _lists_games(wanted, form):
        return _game_line(game, len(hands))
    if form in TABLES:
        return csv_text(TABLES[form].rows(report, hands, wanted.club))
    if form == "records":
        return "".join(record_text((tidy(alone(report, hand, rules)) for hand in hands), ".tgn")) + "\n"
    if form == "json":
        return "".join(line(_data(report, hand)) for hand in hands)
    return "".join(f"{_place(game)}, hand {hand.number}: {harmless(words.outcome(hand))}\n" for hand in hands)


def _lists_games(wanted: Query, form: str) -> bool:
    return form == "list" and wanted.is_by_header


def _place(game: Game) -> str:
    return harmless(f"{game.file}, game {game.number}")


def _game_line(game: Game, hands: int) -> str:
    players = game.first("Players")
    parts = [counted(hands, "hand"), players.text if players else "", words.occasion(game)]
    summary = " · ".join(filter(None, parts))
    return f"{_place(game)}: {harmless(summary)}\n"


def _data(report: Report, hand: HandReport) -> dict[str, object]:
    game = report.game
    seating = report.seating
    sides = [[hand.names[seat] for seat in seating.members(side)] for side in range(seating.sides)]
    where = {
        "file": game.file,
        "game": game.number,
        "kind": game.kind,
        "event": game.tags.get("Event"),
        "date": date_of(game) or None,
    }
    return where | {"sides": sides} | hand_data(hand) | {"findings": [finding.code for finding in hand.findings]}
