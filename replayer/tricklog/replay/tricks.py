"""Play a hand's cards through the engine, and report what was illegal."""

from tricklog.engine.five_hundred import play as five_hundred
from tricklog.engine.five_hundred.play import FiveHundredPlay
from tricklog.engine.hearts import play as hearts
from tricklog.engine.hearts.play import HeartsPlay
from tricklog.engine.holding import Holding
from tricklog.engine.play import Position, TrickRules
from tricklog.record.cards import ANY, JOKER, KNOWN_FACES, Face, union
from tricklog.record.findings import Fault
from tricklog.record.lines import Item, quickly
from tricklog.record.players import Seat
from tricklog.replay import misplays
from tricklog.replay.attribution import Written, attribute, check_counts, written_tricks
from tricklog.replay.dealing import holdings_at
from tricklog.replay.report import Step, Trick
from tricklog.replay.scene import Scene
from tricklog.replay.variations import replay_variation


def trick_rules(scene: Scene) -> TrickRules | None:
    """How this hand's tricks are played. None where the record does not say enough."""
    hand = scene.hand
    if scene.is_hearts:
        return HeartsPlay(scene.rules)
    contract, lines = hand.contract, scene.all("Trick")
    if contract is None:
        return None
    if not five_hundred.is_played(contract, scene.rules):
        if line := scene.one("Trick") or scene.one("Claim"):
            advice = "if such hands are played at this table, add all-pass=no-trumps to Rules"
            raise Fault("syntax", "all passed, so this hand has no play", line.span(), advice)
        return None
    if contract.declarer is None and lines and lines[0].number == 1 and lines[0].player:
        leader = scene.player(lines[0])
        if scene.seating.side(leader) == contract.side:
            hand.contract = contract = contract._replace(declarer=leader)
    if contract.declarer is None and contract.avoids_tricks:
        return None
    named = scene.one("Joker")
    allowed = five_hundred.may_name_joker(contract, scene.rules)
    return FiveHundredPlay(scene.rules, contract, named.value if named and allowed else None)


def play_through(scene: Scene, play: TrickRules) -> None:
    hand = scene.hand
    first, tricks = written_tricks(scene, play)
    holdings, aside = holdings_at(scene, first, play.seats)
    check_counts(scene, play, first, tricks)
    due = _opener(scene, play, holdings)[1] if first == 1 and tricks and tricks[0].leader is None else None
    tricks, holdings = attribute(scene, play, tricks, holdings, aside, due)
    play, due = _opener(scene, play, holdings)

    position = Position(play, tuple(holdings), due)
    if first > 1:
        position = position._replace(leader=None, number=first, gone=ANY, takers=play.seats)
    elif due is not None:
        position = position._replace(takers=(due,))
    elif hand.contract and hand.contract.side is not None:
        position = position._replace(takers=scene.seating.members(hand.contract.side))
    hand.start = position._replace(leader=tricks[0].leader) if tricks else position
    misplays.check_joker_line(scene, hand.start)

    done: list[Trick] = []
    partial = not all(KNOWN_FACES.issuperset(trick.faces) for trick in tricks)
    for number, trick in enumerate(tricks):
        usurped = False
        if trick.leader != position.leader:
            usurped = trick.leader is not None and bool(position.takers) and trick.leader not in position.takers
            if usurped and trick.line:
                misplays.wrong_leader(scene, position, trick.line, trick.leader, done)
            elif trick.leader is not None and number and tricks[number - 1].line:
                done[-1] = done[-1]._replace(takers=(trick.leader,))
            position = position._replace(leader=trick.leader)
        steps, position = _play_trick(scene, position, tricks, number, usurped, partial)
        if trick.line:
            takers = () if position.trick else position.takers
            done.append(quickly(Trick, (trick.line.number or 0, trick.line, steps, takers)))
    hand.tricks, hand.end = tuple(done), position


def _opener(scene: Scene, play: TrickRules, holdings: list[Holding]) -> tuple[TrickRules, Seat | None]:
    """The trick rules, given all that is known of the kitty, and who is due to lead first."""
    hand = scene.hand
    if isinstance(play, FiveHundredPlay):
        return play, five_hundred.opener(play.contract, scene.rules, hand.dealer)
    assert hand.kitty is not None
    hand.kitty = hand.kitty.lacking(union([holding.known for holding in holdings]))
    play = HeartsPlay(scene.rules, hearts.opening_cards(scene.rules, hand.kitty))
    return play, hearts.opener(play, tuple(holdings), hand.dealer)


def _play_trick(
    scene: Scene, position: Position, tricks: list[Written], number: int, usurped: bool, partial: bool
) -> tuple[tuple[Step, ...], Position]:
    line, _, faces = tricks[number]
    items = line.items if line else tuple(map(Item, faces))
    if len(items) != len(faces):
        items = tuple(item for item in items if isinstance(item.value, Face))
    steps = []
    for face, item in zip(faces, items, strict=True):
        variations: tuple[tuple[Step, ...], ...] = ()
        if line:
            breach = (_with_later_plays(position, tricks, number) if partial else position).breach(face)
            if breach and not (usurped and breach.duty.code == "wrong-first-lead"):
                misplays.broken_duty(scene, position, face, line, item, breach)
            elif face.cards == JOKER and item.value.cards == JOKER:
                misplays.check_joker(scene, position, face, line, item)
            if item.variations:
                variations = tuple(replay_variation(scene, position, other, line, item) for other in item.variations)
        steps.append(quickly(Step, (position, face, item, variations)))
        position = position.after(face)
    return tuple(steps), position


def _with_later_plays(position: Position, tricks: list[Written], number: int) -> Position:
    """The position, with the player on turn seen to hold the half-known cards that they play later."""
    seat = position.turn
    if seat is None:
        return position
    later = tuple(
        face.cards
        for _, leader, faces in tricks[number + 1 :]
        for player, face in zip(position.play.order[leader], faces, strict=False)
        if player == seat and not face.known
    )
    holdings = list(position.holdings)
    holdings[seat] = holdings[seat].plus(Holding(0, later))
    return position._replace(holdings=tuple(holdings))
