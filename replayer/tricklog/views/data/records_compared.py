"""Two records of one game, row by row, so that an organiser can choose between them."""

import os
from itertools import zip_longest
from typing import NamedTuple

from tricklog.events.event import DifferingRecords, Event, games_in
from tricklog.events.results import GameResult
from tricklog.store.inputs import Reading
from tricklog.views.words import story
from tricklog.views.words.scores import result_words, score_words


class ComparedRow(NamedTuple):
    title: str
    counted: str
    other: str


class Compared(NamedTuple):
    conflict: DifferingRecords
    counted_file: str
    other_file: str
    rows: list[ComparedRow]


class _Summary(NamedTuple):
    players: str
    hands: list[str]
    result: str


def compared(conflict: DifferingRecords, event: Event, how: Reading) -> Compared:
    counted = _summary(conflict.counted, event, how)
    other = _summary(conflict.other, event, how)
    hands = enumerate(zip_longest(counted.hands, other.hands, fillvalue=""), 1)
    rows = [
        ComparedRow("Players", counted.players, other.players),
        *(ComparedRow(f"Hand {number}", *words) for number, words in hands),
        ComparedRow("Result", counted.result, other.result),
    ]
    return Compared(
        conflict=conflict,
        counted_file=os.path.relpath(conflict.counted.file, event.folder),
        other_file=os.path.relpath(conflict.other.file, event.folder),
        rows=rows,
    )


def _summary(result: GameResult, event: Event, how: Reading) -> _Summary:
    games = list(games_in(result.file, event.plan, how))[result.number - 1 :]
    report = how.replay(games[0]) if games else None
    if report is None or report.rules is None:
        return _Summary(players="", hands=[], result="It cannot be read.")
    hands = [" ".join(score_words(hand)) for hand in report.hands]
    return _Summary(players=story.sides(report), hands=hands, result=result_words(report))
