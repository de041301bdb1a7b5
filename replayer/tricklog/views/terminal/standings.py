"""The standings as Rich tables."""

from collections.abc import Iterator

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from tricklog.events.ranking import Standings
from tricklog.record.words import harmless
from tricklog.views.terminal.text import WIDTH, width
from tricklog.views.words.standings import marks_used, prize_cells, ranking_cells, title


def _table(heading: str, cells: list[list[str]]) -> Table:
    table = Table(
        title=Text(heading, "bold"), title_justify="left", box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True
    )
    for name in cells[0]:
        table.add_column(
            Text(harmless(name)),
            justify="left" if name == "Player" else "right",
            no_wrap=name != "Player",
            overflow="fold",
        )
    for row in cells[1:]:
        texts = [Text(harmless(cell)) for cell in row]
        for text in texts:
            text.highlight_regex(r"\d*[♥♦]", "red")
        table.add_row(*texts)
    return table


def standings_tables(standings: Standings) -> Iterator[RenderableType]:
    for ranking in standings.rankings:
        fits = sum(max(width(label) + 1, 4) + 2 for label in ranking.rounds) <= WIDTH - 40 - 10 * (
            ranking.by in ("average", "place")
        )
        yield _table(title(ranking), ranking_cells(ranking, ranking.rounds if fits else []))
        if not fits:
            yield Text("There are too many rounds to show here; --csv has a column for each.", "dim")
        yield from (Text(f"{mark} {meaning}", "dim") for mark, meaning in marks_used(ranking))
        if prizes := prize_cells(ranking):
            yield Text()
            yield _table("For the prizes", prizes)
