"""Players' figures, for a terminal."""

from collections.abc import Iterator

from tricklog.archive.stats import Stats
from tricklog.views.terminal.text import Row, cell, rule, table, wrapped
from tricklog.views.words.club import stats as words


def overview_rows(stats: Stats) -> Iterator[Row]:
    for kind, rows in words.overview(stats):
        yield from rule(kind)
        yield from table([[*map(cell, row)] for row in rows], left=(1,), loose=(1,), keys=2)
        yield []
    advice = "--player gives one player's figures in full."
    yield from wrapped(f"{words.PLACES} {words.NOTE} {advice}", "dim")


def player_rows(stats: Stats, kind: str, name: str) -> Iterator[Row]:
    yield from rule(f"{name} · {kind}", "═")
    for section in words.sections(stats, kind, name):
        rows = [[section.title, name, section.unit.title(), "Club"]]
        rows += [
            [own.label, section.shown(own.value, own.rests_on), str(own.rests_on), section.shown(own.club)]
            for own in section.figures
        ]
        yield from table([[*map(cell, row)] for row in rows])
        yield []
    yield from wrapped(words.NOTE, "dim")
