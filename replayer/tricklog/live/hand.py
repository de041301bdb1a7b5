"""A hand in progress, for bots and tools. Actions are strings, spelled as in the notation."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tricklog.engine.five_hundred import play as five_hundred
from tricklog.engine.five_hundred.auction import Auction
from tricklog.engine.hearts import play as hearts
from tricklog.engine.hearts.options import PASSED
from tricklog.engine.hearts.score import MOON, points
from tricklog.engine.holding import Holding
from tricklog.engine.options import Rules
from tricklog.engine.play import Position
from tricklog.engine.seating import Row
from tricklog.record.calls import CALLS, OPEN_MISERE, Call
from tricklog.record.cards import FACES, JOKER, SUITS, Cards, Face, each, union
from tricklog.record.keywords import HEARTS, game_named
from tricklog.record.lines import Game, Hand, Line, made
from tricklog.record.players import COMPASS, Seat, split_names
from tricklog.replay.game import replay
from tricklog.replay.impossible import deal_sizes
from tricklog.replay.report import Report

UNNAMED = "unnamed"


def _names(cards: Cards) -> tuple[str, ...]:
    return tuple(str(Face(card)) for card in each(cards))


@dataclass(frozen=True)
class View:
    """What one player can see."""

    player: str
    cards: tuple[str, ...]
    passed: tuple[str, ...]
    received: tuple[str, ...]
    kitty: tuple[str, ...]
    discarded: tuple[str, ...]
    exposed: tuple[str, ...]
    calls: tuple[tuple[str, str], ...]
    joker_suit: str | None
    tricks: tuple[tuple[tuple[str, str], ...], ...]
    totals: Row


@dataclass(frozen=True, repr=False)
class HandInProgress:
    """A hand between two actions. It never changes: `after` gives the next one."""

    _before: Report
    _rules: Rules
    _number: int
    _dealer: Seat
    _dealt: tuple[Cards, ...]
    _kitty: Cards
    _phase: str
    _auction: Auction | None = None
    _calls: tuple[tuple[Seat, Call], ...] = ()
    _given: tuple[Cards, ...] = ()  # cards passed or discarded, one at a time
    _joker_suit: str | None = None
    _position: Position | None = None
    _plays: tuple[tuple[Seat, Face], ...] = ()
    _taken: tuple[Seat, ...] = ()
    _moon: str | None = None

    def __repr__(self) -> str:
        return f"<HandInProgress: {self._rules.game}, hand {self._number}, {self.phase}, turn {self.turn}>"

    @property
    def phase(self) -> str:
        """pass, bid, discard, joker, play, moon or over."""
        return self._phase

    @property
    def turn(self) -> str | None:
        """Who acts next, or None once the hand is over."""
        return None if self._seat is None else self._before.players[self._seat]

    @property
    def score(self) -> Row | None:
        """One number for each side, once the hand is over."""
        return replay(self.record()).hands[-1].score if self._phase == "over" else None

    def legal_actions(self) -> list[str]:
        if self._phase == "play" and self._position:
            return list(map(str, self._position.choices()))
        if self._phase == "bid" and self._auction:
            return list(map(str, self._auction.legal()))
        if self._phase in ("pass", "discard") and self._seat is not None:
            return list(_names(self._holding(self._seat)))
        return {"joker": [UNNAMED, *SUITS], "moon": ["add", "subtract"]}.get(self._phase, [])

    def after(self, action: str) -> "HandInProgress":
        """The hand after a legal action. Any other raises ValueError."""
        seat, legal = self._seat, self.legal_actions()
        if seat is None:
            raise ValueError("the hand is over")
        action = next((own for own in legal if own.lower() == action.lower()), action)
        if action not in legal:
            raise ValueError(f"{action!r} is not legal for {self.turn}, who may choose from {' '.join(legal)}")
        if self._phase == "play":
            return self._after_card(seat, FACES[action])
        if self._phase == "bid":
            return self._after_call(seat, CALLS[action])
        if self._phase == "joker":
            return replace(self, _joker_suit=None if action == UNNAMED else action)._playing()
        if self._phase == "moon":
            return replace(self, _moon=action, _phase="over")
        hand = replace(self, _given=(*self._given, FACES[action].cards))
        due = PASSED * self._rules.players if self._phase == "pass" else self._kitty.bit_count()
        return hand if len(hand._given) < due else hand._naming()

    def view(self, player: str) -> View:
        names = self._before.players
        if player not in names:
            raise ValueError(f"{player!r} is not at this table")
        seat = names.index(player)
        bid, _, declarer = self._auction.contract if self._auction and self._phase != "bid" else (None, None, None)
        sees_kitty = bid and (seat == declarer or self._rules["kitty"] == "shown")
        exposed = self._holding(declarer) if bid == OPEN_MISERE and declarer is not None and self._taken else 0
        return View(
            player,
            cards=_names(self._holding(seat)),
            passed=_names(self._passed_by(seat)),
            received=_names(self._passed_to(seat)),
            kitty=_names(self._kitty if sees_kitty else 0),
            discarded=_names(union(self._given) if seat == declarer else 0),
            exposed=_names(exposed),
            calls=tuple((names[caller], str(call)) for caller, call in self._calls),
            joker_suit=self._joker_suit,
            tricks=tuple(tuple((names[who], str(face)) for who, face in trick) for trick in self._tricks()),
            totals=self._before.totals,
        )

    def record(self) -> Game:
        """The game so far. A pass or a discard is in it once it is complete."""
        names, size = self._before.players, self._rules.players

        def cards(keyword: str, cards: Cards, player: str | None = None) -> Line:
            return made(keyword, *map(Face, each(cards)), player=player)

        lines = [made("Hand", number=self._number), made("Dealer", names[self._dealer])]
        lines += (cards("Deal", dealt, name) for name, dealt in zip(names, self._dealt, strict=True))
        lines += [cards("Kitty", self._kitty)] if self._kitty else []
        for seat, name in enumerate(names):
            taker = hearts.passes_to(self._rules, self._number, seat) if self._auction is None else None
            if taker is not None and self._passed_by(seat).bit_count() == PASSED:
                lines.append(cards("Pass", self._passed_by(seat), name)._replace(to=names[taker]))
        for start in range(0, len(self._calls), size):
            calls = self._calls[start : start + size]
            lines.append(made("Bids", *(call for _, call in calls), player=names[calls[0][0]]))
        if self._auction and self._phase != "bid":
            bid, _, declarer = self._auction.contract
            lines.append(made("Contract", bid or "none", player=None if declarer is None else names[declarer]))
            lines += [cards("Discard", union(self._given))] if self._given and self._phase != "discard" else []
            lines += [made("Joker", self._joker_suit)] if self._joker_suit else []
        for number, trick in enumerate(self._tricks(), 1):
            lines.append(made("Trick", *(face for _, face in trick), player=names[trick[0][0]], number=number))
        lines += [made("Moon", self._moon)] if self._moon else []
        game = self._before.game
        return replace(game, hands=(*game.hands, Hand(self._number, tuple(lines))))

    def next_deal(self, seed: int | None = None) -> "HandInProgress | None":
        """The next hand of the same game, or None if this one ended it."""
        if self._phase != "over":
            raise ValueError("this hand is not over")
        report = replay(self.record())
        return (
            None if report.progress.over else _dealt(report, self._number + 1, report.seating.left(self._dealer), seed)
        )

    @property
    def _seat(self) -> Seat | None:
        if self._phase == "over":
            return None
        if self._phase == "pass":
            return len(self._given) // PASSED
        if self._position:
            return self._shooter() if self._phase == "moon" else self._position.turn
        assert self._auction
        return self._auction.turn if self._phase == "bid" else self._auction.bidder

    def _passed_by(self, seat: Seat) -> Cards:
        return 0 if self._auction else union(self._given[PASSED * seat : PASSED * (seat + 1)])

    def _passed_to(self, seat: Seat) -> Cards:
        if self._auction or self._phase == "pass":
            return 0
        givers = (s for s in range(self._rules.players) if hearts.passes_to(self._rules, self._number, s) == seat)
        return union(map(self._passed_by, givers))

    def _holding(self, seat: Seat) -> Cards:
        if self._position:
            return self._position.holdings[seat].known
        if self._auction is None:
            return self._dealt[seat] & ~self._passed_by(seat) | self._passed_to(seat)
        contract = self._auction.contract
        takes = self._phase != "bid" and seat == contract.declarer and five_hundred.exchanges(contract, self._rules)
        return (self._dealt[seat] | self._kitty * takes) & ~union(self._given)

    def _tricks(self) -> list[tuple[tuple[Seat, Face], ...]]:
        size = len(self._position.play.seats) if self._position else 1
        return [self._plays[start : start + size] for start in range(0, len(self._plays), size)]

    def _after_call(self, seat: Seat, call: Call) -> "HandInProgress":
        assert self._auction
        auction = self._auction.after(seat, call)
        hand = replace(self, _auction=auction, _calls=(*self._calls, (seat, call)))
        if auction.turn is not None:
            return hand
        if five_hundred.exchanges(auction.contract, self._rules):
            return replace(hand, _phase="discard")
        return hand._naming() if five_hundred.is_played(auction.contract, self._rules) else replace(hand, _phase="over")

    def _naming(self) -> "HandInProgress":
        hand = replace(self, _phase="joker")
        may_name = self._auction and five_hundred.may_name_joker(self._auction.contract, self._rules)
        return hand if may_name and hand._holding(hand._seat or 0) & JOKER else hand._playing()

    def _playing(self) -> "HandInProgress":
        holdings = tuple(Holding(self._holding(seat)) for seat in range(self._rules.players))
        if self._auction:
            contract = self._auction.contract
            tricks = five_hundred.FiveHundredPlay(self._rules, contract, self._joker_suit)
            position = Position(tricks, holdings, five_hundred.opener(contract, self._rules, self._dealer))
        else:
            play = hearts.HeartsPlay(self._rules, hearts.opening_cards(self._rules, Holding(self._kitty)))
            position = Position(play, holdings, hearts.opener(play, holdings, self._dealer))
        return replace(self, _phase="play", _position=position)

    def _after_card(self, seat: Seat, face: Face) -> "HandInProgress":
        assert self._position
        position = self._position.after(face)
        taken = self._taken if position.trick else self._taken + position.takers
        hand = replace(self, _position=position, _plays=(*self._plays, (seat, face)), _taken=taken)
        if not position.over:
            return hand
        chooses = self._auction is None and self._rules["moon"] == "choice" and hand._shooter() is not None
        return replace(hand, _phase="moon" if chooses else "over")

    def _shooter(self) -> Seat | None:
        piles = dict.fromkeys(self._taken, 0) | {self._taken[0]: self._kitty}
        for taker, trick in zip(self._taken, self._tricks(), strict=True):
            piles[taker] |= union(face.cards for _, face in trick)
        return next((seat for seat, pile in piles.items() if points(pile) == MOON), None)


def deal(game: str, players: Sequence[str] = COMPASS, rules: str = "", seed: int | None = None) -> HandInProgress:
    """Begin a game of Hearts or Five Hundred. The last player deals, and the same seed gives the same cards."""
    kind = game_named(game)
    players = split_names(players) if isinstance(players, str) else players
    if kind is None:
        raise ValueError(f"the game is Hearts or Five Hundred, not {game!r}")
    header = [
        Line("Game", text=kind),
        Line("Players", text=", ".join(players)),
        Line("Rules", text=" ".join(rules.split())),
    ]
    report = replay(Game(tuple(line for line in header if line.text or line.keyword != "Rules")))
    if report.findings or len(report.players) != len(players):
        raise ValueError(report.findings[0].message if report.findings else "a name cannot hold a comma or &")
    return _dealt(report, 1, len(players) - 1, seed)


def _dealt(before: Report, number: int, dealer: Seat, seed: int | None) -> HandInProgress:
    rules, seating = before.rules, before.seating
    assert rules
    pack, size, kitty_size = deal_sizes(rules)
    # Only random() is promised to give the same numbers in every version of Python.
    chance = random.Random(seed)
    cards = sorted(each(pack), key=lambda _: chance.random())
    dealt = tuple(sum(cards[seat * size : (seat + 1) * size]) for seat in seating.seats)
    hand = HandInProgress(before, rules, number, dealer, dealt, sum(cards[len(cards) - kitty_size :]), "pass")
    if rules.game == HEARTS:
        return hand._playing() if hearts.passes_to(rules, number, 0) is None else hand
    barred = tuple(seat for side in before.progress.out for seat in seating.members(side))
    return replace(hand, _phase="bid", _auction=Auction.opening(rules, seating.left(dealer), barred))
