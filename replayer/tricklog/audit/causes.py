"""The usual slips. Each is tried by scoring the hand under it, and kept if it gives what was written."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, islice

from tricklog.audit import five_hundred, hearts
from tricklog.audit.house_rules import fits, settings
from tricklog.audit.slips import Cause, Slip, changed
from tricklog.engine.seating import Row, added, less
from tricklog.record.keywords import FIVE_HUNDRED, HEARTS
from tricklog.record.words import listed
from tricklog.replaying.report import HandReport

# Likeliest first, where several fit.
CAUSES = {
    "revoke-ignored": "The hand was scored as played, though there was a revoke.",
    "sign": "A lost contract was added, or a made one taken off.",
    "slam-missed": "The 250 for taking all ten tricks was forgotten.",
    "moon-missed": "A moon was scored as penalty points for the shooter.",
    "false-moon": "A moon was scored that did not happen.",
    "defence-missed": "The defenders' trick points were forgotten.",
    "left-bower": "The left bower was taken for a card of its printed suit.",
    "swapped": "Two columns changed places.",
    "wrong-bid": "The value was read from another cell of the scoring table.",
    "trick-miscredited": "One trick went to the wrong side.",
    "other-rule": "One option had another value.",
    "addition": "The score was right, and the total was added wrongly or miscopied.",
}
_SLIPS = {HEARTS: hearts.slips, FIVE_HUNDRED: five_hundred.slips}


def causes_of(hand: HandReport, written: Row) -> list[Cause]:
    tally = hand.tally
    assert tally
    net = less(written, hand.penalties)
    found: dict[tuple[str, str | None], Cause] = {}
    # With nothing but a score to go on, almost any slip of some hand or other would fit.
    anchored = hand.basis in ("cards", "count") or hand.declared is not None
    for score, slips in _SLIPS[hand.rules.game](hand, None if anchored else net):
        for row, cause in (*slips, *(_swaps(hand, score) if anchored else ())):
            if row == net and (anchored or cause.code == "moon-missed"):
                found.setdefault((cause.code, None), cause._replace(right=added(score, hand.penalties)))
    if tally.revokers and tally.as_played().can_score(net):
        # Any other slip that gives the same numbers would be a coincidence, and would misstate the hand.
        found = {
            ("revoke-ignored", None): Cause("revoke-ignored", "the hand was scored as if there had been no renege")
        }
    tried = [*settings(hand.rules, "play"), *settings(hand.rules, "score"), *five_hundred.own_value(hand, written)]
    options = [own for own in dict.fromkeys(tried) if fits(hand, written, own)]
    # A preset is named only for what no one of its options explains.
    for option in [own for own in options if "=" in own] or options:
        found["other-rule", option] = Cause("other-rule", "", option=option)
    # A count that is wrong in the same way points to the tricks.
    miscounted = any(finding.code in ("wrong-tricks", "wrong-points") for finding in hand.findings)
    order = [*(["left-bower", "trick-miscredited"] if miscounted else []), *CAUSES]
    return sorted(found.values(), key=lambda cause: order.index(cause.code))


def two_slips(hand: HandReport, written: Row) -> list[Cause]:
    """Two slips that give the written score together, each in columns of its own."""
    tally = hand.tally
    assert tally and hand.score
    right, error = less(hand.score, hand.penalties), less(written, hand.score)
    slips = [slip for _, own in islice(_SLIPS[hand.rules.game](hand, None), 1) for slip in own]
    for option, rules in settings(tally.rules, "score").items():
        if row := replace(tally, rules=rules).only_score:
            slips.append((row, Cause("other-rule", "", option=option)))
    slips.sort(key=lambda slip: [*CAUSES].index(slip[1].code), reverse=True)
    causes = {less(row, right): cause for row, cause in slips if row != right}
    for change, cause in reversed(causes.items()):
        rest = less(error, change)
        if rest in causes and not any(a and b for a, b in zip(change, rest, strict=True)):
            return [cause, causes[rest]]
    return []


def _swaps(hand: HandReport, score: Row) -> Iterator[Slip]:
    assert hand.tally
    whole = added(score, hand.penalties)
    for a, b in combinations(range(len(score)), 2):
        names = listed(hand.side_name(side) for side in (a, b))
        cause = Cause("swapped", f"the scores of {names} changed places")
        yield changed(score, {a: score[b], b: score[a]}), cause
        yield less(changed(whole, {a: whole[b], b: whole[a]}), hand.penalties), cause
