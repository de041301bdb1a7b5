"""Who played each card of the tricks, and what the unknown ones must have been."""

from collections import Counter
from typing import NamedTuple

from tricklog.engine.hand import HandState
from tricklog.engine.holding import Holding
from tricklog.engine.play import TrickRules
from tricklog.record.cards import JOKER, KNOWN_FACES, Cards, Face, union
from tricklog.record.findings import fact
from tricklog.record.keywords import CARD_LINES
from tricklog.record.lines import Line
from tricklog.record.players import Seat
from tricklog.replaying.cards.dealing import narrowed
from tricklog.replaying.cards.impossible import Impossible, check_card, not_held
from tricklog.replaying.lines import HandLines


class Written(NamedTuple):
    """A trick before it is played through. One that the record skips has no line."""

    leader: Seat | None
    faces: tuple[Face, ...]
    line: Line | None


def attribute(lines: HandLines, state: HandState, tricks: list[Written]) -> tuple[list[Written], list[Holding]]:
    """The tricks with their leaders and inferred cards, and the holdings with all that the play shows."""
    assert state.position
    play, holdings = state.position.play, list(state.held)
    # An inferred card may settle a leader, and a leader more cards, so repeat until nothing is added.
    while True:
        led = _with_leaders(play, tricks, holdings, state.position.leader, lines.guess.joker_loses)
        holdings = narrowed(_with_plays(lines, play, led, holdings), state.aside)
        tricks = _with_inferred(lines, play, led, holdings)
        if tricks is led:
            break
    _check_enough_cards_left(lines, holdings)
    return tricks, holdings


def _check_enough_cards_left(lines: HandLines, holdings: list[Holding]) -> None:
    unknown = [candidates for holding in holdings for candidates in holding.unknown]
    if unknown and any(count > candidates.bit_count() for candidates, count in Counter(unknown).items()):
        line = next(line for keyword in CARD_LINES for line in lines.all(keyword))
        raise Impossible(fact("card-count/none-left"), line, hint=fact("check-suits"))


def _with_leaders(
    play: TrickRules, tricks: list[Written], holdings: list[Holding], due: Seat | None, joker_loses: bool | None
) -> list[Written]:
    """A leader who is not written is the last trick's winner, or else follows from who holds one of the cards."""
    if all(trick.leader is not None for trick in tricks):
        return tricks
    places = [_winning_place(play, trick.faces, joker_loses) for trick in tricks]
    leaders: list[Seat | None] = []
    for trick, place in zip(tricks, places, strict=True):
        leader = due if trick.leader is None else trick.leader
        if leader is None:
            leader = _by_ownership(play, trick, holdings)
        leaders.append(leader)
        due = None if place is None else play.players(leader)[place]
    _fill_in_backwards(play, leaders, places)
    return [Written(leader, faces, line) for (_, faces, line), leader in zip(tricks, leaders, strict=True)]


def _fill_in_backwards(play: TrickRules, leaders: list[Seat | None], winning_places: list[int | None]) -> None:
    """Whoever leads a trick played the winning card of the one before, which shows who led that."""
    for index in reversed(range(len(leaders) - 1)):
        place = winning_places[index]
        if leaders[index] is None and place is not None:
            leaders[index] = next((seat for seat in play.seats if play.order[seat][place] == leaders[index + 1]), None)


def _winning_place(play: TrickRules, faces: tuple[Face, ...], joker_loses: bool | None) -> int | None:
    if len(faces) < len(play.seats):
        return None
    if not play.open_to_objection:
        joker_loses = False
    elif not any(face.cards == JOKER for face in faces[1:]):
        joker_loses = None
    places = play.winning(faces, joker_loses)
    return places[0] if len(places) == 1 else None


def _by_ownership(play: TrickRules, trick: Written, holdings: list[Holding]) -> Seat | None:
    for place, face in enumerate(trick.faces):
        for leader in play.seats:
            if face.known and holdings[play.order[leader][place]].known & face.cards:
                return leader
    return None


def _with_plays(lines: HandLines, play: TrickRules, tricks: list[Written], holdings: list[Holding]) -> list[Holding]:
    """A player held what they played."""
    # The key None collects the cards whose player is not known.
    played: dict[Seat | None, Cards] = dict.fromkeys((*range(len(holdings)), None), 0)
    known_plays = 0
    for leader, faces, _ in tricks:
        for seat, (cards, _) in zip(play.players(leader), faces, strict=False):
            if cards.bit_count() == 1:
                played[seat] |= cards
                known_plays += 1
    shown = [held for seat, holding in enumerate(holdings) if (held := holding.showing(played[seat]))]
    is_any_not_held = len(shown) < len(holdings)
    is_any_played_twice = union(played.values()).bit_count() < known_plays
    in_no_hand = played[None] and played[None] & ~union(holding.possible for holding in holdings)
    if is_any_not_held or is_any_played_twice or in_no_hand:
        return _card_by_card(lines, play, tricks, holdings)
    return shown


def _card_by_card(lines: HandLines, play: TrickRules, tricks: list[Written], start: list[Holding]) -> list[Holding]:
    """What `_with_plays` does, but slowly, to name the first card that cannot have been played."""
    holdings = list(start)
    in_any_hand = union(holding.possible for holding in start)
    seen = 0
    for leader, faces, line in tricks:
        for place, (seat, face) in enumerate(zip(play.players(leader), faces, strict=False)):
            if not (line and face.known):
                continue
            possible = in_any_hand if seat is None else start[seat].possible
            check_card(lines, line, line.card_index(place), seat, earlier=lines.all("Trick"), seen=seen & possible)
            if seat is None:
                if not face.cards & possible:
                    raise not_held(lines, line, place, seat, held=0)
            elif shown := holdings[seat].showing(face.cards):
                holdings[seat] = shown
            else:
                raise not_held(lines, line, place, seat, held=start[seat].known)
            seen |= face.cards
    return holdings


def _with_inferred(lines: HandLines, play: TrickRules, tricks: list[Written], holdings: list[Holding]) -> list[Written]:
    """An unknown play is one of the cards that its player has left for it. The same list, if that adds nothing."""
    if all(KNOWN_FACES.issuperset(trick.faces) for trick in tricks):
        return tricks
    left = lines.rules.pack & ~_known_cards(tricks)
    in_any_hand = union(holdings[seat].possible for seat in play.seats)
    inferred = []
    for trick in tricks:
        faces = list(trick.faces)
        for place, (seat, face) in enumerate(zip(play.players(trick.leader), trick.faces, strict=False)):
            if face.known or not trick.line:
                continue
            possible = in_any_hand if seat is None else holdings[seat].possible
            faces[place] = Face(face.cards & left & possible)
            if not faces[place].cards:
                raise not_held(lines, trick.line, place, seat, held=0)
            if faces[place].known:
                left ^= faces[place].cards
        inferred.append(trick._replace(faces=tuple(faces)))
    return tricks if inferred == tricks else inferred


def _known_cards(tricks: list[Written]) -> Cards:
    return union(face.cards for trick in tricks for face in trick.faces if face.known)
