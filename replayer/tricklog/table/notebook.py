"""The file being recorded. It is the recorder's only memory, so a restart loses nothing."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from tricklog.formats.files import text_blocks
from tricklog.store import files
from tricklog.store.inputs import Reading
from tricklog.table.draft import Draft, text_of


class Pad:
    """A draft that is kept only in memory, until all of an entry has been taken."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft

    def save(self, draft: Draft) -> None:
        self.draft = draft


class Notebook(Pad):
    def __init__(self, path: str, reading: Reading) -> None:
        self.path = path
        self.draft = Draft.of(path, reading, self._load())

    def _load(self) -> list[str]:
        self._stamp = files.stamp(self.path)
        self._undone: list[tuple[int, list[str]]] = []
        text = "".join(text_blocks(self.path)) if os.path.lexists(self.path) else ""
        return text.removesuffix("\n").split("\n") if text.strip() else []

    @contextmanager
    def held(self) -> Iterator[bool]:
        """Keep other writers out, having taken in their changes. It gives whether there were any."""
        with files.locked(self.path):
            changed = files.stamp(self.path) != self._stamp
            if changed:
                self.draft = self.draft.with_rows(self._load())
            yield changed

    def save(self, draft: Draft) -> None:
        if draft.rows != self.draft.rows:
            same = self.draft.rows_shared_with(draft.rows)
            before = same, self.draft.rows[same:]
            self._write(draft)
            self._undone.append(before)

    def undo(self) -> list[str]:
        """Take back the last entry, or the last line from before this run. Returns the rows that went."""
        rows, game = self.draft.rows, self.draft.report.game
        if not (self._undone or game.hands or game.footer):
            return []
        same, old = self._undone[-1] if self._undone else (max(line.at.line for line in game.lines()) - 1, [])
        self._write(self.draft.with_rows(rows[:same] + old))
        del self._undone[-1:]
        return [row for row in rows[same:] if row.strip() and row not in old] or rows[-1:]

    def _write(self, draft: Draft) -> None:
        self._stamp = files.write(self.path, [text_of(draft.rows)], unless_changed=self._stamp)
        self.draft = draft
