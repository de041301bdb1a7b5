"""A game's header: who plays, under which rules, and tags that look like slips."""

import re
from collections.abc import Iterable, Iterator
from itertools import product

from tricklog.engine.options import RuleError, Rules
from tricklog.engine.rules import RULEBOOKS, rules_for
from tricklog.engine.seating import Row, seating
from tricklog.record.findings import Fault, Finding, finding
from tricklog.record.keywords import ASIDES, meant_keyword
from tricklog.record.lines import Game, Line
from tricklog.record.players import seated, written_sides
from tricklog.record.words import counted, listed, quoted

_CARDS = re.compile(r"((10|[2-9TJQKA])[SHDC♠♥♦♣]\b\W*){3}")


def players_and_rules(game: Game, extra_rules: str = "") -> tuple[tuple[str, ...], Rules]:
    heading, line = game.first("Game"), game.first("Players")
    assert heading and game.kind
    players = seated(line)
    counts = RULEBOOKS[game.kind].players
    if line and len(players) not in counts:
        message = f"{game.kind} is for {listed(counts, 'or')} players, and this line has {len(players)}"
        raise Fault("bad-players", message, line.span())

    written = game.first("Rules")
    try:
        rules = rules_for(game.kind, len(players), f"{written.text if written else ''} {extra_rules}")
    except RuleError as error:
        origin = f' (with --rules "{extra_rules}")' if extra_rules else ""
        raise Fault("bad-rule", f"{error}{origin}", (written or heading).span(), error.help) from None

    sides = seating(rules).sides
    if line and len(written_sides(line)) not in (0, sides):
        message = f"these rules have {sides} sides, and this line has {len(written_sides(line))}"
        advice = "six players make two sides under teams=threes, and three under teams=pairs"
        raise Fault("bad-players", message, line.span(), advice if len(players) == 6 else None)
    return players, rules


def check_said_once(lines: Iterable[Line]) -> None:
    seen: dict[str, Line] = {}
    for line in lines:
        if line.keyword not in (*ASIDES, "Tag", "Unreadable") and seen.setdefault(line.keyword, line) is not line:
            message = f"this game already has a {line.keyword} line, at line {seen[line.keyword].at.line}"
            raise Fault("syntax", message, line.span(), "keep one of them; a new game begins with a Game line")


def tag_warnings(lines: Iterable[Line]) -> Iterator[Finding]:
    for line in lines:
        if line.keyword != "Tag" or not line.name:
            continue
        if meant := meant_keyword(line.name):
            message = f"{quoted(line.name)} is not a known tag, so this line has no effect"
            yield finding("unknown-tag", message, line.span(), help=f"did you mean {meant}?")
        elif _CARDS.match(line.text):
            message = f"{quoted(line.name)} is taken for a tag, so these cards are not read"
            yield finding("unknown-tag", message, line.span(), help="begin with Deal, Held or the trick's number")
        elif line.name.title() == "Date" and not re.fullmatch(r"\d{4}-\d\d-\d\d", line.text):
            from tricklog.record.dates import readings

            if len(days := readings(line.text)) > 1:
                either = listed((f"{day.day} {day:%B %Y}" for day in days), "or")
                advice = f"write {listed(days, 'or')}"
                yield finding("ambiguous-date", f"{line.text} could be {either}", line.span(), help=advice)


def number_row(line: Line, *sizes: int) -> Row:
    """A line's numbers, of which there must be one of these counts."""
    values = [item.value for item in line.items]
    if len(values) == sizes[0] and str not in map(type, values):
        return tuple(values)
    rows = []
    if sum(str(value).count(",") + 1 for value in values) <= 16:
        rows = [sum(parts, ()) for parts in product(*(_groupings(str(value).split(",")) for value in values))]
    for size in sizes:
        fitting = [row for row in rows if len(row) == size]
        if len(fitting) > 1:
            message = "the commas in this row can be read in two ways"
            raise Fault("syntax", message, line.span(), "leave the commas out of thousands")
        if fitting:
            return fitting[0]
    wanted = "one number" if sizes == (1,) else f"{counted(sizes[0], 'number')}, one for each side"
    message = f"{line.keyword} needs {wanted}, and has {len(values)}"
    raise Fault("syntax", message, line.span(), "write 0 for a side that has nothing" if sizes[0] > 1 else None)


def _groupings(parts: list[str]) -> list[Row]:
    """Every way to read digits that have commas between them: 1,120 is one number or two."""
    if not parts:
        return [()]
    return [
        (int("".join(parts[:taken])), *rest)
        for taken in range(1, min(len(parts), 3) + 1)
        if taken == 1 or 0 < abs(int(parts[0])) < 1000
        for rest in _groupings(parts[taken:])
        if not parts[taken:] or not parts[taken].startswith("0")
    ]
