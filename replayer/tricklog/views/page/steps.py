"""A hand as the data that the card table steps through. Each seat's view is what differs from the whole."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from tricklog.audit.hands import audit_hand
from tricklog.engine.holding import Holding
from tricklog.engine.knowledge import covered
from tricklog.engine.play import Position
from tricklog.engine.seating import Row
from tricklog.record.findings import Finding
from tricklog.record.lines import Item
from tricklog.replaying.cards.steps import Ref, Step, TrickLine
from tricklog.replaying.choices import Choice, choices
from tricklog.replaying.report import HandReport, Report
from tricklog.replaying.sight import seen_from
from tricklog.views.page import quiz
from tricklog.views.page.prose import as_html
from tricklog.views.words import disputes, story
from tricklog.views.words.findings import aloud
from tricklog.views.words.games import words_of
from tricklog.views.words.scores import score_words

Data = dict[str, Any]
Note = tuple[str, str]  # its class in the styles, and its text; a comment's is HTML
_VERBS = {"Bids": "calls", "Pass": "passes", "Discard": "discards"}


class Analysed(NamedTuple):
    verdict: Sequence[str] = ()
    costs: Mapping[Ref, str] = {}


def hands_data(
    report: Report,
    analysed: Mapping[int, Analysed] = {},
    as_quiz: bool = False,
    to_edit: bool = False,
    only: int | None = None,
) -> list[Data]:
    """`analysed` is by a hand's place in the record, and `only` is the index of the one hand that is wanted.

    A quiz has no view but its own, and nor has a report that is one seat's.
    """
    is_whole = all(hand.viewer is None for hand in report.hands)
    views = [seen_from(report, seat).hands for seat in report.seating.seats if is_whole and not as_quiz]
    found, numbers = [], Counter[int]()
    for index, (hand, *seen) in enumerate(zip(report.hands, *views, strict=True)):
        numbers[hand.number] += 1
        if only not in (None, index):
            continue
        hindsight = analysed.get(hand.ledger.place, Analysed())
        whole = Steps(hand=hand, analysed=hindsight, as_quiz=as_quiz, to_edit=to_edit).data()
        asked = {question["id"] for question in questions_in(whole)}
        seats = [Steps(hand=view, to_edit=to_edit, asked_in_the_whole=asked).data() for view in seen]
        name = f"h{hand.number}" + (f"_{numbers[hand.number]}" if numbers[hand.number] > 1 else "")
        found.append(whole | {"id": name, "views": [_differences(seat, whole) for seat in seats]})
    return found


def questions_in(hand: Data) -> list[Data]:
    """Those at which the card table stops."""
    places = [*hand["early"], *(more for _, _, *rest in hand["steps"] for more in rest), hand]
    return [place["asks"] for place in places if place.get("asks")]


def _differences(view: Data, whole: Data) -> Data:
    steps = {ply: step for ply, step in enumerate(view["steps"]) if [step] != whole["steps"][ply : ply + 1]}
    differing = {key: value for key, value in view.items() if value != whole[key]}
    return differing | {"steps": steps, "length": len(view["steps"])}


def comment_note(text: str) -> Note:
    return "comment", as_html(text)


def finding_notes(findings: Sequence[Finding], hand: HandReport | None = None) -> list[Note]:
    # That a hand has no score is said with its score.
    return [(own.severity, aloud(own, hand)) for own in findings if own.code != "unfinished-hand"]


def step_notes(hand: HandReport, step: Step, analysed: Analysed) -> list[Note]:
    """What is said of a card of the record, or of a variation."""
    notes = [comment_note(f"{step.face.shown}: {text}") for text in step.item.comments]
    if step.ref.variation:
        return notes
    cost = [("cost", analysed.costs[step.ref])] if step.ref in analysed.costs else []
    return [*finding_notes(story.findings_at(hand, step), hand), *cost, *notes]


class Steps(NamedTuple):
    hand: HandReport
    analysed: Analysed = Analysed()
    as_quiz: bool = False  # then every solution is a question
    to_edit: bool = False  # in the Study, whose user sets the questions and is not asked them
    asked_in_the_whole: Collection[str] = ()  # for one seat's view: the ids of the questions among all the cards

    @property
    def _is_editable(self) -> bool:
        return self.to_edit and self.hand.viewer is None

    def data(self) -> Data:
        hand, early = self.hand, choices(self.hand)
        seating, start = hand.rules.seating, hand.start
        before, after = story.other_findings(hand)
        told_later = [*(own.line for own in early), *(own.line for own in hand.tricks), *hand.record.all("Solution")]
        comments = [(line, comment_note(text)) for line, text in story.comments(hand)]
        on_other_lines = [
            (line, note) for line, note in comments if line and not any(line is later for later in told_later)
        ]
        verdict = [("cost", " ".join(self.analysed.verdict))] if self.analysed.verdict else []
        count = next(reversed(story.running_counts(hand)), ())
        made: Data = {
            "early": [self._choice(choice) for choice in early],
            "steps": self._line(hand.steps),
            "asks": self._asked_at_the_end(),
        }
        opening = [*finding_notes(before, hand), *(note for _, note in on_other_lines)]
        held_back: list[Note] = []
        asked_early = [choice for choice, data in zip(early, made["early"], strict=True) if "asks" in data]
        if asked_early:
            # A finding, or a comment on the contract, would give the answer away.
            first_asked = asked_early[0].line.at.line
            introduction = [note for line, note in on_other_lines if line.at.line < first_asked]
            opening, held_back = introduction, [note for note in opening if note not in introduction]
        if self.as_quiz or questions_in(made):
            held_back += verdict
        else:
            opening += verdict
        return made | {
            "number": hand.number,
            "title": story.hand_title(hand),
            "flags": disputes.flags(audit_hand(hand)) if hand.viewer is None else [],
            "names": hand.names,
            "viewer": hand.viewer,
            "dealer": hand.dealer,
            "declarer": hand.declared.declarer if hand.declared else None,
            "counting": words_of(hand).counting,
            "columns": list(map(seating.side, seating.seats)),
            "count": story.first_count(hand),
            "dealt": _cards(story.opening_holdings(hand)[1] or (start.holdings if start else ())),
            "held": _cards(start.holdings if start else ()),
            "start": f"Trick {start.number}" if start and start.number > 1 else "The deal",
            "turn": hand.end.turn if hand.end else None,
            "out": [seat for seat in seating.seats if start and seat not in start.play.seats],
            "facts": story.before_play(hand),
            "opening": opening,
            "closing": [
                *([("score", " ".join(score_words(hand)))] if hand.score or not hand.end else []),
                *finding_notes(after, hand),
                *(note for line, note in comments if line is None),
                *held_back,
            ],
            "solutions": [self._line(steps, count) for _, steps, _ in hand.solutions if steps or self.to_edit],
            "own": self._is_editable,
            "offer": self._offer(hand.end),
        }

    def _choice(self, choice: Choice) -> Data:
        hand, keyword = self.hand, choice.line.keyword
        seen = hand.rules.seating.seats if hand.viewer is None else (hand.viewer,)
        own = [text for item in choice.items for text in item.comments]
        about_the_line = [text for line, text in story.comments(hand, on_items=False) if line is choice.line]
        about_the_line = [] if choice.places[0] else about_the_line
        others = [made for _, _, made, _ in choice.variations() if made]
        notes = [*map(comment_note, (*about_the_line, *own))]
        data: Data = {
            "seat": choice.seat,
            "words": f"{hand.name(choice.seat)} {_VERBS[keyword]} {story.chosen_words(choice)}",
            "notes": [*notes, *(("variation", story.made_words(hand, choice, made)) for made in others)],
            "held": _cards(covered(choice.state.held, seen)) if keyword == "Discard" else None,
        }
        question = None
        if (text := quiz.asked_in(own)) is not None:
            answers = [[item for _, item in made[: len(choice.items)]] for made in others]
            question = quiz.question(text, choice.items, answers, choice.allowed)
        data["asks"] = self._to_ask(f"line {choice.line.at.line} item {choice.places[0]}", question)
        if self._is_editable:
            title = f"Try another {keyword.lower().replace('bids', 'call')} for {hand.name(choice.seat)}"
            many = 0 if keyword == "Bids" else len(choice.items)
            data["choice"] = {"title": title, "options": quiz.offered(choice.allowed), "many": many}
            data["own"] = True
        return {key: value for key, value in data.items() if value or value == 0}

    def _line(self, steps: Sequence[Step], count: Row = ()) -> list[list[object]]:
        """Each step is its seat, its card, and whatever else there is to say of it."""
        hand, line = self.hand, list[list[object]]()
        tricks = {step.ref: trick for trick in hand.tricks for step in trick.steps}
        for step in steps:
            trick = tricks.get(step.ref)
            more: Data = {
                "mark": step.item.mark,
                "notes": [*self._trick_comments(step, trick), *step_notes(hand, step, self.analysed)],
                "lines": [self._line(own, count) for own in step.variations if own or self.to_edit],
                "held": None if _only_that_card_goes(step) else _cards(step.after.holdings),
                "asks": self._asked(step, trick) if trick else None,
            }
            if not step.position.trick:
                more["trick"] = trick.number if trick else step.position.number
            if not step.after.trick:
                winner = trick.winner if trick else step.after.leader
                count = story.count_after(hand, step, winner, count)
                events = ", ".join(words_of(hand).events(hand, trick)) if trick else ""
                more |= {"winner": -1 if winner is None else winner, "count": count, "events": events}
            if step.ref.variation and step is steps[-1]:
                more["notes"].append(("score", story.how_it_came_out(hand, step, count)))
            if self._is_editable:
                more |= {"own": True, "offered": self._offer(step.position), "offer": self._offer(step.after)}
            more = {key: value for key, value in more.items() if value or value == 0}
            line.append([step.position.turn, str(step.face), *([more] if more else [])])
        return line

    def _offer(self, position: Position | None) -> Data | None:
        if not self._is_editable or position is None or position.over or position.turn is None:
            return None
        title = f"Try a card for {self.hand.name(position.turn)}"
        return {"title": title, "seat": position.turn, "options": quiz.offered(position.choices())}

    def _to_ask(self, id_: str, question: Data | None) -> Data | None:
        """A seat's view lacks the other seats' questions, but must stop at them, or it would show their answers."""
        if self.to_edit:
            return None
        if question:
            return question | {"id": id_}
        return {"id": id_, "isAnotherSeats": True} if id_ in self.asked_in_the_whole else None

    def _asked(self, step: Step, trick: TrickLine) -> Data | None:
        question = None
        if (text := quiz.asked_in(step.item.comments)) is not None and step.position.turn is not None:
            others = [[line[0].item] for line in step.variations if line]
            question = quiz.question(text, [Item(step.face, step.item.mark)], others, step.position.choices())
        return self._to_ask(f"line {trick.line.at.line} card {len(step.position.trick)}", question)

    def _asked_at_the_end(self) -> Data | None:
        solutions = [(line, steps[0].item) for line, steps, _ in self.hand.solutions if steps]
        if not (solutions and self.hand.end):
            return None
        text = quiz.asked_in(comment for line, first in solutions for comment in (*line.comments, *first.comments))
        if text is None and not self.as_quiz:
            return None
        first, *others = ([item] for _, item in solutions)
        return self._to_ask("end", quiz.question(text or "", first, others, self.hand.end.choices()))

    def _trick_comments(self, step: Step, trick: TrickLine | None) -> list[Note]:
        lines = [line for line, steps, _ in self.hand.solutions if steps and steps[0] is step]
        lines += [trick.line] if trick and not step.position.trick else []
        return [comment_note(text) for own in lines for line, text in story.comments(self.hand) if line is own]


def _cards(holdings: Sequence[Holding]) -> list[str]:
    return list(map(_spelled, holdings))


@lru_cache(256)
def _spelled(holding: Holding) -> str:
    return " ".join(map(str, holding.faces))


def _only_that_card_goes(step: Step) -> bool:
    """Whether the page can work out the holdings: it takes away that card, or else one that is face down."""
    held, card = [text.split() for text in _cards(step.position.holdings)], str(step.face._replace(named=None))
    own = [] if step.position.turn is None else held[step.position.turn]
    if (goes := card if card in own else "xx") in own:
        own.remove(goes)
    return list(map(" ".join, held)) == _cards(step.after.holdings)
