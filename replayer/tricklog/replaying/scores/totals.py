"""Add a hand to the ledger's totals, and judge the total that the table wrote."""

from contextlib import suppress

from tricklog.engine.seating import Progress, Row, Seats
from tricklog.record.findings import Fault, Finding, fact, finding
from tricklog.record.lines import Line
from tricklog.record.numbers import number_row
from tricklog.record.players import Seat
from tricklog.replaying.report import HandReport, Ledger, Standing
from tricklog.replaying.scores.ending import progress_after, resolved


def progress(ledger: Ledger) -> Progress:
    """How the game stands, given that another hand follows."""
    return resolved(ledger.answers, more_hands=True)


def barred(ledger: Ledger) -> Seats:
    """Who is out of the bidding for good."""
    return tuple([seat for side in progress(ledger).out for seat in ledger.rules.seating.members(side)])


def booked(ledger: Ledger, hand: HandReport) -> Ledger:
    """The ledger after a hand that has just been replayed. This also gives the hand's report its totals."""
    before, line, written, findings = progress(ledger), hand.record.first("Total"), None, list(hand.findings)
    if line:
        with suppress(Fault):  # the hand's own replay has reported it
            written = number_row(line, len(ledger.totals))
    due, totals = (
        _totals_due(ledger, hand),
        ledger.rules.total(ledger.totals, hand.score) if hand.score else ledger.totals,
    )
    if line and written and due and written not in due and hand.record.first("Score") and not ledger.after_gap:
        findings.append(
            wrong_total(
                line, written, due[0], totals, carried_in=not ledger.place and hand.number != 1 and not ledger.start
            )
        )

    summed = ledger.rules.total(ledger.known, hand.score) if ledger.known and hand.score else None
    known = (written or summed) if ledger.after_gap or not summed else summed
    standing, answers = ledger.standing, {before}
    if not before.over:
        standing, answers = Standing(hand.number, totals, known or totals), {Progress(out=before.out, undecided=True)}
        if known:
            answers = progress_after(
                before._replace(undecided=False) if before.undecided else before, hand, hand.score, known
            )
    elif not ledger.overrun:
        what = fact("played-after-end", hand=standing.hand, totals=standing.best_totals)
        findings.append(finding(what, hand.record.lines[0].span()))
    after = ledger._replace(
        totals=totals,
        known=known,
        books=(written,) if written else due,
        standing=standing,
        answers=frozenset(answers),
        place=ledger.place + 1,
        number=hand.number + 1,
        after_gap=ledger.after_gap and not written,
        dealer=_next_dealer(hand),
        overrun=before.over,
        misdeal_penalties=None,
    )
    hand.findings = [found._replace(hand=hand.number) for found in findings]
    hand.total, hand.written_total, hand.counted = totals, written, not before.over
    hand.total_due = written if written in due else next(iter(due), None)
    return after


def _next_dealer(hand: HandReport) -> Seat | None:
    # A first caller out of turn may mean that the deal skipped a seat, so the next dealer is in doubt.
    doubted = any(found.code == "bid-out-of-turn" for found in hand.findings) and not hand.record.first("Dealer")
    if hand.dealer is None or doubted:
        return None
    return hand.dealer if hand.rules.deals_again(hand.declared) else hand.rules.seating.left(hand.dealer)


def _totals_due(ledger: Ledger, hand: HandReport) -> tuple[Row, ...]:
    """What the written total may rightly be, the likeliest first. After a ruling it may follow either score."""
    scores = [hand.written, hand.score] if hand.basis == "ruling" else [hand.written or hand.score]
    # Each ruling without a Total doubles the readings, so only the likeliest are kept.
    return tuple(
        dict.fromkeys([ledger.rules.total(book, score) for score in scores if score for book in ledger.books])
    )[:64]


def wrong_total(line: Line, written: Row, due: Row, right: Row, carried_in: bool = False) -> Finding:
    hint = fact("earlier-slip") if written == right else fact("carried-in") if carried_in else None
    return finding(fact("wrong-total", due=due, written=written), line.span(), hint=hint)
