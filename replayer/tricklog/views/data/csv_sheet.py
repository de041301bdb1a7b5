"""Records as a CSV score sheet that reads back with the same scores."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from tricklog.formats.files import FileError
from tricklog.formats.sheets.cells import FORMULA_STARTS
from tricklog.formats.sheets.headings import Column, meaning, plain_meaning
from tricklog.formats.sheets.tables import TAG_ROWS
from tricklog.formats.tgn.write import line_text
from tricklog.record.lines import Item, Line
from tricklog.record.words import harmless, listed
from tricklog.replaying.report import HandReport, Report

_KEPT_AS_NOTATION = ("Misdeal", "Substitute", "Penalty", "Ruling")
_LEFT_OUT = {
    "cards": ("Deal", "Kitty", "Pass", "Discard", "Call", "Held", "Trick", "Joker", "Claim"),
    "auctions": ("Bids",),
    "dealers": ("Dealer",),
    "remarks": ("Remark",),
}


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """Text that a spreadsheet would take for a formula gets an apostrophe, which keeps it text."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        ["'" * cell.startswith(FORMULA_STARTS) + harmless(cell) if isinstance(cell, str) else cell for cell in row]
        for row in rows
    )
    return text.getvalue()


def sheet_text(reports: Iterable[Report], notes: dict[str, None]) -> Iterator[str]:
    """What the sheet cannot hold is added to `notes`."""
    lost: dict[str, None] = {}
    yield "\ufeff"  # without it Excel misreads accents
    for index, report in enumerate(reports):
        game = report.game
        if not report.rules:
            raise FileError(
                f"{game.file}: game {game.number} cannot be replayed, so nothing was written; tricklog check shows why"
            )
        lost |= dict.fromkeys(what for line in game.lines() for what in _lost(line))
        if any(hand.basis in ("cards", "count") and hand.written not in (None, hand.score) for hand in report.hands):
            notes["wrong scores are copied as written, and the sheet may not show them to be wrong"] = None
        yield csv_text([*([[]] if index else []), *_rows(report)])
    if lost:
        notes[f"a score sheet cannot hold the record's {listed(lost)}"] = None


def _lost(line: Line) -> Iterator[str]:
    yield from (what for what, keywords in _LEFT_OUT.items() if line.keyword in keywords)
    if line.comments or any(item.comments or item.mark or item.variations for item in line.items):
        yield "annotations"
    if line.keyword == "Unreadable":
        yield "unreadable lines"
    if line.keyword == "Tag" and (line.name or "").title() not in TAG_ROWS:
        yield f"{line.name} tag"


def _rows(report: Report) -> Iterator[Sequence[object]]:
    game, sides = report.game, report.side_names
    rules, winner = game.first("Rules"), game.first("Winner")
    yield ["Game", game.title]
    yield from ([name, value] for name, value in game.tags.items() if name in TAG_ROWS and value)
    yield from [["Rules", rules.text]] if rules and rules.text else []
    # A name that is also a word for a heading must be known for a name.
    if any(plain_meaning(name) or meaning(f"{name} score") != Column("score", name) for name in sides):
        yield ["Players", ", ".join(report.players)]
    bids = ["Bidder", "Bid", "Tricks"] if report.rules and report.rules.has_contracts else []
    totals = any(hand.written_total for hand in report.hands)
    yield ["Hand", *bids, *(f"{side} score" for side in sides), *(f"{side} total" for side in sides if totals), "More"]
    blank = [""] * len(sides)
    if game.first("Start"):
        yield ["Start", *[""] * len(bids), *report.start]
    for record, (_, hand, _) in zip(game.hands, report.entries, strict=True):
        more = [_plain(line) for line in record.lines if line.keyword in _KEPT_AS_NOTATION]
        if hand:
            more += _evidence(report, hand)
            contract = _contract(hand) if bids else []
            score = hand.written or hand.score or blank
            yield [hand.number, *contract, *score, *((hand.written_total or blank) if totals else []), "; ".join(more)]
        else:
            yield [record.number, *[""] * len(bids), *blank * (1 + totals), "; ".join(more)]
    yield from [["Total", *[""] * len(bids), *report.final]] if report.final else []
    yield from [["Winner", winner.text]] if winner else []


def _plain(line: Line) -> str:
    items = tuple(Item(str(item.value).replace(";", ",")) for item in line.items)
    return line_text(Line(line.keyword, line.player, items))


def _evidence(report: Report, hand: HandReport) -> list[str]:
    revokers = hand.tally.revokers if hand.tally else ()
    lines = [f"Revoke: {hand.names[report.seating.members(side)[0]]}" for side in revokers]
    if hand.declared and hand.declared.bid and hand.declared.bid.tricks and hand.partner is not None:
        lines += ["Call: none"] if hand.partner == hand.declared.declarer else []
    counts = () if hand.rules.has_contracts else ("Tricks", "Points", "Jack", "Moon")
    return lines + [_plain(line) for line in hand.record.lines if line.keyword in counts and hand.basis == "count"]


def _contract(hand: HandReport) -> list[object]:
    if hand.declared is None or hand.tally is None:
        return ["", "", ""]
    bid, side, declarer, _ = hand.declared
    if bid is None or side is None:
        return ["", "none", ""]
    counts = hand.tally.allowed("Tricks", 1)
    tricks = counts.pop()[0] if len(counts) == 1 and not hand.tally.revokers else ""
    if hand.partner not in (None, declarer):
        return [hand.bidders(hand.declared._replace(partner=hand.partner)), str(bid), tricks]
    return [hand.side_name(side) if declarer is None else hand.names[declarer], str(bid), tricks]
