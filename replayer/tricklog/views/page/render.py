"""Fill the published page's template."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from tricklog.archive.stats import Stats, counts_in
from tricklog.audit.audit import Audit, audit
from tricklog.audit.hands import HandAudit
from tricklog.events.club import Club
from tricklog.events.event import load_event, reports_of
from tricklog.events.ranks.ladder import Ladder
from tricklog.events.ranks.ranking import Standings
from tricklog.events.ranks.standings import event_standings
from tricklog.record.players import Seat
from tricklog.record.words import folded
from tricklog.replaying.report import HandReport, Report
from tricklog.replaying.sight import seen_from
from tricklog.views.page import quiz, steps
from tricklog.views.page.steps import Analysed
from tricklog.views.page.templates import HERE, environment, inline
from tricklog.views.words import audit as audit_words
from tricklog.views.words import disputes, options, story
from tricklog.views.words.games import words_of
from tricklog.views.words.problems import for_anyone
from tricklog.views.words.scores import result_words

NO_STANDINGS = Standings([], [], [])


class Published(NamedTuple):
    report: Report
    analysed: Mapping[int, Analysed] = {}  # by the index of the hand


class PageContents(NamedTuple):
    """What of its games a page shows, and how."""

    hand: int | None = None
    trick: int | None = None
    as_quiz: bool = False


WHOLE = PageContents()


class ScoreSheet(NamedTuple):
    seats: list[Seat]  # in whose views it is shown
    report: Report
    hands: list[tuple[HandAudit, str]]  # each with the id of its link


def _game(published: Published, found: Audit, part: PageContents) -> dict[str, Any]:
    report = published.report
    data = steps.hands_data(report, published.analysed, part.as_quiz)
    hands = [
        (audited, published.analysed.get(audited.hand.ledger.place, Analysed()), hand_data)
        for audited, hand_data in zip(found.hands, data, strict=True)
        if part.hand in (None, audited.hand.number)
    ]
    rules = [options.sentence(report.rules, name) for name in options.house_rules(report.rules)] if report.rules else []
    on_the_table = [hand for _, _, hand in hands if hand["dealt"] or hand["steps"] or steps.questions_in(hand)]
    return {
        "report": report,
        "audit": found,
        "hands": hands,
        "data": on_the_table,
        "rules": rules,
        "sheets": _score_sheets(found, [hand["id"] for hand in data], any(hand["views"] for hand in on_the_table)),
        "hides_answers": part.as_quiz or any(map(steps.questions_in, on_the_table)),
    }


def _score_sheets(whole: Audit, ids: list[str], has_views: bool) -> list[ScoreSheet]:
    """The first is for all the cards. A seat gets another if a score rests on cards that it did not see."""

    def scores(report: Report) -> list[object]:
        return [(hand.score, hand.total, hand.counted) for hand in report.hands]

    sheets = [ScoreSheet(seats=[], report=whole.report, hands=[*zip(whole.hands, ids, strict=True)])]
    if not has_views:
        return sheets
    for seat in whole.report.seating.seats:
        seen = seen_from(whole.report, seat)
        if scores(seen) == scores(whole.report):
            sheets[0].seats.append(seat)
        else:
            sheets.append(ScoreSheet(seats=[seat], report=seen, hands=[*zip(audit(seen).hands, ids, strict=True)]))
    return sheets


def _has_a_question(report: Report) -> bool:
    lines = list(report.game.lines())
    on_items = [comment for line in lines for item in line.items for comment in item.comments]
    on_solutions = [comment for line in lines if line.keyword == "Solution" for comment in line.comments]
    return quiz.asked_in([*on_items, *on_solutions]) is not None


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
    part: PageContents = WHOLE,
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
        "asking": [part.as_quiz or _has_a_question(game.report) for game in games],
        "games": (_game(game, found, part) for game, found in zip(games, audits, strict=True)),
        "members": {name: own for name, own in members.items() if own},
        "stats": Stats(counts_in(club, game.report) for game in games if members),
        "style": inline(HERE / "base.css", HERE / "card-table.css", HERE / "page.css"),
        "script": inline(HERE / "card-table.js", HERE / "page.js"),
    }
    helpers = {"story": story, "disputes": disputes, "audit_words": audit_words, "steps": steps, "offence": _offence}
    helpers |= {"result_words": result_words, "words_of": words_of, "for_anyone": for_anyone}
    template = environment().get_template("page.html")
    return template.generate(**values, **helpers, standings=standings, note=note, ladders=ladders, part=part)


def event_page(folder: str) -> str:
    event = load_event(folder)
    return "".join(page([*map(Published, reports_of(event))], event_standings(event), event.plan.name))


def ladder_page(ladders: Sequence[Ladder]) -> Iterator[str]:
    return page([], title=(ladders and ladders[0].club.name) or "The ladder", ladders=ladders)
