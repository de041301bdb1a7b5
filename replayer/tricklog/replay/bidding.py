"""Read the auction and the Contract line of a Five Hundred hand."""

from typing import NamedTuple

from tricklog.engine.five_hundred.auction import Auction, Contract, switched_off
from tricklog.record.calls import PASS
from tricklog.record.findings import Fault, Span
from tricklog.record.lines import PLACE_HOLDER, Line
from tricklog.record.players import Seat, split_names
from tricklog.record.words import listed
from tricklog.replay.report import Called
from tricklog.replay.scene import Scene


class _Slip(NamedTuple):
    code: str
    message: str
    span: Span
    seat: Seat


class Reading(NamedTuple):
    auction: Auction
    calls: tuple[Called, ...]
    slips: list[_Slip]


def settle_contract(scene: Scene) -> None:
    hand, line = scene.hand, scene.one("Contract")
    written = _written_contract(scene, line) if line else None
    if not scene.all("Bids"):
        hand.contract = written
        if line and written:
            _check_alone(scene, line, written)
        return

    reading = read_auction(scene, written)
    for code, message, span, seat in reading.slips:
        scene.report(code, message, span, seat)
    hand.calls, hand.auction, hand.contract = reading.calls, reading.auction, reading.auction.contract
    if line and written and not _agree(written, hand.contract):
        won = hand.contract
        given = f"{won.bid.shown} by {hand.name(won.declarer)}" if won.bid else "no contract: all passed"
        hand.contract = (
            written._replace(side=won.side, declarer=won.declarer) if written.side is None and written.bid else written
        )
        if hand.contract.bid and hand.contract.side is None:
            raise _no_declarer(line)
        scene.report("wrong-contract", f"the bids give {given}", line.span(), hand.contract.declarer)


def read_auction(scene: Scene, written: Contract | None = None) -> Reading:
    first = _first_caller(scene)
    reading = _read(scene, first, passes_repeated=False)
    if reading.slips or not _agree(written, reading.auction.contract):
        second = _read(scene, first, passes_repeated=True)
        if not second.slips and (reading.slips or _agree(written, second.auction.contract)):
            reading = second
    for slip in reading.slips:
        if slip.code == "syntax":
            raise Fault("syntax", slip.message, slip.span, "write pass for a pass")
    return reading


def _first_caller(scene: Scene) -> Seat:
    hand, line = scene.hand, scene.all("Bids")[0]
    if hand.dealer is not None:
        return scene.seating.left(hand.dealer)
    if line.player is None:
        scene.guessed.add("first_caller")
        return scene.guess.first_caller
    first = scene.player(line)
    if scene.seating.left(first, -1) not in scene.table.barred:
        hand.dealer = scene.seating.left(first, -1)
    return first


def _read(scene: Scene, first: Seat, passes_repeated: bool) -> Reading:
    auction = Auction.opening(scene.rules, first, scene.table.barred)
    names = scene.hand.names
    calls: list[Called] = []
    slips: list[_Slip] = []
    clock = first  # the next seat, whether it is still in the bidding or not
    late = False
    for line in scene.all("Bids"):
        for index, item in enumerate(line.items):
            call, turn, span = item.value, auction.turn, line.span(index)
            named = scene.player(line) if line.player and index == 0 else None
            seat = clock if named is None else named
            stands_in = call == PLACE_HOLDER or (call == PASS and (passes_repeated or turn is None))
            if stands_in and (turn is None or (seat != turn and (seat in auction.out or auction.raising))):
                clock = scene.seating.left(seat)
                continue
            if call == PLACE_HOLDER:
                message = f"a dash stands for a player who is out of the bidding, and {names[seat]} is not"
                slips.append(_Slip("syntax", message, span, seat))
                continue
            if named is None and turn is not None and not (passes_repeated and seat in auction.out):
                seat = turn
            if turn is None and not late:
                message = f"{names[seat]} bid {call.shown} after the auction was over"
                slips.append(_Slip("bid-out-of-turn", message, span, seat))
                late = True
            elif turn is not None and seat != turn:
                slips.append(_Slip("bid-out-of-turn", f"{names[seat]} called at {names[turn]}'s turn", span, seat))
            elif objection := auction.objection(call):
                slips.append(_Slip(objection[0], f"{names[seat]} bid {call.shown}, but {objection[1]}", span, seat))
            auction = auction.after(seat, call)
            calls.append(Called(seat, item))
            clock = scene.seating.left(seat)
    return Reading(auction, tuple(calls), slips)


def _written_contract(scene: Scene, line: Line) -> Contract:
    seats = {scene.table.roster.seat(name, line) for name in split_names(line.player or "")}
    sides = {scene.seating.side(seat) for seat in seats}
    if len(sides) > 1:
        message = f"{listed(scene.hand.names[seat] for seat in sorted(seats))} are not partners"
        raise Fault("unknown-player", message, line.span(), "partners sit opposite: check the order of Players")
    if line.value == "none":
        return Contract()
    return Contract(line.value, min(sides, default=None), min(seats) if len(seats) == 1 else None)


def _agree(written: Contract | None, won: Contract) -> bool:
    return written is None or (
        written.bid == won.bid and written.side in (None, won.side) and written.declarer in (None, won.declarer)
    )


def _no_declarer(line: Line) -> Fault:
    return Fault("syntax", "this contract has no declarer", line.span(), "write it as in Contract Ann: 8H")


def _check_alone(scene: Scene, line: Line, contract: Contract) -> None:
    if contract.bid is None:
        return
    if contract.side is None:
        raise _no_declarer(line)
    if option := switched_off(contract.bid, scene.rules):
        message = f"these rules have no {contract.bid.shown} ({option})"
        scene.report("bid-not-allowed", message, line.span(0), contract.declarer)
    elif scene.seating.members(contract.side)[0] in scene.table.barred:
        message = f"{scene.hand.side_name(contract.side)} went out by the back door, and may not bid"
        scene.report("bid-not-allowed", message, line.span(0), contract.declarer)
