"""How a hand's score was reached, and how the game came out, in words."""

from tricklog.engine.five_hundred import score as five_hundred
from tricklog.engine.five_hundred.tally import FiveHundredTally
from tricklog.engine.hearts.tally import HeartsTally
from tricklog.engine.seating import Row
from tricklog.record.keywords import HEARTS
from tricklog.record.words import counted, listed, row
from tricklog.replay.report import HandReport, Report
from tricklog.replay.scoring import scored


def score_words(report: Report, hand: HandReport) -> list[str]:
    """How the score was reached, a sentence at a time."""
    if hand.score is None:
        return ["This hand is not scored." if hand.replayed else "This hand could not be replayed."]
    told = []
    if claim := hand.record.first("Claim"):
        what = "the rest" if claim.value == "rest" else f"{claim.value} of the rest"
        told.append(f"{hand.name(hand.claimer)} claimed {what}.")
    if hand.basis in ("cards", "count") and hand.tally:
        told += (
            _hearts_words(hand, hand.tally)
            if isinstance(hand.tally, HeartsTally)
            else _contract_words(report, hand, hand.tally)
        )
        if hand.tally.revokers and hand.tally.rules["revoke"] != "none":
            who = listed(hand.side_name(side) for side in hand.tally.revokers)
            told.append(f"{who} revoked, so revoke={hand.tally.rules['revoke']} decides the score.")
    for side, penalty in enumerate(hand.penalties if hand.basis != "ruling" else ()):
        if penalty:
            kind = "Penalty" if (penalty > 0) == (report.game.kind == HEARTS) else "Award"
            told.append(f"{kind} for {hand.side_name(side)}: {penalty:+}.")
    # A plain hand of Five Hundred has had its scores told already.
    if not (isinstance(hand.tally, FiveHundredTally) and told and hand.basis != "ruling" and _plain(hand)):
        told.append(score_line(hand, hand.score))
    if not hand.counted:
        told.append("The game was already over, so it does not count.")
    return told


def _plain(hand: HandReport) -> bool:
    return hand.basis != "written" and not any(hand.penalties) and not (hand.tally and hand.tally.revokers)


def score_line(hand: HandReport, score: Row) -> str:
    source = {"ruling": "By the director's ruling", "written": "As written"}.get(hand.basis or "", "Score")
    return f"{source}: {', '.join(f'{hand.side_name(side)} {points}' for side, points in enumerate(score))}."


def _hearts_words(hand: HandReport, tally: HeartsTally) -> list[str]:
    outcome, score = next(scored(tally))
    told = []
    if outcome.shooter is not None:
        choice = "26 off" if score[outcome.shooter] < min(0, tally.rules["jack"]) else "26 to each of the others"
        told.append(f"{hand.names[outcome.shooter]} shot the moon{'' if tally.revokers else f': {choice}'}.")
    elif not tally.revokers:
        queens = [seat for seat in tally.queen if outcome.points[seat] >= 13]
        for seat, taken in enumerate(outcome.points):
            queen = queens == [seat]
            parts = ["Q♠"] * queen + [counted(taken - 13 * queen, "heart")] * (taken > 13 * queen)
            if taken:
                told.append(f"{hand.names[seat]} took {taken if len(queens) > 1 else listed(parts)}.")
        told += (f"{hand.names[seat]} took no trick: {tally.rules['no-tricks']}." for seat in outcome.trickless)
    if outcome.jack is not None:
        told.append(f"{hand.names[outcome.jack]} took J♦: {tally.rules['jack']}.")
    return told


def _contract_words(report: Report, hand: HandReport, tally: FiveHundredTally) -> list[str]:
    outcomes = list(tally.outcomes())
    outcome = outcomes[0]
    bid, side, _ = outcome.contract
    table = five_hundred.score(outcome, tally.rules, tally.totals)
    told = []
    if bid is None or side is None:
        told.append("All passed" + (", and the hand was played without trumps." if any(outcome.tricks) else "."))
    elif sum(outcome.tricks) < 10 and not outcome.own:
        return ["The hand was not played out."]
    else:
        count = f" with {counted(outcome.declared or 0, 'trick')}" if len({o.declared for o in outcomes}) == 1 else ""
        slam = ", a slam" if table[side] > five_hundred.value(bid, tally.rules) else ""
        told.append(
            f"{hand.side_name(side)} {'made' if outcome.made else 'lost'} {bid.shown}{count}{slam}: {table[side]}."
        )
    for other, tricks in enumerate(outcome.tricks):
        if other != side and (table[other] or tricks) and len({o.tricks for o in outcomes}) == 1:
            due = table[other] == five_hundred.A_TRICK * tricks
            why = (
                ""
                if due
                else f" (misere-defence={tally.rules['misere-defence']})"
                if outcome.contract.avoids_tricks
                else " (defence-cap)"
            )
            told.append(f"{hand.side_name(other)} took {counted(tricks, 'trick')}: {table[other]}{why}.")
    return told


def result_words(report: Report) -> str:
    if report.winners:
        verb = "share the win" if len(report.progress.winners) > 1 else "win" if len(report.winners) > 1 else "wins"
        winners = listed(report.side_names[side] for side in report.progress.winners)
        doubt = (
            " That rests on a written total, since not every hand is scored."
            if any(h.score is None and h.counted for h in report.hands)
            else ""
        )
        return f"{winners} {verb}, at {row(report.best_totals)}.{doubt}"
    if report.progress.undecided and any(hand.score is None for hand in report.hands):
        return "There is no result, since not every hand is scored."
    if report.progress.undecided:
        return "The result hangs on who declared the last hand, which the record does not show."
    return "The game is not over."
