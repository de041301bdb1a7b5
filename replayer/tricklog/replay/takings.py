"""What a hand's cards, claim and revokes say of its outcome."""

from tricklog.engine.five_hundred.tally import FiveHundredTally
from tricklog.engine.hearts.options import HEART_CARDS, JACK, PENALTY_CARDS, QUEEN
from tricklog.engine.hearts.tally import HeartsTally
from tricklog.engine.play import Position
from tricklog.engine.seating import Seats
from tricklog.record.cards import Cards, each, union
from tricklog.record.findings import Fault
from tricklog.record.words import counted
from tricklog.replay.header import number_row
from tricklog.replay.report import HandReport, Tally
from tricklog.replay.scene import Scene


def tally_of(scene: Scene) -> Tally:
    hand = scene.hand
    revokers = {scene.named(line) for line in scene.all("Revoke")}
    revokers |= {hand.names.index(f.player) for f in hand.findings if f.code == "revoke" and f.player}
    sides = tuple(sorted({scene.seating.side(seat) for seat in revokers}))
    claimed = claimed_tricks(scene)
    if not scene.is_hearts:
        tricks = (*takers_so_far(hand), *claimed)
        return FiveHundredTally(scene.rules, scene.table.totals, hand.contract, tricks, revokers=sides)

    line = scene.one("Moon")
    if line and scene.rules["moon"] not in ("choice", "auto", line.value):
        message = f"the shooter has no choice under these rules (moon={scene.rules['moon']})"
        raise Fault("syntax", message, line.span(), "if this table gives one, add moon=choice to Rules")
    if hand.tricks or claimed:
        tally = hearts_tally(scene, claimed)
    else:
        tally = HeartsTally.blank(scene.rules, scene.table.totals)
    return tally._replace(moon=line.value if line else None, revokers=sides) if line or sides else tally


def takers_so_far(hand: HandReport) -> list[Seats]:
    """Who may have taken each complete trick, those before and between the recorded ones included."""
    if hand.start is None or hand.end is None:
        return []
    takers = [hand.start.play.seats] * (hand.end.number - 1)
    if hand.start.number > 1 and hand.start.leader is not None:
        takers[hand.start.number - 2] = (hand.start.leader,)
    for trick in hand.tricks:
        if trick.takers:
            takers[trick.steps[0].position.number - 1] = trick.takers
    return takers


def claim_terms(scene: Scene, end: Position) -> tuple[Seats, int] | None:
    """Who is to take tricks by the claim, and how many."""
    line, contract = scene.one("Claim"), scene.hand.contract
    if line is None:
        return None
    left = end.play.tricks - end.number + 1
    count = left if line.value == "rest" else number_row(line, 1)[0]
    if not 0 <= count <= left:
        raise Fault("syntax", f"the claim is for {count}, with {counted(left, 'trick')} left", line.span(0))
    claimer = scene.player(line)
    declarer = contract.declarer if contract and contract.avoids_tricks else None
    nullo = contract is not None and contract.bid is not None and contract.bid.kind == "nullo"
    if declarer is not None and (claimer == declarer or (nullo and line.value != "rest")):
        return (declarer,), count
    return tuple(seat for seat in scene.seating.team(claimer) if seat in end.play.seats), count


def claimed_tricks(scene: Scene) -> list[Seats]:
    line, end = scene.one("Claim"), scene.hand.end
    if line:
        scene.hand.claimer = scene.player(line)
        if scene.is_hearts and line.value != "rest":
            raise Fault("syntax", "a claim in Hearts is for all the tricks left", line.span(0), "write rest")
    terms = claim_terms(scene, end) if end else None
    if end is None or terms is None:
        return []
    team, count = terms
    others = tuple(seat for seat in end.play.seats if seat not in team)
    return [team] * count + [others] * (end.play.tricks - end.number + 1 - count)


def hearts_tally(scene: Scene, claimed: list[Seats]) -> HeartsTally:
    hand = scene.hand
    assert hand.end and hand.kitty
    anyone = scene.seating.seats
    tricks = [*takers_so_far(hand), *claimed]
    finished = len(tricks)
    tricks += [anyone] * (hand.end.play.tricks - finished)

    # Each pile is the cards surely in it, the cards that may be, and who may get it.
    piles: list[tuple[Cards, Cards, Seats]] = [(hand.kitty.known, hand.kitty.possible, tricks[0])]
    for trick in hand.tricks:
        known = possible = 0
        for step in trick.steps:
            cards = step.face.cards
            possible |= cards
            known |= cards if cards.bit_count() == 1 else 0
        piles.append((known, possible, trick.takers or tricks[-1]))
    left = hand.end.holdings
    piles.append((union([held.known for held in left]), union([held.possible for held in left]), tricks[-1]))
    unplaced = (PENALTY_CARDS | JACK) & ~union([known for known, _, _ in piles])
    if sum(bool(trick.takers) for trick in hand.tricks) < hand.end.number - 1:
        piles.append((0, unplaced, anyone))

    def takers(card: Cards) -> Seats:
        sure = [seats for known, _, seats in piles if known & card]
        return sure[0] if sure else tuple(sorted({s for _, may, seats in piles if may & card for s in seats})) or anyone

    hearts: list[Seats] = []
    for known, _, seats in piles:
        hearts += [seats] * (known & HEART_CARDS).bit_count()
    hearts += map(takers, each(unplaced & HEART_CARDS))
    jack = takers(JACK)
    return HeartsTally(scene.rules, scene.table.totals, tuple(tricks), tuple(hearts), takers(QUEEN), jack, finished)
