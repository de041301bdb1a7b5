"""Settle a hand's score from the deepest part of its record, and judge what the table wrote."""

from collections.abc import Iterator
from typing import Any

from tricklog.engine.hearts.score import MOON
from tricklog.engine.seating import Row, added, less
from tricklog.record.findings import Fault
from tricklog.record.lines import Line
from tricklog.record.words import listed, row
from tricklog.replay.header import number_row
from tricklog.replay.impossible import IMPOSSIBLE
from tricklog.replay.report import Tally
from tricklog.replay.scene import Scene

_COUNTS = (("Tricks", "counted"), ("Points", "points"), ("Jack", "jack"))


def scored(tally: Tally, like: Row | None = None) -> Iterator[tuple[Any, Row]]:
    """Each outcome that fits, with its score before penalties."""
    game: Any = tally
    for outcome in game.outcomes(like):
        yield outcome, game.score(outcome)


def can_score(tally: Tally, score: Row) -> bool:
    return any(found == score for _, found in scored(tally, score))


def only_score(tally: Tally) -> Row | None:
    """The score, if every outcome that fits gives the same one."""
    if tally.unjudged:
        return None
    first = None
    for _, score in scored(tally):
        if first and score != first:
            return None
        first = score
    return first


def settle(scene: Scene, tally: Tally) -> None:
    hand = scene.hand
    hand.penalties = _penalties(scene)
    has_cards = bool(hand.tricks or (hand.end and hand.claimer is not None))
    by_cards = has_cards and only_score(tally.readings()[0]) is not None
    tally, rejected = _with_counts(scene, tally, has_cards, by_cards)

    candidates = _written(scene)
    tally, worked_out = _reading(tally, [less(written, hand.penalties) for written in candidates])
    hand.tally = tally
    if worked_out:
        hand.score, hand.basis = added(worked_out, hand.penalties), "cards" if by_cards else "count"
    ruled = scene.row("Ruling")
    hand.written = next((score for score in candidates if score in (hand.score, ruled)), next(iter(candidates), None))

    ruling = scene.one("Ruling")
    if ruling and not (ruled or candidates or scene.one("Total")):
        raise Fault("syntax", "there is no written score for this ruling to uphold", ruling.span(), "add a Score line")
    if not ruling and hand.written and hand.written != hand.score and not tally.unjudged:
        _judge(scene, tally, hand.written, has_cards, rejected)
    if ruling and (ruled or hand.written):
        hand.score, hand.basis = ruled or hand.written, "ruling"
    elif hand.score is None and hand.written:
        hand.score, hand.basis = hand.written, "written"
    elif hand.score is None and not rejected and not any(map(scene.has, IMPOSSIBLE)):
        _unfinished(scene, tally)


def _penalties(scene: Scene) -> Row:
    points = [0] * scene.seating.sides
    for line in scene.all("Penalty"):
        points[scene.seating.side(scene.player(line))] += number_row(line, 1)[0] * (1 if scene.is_hearts else -1)
    return tuple(points)


def _written(scene: Scene) -> list[Row]:
    """The written score: the Score line, else the step from what the last total may have been."""
    score, total = scene.row("Score"), scene.row("Total")
    return [score] if score else [less(total, book) for book in scene.table.books] if total else []


def _reading(tally: Tally, written: list[Row]) -> tuple[Tally, Row | None]:
    """The tally as the written score shows it, where the rules leave a choice, and its score."""
    readings = [(reading, only_score(reading)) for reading in tally.readings()]
    if len(readings) == 1:
        return readings[0]
    settled = [(reading, score) for reading, score in readings if score]
    if len(settled) < len(readings):
        return tally, None
    return min(settled, key=lambda pair: min((sum(map(abs, less(pair[1], w))) for w in written), default=0))


def _with_counts(scene: Scene, tally: Tally, has_cards: bool, by_cards: bool) -> tuple[Tally, dict[str, Any]]:
    """The tally with each count line that fits, and the counts that do not."""
    rejected: dict[str, Any] = {}
    for keyword, field in _COUNTS:
        line = scene.one(keyword)
        if line is None:
            continue
        count: Any = (scene.named(line),) if keyword == "Jack" else scene.row(keyword)
        fits = keyword != "Jack" or count[0] in getattr(tally, field)
        trial = tally._replace(**{field: count})
        if fits and next(trial.outcomes(), None):
            tally = trial
            continue
        if not _same_slip(tally, keyword, count, rejected):
            in_itself = not next(tally.without_cards()._replace(**{field: count}).outcomes(), None)
            if by_cards or (has_cards and not in_itself):
                code = "wrong-tricks" if keyword == "Tricks" else "wrong-points"
                scene.report(code, _count_message(scene, tally, keyword, count), line.span())
            elif not scene.one("Ruling") and not rejected:
                scene.report("impossible-score", _impossible_count(scene, keyword, count), line.span())
        rejected[field] = count
    return tally, rejected


def _same_slip(tally: Any, keyword: str, count: Row, rejected: dict[str, Any]) -> bool:
    """Whether a wrong count of points is what the tricks counted to the wrong player would bring."""
    if keyword != "Points" or "counted" not in rejected:
        return bool(rejected) and keyword == "Jack"
    tricks = [written - tally.tricks.count((seat,)) for seat, written in enumerate(rejected["counted"])]
    points = less(count, next(tally.outcomes()).points)
    return all(change * moved > 0 for change, moved in zip(points, tricks, strict=True) if change)


def _count_message(scene: Scene, tally: Any, keyword: str, count: Row) -> str:
    names = scene.hand.names
    if keyword == "Jack":
        return f"the cards give J♦ to {listed((names[seat] for seat in tally.jack), 'or')}, not to {names[count[0]]}"
    outcomes = [outcome for outcome, _ in zip(tally.outcomes(), range(50), strict=False)]
    if keyword == "Points":
        rows = {outcome.points for outcome in outcomes}
    elif scene.is_hearts:
        played = tally.tricks[: tally.stops_at]
        certain = all(len(takers) == 1 for takers in played)
        rows = {tuple(played.count((seat,)) for seat in scene.seating.seats)} if certain else set()
    else:
        rows = {outcome.tricks if len(count) > 1 else (outcome.declared,) for outcome in outcomes}
    if len(rows) == 1:
        return f"the cards give {keyword.lower()} of {row(rows.pop())}, not {row(count)}"
    return f"the cards that are recorded rule out {keyword.lower()} of {row(count)}"


def _impossible_count(scene: Scene, keyword: str, count: Row) -> str:
    if keyword == "Jack":
        return f"{scene.hand.names[count[0]]} took no trick, and so cannot have taken J♦"
    if keyword == "Points":
        return f"no hand gives points of {row(count)}: {_why_not_hearts(count) or 'they do not fit the tricks'}"
    return f"no hand under these rules gives tricks of {row(count)}" + f", which come to {sum(count)}" * (
        len(count) > 1
    )


def _why_not_hearts(points: Row) -> str | None:
    if sum(points) != MOON:
        return f"they come to {sum(points)}, and a hand has {MOON}"
    return "nobody has the 13 for Q♠" if max(points) < 13 else "one is below nought" if min(points) < 0 else None


def _judge(scene: Scene, tally: Any, written: Row, has_cards: bool, rejected: dict[str, Any]) -> None:
    """Report a written score that is not the one worked out, unless it follows from a count already reported."""
    hand = scene.hand
    net = less(written, hand.penalties)
    if rejected and (hand.score is None or any(tally.score(o) == net for o in tally.miscounted(**rejected))):
        return
    if hand.score is None and can_score(tally, net):
        return
    line = scene.one("Score")
    if line is None and scene.table.after_gap:
        hand.written = None
        return
    said = f"the score {row(written)}" if line else f"the step of {row(written)} between the totals"
    code = "wrong-score" if line else "wrong-total"
    if hand.score:
        source = (
            "the cards" if hand.basis == "cards" else "the count" if tally.counted or scene.is_hearts else "the bids"
        )
        after = ", after the revoke," if tally.revokers and scene.rules["revoke"] != "none" else ""
        message = f"{said} is wrong: {source}{after} give{'s' * (source == 'the count')} {row(hand.score)}"
    elif has_cards and can_score(tally.without_cards(), net):
        message = f"the cards that are recorded rule out {said}"
    else:
        code, message = "impossible-score", f"no hand {_conditions(scene, tally)} gives {said}"
        plain = scene.is_hearts and not (scene.rules["jack"] or scene.rules["no-tricks"] or tally.revokers)
        if plain and (reason := _why_not_hearts(net)):
            message += f": {reason}"
    stopped = hand.end and not hand.end.over and hand.contract and hand.contract.avoids_tricks and hand.claimer is None
    advice = "if play went on unrecorded, add a Tricks line" if stopped and not tally.counted else None
    scene.report(code, message, (line or scene.all("Total")[0]).span(), help=advice)


def _conditions(scene: Scene, tally: Tally) -> str:
    contract = scene.hand.contract
    if contract and contract.bid and contract.side is not None:
        return f"of {contract.bid.shown} by {scene.hand.side_name(contract.side)}" + " with these tricks" * bool(
            tally.counted
        )
    return "with this count" if tally.counted else "under these rules"


def _unfinished(scene: Scene, tally: Tally) -> None:
    hand = scene.hand
    last: Line = hand.record.lines[-1]
    if tally.unjudged:
        reason, advice = (
            "too little is known to work out correct play after the revoke",
            "add a Score or Ruling line",
        )
    elif not scene.is_hearts and hand.contract is None:
        reason, advice = "it has no contract and no score", "add a Contract or a Score line"
    elif scene.one("Total"):
        reason, advice = "the total before it is not known", "add a Score line"
    elif scene.is_hearts and scene.one("Points") and (scene.rules["jack"] or scene.rules["no-tricks"]):
        reason, advice = "the points do not show who has the bonus", "add a Jack, Tricks or Score line"
    else:
        reason, advice = "nothing in it settles the score", None
    scene.report("unfinished-hand", f"this hand is not scored: {reason}", last.span(), help=advice)
