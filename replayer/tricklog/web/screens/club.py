"""The club's front page, and starting a night or a game."""

import os
from contextlib import suppress
from datetime import date

from starlette.responses import RedirectResponse, Response

from tricklog.engine.games import GAMES, rules_for
from tricklog.engine.options import RuleError
from tricklog.events.changes.members import JoinNames
from tricklog.events.changes.running import OpenRound
from tricklog.events.changes.seating import DrawNext
from tricklog.events.changes.starting import StartEvent, StartGame, StartMadeUpNight, free_name
from tricklog.events.changes.writer import changing, make
from tricklog.events.club import Club, club_of
from tricklog.events.entries import alike, regulars
from tricklog.events.event import CASUAL, EventError
from tricklog.events.plan import Plan, as_planned, event_settings
from tricklog.events.ranks.ladder import season_ladders
from tricklog.formats.files import FileError
from tricklog.formats.name_lists import names_in
from tricklog.record.keywords import FIVE_HUNDRED, HEARTS
from tricklog.record.words import listed
from tricklog.views.page import render
from tricklog.views.words.club import ladder as ladder_words
from tricklog.views.words.club.choices import clash
from tricklog.views.words.problems import at_the_desk
from tricklog.views.words.scores import result_words
from tricklog.web.site import Site
from tricklog.web.stored.keys import game_link
from tricklog.web.visit import Visit, download

_GAMES_LISTED = 12


def home(visit: Visit) -> Response:
    site = visit.site
    return visit.go(f"/night/{site.id_of(site.folder)}", site.notice) if site.is_one_event else screen(visit)


def screen(visit: Visit, error: FileError | None = None) -> Response:
    site, games = visit.site, []
    for name in site.casual_games()[:_GAMES_LISTED]:
        with suppress(FileError):
            report = site.games.open(os.path.join(site.folder, CASUAL, name), 1).draft.report
            games += [(site.path(game_link(name)), report, result_words(report))] if report.rules else []
    club, problem = _club(site)
    return visit.desk_page(
        "club.html",
        error,
        nights=_nights(site),
        games=games,
        sheets=site.sheet_names(),
        name=club.name,
        problem=problem,
    )


def ladder(visit: Visit, error: FileError | None = None) -> Response:
    ladders, nights = visit.site.errands.start(season_ladders, visit.site.folder).result()
    doubts = [*(own for night in nights for own in night.unread), *(words for own in ladders for words in own.doubts())]
    told = [at_the_desk(own, visit.site.folder) for own in (*doubts, *ladder_words.remarks(nights))]
    names = sorted({(rung.name, rung.name) for own in ladders for rung in own.rungs})
    ladders = [own for own in ladders if own.rungs]
    is_whole = not any(night.unread for night in nights)
    if visit.site.late.waiting():
        told.insert(0, "A phone has sent hands late, and they are not counted yet. The night's Tables page has them.")
    return visit.desk_page("ladder.html", error, ladders=ladders, doubts=told[:20], names=names, is_whole=is_whole)


def join_names(visit: Visit) -> Response:
    member, other = visit.text("member"), visit.text("other")
    try:
        make(JoinNames(member=member, other=other), visit.site.folder)
    except FileError as error:
        return ladder(visit, error)
    return visit.go("/ladder", f"{other} now counts as {member}.")


def ladder_page(visit: Visit) -> Response:
    ladders, nights = visit.site.errands.start(season_ladders, visit.site.folder).result()
    if any(night.unread for night in nights):
        return ladder(visit, FileError("no page was saved, because it would leave out the results that cannot be read"))
    return download("".join(render.ladder_page(ladders)), "ladder")


def new_night(visit: Visit, error: FileError | None = None) -> Response:
    last = _last_week(visit.site)
    names = [
        (f"{own.name}: " if own.name else "") + " & ".join(own.players) for own in (regulars(last) if last else ())
    ]
    return visit.desk_page("new_night.html", error, last=last, regulars=names, today=date.today())


def start_night(visit: Visit) -> Response:
    site = visit.site
    try:
        if site.is_one_event:
            raise EventError("this folder is one event; serve the folder above it to start another")
        _check_rules(*game_and_rules(visit), players=4)
        names = [name for text in (*visit.texts("regular"), visit.text("names")) for name in names_in(text)]
        start = StartEvent(settings=_settings(visit), names=names)
        for night_id, plan in _nights(site):
            if isinstance(plan, Plan) and start.is_done_in(plan):
                notice = "This night is started already. To start another on the same day, give it another name."
                return visit.go(f"/night/{night_id}", notice)
        folder = free_name(site.folder, f"{visit.text('date') or date.today()} {visit.text('name')}")
        with changing(folder) as proposal:
            start.apply_to(proposal)
            event = DrawNext().apply_to(proposal).event
    except FileError as error:
        return new_night(visit, error)
    site.note(tonight=site.id_of(folder))
    if night := site.night(site.id_of(folder)):
        night.make(OpenRound(1))
    near_names = [f"{listed(pair)} are nearly the same name." for pair in alike(event.plan, event.club)]
    return visit.go(f"/night/{site.id_of(folder)}", " ".join(["Round 1 is seated.", *near_names[:5]]))


def made_up_night(visit: Visit) -> Response:
    site = visit.site
    if site.is_one_event:
        return screen(visit, EventError("this folder is one event, so it has no room for another"))
    folder = free_name(site.folder, "made-up-night")
    make(StartMadeUpNight(), folder)
    site.note(tonight=site.id_of(folder))
    told = "These players and scores are made up, and stay off the ladder. Choose a table to enter a hand."
    return visit.go(f"/night/{site.id_of(folder)}", told)


def new_game(visit: Visit, error: FileError | None = None) -> Response:
    return visit.desk_page("new_game.html", error, last=None)


def start_game(visit: Visit) -> Response:
    game, rules = game_and_rules(visit)
    try:
        names = names_in(visit.text("names"))
        _check_rules(game, rules, players=sum(len(entry.players) for entry in names))
        path = make(StartGame(game=game, rules=rules, names=names), visit.site.folder)
    except FileError as error:
        return new_game(visit, error)
    return RedirectResponse(visit.site.path(game_link(os.path.basename(path))), 303)


def game_and_rules(visit: Visit) -> tuple[str, str]:
    game, field = (HEARTS, "hearts") if visit.text("game") == HEARTS else (FIVE_HUNDRED, "500")
    parts = [visit.text(f"set-{field}"), visit.text("length"), *visit.texts(f"rule-{field}")]
    return game, " ".join(", ".join(filter(None, parts)).split()) or "standard"


def _check_rules(game: str, rules: str, players: int) -> None:
    """So that rules which clash are named as the form names them."""
    if players not in GAMES[game].player_counts:
        return
    try:
        rules_for(game, players, rules)
    except RuleError as error:
        raise EventError(clash(game, error)) from None


def _settings(visit: Visit) -> dict[str, object]:
    (game, rules), (movement, _, movers) = game_and_rules(visit), visit.text("movement").partition(" ")
    settings = {"name": visit.text("name"), "date": visit.text("date"), "game": game, "rules": rules}
    more = {"movement": movement, "movers": movers, "rounds": visit.number("rounds"), "finals": visit.number("finals")}
    ranking = {"odd": visit.text("odd").replace("byes", ""), "rank": visit.text("rank").split()}
    return {key: value for key, value in {**settings, **more, **ranking}.items() if value}


def _nights(site: Site) -> list[tuple[str, Plan | str]]:
    """The latest first. One whose settings cannot be read has the reason in their place."""
    found: list[tuple[str, Plan | str]] = []
    club, _ = _club(site)
    for id_, folder in reversed(site.event_folders().items()):
        try:
            found.append((id_, as_planned(event_settings(folder), club)))
        except FileError as error:
            found.append((id_, at_the_desk(error.problem, site.folder)))
    return sorted(found, key=lambda own: own[1].date if isinstance(own[1], Plan) else "9", reverse=True)


def _last_week(site: Site) -> Plan | None:
    return next((plan for _, plan in _nights(site) if isinstance(plan, Plan) and regulars(plan)), None)


def _club(site: Site) -> tuple[Club, str | None]:
    """With what is wrong with club.toml, if it cannot be read. The nights can be run without it."""
    try:
        return club_of(site.folder), None
    except FileError as error:
        return Club(), at_the_desk(error.problem, site.folder)
