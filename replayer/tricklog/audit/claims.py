"""What a hand scores if a claim that fails is set aside."""

from collections.abc import Iterator
from dataclasses import replace

from tricklog.engine.actions import Claim, Play
from tricklog.engine.hand import HandState
from tricklog.engine.seating import Row, Seats, added, less
from tricklog.replaying.cards.steps import Step
from tricklog.replaying.report import HandReport


def claim_scores(hand: HandReport) -> dict[Row, int]:
    """Each score, from the claim's to that of best play, with how many of the last tricks the claimers take for it."""
    tally, state = hand.tally, hand.state
    assert tally and state and state.claim
    team, claimed = state.claim_terms(state.claim)
    tricks_by_score = {hand.score: claimed} if hand.score else {}
    without_penalties = less(hand.score, hand.penalties) if hand.score else None
    for ending in _endings(hand, state, state.claim, team):
        takers_since_claim = ending.takers()[len(state.tricks) :]
        taken = sum(set(takers) <= set(team) for takers in takers_since_claim)
        ending_tally = ending.tally(tally.totals, tally.revokers)
        for hand_tally in tally.ending_as(ending_tally, without_penalties):
            found = {added(score, hand.penalties): taken for score in hand_tally.scores()}
            tricks_by_score = found | tricks_by_score  # a score that was found before keeps its count
    return dict(sorted(tricks_by_score.items(), key=lambda entry: -entry[1]))


def beating_trick(hand: HandReport) -> list[Step]:
    """The trick of best play at which the claim fails. It is empty if no one trick does that."""
    assert hand.state and hand.state.claim and hand.claim_test
    state, line = hand.state, hand.claim_test.line
    last_cards = [step for step in line if not step.after.trick]
    if state.avoiders:
        fatal = [step for step in last_cards if step.after.leader in state.avoiders]
    else:
        team, count = state.claim_terms(hand.state.claim)
        lost = [step for step in last_cards if step.after.leader not in team]
        can_afford = state.tricks_left - count
        fatal = lost[can_afford:]
    if not fatal:
        return []
    return [step for step in line if step.position.number == fatal[0].position.number]


def _endings(hand: HandReport, state: HandState, claim: Claim, team: Seats) -> Iterator[HandState]:
    """The hand with best play up to each trick that the claimers lose, and with best play to the end."""
    assert hand.claim_test
    line, beating = hand.claim_test.line, beating_trick(hand)
    state = replace(state, claim=None, phase="play", position=line[0].position)
    for step in line:
        state = state.after(Play(step.face))
        loses_a_trick = not step.after.trick and step.after.leader not in team
        if step is line[-1]:
            yield state
        elif loses_a_trick and beating and step.position.number >= beating[0].position.number:
            yield state.after(Claim(claim.seat, None))
