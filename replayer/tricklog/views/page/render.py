"""Fill the page's template. Escaping is on, so names and comments stay text."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from tricklog.audit.audit import audit
from tricklog.events.ranking import Standings
from tricklog.record.words import harmless
from tricklog.replay.report import Report
from tricklog.replay.sight import seen_from
from tricklog.views.page import chart, steps
from tricklog.views.page.steps import Analysed
from tricklog.views.words import audit as audit_words
from tricklog.views.words import disputes, story
from tricklog.views.words import standings as standings_view
from tricklog.views.words.games import words_of
from tricklog.views.words.scores import result_words

_HERE = Path(__file__).parent


class Published(NamedTuple):
    report: Report
    analysed: Mapping[int, Analysed]  # by the index of the hand


def _suits(text: str) -> Markup:
    """Text with its red suits marked."""
    return Markup(re.sub("[♥♦]", r"<i>\g<0></i>", str(escape(harmless(text)))))


def _data(value: Any) -> Markup:
    """JSON that cannot end the script element that holds it."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    text = re.sub(r"\\u00[01][0-9a-f]|\\.", lambda escaped: "\ufffd" if escaped[0][1] in "ubf" else escaped[0], text)
    return Markup(harmless(text).replace("<", "\\u003c"))


def _game(published: Published) -> dict[str, Any]:
    report = published.report
    views = [seen_from(report, seat).hands for seat in report.seating.seats]
    hands, numbers = [], Counter[int]()
    for hand, *seen in zip(report.hands, *views, strict=True):
        numbers[hand.number] += 1
        analysed = published.analysed.get(hand.ledger.place, Analysed())
        name = f"h{hand.number}" + (f"_{numbers[hand.number]}" if numbers[hand.number] > 1 else "")
        hands.append((hand, analysed, steps.hand_data(hand, analysed, seen) | {"id": name}))
    return {"report": report, "audit": audit(report), "hands": hands, "data": [data for _, _, data in hands]}


def page(games: Sequence[Published], standings: Standings, title: str | None, note: str = "") -> Iterator[str]:
    environment = Environment(
        loader=FileSystemLoader(_HERE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: harmless(value) if type(value) is str else value,
    )
    environment.filters |= {"suits": _suits, "data": _data}
    events = {game.report.game.tags.get("Event") for game in games}
    kinds = " and ".join(sorted({game.report.game.kind or "Cards" for game in games}))
    return environment.get_template("page.html").generate(
        title=title or (events.pop() if len(events) == 1 else None) or kinds,
        reports=[game.report for game in games],
        games=map(_game, games),
        standings=standings,
        note=note,
        style=Markup((_HERE / "page.css").read_text("utf-8")),
        script=Markup((_HERE / "page.js").read_text("utf-8")),
        story=story,
        disputes=disputes,
        result_words=result_words,
        audit_words=audit_words,
        standings_view=standings_view,
        geometry=chart,
        steps=steps,
        words_of=words_of,
    )
