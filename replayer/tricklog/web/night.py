"""An event while it is played: which round is open, and what each table has confirmed or asked for."""

import time
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from threading import Lock
from typing import Any, Literal, NamedTuple

from tricklog.events.cache import EventCache
from tricklog.events.event import Event
from tricklog.events.results import GameResult
from tricklog.events.rounds import Round
from tricklog.formats.files import FileError
from tricklog.store.inputs import Reading
from tricklog.store.json_file import JsonFile
from tricklog.web.versions import Versions

Status = Literal["unreadable", "calling", "disputed", "in doubt", "waiting", "playing", "unconfirmed", "confirmed"]
SIGNALS = ("confirm", "dispute", "call", "answered")


class Upset(NamedTuple):
    """A result that has changed since the next round was drawn on it."""

    round: int
    table: int
    players: tuple[str, ...]
    can_draw_again: bool


class Night:
    def __init__(self, id: str, folder: str, own_folder: Path, how: Reading) -> None:
        self.id, self.folder = id, folder
        self.cache = EventCache(folder, how)
        self.marks = JsonFile(own_folder / f"night-{id}.json")
        self._seats_noted_for: Event | None = None
        self.versions = Versions()
        self.desk_lock = Lock()  # so that nothing changes between the check of a form's version and its action

    def event(self) -> Event:
        event = self.cache.event()
        if event is not self._seats_noted_for:
            with suppress(FileError):
                self._note_seats(event)
        # What each draw went by is noted when it is first seen, whoever drew it.
        for number in event.rounds:
            if event.needs_results(number) and number - 1 in event.rounds and not self._basis(event, number):
                with suppress(FileError):
                    self.note_basis(event, number)
        return event

    def _note_seats(self, event: Event) -> None:
        """So that a record which is lost can be written again with the same partners."""
        seats = {
            f"{number}/{table}": list(players)
            for number, round_ in event.rounds.items()
            for table, players in round_.seating.items()
            if players
        }
        if not seats.items() <= self.marks.data.get("seats", {}).items():
            with self.marks.changing() as data:
                data.setdefault("seats", {}).update(seats)
        if event.last_begun > self.marks.data.get("last_begun", 0):
            with self.marks.changing() as data:
                data["last_begun"] = event.last_begun
        self._seats_noted_for = event

    def vanished_round(self, event: Event) -> int | None:
        """One that was being played, and of which no record is left. The folder alone cannot show that."""
        number: int = self.marks.data.get("last_begun", 0)
        return number if number >= event.next_round and not event.is_all_drawn else None

    def seats_last_seen(self, number: int, table: int | None) -> tuple[str, ...]:
        return tuple(self.marks.data.get("seats", {}).get(f"{number}/{table}", ()))

    def open_round(self, event: Event) -> Round | None:
        """The one that the desk has opened; until it has, the first with a game unfinished."""
        opened = event.rounds.get(self.marks.data.get("opened", 0))
        return opened or event.in_play or event.rounds.get(event.next_round - 1)

    def open(self, number: int) -> None:
        with self.marks.changing() as data:
            data["opened"] = number
            data["clock_ends"] = time.time() + 60 * data["minutes"] if data.get("minutes") else None

    def set_clock(self, minutes: int) -> None:
        with self.marks.changing() as data:
            data["minutes"], data["clock_ends"] = minutes, time.time() + 60 * minutes if minutes else None

    def signals(self, number: int, table: int) -> dict[str, Any]:
        found: dict[str, Any] = self.marks.data.get("tables", {}).get(f"{number}/{table}", {})
        return found

    def signal(self, number: int, games: dict[int, GameResult], signal: str) -> None:
        """A confirmation is of one result, so it lapses if the result is changed."""
        with self.marks.changing() as data:
            for table, game in games.items():
                own = data.setdefault("tables", {}).setdefault(f"{number}/{table}", {})
                own |= {
                    "confirm": {"confirmed": game.fingerprint.hex(), "disputed": False},
                    "dispute": {"confirmed": None, "disputed": True},
                    "call": {"calling": True},
                    "answered": {"calling": False, "disputed": False},
                }[signal]

    def is_confirmed(self, number: int, table: int, game: GameResult) -> bool:
        return game.finished and self.signals(number, table).get("confirmed") == game.fingerprint.hex()

    def status(self, number: int, table: int, game: GameResult) -> Status:
        signals = self.signals(number, table)
        states: dict[Status, object] = {
            "unreadable": game.kind is None,
            "calling": signals.get("calling"),
            "disputed": signals.get("disputed"),
            "confirmed": self.is_confirmed(number, table, game),
            "in doubt": game.unsettled,
            "unconfirmed": game.finished,
            "playing": game.begun,
        }
        return next((status for status, holds in states.items() if holds), "waiting")

    def statuses(self, round_: Round) -> dict[int, Status]:
        return {table: self.status(round_.number, table, game) for table, game in round_.tables.items()}

    def wanting_the_desk(self, event: Event) -> list[tuple[int, int, Status]]:
        """In any round, so that none is forgotten when the next is opened."""
        found = ((own.number, *item) for own in event.rounds.values() for item in self.statuses(own).items())
        return [own for own in found if own[2] in ("unreadable", "calling", "disputed", "in doubt")]

    def note_basis(self, event: Event, number: int) -> None:
        before = event.rounds.get(number - 1)
        winners = {str(table): game.winners for table, game in before.tables.items()} if before else {}
        with self.marks.changing() as data:
            data.setdefault("drawn_on", {})[str(number)] = {"seats": _seats(event.rounds[number]), "winners": winners}

    def upsets(self, event: Event) -> list[Upset]:
        found = []
        for number in event.rounds:
            basis, unplayed = (
                self._basis(event, number),
                not any(own.played for own in event.rounds.values() if own.number >= number),
            )
            for table, game in event.rounds[number - 1].tables.items() if basis and number - 1 in event.rounds else ():
                if basis and basis["winners"].get(str(table), game.winners) != game.winners:
                    found.append(Upset(number - 1, table, game.players, unplayed))
        return found

    def _basis(self, event: Event, number: int) -> dict[str, Any] | None:
        """None if the round has been drawn again since."""
        basis: dict[str, Any] | None = self.marks.data.get("drawn_on", {}).get(str(number))
        return basis if basis and basis["seats"] == _seats(event.rounds[number]) else None


def _seats(round_: Round) -> str:
    return blake2b(repr(round_.seating).encode(), digest_size=8).hexdigest()
