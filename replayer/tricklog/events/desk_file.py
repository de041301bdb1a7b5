"""The file in which the server keeps the desk's state for one night."""

from dataclasses import asdict
from pathlib import Path
from threading import RLock
from typing import Any

from tricklog.events.desk import Basis, DeskState, Signals, TableInRound
from tricklog.formats.files import FileError
from tricklog.store.json_file import JsonFile


class DeskFile:
    def __init__(self, path: Path) -> None:
        self.lock = RLock()  # held from the reading of the state until its successor is saved
        self._file = JsonFile(path)
        try:
            self.state = _state_of(self._file.data)
        except (ValueError, TypeError, KeyError, AttributeError):
            raise FileError(f"{path} cannot be read; it holds no result, so it is safe to delete it") from None

    def save(self, state: DeskState) -> None:
        if state != self.state:
            with self._file.changing() as data:
                data |= _data_of(state)
            self.state = state


def _state_of(data: dict[str, Any]) -> DeskState:
    return DeskState(
        opened=data.get("opened"),
        minutes=data.get("minutes", 0),
        clock_ends=data.get("clock_ends"),
        signals={_table_of(key): Signals(**fields) for key, fields in data.get("tables", {}).items()},
        bases={int(number): _basis_of(fields) for number, fields in data.get("drawn_on", {}).items()},
        seats_seen={_table_of(key): tuple(players) for key, players in data.get("seats", {}).items()},
        last_begun=data.get("last_begun", 0),
    )


def _data_of(state: DeskState) -> dict[str, Any]:
    return {
        "opened": state.opened,
        "minutes": state.minutes,
        "clock_ends": state.clock_ends,
        "tables": {_key_of(table): asdict(signals) for table, signals in state.signals.items()},
        "drawn_on": {number: asdict(basis) for number, basis in state.bases.items()},
        "seats": {_key_of(table): players for table, players in state.seats_seen.items()},
        "last_begun": state.last_begun,
    }


def _basis_of(fields: dict[str, Any]) -> Basis:
    return Basis(seats=fields["seats"], winners={int(table): names for table, names in fields["winners"].items()})


def _table_of(key: str) -> TableInRound:
    number, table = key.split("/")
    return TableInRound(int(number), int(table))


def _key_of(table: TableInRound) -> str:
    return f"{table.round}/{table.table}"
