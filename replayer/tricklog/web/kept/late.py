"""Entries that a phone sent after its table had moved on. They wait here until the desk saves or discards them."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from tricklog.formats.files import FileError
from tricklog.web.kept.files import Kept

MOST_WAITING = 500
_MOST_REMEMBERED = 2000


@dataclass(frozen=True, kw_only=True)
class LateEntry:
    id: str
    night: str
    round: int
    table: int
    players: list[str]  # as the phone showed them
    command: dict[str, Any]
    words: str  # as the phone summed it up


class LateEntries:
    def __init__(self, folder: Path) -> None:
        self._kept = Kept(folder / "late.json", "it has hands that wait for the desk, so move it away and keep it")

    def waiting(self) -> list[LateEntry]:
        return [LateEntry(**fields) for fields in self._kept.data.get("waiting", [])]

    def at(self, night: str, number: int, table: int) -> list[LateEntry]:
        return [entry for entry in self.waiting() if (entry.night, entry.round, entry.table) == (night, number, table)]

    def has_had(self, entry_id: str) -> bool:
        return entry_id in self._kept.data.get("ids", [])

    def add(self, entry: LateEntry) -> None:
        with self._kept.changing() as data:
            if self.has_had(entry.id):
                return
            if len(data.setdefault("waiting", [])) >= MOST_WAITING:
                raise FileError(f"{MOST_WAITING} entries are waiting for the desk already")
            data["waiting"].append(asdict(entry))
            data["ids"] = [*data.get("ids", []), entry.id][-_MOST_REMEMBERED:]

    def remove(self, entry_id: str) -> None:
        with self._kept.changing() as data:
            data["waiting"] = [fields for fields in data.get("waiting", []) if fields["id"] != entry_id]
