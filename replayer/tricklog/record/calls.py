"""The calls of a Five Hundred auction."""

from typing import Literal, NamedTuple

from tricklog.record.cards import SYMBOLS, Suit


class Call(NamedTuple):
    kind: Literal["pass", "tricks", "misere", "open-misere", "nullo", "double-nullo"]
    tricks: int = 0
    trumps: Suit | None = None

    def __str__(self) -> str:
        if self.kind == "tricks":
            return f"{self.tricks}{self.trumps or 'NT'}"
        return f"nullo-{self.trumps}" if self.kind == "nullo" else self.kind

    @property
    def shown(self) -> str:
        """As a card player reads it: 8♥, open misère."""
        if self.trumps:
            return ("nullo " if self.kind == "nullo" else str(self.tricks)) + SYMBOLS[self.trumps]
        return str(self).replace("-", " ").replace("misere", "misère")

    @property
    def is_misere(self) -> bool:
        return self.kind in ("misere", "open-misere")

    @property
    def avoids_tricks(self) -> bool:
        return self.kind not in ("pass", "tricks")


PASS = Call("pass")
MISERE = Call("misere")
OPEN_MISERE = Call("open-misere")
DOUBLE_NULLO = Call("double-nullo")
NUMBERED = tuple(Call("tricks", tricks, suit) for tricks in range(6, 11) for suit in (*"SCDH", None))
NULLOS = tuple(Call("nullo", 0, suit) for suit in "SCDH")
CALLS = {str(call): call for call in (PASS, *NUMBERED, *NULLOS, MISERE, OPEN_MISERE, DOUBLE_NULLO)}
