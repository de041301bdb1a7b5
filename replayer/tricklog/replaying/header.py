"""A game's header: who plays, under which rules, and tags that look like slips."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from tricklog.engine.games import GAMES, rules_for
from tricklog.engine.options import RuleError
from tricklog.engine.rules import Rules
from tricklog.record.findings import Fault, Finding, slip
from tricklog.record.keywords import ASIDES, HEARTS, meant_keyword, preset_named
from tricklog.record.lines import Game, Line
from tricklog.record.players import seated, split_names, written_sides
from tricklog.record.words import listed, quoted

_CARDS = re.compile(r"((10|[2-9TJQKA])[SHDC♠♥♦♣]\b\W*){3}")
_STANDARD = re.compile(r"\bstandard\b", re.I)
_ROWS = ("Start", "Tricks", "Points", "Score", "Total", "Final")


def players_and_rules(game: Game, extra_rules: str = "") -> tuple[tuple[str, ...], Rules]:
    heading, line = game.first("Game"), game.first("Players")
    assert heading and game.kind
    is_a_card = _is_a_score_card(game)
    players = seated(line, one_side=is_a_card)
    counts = GAMES[game.kind].player_counts
    if line and len(players) not in counts and not is_a_card:
        message = f"{game.kind} is for {listed(counts, 'or')} players, not {len(players)}"
        raise Fault("bad-players", message, line.span(), GAMES[game.kind].refused_counts.get(len(players)))

    written, by_player = game.first("Rules"), _is_scored_by_player(game)
    in_pairs = game.kind == HEARTS and line and [*map(len, written_sides(line))] == [2, 2] and not by_player
    implied = f"standard {preset_named(heading.text)} {'teams=pairs' if in_pairs else ''}"
    text = _STANDARD.sub(implied, f"standard {written.text if written else ''} {extra_rules}")
    try:
        rules = rules_for(game.kind, 4 if is_a_card else len(players), text)
    except RuleError as error:
        origin = f' (with --rules "{extra_rules}")' if extra_rules else ""
        raise Fault("bad-rule", f"{error}{origin}", (written or heading).span(), error.help) from None

    if is_a_card:
        return players, rules.for_one_side(len(players))
    sides = rules.seating.sides
    if line and len(written_sides(line)) not in (0, sides) and not (by_player and sides == 4):
        message = f"these rules have {sides} sides, not {len(written_sides(line))}"
        advice = "six players make two sides under teams=threes, and three under teams=pairs"
        raise Fault("bad-players", message, line.span(), advice if len(players) == 6 else None)
    return players, rules


def _is_scored_by_player(game: Game) -> bool:
    """Whether Hearts that is written as two pairs has four numbers to a row all the same."""
    line = game.first("Players")
    if game.kind != HEARTS or not (line and written_sides(line)):
        return False
    sizes = Counter(len(own.items) for own in game.lines() if own.keyword in _ROWS)
    return sizes[4] > sizes[2]


def _is_a_score_card(game: Game) -> bool:
    """One side's result, with nothing about the others."""
    line, final = game.first("Players"), next((own for own in game.footer if own.role == "Final"), None)
    if game.hands or not (line and final) or len(final.items) > 1:
        return False
    return len(split_names(line.text)) == 1 or len(written_sides(line)) == 1


def check_said_once(lines: Iterable[Line]) -> None:
    seen: dict[str, Line] = {}
    for line in lines:
        if line.keyword not in (*ASIDES, "Tag", "Unreadable") and seen.setdefault(line.keyword, line) is not line:
            message = f"this game already has a {line.keyword} line, at line {seen[line.keyword].at.line}"
            raise Fault("syntax", message, line.span(), "keep one of them; a new game begins with a Game line")


def unreadable(lines: Iterable[Line]) -> list[Finding]:
    return [line.at.fault for line in lines if line.at.fault]


def tag_warnings(lines: Iterable[Line]) -> Iterator[Finding]:
    for line in lines:
        if line.keyword != "Tag" or not line.name:
            continue
        if meant := meant_keyword(line.name):
            message = f"{quoted(line.name)} is not a known tag, so this line has no effect"
            yield slip("unknown-tag", message, line.span(), help=f"did you mean {meant}?")
        elif _CARDS.match(line.text):
            message = f"{quoted(line.name)} is taken for a tag, so these cards are not read"
            yield slip("unknown-tag", message, line.span(), help="begin with Deal, Held or the trick's number")
        elif line.name.title() == "Date" and not re.fullmatch(r"\d{4}-\d\d-\d\d", line.text):
            from tricklog.record.dates import readings

            if len(days := readings(line.text)) > 1:
                either = listed((f"{day.day} {day:%B %Y}" for day in days), "or")
                advice = f"write {listed(days, 'or')}"
                yield slip("ambiguous-date", f"{line.text} could be {either}", line.span(), help=advice)
