"""The file being recorded. It is the recorder's only memory, so a restart loses nothing."""

import os

from tricklog.formats import files
from tricklog.formats.tgn.read import split
from tricklog.replay.game import replay
from tricklog.replay.report import Report


class Notebook:
    def __init__(self, path: str, rules: str = "") -> None:
        self.path = path
        self.rules = rules
        self._load()

    def _load(self) -> None:
        self._stamp = files.stamp(self.path)
        text = "".join(files.text_blocks(self.path)) if os.path.lexists(self.path) else ""
        self.rows = text.removesuffix("\n").split("\n") if text.strip() else []
        self._undone: list[tuple[int, list[str]]] = []
        self.report = self.replayed(self.rows)

    def replayed(self, rows: list[str], back: int = 1) -> Report:
        """The last game of these rows, or an earlier one."""
        games = list(split(["".join(row + "\n" for row in rows)], self.path))
        return replay(games[-min(back, len(games))].parse(), self.rules)

    def refresh(self) -> bool:
        """Take in changes made by something else. True if there were any."""
        changed = files.stamp(self.path) != self._stamp
        if changed:
            self._load()
        return changed

    def save(self, rows: list[str], report: Report) -> None:
        same = next((i for i, (old, new) in enumerate(zip(self.rows, rows, strict=False)) if old != new), None)
        same = min(len(self.rows), len(rows)) if same is None else same
        before = (same, self.rows[same:])
        self._write(rows, report)
        self._undone.append(before)

    def undo(self) -> list[str]:
        """Take back the last entry, or the last line from before this run. Returns the rows that went."""
        if self._undone:
            same, old = self._undone[-1]
        else:
            game = self.report.game
            same, old = max((line.at.line for line in game.lines()), default=1) - 1, []
            if not (game.hands or game.footer):
                return []
        gone, rows = self.rows[same:], self.rows[:same] + old
        self._write(rows, self.replayed(rows))
        del self._undone[-1:]
        return [row for row in gone if row.strip()]

    def _write(self, rows: list[str], report: Report) -> None:
        files.write(self.path, ["".join(row + "\n" for row in rows)], unless_changed=self._stamp)
        self.rows, self.report, self._stamp = rows, report, files.stamp(self.path)
