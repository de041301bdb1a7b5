"""A whole folder's figures, or the hands in it that are wanted, for a page. Another process is asked."""

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from tricklog.archive.search import Query
from tricklog.archive.stats import Stats, counts_in
from tricklog.events.club import club_of
from tricklog.events.layout import CASUAL
from tricklog.events.selection import select_games
from tricklog.formats.files import FileError
from tricklog.replaying.report import Report
from tricklog.store.inputs import AS_WRITTEN
from tricklog.views.words.club import found

MOST_LISTED = 200


class Hit(NamedTuple):
    file: str
    game: int
    hand: int
    occasion: str
    outcome: str


def folder_stats(folder: str) -> Stats:
    club = club_of(folder)
    return Stats(counts_in(club, report) for report in _reports(folder))


def hits(folder: str, wanted: Query) -> tuple[list[Hit], int]:
    """The last so many, the latest first, and how many there are."""
    listed, count = list[Hit](), 0
    for report in (own for own in _reports(folder) if wanted.fits_header(own.game, has_substitutes=True)):
        game, hands = report.game, [own for own in report.hands if wanted.fits(own)]
        listed += [Hit(game.file, game.number, own.number, found.occasion(game), found.outcome(own)) for own in hands]
        listed, count = listed[-MOST_LISTED:], count + len(hands)
    return listed[::-1], count


def _reports(folder: str) -> Iterator[Report]:
    selection = select_games([folder], AS_WRITTEN)
    for path in (file for file in selection.files if not file.startswith(os.path.join(folder, CASUAL, ""))):
        with suppress(FileError):  # the ladder and the desk say what cannot be read
            yield from (AS_WRITTEN.replay(game.parse()) for game in selection.games(path))
