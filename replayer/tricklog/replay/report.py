"""What a replay found."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tricklog.engine.five_hundred.auction import Auction, Contract
from tricklog.engine.five_hundred.tally import FiveHundredTally
from tricklog.engine.hearts.score import points
from tricklog.engine.hearts.tally import HeartsTally
from tricklog.engine.holding import Holding
from tricklog.engine.options import Rules
from tricklog.engine.play import Position
from tricklog.engine.seating import Progress, Row, Seating, Seats, Side
from tricklog.record.cards import Cards, Face
from tricklog.record.findings import Finding, Span
from tricklog.record.lines import Game, Hand, Item, Line
from tricklog.record.players import Roster, Seat

Tally = HeartsTally | FiveHundredTally


class Table(NamedTuple):
    """What the game so far brings to a hand."""

    rules: Rules
    seating: Seating
    roster: Roster
    totals: Row
    books: tuple[Row, ...]  # what the running total may be, as written; none if it is not known
    after_gap: bool  # the hand numbers jump here, so the totals may too
    dealer: Seat | None
    barred: Seats  # out of the bidding for good


class Step(NamedTuple):
    """One card, with the table as it was just before."""

    position: Position
    face: Face  # as written, or as inferred
    item: Item
    variations: tuple[tuple["Step", ...], ...] = ()


class Trick(NamedTuple):
    number: int
    line: Line
    steps: tuple[Step, ...]
    takers: Seats  # who may have won it; nobody, if it is not complete

    @property
    def winner(self) -> Seat | None:
        return self.takers[0] if len(self.takers) == 1 else None

    @property
    def cards(self) -> Cards:
        """The cards known to be in it."""
        return sum(step.face.cards for step in self.steps if step.face.known)

    def item_index(self, place: int) -> int:
        """Which of the line's items is the card in this place. Place holders are items too."""
        return [index for index, item in enumerate(self.line.items) if isinstance(item.value, Face)][place]

    def span(self, place: int) -> Span:
        return self.line.span(self.item_index(place))


class Passed(NamedTuple):
    giver: Seat
    taker: Seat | None
    line: Line


class Called(NamedTuple):
    seat: Seat
    item: Item


@dataclass(slots=True)
class HandReport:
    """One hand, replayed. `number`, `score`, `written`, `total` and `trick_winners` are public."""

    number: int
    record: Hand
    names: tuple[str, ...]
    score: Row | None = None
    written: Row | None = None
    total: Row = ()
    findings: list[Finding] = field(default_factory=list)
    replayed: bool = False
    counted: bool = True  # False once the game is over

    table: Table | None = None
    dealer: Seat | None = None
    dealt: tuple[Holding, ...] = ()
    kitty: Holding | None = None
    passes: tuple[Passed, ...] = ()
    calls: tuple[Called, ...] = ()
    auction: Auction | None = None
    contract: Contract | None = None
    start: Position | None = None  # at the first trick recorded; None if the cards settle nothing
    end: Position | None = None
    tricks: tuple[Trick, ...] = ()
    unplaced_tricks: int = 0  # complete tricks that could not be replayed
    claimer: Seat | None = None

    tally: Tally | None = None
    basis: str | None = None  # cards, count, written or ruling
    penalties: Row = ()
    written_total: Row | None = None
    total_due: Row | None = None  # the last written total plus the scores since
    first_revoke: Position | None = None  # just before the card
    best_line: tuple[Step, ...] = ()  # correct play after a revoke, or the play that beats a claim

    @property
    def trick_winners(self) -> list[str | None]:
        winners = [trick.winner for trick in self.tricks if trick.takers] + [None] * self.unplaced_tricks
        return [None if seat is None else self.names[seat] for seat in winners]

    @property
    def steps(self) -> list[Step]:
        return [step for trick in self.tricks for step in trick.steps]

    def findings_by_step(self) -> dict[int, list[Finding]]:
        """The findings of each trick, by the id of the step that caused them."""
        found: dict[int, list[Finding]] = {}
        for finding in self.findings:
            for trick in (
                trick for trick in self.tricks if trick.line.at.line <= finding.line and trick.number == finding.trick
            ):
                actors = [self.name(step.position.turn) for step in trick.steps]
                spans = [trick.span(place) for place in range(len(actors))]
                place = (
                    spans.index(finding.span)
                    if spans.count(finding.span) == 1
                    else actors.index(finding.player)
                    if finding.player in actors
                    else 0
                )
                found.setdefault(id(trick.steps[place]), []).append(finding)
        return found

    def points_in(self, trick: Trick) -> int:
        return self.points_with(trick.steps[-1])

    def points_with(self, last: Step) -> int:
        """The penalty points known to go with a trick of Hearts, up to this card."""
        kitty = self.kitty.known if self.kitty and last.position.number == 1 else 0
        return points(kitty | sum(face.cards for face in (*last.position.trick, last.face) if face.known))

    def side_name(self, side: Side) -> str:
        sides = self.table.seating.sides if self.table else len(self.total)
        return " & ".join(self.names[seat] for seat in Seating(len(self.names), sides).members(side))

    def name(self, seat: Seat | None) -> str:
        return "somebody" if seat is None else self.names[seat]


@dataclass(slots=True)
class Report:
    """One game, replayed. `sides`, `hands`, `totals`, `winners` and `findings` are public."""

    game: Game
    findings: list[Finding] = field(default_factory=list)
    hands: list[HandReport] = field(default_factory=list)
    totals: Row = ()
    # The rest is set only for a game that could be replayed.
    rules: Rules | None = None
    seating: Seating = field(default_factory=lambda: Seating(0, 0))
    players: tuple[str, ...] = ()
    start: Row = ()
    best_totals: Row = ()  # the totals, but where a hand has no score, going on from the next written total
    progress: Progress = field(default_factory=Progress)
    ended_at: int | None = None  # the hand after which the rules ended it
    final: Row | None = None
    final_due: Row | None = None
    claimed: tuple[Side, ...] = ()  # the sides on the Winner line
    next_dealer: Seat | None = None

    @property
    def sides(self) -> list[list[str]]:
        return [[self.players[seat] for seat in self.seating.members(side)] for side in range(self.seating.sides)]

    @property
    def side_names(self) -> list[str]:
        return [" & ".join(side) for side in self.sides]

    @property
    def winners(self) -> list[str]:
        return [name for seat, name in enumerate(self.players) if self.seating.side(seat) in self.progress.winners]

    @property
    def has_error(self) -> bool:
        return any(finding.severity == "error" for finding in self.findings)
