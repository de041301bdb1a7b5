"""Fill the page's template. Escaping is on, so names and comments stay text."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from tricklog.audit.audit import audit
from tricklog.record.words import harmless
from tricklog.replay.report import Report
from tricklog.standings.ranking import Standings
from tricklog.views import audit_words, story
from tricklog.views import standings as standings_view
from tricklog.views.page import chart, steps
from tricklog.views.scoring_words import result_words
from tricklog.views.sight import Sight, by_suit, hand_comments, opening_holdings
from tricklog.views.trick_table import line_words

_HERE = Path(__file__).parent


class Analysed(NamedTuple):
    verdict: Sequence[str] = ()
    costs: Mapping[int, str] = {}


class Published(NamedTuple):
    report: Report
    analysed: Mapping[int, Analysed]  # by the id of the hand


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
    hands = [(hand, published.analysed.get(id(hand), Analysed())) for hand in report.hands]
    data = [steps.hand_data(report, hand, *analysed) for hand, analysed in hands]
    seen: dict[int, int] = {}
    for entry in data:
        seen[entry["number"]] = seen.get(entry["number"], 0) + 1
        entry["id"] = f"h{entry['number']}" + (f"_{seen[entry['number']]}" if seen[entry["number"]] > 1 else "")
    return {
        "report": report,
        "audit": audit(report),
        "hands": list(zip(hands, data, strict=True)),
        "data": data,
    }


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
        result_words=result_words,
        audit_words=audit_words,
        standings_view=standings_view,
        geometry=chart,
        finding_words=steps.finding_words,
        opening_holdings=opening_holdings,
        by_suit=by_suit,
        line_words=line_words,
        hand_comments=lambda hand: hand_comments(Sight(hand)),
        id=id,
    )
