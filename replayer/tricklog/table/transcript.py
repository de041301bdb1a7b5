"""Write down a hand that was played through the engine."""

from dataclasses import replace

from tricklog.engine.hand import HandState
from tricklog.engine.holding import Holding
from tricklog.record.cards import UNKNOWN, Face, each
from tricklog.record.lines import Hand, made
from tricklog.record.players import Seat


def transcript(state: HandState, names: tuple[str, ...]) -> Hand:
    def name(seat: Seat | None) -> str | None:
        return None if seat is None else names[seat]

    lines = [
        made("Hand", number=state.number),
        *([] if state.dealer is None else [made("Dealer", names[state.dealer])]),
    ]
    lines += (made("Deal", *_faces(own), player=name(seat)) for seat, own in enumerate(state.dealt) if own.known)
    if state.kitty.known:
        lines.append(made("Kitty", *_faces(state.kitty)))
    for seat, to, cards in state.passes:
        if state.phase != "pass" or seat not in state.wants():
            lines.append(replace(made("Pass", *_faces(cards), player=names[seat]), to=name(to)))
    for start in range(0, len(state.calls), len(names)):
        calls = state.calls[start : start + len(names)]
        lines.append(made("Bids", *(call for _, call in calls), player=names[calls[0].seat]))
    if state.contract:
        lines.append(made("Contract", state.contract.bid or "none", player=name(state.contract.declarer)))
    if state.discard and state.discard.known and state.phase != "discard":
        lines.append(made("Discard", *_faces(state.discard)))
    if state.call:
        lines.append(made("Call", str(Face(state.call.card)) if state.call.card else name(state.call.seat) or "none"))
    if state.joker:
        lines.append(made("Joker", state.joker))
    tricks = [own for own in enumerate(state.plays(), 1) if any(face.known for _, face in own[1])]
    if state.position and len(tricks) < len(state.plays()):  # an ending
        for seat in state.position.play.seats:
            played = (face for _, plays in tricks for player, face in plays if player == seat)
            lines.append(made("Held", *_faces(state.holdings[seat]), *played, player=name(seat)))
    for number, plays in tricks:
        lines.append(made("Trick", *(face for _, face in plays), player=name(plays[0][0]), number=number))
    if state.moon:
        lines.append(made("Moon", state.moon))
    return Hand(state.number, tuple(lines))


def _faces(cards: Holding) -> list[Face]:
    return [*map(Face, each(cards.known)), *[UNKNOWN] * len(cards.unknown)]
