"""How far the solver may search for one verdict. It is counted in positions, so that every machine agrees."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

POSITIONS = 180_000_000


@dataclass(frozen=True)
class Budget:
    positions: int = POSITIONS
    # Told now and then how many positions have been searched, and how many may be.
    watch: Callable[[int, int], None] | None = field(default=None, compare=False)
    # Where a search must hold nothing up, this is asked instead, and gives what it knows so far.
    delegate: Callable[..., Any] | None = field(default=None, compare=False)


BUDGET = Budget()
