"""Fill the published page's template."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from tricklog.archive.stats import Stats, counts_in
from tricklog.audit.audit import Audit, audit
from tricklog.events.club import Club
from tricklog.events.event import load_event, reports_of
from tricklog.events.ranks.ladder import Ladder
from tricklog.events.ranks.ranking import Standings
from tricklog.events.ranks.standings import event_standings
from tricklog.record.words import folded
from tricklog.replay.report import HandReport, Report
from tricklog.views.page import steps
from tricklog.views.page.steps import Analysed
from tricklog.views.page.templates import HERE, environment, inline
from tricklog.views.words import audit as audit_words
from tricklog.views.words import disputes, options, story
from tricklog.views.words.club.choices import on_a_screen, without_flags
from tricklog.views.words.games import words_of
from tricklog.views.words.scores import result_words

NO_STANDINGS = Standings([], [], [])


class Published(NamedTuple):
    report: Report
    analysed: Mapping[int, Analysed] = {}  # by the index of the hand


class Part(NamedTuple):
    """What of its games a page shows, and how."""

    hand: int | None = None
    trick: int | None = None
    as_quiz: bool = False


WHOLE = Part()


def _game(published: Published, found: Audit, part: Part) -> dict[str, Any]:
    report = published.report
    data = steps.hands_data(report, published.analysed, part.as_quiz)
    hands = [
        (own, published.analysed.get(own.hand.ledger.place, Analysed()), hand_data)
        for own, hand_data in zip(found.hands, data, strict=True)
        if part.hand in (None, own.hand.number)
    ]
    rules = [options.sentence(report.rules, name) for name in options.house_rules(report.rules)] if report.rules else []
    with_cards = [own for _, _, own in hands if own["dealt"] or own["steps"]]
    return {"report": report, "audit": found, "hands": hands, "data": with_cards, "rules": rules}


def _offence(hand: HandReport) -> str:
    """The end of a link to the first card that was at fault."""
    step = next((own for own in hand.steps if story.findings_at(hand, own)), None)
    return f"-t{step.position.number}-c{len(step.position.trick) + 1}" if step else ""


def page(
    games: Sequence[Published],
    standings: Standings = NO_STANDINGS,
    title: str | None = None,
    note: str = "",
    ladders: Sequence[Ladder] = (),
    part: Part = WHOLE,
) -> Iterator[str]:
    events = {game.report.game.tags.get("Event") for game in games}
    dates = {game.report.game.tags.get("Date") for game in games}
    kinds = " and ".join(sorted({game.report.game.kind or "Cards" for game in games}))
    club = ladders[0].club if ladders else Club()
    ranked = [own for ranking in standings.rankings for own in ranking.entrants]
    players = {own.name: {*map(folded, own.players)} for own in ranked}
    players |= {rung.name: {folded(rung.name)} for ladder in ladders for rung in ladder.rungs}
    played = [{folded(club.member(name)) for name in game.report.players} for game in games]
    members = {name: [n for n, there in enumerate(played) if own & there] for name, own in players.items()}
    audits = [audit(game.report) for game in games]
    values = {
        "title": title or (events.pop() if len(events) == 1 else None) or kinds,
        "date": dates.pop() if len(dates) == 1 else None,
        "reports": [game.report for game in games],
        "flags": [sorted({word for own in found.hands for word in disputes.flags(own)}) for found in audits],
        "games": (_game(game, found, part) for game, found in zip(games, audits, strict=True)),
        "members": {name: own for name, own in members.items() if own},
        "stats": Stats(counts_in(club, game.report) for game in games if members),
        "style": inline(HERE / "base.css", HERE / "card-table.css", HERE / "page.css"),
        "script": inline(HERE / "card-table.js", HERE / "page.js"),
    }
    helpers = {"story": story, "disputes": disputes, "audit_words": audit_words, "steps": steps, "offence": _offence}
    helpers |= {"result_words": result_words, "words_of": words_of, "on_a_screen": on_a_screen, "plain": without_flags}
    template = environment().get_template("page.html")
    return template.generate(**values, **helpers, standings=standings, note=note, ladders=ladders, part=part)


def event_page(folder: str) -> str:
    event = load_event(folder)
    return "".join(page([*map(Published, reports_of(event))], event_standings(event), event.plan.name))


def ladder_page(ladders: Sequence[Ladder]) -> Iterator[str]:
    return page([], title=(ladders and ladders[0].club.name) or "The ladder", ladders=ladders)
