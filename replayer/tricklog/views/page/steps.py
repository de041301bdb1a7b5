"""A hand as the data that the page's card table steps through. Each seat's view is what differs from the whole."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from tricklog.engine.holding import Holding
from tricklog.engine.seating import Row
from tricklog.record.findings import Finding
from tricklog.replay.cards.steps import Ref, Step, TrickLine
from tricklog.replay.report import HandReport
from tricklog.views.words import story
from tricklog.views.words.findings import with_proof
from tricklog.views.words.games import words_of
from tricklog.views.words.scores import score_words

Data = dict[str, object]
Note = tuple[str, str]  # its class in page.css, and its text


class Analysed(NamedTuple):
    verdict: Sequence[str] = ()
    costs: Mapping[Ref, str] = {}


def finding_notes(findings: Sequence[Finding]) -> list[Note]:
    texts = ((found.severity, with_proof(found)) for found in findings)
    return [(severity, f"{severity.title()}: {text[0].upper()}{text[1:]}.") for severity, text in texts]


def step_notes(hand: HandReport, step: Step, analysed: Analysed) -> list[Note]:
    """What is said of a card of the record, or of a variation."""
    notes = [("comment", f"{step.face.shown}: {text}") for text in step.item.comments]
    if step.ref.variation:
        return notes
    cost = [("cost", analysed.costs[step.ref])] if step.ref in analysed.costs else []
    return [*finding_notes(story.findings_at(hand, step)), *cost, *notes]


def hand_data(hand: HandReport, analysed: Analysed, seen: Sequence[HandReport]) -> Data:
    whole, steps = _table(hand, analysed), _line(hand, hand.steps, analysed)
    views = []
    for own in seen:
        differing = {key: value for key, value in _table(own, Analysed()).items() if value != whole[key]}
        changed = {
            ply: step for ply, step in enumerate(_line(own, own.steps, Analysed())) if [step] != steps[ply : ply + 1]
        }
        views.append(differing | {"steps": changed, "length": len(own.steps)})
    return whole | {"steps": steps, "views": views}


def _cards(holdings: Sequence[Holding]) -> list[str]:
    return list(map(_spelled, holdings))


@lru_cache(256)
def _spelled(holding: Holding) -> str:
    return " ".join(map(str, holding.faces))


def _table(hand: HandReport, analysed: Analysed) -> Data:
    seating, start = hand.rules.seating, hand.start
    before, after = story.other_findings(hand)
    comments = [
        ("comment", text)
        for line, text in story.comments(hand)
        if not (hand.tricks and line and line.keyword == "Trick")
    ]
    verdict = [("cost", " ".join(analysed.verdict))] if analysed.verdict else []
    return {
        "number": hand.number,
        "title": story.hand_title(hand),
        "names": hand.names,
        "dealer": hand.dealer,
        "declarer": hand.contract.declarer if hand.contract else None,
        "counting": words_of(hand).counting,
        "columns": list(map(seating.side, seating.seats)),
        "dealt": _cards(story.opening_holdings(hand)[1] or (start.holdings if start else ())),
        "held": _cards(start.holdings if start else ()),
        "out": [seat for seat in seating.seats if start and seat not in start.play.seats],
        "facts": story.before_play(hand),
        "opening": [*finding_notes(before), *comments, *verdict],
        "closing": [("score", " ".join(score_words(hand))), *finding_notes(after)],
    }


def _line(hand: HandReport, steps: Sequence[Step], analysed: Analysed, count: Row = ()) -> list[list[object]]:
    """Each step is its seat, its card, and whatever else there is to say of it."""
    tricks = {step.ref: trick for trick in hand.tricks for step in trick.steps}
    line: list[list[object]] = []
    for step in steps:
        trick = tricks.get(step.ref)
        more: Data = {
            "mark": step.item.mark,
            "notes": [*_trick_comments(hand, step, trick), *step_notes(hand, step, analysed)],
            "lines": [_line(hand, own, analysed, count) for own in step.variations if own],
            "held": None if _only_that_card_goes(step) else _cards(step.after.holdings),
        }
        if not step.position.trick:
            more["trick"] = trick.number if trick else step.position.number
        if not step.after.trick:
            winner = trick.winner if trick else step.after.leader
            count = story.count_after(hand, step, winner, count)
            events = ", ".join(words_of(hand).events(hand, trick)) if trick else ""
            more |= {"winner": -1 if winner is None else winner, "count": count, "events": events}
        more = {key: value for key, value in more.items() if value or value == 0}
        line.append([step.position.turn, str(step.face), *([more] if more else [])])
    return line


def _trick_comments(hand: HandReport, step: Step, trick: TrickLine | None) -> list[Note]:
    if trick is None or step.position.trick:
        return []
    return [("comment", text) for line, text in story.comments(hand) if line is trick.line]


def _only_that_card_goes(step: Step) -> bool:
    """Whether the page can work out the holdings: it takes away that card, or else one that is face down."""
    held, card = [text.split() for text in _cards(step.position.holdings)], str(step.face._replace(named=None))
    own = [] if step.position.turn is None else held[step.position.turn]
    if (goes := card if card in own else "xx") in own:
        own.remove(goes)
    return list(map(" ".join, held)) == _cards(step.after.holdings)
