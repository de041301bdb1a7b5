"""The hand machine. Replays, bots and the recorder all drive it, and each game adds what comes before the play."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import ClassVar, Literal, Self

from tricklog.engine.actions import Action, Bid, CallPartner, Claim, Contract, Give, Lead, Play
from tricklog.engine.holding import Holding
from tricklog.engine.play import Breach, Led, Position, Trick
from tricklog.engine.rules import Rules
from tricklog.engine.seating import Row, Seats, Side
from tricklog.engine.tally import Tally
from tricklog.record.cards import ANY, JOKER, UNKNOWN, Cards, Face, Suit, union
from tricklog.record.findings import fact
from tricklog.record.players import Seat

Phase = Literal["pass", "bid", "discard", "call", "joker", "play", "moon", "over"]

_play = cache(Play)


@dataclass(frozen=True)
class HandState:
    """A hand between two actions. Cards, the dealer, the declarer and the leader may each be unknown."""

    phases_before_play: ClassVar[tuple[Phase, ...]]

    rules: Rules
    number: int
    dealer: Seat | None
    dealt: tuple[Holding, ...]
    kitty: Holding
    held: tuple[Holding, ...]  # until play begins; then the position has them
    phase: Phase
    passes: tuple[Give, ...] = ()
    calls: tuple[Bid, ...] = ()
    contract: Contract | None = None
    discard: Holding | None = None
    call: CallPartner | None = None
    joker: Suit | None = None
    position: Position | None = None
    tricks: tuple[Trick, ...] = ()  # the complete ones
    claim: Claim | None = None
    moon: str | None = None

    def wants(self) -> Seats:
        """Who is to act in this phase: several if all pass at once or it is not known which, and none at the end."""
        if self.phase == "play" and self.position:
            turn = self.position.turn
            return (self.position.takers or self.position.play.seats) if turn is None else (turn,)
        return () if self.phase == "over" else self._actors()

    def legal(self) -> list[Action]:
        """What the first seat that is wanted may do. A pass or a discard is made one card at a time."""
        return list(map(_play, self.position.choices())) if self.phase == "play" and self.position else []

    def objection(self, action: Action) -> Breach | None:
        position = self.position
        if position and isinstance(action, Play):
            misnamed = position.play.misnaming(position, action.face) if action.face.cards == JOKER else None
            return position.breach(action.face) or misnamed
        if position and position.takers and isinstance(action, Lead) and action.seat not in (None, *position.takers):
            return Breach(fact("wrong-leader"))
        if isinstance(action, Claim) and not 0 <= (action.tricks or 0) <= self.tricks_left:
            return Breach(fact("syntax/claim-count", tricks=action.tricks, left=self.tricks_left))
        return None

    def after(self, action: Action) -> Self:
        """It takes an illegal action too, since records hold them."""
        position, tricks = self.position, self.tricks
        if position and isinstance(action, Play):
            after = position.after(action.face)
            if after.trick:
                return self._with(position=after)
            faces = (*position.trick, action.face)
            return self._taken(after, [Trick(position.leader, faces, after.takers, Holding.of(faces).known)])
        if position and isinstance(action, Lead):
            if tricks and action.seat is not None and not self.objection(action):
                tricks = (*tricks[:-1], tricks[-1]._replace(takers=(action.seat,)))  # the leader is believed
            return self._with(position=position._replace(leader=action.seat), tricks=tricks)
        if isinstance(action, Claim):
            return self._with(claim=action, phase="over")
        raise ValueError(f"{action} has no place in this hand")

    def after_sound_tricks(self, tricks: Iterable[Led]) -> Self:
        """The same as playing their cards, but it stops at the first trick that needs a closer look."""
        assert self.position
        position, done = self.position.after_sound_tricks(tricks)
        return self._taken(position, done) if done else self

    def resumed(self, holdings: Iterable[Holding], trick: int = 1) -> Self:
        """Play from this trick, with what a record's later cards show of the holdings."""
        state = self._with(held=tuple(holdings))._playing()
        if trick == 1 or state.position is None:
            return state
        seats = state.position.play.seats
        position = state.position._replace(leader=None, number=trick, gone=ANY, takers=seats)
        return state._with(position=position, tricks=(Trick(None, (UNKNOWN,) * len(seats), seats),) * (trick - 1))

    @abstractmethod
    def skipped(self) -> Self:
        """The next phase, where the rest of this one is not recorded."""

    @abstractmethod
    def tally(self, totals: Row, revokers: tuple[Side, ...]) -> Tally:
        """What the hand so far says of its outcome."""

    def team(self, seat: Seat) -> Seats:
        """Who plays together with this seat in this hand, itself included."""
        return self.rules.seating.members(self.rules.seating.side(seat))

    @property
    def partners(self) -> Seats:
        """Who may be the partner of a declarer among five: the declarer too, if they may be alone."""
        return ()

    @property
    def partners_and_declarer(self) -> Seats:
        return tuple(sorted({*self.partners, *(self.contract.sides[:1] if self.contract else ())}))

    @property
    def avoiders(self) -> Seats:
        """Who must take no trick, if the contract is to be made."""
        return ()

    @property
    def holdings(self) -> tuple[Holding, ...]:
        return self.position.holdings if self.position else self.held

    @property
    def aside(self) -> Cards:
        """The cards known to be out of play."""
        return (self.discard or self.kitty).known

    @property
    def tricks_left(self) -> int:
        return self.rules.hand_size - len(self.tricks)

    def plays(self) -> list[list[tuple[Seat | None, Face]]]:
        """Who played each card of each trick, the one on the table included."""
        if self.position is None:
            return []
        tricks = [*self.tricks, Trick(self.position.leader, self.position.trick, ())]
        return [
            list(zip(self.position.play.players(leader), faces, strict=False)) for leader, faces, *_ in tricks if faces
        ]

    def as_dealt(self, opening: Position | None) -> tuple[Holding, ...]:
        """The deal, with what the cards held when play began show of it."""
        if opening is None or opening.number > 1 or not any(own.unknown for own in self.dealt):
            return self.dealt
        dealt = []
        for seat, (written, held) in enumerate(zip(self.dealt, opening.holdings, strict=True)):
            came = Holding(union(give.cards.known for give in self.passes if give.to == seat))
            went = union(give.cards.known for give in self.passes if give.seat == seat)
            size = sum(give.cards.size for give in self.passes if give.to in (seat, None))
            if self.discard and self.contract and self.contract.declarer in (seat, None):
                came, went, size = self.kitty, self.discard.known, self.kitty.size
            # Any card that they held may be one that came later, unless those are all known.
            cards = (held.known | went) & ~came.known if came.known.bit_count() == size else 0
            dealt.append(written.showing(cards) or written)
        return tuple(dealt)

    def claim_terms(self, claim: Claim) -> tuple[Seats, int]:
        """Who is to take tricks by a claim, and how many."""
        assert self.position
        team = tuple(seat for seat in self.team(claim.seat) if seat in self.position.play.seats)
        return team, self.tricks_left if claim.tricks is None else claim.tricks

    def takers(self) -> list[Seats]:
        """Who may have taken each trick that is complete or claimed."""
        takers = [trick.takers for trick in self.tricks]
        if self.claim and self.position:
            team, count = self.claim_terms(self.claim)
            others = tuple(seat for seat in self.position.play.seats if seat not in team)
            if len(self.partners) > 1 and not set(team).isdisjoint(self.partners_and_declarer):
                team = self.partners_and_declarer
            takers += [team] * count + [others] * (self.tricks_left - count)
        return takers

    @abstractmethod
    def _actors(self) -> Seats:
        """Who is wanted, in a phase of the game's own."""

    @abstractmethod
    def _playing(self) -> Self:
        """The hand at its first lead."""

    def _taken(self, position: Position, tricks: list[Trick]) -> Self:
        return self._with(position=position, tricks=(*self.tricks, *tricks), phase="over" if position.over else "play")

    def _with(self, **changes: object) -> Self:
        # dataclasses.replace would take most of a bot's time.
        state = object.__new__(type(self))
        object.__setattr__(state, "__dict__", self.__dict__ | changes)
        return state
