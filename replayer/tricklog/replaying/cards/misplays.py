"""The findings for illegal plays, each with the card that proves it."""

from collections.abc import Iterable, Iterator

from tricklog.engine.actions import NameJoker, Play
from tricklog.engine.hand import HandState
from tricklog.engine.holding import Holding
from tricklog.engine.play import Breach, Position
from tricklog.record.cards import ANY, JOKER, Face, highest
from tricklog.record.findings import Evidence, Finding, fact, finding
from tricklog.record.keywords import Keyword
from tricklog.record.lines import Line
from tricklog.replaying.cards.attribution import Written
from tricklog.replaying.cards.impossible import known_cards, where
from tricklog.replaying.cards.steps import TrickLine
from tricklog.replaying.lines import HandLines


def misplay(lines: HandLines, state: HandState, tricks: list[Written], index: int, place: int) -> Finding | None:
    (_, faces, line), position = tricks[index], state.position
    assert line and position
    face, at = faces[place], line.card_index(place)
    # A joker that is only inferred may have been named for any suit, so only the duties are asked of it.
    breach = state.objection(Play(face)) if line.items[at].value == face else position.breach(face)
    breach = _with_later_plays(position, tricks[index + 1 :]).breach(face) or breach
    if breach is None:
        return None
    found = finding(breach.what, line.span(at), lines.name(position.turn))
    if found.code == "queen-withheld":
        found = found._replace(severity="error") if breach.binding else found._replace(hint=fact("queen-rule"))
    return found._replace(
        trick=line.number, ply=_ply(tricks, index) + place, evidence=_proof(lines, position, line, breach)
    )


def _ply(tricks: list[Written], index: int) -> int:
    return sum(len(trick.faces) for trick in tricks[:index] if trick.line)


def _with_later_plays(position: Position, later: list[Written]) -> Position:
    """The position, with the player on turn seen to hold the half-known cards that they play later."""
    seat, holdings = position.turn, list(position.holdings)
    if seat is None or not holdings[seat].unknown:
        return position
    plays = (play for leader, faces, _ in later for play in zip(position.play.players(leader), faces, strict=False))
    holdings[seat] = holdings[seat].plus(Holding(0, tuple(f.cards for s, f in plays if s == seat and not f.known)))
    return position._replace(holdings=tuple(holdings))


def _of(lines: HandLines, *keywords: Keyword) -> list[Line]:
    return [line for keyword in keywords for line in lines.all(keyword)]


def _proof(lines: HandLines, position: Position, line: Line, breach: Breach) -> Evidence | None:
    seat, play = position.turn, position.play
    known = 0 if seat is None else breach.proof & position.holdings[seat].known
    if not known:
        for own in _of(lines, "Held", "Deal") if breach.what.case.startswith("revoke") else ():
            for index, face in enumerate(own.faces):
                if lines.player(own) == seat and face.cards != ANY and not face.known and face.cards & breach.proof:
                    return Evidence(own.span(index), fact("held/one"))
        return None
    later = [other for other in lines.all("Trick") if other.at.line >= line.at.line and other is not line]
    card = next((card for card, _, _ in known_cards(later) if card & known), highest(known))
    case = "held/joker" if card == JOKER else "held/bower" if card in play.tops[2:] else "held"
    suit = fact("held/trump", suit=play.suit_of(card)) if play.trumps and case != "held" else ""
    return where(card, later + _of(lines, "Held", "Pass", "Deal", "Kitty"), fact(case, card=Face(card), trump=suit))


def joker_named(lines: HandLines, opening: HandState) -> list[Finding]:
    line = lines.one("Joker")
    if line and opening.contract and (breach := opening.objection(NameJoker(line.word))):
        return [finding(breach.what, line.span(), lines.name(opening.contract.declarer))]
    return []


def wrong_leader(lines: HandLines, state: HandState, tricks: list[Written], index: int) -> Finding:
    (leader, _, line), position = tricks[index], state.position
    assert line and position
    due, evidence = list(map(lines.name, position.takers)), None
    if index and (before := tricks[index - 1].line) and len(due) == 1:
        place = position.play.players(state.tricks[-1].leader).index(position.takers[0])
        evidence = Evidence(before.span(before.card_index(place)), fact("won-before", due=due))
    elif not index and position.play.opening != ANY:
        club = highest(position.play.opening)
        evidence = where(club, _of(lines, "Trick", "Pass", "Deal"), fact("held/club", due=due, card=Face(club)))
    found = finding(fact("wrong-leader", due=due), line.span(), lines.name(leader))
    return found._replace(trick=line.number, ply=_ply(tricks, index) if line.items else None, evidence=evidence)


def bad_variations(lines: HandLines, tricks: Iterable[TrickLine]) -> Iterator[Finding]:
    for trick in tricks:
        for place, step in enumerate(trick.steps):
            for seat, what in step.misplays:
                found = finding(what, trick.line.span(trick.line.card_index(place)), lines.name(seat))
                yield found._replace(trick=trick.number, ply=step.ref.ply)
