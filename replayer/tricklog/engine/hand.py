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

    @classmethod
    @abstractmethod
    def begin(
        cls, rules: Rules, number: int, dealer: Seat | None, dealt: tuple[Holding, ...], kitty: Holding, barred: Seats
    ) -> Self:
        """A hand just after the deal. The `barred` seats may not bid."""

    def wants(self) -> Seats:
        """Who is to act in this phase: several if all pass at once or it is not known which, and none at the end."""
        if self.phase == "play" and self.position:
            turn = self.position.turn
            if turn is None:
                return self.position.takers or self.position.play.seats
            return (turn,)
        return () if self.phase == "over" else self._actors()

    def legal(self) -> list[Action]:
        """What the first seat that is wanted may do. A pass or a discard is made one card at a time."""
        if self.phase == "play" and self.position:
            return list(map(_play, self.position.choices()))
        return []

    def objection(self, action: Action) -> Breach | None:
        """The rule that this action certainly breaks, if it breaks one."""
        position = self.position
        if isinstance(action, Claim):
            return self._objection_to_claim(action)
        if position is None:
            return None
        if isinstance(action, Play):
            breach = position.breach(action.face)
            if breach is None and action.face.cards == JOKER:
                return position.play.misnaming(position, action.face)
            return breach
        if isinstance(action, Lead) and position.takers and action.seat not in (None, *position.takers):
            return Breach(fact("wrong-leader"))
        return None

    def _objection_to_claim(self, claim: Claim) -> Breach | None:
        if 0 <= (claim.tricks or 0) <= self.tricks_left:
            return None
        return Breach(fact("syntax/claim-count", tricks=claim.tricks, left=self.tricks_left))

    def after(self, action: Action) -> Self:
        """The hand after this action. It takes an illegal one too, since records hold them."""
        position = self.position
        if position and isinstance(action, Play):
            after = position.after(action.face)
            if after.trick:
                return self._with(position=after)
            faces = (*position.trick, action.face)
            return self._after_tricks(after, [Trick(position.leader, faces, after.takers, Holding.of(faces).known)])
        if position and isinstance(action, Lead):
            tricks = self.tricks
            if tricks and action.seat is not None and not self.objection(action):
                # A leader who may have won the last trick is taken to have won it.
                tricks = (*tricks[:-1], tricks[-1]._replace(takers=(action.seat,)))
            return self._with(position=position._replace(leader=action.seat), tricks=tricks)
        if isinstance(action, Claim):
            return self._with(claim=action, phase="over")
        raise ValueError(f"{action} has no place in this hand")

    def after_sound_tricks(self, tricks: Iterable[Led]) -> Self:
        """The same as playing their cards, but it stops at the first trick that needs a closer look."""
        assert self.position
        position, done = self.position.after_sound_tricks(tricks)
        return self._after_tricks(position, done) if done else self

    def resumed(self, holdings: Iterable[Holding], trick: int = 1) -> Self:
        """Play from this trick, with what a record's later cards show of the holdings."""
        state = self._with(held=tuple(holdings))._playing()
        if trick == 1 or state.position is None:
            return state
        seats = state.position.play.seats
        position = state.position._replace(leader=None, number=trick, gone=ANY, takers=seats)
        unrecorded = Trick(leader=None, faces=(UNKNOWN,) * len(seats), takers=seats)
        return state._with(position=position, tricks=(unrecorded,) * (trick - 1))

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
        """Among five, where each seat is a side, everyone who may be on the declarer's."""
        seats = set(self.partners)
        if self.contract and self.contract.side is not None:
            seats.add(self.contract.side)
        return tuple(sorted(seats))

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
        players = self.position.play.players
        on_table = Trick(self.position.leader, self.position.trick, takers=())
        tricks = [trick for trick in (*self.tricks, on_table) if trick.faces]
        return [list(zip(players(trick.leader), trick.faces, strict=False)) for trick in tricks]

    def as_dealt(self, opening: Position | None) -> tuple[Holding, ...]:
        """The deal, with what the cards held when play began show of it."""
        if opening is None or opening.number > 1 or not any(holding.unknown for holding in self.dealt):
            return self.dealt
        return tuple(
            written.showing(self._surely_dealt(seat, held)) or written
            for seat, (written, held) in enumerate(zip(self.dealt, opening.holdings, strict=True))
        )

    def _surely_dealt(self, seat: Seat, held: Holding) -> Cards:
        """The cards that a seat must have been dealt, given what it held when play began."""
        if self.discard and self.contract and self.contract.declarer in (seat, None):
            received = self.kitty.known
            received_count = self.kitty.size
            given_up = self.discard.known
        else:
            received, received_count, given_up = self._passed_with(seat)
        if received.bit_count() != received_count:
            return 0  # any card that it held may be one that it received
        return (held.known | given_up) & ~received

    def _passed_with(self, seat: Seat) -> tuple[Cards, int, Cards]:
        """The known cards passed to a seat, how many it may have been passed, and the known cards that it passed."""
        received = union(give.cards.known for give in self.passes if give.to == seat)
        received_count = sum(give.cards.size for give in self.passes if give.to in (seat, None))
        given_up = union(give.cards.known for give in self.passes if give.seat == seat)
        return received, received_count, given_up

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
        """Who is to act, in any phase but the play."""

    @abstractmethod
    def _playing(self) -> Self:
        """The hand at its first lead."""

    def _after_tricks(self, position: Position, tricks: list[Trick]) -> Self:
        """The hand once these further tricks are complete, and have led to this position."""
        return self._with(position=position, tricks=(*self.tricks, *tricks), phase="over" if position.over else "play")

    def _with(self, **changes: object) -> Self:
        """The same as dataclasses.replace, which is so slow that it would take most of a bot's time."""
        state = object.__new__(type(self))
        object.__setattr__(state, "__dict__", self.__dict__ | changes)
        return state
