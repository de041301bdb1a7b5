"""Who played each card of the tricks, and what the unknown ones must have been."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from tricklog.engine.five_hundred.play import FiveHundredPlay
from tricklog.engine.holding import Holding
from tricklog.engine.play import TrickRules
from tricklog.record.cards import JOKER, KNOWN_FACES, UNKNOWN, Cards, Face, union
from tricklog.record.findings import Fault
from tricklog.record.lines import Line
from tricklog.record.players import Seat
from tricklog.record.words import counted
from tricklog.replay.dealing import narrowed
from tricklog.replay.impossible import CARD_LINES, Impossible, check_card, deal_sizes, not_held
from tricklog.replay.scene import Scene


class Written(NamedTuple):
    """A trick before it is played through. One that the record skips has no line."""

    line: Line | None
    leader: Seat | None
    faces: tuple[Face, ...]


def written_tricks(scene: Scene, play: TrickRules) -> tuple[int, list[Written]]:
    """The number of the first trick recorded, and the tricks from there on."""
    lines = scene.all("Trick")
    size = len(play.seats)
    if not lines:
        held = min((len(line.items) for line in scene.all("Held")), default=play.tricks)
        return (max(play.tricks - held + 1, 1) if scene.one("Claim") else 1), []
    numbers = [line.number or 0 for line in lines]
    first = min(max(numbers[0], 1), play.tricks) if len(lines) != play.tricks else 1
    skips = numbers != list(range(first, first + len(lines)))
    if skips:
        place = next(place for place, number in enumerate(numbers) if number != first + place)
        message = f"trick {numbers[place]} stands where trick {first + place} was due"
        scene.report("out-of-order", message, lines[place].span(), trick=numbers[place])
        # Numbers that only rise, and stay within the hand, leave tricks out. Any others are slips.
        skips = numbers == sorted(set(numbers)) and numbers[0] == first and numbers[-1] <= play.tricks
    tricks: list[Written] = []
    for line, number in zip(lines, numbers, strict=True):
        while skips and first + len(tricks) < number:
            tricks.append(Written(None, None, (UNKNOWN,) * size))
        faces = line.faces
        if len(line.items) - len(faces) > scene.seating.players - size or not faces:
            message = "a dash stands for a player who sits out, and this trick has one too many"
            raise Fault("syntax", message, line.span(), "write xx for a card that is not known")
        tricks.append(Written(line, scene.player(line) if line.player else None, faces))
    return first, tricks


def check_counts(scene: Scene, play: TrickRules, first: int, tricks: list[Written]) -> None:
    size = len(play.seats)
    for number, (line, _, faces) in enumerate(tricks, first):
        if line and number > play.tricks:
            message = f"a hand has {play.tricks} tricks, and this is one too many"
            raise Impossible(scene, "card-count", message, line, help="a new hand begins with a Hand line")
        if line and len(faces) != size and (len(faces) > size or line is not tricks[-1].line):
            message = f"trick {line.number} has {counted(len(faces), 'card')}, and should have {size}"
            advice = "the declarer's partner sits out" if size < len(faces) <= scene.seating.players else None
            raise Impossible(scene, "card-count", message, line, help=advice)


def attribute(
    scene: Scene,
    play: TrickRules,
    tricks: list[Written],
    holdings: list[Holding],
    aside: Cards,
    due: Seat | None,
) -> tuple[list[Written], list[Holding]]:
    """The tricks with their leaders and inferred cards, and the holdings with all that the play shows."""
    while True:
        tricks = _with_leaders(scene, play, tricks, holdings, due)
        holdings = narrowed(_with_plays(scene, play, tricks, holdings), aside)
        inferred = _with_inferred(scene, play, tricks, holdings)
        if inferred == tricks:
            break
        tricks = inferred
    unknown = [may for holding in holdings for may in holding.unknown]
    if unknown and any(count > may.bit_count() for may, count in Counter(unknown).items()):
        line = next(line for keyword in CARD_LINES for line in scene.all(keyword))
        message = "no cards are left in the pack for all the unknown ones in this hand"
        raise Impossible(scene, "card-count", message, line, help="check the suits of the cards written with x")
    return tricks, holdings


def _with_leaders(
    scene: Scene, play: TrickRules, tricks: list[Written], holdings: list[Holding], due: Seat | None
) -> list[Written]:
    if all(trick.leader is not None for trick in tricks):
        return tricks
    places = [_winning_place(scene, play, trick) for trick in tricks]
    leaders: list[Seat | None] = []
    for trick, place in zip(tricks, places, strict=True):
        leader = next((s for s in (trick.leader, due) if s is not None), None)
        leaders.append(_by_ownership(play, trick, holdings) if leader is None else leader)
        due = None if place is None else play.order[leaders[-1]][place]
    for index in reversed(range(len(tricks) - 1)):
        place = places[index]
        if leaders[index] is None and place is not None:
            leaders[index] = next((s for s in play.seats if play.order[s][place] == leaders[index + 1]), None)
    if isinstance(play, FiveHundredPlay) and play.open_to_objection:
        for trick, following in pairwise(tricks):
            if following.leader is None and any(face.cards == JOKER for face in trick.faces[1:]):
                scene.guessed.add("joker_loses")
    return [trick._replace(leader=leader) for trick, leader in zip(tricks, leaders, strict=True)]


def _winning_place(scene: Scene, play: TrickRules, trick: Written) -> int | None:
    if len(trick.faces) < len(play.seats):
        return None
    loses: bool | None = False
    if isinstance(play, FiveHundredPlay) and play.open_to_objection:
        loses = scene.guess.joker_loses if any(face.cards == JOKER for face in trick.faces[1:]) else None
    places = play.winning(trick.faces, loses)
    return places[0] if len(places) == 1 else None


def _by_ownership(play: TrickRules, trick: Written, holdings: list[Holding]) -> Seat | None:
    for place, face in enumerate(trick.faces):
        for leader in play.seats:
            seat = play.order[leader][place]
            if seat is not None and face.known and holdings[seat].known & face.cards:
                return leader
    return None


def _with_plays(scene: Scene, play: TrickRules, tricks: list[Written], holdings: list[Holding]) -> list[Holding]:
    """A player held what they played."""
    played: dict[Seat | None, Cards] = dict.fromkeys((*scene.seating.seats, None), 0)
    count = 0
    for _, leader, faces in tricks:
        for seat, (cards, _) in zip(play.order[leader], faces, strict=False):
            if cards.bit_count() == 1:
                played[seat] |= cards
                count += 1
    shown = [held for seat, holding in enumerate(holdings) if (held := holding.showing(played[seat]))]
    stray = played[None] and played[None] & ~union(holding.possible for holding in holdings)
    if len(shown) == len(holdings) and union(played.values()).bit_count() == count and not stray:
        return shown
    return _card_by_card(scene, play, tricks, holdings)


def _card_by_card(scene: Scene, play: TrickRules, tricks: list[Written], start: list[Holding]) -> list[Holding]:
    """The same, slowly, to name the first card that cannot have been played."""
    holdings = list(start)
    anyones = union(holding.possible for holding in start)
    seen = 0
    for line, leader, faces in tricks:
        indexes = [index for index, item in enumerate(line.items if line else ()) if isinstance(item.value, Face)]
        for seat, face, index in zip(play.order[leader], faces, indexes, strict=False):
            if line and face.known:
                possible = anyones if seat is None else start[seat].possible
                check_card(scene, face.cards, line, index, seat, scene.all("Trick"), seen & possible)
                shown = None if seat is None else holdings[seat].showing(face.cards)
                if seat is not None and shown:
                    holdings[seat] = shown
                elif seat is not None or not face.cards & possible:
                    raise not_held(scene, face, line, index, seat, 0 if seat is None else start[seat].known)
                seen |= face.cards
    return holdings


def _with_inferred(scene: Scene, play: TrickRules, tricks: list[Written], holdings: list[Holding]) -> list[Written]:
    """An unknown play is one of the cards that its player has left for it."""
    if all(KNOWN_FACES.issuperset(trick.faces) for trick in tricks):
        return tricks
    cards = [face.cards for trick in tricks for face in trick.faces]
    left = deal_sizes(scene.rules)[0] & ~union(may for may in cards if may.bit_count() == 1)
    anyones = union(holdings[seat].possible for seat in play.seats)
    inferred = []
    for trick in tricks:
        faces = list(trick.faces)
        for place, (seat, face) in enumerate(zip(play.order[trick.leader], trick.faces, strict=False)):
            if trick.line and not face.known:
                faces[place] = Face(face.cards & left & (anyones if seat is None else holdings[seat].possible))
                if not faces[place].cards:
                    raise not_held(scene, trick.line.faces[place], trick.line, place, seat, 0)
                if faces[place].known:
                    left ^= faces[place].cards
        inferred.append(trick._replace(faces=tuple(faces)))
    return inferred
