"""A hand of Hearts: the pass, the play, and perhaps the shooter's choice."""

from functools import cache
from typing import Self

from tricklog.engine.actions import Action, ChooseMoon, Claim, Give
from tricklog.engine.hand import HandState
from tricklog.engine.hearts.play import hearts_play, opening_cards
from tricklog.engine.hearts.tally import HeartsTally, Pile
from tricklog.engine.holding import Holding
from tricklog.engine.play import Breach, Position, Trick
from tricklog.engine.rules import Rules
from tricklog.engine.seating import Row, Seats, Side
from tricklog.record.cards import ANY, Card, each, union
from tricklog.record.findings import fact
from tricklog.record.players import Seat

PASSED = 3
_PLACES = {"left": 1, "right": -1}  # and across is half way round


def direction(rules: Rules, hand: int) -> str:
    cycle: tuple[str, ...] = rules["passing"]
    return cycle[(hand - 1) % len(cycle)]


@cache
def _give(seat: Seat, to: Seat | None, card: Card) -> Give:
    return Give(seat, to, Holding(card))


class HeartsHand(HandState):
    phases_before_play = ("pass",)

    def passes_to(self, seat: Seat) -> Seat | None:
        way, players = direction(self.rules, self.number), self.rules.players
        return None if way == "hold" else (seat + _PLACES.get(way, players // 2)) % players

    def legal(self) -> list[Action]:
        if self.phase == "pass":
            seat = self._actors()[0]
            to = self.passes_to(seat)
            return [_give(seat, to, card) for card in each(self.held[seat].known)]
        return [ChooseMoon("add"), ChooseMoon("subtract")] if self.phase == "moon" else super().legal()

    def objection(self, action: Action) -> Breach | None:
        match action:
            case Give() if (due := self.passes_to(action.seat)) is None or due != action.to:
                return Breach(
                    fact(
                        "wrong-pass/hold" if due is None else "wrong-pass/way",
                        hand=self.number,
                        way=direction(self.rules, self.number),
                    )
                )
            case Claim(_, int()):
                return Breach(fact("syntax/claim-rest"))
            case ChooseMoon(way) if self.rules["moon"] not in ("choice", "auto", way):
                return Breach(fact("syntax/no-choice", moon=self.rules["moon"]))
        return super().objection(action)

    def after(self, action: Action) -> Self:
        if isinstance(action, Give):
            state = self._given(action)
            return state if len(state.passes) < self.rules.players or state._actors() else state._exchanged()
        return self._with(moon=action.way, phase="over") if isinstance(action, ChooseMoon) else super().after(action)

    def skipped(self) -> Self:
        """With no pass at all, the deal is taken for the cards held when play began."""
        if not self.passes:
            return self._playing()
        state, astray = self, any(map(self.objection, self.passes))
        for seat in self._actors():
            state = state._given(Give(seat, None if astray else self.passes_to(seat), Holding.unseen(PASSED)))
        return state._exchanged()

    def tally(self, totals: Row, revokers: tuple[Side, ...]) -> HeartsTally:
        takers, position = self.takers(), self.position
        if position is None or not (takers or position.trick):
            return HeartsTally.blank(self.rules, totals, self.moon, revokers)
        finished = len(takers)
        takers += [self.rules.seating.seats] * (self.rules.hand_size - finished)
        piles: dict[Seats, Pile] = {takers[0]: (self.kitty.known, self.kitty.possible)}
        tricks = [*self.tricks]
        if not position.over:
            faces = (*position.trick, *(face for held in position.holdings for face in held.faces))
            tricks.append(Trick(None, faces, takers[-1], Holding.of(faces).known))
        for _, faces, seats, cards in tricks:
            known, maybe = piles.get(seats, (0, 0))
            piles[seats] = (
                known | cards,
                maybe if cards.bit_count() == len(faces) else maybe | Holding.of(faces).possible,
            )
        return HeartsTally.of(self.rules, totals, tuple(takers), finished, piles, self.moon, revokers)

    def _actors(self) -> Seats:
        if self.phase == "moon":
            return self._shooter()
        done = [give.seat for give in self.passes if give.cards.size >= PASSED]
        return tuple([seat for seat in range(self.rules.players) if seat not in done])

    def _given(self, give: Give) -> Self:
        seat, passes = give.seat, self.passes
        stays, going = self.held[seat].split(give.cards)
        if passes and passes[-1].seat == seat:
            going, passes = passes[-1].cards.plus(going), passes[:-1]
        held = (*self.held[:seat], stays, *self.held[seat + 1 :])
        return self._with(phase="pass", position=None, held=held, passes=(*passes, Give(seat, give.to, going)))

    def _exchanged(self) -> Self:
        received = {give.to: give.cards for give in self.passes}
        if set(received) == set(self.rules.seating.seats):
            return self.resumed([held.plus(received[seat]) for seat, held in enumerate(self.held)])
        # The passes do not leave everyone a full hand, so they say nothing of who then held what.
        anything = union(held.possible for held in self.dealt)
        return self.resumed([Holding.unseen(held.size, anything) for held in self.dealt])

    def _playing(self) -> Self:
        kitty = self.kitty.lacking(union([held.known for held in self.held]))
        play = hearts_play(self.rules, opening_cards(self.rules, kitty))
        if play.opening == ANY:
            due: Seats = () if self.dealer is None else (self.rules.seating.left(self.dealer),)
        else:
            due = tuple([seat for seat, held in enumerate(self.held) if not play.opening & ~held.known])
        position = Position(play, self.held, due[0] if due else None, takers=due)
        return self._with(phase="play", kitty=kitty, position=position)

    def _taken(self, position: Position, tricks: list[Trick]) -> Self:
        state = super()._taken(position, tricks)
        chooses = position.over and self.rules["moon"] == "choice" and state._shooter()
        return state._with(phase="moon") if chooses else state

    def _shooter(self) -> Seats:
        shooter = self.tally((0,) * self.rules.players, ()).shooter
        return () if shooter is None else (shooter,)
