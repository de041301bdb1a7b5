"""What one hand passes to the next: numbers, the dealer, substitutes, totals and the end of the game."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from tricklog.engine.options import Rules
from tricklog.engine.seating import Progress, Row, added, leading
from tricklog.record.findings import Fault, Finding, finding
from tricklog.record.lines import Hand, Line
from tricklog.record.players import Roster, split_names
from tricklog.record.words import listed, row
from tricklog.replay.ending import opening_progress, progress_after, resolved
from tricklog.replay.hand import replay_hand
from tricklog.replay.header import check_said_once, number_row
from tricklog.replay.report import HandReport, Report, Table


def unreadable(lines: Iterable[Line]) -> list[Finding]:
    return [line.at.fault for line in lines if line.at.fault]


@contextmanager
def reporting(findings: list[Finding]) -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        findings.append(fault.finding)


def _without_totals(rules: Rules, record: Hand, totals: Row) -> tuple[Rules, Row]:
    """For a hand whose opening totals are not known: rules and totals that take the written score's word for them."""
    if rules.get("moon") == "auto":
        return rules.but("moon=choice"), totals
    line = record.first("Score")
    with suppress(Fault):
        if line and rules.get("defence-cap"):
            return rules, tuple(rules["defence-cap"] - points for points in number_row(line, len(totals)))
    return rules, totals


class Ledger:
    def __init__(self, report: Report, rules: Rules) -> None:
        self.report = report
        self.rules = rules
        self.roster = Roster(report.players)
        self.totals = report.totals = report.best_totals = report.start
        self.books: tuple[Row, ...] = (report.start,)
        # The true totals, as best they are known: after a hand with no score, only a written total restores them.
        self.known: Row | None = report.start
        self.due: int | None = None  # the number of the next hand
        self.due_but_for_a_slip: int | None = None
        self.after_gap = False
        report.progress = opening_progress(report.start, rules)

    def run(self) -> None:
        game = self.report.game
        for record in game.hands:
            findings = unreadable(record.lines)
            self._check_number(record, findings)
            with reporting(findings):
                self._substitute(record)
            hand = self._hand(record, findings)
            if hand:
                self._enter(hand, is_last=record is game.hands[-1])
                findings = hand.findings
            findings[:] = [found._replace(hand=record.number) for found in findings]
            self.report.findings += findings
        with reporting(self.report.findings):
            check_said_once(game.footer)
            self._final()
            self._winner()

    def _check_number(self, record: Hand, findings: list[Finding]) -> None:
        jumps = self.due not in (None, record.number)
        if jumps:
            self.report.next_dealer = None
            self.after_gap = True
            if record.number != self.due_but_for_a_slip:
                message = f"hand {record.number} stands where hand {self.due} was due"
                findings.append(finding("out-of-order", message, record.lines[0].span()))
        self.due_but_for_a_slip = self.due + 1 if jumps and self.due is not None else None
        self.due = record.number + 1

    def _substitute(self, record: Hand) -> None:
        for line in record.lines:
            if line.keyword == "Substitute":
                self.roster.seat_newcomer(line.value, self.roster.seat(line.player or "", line), line.span(0))

    def _hand(self, record: Hand, findings: list[Finding]) -> HandReport | None:
        report = self.report
        keywords = {line.keyword for line in record.lines}
        if "Misdeal" in keywords or ("Unreadable" in keywords and any(line.role == "Misdeal" for line in record.lines)):
            self.due = record.number
            if line := record.first("Dealer"):
                with reporting(findings):
                    report.next_dealer = self.roster.seat(line.value, line)
            return None
        if "Unreadable" in keywords or any(found.severity == "error" for found in findings):
            hand = HandReport(record.number, record, tuple(self.roster.names))
        else:
            barred = tuple(seat for side in report.progress.out for seat in report.seating.members(side))
            rules, totals = (self.rules, self.known) if self.known else _without_totals(self.rules, record, self.totals)
            table = Table(
                rules, report.seating, self.roster, totals, self.books, self.after_gap, report.next_dealer, barred
            )
            hand = replay_hand(table, record)
        hand.findings += findings
        # A first caller out of turn may mean that the deal skipped a seat, so the next dealer is in doubt.
        doubted = "Dealer" not in keywords and any(found.code == "bid-out-of-turn" for found in hand.findings)
        report.next_dealer = None if hand.dealer is None or doubted else report.seating.left(hand.dealer)
        return hand

    def _enter(self, hand: HandReport, is_last: bool) -> None:
        report, skipped = self.report, self.after_gap
        self._check_total(hand)
        hand.total = self.totals = added(self.totals, hand.score) if hand.score else self.totals
        summed = added(self.known, hand.score) if self.known and hand.score else None
        self.known = (hand.written_total or summed) if skipped or not summed else summed
        if report.progress.over:
            hand.counted = False
            if report.hands[-1].counted:
                message = f"the game was over after hand {report.ended_at}, at {row(report.best_totals)}"
                hand.findings.append(finding("played-after-end", message, hand.record.lines[0].span()))
        else:
            report.totals, report.best_totals = self.totals, self.known or self.totals
            self._progress(hand, is_last)
        report.hands.append(hand)

    def _progress(self, hand: HandReport, is_last: bool) -> None:
        report = self.report
        claimed: tuple[int, ...] = ()
        with suppress(Fault):
            claimed = self._claimed() if is_last else ()
        if self.known:
            answers = progress_after(
                report.progress._replace(undecided=False), hand, hand.score, self.known, self.rules, claimed
            )
            report.progress = resolved(answers, more_hands=not is_last)
        else:
            report.progress = Progress(out=report.progress.out, undecided=True)
        report.ended_at = hand.number if report.progress.over else None

    def _check_total(self, hand: HandReport) -> None:
        ruled = hand.score if hand.basis == "ruling" else None
        steps = dict.fromkeys(score for score in (hand.written, ruled) if score) or filter(None, [hand.score])
        # Each ruling without a Total doubles the readings, so only the likeliest are kept.
        due = tuple(dict.fromkeys(added(book, step) for step in steps for book in self.books))[:64]
        hand.total_due = next(iter(due), None)
        line = hand.record.first("Total")
        self.books = due
        if line is None:
            return
        with suppress(Fault):  # the hand's own replay has reported it
            total = hand.written_total = number_row(line, self.report.seating.sides)
            if total in due:
                hand.total_due = total
            elif due and hand.record.first("Score") and not self.after_gap:
                hand.findings.append(self._wrong_total(line, total, due[0], added(self.totals, hand.score or total)))
            self.books, self.after_gap = (total,), False

    def _wrong_total(self, line: Line, written: Row, due: Row, right: Row) -> Finding:
        advice = None
        if written == right:
            advice = "this total is the right one: the slip is in an earlier line"
        elif not self.report.hands and self.due != 2 and not self.report.game.first("Start"):
            advice = "if totals were carried in from earlier hands, add a Start line"
        message = f"the scores as written add up to {row(due)}, not {row(written)}"
        return finding("wrong-total", message, line.span(), help=advice)

    def _final(self) -> None:
        report, line = self.report, self.report.game.first("Final")
        if line is None:
            return
        report.final = number_row(line, report.seating.sides)
        if not report.hands:
            report.totals = report.best_totals = report.final
        elif self.books and report.final not in self.books and not self.after_gap:
            # Where play went on after the end, Final may be the totals at the end.
            at_end = [hand for hand in report.hands if hand.counted][-1]
            if at_end is report.hands[-1] or report.final not in (at_end.written_total, at_end.total_due):
                report.final_due = self.books[0]
                report.findings.append(self._wrong_total(line, report.final, self.books[0], report.totals))
        if not report.progress.over:
            if self.after_gap or not self.known:
                self.known = report.best_totals = report.final
            report.progress = Progress(True, leading(report.best_totals, self.rules, report.progress.out))

    def _claimed(self) -> tuple[int, ...]:
        line = self.report.game.first("Winner")
        if line is None:
            return ()
        return tuple(sorted({self.report.seating.side(self.roster.seat(n, line)) for n in split_names(line.text)}))

    def _winner(self) -> None:
        report, line = self.report, self.report.game.first("Winner")
        report.claimed = self._claimed()
        in_doubt = not report.progress.over and (self.after_gap or not self.known)
        final_unread = any(other.keyword == "Unreadable" for other in report.game.footer)
        if line is None or report.claimed == report.progress.winners or in_doubt or final_unread:
            return
        if report.winners:
            message = f"the game was won by {listed(report.winners)}, at {row(report.best_totals)}"
            report.findings.append(finding("wrong-winner", message, line.span(), help="tricklog audit shows why"))
        else:
            report.findings.append(
                finding("wrong-winner", f"the game is not over at {row(report.best_totals)}", line.span())
            )
