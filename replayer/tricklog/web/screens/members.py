"""Each member's figures, and the search for hands."""

from starlette.responses import Response

from tricklog.archive.asking import wanted
from tricklog.events.club import club_of
from tricklog.formats.files import FileError
from tricklog.views.data.archive import folder_stats, hits
from tricklog.web.visit import Visit


def screen(visit: Visit) -> Response:
    try:
        stats = visit.site.errands.start(folder_stats, visit.site.folder).result()
    except FileError as error:
        return visit.desk_page("members.html", error, stats=None, name="")
    return visit.desk_page("members.html", stats=stats, name=visit.text("name"))


def search(visit: Visit) -> Response:
    site, asked = visit.site, visit.request.query_params
    values: dict[str, object] = {
        "asked": asked,
        "hits": [],
        "count": None,
        "ids": {path: id_ for id_, path in site.records().items()},
    }
    try:
        if asked:
            job = site.errands.start(hits, site.folder, wanted(asked, club_of(site.folder)))
            values["hits"], values["count"] = job.result()
    except FileError as error:
        return visit.desk_page("search.html", error, **values)
    return visit.desk_page("search.html", None, **values)
