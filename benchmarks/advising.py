"""How good the advice is. It plays on deals from seeds that nothing was tuned on."""

import os
import random
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial, reduce
from pathlib import Path
from statistics import mean, stdev

import tricklog
from benchmarks import rule_of_thumb
from benchmarks.archives import archive
from benchmarks.measure import python, row
from benchmarks.measure import tricklog as command
from tricklog.advice import SAMPLES
from tricklog.advice.options import get_ready
from tricklog.analysis.decisions import decide, to_judge
from tricklog.cli.batch import cores

NAMES = ["Ann", "Bob", "Cy", "Dee"]
FIRST = int(os.environ.get("FIRST_DEAL", 1_000_000))
DEALS = int(os.environ.get("DEALS", 0))


def _each(job: Callable, deals: int, first: int = FIRST) -> list:
    get_ready()
    with ProcessPoolExecutor(cores(None)) as pool:
        return [*pool.map(job, range(first, first + (DEALS or deals)))]


def _with_margin(values: Iterable[float], digits: int = 1) -> tuple[float, float, str]:
    values = [*values]
    middle, margin = mean(values), 2 * stdev(values) / len(values) ** 0.5
    return middle, margin, f"{middle:.{digits}f} ± {margin:.{digits}f}"


def _against_open_spiel(passing: bool, seed: int) -> float:
    """How many fewer points the advice takes than the mean of the others. It has each seat of a deal in turn."""
    return mean(_one_hand_of_hearts(passing, seed, us) for us in range(4))


def _one_hand_of_hearts(passing: bool, seed: int, us: int) -> float:
    """OpenSpiel's search crashes on a pass, so the others pass their three highest, and it plays from there."""
    import pyspiel

    def number(card: str) -> int:
        return "23456789TJQKA".index(card.replace("10", "T")[0]) * 4 + "CDHS".index(card[-1])

    hand = tricklog.deal("Hearts", NAMES, f"windows, break-hearts=queen{'' if passing else ', passing=none'}", seed)
    while hand.phase == "pass":
        highest = sorted(hand.legal_actions(), key=number)[-3:]
        hand = hand.after(hand.advice()[0].action if hand.turn == NAMES[us] else " ".join(highest))
    state = pyspiel.load_game("hearts", {"pass_cards": False}).new_initial_state()
    state.apply_action(0)
    for cards in zip(*(hand.view(name).cards for name in NAMES), strict=True):
        for card in cards:
            state.apply_action(number(card))
    policy, rollouts = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT, pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.ISMCTSBot(seed, rollouts, 10, 1000, -1, policy, False, False)
    while hand.turn:
        legal = {number(card): card for card in hand.legal_actions()}
        assert sorted(legal) == state.legal_actions()
        if len(legal) == 1:
            [card] = legal.values()
        else:
            card = hand.advice()[0].action if hand.turn == NAMES[us] else legal[bot.step(state)]
        state.apply_action(number(card))
        hand = hand.after(card)
    return (sum(hand.score) - hand.score[us]) / 3 - hand.score[us]


def hearts_advice(_: Path) -> None:
    for passing, deals in ((False, 80), (True, 30)):
        fewer, _, shown = _with_margin(_each(partial(_against_open_spiel, passing), deals))
        name = f"Hearts, {'passing left' if passing else 'no passing'}, against three ISMCTS players"
        row(name, f"{shown} fewer points a hand, over {DEALS or deals} deals from each seat", "2.5", fewer >= 2.5)


def _both_sides(seed: int) -> tuple[float, list[tuple[str, float, bool]]]:
    """The advice's lead a hand, and each chance that it gave a contract, with whether that was then made."""
    lead, chances = 0.0, []
    for side in (0, 1):
        hand, given = tricklog.deal("500", NAMES, "australian" if seed % 2 else "", seed), {}
        while hand.turn:
            if NAMES.index(hand.turn) % 2 != side or len(hand.legal_actions()) == 1:
                hand = hand.after(rule_of_thumb.choose(hand, NAMES))
                continue
            best = hand.advice()[0]
            if hand.phase == "bid" and best.action != "pass":
                given["bid"] = hand.turn, best.action, best.makes
            elif hand.phase == "play":
                given.setdefault("play", best.makes)
            hand = hand.after(best.action)
        lead += (hand.score[side] - hand.score[1 - side]) / 2
        if bids := [own for own in hand.view(NAMES[0]).calls if own[1] != "pass"]:
            made = hand.score[NAMES.index(bids[-1][0]) % 2] > 0
            if given.get("bid", ())[:2] == bids[-1]:
                chances += [("bid", given["bid"][2], made), (bids[-1][1], given["bid"][2], made)]
            chances += [("play", given["play"], made)] if "play" in given else []
    return lead, chances


def five_hundred_advice(_: Path) -> None:
    found = _each(_both_sides, 200, FIRST + 1000)
    lead, margin, shown = _with_margin((own for own, _ in found), 0)
    result = f"ahead by {shown} a hand, over {len(found)} deals from both sides"
    row("Five Hundred, against the rule of thumb", result, "twice the margin", lead > 2 * margin)
    for when, name in (("bid", "as it bids"), ("play", "at its first card")):
        fifths = [
            [own for _, some in found for own in some if own[0] == when and min(int(own[1] * 5), 4) == n]
            for n in range(5)
        ]
        fifths = [
            (mean(100 * own[1] for own in some), _with_margin((100 * own[2] for own in some), 0), len(some))
            for some in fifths
            if len(some) > 9
        ]
        result = "; ".join(f"{said:.0f} → {made[2]} of {count}" for said, made, count in fifths)
        row(
            f"the chance given {name}, and how often it was made",
            result,
            "within 10",
            bool(fifths) and all(abs(a - b[0]) <= 10 for a, b, _ in fifths),
        )
    every = [own for _, some in found for own in some]
    for name, ending in (("a suit", (*"SCDH",)), ("no trumps", "NT"), ("open misère", "open-misere")):
        some = [own for own in every if own[0].endswith(ending)]
        made = _with_margin((100 * own[2] for own in some), 0)[2]
        row(
            f"the chance given with a bid of {name}",
            f"{mean(100 * own[1] for own in some):.0f} → {made} of {len(some)}",
        )


def _an_open_misere(seed: int) -> tricklog.HandInProgress:
    """Bid by the first to call, who has at most two cards above a nine."""
    chance = random.Random(seed)
    while True:
        hand = tricklog.deal("500", NAMES, "", chance.getrandbits(48))
        if sum(card[0] in "1JQKA" for card in hand.view(hand.turn).cards) <= 2:
            return reduce(tricklog.HandInProgress.after, ("open-misere", "pass", "pass", "pass"), hand)


def _plainly(hand: tricklog.HandInProgress) -> str:
    """The rule of thumb cannot declare a misère, so quick advice does that for it."""
    declares = (hand.turn, "open-misere") in hand.view(hand.turn).calls
    return hand.advice(50)[0].action if declares else rule_of_thumb.choose(hand, NAMES)


def _marks_tested(begin: Callable, phase: str, seed: int) -> list[tuple[float, float]]:
    """The rule of thumb plays, and each of its marked decisions is played again, with the true cards, both ways."""

    def finished(hand: tricklog.HandInProgress, side: int) -> float:
        while hand.turn:
            hand = hand.after(_plainly(hand))
        return hand.score[side] - hand.score[1 - side]

    hand, found, chance = begin(seed), [], random.Random(seed)
    while hand.turn:
        after, side = hand, NAMES.index(hand.turn) % 2
        taken = []
        while not taken or (after.phase == hand.phase == "discard"):
            # It slips now and then, as people do, or there would be few marks to test.
            slips = chance.random() < 0.15
            taken.append(
                chance.choice(after.legal_actions()[: 8 if hand.phase == "bid" else 99]) if slips else _plainly(after)
            )
            after = after.after(taken[-1])
        if hand.phase == phase and len(hand.legal_actions()) > 1:
            [replayed] = tricklog.replay(after.record()).hands
            asked = [own for own in to_judge(replayed, [NAMES.index(hand.turn)]).questions if own.taken]
            if (decision := decide(asked[-1], SAMPLES, 0)).mark:
                gain = finished(hand.after(hand.advice()[0].action), side) - finished(after, side)
                found.append((decision.loss, gain))
        hand = after
    return found


def marks(_: Path) -> None:
    any_deal = partial(tricklog.deal, "500", NAMES, "")
    for name, begin, phase, deals in (
        ("bids", any_deal, "bid", 80),
        ("discards", any_deal, "discard", 800),
        ("cards", any_deal, "play", 200),
        ("the cards of an open misère", _an_open_misere, "play", 200),
    ):
        own = [own for some in _each(partial(_marks_tested, begin, phase), deals) for own in some]
        gained = _with_margin((gain for _, gain in own), 0)[2]
        result = f"said {mean(said for said, _ in own):.0f}; gained {gained}, over {len(own)}"
        row(f"Five Hundred, marked mistakes in {name}", result)


def advice_speed(folder: Path) -> None:
    get_ready()
    for game, most in (("Hearts", 1), ("Five Hundred", 5)):
        seconds = []
        for seed in range(FIRST, FIRST + 12):
            hand = tricklog.deal(game, NAMES, "", seed)
            while hand.turn:
                hand = hand.after(hand.advice(20)[0].action)
            started = time.perf_counter()
            for question in to_judge(tricklog.replay(hand.record()).hands[0], [seed % 4]).questions:
                decide(question, SAMPLES, 0)
            seconds.append(time.perf_counter() - started)
        whole = python(*command("analyse", "--as", "all", "--hand", 1, archive(folder / "a.tgn", game, 8)))
        result = f"{_with_margin(seconds, 2)[2]} s, at most {max(seconds):.2f}; {whole.megabytes:.0f} MB"
        row(
            f"one seat's whole hand of {game}, on one core",
            result,
            f"{most} s; 500 MB",
            max(seconds) < most and whole.megabytes < 500,
        )
