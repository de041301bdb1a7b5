"""Finish what the reader of Trickster Cards' exports cannot without the rules: who led each trick."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from tricklog.engine.five_hundred.packs import TRICKS
from tricklog.engine.play import Position
from tricklog.formats.ptn import read_ptn
from tricklog.record.cards import JOKER, Face
from tricklog.record.lines import PLACE_HOLDER, Game, Hand, Item, Line
from tricklog.replaying.game import replay
from tricklog.replaying.report import Report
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
        now = position.after(joker)
        led = now.led
        breaches = 0
        for face in following:
            if now.breach(face):
                breaches += 1
            now = now.after(face)
        return breaches, -sum(bool(face.cards & led) for face in following)

    return min((Face(JOKER, suit) for suit in position.play.namings(position)), key=misfit)


def _from_leader(so_far: Game, trick: Line) -> Line:
    """A trick that is written in seat order, turned to begin with the player who is on lead after `so_far`."""
    report = replay(so_far, budget=Budget(0))
    position = _last_position(report)
    if position is None or position.leader is None or len(trick.items) != len(report.players):
        return trick
    shift = position.leader - report.players.index(trick.player or "")
    items = [*trick.items[shift:], *trick.items[:shift]]
    while items[-1].value == PLACE_HOLDER:
        items.pop()
    return replace(trick, player=report.players[position.leader], items=_with_joker_named(items, position))


def _last_position(report: Report) -> Position | None:
    hand = report.hands[0] if report.hands else None
    return hand.state.position if hand and hand.opening and hand.state else None


def _with_joker_named(items: list[Item], position: Position) -> tuple[Item, ...]:
    """An export has no place for the suit that is named for a led joker, so it is taken from the cards that follow."""
    lead, *others = items
    if isinstance(lead.value, Face) and lead.value.cards == JOKER and position.play.misnaming(position, lead.value):
        following = [item.value for item in others if isinstance(item.value, Face)]
        lead = replace(lead, value=_as_followed(position, following))
    return (lead, *others)
