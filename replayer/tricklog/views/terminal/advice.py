"""Advice from one seat, for a terminal."""

from collections.abc import Iterable, Iterator

from tricklog.analysis.decisions import Decision, Judged
from tricklog.analysis.habits import Habits
from tricklog.views.terminal.text import Row, cell, rule, table, wrapped
from tricklog.views.words import advice, story

_MOST_OPTIONS = 6


def judged_rows(judged: Judged) -> Iterator[Row]:
    hand = judged.hand
    is_bidding = any(own.phase == "bid" for own in hand.waiting)
    yield from rule(f"Hand {hand.number}" if is_bidding else story.hand_title(hand))
    told = [sentence for seat in judged.seats for sentence in advice.what_mattered(judged, seat)]
    for sentence in told or [advice.nothing_to_judge(hand)]:
        yield from wrapped(sentence, "bold" if " was a " in sentence else "")
    for sentence in advice.cautions(judged):
        yield from wrapped(sentence, "dim")
    if judged.made:
        yield []
        yield from _decisions(judged)
    for decision in judged.to_make:
        yield []
        yield from _options(decision, hand.names)
    yield []


def _decisions(judged: Judged) -> list[Row]:
    names, rows = judged.hand.names, [["", "Player", "Chose", "Best", "Loss", ""]]
    for own in judged.made:
        known, is_best = own.question.known, own.judgement == "best"
        loss = "" if is_best else f"{advice.about(own.loss, known)} ± {advice.about(own.margin, known)}"
        word = "not marked" if own.is_in_doubt else own.judgement
        best = advice.shown(own.options[0].choice, names) if own.loss > own.margin else ""
        rows.append(
            [advice.where(own), names[known.seat], advice.shown(own.question.taken, names) + own.mark, best, loss, word]
        )
    return table([[*map(cell, row)] for row in rows], left=(0, 1, 2, 3, 5), loose=(1,))


def _options(decision: Decision, names: tuple[str, ...]) -> list[Row]:
    known = decision.question.known
    rows = [[f"{names[known.seat]}'s choice", "Worth", "Contract makes"]]
    listed = {*decision.options[:_MOST_OPTIONS], *advice.advised(decision)}
    for own in (own for own in decision.options if own in listed):
        worth = f"{advice.about(own.score, known)} ± {advice.about(own.margin, known)}"
        rows.append([words := advice.shown(own.choice, names), worth, "" if words == "pass" else advice.chance(own)])
    return table([[*map(cell, row[: 2 + known.rules.has_contracts])] for row in rows])


def habit_rows(habits: Iterable[Habits]) -> Iterator[Row]:
    for game in sorted({own.game for own in habits}):
        rows = [["Player", "Hands", "Loss a hand", "Mistakes", "Most often in"]]
        for own in sorted((own for own in habits if own.game == game), key=lambda own: own.loss / own.hands):
            loss = f"{own.loss / own.hands:.{int(game == 'Hearts')}f}"
            rows.append([own.player, str(own.hands), loss, str(own.mistakes.total()), own.commonest or ""])
        yield from rule(f"{game}: what the decisions cost")
        yield from table([[*map(cell, row)] for row in rows], left=(0, 4), loose=(0, 4))
