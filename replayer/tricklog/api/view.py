"""What one player can see of a hand in progress, spelled as in the notation."""

from collections.abc import Iterable
from dataclasses import dataclass

from tricklog.engine.actions import Contract, as_written
from tricklog.engine.hand import HandState
from tricklog.engine.holding import Holding
from tricklog.engine.knowledge import seen_by
from tricklog.engine.seating import Row
from tricklog.record.cards import Face, each, union
from tricklog.record.players import Seat


@dataclass(frozen=True)
class View:
    """What one player can see."""

    player: str
    cards: tuple[str, ...]
    passed: tuple[str, ...]
    received: tuple[str, ...]
    kitty: tuple[str, ...]
    discarded: tuple[str, ...]
    exposed: tuple[str, ...]
    calls: tuple[tuple[str, str], ...]
    joker_suit: str | None
    tricks: tuple[tuple[tuple[str, str], ...], ...]
    totals: Row
    called: str | None = None
    partner: str | None = None
    contract: str | None = None
    declarer: str | None = None


def view_from(state: HandState, seat: Seat, names: tuple[str, ...], totals: Row) -> View:
    knowledge = seen_by(state, seat)
    contract = state.contract or Contract()
    return View(
        player=names[seat],
        cards=_card_names([knowledge.holdings[seat]]),
        passed=_card_names(give.cards for give in knowledge.passes if give.seat == seat),
        received=_card_names(give.cards for give in knowledge.passes if give.to == seat),
        kitty=_card_names([knowledge.kitty]),
        discarded=_card_names([knowledge.discard]),
        exposed=_card_names(knowledge.holdings[owner] for owner in knowledge.exposed),
        calls=tuple((names[caller], str(call)) for caller, call in state.calls),
        joker_suit=state.joker,
        tricks=_tricks(state, names),
        totals=totals,
        called=str(as_written(state.call, names)) if state.call else None,
        partner=_player_name(knowledge.partner, names),
        contract=str(contract.bid) if contract.bid else None,
        declarer=_player_name(contract.declarer, names),
    )


def _tricks(state: HandState, names: tuple[str, ...]) -> tuple[tuple[tuple[str, str], ...], ...]:
    return tuple(tuple((names[seat or 0], str(face)) for seat, face in trick) for trick in state.plays())


def _player_name(seat: Seat | None, names: tuple[str, ...]) -> str | None:
    return None if seat is None else names[seat]


def _card_names(holdings: Iterable[Holding | None]) -> tuple[str, ...]:
    cards = union(holding.known for holding in holdings if holding)
    return tuple(str(Face(card)) for card in each(cards))
