"""Who held what: the deal, the pass, the discard, and any Held lines."""

from collections.abc import Sequence
from typing import NamedTuple

from tricklog.engine.actions import Discard, Give, NameJoker
from tricklog.engine.hand import HandState
from tricklog.engine.hearts.hand import HeartsHand
from tricklog.engine.holding import Holding
from tricklog.record.cards import ANY, Cards, union
from tricklog.record.findings import Fault, Finding, fact, finding
from tricklog.replaying.cards.impossible import Impossible, check_held, check_layer
from tricklog.replaying.lines import HandLines
from tricklog.replaying.report import Called


class Read(NamedTuple):
    """The hand after the lines of one phase, and what was amiss in them."""

    state: HandState
    findings: Sequence[Finding] = ()
    calls: tuple[Called, ...] = ()


def narrowed(places: list[Holding], elsewhere: Cards = 0) -> list[Holding]:
    """No card is in two places, and the one place that is not known holds what remains."""
    while any(place.unknown for place in places):
        placed = union([place.known for place in places]) | elsewhere
        before, places = places, [place.lacking(placed) for place in places]
        if places == before:
            break
    return places


def read_deal(lines: HandLines) -> tuple[list[Holding], list[Finding]]:
    """What each player was dealt, and last the kitty. Of a deal that cannot have happened, nothing is known."""
    rules = lines.rules
    places = [Holding.unseen(rules.hand_size, rules.pack)] * rules.players
    places.append(Holding.unseen(rules.kitty_size, rules.pack))
    deals = [(line, lines.player(line), rules.hand_size) for line in lines.all("Deal")]
    layer = [*deals, *((line, None, rules.kitty_size) for line in lines.all("Kitty"))]
    dealt = [Holding.of(line.faces, rules.pack) for line, _, _ in layer]
    try:
        if (kitty := lines.one("Kitty")) and not rules.kitty_size:
            raise Impossible(fact("card-count/no-kitty"), kitty, hint=fact("take-out"))
        check_layer(lines, layer, dealt)
    except Impossible as stop:
        return places, [stop.finding]
    for (_, seat, _), cards in zip(layer, dealt, strict=True):
        places[-1 if seat is None else seat] = cards
    return narrowed(places) if layer else places, []


def read_passes(lines: HandLines, state: HandState) -> Read:
    assert isinstance(state, HeartsHand)
    if not lines.has("Pass"):
        return Read(state)
    dealt = state.dealt
    layer = []
    for line in lines.all("Pass"):
        # In a scatter, cards that all go one way are the wrong pass, and no miscount.
        size = len(line.faces) if state.way == "scatter" else state.pass_size
        layer.append((line, lines.player(line), size))
    passed = [Holding.of(line.faces) for line in lines.all("Pass")]
    state, findings = _after_passes(lines, state, passed)
    try:
        check_layer(lines, layer, passed)
        for (line, giver, _), cards in zip(layer, passed, strict=True):
            check_held(lines, line, giver, dealt[giver], cards)
    except Impossible as stop:
        findings.append(stop.finding)
    return Read(state, findings)


def _after_passes(lines: HandLines, state: HeartsHand, passed: list[Holding]) -> tuple[HeartsHand, list[Finding]]:
    findings = []
    has_gone_astray = False
    for line, cards in zip(lines.all("Pass"), passed, strict=True):
        giver = lines.player(line)
        due = None if state.way == "scatter" else next(iter(state.receivers(giver)), None)
        give = Give(giver, lines.roster.seat(line.to, line) if line.to else due, cards)
        if breach := state.objection(give):
            # A whole table that passes the wrong way has made one mistake. A forbidden spade is each giver's own.
            is_a_spade = breach.what.case == "wrong-pass/spade"
            if is_a_spade or not has_gone_astray:
                what = breach.what.adding(to=lines.name(give.to), due=lines.name(due))
                findings.append(finding(what, line.span(), lines.name(giver)))
            if not is_a_spade:
                has_gone_astray = True
        state = state.after(give)
    return state, findings


def read_discard(lines: HandLines, state: HandState) -> Read:
    line = lines.one("Discard")
    if line is None or state.contract is None or (state.phase == "over" and lines.has("Trick")):
        return Read(state)
    if state.phase != "discard":
        raise Fault("syntax", "nobody takes the kitty in this hand, so nobody discards", line.span())
    declarer, cards = state.contract.declarer, Holding.of(line.faces)
    try:
        check_layer(lines, [(line, declarer, lines.rules.kitty_size)], [cards])
        if declarer is not None:
            check_held(lines, line, declarer, state.held[declarer], cards)
    except Impossible as stop:
        return Read(state, [stop.finding])
    return Read(state.after(Discard(cards)))


def read_joker(lines: HandLines, state: HandState) -> Read:
    """It is judged with the play, which may show that the declarer did not hold it."""
    line = lines.one("Joker")
    return Read(state.after(NameJoker(line.word)) if line else state)


def held_at(lines: HandLines, state: HandState, trick: int) -> list[Holding]:
    """What each player holds before the first trick recorded."""
    assert state.position
    holdings = list(state.held)
    for seat in state.position.play.seats * (trick - 1):
        holdings[seat] = holdings[seat].without(ANY)
    holdings = narrowed(holdings, state.aside)
    layer = [(line, seat := lines.player(line), holdings[seat].size) for line in lines.all("Held")]
    if not layer:
        return holdings
    shown = [Holding.of(line.faces) for line, _, _ in layer]
    check_layer(lines, layer, shown)
    for (line, seat, _), written in zip(layer, shown, strict=True):
        check_held(lines, line, seat, holdings[seat], written)
        held = holdings[seat].showing(written.known) or holdings[seat]
        if held.known == written.known:
            held = Holding(written.known, tuple(cards & union(held.unknown) for cards in written.unknown))
        holdings[seat] = held
    return narrowed(holdings, state.aside)
