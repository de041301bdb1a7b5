"""A ladder as cells of text."""

from contextlib import suppress
from datetime import date
from pathlib import Path

from tricklog.events.layout import PassedOver
from tricklog.events.ranks.ladder import Ladder
from tricklog.events.ranks.season import Night
from tricklog.record.problems import Problem
from tricklog.record.words import counted, listed
from tricklog.store.inputs import is_record
from tricklog.store.saved_reports import Saved
from tricklog.views.words.club import folder as folder_words
from tricklog.views.words.club.standings import number, places

_MOST_TABLES = 3


def title(ladder: Ladder) -> str:
    worth = "points" if ladder.club.score == "points" else "totals"
    nights = f"the best {ladder.club.best} nights" if ladder.club.best else "all nights"
    return f"{ladder.kind} ladder, by the {ladder.combine} of the {worth} of {nights}"


def night_label(night: Night) -> str:
    with suppress(ValueError):
        day = date.fromisoformat(night.date)
        return f"{day.day} {day:%b}"
    return night.date or (Path(night.name).stem if is_record(night.name) else night.name)


def ladder_cells(ladder: Ladder) -> list[list[str]]:
    rows = [["", "Player", "Score", "Nights", *map(night_label, ladder.nights)]]
    for rung, place in zip(ladder.rungs, places(rung.place for rung in ladder.rungs), strict=True):
        results = (rung.results.get(night) for night in range(len(ladder.nights)))
        cells = (
            "–" if own is None else number(own.score) if own.counted else f"[{number(own.score)}]" for own in results
        )
        rows.append([place, rung.name, number(rung.score), str(len(rung.results)), *cells])
    return rows


def footnotes(ladder: Ladder) -> list[str]:
    told = {
        "[ ] a night that is dropped": any(not own.counted for rung in ladder.rungs for own in rung.results.values()),
        f"A place needs {ladder.club.minimum} nights.": any(rung.place is None for rung in ladder.rungs),
        "Those with fewer nights come after those with more.": ladder.lower_wins and ladder.combine == "sum",
    }
    notes = [words for words, applies in told.items() if applies]
    unsure = [night for night in ladder.nights if _is_unsure(night)]
    if unsure:
        notes.append(f"Some results of {listed([night_label(night) for night in unsure])} are missing or in doubt.")
    return notes


def _is_unsure(night: Night) -> bool:
    return bool(night.unplayed or night.rounds_lacking) or any(copy.differs for copy in night.copies)


def remarks(nights: list[Night]) -> list[Problem]:
    return [*warnings(nights), *notes(nights)]


def notes(nights: list[Night]) -> list[Problem]:
    """What was left out on purpose."""
    passed_over = (saved for night in nights for saved in night.passed_over if _might_be_a_night(saved, night))
    return folder_words.notes([copy for night in nights for copy in night.copies], passed_over)


def _might_be_a_night(saved: PassedOver, night: Night) -> bool:
    return saved.why is Saved.EMPTY or saved.file == night.path


def warnings(nights: list[Night]) -> list[Problem]:
    """What is in doubt on any night, where it could change the ladder."""
    copies = [problem for night in nights for problem in folder_words.warnings(night.copies)]
    unseated = [
        problem.introduced(night.name) for night in nights for problem in folder_words.warnings((), night.unseated)
    ]
    unplayed = [Problem(_unplayed(night)).introduced(night.name) for night in nights if night.unplayed]
    lacking = [Problem(_lacking(night)).introduced(night.name) for night in nights if night.rounds_lacking]
    doubts = [
        problem if night.path in problem.statement else problem.introduced(night.name)
        for night in nights
        for problem in (*night.standings.warnings, *night.standings.notes)
        if problem.kind != "unequal-games"
    ]
    return [*copies, *unseated, *unplayed, *lacking, *dict.fromkeys(doubts)]


def _unplayed(night: Night) -> str:
    tables = [f"round {place.round}, table {place.table}" for place in night.unplayed]
    more = ["others"] if tables[_MOST_TABLES:] else []
    return f"nothing is entered for {listed(tables[:_MOST_TABLES] + more)}"


def _lacking(night: Night) -> str:
    rounds = counted(night.rounds_lacking, "planned round")
    return f"there is no record of {rounds}; put back any that were deleted, or finish the night if it ended early"
