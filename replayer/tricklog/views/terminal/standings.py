"""The standings as tables."""

from collections.abc import Iterator

from tricklog.events.ranks.ladder import Ladder
from tricklog.events.ranks.ranking import Standings
from tricklog.views.terminal.text import Row, cell, table, wrapped
from tricklog.views.words.club import ladder as ladder_words
from tricklog.views.words.club.standings import footnotes, prize_cells, prizes, ranking_cells, title

_MOST_ROUNDS = 12


def _table(heading: str, texts: list[list[str]]) -> list[Row]:
    name = texts[0].index("Pair" if "Pair" in texts[0][:2] else "Player")
    cells = [[cell(text, "" if index else "bold") for text in row] for index, row in enumerate(texts)]
    return [*wrapped(heading, "bold"), [], *table(cells, left=[name], loose=[name], keys=name + 1), []]


def standings_rows(standings: Standings) -> Iterator[Row]:
    for ranking in standings.rankings:
        too_many = len(ranking.rounds) > _MOST_ROUNDS
        yield from _table(title(ranking), ranking_cells(ranking, [] if too_many else ranking.rounds))
        notes = ["There are too many rounds to show here; --csv has a column for each."] if too_many else []
        notes += footnotes(ranking)
        yield from [*(row for note in notes for row in wrapped(note, "dim")), []] if notes else ()
        if cells := prize_cells(ranking):
            yield from _table("For the prizes", cells)
        if ranking.of_an_event:
            yield from (
                row for prize, who in prizes(ranking) for row in wrapped(who, first=f"{prize}: ", lead_style="bold")
            )


def ladder_rows(ladder: Ladder) -> Iterator[Row]:
    yield from wrapped(ladder.club.name, "bold") if ladder.club.name else ()
    yield from _table(ladder_words.title(ladder), ladder_words.ladder_cells(ladder))
    yield from (row for note in ladder_words.footnotes(ladder) for row in wrapped(note, "dim"))
