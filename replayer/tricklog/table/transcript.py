"""Write down a hand that was played through the engine."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tricklog.engine.hand import HandState
from tricklog.engine.holding import Holding
from tricklog.record.cards import UNKNOWN, Face, each
from tricklog.record.lines import Hand, Line, made
from tricklog.record.players import Seat

Names = tuple[str, ...]
Plays = Sequence[tuple[Seat | None, Face]]


def transcript(state: HandState, names: Names) -> Hand:
    lines = [
        made("Hand", number=state.number),
        *_deal_lines(state, names),
        *_pass_lines(state, names),
        *_auction_lines(state, names),
        *_declarers_lines(state, names),
        *_play_lines(state, names),
    ]
    if state.moon:
        lines.append(made("Moon", state.moon))
    return Hand(state.number, tuple(lines))


def _deal_lines(state: HandState, names: Names) -> Iterator[Line]:
    if state.dealer is not None:
        yield made("Dealer", names[state.dealer])
    for seat, holding in enumerate(state.dealt):
        if holding.known:
            yield made("Deal", *_faces(holding), player=names[seat])
    if state.kitty.known:
        yield made("Kitty", *_faces(state.kitty))


def _pass_lines(state: HandState, names: Names) -> Iterator[Line]:
    for giver, taker, cards in state.passes:
        is_still_passing = state.phase == "pass" and giver in state.wants()
        if not is_still_passing:
            yield replace(made("Pass", *_faces(cards), player=names[giver]), to=_name(taker, names))


def _auction_lines(state: HandState, names: Names) -> Iterator[Line]:
    for start in range(0, len(state.calls), len(names)):
        calls = state.calls[start : start + len(names)]
        yield made("Bids", *(call for _, call in calls), player=names[calls[0].seat])
    if state.contract:
        yield made("Contract", state.contract.bid or "none", player=_name(state.contract.declarer, names))


def _declarers_lines(state: HandState, names: Names) -> Iterator[Line]:
    if state.discard and state.discard.known and state.phase != "discard":
        yield made("Discard", *_faces(state.discard))
    if state.call and state.call.card:
        yield made("Call", str(Face(state.call.card)))
    elif state.call:
        yield made("Call", _name(state.call.seat, names) or "none")
    if state.joker:
        yield made("Joker", state.joker)


def _play_lines(state: HandState, names: Names) -> Iterator[Line]:
    tricks = state.plays()
    seen = {number: plays for number, plays in enumerate(tricks, 1) if any(face.known for _, face in plays)}
    if len(seen) < len(tricks):
        yield from _held_lines(state, list(seen.values()), names)
    for number, plays in seen.items():
        leader, _ = plays[0]
        yield made("Trick", *(face for _, face in plays), player=_name(leader, names), number=number)


def _held_lines(state: HandState, tricks: list[Plays], names: Names) -> Iterator[Line]:
    """For an ending: what each held before these tricks."""
    if state.position is None:
        return
    for seat in state.position.play.seats:
        played = [face for plays in tricks for player, face in plays if player == seat]
        yield made("Held", *_faces(state.holdings[seat]), *played, player=names[seat])


def _name(seat: Seat | None, names: Names) -> str | None:
    return None if seat is None else names[seat]


def _faces(cards: Holding) -> list[Face]:
    return [*map(Face, each(cards.known)), *[UNKNOWN] * len(cards.unknown)]
