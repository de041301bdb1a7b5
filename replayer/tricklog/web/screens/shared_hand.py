"""A link that shows one hand in one view, and opens nothing else."""

from typing import TypedDict

from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from tricklog.replaying.sight import seen_from
from tricklog.table.commands import Gone
from tricklog.table.draft import Draft
from tricklog.table.moments import find_hand
from tricklog.views.page.steps import hands_data
from tricklog.views.words import story
from tricklog.views.words.findings import as_sentence
from tricklog.web.screens.study_requests import moment_in
from tricklog.web.stored.keys import hand_link
from tricklog.web.stored.shared_hands import SharedHand, SharedHands
from tricklog.web.visit import Visit, page


class Link(TypedDict):
    address: str
    words: str


def screen(visit: Visit) -> Response:
    shared = SharedHands(visit.site.server_folder).find(visit.link.removeprefix(hand_link("")))
    if shared is None:
        raise HTTPException(404)
    whole = Draft.of("", visit.site.how._replace(rules=shared.rules), shared.rows).report
    report = seen_from(whole, shared.viewer)
    return page(
        "shared_hand.html",
        title=story.game_title(report),
        line_up=story.sides(report),
        viewer=None if shared.viewer is None else report.hands[shared.index].names[shared.viewer],
        hands=hands_data(report, only=shared.index),
    )


def make_link(visit: Visit) -> Response:
    site = visit.site
    sent = visit.json()
    draft = site.games.open(*visit.game).draft
    try:
        index = find_hand(draft.report, moment_in(sent).hand)
    except Gone as why:
        raise HTTPException(409, as_sentence(str(why))) from None
    # A request that leaves the view out must not be given all the cards.
    viewer = sent.get("view", "")
    if not (viewer is None or (type(viewer) is int and viewer in draft.report.seating.seats)):
        raise HTTPException(400, "The view is the number of a seat, or null for all the cards.")
    shared = SharedHand(rows=draft.rows, rules=draft.reading.rules, index=index, viewer=viewer)
    name = SharedHands(site.server_folder).keep(_game_name(visit), shared)
    [key] = site.keys.of([hand_link(name)])
    view = "with all its cards" if viewer is None else f"as {draft.report.hands[index].names[viewer]} saw it"
    words = f"It shows only this hand, {view}, and will not show later changes."
    if not site.lets_phones_in:
        words += " For another device to open it, let phones in on the Phones page, and then copy it again."
    return JSONResponse(Link(address=f"{site.address}/hand/{key}", words=words))


def withdraw_links(visit: Visit) -> Response:
    shared = SharedHands(visit.site.server_folder)
    names = links_to_game(visit)
    visit.site.keys.withdraw(map(hand_link, names))
    for name in names:
        shared.remove(name)
    return JSONResponse({})


def links_to_game(visit: Visit) -> list[str]:
    return SharedHands(visit.site.server_folder).names_in(_game_name(visit))


def _game_name(visit: Visit) -> str:
    path, number, _ = visit.game
    return f"{visit.site.id_of(path)}-{number}"
