"""A decision that is marked as a question, with the answers to choose from."""

from collections.abc import Iterable, Sequence

from tricklog.record.calls import Call
from tricklog.record.cards import Face
from tricklog.record.lines import Item
from tricklog.table.notes import note_of
from tricklog.views.page.prose import as_html

Answer = Sequence[Item]  # a card or a call, or the cards of a pass or a discard


def offered(values: Iterable[Face | Call]) -> list[dict[str, str]]:
    return [{"value": str(own)} | ({"label": own.shown} if isinstance(own, Call) else {}) for own in values]


def asked_in(comments: Iterable[str]) -> str | None:
    return note_of("", tuple(comments)).question


def question(text: str, done: Answer, others: Sequence[Answer], allowed: Iterable[Face | Call]) -> dict[str, object]:
    def is_marked(answer: Answer, *marks: str) -> bool:
        return any(item.mark in marks for item in answer)

    good = [own for own in (done, *others) if is_marked(own, "!", "!!")]
    right = good or (others[:1] if is_marked(done, "?", "??", "?!") and others else [done])
    return {
        "text": as_html(text),
        "options": offered(allowed),
        "many": len(done),
        "right": [sorted(str(item.value) for item in own) for own in right],
        "answer": " or ".join(" ".join(Item(item.value).shown for item in own) for own in right),
    }
