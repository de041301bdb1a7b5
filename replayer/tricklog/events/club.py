"""club.toml: how the ladder is ranked, and the other names that members go by."""

import os
from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import NamedTuple

from tricklog.formats.files import FileError
from tricklog.record.words import folded, quoted

CLUB_FILE = "club.toml"


class Club(NamedTuple):
    name: str = ""
    score: str = "total"
    points: tuple[Fraction, ...] = ()
    combine: str | None = None
    best: int | None = None
    minimum: int = 0
    visitors: frozenset[str] = frozenset()  # folded
    members: Mapping[str, str] = {}  # by each name that they go by, folded
    file: str = ""

    def without(self, members: Collection[str]) -> "Club":
        """With each of these members' names standing for itself."""
        if not members:
            return self
        return self._replace(members={name: member for name, member in self.members.items() if member not in members})

    def member(self, name: str) -> str:
        return self.members.get(folded(name), name) if self.members else name


def club_of(path: str) -> Club:
    """From a club.toml in this folder, or this file's, or in the one above."""
    folder = path if os.path.isdir(path) else os.path.dirname(path)
    files = (os.path.normpath(os.path.join(folder, above, CLUB_FILE)) for above in ("", os.pardir))
    file = next(filter(os.path.isfile, files), None)
    return _read(file) if file and path != "-" else Club()


def add_spelling(season: str, member: str, other: str) -> None:
    """Count two names as one player. It is refused, with nothing changed, if they were both there on one night."""
    import tomlkit

    from tricklog.events.namesakes import check_joining
    from tricklog.formats.settings import Settings, settings_text
    from tricklog.store.files import locked, stamp, write

    if not (member and other) or folded(member) == folded(other):
        raise FileError("choose two different names")
    with locked(file := os.path.join(season, CLUB_FILE)):
        read_at = stamp(file)
        document = Settings(file, "club", settings_text(file) if read_at else "").document()
        members = document.setdefault("members", tomlkit.table())
        members[member] = [*members.get(member, ()), other, *members.pop(other, ())]
        text = tomlkit.dumps(document)
        check_joining(season, _read(file, text), member)
        write(file, [text], unless_changed=read_at)


def member_error(club: Club, member: str, message: str) -> FileError:
    """With the file and the line that give this member's other names."""
    from tricklog.formats.settings import Settings, settings_text

    try:
        return Settings(club.file, "club", settings_text(club.file)).error(message, "members", member)
    except FileError:
        return FileError(f"{club.file}: {message}")


def _read(file: str, text: str | None = None) -> Club:
    from tricklog.formats.settings import Settings, settings_text

    settings = Settings(file, "club", text or settings_text(file))
    ladder, members = settings.data.get("ladder", {}), dict[str, str]()
    if (ladder.get("score") == "points") != ("points" in ladder) and ladder.get("score") != "total":
        key = "points" if "points" in ladder else "score"
        raise settings.error('score = "points" and a list such as points = [8, 7, 6] go together', "ladder", key)
    for member, others in settings.data.get("members", {}).items():
        if member in ("visitors", "points"):
            raise settings.error(f"{member} belongs under [ladder], not [members]", "members", member)
        for name in (member, *others):
            if "," in name:
                raise settings.error(
                    f"{quoted(name)} seems to be two names; each has its own quotation marks", "members", member
                )
            if (first := members.setdefault(folded(name), member)) != member:
                raise settings.error(f"{quoted(name)} is already a name of {first}", "members", member)
    points = tuple(Fraction(str(own)) for own in ladder.get("points", ()))
    return Club(
        settings.data.get("name", ""),
        **ladder | {"points": points, "visitors": frozenset(map(folded, ladder.get("visitors", ())))},
        members=members,
        file=os.path.normpath(file),
    )
