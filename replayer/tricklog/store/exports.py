"""Finish what the reader of Trickster Cards' exports cannot without the rules: who led each trick."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from tricklog.engine.five_hundred.options import TRICKS
from tricklog.engine.play import Position
from tricklog.formats.ptn import read_ptn
from tricklog.record.cards import JOKER, Face
from tricklog.record.lines import PLACE_HOLDER, Game, Hand, Line
from tricklog.replaying.game import replay
from tricklog.solver.budget import Budget


def ptn_games(blocks: Iterable[str], file: str) -> Iterator[Game]:
    return map(_in_played_order, read_ptn(blocks, file))


def _in_played_order(game: Game) -> Game:
    """Turn each trick from seat order into the order of play, asking the replay who is on lead."""
    if not game.hands or not game.hands[0].first("Trick"):
        return game
    lines: list[Line] = []
    for line in game.hands[0].lines:
        if line.keyword == "Trick" and (line.number or 0) <= TRICKS:
            line = _from_leader(replace(game, hands=(Hand(1, tuple(lines)),)), line)
        lines.append(line)
    return replace(game, hands=(Hand(1, tuple(lines)),))


def _as_followed(position: Position, following: list[Face]) -> Face:
    """The joker, named for the suit that leaves the fewest of these cards illegal, and the most following it."""

    def misfit(joker: Face) -> tuple[int, int]:
        now, breaches = position.after(joker), 0
        led = now.led
        for face in following:
            breaches, now = breaches + bool(now.breach(face)), now.after(face)
        return breaches, -sum(bool(face.cards & led) for face in following)

    return min((Face(JOKER, suit) for suit in position.play.namings(position)), key=misfit)


def _from_leader(so_far: Game, line: Line) -> Line:
    report = replay(so_far, budget=Budget(0))
    hand = report.hands[0] if report.hands else None
    leader = hand.state.position.leader if hand and hand.opening and hand.state and hand.state.position else None
    if leader is None or len(line.items) != len(report.players):
        return line
    shift = leader - report.players.index(line.player or "")
    items = [*line.items[shift:], *line.items[:shift]]
    while items[-1].value == PLACE_HOLDER:
        items.pop()
    # An export has no place for the suit that is named for a led joker, so it is taken from the cards that follow.
    lead, *others = (item.value for item in items)
    position = hand.state.position if hand and hand.state else None
    if position and isinstance(lead, Face) and lead.cards == JOKER and position.play.misnaming(position, lead):
        items[0] = replace(items[0], value=_as_followed(position, [own for own in others if isinstance(own, Face)]))
    return replace(line, player=report.players[leader], items=tuple(items))
