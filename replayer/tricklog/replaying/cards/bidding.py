"""Read the auction and the Contract line of a Five Hundred hand."""

from tricklog.engine.actions import Bid, Contract, Lead
from tricklog.engine.five_hundred.auction import Auction
from tricklog.engine.five_hundred.hand import FiveHundredHand
from tricklog.engine.hand import HandState
from tricklog.record.calls import PASS, Call
from tricklog.record.findings import Fault, Finding, Halt, fact, finding
from tricklog.record.lines import PLACE_HOLDER, Line, Value
from tricklog.record.players import Seat, split_names
from tricklog.record.words import listed
from tricklog.replaying.cards.dealing import Read
from tricklog.replaying.lines import HandLines
from tricklog.replaying.report import Called

_OPPOSITE = "partners sit opposite: check the order of Players"


def read_contract(lines: HandLines, state: HandState) -> Read:
    line = lines.one("Contract")
    written = _written_contract(lines, line) if line else None
    state, findings, calls = read = _read_auction(lines, state, written) if lines.has("Bids") else Read(state)
    if line is None or written is None:
        # Tricks after nothing but passes show that the rest passed too.
        all_passed = calls and lines.has("Trick") and state.phase == "bid" and not _auction(state).bid
        return read._replace(state=state.after(Contract())) if all_passed else read
    won = _auction(state).contract if lines.has("Bids") else None
    if won and _agree(written, won):
        won = won._replace(partner=written.partner)
        return Read(state if state.contract == won else state.after(won), findings, calls)
    contract = won._replace(bid=written.bid) if won and written.bid and written.side is None else written
    if contract.bid and contract.side is None:
        raise Fault("syntax", "this contract has no declarer", line.span(), "write it as in Contract Ann: 8H")
    player = lines.name(contract.declarer)
    if won:
        what = fact(
            "wrong-contract" if won.bid else "wrong-contract/none", bid=won.bid, declarer=lines.name(won.declarer)
        )
        findings = [*findings, finding(what, line.span(), player)]
    elif breach := state.objection(contract):
        findings = [finding(breach.what.adding(side=lines.side_name(contract.side or 0)), line.span(0), player)]
    return Read(state.after(_with_declarer(lines, contract)), findings, calls)


def _with_declarer(lines: HandLines, contract: Contract) -> Contract:
    """Where only the side is written, whichever of them leads to the first trick declared."""
    line = lines.one("Trick")
    if contract.declarer is not None or not (line and line.number == 1 and line.player):
        return contract
    leader = lines.player(line)
    return contract._replace(declarer=leader) if lines.rules.seating.side(leader) == contract.side else contract


def _read_auction(lines: HandLines, state: HandState, written: Contract | None) -> Read:
    """Some tables write the passes of a player who is out again each round. That reading is taken if it fits better."""

    def faults(read: Read) -> tuple[bool, bool]:
        return bool(read.findings), bool(read.findings) or not _agree(written, _auction(read.state).contract)

    read = _read_calls(lines, state, passes_repeated=False)
    if any(faults(read)):
        read = min(read, _read_calls(lines, state, passes_repeated=True), key=faults)
    for found in read.findings:
        if found.code == "syntax":
            raise Halt(found)
    return read


def _read_calls(lines: HandLines, state: HandState, passes_repeated: bool) -> Read:
    calls: list[Called] = []
    findings: list[Finding] = []
    clock = _first_caller(lines, state)  # the next seat, whether it is still in the bidding or not
    state = state.after(Lead(clock))
    for line in lines.all("Bids"):
        for index, item in enumerate(line.items):
            auction, is_named = _auction(state), line.player and index == 0
            seat = lines.player(line) if is_named else clock
            if _holds_a_place(item.value, seat, auction, passes_repeated):
                pass
            elif not isinstance(item.value, Call):
                findings.append(finding(fact("syntax/dash", seat=lines.name(seat)), line.span(index)))
            else:
                if not (is_named or auction.turn is None or (passes_repeated and seat in auction.out)):
                    seat = auction.turn
                breach = state.objection(Bid(seat, item.value))
                if breach and not any(found.what.case == "bid-out-of-turn/late" for found in findings):
                    what = breach.what.adding(turn=lines.name(auction.turn))
                    findings.append(finding(what, line.span(index), lines.name(seat)))
                state = state.after(Bid(seat, item.value))
                calls.append(Called(seat, item))
            clock = lines.rules.seating.left(seat)
    return Read(state, findings, tuple(calls))


def _holds_a_place(value: Value, seat: Seat, auction: Auction, passes_repeated: bool) -> bool:
    """Whether this is no call, but only marks the place of a player who has none to make."""
    if auction.turn is None:
        return value in (PLACE_HOLDER, PASS)
    has_no_call = seat != auction.turn and (seat in auction.out or auction.raising)
    return has_no_call and (value == PLACE_HOLDER or (value == PASS and passes_repeated))


def _auction(state: HandState) -> Auction:
    assert isinstance(state, FiveHundredHand) and state.auction
    return state.auction


def _first_caller(lines: HandLines, state: HandState) -> Seat:
    if state.dealer is not None:
        return lines.rules.seating.left(state.dealer)
    line = lines.all("Bids")[0]
    return lines.player(line) if line.player else lines.guess.first_caller


def _written_contract(lines: HandLines, line: Line) -> Contract:
    named = [lines.roster.seat(name, line) for name in split_names(line.player or "")]
    if lines.rules.calls_a_partner and len(named) == 2:
        return Contract(line.value, named[0], *named) if isinstance(line.value, Call) else Contract()
    seats = set(named)
    sides = set(map(lines.rules.seating.side, seats))
    if len(sides) > 1:
        message = f"{listed(map(lines.name, sorted(seats)))} are not partners"
        advice = "name the declarer and one partner" if lines.rules.calls_a_partner else _OPPOSITE
        raise Fault("unknown-player", message, line.span(), advice)
    if not isinstance(line.value, Call):
        return Contract()
    return Contract(line.value, min(sides, default=None), min(seats) if len(seats) == 1 else None)


def _agree(written: Contract | None, won: Contract) -> bool:
    return written is None or (
        written.bid == won.bid and written.side in (None, won.side) and written.declarer in (None, won.declarer)
    )
