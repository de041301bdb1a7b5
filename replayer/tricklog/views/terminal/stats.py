"""Players' figures, for a terminal."""

from collections.abc import Iterator

from tricklog.archive.stats import Stats
from tricklog.views.terminal.text import Row, plain_table, rule, wrapped
from tricklog.views.words.club import stats as words


def overview_rows(stats: Stats) -> Iterator[Row]:
    for kind, rows in words.overview(stats):
        yield from rule(kind)
        yield from plain_table(rows, left=(1,), loose=(1,), keys=2)
        yield []
    advice = "--player gives one player's figures in full."
    yield from wrapped(f"{words.PLACES} {words.NOTE} {advice}", "dim")


def player_rows(stats: Stats, kind: str, name: str) -> Iterator[Row]:
    yield from rule(f"{name} · {kind}", "═")
    for section in words.sections(stats, kind, name):
        rows = [[section.title, name, section.unit.title(), "Club"]]
        for figure in section.figures:
            value = section.shown(figure.value, figure.rests_on)
            rows.append([figure.label, value, str(figure.rests_on), section.shown(figure.club)])
        yield from plain_table(rows)
        yield []
    yield from wrapped(words.NOTE, "dim")
