"""An event that is looked at again and again, and so reads only the files that have changed."""

import os
from threading import Lock

from tricklog.events.club import CLUB_FILE, club_of
from tricklog.events.event import Event, event_of, records_of, results_in
from tricklog.events.plan import EVENT_FILE, Plan, event_settings, plan_of
from tricklog.events.results import GameResult
from tricklog.formats.files import FileError
from tricklog.store.files import signature
from tricklog.store.inputs import Reading
from tricklog.store.together import finish_writing


class Shelf:
    def __init__(self, folder: str, how: Reading) -> None:
        self.folder, self.how = folder, how
        self.problem: FileError | None = None  # with the settings, while the last sound ones serve
        self.signatures: dict[str, object] = {}
        self._settings = [os.path.join(folder, *own) for own in ([EVENT_FILE], [CLUB_FILE], [os.pardir, CLUB_FILE])]
        self._results: dict[str, tuple[object, list[GameResult] | FileError]] = {}
        self._lock = Lock()
        self._club = club_of(folder)
        self.latest = event_of(folder, plan_of(event_settings(folder), self._club), self._club, [], {})
        self.event()

    def event(self) -> Event:
        """As the folder is now. It is the same object for as long as nothing changes."""
        with self._lock:
            finish_writing(self.folder)
            records = records_of(self.folder)
            signatures: dict[str, object] = {path: signature(path) for path in (*self._settings, *records)}
            if signatures != self.signatures:
                plan = self._plan(signatures)
                read = {path: self._read(path, plan, signatures[path]) for path in records}
                results = [game for own in read.values() if isinstance(own, list) for game in own]
                unread = {path: own for path, own in read.items() if isinstance(own, FileError)}
                self.latest, self.signatures = event_of(self.folder, plan, self._club, results, unread), signatures
            return self.latest

    def read(self, path: str, plan: Plan) -> list[GameResult]:
        """For a draw, which loads the event itself once it has the lock."""
        found = self._read(path, plan, signature(path))
        if isinstance(found, FileError):
            raise found
        return found

    def forget(self) -> None:
        """The same files may now give other results."""
        self._results, self.signatures = {}, {}

    def _plan(self, signatures: dict[str, object]) -> Plan:
        if any(signatures[path] != self.signatures.get(path) for path in self._settings):
            try:
                self.problem, self._club = None, club_of(self.folder)
                return plan_of(event_settings(self.folder), self._club)
            except FileError as error:
                self.problem = error
        return self.latest.plan

    def _read(self, path: str, plan: Plan, signed: object) -> list[GameResult] | FileError:
        key, kept = (signed, plan.game, plan.rules), self._results.get(path)
        if kept is None or kept[0] != key:
            try:
                kept = key, results_in(path, plan, self.how)
            except FileError as error:
                kept = key, error
            self._results[path] = kept
        return kept[1]
