"""How a hand's score was reached, and how the game came out, in words."""

from tricklog.record.words import listed, row
from tricklog.replay.report import HandReport, Report
from tricklog.views.words.games import words_of


def score_words(hand: HandReport) -> list[str]:
    """How the score was reached, a sentence at a time."""
    if hand.score is None:
        return ["This hand is not scored." if hand.state else "This hand could not be replayed."]
    told = []
    if claim := hand.record.first("Claim"):
        what = "the rest" if claim.value == "rest" else f"{claim.value} of the rest"
        told.append(f"{hand.name(hand.claimer)} claimed {what}.")
    if hand.basis in ("cards", "count") and hand.tally:
        told += words_of(hand).scoring(hand)
        if hand.tally.revokers and hand.tally.rules["revoke"] != "none":
            who = listed(hand.side_name(side) for side in hand.tally.revokers)
            told.append(f"{who} revoked, so revoke={hand.tally.rules['revoke']} decides the score.")
    for side, penalty in enumerate(hand.penalties if hand.basis != "ruling" else ()):
        if penalty:
            kind = "Penalty" if penalty * hand.rules.penalty_sign > 0 else "Award"
            told.append(f"{kind} for {hand.side_name(side)}: {penalty:+}.")
    # The words for a contract have the scores in them, unless something has changed those.
    changed = hand.basis in ("written", "ruling") or any(hand.penalties) or (hand.tally and hand.tally.revokers)
    if changed or not hand.contract:
        source = {"ruling": "By the director's ruling", "written": "As written"}.get(hand.basis or "", "Score")
        told.append(f"{source}: {named(hand, hand.score)}.")
    if not hand.counted:
        told.append("The game was already over, so it does not count.")
    return told


def named(hand: HandReport, numbers: tuple[int, ...]) -> str:
    return ", ".join(f"{hand.side_name(side)} {number}" for side, number in enumerate(numbers))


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
