"""A hand of Hearts: the pass, the play, and perhaps the shooter's choice."""

from functools import cache
from typing import Self

from tricklog.engine.actions import Action, ChooseMoon, Claim, Give
from tricklog.engine.hand import HandState
from tricklog.engine.hearts.options import HIGH_SPADES, PLACES
from tricklog.engine.hearts.play import hearts_play, opening_cards
from tricklog.engine.hearts.tally import HeartsTally, Pile
from tricklog.engine.holding import Holding
from tricklog.engine.play import Breach, Position, Trick
from tricklog.engine.rules import Rules
from tricklog.engine.seating import Row, Seats, Side
from tricklog.record.cards import ANY, Card, Cards, Face, each, highest, union
from tricklog.record.findings import Fact, fact
from tricklog.record.players import Seat

_HIGH_SPADES = sum(HIGH_SPADES)


def direction(rules: Rules, hand: int) -> str:
    cycle: tuple[str, ...] = rules.hearts.passing
    return cycle[(hand - 1) % len(cycle)]


def passable(rules: Rules) -> Cards:
    return rules.pack & ~_HIGH_SPADES if rules.hearts.pass_spades == "off" else rules.pack


@cache
def _give(seat: Seat, to: Seat | None, card: Card) -> Give:
    return Give(seat, to, Holding(card))


class HeartsHand(HandState):
    phases_before_play = ("pass",)

    @property
    def way(self) -> str:
        return direction(self.rules, self.number)

    @property
    def pass_size(self) -> int:
        """How many cards go to each receiver."""
        return 1 if self.way == "scatter" else self.rules.hearts.pass_cards

    @property
    def whole_pass(self) -> int:
        """How many cards each player passes."""
        return self.pass_size * len(self.receivers(0))

    def receivers(self, seat: Seat) -> Seats:
        way, players = self.way, self.rules.players
        places = [] if way == "hold" else range(1, players) if way == "scatter" else [PLACES.get(way, players // 2)]
        return tuple([(seat + along) % players for along in places])

    def owed_a_pass(self, seat: Seat) -> Seats:
        """Who is still to be passed cards by this seat."""
        served = [give.to for give in self.passes if give.seat == seat and give.cards.size >= self.pass_size]
        return tuple([to for to in self.receivers(seat) if to not in served])

    def legal(self) -> list[Action]:
        if self.phase == "pass":
            seat = self._actors()[0]
            to = self.owed_a_pass(seat)[0]
            return [_give(seat, to, card) for card in each(self.held[seat].known & passable(self.rules))]
        return [ChooseMoon("add"), ChooseMoon("subtract")] if self.phase == "moon" else super().legal()

    def objection(self, action: Action) -> Breach | None:
        match action:
            case Give() if what := self._astray(action):
                return Breach(what)
            case Give(cards=cards) if self.rules.hearts.pass_spades == "off" and cards.known & _HIGH_SPADES:
                return Breach(fact("wrong-pass/spade", card=Face(highest(cards.known & _HIGH_SPADES))))
            case Claim(_, int()):
                return Breach(fact("syntax/claim-rest"))
            case ChooseMoon(way) if self.rules.hearts.moon not in ("choice", "auto", way):
                return Breach(fact("syntax/no-choice", moon=self.rules.hearts.moon))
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
        state, astray = self, any(give.to is None or self._astray(give) for give in self.passes)
        for seat in self._actors():
            for to in self.owed_a_pass(seat) or [None]:
                state = state._given(Give(seat, None if astray else to, Holding.unseen(self.pass_size)))
        return state._exchanged()

    def tally(self, totals: Row, revokers: tuple[Side, ...]) -> HeartsTally:
        takers, position = self.takers(), self.position
        if position is None or not (takers or position.trick):
            return HeartsTally.blank(self.rules, totals, self.moon, revokers)
        finished, seating = len(takers), self.rules.seating
        takers += [seating.seats] * (self.rules.hand_size - finished)
        if seating.sides < seating.players:
            takers = [tuple(sorted(set(map(seating.side, seats)))) for seats in takers]
        piles: dict[Seats, Pile] = {takers[0]: (self.kitty.known, self.kitty.possible)}
        tricks = [*self.tricks]
        if not position.over:
            faces = (*position.trick, *(face for held in position.holdings for face in held.faces))
            tricks.append(Trick(None, faces, takers[-1], Holding.of(faces).known))
        for (_, faces, _, cards), seats in zip(tricks, [*takers[: len(self.tricks)], takers[-1]], strict=False):
            known, maybe = piles.get(seats, (0, 0))
            piles[seats] = (
                known | cards,
                maybe if cards.bit_count() == len(faces) else maybe | Holding.of(faces).possible,
            )
        return HeartsTally.of(self.rules, totals, tuple(takers), finished, piles, self.moon, revokers)

    def _actors(self) -> Seats:
        if self.phase == "moon":
            return self._shooter()
        passed = [0] * self.rules.players
        for give in self.passes:
            passed[give.seat] += give.cards.size
        return tuple([seat for seat, count in enumerate(passed) if count < (self.whole_pass or self.pass_size)])

    def _astray(self, give: Give) -> Fact | None:
        scattered_badly = self.way == "scatter" and give.cards.size > 1
        if (give.to in self.receivers(give.seat) and not scattered_badly) or (
            self.way == "scatter" and give.to is None
        ):
            return None
        case = self.way if self.way in ("hold", "scatter") else "way"
        return fact(f"wrong-pass/{case}", hand=self.number, way=self.way.replace("-", " "))

    def _given(self, give: Give) -> Self:
        seat, passes = give.seat, self.passes
        stays, going = self.held[seat].split(give.cards)
        if passes and passes[-1][:2] == give[:2]:
            going, passes = passes[-1].cards.plus(going), passes[:-1]
        held = (*self.held[:seat], stays, *self.held[seat + 1 :])
        return self._with(phase="pass", position=None, held=held, passes=(*passes, Give(seat, give.to, going)))

    def _exchanged(self) -> Self:
        hands = list(self.held)
        for give in self.passes:
            if give.to is not None:
                hands[give.to] = hands[give.to].plus(give.cards)
        if all(held.size == self.rules.hand_size for held in hands):
            return self.resumed(hands)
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
        chooses = position.over and self.rules.hearts.moon == "choice" and state._shooter()
        return state._with(phase="moon") if chooses else state

    def _shooter(self) -> Seats:
        shooter = self.tally((0,) * self.rules.seating.sides, ()).shooter
        return () if shooter is None else self.rules.seating.members(shooter)
