"""The usual slips. Each is tried by scoring the hand under it, and kept if it gives what was written."""

from collections.abc import Iterator
from itertools import combinations, islice
from typing import Any, NamedTuple

from tricklog.engine.five_hundred import score as five_hundred
from tricklog.engine.five_hundred.auction import ranking, switched_off
from tricklog.engine.five_hundred.play import FiveHundredPlay
from tricklog.engine.five_hundred.tally import FiveHundredTally
from tricklog.engine.hearts import score as hearts
from tricklog.engine.hearts.options import JACK, PENALTY_CARDS, QUEEN
from tricklog.engine.hearts.tally import HeartsTally
from tricklog.engine.options import RuleError
from tricklog.engine.seating import Row, added, less, seating
from tricklog.record.cards import show
from tricklog.record.words import counted, listed
from tricklog.replay.hand import replay_hand
from tricklog.replay.report import HandReport, Trick
from tricklog.replay.scoring import can_score, scored

# Likeliest first, where several fit.
CAUSES = {
    "revoke-ignored": "The hand was scored as played, though there was a revoke.",
    "sign": "A lost contract was added, or a made one taken off.",
    "slam-missed": "The 250 for taking all ten tricks was forgotten.",
    "moon-missed": "A moon was scored as 26 penalty points.",
    "false-moon": "A moon was scored that did not happen.",
    "defence-missed": "The defenders' trick points were forgotten.",
    "left-bower": "The left bower was taken for a card of its printed suit.",
    "swapped": "Two columns changed places.",
    "wrong-bid": "The value was read from another cell of the scoring table.",
    "trick-miscredited": "One trick went to the wrong side.",
    "other-rule": "One option had another value.",
    "addition": "The score was right, and the total was added wrongly or miscopied.",
}
# These options change who wins a trick or what a revoke costs, so the hand is replayed under them.
_CHANGE_THE_PLAY = ("joker", "revoke")
_CHANGE_THE_SCORE = (
    "moon",
    "jack",
    "no-tricks",
    "all-pass",
    "misere-defence",
    "slam",
    "defence-cap",
    "misere-value",
    "open-misere-value",
    "nullo-value",
)


class Cause(NamedTuple):
    code: str
    words: str
    trick: Trick | None = None
    option: str | None = None
    right: Row | None = None  # the score without the slip


# A cause, with the score before penalties that it would give.
Slip = tuple[Row, Cause]


def causes_of(hand: HandReport, written: Row) -> list[Cause]:
    tally = hand.tally
    assert tally
    net = less(written, hand.penalties)
    found: dict[tuple[str, str | None], Cause] = {}
    # With nothing but a score to go on, almost any slip of some hand or other would fit.
    anchored = hand.basis in ("cards", "count") or hand.contract is not None
    for outcome, score in islice(
        scored(tally, None if anchored else net), 100 if anchored or isinstance(tally, HeartsTally) else 0
    ):
        slips = (
            _hearts_slips(hand, tally, outcome)
            if isinstance(tally, HeartsTally)
            else _slips(hand, tally, outcome, score)
        )
        for row, cause in (*slips, *(_swaps(hand, score) if anchored else ())):
            if row == net and (anchored or cause.code == "moon-missed"):
                found.setdefault((cause.code, None), cause._replace(right=added(score, hand.penalties)))
    if tally.revokers and can_score(tally.as_played(), net):
        words = f"scored as played, but under revoke={tally.rules['revoke']} the revoke changes the score"
        found["revoke-ignored", None] = Cause("revoke-ignored", words)
    for option in fitting_options(hand, written):
        name = option.partition("=")[0]
        found["other-rule", option] = Cause(
            "other-rule",
            f"it is the score under {option}, and these rules have {name}={tally.rules.written[name]}",
            option=option,
        )
    # A count that is wrong in the same way points to the tricks.
    miscounted = any(finding.code in ("wrong-tricks", "wrong-points") for finding in hand.findings)
    order = [*(["left-bower", "trick-miscredited"] if miscounted else []), *CAUSES]
    return sorted(found.values(), key=lambda cause: order.index(cause.code))


def fitting_options(hand: HandReport, written: Row) -> Iterator[str]:
    assert hand.tally
    rules = hand.tally.rules
    for option in rules.book.options:
        if option.name in _CHANGE_THE_PLAY + _CHANGE_THE_SCORE:
            settings = (f"{option.name}={value}" for value in option.usual if value != rules.written[option.name])
            yield from (setting for setting in settings if fits(hand, written, setting))


def fits(hand: HandReport, written: Row, setting: str) -> bool:
    """Whether this is the hand's score when one option is set otherwise."""
    assert hand.tally and hand.table
    try:
        rules = hand.tally.rules.but(setting)
    except RuleError:
        return False
    tally = hand.tally._replace(rules=rules)
    if setting.startswith(_CHANGE_THE_PLAY) and hand.tricks:
        again = replay_hand(hand.table._replace(rules=rules), hand.record)
        return again.basis in ("cards", "count") and again.score == written
    return not tally.unjudged and can_score(tally, less(written, hand.penalties))


def _with(row: Row, changes: dict[int, int]) -> Row:
    return tuple(changes.get(column, value) for column, value in enumerate(row))


def _swaps(hand: HandReport, score: Row) -> Iterator[Slip]:
    assert hand.tally
    whole = added(score, hand.penalties)
    for a, b in combinations(range(len(score)), 2):
        names = listed(hand.side_name(side) for side in (a, b))
        cause = Cause("swapped", f"the scores of {names} changed places")
        yield _with(score, {a: score[b], b: score[a]}), cause
        yield less(_with(whole, {a: whole[b], b: whole[a]}), hand.penalties), cause


def _hearts_slips(hand: HandReport, tally: HeartsTally, outcome: hearts.Outcome) -> Iterator[Slip]:
    names, seats = hand.names, range(len(hand.names))
    if outcome.shooter is not None:
        words = f"{names[outcome.shooter]} took all {hearts.MOON}, which is a moon (moon={tally.rules['moon']})"
        for trickless in (outcome.trickless, ()):
            yield (
                hearts.without_moon(outcome._replace(trickless=trickless), tally.rules),
                Cause("moon-missed", words),
            )
    for seat in seats:
        spoiler = next((t for t in hand.tricks if t.winner not in (None, seat) and t.cards & PENALTY_CARDS), None)
        others = listed(f"{names[s]} took {outcome.points[s]}" for s in seats if s != seat and outcome.points[s])
        took = (
            f"{hand.name(spoiler.winner)} took {show(spoiler.cards & PENALTY_CARDS)} at trick {spoiler.number}"
            if spoiler
            else others
        )
        for subtracts in (False, True) if seat != outcome.shooter and outcome.points[seat] else ():
            moon = hearts.Outcome(tuple(hearts.MOON * (s == seat) for s in seats), outcome.jack, (), subtracts)
            yield (
                tally.score(moon),
                Cause("false-moon", f"scored as a moon for {names[seat]}, but {took}", spoiler),
            )
    for trick in hand.tricks:
        winner, taken = trick.winner, hand.points_in(trick)
        if winner is None:
            continue
        jack = bool(trick.cards & JACK) and outcome.jack is not None
        emptied = (winner,) * (tally.tricks.count((winner,)) == 1)
        for seat in (seat for seat in seats if seat != winner):
            points = _with(outcome.points, {winner: outcome.points[winner] - taken, seat: outcome.points[seat] + taken})
            trickless = tuple(s for s in outcome.trickless + emptied if s != seat)
            moved = outcome._replace(points=points, jack=seat if jack else outcome.jack, trickless=trickless)
            queen = ", with Q♠," if trick.cards & QUEEN else ""
            words = f"trick {trick.number}{queen} was counted for {names[seat]}, but {names[winner]} won it"
            yield tally.score(moved), Cause("trick-miscredited", words, trick)


def _slips(hand: HandReport, tally: FiveHundredTally, outcome: Any, score: Row) -> Iterator[Slip]:
    rules = tally.rules
    bid, side, _ = outcome.contract
    yield from _recounts(hand, tally)
    if bid is None:
        return
    who, worth = hand.side_name(side), five_hundred.value(bid, rules)
    result = f"{who} {'made' if outcome.made else 'lost'} {bid.shown} with {counted(outcome.declared, 'trick')}"
    slip = "taken off" if outcome.made else "added"
    yield (
        _with(score, {side: -score[side]}),
        Cause("sign", f"{result}, and the {abs(score[side])} was {slip}"),
    )
    words = f"{who} took all ten tricks, which scores {five_hundred.SLAM}, not the {worth} of {bid.shown} (slam=on)"
    yield tally._replace(rules=rules.but("slam=off")).score(outcome), Cause("slam-missed", words)
    defenders = [other for other in range(len(score)) if other != side]
    for forgotten in (defenders, *([other] for other in defenders)):
        owed = listed(f"{score[other]} for {hand.side_name(other)}" for other in forgotten)
        yield (
            _with(score, dict.fromkeys(forgotten, 0)),
            Cause("defence-missed", f"the trick points were left out: {owed}"),
        )
    for other in ranking(rules):
        value = five_hundred.value(other, rules)
        if value != worth and not switched_off(other, rules) and score[side]:
            words = f"{value} is the table's value for {other.shown}; the contract was {bid.shown}, worth {worth}"
            yield _with(score, {side: value if score[side] > 0 else -value}), Cause("wrong-bid", words)


def _recounts(hand: HandReport, tally: FiveHundredTally) -> Iterator[Slip]:
    """The scores with some tricks given to other players."""

    def recounted(changes: dict[int, int], cause: Cause) -> Iterator[Slip]:
        tricks = tuple((changes[n],) if n in changes else takers for n, takers in enumerate(tally.tricks, 1))
        yield from ((score, cause) for _, score in islice(scored(tally._replace(tricks=tricks, counted=None)), 20))

    won = [trick for trick in hand.tricks if trick.winner is not None]
    if not won or hand.basis != "cards":
        return
    play, table = won[0].steps[0].position.play, seating(tally.rules)
    assert isinstance(play, FiveHundredPlay)
    for trick in (trick for trick in won if trick.cards & play.left_bower):
        place = play.with_bower_mistaken().winning(tuple(step.face for step in trick.steps), False)[0]
        seat = trick.steps[place].position.turn or 0
        words = (
            f"at trick {trick.number}, {show(play.left_bower)} is the left bower and a trump, so "
            f"{hand.name(trick.winner)} won it; read by its printed suit, {hand.names[seat]} would have won"
        )
        yield from recounted({trick.steps[0].position.number: seat}, Cause("left-bower", words, trick))
    # Any of a side's tricks would do, so one that was not won by following suit is named first.
    for trick in sorted(won, key=_followed):
        winner = trick.winner or 0
        alike = sum(table.side(other.winner or 0) == table.side(winner) for other in won) - 1
        for seat in (seat for seat in play.seats if seat != winner):
            taker = hand.side_name(table.side(seat))
            words = f"trick {trick.number} was counted for {taker}, but {hand.names[winner]} won it"
            words += f" (any of that side's {alike + 1} tricks would give the same)" if alike else ""
            yield from recounted({trick.steps[0].position.number: seat}, Cause("trick-miscredited", words, trick))


def _followed(trick: Trick) -> bool:
    led = trick.steps[1].position.led
    return any(step.position.turn == trick.winner and step.face.cards & led for step in trick.steps)
