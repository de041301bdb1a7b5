"""A decision that is marked as a question, with the answers to choose from."""

from collections.abc import Iterable, Sequence

from tricklog.record.calls import Call
from tricklog.record.cards import Face
from tricklog.record.lines import Item
from tricklog.table.notes import note_of
from tricklog.views.page.prose import as_html

Answer = Sequence[Item]  # a card or a call, or the cards of a pass or a discard


def offered(values: Iterable[Face | Call]) -> list[dict[str, str]]:
    """The page draws a card from its value, but needs a label for a call."""
    return [
        {"value": str(value), "label": value.shown} if isinstance(value, Call) else {"value": str(value)}
        for value in values
    ]


def asked_in(comments: Iterable[str]) -> str | None:
    return note_of("", tuple(comments)).question


def question(text: str, done: Answer, others: Sequence[Answer], allowed: Iterable[Face | Call]) -> dict[str, object]:
    right = _right_answers(done, others)
    return {
        "text": as_html(text),
        "options": offered(allowed),
        "many": len(done),
        "right": [sorted(str(item.value) for item in answer) for answer in right],
        "answer": " or ".join(" ".join(Item(item.value).shown for item in answer) for answer in right),
    }


def _right_answers(done: Answer, others: Sequence[Answer]) -> list[Answer]:
    """Those marked as good. Failing that, what was done; or the first variation, if what was done is marked as bad."""
    if good := [answer for answer in (done, *others) if _is_marked(answer, "!", "!!")]:
        return good
    if others and _is_marked(done, "?", "??", "?!"):
        return [others[0]]
    return [done]


def _is_marked(answer: Answer, *marks: str) -> bool:
    return any(item.mark in marks for item in answer)
