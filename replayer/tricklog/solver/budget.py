"""How far the solver may search for one verdict. It is counted in positions, so that every machine agrees."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

POSITIONS = 180_000_000


@dataclass(frozen=True)
class Budget:
    positions: int = POSITIONS
    # Called now and then with the number of positions searched so far, and the limit.
    watch: Callable[[int, int], None] | None = field(default=None, compare=False)
    # Called in place of the search by a caller that must not block. It returns whatever is known so far.
    delegate: Callable[..., Any] | None = field(default=None, compare=False)


BUDGET = Budget()
