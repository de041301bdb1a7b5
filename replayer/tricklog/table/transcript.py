"""Write down a hand that was played through the engine."""

from dataclasses import replace

from tricklog.engine.hand import HandState
from tricklog.record.cards import Face
from tricklog.record.lines import Hand, made
from tricklog.record.players import Seat


def transcript(state: HandState, names: tuple[str, ...]) -> Hand:
    def name(seat: Seat | None) -> str | None:
        return None if seat is None else names[seat]

    lines = [
        made("Hand", number=state.number),
        *([] if state.dealer is None else [made("Dealer", names[state.dealer])]),
    ]
    lines += (made("Deal", *dealt.faces, player=own) for own, dealt in zip(names, state.dealt, strict=True))
    if state.kitty.size:
        lines.append(made("Kitty", *state.kitty.faces))
    for seat, to, cards in state.passes:
        if state.phase != "pass" or seat not in state.wants():
            lines.append(replace(made("Pass", *cards.faces, player=names[seat]), to=name(to)))
    for start in range(0, len(state.calls), len(names)):
        calls = state.calls[start : start + len(names)]
        lines.append(made("Bids", *(call for _, call in calls), player=names[calls[0].seat]))
    if state.contract:
        lines.append(made("Contract", state.contract.bid or "none", player=name(state.contract.declarer)))
    if state.discard and state.phase != "discard":
        lines.append(made("Discard", *state.discard.faces))
    if state.call:
        lines.append(made("Call", str(Face(state.call.card)) if state.call.card else name(state.call.seat) or "none"))
    if state.joker:
        lines.append(made("Joker", state.joker))
    for number, plays in enumerate(state.plays(), 1):
        lines.append(made("Trick", *(face for _, face in plays), player=name(plays[0][0]), number=number))
    if state.moon:
        lines.append(made("Moon", state.moon))
    return Hand(state.number, tuple(lines))
