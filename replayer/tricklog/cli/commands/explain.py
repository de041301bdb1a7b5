from typing import Annotated

import typer

from tricklog.cli.console import WrongCall, show
from tricklog.record.words import did_you_mean, quoted
from tricklog.views.terminal.findings import explanation_rows
from tricklog.views.terminal.text import wrapped
from tricklog.views.words.codes import MEANINGS


def known_code(code: str) -> str:
    if code.lower() not in MEANINGS:
        advice = did_you_mean(code, MEANINGS) or "tricklog explain lists them"
        raise WrongCall(f"no finding has the code {quoted(code)}; {advice}")
    return code.lower()


def run(
    code: Annotated[
        str | None, typer.Argument(metavar="[CODE]", help="A finding or a cause. Default: list them.")
    ] = None,
) -> None:
    """Explain a finding, or a cause that an audit names."""
    from tricklog.audit.causes import CAUSES

    if code is None:
        meanings = MEANINGS | CAUSES
        show(row for name, meaning in meanings.items() for row in wrapped(meaning, first=name.ljust(20)))
    elif code in CAUSES:
        show([[(f"cause[{code}]", "bold")], *wrapped(CAUSES[code])])
    else:
        show(explanation_rows(known_code(code)))
