"""A disputed hand as it can be read to the table: what happened, what the rule says, and what follows.

Nothing here has an option's name, a code, a line number, or a number without its owner.
"""

from collections.abc import Iterator

from tricklog.audit.claims import beating_trick
from tricklog.audit.hands import HandAudit
from tricklog.audit.rulings import Ruling
from tricklog.engine.actions import Contract
from tricklog.engine.seating import less
from tricklog.record.findings import AT_TABLE, IMPOSSIBLE, Finding
from tricklog.record.words import counted, listed
from tricklog.replaying.report import HandReport
from tricklog.views.words import options
from tricklog.views.words.findings import aloud, as_sentence
from tricklog.views.words.games import words_of
from tricklog.views.words.scores import named

# Findings that the story of the score, the claim or the revoke tells in its own way.
_TOLD_OTHERWISE = ("wrong-score", "wrong-total", "bad-claim", "needs-ruling", "unfinished-hand", "played-after-end")
_OPTION_FOR = {
    "wrong-pass": "passing", "wrong-first-lead": "first-lead", "first-trick-points": "first-trick-points",
    "hearts-not-broken": "break-hearts", "queen-withheld": "queen-rule", "joker-misplayed": "joker", "revoke": "revoke",
    "bad-call": "call", "slam-missed": "slam", "moon-missed": "moon", "false-moon": "moon",
    "wrong-pass/spade": "pass-spades", "hearts-not-broken/queen": "early-queen", "bid-not-allowed/inkle": "inkle",
    "wrong-contract/partner": "call", "wrong-contract/not-partner": "call",
}  # fmt: skip
_RULES = {
    "wrong-contract/alone": "A misère is played alone, and so is a bid for which no other player is called.",
    "wrong-dealer": "The deal moves one seat to the left each hand.",
    "bid-out-of-turn": "Players call in turn, from the dealer's left.",
    "bid-too-low": "Each bid must be higher than the one before.",
    "bid-not-allowed": "Only the bids that the table's rules allow may be made.",
    "wrong-contract": "The highest bid is the contract.",
    "wrong-leader": "The winner of a trick leads to the next.",
    "joker-unnamed": "Whoever leads the joker without trumps names a suit for the others to follow.",
    "left-bower": "The other jack of the same colour as trumps is the third highest trump.",
}
_CLAIM_RULE = "A claim must hold against the best play of the others."
_REASONS = {
    "cards": "This is what the cards give.",
    "count": "This is what the table's own count gives.",
    "written": "Nothing recorded rules out the score as written.",
    "ruling": "The earlier ruling stands.",
    "revoke": "This is the score after the renege.",
    "misadded": "The hand's score was right, and the total was added wrongly.",
    "nearest": "This is one of the nearest scores that a hand can have.",
    "claim-stands": "The claim stands, as the table agreed it.",
    "claim-fails": "The claim is set aside, and {claimer} {take} {tricks} of those left.",
    "correct-play": "Without the renege, {bidders} would have taken {tricks}.",
    "house-rule": "The table plays {rule}.",
}


def story(own: HandAudit) -> list[str]:
    """Up to three paragraphs. There are none for a hand about which there is nothing to say."""
    happened = " ".join(dict.fromkeys(_happened(own)))
    if not happened:
        return []
    return [text for text in (happened, " ".join(dict.fromkeys(_rules(own))), " ".join(_follows(own))) if text]


def _happened(own: HandAudit) -> Iterator[str]:
    hand = own.hand
    yield from _claim(own)
    for line in hand.record.all("Revoke") if hand.state else ():
        yield f"{hand.names[hand.ledger.roster.seat(line.word, line)]} reneged."
    findings = [found for found in hand.findings if found.code not in _TOLD_OTHERWISE]
    yield from (aloud(found, hand) for found in findings[:5])
    if hand.written and (own.wrong or own.impossible or own.awaits_correct_play):
        yield f"The sheet gives {named(hand, hand.written)}."
    if own.impossible and not any(found.code == "impossible-score" for found in findings):
        yield "The cards and the count that are recorded rule that out."
    causes = [c for c in own.causes if (not c.option or own.two_slips) and not own.by_house_rule] or own.causes[:1]
    # Two causes that name the same trick are one story.
    causes = [c for i, c in enumerate(causes) if not (c.trick and any(c.trick is other.trick for other in causes[:i]))]
    if own.two_slips:
        yield "Two slips together explain it."
    for index, cause in enumerate(causes[: 3 if own.two_slips or own.misadded else 2]):
        is_other = index and not own.two_slips and "addition" not in (cause.code, causes[0].code)
        words = (
            cause.words or f"that would be right if the table plays {options.setting(hand.rules, cause.option or '')}"
        )
        if cause.option and own.two_slips:
            words = f"it was scored as if the table played {options.setting(hand.rules, cause.option)}"
        yield as_sentence(f"or else {words}" if is_other else words)
    if own.wrong and not own.causes:
        yield "None of the usual slips explains that."
    if own.cancels is not None:
        yield f"The slip at hand {own.cancels} cancels this one."
    if own.range and not (own.differs or own.awaits_correct_play or hand.fails_a_claim):
        stands = "Nothing rules out the score as written, but too" if hand.written else "Too"
        yield f"{stands} little of this hand is recorded to settle its score."
    elif hand.score is None and not findings and not own.awaits_correct_play:
        yield "This hand has no score."


def _claim(own: HandAudit) -> Iterator[str]:
    hand, test, line = own.hand, own.hand.claim_test, own.hand.record.first("Claim")
    if line is None or hand.state is None or hand.basis == "ruling" or (test and not test.fails_from):
        return
    what = {"rest": "the rest of the tricks", "0": "to take no more tricks"}.get(
        line.word, f"{line.word} of the tricks left"
    )
    yield f"{hand.name(hand.claimer)} claimed {what}."
    if test is None:
        if not any(found.code == "not-solved" for found in hand.findings):
            yield "The claim cannot be tested, since the record does not show all the cards that were left."
        return
    if not test.certain:
        leaders = listed((hand.names[seat] for seat in test.fails_from), "or")
        yield f"The record does not show whose lead it was. The claim fails only with {leaders} on lead."
    yield from (aloud(found, hand) for found in hand.findings if found.code == "bad-claim")
    if trick := beating_trick(hand):
        position, winner = trick[0].position, trick[-1].after.leader
        plays = [
            *zip(position.play.players(position.leader), (*position.trick, *(step.face for step in trick)), strict=True)
        ]
        cards = listed(
            f"{hand.name(seat)} {'plays' if place else 'leads'} {face.shown}"
            for place, (seat, face) in enumerate(plays)
        )
        yield f"At trick {position.number} {cards}, so {hand.name(winner)} takes it."


def _rules(own: HandAudit) -> Iterator[str]:
    hand = own.hand
    if hand.fails_a_claim:
        yield _CLAIM_RULE
    codes = [found.what.case if found.what.case in _OPTION_FOR | _RULES else found.code for found in hand.findings]
    codes += ["revoke"] if hand.tally and hand.tally.revokers else []
    codes += [cause.code for cause in own.causes[: 2 if own.two_slips else 1]]
    said = [options.sentence(hand.rules, _OPTION_FOR[code]) for code in codes if code in _OPTION_FOR]
    said += [_RULES[code] for code in codes if code in _RULES]
    if (
        "revoke" in codes
        and hand.rules.has_contracts
        and hand.rules.five_hundred.revoke_award
        and hand.rules.options.revoke == "forfeit"
    ):
        said.append(options.sentence(hand.rules, "revoke-award"))
    differing = [
        name for cause in own.causes[:2] if cause.option for name in options.changed_by(hand.rules, cause.option)
    ]
    said += [options.sentence(hand.rules, name) for name in differing]
    if differing and (own.two_slips or all(cause.option for cause in own.causes)):
        yield "The rules of this game say otherwise."
    yield from said
    if any(code in IMPOSSIBLE for code in codes):
        yield "Cards that cannot have been dealt or played settle nothing, so only a count or a written score can."
    elif not said and (own.wrong or own.impossible or {"wrong-tricks", "wrong-points"} & {*codes}):
        yield words_of(hand).rule(hand)
    elif own.misadded:
        yield "Each total is the one before it plus the hand's score."


def _follows(own: HandAudit) -> Iterator[str]:
    hand = own.hand
    if hand.basis == "ruling" and hand.score:
        yield f"The director has ruled {named(hand, hand.score)}."
    elif own.range and not own.impossible and (hand.declared or hand.score or not hand.rules.has_contracts):
        spans = (
            f"{hand.side_name(side)} {low}" if low == high else f"{hand.side_name(side)} from {low} to {high}"
            for side, (low, high) in enumerate(zip(*own.range, strict=True))
        )
        ends = "Between the claim and best play, the" if own.claimed else "The"
        if own.awaits_correct_play:
            yield "The record does not settle what correct play would have given, so the director must rule."
        yield f"{ends} hand may give {listed(spans)}."
    elif hand.claim_test and hand.claim_test.costs_nothing:
        yield f"{hand.name(hand.claimer)} can still take every point that is left, so the score is the same."
    elif hand.fails_a_claim:
        yield "What best play gives is not known, so the director must rule."
    elif own.nearest and any(cause.right for cause in own.causes):
        yield f"If that is what happened, the hand should be scored {named(hand, own.nearest[0])}."
    elif own.nearest and not own.by_house_rule:
        yield f"The nearest that a hand can score is {named(hand, own.nearest[0])}, but that is only a guess."
    elif hand.score and not own.impossible and (own.wrong or any(map(_is_irregular, hand.findings))):
        if hand.basis in ("cards", "count") and hand.tally and not hand.tally.revokers and own.wrong:
            yield from words_of(hand).outcome(hand)
        yield f"The hand {'should be scored' if own.wrong else 'is scored'} {named(hand, hand.score)}."
    elif hand.score is None:
        yield "It is left out of the totals until it has a score."
    if own.misadded and hand.written_total and hand.total_due and any(less(hand.written_total, hand.total)):
        yield f"The totals should be {named(hand, hand.total)}."


def _is_irregular(found: Finding) -> bool:
    return found.code in (*AT_TABLE, *IMPOSSIBLE, "wrong-tricks", "wrong-points")


def reason(hand: HandReport, ruling: Ruling) -> str:
    values, contract = ruling.reason.values, (hand.declared or Contract(side=0))._replace(partner=hand.partner)
    claim = hand.state.claim if hand.state else None
    team = hand.state.claim_terms(claim)[0] if hand.state and claim else ()
    avoiders = hand.state.avoiders if hand.state and contract.declarer is not None else ()
    return _REASONS[ruling.reason.case].format(
        claimer=" & ".join(hand.names[seat] for seat in team),
        take="take" if len(team) > 1 else "takes",
        tricks=counted(tricks, "trick") if isinstance(tricks := values.get("tricks"), int) else "",
        bidders=" & ".join(map(hand.name, avoiders)) or hand.bidders(contract),
        rule=options.setting(hand.rules, str(values["option"])) if "option" in values else "",
    )


def flags(own: HandAudit) -> list[str]:
    """A word or two on each thing that was out of the ordinary, for a list of hands."""
    hand = own.hand
    errors = {
        one.code
        for one in hand.findings
        if one.code in AT_TABLE and (one.severity == "error" or hand.basis == "ruling")
    }
    found = {
        "renege": "revoke" in errors or bool(hand.record.first("Revoke")),
        "illegal play": bool(errors - {"revoke"}),
        "ruling": hand.basis == "ruling",
        "penalty": any(hand.penalties),
        "impossible": own.impossible or any(found.code in IMPOSSIBLE for found in hand.findings),
        "wrong score": own.wrong or own.misadded,
    }
    return [word for word, applies in found.items() if applies] or ["disputed"] * (
        own.is_disputed and bool(hand.written or hand.score)
    )
