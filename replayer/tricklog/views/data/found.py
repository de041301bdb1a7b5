"""What a search has found in one game, as text to be written. Other processes make it."""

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
    header, count = (game.skim() if isinstance(game, GameText) else None) or (None, 0)
    if header and not wanted.fits_header(header):
        return Found()
    return (
        Found(count, _game_line(header, count))
        if header and header.first("Players") and _lists_games(wanted, form)
        else None
    )


def found_in(wanted: Query, form: str, rules: str, report: Report) -> Found:
    """`form` is list, json, records, or the name of a table."""
    game = report.game
    if not wanted.fits_header(game, has_substitutes=True) and report.rules:
        return Found()
    if any(own.code == wanted.finding and own.hand is None for own in report.findings):
        hands = [*filter(wanted._replace(finding="").fits, report.hands)]  # it is about the whole game
    else:
        hands = [*filter(wanted.fits, report.hands)]
    unread = report.rules is None or any(own.state is None for own in report.hands)
    return Found(len(hands), _text(wanted, form, rules, report, hands) if hands else "", int(unread))


def _text(wanted: Query, form: str, rules: str, report: Report, hands: list[HandReport]) -> str:
    game = report.game
    if _lists_games(wanted, form):
        return _game_line(game, len(hands))
    if form in TABLES:
        return csv_text(TABLES[form].rows(report, hands, wanted.club))
    if form == "records":
        return "".join(record_text((tidy(alone(report, own, rules)) for own in hands), ".tgn")) + "\n"
    if form == "json":
        return "".join(line(_data(report, own)) for own in hands)
    return "".join(f"{_place(game)}, hand {own.number}: {harmless(words.outcome(own))}\n" for own in hands)


def _lists_games(wanted: Query, form: str) -> bool:
    return form == "list" and wanted.is_by_header


def _place(game: Game) -> str:
    return harmless(f"{game.file}, game {game.number}")


def _game_line(game: Game, hands: int) -> str:
    players = own.text if (own := game.first("Players")) else ""
    told = " · ".join(filter(None, [counted(hands, "hand"), players, words.occasion(game)]))
    return f"{_place(game)}: {harmless(told)}\n"


def _data(report: Report, hand: HandReport) -> dict[str, object]:
    game, seating = report.game, report.seating
    sides = [[hand.names[seat] for seat in seating.members(side)] for side in range(seating.sides)]
    where = {
        "file": game.file,
        "game": game.number,
        "kind": game.kind,
        "event": game.tags.get("Event"),
        "date": date_of(game) or None,
    }
    return where | {"sides": sides} | hand_data(hand) | {"findings": [own.code for own in hand.findings]}
