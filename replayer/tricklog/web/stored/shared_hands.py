"""The hands that links lead to. Each is a copy, so nothing done to the record can turn it into another hand."""

import json
from dataclasses import asdict, dataclass
from hashlib import blake2b
from pathlib import Path

from tricklog.formats.files import FileError, cause
from tricklog.store.json_file import JsonFile


@dataclass(frozen=True)
class SharedHand:
    rows: list[str]  # of its game, since a hand is replayed from the totals and the dealer before it
    rules: str
    index: int
    viewer: int | None  # the seat whose view it is, or None for all the cards


class SharedHands:
    """`game` is the Study's name for a game, as its address has it."""

    def __init__(self, own_folder: Path) -> None:
        self._folder = own_folder / "shared-hands"

    def keep(self, game: str, hand: SharedHand) -> str:
        """Give its name, which is the same as long as the hand and the view are."""
        name = f"{game}_{blake2b(json.dumps(asdict(hand)).encode(), digest_size=12).hexdigest()}"
        try:
            self._folder.mkdir(exist_ok=True)
        except OSError as error:
            raise FileError(f"the laptop could not keep that link: {cause(error)}") from error
        with JsonFile(self._path(name)).changing() as data:
            data["hand"] = asdict(hand)
        return name

    def find(self, name: str) -> SharedHand | None:
        fields = JsonFile(self._path(name)).data.get("hand")
        return SharedHand(**fields) if fields else None

    def names_in(self, game: str) -> list[str]:
        return [path.stem for path in self._folder.glob(f"{game}_*.json")]

    def remove(self, name: str) -> None:
        try:
            self._path(name).unlink(missing_ok=True)
        except OSError as error:
            raise FileError(f"the laptop could not delete its copy of a hand: {cause(error)}") from error

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}.json"
