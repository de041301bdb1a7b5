from typing import Annotated

import typer

from tricklog.cli.console import WrongCall, show
from tricklog.formats.files import data_file
from tricklog.record.words import did_you_mean, quoted
from tricklog.store.files import write
from tricklog.views.terminal.text import wrapped


def run(
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="Such as hearts or five-hundred. Default: list them.")
    ] = None,
) -> None:
    """Print a made-up record to start from."""
    samples = {path.stem: path for path in sorted(data_file("corpus").glob("*/*.tgn"))}
    if name is None:
        for folder in ("games", "events", "disputes", "variants", "faults"):
            names = ", ".join(stem for stem, path in samples.items() if path.parent.name == folder)
            show([[(folder.title(), "bold")], *wrapped(names, first="  ")])
    elif path := samples.get("five-hundred" if name == "500" else name.lower()):
        write("-", [path.read_text("utf-8")])
    else:
        advice = did_you_mean(name, samples) or "tricklog example lists them"
        raise WrongCall(f"there is no example called {quoted(name)}; {advice}")
