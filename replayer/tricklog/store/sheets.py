"""Finish what the sheet reader cannot without the rules: scores or totals, who declared, and moons."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from tricklog.engine.seating import less
from tricklog.formats.sheets.lines import with_noughts
from tricklog.formats.sheets.read import read_tables, refusal, what_was_read
from tricklog.formats.sheets.records import UNNAMED
from tricklog.formats.tgn import limits
from tricklog.record.findings import Fact, Fault, fact
from tricklog.record.keywords import Keyword
from tricklog.record.lines import Game, Hand, Line, refused
from tricklog.record.problems import Problem
from tricklog.replaying.game import replay
from tricklog.replaying.report import HandReport, Report

_KEYWORDS: dict[str, Keyword] = {"scores": "Score", "totals": "Total"}
_GAMES_TO_JUDGE_BY = 50
_SLIPS_TO_JUDGE_BY = 5


def sheet_games(path: str, rules: str, kind: str | None, numbers: str | None, columns: str | None) -> Iterator[Game]:
    try:
        tables, notes = read_tables(path, kind, columns)
    except Fault as fault:
        yield refused(fault, path, 1)
        return
    drafts, notes = what_was_read(path, tables, notes)
    unlabelled = [game for game, labelled in drafts if not labelled and 0 < len(game.hands) <= limits.HANDS]
    reading = numbers or _reading_that_fits(unlabelled[:_GAMES_TO_JUDGE_BY], rules)
    reading = reading or _reading_under_a_house_rule(unlabelled[0], rules)
    if reading is None:
        why = "the numbers may be each hand's scores or running totals, and neither fits the rules better"
        table = next(read for read in tables if any(draft.game is unlabelled[0] for draft in read.drafts))
        raise refusal(path, table, why, fact("say-which-numbers"))
    meaning = "running totals" if reading == "totals" else "each hand's scores"
    for number, (game, labelled) in enumerate(drafts, 1):
        if len(game.hands) > limits.HANDS:
            game = refused(Fault("limit", limits.MANY_HANDS, game.hands[limits.HANDS].lines[0].span()), path, number)
        elif game.hands:
            game = _finished(game, reading if numbers or not labelled else None, rules)
            if not (numbers or labelled):
                game = _noted(game, f"the numbers are read as {meaning}", fact("other-numbers"))
        yield replace(game, number=number, import_problems=(*game.import_problems, *notes))


def _noted(game: Game, note: str, hint: Fact | None = None) -> Game:
    return replace(game, import_problems=(*game.import_problems, Problem(note, hint)))


def _changed(game: Game, change: Callable[[Line], Line]) -> Game:
    return replace(game, hands=tuple(Hand(hand.number, tuple(map(change, hand.lines))) for hand in game.hands))


def _finished(game: Game, reading: str | None, rules: str) -> Game:
    """With a `reading`, the one row of numbers in each hand is taken for that."""
    if reading == "scores":
        note = "an empty cell is read as 0 where the hand then fits the rules"
        game = _where_it_mends(game, _changed(game, with_noughts), rules, note)
    if reading and len({line.role for line in game.lines()} & {*_KEYWORDS.values()}) < 2:
        keyword = _KEYWORDS[reading]
        game = _changed(game, lambda own: replace(own, keyword=keyword) if own.keyword in _KEYWORDS.values() else own)
    game = _with_declarers(_without_idle_rows(game), rules)
    if not any(line.role in ("Total", "Final") for line in game.lines()):
        game = _with_moons(game, rules)
    return game


def _where_it_mends(game: Game, other: Game, rules: str, note: str) -> Game:
    """The game with each hand of the other that has a score and no finding, where its own has a finding."""
    if other.hands == game.hands:
        return game
    before, after = ({h.ledger.place for h in replay(own, rules).hands if _is_sound(h)} for own in (game, other))
    hands = tuple(other.hands[index] if index in after - before else own for index, own in enumerate(game.hands))
    return _noted(replace(game, hands=hands), note) if hands != game.hands else game


def _is_sound(hand: HandReport) -> bool:
    return hand.score is not None and all(found.code == "played-after-end" for found in hand.findings)


def _with_moons(game: Game, extra_rules: str) -> Game:
    rules = replay(replace(game, hands=()), extra_rules).rules
    whole = rules.points(rules.pack) if rules else 0

    def as_points(line: Line) -> Line:
        values = [item.value for item in line.items if item.value != 0]
        return replace(line, keyword="Points") if line.keyword == "Score" and values == [whole] else line

    note = f"{whole} for one player and 0 for the rest is read as points taken, and scored as a moon"
    return _where_it_mends(game, _changed(game, as_points), extra_rules, note)


def _without_idle_rows(game: Game) -> Game:
    """Formulas are filled down past the last hand, where they show noughts or totals that do not move."""

    def values(hand: Hand, keyword: Keyword) -> list[object]:
        return [item.value for line in hand.all(keyword) for item in line.items]

    count = len(game.hands)
    while count > 1:
        before, hand = game.hands[count - 2 : count]
        is_bare = all(line.keyword in ("Hand", "Score", "Total") and not line.comments for line in hand.lines)
        if not is_bare or any(values(hand, "Score")) or values(hand, "Total") not in ([], values(before, "Total")):
            break
        count -= 1
    # One last row of noughts may be a hand that all passed.
    if count == len(game.hands) or (count == len(game.hands) - 1 and game.hands[-1].first("Score")):
        return game
    note = f"the rows after hand {game.hands[count - 1].number} change no total, and are not hands"
    return _noted(replace(game, hands=game.hands[:count]), note)


def _with_declarers(game: Game, rules: str) -> Game:
    """Each bid that has no bidder goes to the side that the scores fit, or else to the one that won or lost most."""
    if not any(line.player == UNNAMED for line in game.lines()):
        return game

    def declared_by(side: str) -> Report:
        return replay(_changed(game, lambda own: replace(own, player=side) if own.player == UNNAMED else own), rules)

    def misfit(report: Report, index: int, side: int) -> tuple[int, int]:
        hand = report.entries[index].hand
        errors = sum(found.severity == "error" for found in report.entries[index].findings)
        return min(errors, 1), -abs(hand.written[side]) if hand and hand.written else 0

    reports = [declared_by(side) for side in replay(replace(game, hands=()), rules).side_names]
    if not reports:
        return game
    best = (min(range(len(reports)), key=lambda s: misfit(reports[s], i, s)) for i in range(len(game.hands)))
    hands = tuple(reports[side].game.hands[index] for index, side in enumerate(best))
    return _noted(replace(game, hands=hands), "the scores are taken to show who declared")


def _reading_that_fits(games: list[Game], rules: str) -> str | None:
    reports = {reading: [replay(_finished(game, reading, rules), rules) for game in games] for reading in _KEYWORDS}
    scores = [[hand.written for report in own for hand in report.hands] for own in reports.values()]
    if scores[0] == scores[1]:
        return "scores"
    # Cells that cannot be read count against neither reading.
    unread = {reading: sum(f.code == "syntax" for r in own for f in r.findings) for reading, own in reports.items()}
    misfits = {
        reading: sum(found.severity == "error" for report in own for found in report.findings) - min(unread.values())
        for reading, own in reports.items()
    }
    best, other = sorted(misfits, key=misfits.__getitem__)
    # Slips are common, so the better reading need not be faultless; it must be clearly better.
    if misfits[best] < misfits[other] and 3 * misfits[best] <= 2 * misfits[other]:
        return best
    if misfits[other] > _SLIPS_TO_JUDGE_BY:
        return None
    # On a short sheet, the reading is right under which each bad hand is one small slip from a good one.
    slips = {
        r: [_slip(hand) for report in own for hand in report.hands if not _is_sound(hand)] for r, own in reports.items()
    }
    if not any(slips.values()):
        return "scores"  # as totals, rows that repeat would be no hands at all
    best, other = sorted(slips, key=lambda reading: (slips[reading].count(None), sum(filter(None, slips[reading]))))
    fewer = slips[best].count(None) < slips[other].count(None)
    smaller = 3 * sum(filter(None, slips[best])) < sum(filter(None, slips[other]))
    return best if (fewer or smaller) and misfits[best] <= misfits[other] else None


def _reading_under_a_house_rule(game: Game, extra_rules: str) -> str | None:
    """The one reading under which some other scoring makes every hand right. The audit will ask about it."""
    rules = replay(replace(game, hands=()), extra_rules).rules
    others = [
        f"{extra_rules} {text}" for kind in ("score", "game") for text in (rules.alternatives(kind) if rules else ())
    ]
    start = replace(game, hands=game.hands[:_GAMES_TO_JUDGE_BY])
    read = {reading: _finished(start, reading, extra_rules) for reading in _KEYWORDS}
    fitting = [own for own in read if any(all(map(_is_sound, replay(read[own], text).hands)) for text in others)]
    return fitting[0] if len(fitting) == 1 else None


def _slip(hand: HandReport) -> int | None:
    """The least that one cell must change by to give a possible score. None if no one cell would do."""
    tally, written = hand.tally, hand.written
    scores = (tally.scores() if tally.can_be_listed else tally.scores_near(written)) if tally and written else ()
    changes = ([abs(own) for own in less(score, written or ()) if own] for score in islice(scores, 200_000))
    return min((sum(own) for own in changes if len(own) <= 1), default=None)
