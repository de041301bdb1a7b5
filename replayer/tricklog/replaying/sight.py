"""A game as one seat saw it: the replay of the record that this seat could have kept.

Views are given that report and no other, so they cannot show what is not in it. engine/knowledge.py says which cards
a seat sees. This file gives the audience of all that rests on them: comments, marks, variations and findings.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tricklog.engine.holding import Holding
from tricklog.engine.knowledge import seen_by
from tricklog.engine.play import Position
from tricklog.record.cards import FACES, UNKNOWN, Cards, Face, union
from tricklog.record.findings import Finding, fact, finding
from tricklog.record.keywords import QUESTION, Keyword
from tricklog.record.lines import Hand, Item, Line, Source, items_in, made
from tricklog.record.mentions import cards_named
from tricklog.record.players import Seat
from tricklog.replaying.game import replay_from
from tricklog.replaying.report import Called, HandReport, Report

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


def comments_left_out(whole: Report, seen: Report, number: int | None) -> list[int]:
    """The lines, of one hand or of all, with a comment that is not in the seat's view."""

    def comments(report: Report) -> set[tuple[int, str]]:
        lines = [line for hand in report.hands if number in (None, hand.number) for line in hand.record.lines]
        on_items = {(line.at.line, text) for line in lines for own in items_in(line.items) for text in own.comments}
        return on_items | {(line.at.line, text) for line in lines for text in line.comments}

    return sorted({line for line, _ in comments(whole) - comments(seen)})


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
    declares = hand.declared is not None and hand.declared.declarer == seat
    own_calls = [item for caller, item in hand.auction if caller == seat]
    givers = [give.seat for give in knows.passes]
    owners = []
    # What the seat had seen by the time of its first choice, and of its discard.
    at_first = hand.dealt[seat].known | union(own.cards for own in map(_as_a_card, hand.auction))
    with_kitty = at_first | (knows.kitty.known if knows.kitty else 0)
    # A hand may end before the card that was called is played, and then the partner owns up.
    owns_up = hand.score and hand.declared and hand.partner is not None and hand.state.tricks_left
    shown = f"{hand.name(hand.declared.declarer)} & {hand.name(hand.partner)}" if owns_up and hand.declared else None
    for line in record.lines:
        owner = hand.ledger.roster.seat(line.player or "", line) if line.keyword in ("Deal", "Held", "Pass") else None
        match line.keyword:
            case "Deal" | "Held" if owner == seat or (line.keyword == "Held" and owner in knows.exposed):
                owners.append((line.keyword, owner))
                yield _bare(line)
            case "Pass" if owner == seat:
                yield _own_line(line, at_first)
            case "Pass":
                receives = owner in givers and (not line.to or hand.ledger.roster.seat(line.to, line) == seat)
                yield _bare(line) if receives else replace(_bare(line), items=(Item(UNKNOWN),) * len(line.items))
            case "Kitty" if knows.kitty:
                yield _bare(line)
            case "Contract" if (
                hand.declared and hand.declared.partner is not None and knows.partner is None and not hand.score
            ):
                yield replace(_bare(line), player=hand.name(hand.declared.declarer))
            case "Contract" if shown:
                yield replace(_own_line(line, at_first) if declares else _bare(line), player=shown)
            case "Discard" | "Contract" | "Call" | "Joker" if declares:
                yield _own_line(line, with_kitty)
            case "Bids":
                items = (
                    _own(item, at_first) if any(item is own for own in own_calls) else Item(item.value)
                    for item in line.items
                )
                yield replace(_bare(line), items=tuple(items))
            case "Trick":
                yield _trick(hand, line, seat, with_kitty)
            case "Solution" if hand.end and hand.end.turn == seat and line.faces:
                first = _own(line.items[0], _seen_at(hand, hand.end, seat) | with_kitty)
                yield replace(_own_line(line, _seen_at(hand, hand.end, seat) | with_kitty), items=(first,))
            case "Deal" | "Held" | "Kitty" | "Discard" | "Solution" | "Comment" | "Remark":
                yield Line("Remark", at=Source(line.at.line))
            case _:
                yield _own_line(line, with_kitty) if line.keyword == "Claim" and hand.claimer == seat else _bare(line)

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
    if shown and hand.declared and hand.declared.bid and not record.first("Contract"):
        yield replace(made("Contract", hand.declared.bid, player=shown), at=at)
    yield from (replace(made(keyword, *cards.faces, player=who), at=at) for keyword, cards, who in seen if cards.known)


def _trick(hand: HandReport, line: Line, seat: Seat, seen: Cards) -> Line:
    """Everyone sees who led and each card, though the record may show them only through hidden ones."""
    steps = next((trick.steps for trick in hand.tricks if trick.line is line), None)
    if steps is None:
        return _bare(line)
    items = []
    for step in steps:
        is_own = step.position.turn == seat
        item = _own(step.item, seen | _seen_at(hand, step.position, seat)) if is_own else Item(step.item.value)
        items.append(replace(item, value=step.face) if step.face.known else item)
    leader = steps[0].position.turn
    return replace(_bare(line), player=None if leader is None else hand.names[leader], items=tuple(items))


def _as_a_card(call: Called) -> Face:
    """A comment that names the bid 8H names no card."""
    return FACES.get(str(call.item.value), Face(0))


def _seen_at(hand: HandReport, position: Position, seat: Seat) -> Cards:
    played = (step.face for step in hand.steps if step.position.number < position.number)
    return position.holdings[seat].known | position.on_table | union(face.cards for face in played if face.known)


def _own(item: Item, seen: Cards, is_asked: bool = False) -> Item:
    """The seat's own choice keeps its mark and comments, but for the solver's and any that names an unseen card.

    If it is a question, it keeps the other answers too, without the play that would follow.
    """
    by_hand = tuple(comment for comment in item.comments if not _BY_THE_SOLVER.match(comment))
    comments = tuple(own for own in map(partial(_discreet, seen), by_hand) if own)
    is_asked = is_asked or _asks(item)
    answers = (line if len(line) > 1 and _is_a_set(line, seen) else line[:1] for line in item.variations if is_asked)
    kept = (line for line in answers if not isinstance(line[0].value, Face) or line[0].value.cards & seen)
    variations = tuple(tuple(_own(replace(own, variations=()), seen) for own in line) for line in kept)
    return Item(item.value, item.mark if by_hand == item.comments else "", comments, variations)


def _asks(item: Item) -> bool:
    return any(comment.startswith(QUESTION) for comment in item.comments)


def _is_a_set(line: tuple[Item, ...], seen: Cards) -> bool:
    """Whether it is another pass or discard: nothing but the seat's own cards."""
    return all(isinstance(own.value, Face) and own.value.cards & seen for own in line)


def _discreet(seen: Cards, comment: str) -> str:
    if cards_named(comment) & ~seen:
        return QUESTION if comment.startswith(QUESTION) else ""
    return comment


def _own_line(line: Line, seen: Cards) -> Line:
    comments = tuple(own for own in map(partial(_discreet, seen), line.comments) if own)
    is_asked = any(map(_asks, line.items))  # a pass or a discard is one decision
    return replace(line, items=tuple(_own(item, seen, is_asked) for item in line.items), comments=comments, remark=None)


def _bare(line: Line) -> Line:
    return replace(line, items=tuple(Item(item.value) for item in line.items), comments=(), remark=None)
