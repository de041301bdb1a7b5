from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from tricklog.advice import SAMPLES
from tricklog.cli import options
from tricklog.cli.console import complain, show
from tricklog.record.words import counted
from tricklog.replaying.report import Report
from tricklog.store.files import stamp
from tricklog.store.inputs import Reading, files_in, games
from tricklog.store.outputs import Edit, check_editable, save_edits

if TYPE_CHECKING:
    from tricklog.cli.hindsight import Hindsight
    from tricklog.cli.one_seat import OneSeat

Annotations = list[list[Edit]]  # for each hand of a game


@options.with_reading
def run(
    reading: Reading,
    file: Annotated[str, typer.Argument(metavar="PATH", help="A record, or a folder of them.")],
    game: options.GameNumber = None,
    hand: options.HandNumber = None,
    player: Annotated[
        str | None, typer.Option("--as", metavar="PLAYER", help="Judge this player on what they knew; or all.")
    ] = None,
    samples: Annotated[
        int, typer.Option("--samples", min=2, max=50_000, metavar="N", help="With --as, the deals for each decision.")
    ] = SAMPLES,
    seed: Annotated[int, typer.Option("--seed", metavar="N", help="With --as, another set of deals.")] = 0,
    as_json: options.AsJson = False,
    write: Annotated[
        bool, typer.Option("--write", help="Put marks, comments and better lines into the record.")
    ] = False,
    seconds: options.Seconds = options.SECONDS,
) -> None:
    """Judge a player on what they knew, or find with hindsight which card cost what.

    Where a record stops in the middle of a hand, it says what to do next. Ctrl-C stops it, and shows what it has.
    """
    with _way(player, samples, seed, seconds, as_json) as way:
        for path in files_in([file]):
            if write:
                check_editable(path)
            show([[(path, "bold")]] if path != file and not as_json else [])
            read_at, edits = stamp(path), dict[int, Annotations]()
            for report in _reports(path, reading, game, hand, path != file):
                edits[report.game.number] = [*filter(None, way.analyse(report, hand, write))]
                if way.interrupted:
                    break
            if write:
                save_edits(
                    path, read_at, {n: [edit for own in some for edit in own] for n, some in edits.items() if some}
                )
                complain(f"{counted(sum(map(len, edits.values())), 'hand')} annotated in {path}")
            if way.interrupted:
                break
        way.finish()


def _way(player: str | None, samples: int, seed: int, seconds: float, as_json: bool) -> "Hindsight | OneSeat":
    if player:
        from tricklog.cli.one_seat import OneSeat

        return OneSeat(player, samples, seed, as_json)
    from tricklog.cli.hindsight import Hindsight

    return Hindsight(seconds, as_json)


def _reports(path: str, how: Reading, game: int | None, hand: int | None, is_one_of_many: bool) -> Iterator[Report]:
    if not is_one_of_many:
        return options.chosen(path, how, game, hand)
    return (how.replay(own) for own in games(path, how) if options.is_chosen(own, game, hand))
