"""What the play-outs take the other players to do."""

import pytest

import tricklog
from tests.games import NAMES
from tricklog.advice.bidding import needed
from tricklog.advice.known import known_to
from tricklog.advice.playouts import words as w
from tricklog.advice.playouts.playout import a_slip
from tricklog.advice.tables import Table
from tricklog.record.calls import CALLS
from tricklog.solver.search import layout as s


def known_after(*calls):
    hand = tricklog.deal("500", NAMES[:4], "", 1)
    for call in calls:
        hand = hand.after(call)
    return known_to(hand._state, hand._state.wants()[0], (0, 0))


@pytest.mark.parametrize(("bid", "slips"), [("misere", True), ("open-misere", False)])
def test_defenders_slip_only_while_the_declarers_cards_are_hidden(bid, slips):
    known = known_after(bid, "pass", "pass", "pass")
    table = Table(known, known.contract, None, None)
    frame, defender = table.start, (table.setup[w.DECLARER] + 1) % 3
    frame[s.SEAT], frame[s.HANDS + defender] = defender, table.setup[s.LANES]
    assert any(a_slip(table.setup, frame, deal) for deal in range(100)) == slips


def test_the_higher_a_partners_bid_the_more_it_takes_to_raise_it():
    def to_raise(tricks):
        known = known_after(f"{tricks}H", "pass")
        return needed(known.auction, known.seat, CALLS[f"{tricks + 1}H"])

    assert to_raise(6) < to_raise(7) < to_raise(8)
