"""How a hand's score was reached, and how the game came out, in words."""

from tricklog.engine.seating import Row, Side, added
from tricklog.record.words import listed
from tricklog.replaying.doubt import awaits_a_ruling
from tricklog.replaying.report import HandReport, Report
from tricklog.views.words import options
from tricklog.views.words.games import words_of

_SOURCES = {"ruling": "By the director's ruling", "written": "As written", "interim": "Until there is a ruling"}


def score_words(hand: HandReport) -> list[str]:
    """How the score was reached, a sentence at a time."""
    if hand.score is None:
        return ["This hand is not scored." if hand.state else "This hand could not be replayed."]
    told = []
    if claim := hand.record.first("Claim"):
        what = "the rest" if claim.value == "rest" else f"{claim.value} of the rest"
        told.append(
            f"{hand.name(hand.claimer)} claimed {what}{'' if hand.claim_test else ', which could not be tested'}."
        )
    if hand.basis in ("cards", "count") and hand.tally:
        told += words_of(hand).scoring(hand)
        if hand.tally.revokers and hand.tally.rules.options.revoke != "none":
            who = listed(hand.side_name(side) for side in hand.tally.revokers)
            told.append(f"{who} reneged. {options.sentence(hand.rules, 'revoke')}")
    for side, penalty in enumerate(hand.penalties if hand.basis != "ruling" else ()):
        if penalty:
            kind = "Penalty" if penalty * hand.rules.penalty_sign > 0 else "Award"
            told.append(f"{kind} for {hand.side_name(side)}: {penalty:+}.")
    # The words for a contract have the scores in them, unless something has changed those.
    changed = (
        hand.basis in ("written", "interim", "ruling") or any(hand.penalties) or (hand.tally and hand.tally.revokers)
    )
    if changed or not hand.declared:
        told.append(f"{_SOURCES.get(hand.basis or '', 'Score')}: {named(hand, hand.score)}.")
    for side, (summed, total) in enumerate(zip(added(hand.ledger.totals, hand.score), hand.total, strict=False)):
        if summed != total:
            told.append(f"That puts {hand.side_name(side)} on exactly {summed}, which drops to {total}.")
    if not hand.counted:
        told.append("The game was already over, so it does not count.")
    return told


def named(hand: HandReport, numbers: Row) -> str:
    """Each number with its side."""
    return listed(f"{hand.side_name(side)} {number}" for side, number in enumerate(numbers))


def standing(report: Report, winners: tuple[Side, ...], totals: Row = (), past: bool = False) -> str:
    """How a game stands, with the winners' score first and then the others from the best."""
    names, in_pairs = report.side_names, report.seating.sides < report.seating.players
    if len(names) == 1:
        return f"{names[0]} scored {report.totals[0]}, on a score card that does not show the others"
    sign = report.rules.penalty_sign if report.rules else 1
    others = sorted((side for side in range(len(totals)) if side not in winners), key=lambda side: sign * totals[side])
    rest = listed(f"{names[side]} {'had' if past else 'have' if in_pairs else 'has'} {totals[side]}" for side in others)
    if not winners:
        return f"the game {'was' if past else 'is'} not over" + (f": {rest}" if totals else "")
    verb = (
        ("shared the win" if past else "share the win")
        if winners[1:]
        else "won"
        if past
        else "win"
        if in_pairs
        else "wins"
    )
    score = f" with {listed(dict.fromkeys(totals[side] for side in winners))}" if totals else ""
    return f"{listed(names[side] for side in winners)} {verb}{score}" + (f"; {rest}" if others else "")


def result_words(report: Report) -> str:
    words = standing(report, report.progress.winners, report.best_totals)
    if report.winners and any(hand.score is None and hand.counted for hand in report.hands):
        return f"{words}. That rests on a written total, since not every hand is scored."
    if report.winners:
        may_change = any(map(awaits_a_ruling, report.hands))
        return f"{words}. A ruling may yet change that." if may_change else f"{words}."
    if report.progress.undecided and any(hand.score is None for hand in report.hands):
        return "There is no result, since not every hand is scored."
    if report.progress.undecided:
        return "The result hangs on who declared the last hand, which the record does not show."
    return f"{words[0].upper()}{words[1:]}."
