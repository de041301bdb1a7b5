"""An event that is being served."""

from contextlib import suppress
from pathlib import Path

from tricklog.events.cache import EventCache
from tricklog.events.changes.writer import Change, Outcome, make
from tricklog.events.desk import DeskState
from tricklog.events.desk_file import DeskFile
from tricklog.events.event import Event
from tricklog.formats.files import FileError
from tricklog.store.inputs import Reading
from tricklog.web.versions import Versions


class ServedNight:
    def __init__(self, night_id: str, folder: str, server_folder: Path, how: Reading) -> None:
        self.id = night_id
        self.folder = folder
        self.cache = EventCache(folder, how)
        self.desk_file = DeskFile(server_folder / f"night-{night_id}.json")
        self.versions = Versions()
        self._last_seen: Event | None = None

    @property
    def desk(self) -> DeskState:
        return self.desk_file.state

    def event(self) -> Event:
        """As the folder is now."""
        event = self.cache.event()
        if event is not self._last_seen:
            self._note(event)
        return event

    def make(self, change: Change[Outcome]) -> Outcome:
        return make(change, self.folder, self.cache.read, self.desk_file)

    def _note(self, event: Event) -> None:
        # A page does not wait for a change that is being made. The next look will note the event.
        if not self.desk_file.lock.acquire(blocking=False):
            return
        try:
            with suppress(FileError):
                self.desk_file.save(self.desk.having_seen(event))
                self._last_seen = event
        finally:
            self.desk_file.lock.release()
