"""A game as one seat saw it: the replay of the record that this seat could have kept.

Views are given that report and no other, so they cannot show what is not in it. engine/knowledge.py says which cards
a seat sees. This file gives the audience of all that rests on them: comments, marks, variations and findings.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from tricklog.engine.holding import Holding
from tricklog.engine.knowledge import seen_by
from tricklog.record.cards import UNKNOWN
from tricklog.record.findings import Finding, fact, finding
from tricklog.record.keywords import Keyword
from tricklog.record.lines import Hand, Item, Line, Source, made
from tricklog.record.players import Seat
from tricklog.replay.game import replay_from
from tricklog.replay.report import HandReport, Report

# These rest only on what is said aloud. Any other finding waits until its hand is over.
_OPEN_TO_ALL = (
    "bid-out-of-turn", "bid-too-low", "bid-not-allowed", "wrong-contract", "wrong-dealer", "wrong-pass",
    "joker-unnamed", "unknown-tag", "ambiguous-date", "out-of-order", "wrong-winner", "impossible-score", "bad-call",
)  # fmt: skip
_BUT_FOR = ("wrong-pass/spade", "wrong-contract/partner", "wrong-contract/not-partner", "wrong-contract/alone")
# How `analyse --write` begins its comment on a card.
_BY_THE_SOLVER = re.compile(r"\S+ (costs [0-9]+ \w+; better|lets the (moon|contract)|gives the contract away;) ")
ADVISER = "On what was known, "  # and how it begins one with --as, which rests on that seat's own cards


def is_open_to_all(found: Finding) -> bool:
    return found.code in _OPEN_TO_ALL and found.what.case not in _BUT_FOR


def seen_from(report: Report, seat: Seat | None) -> Report:
    """With no seat, all is seen."""
    if seat is None or report.opening is None:
        return report
    game = report.game
    hands = tuple(
        Hand(record.number, tuple(_kept(entry.hand, seat) if entry.hand else map(_bare, record.lines)))
        for record, entry in zip(game.hands, report.entries, strict=True)
    )
    header, footer = tuple(map(_bare, game.header)), tuple(map(_bare, game.footer))
    seen = replay_from(replace(game, header=header, hands=hands, footer=footer), report.opening)
    entries = tuple(entry._replace(hand=entry.hand and _in_its_time(entry.hand, seat)) for entry in seen.entries)
    return replace(seen, entries=entries, hands=[entry.hand for entry in entries if entry.hand])


def _in_its_time(hand: HandReport, seat: Seat) -> HandReport:
    """The later cards show more than the seat knew at the earlier ones, so that is covered again."""
    findings = [found if is_open_to_all(found) else found._replace(ply=len(hand.steps)) for found in hand.findings]
    return replace(hand, viewer=seat, findings=findings)


def _kept(hand: HandReport, seat: Seat) -> Iterator[Line]:
    if hand.state is None:
        # The words of its finding may quote a hidden card.
        span = hand.findings[0].span._replace(text="") if hand.findings else hand.record.lines[0].span()
        yield from map(_bare, hand.record.all("Substitute"))
        yield Line("Unreadable", at=Source(span.line, fault=finding(fact("syntax/hidden"), span)))
        return
    knows, record = seen_by(next(iter(hand.waiting), hand.state), seat), hand.record
    declares = hand.contract is not None and hand.contract.declarer == seat
    own_calls = [item for caller, item in hand.calls if caller == seat]
    givers = [give.seat for give in knows.passes]
    owners = []
    # A hand may end before the card that was called is played, and then the partner owns up.
    owns_up = hand.score and hand.contract and hand.partner is not None and hand.state.tricks_left
    shown = f"{hand.name(hand.contract.declarer)} & {hand.name(hand.partner)}" if owns_up and hand.contract else None
    for line in record.lines:
        owner = hand.ledger.roster.seat(line.player or "", line) if line.keyword in ("Deal", "Held", "Pass") else None
        match line.keyword:
            case "Deal" | "Held" if owner == seat or (line.keyword == "Held" and owner in knows.exposed):
                owners.append((line.keyword, owner))
                yield _bare(line)
            case "Pass" if owner == seat:
                yield line
            case "Pass":
                receives = owner in givers and (not line.to or hand.ledger.roster.seat(line.to, line) == seat)
                yield _bare(line) if receives else replace(_bare(line), items=(Item(UNKNOWN),) * len(line.items))
            case "Kitty" if knows.kitty:
                yield _bare(line)
            case "Contract" if (
                hand.contract and hand.contract.partner is not None and knows.partner is None and not hand.score
            ):
                yield replace(_bare(line), player=hand.name(hand.contract.declarer))
            case "Contract" if shown:
                yield replace(line if declares else _bare(line), player=shown)
            case "Discard" | "Contract" | "Call" | "Joker" if declares:
                yield line
            case "Bids":
                items = (item if any(item is own for own in own_calls) else Item(item.value) for item in line.items)
                yield replace(_bare(line), items=tuple(items))
            case "Trick":
                yield _trick(hand, line, seat)
            case "Deal" | "Held" | "Kitty" | "Discard" | "Comment" | "Remark":
                yield Line("Remark", at=Source(line.at.line))
            case _:
                yield line if line.keyword == "Claim" and hand.claimer == seat else _bare(line)

    # What the seat saw may be in the record only as what the hidden lines leave over.
    seen: list[tuple[Keyword, Holding, str | None]] = []
    if ("Deal", seat) not in owners:
        seen.append(("Deal", hand.dealt[seat], hand.names[seat]))
    if knows.kitty and not record.first("Kitty"):
        seen.append(("Kitty", knows.kitty, None))
    for owner in knows.exposed:
        if hand.opening and owner != seat and ("Held", owner) not in owners:
            seen.append(("Held", hand.opening.holdings[owner], hand.names[owner]))
    at = Source(record.lines[-1].at.line)
    if shown and hand.contract and hand.contract.bid and not record.first("Contract"):
        yield replace(made("Contract", hand.contract.bid, player=shown), at=at)
    yield from (replace(made(keyword, *cards.faces, player=who), at=at) for keyword, cards, who in seen if cards.known)


def _trick(hand: HandReport, line: Line, seat: Seat) -> Line:
    """Everyone sees who led and each card, though the record may show them only through hidden ones."""
    steps = next((trick.steps for trick in hand.tricks if trick.line is line), None)
    if steps is None:
        return _bare(line)
    items = []
    for step in steps:
        item = _own(step.item) if step.position.turn == seat else Item(step.item.value)
        items.append(replace(item, value=step.face) if step.face.known else item)
    leader = steps[0].position.turn
    return replace(_bare(line), player=None if leader is None else hand.names[leader], items=tuple(items))


def _own(item: Item) -> Item:
    """The seat's own card keeps the mark and the comments, but for the solver's, which rest on all the cards."""
    comments = tuple(comment for comment in item.comments if not _BY_THE_SOLVER.match(comment))
    return Item(item.value, item.mark if comments == item.comments else "", comments)


def _bare(line: Line) -> Line:
    return replace(line, items=tuple(Item(item.value) for item in line.items), comments=(), remark=None)
