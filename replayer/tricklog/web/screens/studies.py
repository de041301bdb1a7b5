"""The club's games, to choose one to study; and beginning a hand that is to be tapped in."""

import os
import re
from contextlib import suppress
from itertools import islice

from starlette.responses import Response

from tricklog.events.changes.starting import StartGame
from tricklog.events.changes.writer import make
from tricklog.events.results import is_only_drawn
from tricklog.formats.files import FileError
from tricklog.formats.name_lists import names_in
from tricklog.record.calls import CALLS
from tricklog.record.words import harmless
from tricklog.replaying.report import Report
from tricklog.store.inputs import Reading, games
from tricklog.table.shorthand import Mistyped
from tricklog.table.tapping import openings
from tricklog.views.words import story
from tricklog.web.screens.starting import game_and_rules
from tricklog.web.visit import Visit

_MOST_LISTED = 300


def screen(visit: Visit, error: FileError | None = None) -> Response:
    site, listed = visit.site, []
    places = {site.id_of(os.path.dirname(path)): os.path.dirname(path) for path in reversed(site.records().values())}
    chosen = places.get(visit.text("in")) or max(places.values(), key=os.path.getmtime, default=None)
    for id_, path in site.records().items():
        with suppress(FileError):
            for game in islice(games(path, Reading()), _MOST_LISTED) if os.path.dirname(path) == chosen else ():
                if game.kind and game.hands and not is_only_drawn(game):
                    listed.append((f"{id_}-{game.number}", game, story.game_label(Report(game, []), game.number)))
    names = {id_: os.path.relpath(own, site.folder).replace("-", " ").strip(".") for id_, own in places.items()}
    bids = [(name, call.shown) for name, call in CALLS.items() if name != "pass"]
    values = {"games": listed[:_MOST_LISTED], "places": names, "chosen": chosen and site.id_of(chosen), "bids": bids}
    return visit.desk_page("studies.html", error, **values)


def begin(visit: Visit) -> Response:
    def lines(report: Report) -> str:
        title = harmless(" ".join(visit.text("title").split()))
        return (f"Event: {title}\n" if title else "") + first_hand(report)

    def first_hand(report: Report) -> str:
        way = visit.text("way")
        if way != "ending":
            return {"deal": openings.whole_deal(), "own": openings.own_cards(report)}.get(way, "")
        won = [int(own) for own in re.findall("[0-9]{1,2}", visit.text("won"))]
        tricks, leader, declarer = (visit.number(name) or 0 for name in ("tricks", "leader", "declarer"))
        return openings.ending(report, tricks, leader, won, declarer, visit.text("bid"))

    try:
        game, rules = game_and_rules(visit)
        start = StartGame(game=game, rules=rules, names=names_in(visit.text("names")), first_lines=lines)
        path = make(start, visit.site.folder)
    except FileError as error:
        return screen(visit, error)
    except Mistyped as error:
        return screen(visit, FileError(str(error)))
    return visit.go(f"/study/{visit.site.id_of(path)}-1#enter")
