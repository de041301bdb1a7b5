"""Read one typed line of the notation."""

from tricklog.engine.rules import Rules
from tricklog.formats.tgn.parse import parse
from tricklog.record.lines import Line
from tricklog.table.refusals import Mistyped, Refused


def notation(text: str, rules: Rules | None = None) -> Line:
    """One line of the notation, as somebody typed it."""
    lines = parse(text + "\n", calls_a_partner=bool(rules and rules.calls_a_partner))
    if len(lines) == 1 and lines[0].keyword != "Unreadable":
        return lines[0]
    for line in lines:
        if line.at.fault:
            raise Refused(line.at.fault)
    raise Mistyped("that is not one line of the notation")
