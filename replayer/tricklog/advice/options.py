"""Try each choice on the same deals, and say what it is worth."""

from collections.abc import Callable, Sequence
from functools import cache
from math import fsum, sqrt
from random import Random
from typing import NamedTuple

from tricklog.advice import SAMPLES
from tricklog.advice.bidding import STRAINS, Turn, strain_setups
from tricklog.advice.deals import deals_for
from tricklog.advice.known import Known
from tricklog.advice.playouts import weighing
from tricklog.advice.playouts import words as w
from tricklog.advice.playouts.playout import play_out
from tricklog.advice.results import DealResult
from tricklog.advice.tables import Simulation, weights_for
from tricklog.engine.actions import Action, Bid, CallPartner, Contract, Discard, Give, NameJoker, Play
from tricklog.engine.five_hundred.play import is_played
from tricklog.engine.hearts.hand import passable
from tricklog.engine.holding import Holding
from tricklog.record.calls import PASS
from tricklog.record.cards import Face, each
from tricklog.solver.compiled import Words, listed, warm_up, words
from tricklog.solver.search import layout as s

Choice = tuple[Action, ...]  # a pass or a discard is an action for each card
Trial = Callable[[Choice, int], list[DealResult]]  # on so many of the deals
_BEAM, _FINALISTS = 4, 6


class Tried(NamedTuple):
    choice: Choice
    scores: list[float]  # on each deal
    makes: float | None

    @property
    def score(self) -> float:
        return _mean(self.scores)

    @property
    def margin(self) -> float:
        return two_errors(self.scores)


@cache
def get_ready() -> None:
    """The first call may compile."""

    def call() -> None:
        none, weights = words(0), weights_for("Hearts")
        play_out(words(w.SETUP), words(w.FRAME), words(w.FRAME), weights, none, none)
        weighing.stir(words(s.SETUP_SIZE), weights, none, none, words(13), 1, 1, 1)
        weighing.strengths(words(s.SETUP_SIZE), weights, none, none)

    warm_up(call)


def tried(known: Known, samples: int = SAMPLES, seed: int = 0, taken: Choice = ()) -> list[Tried]:
    """The choices, best first. Of passes, discards and calls there are only the most promising, and the one taken."""
    get_ready()
    rows = deals_for(known, samples, Random(seed))
    trial = _bid_trial(known, rows, samples) if known.phase == "bid" else _trial(known, rows)
    if known.phase in ("pass", "discard"):
        choices = _promising_sets(known, trial, samples)
    else:
        choices = [(action,) for action in known.legal]
        if known.phase == "call":
            choices = _best(choices, trial, -(-samples // 5), _FINALISTS)
    found = []
    for choice in dict.fromkeys([*choices, *([in_order(taken)] if taken else [])]):
        results = trial(choice, samples)
        found.append(Tried(choice, [own.score for own in results], _chance(results)))
    return sorted(found, key=lambda own: -own.score)


def in_order(choice: Choice) -> Choice:
    """Cards that go to the same place are put in the usual order."""
    receivers = [getattr(action, "to", None) for action in choice]
    if len(choice) == 1:
        return choice
    return tuple(sorted(choice, key=lambda own: (receivers.index(getattr(own, "to", None)), -_face(own).cards)))


def two_errors(values: Sequence[float]) -> float:
    mean = _mean(values)
    return 2 * sqrt(_mean([(own - mean) * (own - mean) for own in values]) / max(len(values) - 1, 1))


def _mean(values: Sequence[float]) -> float:
    return fsum(values) / len(values)


def _chance(results: list[DealResult]) -> float | None:
    made = [own.made for own in results if own.made is not None]
    return sum(made) / len(made) if made else None


def _face(action: Action) -> Face:
    assert isinstance(action, Play | Give | Discard)
    return action.face if isinstance(action, Play) else Face(action.cards.known)


def _best(choices: list[Choice], trial: Trial, deals: int, count: int) -> list[Choice]:
    return sorted(choices, key=lambda choice: -fsum([own.score for own in trial(choice, deals)]))[:count]


def _trial(known: Known, rows: Words) -> Trial:
    usual = Simulation(known, known.contract, known.joker, known.call)

    def trial(choice: Choice, deals: int) -> list[DealResult]:
        table, cards = usual, list[Face]()
        match choice[0]:
            case CallPartner() as call:
                table = Simulation(known, known.contract, known.joker, call)
            case NameJoker(suit):
                table = Simulation(known, known.contract, suit, known.call)
            case Play() | Give() | Discard():
                cards = [*map(_face, choice)]
        return table.results(table.outcomes(rows, range(deals), cards))

    return trial


def _promising_sets(known: Known, trial: Trial, samples: int) -> list[Choice]:
    """There are too many to try them all, so they are built up a card at a time from the best so far."""
    hand, seating = known.layout.held[known.seat] & ~sum(known.given), known.rules.seating
    cards = [*map(Holding, each(hand & passable(known.rules) if known.receivers else hand))]
    steps: list[list[Give] | list[Discard]] = [
        [Give(known.seat, seating.left(known.seat, along), card) for card in cards]
        for along in known.receivers[len(known.given) :]
    ]
    steps = steps or [[*map(Discard, cards)]] * (hand.bit_count() - known.rules.hand_size)
    best: list[Choice] = [()]
    for number, step in enumerate(steps, 1):
        longer = (in_order((*own, new)) for own in best for new in step if all(new.cards != old[-1] for old in own))
        best = _best([*dict.fromkeys(longer)], trial, -(-samples // 8), _BEAM if number < len(steps) else _FINALISTS)
    return best


def _bid_trial(known: Known, rows: Words, samples: int) -> Trial:
    """The auction goes on after the call, and whatever it ends in is played."""
    assert known.auction
    rules, now, found = known.rules, Turn(known.auction), words(samples * 6 * len(STRAINS))
    weighing.strengths(strain_setups(rules), weights_for(rules.game), rows, found)
    strengths = listed(found)
    # Bids of different numbers in one suit are played alike.
    tables: dict[object, tuple[Simulation, dict[int, int]]] = {}

    def played(contract: Contract, deals: list[int]) -> list[DealResult]:
        if not is_played(contract, rules):
            return [DealResult(0)] * len(deals)
        key = contract.declarer, contract.bid and contract.bid._replace(tricks=0)
        table, outcomes = tables[key] = tables.get(key) or (Simulation(known, contract, None, None), {})
        new = [deal for deal in deals if deal not in outcomes]
        outcomes |= zip(new, table.outcomes(rows, new), strict=True)
        return table.results([outcomes[deal] for deal in deals], contract)

    def trial(choice: Choice, deals: int) -> list[DealResult]:
        assert isinstance(choice[0], Bid)
        call = choice[0].call
        turn, own = now.after(call), Contract(call, rules.seating.side(known.seat), known.seat)
        endings: dict[Contract, list[int]] = {}
        for deal in range(deals):
            endings.setdefault(turn.ending(strengths, deal * 6 * len(STRAINS)), []).append(deal)
        results = [DealResult(0)] * deals
        for contract, some in endings.items():
            for deal, result in zip(some, played(contract, some), strict=True):
                results[deal] = result if call == PASS or contract == own else DealResult(result.score)
        # A bid's chance is of being made where it is left to stand; or, if it seldom is, on all the deals.
        if call != PASS and 10 * len(endings.get(own, ())) < deals:
            alone = played(own, [*range(deals)])
            results = [DealResult(result.score, other.made) for result, other in zip(results, alone, strict=True)]
        return results

    return trial
