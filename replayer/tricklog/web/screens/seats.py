"""Which game a link leads to now."""

import os
from typing import NamedTuple

from starlette.exceptions import HTTPException

from tricklog.events.event import CASUAL, Event
from tricklog.events.results import GameResult
from tricklog.formats.files import extension
from tricklog.web.night import ServedNight
from tricklog.web.stored.keys import DESK
from tricklog.web.visit import Visit


class Seat(NamedTuple):
    name: str  # as the trail of a correction has it
    is_director: bool
    file: str | None = None  # None if there is no game here now
    number: int = 1
    night: ServedNight | None = None
    event: Event | None = None
    round: int = 0
    table: int = 0

    @property
    def game(self) -> GameResult | None:
        round_ = self.event.rounds.get(self.round) if self.event else None
        return round_.tables.get(self.table) if round_ else None

    @property
    def is_a_record(self) -> bool:
        """Only the notation is changed in place."""
        return self.file is not None and extension(self.file) == ".tgn" and not (self.game and self.game.is_from_cards)

    @property
    def rules(self) -> str:
        size = len(self.game.seats) if self.game else 4
        return self.event.plan.rules_at(size if size in (3, 5, 6) else 4)[0] if self.event else ""


def seat_of(visit: Visit, look_again: bool = True) -> Seat:
    """Without `look_again`, by the event as it was last seen, which costs the same however many rounds it has."""
    kind, _, name = visit.link.partition(" ")
    if kind == "game":
        # With no desk to go to, the table is its own director.
        return Seat("the game's link", True, os.path.join(visit.site.folder, CASUAL, name))
    night, asked = visit.night if kind == DESK else visit.site.tonight(), visit.request.path_params
    table = asked["table"] if kind == DESK else int(name)
    seat = Seat("the desk" if kind == DESK else visit.link, kind == DESK, table=table)
    if night is None:
        return seat
    event = night.event() if look_again else night.cache.latest
    round_ = event.rounds.get(asked["round"]) if kind == DESK else night.desk.open_round(event)
    seat = seat._replace(night=night, event=event, round=round_.number if round_ else 0)
    if seat.game is None and kind == DESK and look_again:
        raise HTTPException(404)
    return seat._replace(file=seat.game.file, number=seat.game.number) if seat.game else seat
