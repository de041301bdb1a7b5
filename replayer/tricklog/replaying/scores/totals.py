"""Add a hand to the ledger's totals, and judge the total that the table wrote."""

from contextlib import suppress

from tricklog.engine.seating import Progress, Row, Seats
from tricklog.record.findings import Fault, Finding, fact, finding
from tricklog.record.lines import Line
from tricklog.record.numbers import number_row
from tricklog.record.players import Seat
from tricklog.replaying.report import HandReport, Ledger, Standing
from tricklog.replaying.scores.ending import progress_after, resolved

_MOST_BOOKS = 64  # each ruling without a Total doubles what the running total may be, so only the likeliest are kept


def progress(ledger: Ledger) -> Progress:
    """How the game stands, given that another hand follows."""
    return resolved(ledger.answers, more_hands=True)


def barred(ledger: Ledger) -> Seats:
    """Who is out of the bidding for good."""
    return tuple([seat for side in progress(ledger).out for seat in ledger.rules.seating.members(side)])


def booked(ledger: Ledger, hand: HandReport) -> Ledger:
    """The ledger after a hand that has just been replayed. This also gives the hand's report its totals."""
    before = progress(ledger)
    written = _written_total(ledger, hand)
    due = _totals_due(ledger, hand)
    totals = ledger.rules.total(ledger.totals, hand.score) if hand.score else ledger.totals
    known = _known_totals(ledger, hand, written)

    findings = list(hand.findings)
    if written and written not in due:
        findings += _misadded(ledger, hand, written, due, totals)
    if before.over and not ledger.overrun:
        what = fact("played-after-end", hand=ledger.standing.hand, totals=ledger.standing.best_totals)
        findings.append(finding(what, hand.record.lines[0].span()))

    hand.findings = [found._replace(hand=hand.number) for found in findings]
    hand.total = totals
    hand.written_total = written
    hand.total_due = written if written in due else next(iter(due), None)
    hand.counted = not before.over
    return ledger._replace(
        totals=totals,
        known=known,
        books=(written,) if written else due,
        standing=ledger.standing if before.over else Standing(hand.number, totals, known or totals),
        answers=frozenset(_answers_after(before, hand, known)),
        place=ledger.place + 1,
        number=hand.number + 1,
        after_gap=ledger.after_gap and not written,
        dealer=_next_dealer(hand),
        overrun=before.over,
        misdeal_penalties=None,
    )


def _written_total(ledger: Ledger, hand: HandReport) -> Row | None:
    if line := hand.record.first("Total"):
        with suppress(Fault):  # the hand's own replay has reported it
            return number_row(line, len(ledger.totals))
    return None


def _known_totals(ledger: Ledger, hand: HandReport, written: Row | None) -> Row | None:
    """The sum of the scores. Where one is missing, only a written total can say."""
    if not (ledger.known and hand.score) or (ledger.after_gap and written):
        return written
    return ledger.rules.total(ledger.known, hand.score)


def _misadded(ledger: Ledger, hand: HandReport, written: Row, due: tuple[Row, ...], right: Row) -> list[Finding]:
    """The finding for a total that is not the one due. With no Score line, the step has been judged as the score."""
    if not due or not hand.record.first("Score") or ledger.after_gap:
        return []
    begins_mid_game = ledger.place == 0 and hand.number != 1 and not ledger.start
    return [wrong_total(hand.record.all("Total")[0], written, due[0], right, carried_in=begins_mid_game)]


def _answers_after(before: Progress, hand: HandReport, known: Row | None) -> set[Progress]:
    if before.over:
        return {before}
    if not known:
        return {Progress(out=before.out, undecided=True)}
    if before.undecided:
        before = before._replace(undecided=False)
    return progress_after(before, hand, hand.score, known)


def _next_dealer(hand: HandReport) -> Seat | None:
    # A first caller out of turn may mean that the deal skipped a seat, so the next dealer is in doubt.
    doubted = any(found.code == "bid-out-of-turn" for found in hand.findings) and not hand.record.first("Dealer")
    if hand.dealer is None or doubted:
        return None
    return hand.dealer if hand.rules.deals_again(hand.declared) else hand.rules.seating.left(hand.dealer)


def _totals_due(ledger: Ledger, hand: HandReport) -> tuple[Row, ...]:
    """What the written total may rightly be, the likeliest first. After a ruling it may follow either score."""
    scores = [hand.written, hand.score] if hand.basis == "ruling" else [hand.written or hand.score]
    totals = [ledger.rules.total(book, score) for score in scores if score for book in ledger.books]
    return tuple(dict.fromkeys(totals))[:_MOST_BOOKS]


def wrong_total(line: Line, written: Row, due: Row, right: Row, carried_in: bool = False) -> Finding:
    hint = None
    if written == right:
        hint = fact("earlier-slip")
    elif carried_in:
        hint = fact("carried-in")
    return finding(fact("wrong-total", due=due, written=written), line.span(), hint=hint)
