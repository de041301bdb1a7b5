"""Advice from one seat, in words."""

from collections.abc import Iterator

from tricklog.advice.bidding import may_be_a_signal
from tricklog.advice.known import Known
from tricklog.advice.options import Choice
from tricklog.advice.results import margin_of
from tricklog.analysis.decisions import BOUNDS, Decision, Judged, WeighedChoice
from tricklog.engine.actions import Bid, as_written
from tricklog.engine.five_hundred.score import A_TRICK, value
from tricklog.record.calls import PASS
from tricklog.record.players import Seat
from tricklog.record.words import counted, listed
from tricklog.replaying.report import HandReport
from tricklog.views.words.findings import as_sentence, with_proof

ON_WHAT_THEY_KNEW = (
    "Each choice is judged on what that player knew, over {:,} deals of the cards that they could not see. Its worth "
    "is how many points their side comes out ahead of the others in this hand, so more is better."
)
UNRELIABLE = (
    "A bid of six, which may be a signal, a risky misère that was not bid, a call for a partner "
    "and the naming of the joker cannot be judged reliably, so they are not marked."
)
_MOST_TOLD = 3


def shown(choice: Choice, names: tuple[str, ...]) -> str:
    return " ".join(getattr(own := as_written(action, names), "shown", str(own)) for action in choice)


def about(points: float, known: Known) -> str:
    """No more exactly than it is known."""
    if known.rules.has_contracts:
        return str(round(points / 10) * 10 if abs(points) >= 25 else round(points))
    return f"{round(points, 1) + 0.0:g}"


def chance(option: WeighedChoice) -> str:
    return "" if option.makes is None else f"{counted(round(100 * option.makes), 'time')} in a hundred"


def where(decision: Decision) -> str:
    question, known = decision.question, decision.question.known
    if known.phase == "bid" and known.auction and known.auction.bid:
        return f"bid over {known.auction.bid.shown}"
    return f"trick {question.trick}" if question.trick else known.phase


def remark(decision: Decision, names: tuple[str, ...]) -> str:
    """On a decision that was not the best."""
    best, taken, known = decision.options[0], decision.taken, decision.question.known
    told = f"{shown(best.choice, names)} was better by about {about(decision.loss, known)}"
    if known.phase == "bid":
        odds = [
            f"{shown(own.choice, names)} makes about {chance(own)}" for own in (taken, best) if own.makes is not None
        ]
        return "; ".join([told, *(own for own in odds if not own.startswith("pass"))])
    if best.makes is None or taken.makes is None or abs(best.makes - taken.makes) < 0.02:
        return told
    way = "up" if best.makes > taken.makes else "down"
    return f"{told}; the contract then makes about {chance(best)}, {way} from {round(100 * taken.makes)}"


def comment(decision: Decision, names: tuple[str, ...]) -> str:
    return f"On what was known, {remark(decision, names)}."


def what_mattered(judged: Judged, seat: Seat) -> Iterator[str]:
    hand, names = judged.hand, judged.hand.names
    made = [own for own in judged.made if own.question.known.seat == seat]
    marked = sorted((own for own in made if own.mark), key=lambda own: -own.loss)
    for own in marked[:_MOST_TOLD]:
        did = shown(own.question.taken, names)
        yield f"{names[seat]}, {where(own)}: {did} was a {own.judgement}. {as_sentence(remark(own, names))}"
    doubts = [own for own in made if own.is_in_doubt]
    if doubts and not marked:
        yield f"{names[seat]} made no mistake that can be marked, but the {where(doubts[0])} is in doubt."
    elif made and not marked:
        yield f"{names[seat]} made no clear mistake in {counted(len(made), 'decision')}."
    is_whole = hand.basis == "cards" and seat not in judged.not_judged and not hand.findings
    if made and is_whole and not doubts and made[-1].question.known.phase != "bid":
        yield from _luck(hand, next(own for own in made if own.question.known.phase != "bid"), marked)
    for own in (own for own in judged.to_make if own.question.known.seat == seat):
        yield what_to_do(own, names)
    if made and len(judged.seats) == 1 and not judged.to_make and (caller := _whose_call(hand)):
        yield f"The record stops at {caller}'s call."
    if seat in judged.not_judged and (made or len(judged.seats) == 1 or not judged.decisions):
        some = "Some of " + names[seat] if made else names[seat]
        yield f"{some}'s decisions cannot be judged: {judged.not_judged[seat]}."


def _luck(hand: HandReport, first: Decision, marked: list[Decision]) -> Iterator[str]:
    assert hand.score
    known = first.question.known
    got = margin_of(hand.score, known.rules, known.seat)
    later = [own for own in marked if own.question.known.phase != "bid"]
    expected = first.taken.score - sum(own.loss for own in later if own is not first)
    if abs(got - expected) >= BOUNDS[known.rules.game][1]:
        luck = "lucky" if got > expected else "bad luck on top of that" if marked else "unlucky, not wrong"
        usually = f"Played this way, the hand is worth about {about(expected, known)} to {hand.names[known.seat]}"
        yield f"{usually}, and it gave {about(got, known)}. The difference was {luck}."


def advised(decision: Decision) -> list[WeighedChoice]:
    """The best choice that can be judged, and up to two that are about as good."""
    known, ranked = decision.question.known, [*filter(decision.can_weigh, decision.options)] or decision.options
    level = [own for own in ranked if ranked[0].score - own.score < BOUNDS[known.rules.game][0] / 4]
    if passes := [own for own in level if own.choice == (Bid(known.seat, PASS),)]:
        # A bid that would probably fail draws level with a pass only by being outbid.
        level = [own for own in level if own in passes or (own.makes or 0) >= 0.5]
    return level[:3]


def what_to_do(decision: Decision, names: tuple[str, ...]) -> str:
    known, top = decision.question.known, decision.options[0]
    best, *near = advised(decision)
    verb, words = {"joker": "name"}.get(known.phase, known.phase), shown(best.choice, names)
    told = f"{names[known.seat]} should {verb} {words}".replace("bid pass", "pass")
    odds = f", and the contract makes about {chance(best)}" if chance(best) and words != "pass" else ""
    sentences = [f"{told}: it is worth about {about(best.score, known)}{odds}."]
    if near:
        sentences.append(as_sentence(f"{listed([shown(own.choice, names) for own in near], 'or')} is about as good"))
    if not decision.can_weigh(best):
        sentences.append("This kind of choice cannot be judged reliably.")
    elif not decision.can_weigh(top):
        is_a_signal = any(isinstance(own, Bid) and may_be_a_signal(own.call, known.rules) for own in top.choice)
        why = "a partner may take a six for a signal" if is_a_signal else "good defenders may beat it more often"
        sentences.append(as_sentence(f"{shown(top.choice, names)} may be worth {about(top.score, known)}, but {why}"))
    return " ".join(sentences)


def _first_error(hand: HandReport) -> str:
    error = next((found for found in hand.findings if found.severity == "error"), None)
    if error is None:
        return ""
    if error.what.case == "syntax/hidden":
        return f"line {error.line} has a slip, which tricklog check shows"
    return f"line {error.line}: {with_proof(error)}"


def _whose_call(hand: HandReport) -> str | None:
    return next(
        (hand.name(own.wants()[0]) for own in hand.waiting if own.phase == "bid" and len(own.wants()) == 1), None
    )


def nothing_to_judge(hand: HandReport) -> str:
    if error := _first_error(hand):
        return f"This hand cannot be judged: {error}."
    caller = _whose_call(hand)
    advice = f" It is {caller}'s call: write the calls before yours on a Bids line." if caller else ""
    return f"The record has no decision here to judge.{advice}"


def cautions(judged: Judged) -> Iterator[str]:
    hand = judged.hand
    if (error := _first_error(hand)) and (judged.decisions or judged.not_judged):
        yield f"The record has an error, so some decisions may be missing here: {error}."
    if any(own.is_in_doubt for own in judged.made):
        yield UNRELIABLE
    if judged.decisions and _could_end_the_game(hand):
        yield "A side could go out in this hand. The advice values only the hand, and the game may call for more."
    if any(own.question.known.phase == "bid" for own in judged.to_make):
        yield "A call's worth allows for the bidding that may follow it. Its chance is for when it is left to stand."
    if len(judged.decisions) < len(judged.questions):
        yield f"It was stopped, with {counted(len(judged.questions) - len(judged.decisions), 'decision')} not judged."


def _could_end_the_game(hand: HandReport) -> bool:
    rules, totals, contract = hand.rules, hand.ledger.totals, hand.declared
    if rules.options.target is None:
        return False
    if not rules.has_contracts:
        return bool(max(totals) + rules.points(rules.pack) >= rules.options.target)
    stake = value(contract.bid, rules) if contract and contract.bid else 25 * A_TRICK
    at_stake = [stake if not contract or side in contract.sides else 5 * A_TRICK for side in range(len(totals))]
    return any(abs(total) + own >= rules.options.target for total, own in zip(totals, at_stake, strict=True))
