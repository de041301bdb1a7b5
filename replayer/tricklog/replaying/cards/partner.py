"""Five-handed play: read the Call line, and hold a partner who is named to what the cards show."""

from contextlib import suppress

from tricklog.engine.actions import CallPartner
from tricklog.engine.hand import HandState
from tricklog.engine.rules import Rules
from tricklog.formats.tgn.parse import card_spelled
from tricklog.record.cards import JOKER, Face
from tricklog.record.findings import Fault, Finding, fact, finding
from tricklog.record.lines import Line
from tricklog.record.players import Roster
from tricklog.record.words import folded, quoted
from tricklog.replaying.cards.dealing import Read
from tricklog.replaying.lines import HandLines

ALONE = "none"


def called(line: Line, rules: Rules, roster: Roster) -> Face | str:
    """A card, a player's full name, or ALONE. Initials such as AS are a player only where players are called."""
    if folded(line.word) in (ALONE, "alone"):
        return ALONE
    card = card_spelled(line.word)
    if card is None or card.cards == JOKER or rules.five_hundred.call == "player":
        with suppress(Fault):
            return roster.full_name(line.word, line)
    if card:
        return card
    if rules.five_hundred.call == "player":
        return roster.full_name(line.word, line)
    advice = "write the card that was called, as in Call: AS, or Call: none for playing alone"
    raise Fault("syntax", f"{quoted(line.word)} is not a card", line.span(0), advice)


def read_call(lines: HandLines, state: HandState) -> Read:
    line = lines.one("Call")
    if line is None:
        return Read(state)
    if not lines.rules.calls_a_partner:
        raise Fault("syntax", "a partner is called only among five players", line.span())
    what = called(line, lines.rules, lines.roster)
    if state.contract is None or (isinstance(what, Face) and not what.known):
        return Read(state)
    if state.contract.bid is None:
        raise Fault("syntax", "all passed, so nobody calls a partner", line.span())
    call = _as_action(what, lines.roster, line)
    if call.card & ~lines.rules.pack:
        stray = fact("not-in-pack", card=what, size=lines.rules.pack.bit_count())
        return Read(state, [finding(stray, line.span(0))])
    breach = state.objection(call)
    findings = [finding(breach.what, line.span(0), lines.name(state.contract.declarer))] if breach else []
    return Read(state.after(call), findings)


def _as_action(what: Face | str, roster: Roster, line: Line) -> CallPartner:
    if isinstance(what, Face):
        return CallPartner(what.cards)
    return CallPartner(seat=None if what == ALONE else roster.seat(what, line))


def wrong_partner(lines: HandLines, state: HandState) -> list[Finding]:
    contract, line = state.contract, lines.one("Contract")
    if not (contract and line) or contract.partner is None or contract.partner in state.partners:
        return []
    names = {"declarer": lines.name(contract.declarer), "written": lines.name(contract.partner)}
    if state.partners == (contract.declarer,):
        case = "alone"
    elif len(state.partners) == 1:
        case = "partner"
    else:
        case = "not-partner"
    what = fact(f"wrong-contract/{case}", partner=lines.name(state.partners[0]), **names)
    return [finding(what, line.span(), lines.name(contract.declarer))]
