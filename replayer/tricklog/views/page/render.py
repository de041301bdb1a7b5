"""Fill the published page's template."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from tricklog.audit.audit import audit
from tricklog.events.event import load_event, reports_of
from tricklog.events.ladder import Ladder
from tricklog.events.ranking import Standings
from tricklog.events.standings import event_standings
from tricklog.replay.report import Report
from tricklog.replay.sight import seen_from
from tricklog.views.page import steps
from tricklog.views.page.steps import Analysed
from tricklog.views.page.templates import HERE, environment, inline
from tricklog.views.words import audit as audit_words
from tricklog.views.words import disputes, story
from tricklog.views.words.games import words_of
from tricklog.views.words.scores import result_words


class Published(NamedTuple):
    report: Report
    analysed: Mapping[int, Analysed]  # by the index of the hand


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


def page(
    games: Sequence[Published], standings: Standings, title: str | None, note: str = "", ladders: Sequence[Ladder] = ()
) -> Iterator[str]:
    events = {game.report.game.tags.get("Event") for game in games}
    kinds = " and ".join(sorted({game.report.game.kind or "Cards" for game in games}))
    return (
        environment()
        .get_template("page.html")
        .generate(
            title=title or (events.pop() if len(events) == 1 else None) or kinds,
            reports=[game.report for game in games],
            games=map(_game, games),
            standings=standings,
            note=note,
            style=inline(HERE / "base.css", HERE / "page.css"),
            script=inline(HERE / "page.js"),
            story=story,
            disputes=disputes,
            result_words=result_words,
            audit_words=audit_words,
            ladders=ladders,
            steps=steps,
            words_of=words_of,
        )
    )


def event_page(folder: str) -> str:
    event = load_event(folder)
    return "".join(
        page([Published(report, {}) for report in reports_of(event)], event_standings(event), event.plan.name)
    )


def ladder_page(ladders: Sequence[Ladder]) -> Iterator[str]:
    return page([], Standings([], [], []), (ladders and ladders[0].club.name) or "The ladder", ladders=ladders)
