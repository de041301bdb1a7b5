"""What a page of the desk showed, so that a form from a stale page changes nothing, and can say what is new."""

from collections.abc import Collection
from functools import lru_cache
from hashlib import blake2b
from typing import Literal

from tricklog.events.event import Event, EventError
from tricklog.views.words.club import facts

Part = Literal["seats", "results"]
_PARTS: tuple[Part, ...] = ("seats", "results")
_MOST_KEPT, _MOST_TOLD = 200, 6


class StalePage(EventError):
    def __init__(self, news: list[str]) -> None:
        told = news[:_MOST_TOLD] + (["There is more."] if news[_MOST_TOLD:] else [])
        opening = "Nothing was changed, because that page was out of date."
        super().__init__(" ".join([opening, *told, "Look it over, and press the button again if you still want to"]))


class Versions:
    def __init__(self) -> None:
        self._shown: dict[str, facts.Facts] = {}  # by their digest

    def of(self, event: Event) -> str:
        """A digest for each part."""
        parts = _parts(event)
        for digest, shown in parts.values():
            self._shown[digest] = shown
        for digest in list(self._shown)[:-_MOST_KEPT]:
            self._shown.pop(digest, None)
        return ".".join(parts[part][0] for part in _PARTS)

    def check(self, version: str, event: Event, parts: Collection[Part]) -> None:
        """Raise StalePage if one of these parts has changed since the version was shown."""
        seen, now = dict(zip(_PARTS, version.split("."), strict=False)), _parts(event)
        stale = [part for part in parts if seen.get(part) != now[part][0]]
        if not stale:
            return
        news = []
        for part in stale:
            # After a restart it is no longer known what the page showed.
            if (before := self._shown.get(seen.get(part, ""))) is not None:
                news += facts.changes(before, now[part][1])
        raise StalePage(news)


@lru_cache(8)
def _parts(event: Event) -> dict[Part, tuple[str, facts.Facts]]:
    shown: dict[Part, facts.Facts] = {"seats": facts.seats(event), "results": facts.results(event)}
    return {part: (blake2b(repr(told).encode(), digest_size=8).hexdigest(), told) for part, told in shown.items()}
