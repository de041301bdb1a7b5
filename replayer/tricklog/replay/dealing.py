"""Who held what when play began: the deal, then the pass or the kitty, then any Held lines."""

from tricklog.engine.five_hundred.play import exchanges
from tricklog.engine.hearts.options import PASSED
from tricklog.engine.hearts.play import direction, passes_to
from tricklog.engine.holding import Holding
from tricklog.engine.seating import Seats
from tricklog.record.cards import ANY, Cards, union
from tricklog.record.findings import Fault
from tricklog.record.lines import Line
from tricklog.record.players import Seat
from tricklog.replay.impossible import Impossible, check_layer, deal_sizes, known_cards, not_held
from tricklog.replay.report import Passed
from tricklog.replay.scene import Scene


def narrowed(places: list[Holding], elsewhere: Cards = 0) -> list[Holding]:
    """No card is in two places, and the one place that is not known holds what remains."""
    while any(place.unknown for place in places):
        placed = union(place.known for place in places)
        before, places = places, [place.lacking(placed | elsewhere) for place in places]
        if places == before:
            break
    return places


def read_passes(scene: Scene) -> None:
    hand = scene.hand
    passes = []
    for line in scene.all("Pass"):
        giver = scene.player(line)
        due = passes_to(scene.rules, hand.number, giver)
        taker = scene.table.roster.seat(line.to, line) if line.to else due
        passes.append(Passed(giver, taker, line))
        if (due is None or taker != due) and not scene.has("wrong-pass"):
            way = direction(scene.rules, hand.number)
            rule = "has no pass" if due is None else f"passes {way}, to {hand.names[due]}"
            did = "passed cards" if due is None else f"passed to {hand.name(taker)}"
            scene.report("wrong-pass", f"{hand.names[giver]} {did}, but hand {hand.number} {rule}", line.span(), giver)
    hand.passes = tuple(passes)


def holdings_at(scene: Scene, first_trick: int, playing: Seats) -> tuple[list[Holding], Cards]:
    """What each player holds before this trick, and the cards known to be out of play."""
    holdings, kitty = _deal(scene)
    aside = kitty.known
    contract = scene.hand.contract
    if scene.hand.passes:
        holdings = _after_pass(scene, holdings)
    elif contract and contract.side is not None and exchanges(contract, scene.rules):
        takers = scene.seating.members(contract.side) if contract.declarer is None else (contract.declarer,)
        holdings, aside = _after_kitty(scene, holdings, kitty, takers)
    elif contract and (line := scene.one("Discard")):
        raise Fault("syntax", "nobody takes the kitty in this hand, so nobody discards", line.span())
    for seat in playing if first_trick > 1 else ():
        for _ in range(first_trick - 1):
            holdings[seat] = holdings[seat].without(ANY)
    return _as_held(scene, narrowed(holdings, aside), aside), aside


def _deal(scene: Scene) -> tuple[list[Holding], Holding]:
    pack, each_player, kitty_size = deal_sizes(scene.rules)
    deals, kitty = scene.all("Deal"), scene.all("Kitty")
    if kitty and not kitty_size:
        raise Impossible(scene, "card-count", "no cards are left over from this deal", kitty[0], help="take it out")
    check_layer(scene, deals + kitty, [each_player] * len(deals) + [kitty_size] * len(kitty))
    places = [Holding(0, (pack,) * each_player)] * scene.seating.players
    for line in deals:
        places[scene.player(line)] = Holding.of(line.faces, pack)
    places.append(Holding.of(kitty[0].faces, pack) if kitty else Holding(0, (pack,) * kitty_size))
    *holdings, scene.hand.kitty = narrowed(places)
    scene.hand.dealt = tuple(holdings)
    return holdings, scene.hand.kitty


def _showing(scene: Scene, holding: Holding, line: Line, seat: Seat) -> Holding:
    """The holding, with the known cards of this line in it."""
    cards = union([face.cards for face in line.faces if face.known])
    if shown := holding.showing(cards):
        return shown
    for card, _, index in known_cards([line]):
        if not (shown := holding.showing(card)):
            raise not_held(scene, line.items[index].value, line, index, seat, holding.known)
        holding = shown
    return holding


def _give_up(scene: Scene, holding: Holding, line: Line | None, count: int, seat: Seat) -> tuple[Holding, Holding]:
    """Split a holding into what stays and what goes."""
    going = Holding.of(line.faces, ANY) if line else Holding(0, (ANY,) * count)
    if line:
        holding = _showing(scene, holding, line, seat)
    holding = Holding(holding.known & ~going.known, holding.unknown)
    going = Holding(going.known, tuple(may & holding.possible for may in going.unknown))
    for may in going.unknown:
        if line and not may:
            index = next(i for i, face in enumerate(line.faces) if not face.known and not face.cards & holding.possible)
            raise not_held(scene, line.faces[index], line, index, seat, 0)
    for may in going.unknown:
        holding = holding.without(may)
    return holding, going


def _after_pass(scene: Scene, dealt: list[Holding]) -> list[Holding]:
    hand = scene.hand
    check_layer(scene, scene.all("Pass"), [PASSED] * len(hand.passes))
    written = {giver: (taker, line) for giver, taker, line in hand.passes}
    kept, received = [], {}
    for seat, holding in enumerate(dealt):
        due = None if scene.has("wrong-pass") else passes_to(scene.rules, hand.number, seat)
        taker, line = written.get(seat, (due, None))
        stays, received[taker] = _give_up(scene, holding, line, PASSED, seat)
        kept.append(stays)
    if set(received) != set(scene.seating.seats):
        # The passes do not leave everyone a full hand, so they say nothing of who then held what.
        anything = union(holding.possible for holding in dealt)
        return [Holding(0, (anything,) * holding.size) for holding in dealt]
    return [holding.plus(received[seat]) for seat, holding in enumerate(kept)]


def _after_kitty(scene: Scene, dealt: list[Holding], kitty: Holding, takers: Seats) -> tuple[list[Holding], Cards]:
    line = scene.one("Discard")
    if line:
        check_layer(scene, [line], [kitty.size])
    holdings = list(dealt)
    for seat in takers:
        both = dealt[seat].plus(kitty)
        if len(takers) == 1:
            holdings[seat] = _give_up(scene, both, line, kitty.size, seat)[0]
        else:
            holdings[seat] = Holding(0, (both.possible,) * dealt[seat].size)
    return holdings, Holding.of(line.faces, ANY).known if line else 0


def _as_held(scene: Scene, holdings: list[Holding], aside: Cards) -> list[Holding]:
    lines = scene.all("Held")
    if not lines:
        return holdings
    check_layer(scene, lines, [holdings[scene.player(line)].size for line in lines])
    for line in lines:
        seat = scene.player(line)
        held, shown = Holding.of(line.faces, ANY), _showing(scene, holdings[seat], line, seat)
        if shown.known == held.known:
            shown = Holding(held.known, tuple(may & union(shown.unknown) for may in held.unknown))
        holdings[seat] = shown
    return narrowed(holdings, aside)
