"""Finish what an importer cannot without the rules: scores or totals, and who led each trick."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from tricklog.engine.five_hundred.options import TRICKS
from tricklog.formats.files import FileError
from tricklog.formats.ptn import read_ptn
from tricklog.formats.sheets.draft import with_noughts
from tricklog.formats.sheets.layouts import read_drafts
from tricklog.formats.tgn import limits
from tricklog.record.findings import Fault
from tricklog.record.keywords import Keyword
from tricklog.record.lines import PLACE_HOLDER, Game, Hand, Line, refused
from tricklog.replay.game import replay
from tricklog.solver.budget import Budget

_KEYWORDS: dict[str, Keyword] = {"scores": "Score", "totals": "Total"}
_GAMES_TO_JUDGE_BY = 50


def sheet_games(path: str, rules: str, kind: str | None, numbers: str | None) -> Iterator[Game]:
    try:
        drafts, skipped = read_drafts(path, kind)
    except Fault as fault:
        yield refused(fault, path, 1)
        return
    unlabelled = [game for game, labelled in drafts if not labelled and 0 < len(game.hands) <= limits.HANDS]
    reading = numbers or _reading_that_fits(path, unlabelled[:_GAMES_TO_JUDGE_BY], rules)
    for number, (game, labelled) in enumerate(drafts, 1):
        notes = skipped
        if len(game.hands) > limits.HANDS:
            game = refused(Fault("limit", limits.MANY_HANDS, game.hands[limits.HANDS].lines[0].span()), path, number)
        elif numbers or not labelled:
            game = _read_as(game, reading, rules)
            meaning = "running totals" if reading == "totals" else "each hand's scores"
            notes = notes + ([] if numbers else [f"the numbers are read as {meaning}; --numbers says otherwise"])
        yield replace(game, number=number, notes=(*game.notes, *notes))


def _read_as(game: Game, reading: str, rules: str) -> Game:
    """The game with its one row of numbers a hand as scores or as totals."""
    game = _empty_as_nought(game, rules) if reading == "scores" else game
    if len({line.role for line in game.lines()} & {*_KEYWORDS.values()}) > 1:
        return game
    keyword = _KEYWORDS[reading]

    def renamed(line: Line) -> Line:
        return replace(line, keyword=keyword) if line.keyword in _KEYWORDS.values() else line

    return replace(game, hands=tuple(Hand(hand.number, tuple(map(renamed, hand.lines))) for hand in game.hands))


def _empty_as_nought(game: Game, rules: str) -> Game:
    """People leave a cell empty for no score. It is read so in each hand that then fits the rules."""
    filled = tuple(Hand(hand.number, tuple(map(with_noughts, hand.lines))) for hand in game.hands)
    if filled == game.hands:
        return game
    fitting = {hand.ledger.place for hand in replay(replace(game, hands=filled), rules).hands if not hand.findings}
    hands = tuple(filled[index] if index in fitting else old for index, old in enumerate(game.hands))
    notes = ("an empty cell is read as 0 where the hand then fits the rules",) * (hands != game.hands)
    return replace(game, hands=hands, notes=game.notes + notes)


def _reading_that_fits(path: str, games: list[Game], rules: str) -> str:
    reports = {reading: [replay(_read_as(game, reading, rules), rules) for game in games] for reading in _KEYWORDS}
    scores = [[hand.written for report in own for hand in report.hands] for own in reports.values()]
    if scores[0] == scores[1]:
        return "scores"
    misfits = {
        reading: sum(found.severity == "error" for report in own for found in report.findings)
        for reading, own in reports.items()
    }
    # Cells that cannot be read count against both readings alike.
    shared = min(sum(found.code == "syntax" for report in own for found in report.findings) for own in reports.values())
    misfits = {reading: count - shared for reading, count in misfits.items()}
    best, other = sorted(misfits, key=misfits.__getitem__)
    # Slips are common, so the better reading need not be faultless; it must be clearly better.
    if misfits[best] < misfits[other] and 3 * misfits[best] <= 2 * misfits[other]:
        return best
    raise FileError(
        f"{path}: the numbers may be each hand's scores or running totals, and neither fits the rules better; "
        "say which with --numbers scores or --numbers totals, and give any house rules with --rules"
    )


def ptn_games(blocks: Iterable[str], file: str) -> Iterator[Game]:
    return map(_in_played_order, read_ptn(blocks, file))


def _in_played_order(game: Game) -> Game:
    """Turn each trick from seat order into the order of play, asking the replay who is on lead."""
    if not game.hands or not game.hands[0].first("Trick"):
        return game
    lines: list[Line] = []
    for line in game.hands[0].lines:
        if line.keyword == "Trick" and (line.number or 0) <= TRICKS:
            line = _from_leader(replace(game, hands=(Hand(1, tuple(lines)),)), line)
        lines.append(line)
    return replace(game, hands=(Hand(1, tuple(lines)),))


def _from_leader(so_far: Game, line: Line) -> Line:
    report = replay(so_far, budget=Budget(0))
    hand = report.hands[0] if report.hands else None
    leader = hand.state.position.leader if hand and hand.opening and hand.state and hand.state.position else None
    if leader is None or len(line.items) != len(report.players):
        return line
    shift = leader - report.players.index(line.player or "")
    items = [*line.items[shift:], *line.items[:shift]]
    while items[-1].value == PLACE_HOLDER:
        items.pop()
    return replace(line, player=report.players[leader], items=tuple(items))
