"""The memory that a thread's searches share: one stack, and one table of settled positions."""

import threading

from tricklog.solver.compiled import IntArray, warm_up, zeros
from tricklog.solver.search import layout
from tricklog.solver.search.loop import search
from tricklog.solver.search.partitions import BLOCK_SIZE
from tricklog.solver.search.transpositions import BUCKET_SIZE, TAGS

# The table has two parts of 128 MB. Short hands use only the start of one, which stays in the processor's cache.
BUCKETS, FEW_BUCKETS = 1 << 21, 1 << 16
BLOCKS, FEW_BLOCKS = 1 << 16, 1 << 13
BLOCKS_AT = BUCKET_SIZE * BUCKETS
_TABLE_SIZE = BLOCKS_AT + BLOCK_SIZE * BLOCKS
_MOST_PLIES = 64


class Workspace(threading.local):
    """An entry of the table is tagged with the solver that made it, so the table need not be cleared between them."""

    def __init__(self) -> None:
        self.stack: IntArray = None
        self.table: IntArray = None
        self._serial_by_tag: dict[int, int] = {}

    def allocate(self) -> None:
        if self.stack is None:
            stack, table = zeros(layout.FRAME * _MOST_PLIES), zeros(_TABLE_SIZE)
            warm_up(lambda: search(zeros(layout.SETUP_SIZE), stack, table, 0))
            self.stack, self.table = stack, table

    def claim(self, serial: int) -> None:
        """Make ready for the solver with this serial number. If an earlier one had its tag, the table is cleared."""
        self.allocate()
        tag = serial % TAGS
        if self._serial_by_tag.setdefault(tag, serial) != serial:
            self.table = zeros(_TABLE_SIZE)
            self._serial_by_tag = {tag: serial}
