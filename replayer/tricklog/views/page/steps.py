"""A hand as the data that the page's card table steps through."""

from collections.abc import Mapping, Sequence
from typing import Any

from tricklog.engine.holding import Holding
from tricklog.engine.play import Position
from tricklog.record.findings import Finding
from tricklog.record.keywords import HEARTS
from tricklog.replay.report import HandReport, Report, Step
from tricklog.views import story
from tricklog.views.scoring_words import score_words
from tricklog.views.sight import Sight, hand_comments, opening_holdings


def _cards(holding: Holding) -> str:
    return " ".join(map(str, holding.faces))


def finding_words(found: Finding) -> list[str]:
    proof = f"; {found.evidence.label}" if found.evidence and found.label else ""
    return [found.severity, f"{found.message[0].upper()}{found.message[1:]}{proof}."]


def hand_data(report: Report, hand: HandReport, verdict: Sequence[str], costs: Mapping[int, str]) -> dict[str, Any]:
    seats = report.seating.seats
    sights = [Sight(hand, seat) for seat in seats]
    at_cards = hand.findings_by_step()
    placed = [found for own in at_cards.values() for found in own]
    later = hand.start._replace(number=2) if hand.start else None
    discard, joker = hand.record.first("Discard"), hand.record.first("Joker")
    before = [
        (line, text) for line, text in hand_comments(Sight(hand)) if line and line.keyword == "Trick" and hand.tricks
    ]
    notes = {id(trick.steps[0]): [text for line, text in before if line is trick.line] for trick in hand.tricks}
    return {
        "number": hand.number,
        "title": story.hand_title(report, hand),
        "names": hand.names,
        "dealer": hand.dealer,
        "declarer": hand.contract.declarer if hand.contract else None,
        "counting": "point" if report.game.kind == HEARTS else "trick",
        "columns": list(map(report.seating.side, seats)),
        "dealt": list(map(_cards, opening_holdings(hand)[1] or (hand.start.holdings if hand.start else ()))),
        "held": list(map(_cards, hand.start.holdings)) if hand.start else [],
        "out": [seat for seat in seats if hand.start and seat not in hand.start.play.seats],
        "open": [seat for seat in seats if all(sight.sees_holding(seat, later) for sight in sights)],
        "passes": [[giver, taker, " ".join(map(str, line.faces))] for giver, taker, line in hand.passes],
        "calls": [[seat, item.value.shown + item.mark] for seat, item in hand.calls],
        "kitty": [_cards(hand.kitty), [s.seat for s in sights if s.sees_kitty()]]
        if hand.kitty and hand.kitty.known
        else None,
        "discard": " ".join(map(str, discard.faces)) if discard and hand.replayed else None,
        "joker": joker and joker.value,
        "comments": [text for line, text in hand_comments(Sight(hand)) if (line, text) not in before],
        "findings": [finding_words(found) for found in hand.findings if found not in placed],
        "verdict": " ".join(verdict),
        "score": " ".join(score_words(report, hand)),
        "steps": _Steps(report, hand, at_cards, costs, notes).line(hand.steps, (0,) * report.seating.sides),
    }


class _Steps:
    """Each step is [seat, card], and what else there is to say of it under short keys; page.js names them."""

    def __init__(
        self,
        report: Report,
        hand: HandReport,
        findings: dict[int, list[Finding]],
        costs: Mapping[int, str],
        notes: dict[int, list[str]],
    ) -> None:
        self.report, self.hand, self.findings, self.costs, self.notes = report, hand, findings, costs, notes
        self.tricks = {id(step): trick for trick in hand.tricks for step in trick.steps}

    def line(self, steps: Sequence[Step], count: tuple[int, ...]) -> list[list[Any]]:
        found = []
        for step in steps:
            position, after, trick = step.position, step.position.after(step.face), self.tricks.get(id(step))
            more: dict[str, Any] = {
                "t": None if position.trick else trick.number if trick else position.number,
                "m": step.item.mark,
                "c": [*self.notes.get(id(step), ()), *step.item.comments],
                "f": list(map(finding_words, self.findings.get(id(step), ()))),
                "k": self.costs.get(id(step)),
                "v": [self.line(line, count) for line in step.variations if line],
                "h": None if _just_that_card(position, after, step) else list(map(_cards, after.holdings)),
            }
            if not after.trick:
                winner = trick.winner if trick else after.leader
                count = story.count_after(self.hand, step, winner, count)
                more |= {
                    "w": -1 if winner is None else winner,
                    "n": count,
                    "e": ", ".join(story.events(self.hand, trick)) if trick else "",
                }
            more = {key: value for key, value in more.items() if value or value == 0}
            found.append([position.turn, str(step.face), *([more] if more else [])])
        return found


def _just_that_card(before: Position, after: Position, step: Step) -> bool:
    seat = before.turn
    return (
        seat is not None
        and step.face.known
        and after.holdings[seat] == before.holdings[seat]._replace(known=before.holdings[seat].known ^ step.face.cards)
    )
