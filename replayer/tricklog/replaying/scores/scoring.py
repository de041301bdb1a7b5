"""Settle a hand's score from the deepest part of its record, and judge what the table wrote."""

from typing import NamedTuple

from tricklog.engine.seating import Row, added, less
from tricklog.engine.tally import Tally
from tricklog.record.findings import IMPOSSIBLE, Fact, Fault, Finding, fact, finding
from tricklog.record.lines import Hand
from tricklog.record.numbers import number_row
from tricklog.replaying.cards.steps import Step
from tricklog.replaying.cards.tricks import TricksPlayed
from tricklog.replaying.lines import HandLines
from tricklog.replaying.report import Basis, Ledger
from tricklog.replaying.scores.counts import Counted, read_counts
from tricklog.replaying.scores.equity import with_equity


class Scored(NamedTuple):
    tally: Tally
    score: Row | None
    basis: Basis | None
    written: Row | None
    penalties: Row
    best_line: tuple[Step, ...]
    findings: list[Finding]


def settle(lines: HandLines, ledger: Ledger, played: TricksPlayed) -> Scored:
    """The score is the first there is of: the ruling, the cards, the count, and what was written."""
    tally, best_line, findings = with_equity(lines, ledger, played, _tally(lines, ledger, played))
    by_cards = played.has_cards and tally.readings()[0].only_score is not None
    counted = read_counts(lines, tally, played.has_cards, by_cards)
    penalties, ruled = penalties_in(lines.record, ledger), lines.row("Ruling")
    candidates = _written(lines, ledger, counted.tally, penalties)
    tally = _reading(counted.tally, [less(written, penalties) for written in candidates])
    score = tally.only_score and added(tally.only_score, penalties)
    written = next((own for own in candidates if own in (score, ruled)), next(iter(candidates), None))
    basis: Basis = "cards" if by_cards else "count"
    scored = Scored(tally, score, basis if score else None, written, penalties, best_line, findings + counted.findings)

    if ruling := lines.one("Ruling"):
        if ruled or written:
            return scored._replace(score=ruled or written, basis="ruling")
        if not lines.has("Total"):
            raise Fault(
                "syntax", "there is no written score for this ruling to uphold", ruling.span(), "add a Score line"
            )
    if ledger.after_gap and not lines.has("Score") and written and not tally.can_score(less(written, penalties)):
        scored, written = scored._replace(written=None), None  # the step may take in the missing hands
    if written and not score and (tally.unjudged or tally.denies(less(written, penalties))):
        return _until_a_ruling(lines, scored, written)
    if written and _is_wrong(scored, less(written, penalties), counted):
        scored = scored._replace(findings=[*scored.findings, _wrong_score(lines, played, scored, written)])
    if score or scored.written:
        return scored if score else scored._replace(score=written, basis="written")
    told = any(
        found.code in IMPOSSIBLE or found.what.case == "not-solved/revoke" for found in played.findings + findings
    )
    if told or counted.rejected:
        return scored
    unfinished = finding(_unfinished(lines, played, tally), lines.record.lines[-1].span())
    return scored._replace(findings=[*scored.findings, unfinished])


def _tally(lines: HandLines, ledger: Ledger, played: TricksPlayed) -> Tally:
    revokers = {lines.named(line) for line in lines.all("Revoke")} | played.revokers(lines)
    totals = ledger.known or lines.rules.without_totals(ledger.totals, lines.row("Score"))[1]
    return played.state.tally(totals, tuple(sorted(set(map(lines.rules.seating.side, revokers)))))


def penalties_in(record: Hand, ledger: Ledger) -> Row:
    """Each side's penalties in this hand, with those of any misdeal just before it."""
    rules = ledger.rules
    points = list(ledger.misdeal_penalties or [0] * rules.seating.sides)
    for line in record.all("Penalty"):
        side = rules.seating.side(ledger.roster.seat(line.player or "", line))
        points[side] += rules.penalty_sign * number_row(line, 1)[0]
    return tuple(points)


def _written(lines: HandLines, ledger: Ledger, tally: Tally, penalties: Row) -> list[Row]:
    """The written score: the Score line, else the step from what the last total may have been."""
    score, total = lines.row("Score"), lines.row("Total")
    if score or not total:
        return [score] if score else []
    found = []
    for book in ledger.books:
        # Where a total can drop, several scores lead to it.
        steps = lines.rules.steps(book, total)
        found += [own for own in steps if len(steps) > 1 and tally.can_score(less(own, penalties))] or steps[:1]
    return found


def _reading(tally: Tally, written: list[Row]) -> Tally:
    """The tally as the written score shows it, where the rules leave a choice and nothing else is open."""
    readings = tally.readings()
    if len(readings) == 1 or not all(reading.only_score for reading in readings):
        return tally
    return min(
        readings, key=lambda own: min((sum(map(abs, less(own.only_score or (), w))) for w in written), default=0)
    )


def _until_a_ruling(lines: HandLines, scored: Scored, written: Row) -> Scored:
    """After a revoke that leaves the score open, the written one serves, less what the rules deny the offenders."""
    tally, line, findings = scored.tally, lines.one("Score") or lines.all("Total")[0], list(scored.findings)
    net = less(written, scored.penalties)
    if tally.denies(net):
        offenders = [lines.side_name(side) for side in tally.revokers if net[side] != tally.within_the_rules(net)[side]]
        said = fact("said/score" if line.keyword == "Score" else "said/step", row=written)
        found = finding(fact("wrong-score/revoker", said=said, offenders=offenders), line.span())
        findings.append(found if line.keyword == "Score" else found._replace(code="wrong-total"))
    if not any(found.code == "not-solved" for found in findings):
        findings.append(finding(fact("needs-ruling"), line.span()))
    return scored._replace(
        score=added(tally.within_the_rules(net), scored.penalties), basis="interim", findings=findings
    )


def _is_wrong(scored: Scored, net: Row, counted: Counted) -> bool:
    """Whether a written score calls for a finding of its own. One that follows from a rejected count does not."""
    tally = scored.tally
    if net == tally.only_score:
        return False
    if scored.score is None:
        return not counted.rejected and not tally.can_score(net)
    return not (counted.rejected and net in tally.miscounted(counted.rejected))


def _wrong_score(lines: HandLines, played: TricksPlayed, scored: Scored, written: Row) -> Finding:
    state, tally, line = played.state, scored.tally, lines.one("Score")
    said, net = fact("said/score" if line else "said/step", row=written), less(written, scored.penalties)
    if scored.score:
        source = "bids" if scored.basis == "count" and state.contract and not tally.counted else scored.basis
        after = fact("after-revoke") if tally.revokers and lines.rules.options.revoke != "none" else ""
        what = fact(f"wrong-score/{source}", said=said, after=after, right=scored.score)
    elif played.has_cards and tally.without_cards().can_score(net):
        what = fact("wrong-score/ruled-out", said=said)
    else:
        what = fact(
            "impossible-score", said=said, hand=_kind_of_hand(lines, played, tally), why=tally.why_not(None, net) or ""
        )
    stopped = played.opening and state.phase == "play" and state.contract and state.contract.avoids_tricks
    found = finding(
        what, (line or lines.all("Total")[0]).span(), hint=fact("played-on") if stopped and not tally.counted else None
    )
    return found._replace(code="wrong-total") if found.code == "wrong-score" and not line else found


def _kind_of_hand(lines: HandLines, played: TricksPlayed, tally: Tally) -> Fact:
    contract = played.state.contract
    if contract and contract.bid and contract.side is not None:
        case = "hand/contract-counted" if tally.counted else "hand/contract"
        return fact(case, bid=contract.bid, side=" & ".join(map(lines.side_name, contract.sides)))
    return fact("hand/counted" if tally.counted else "hand/any")


def _unfinished(lines: HandLines, played: TricksPlayed, tally: Tally) -> Fact:
    if tally.unjudged:
        return fact("unfinished-hand/revoke")
    if lines.rules.has_contracts and played.state.contract is None:
        return fact("unfinished-hand/contract")
    if lines.has("Total"):
        return fact("unfinished-hand/total")
    if len(played.state.partners) > 1 and (tally.counted or not played.state.tricks_left):
        return fact("unfinished-hand/partner")
    return fact("unfinished-hand/bonus" if lines.has("Points") else "unfinished-hand")
