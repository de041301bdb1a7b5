"""The file that `replay` saves its annotations in."""

import os
from dataclasses import dataclass
from itertools import count

from tricklog.formats.files import FileError
from tricklog.store.files import stamp, write
from tricklog.store.inputs import Reading, games
from tricklog.store.outputs import check_editable, record_text, save_edits
from tricklog.table.browser import Browser


@dataclass
class AnnotatedFile:
    path: str
    read_at: bytes | None  # its stamp when the browser's games were read
    browser: Browser

    def save(self) -> str:
        """Write the browser's edits, and give the file's name."""
        check_editable(self.path)
        edits = {number: list(by_line.values()) for number, by_line in self.browser.edits.items()}
        try:
            save_edits(self.path, self.read_at, edits)
        except FileError as error:
            raise FileError(f"{error}; your changes are in {self._save_copy()}") from None
        self.read_at = stamp(self.path)
        shown = {report.game.number for report in self.browser.reports}
        saved = [game for game in games(self.path, Reading()) if game.number in shown]
        self.browser.replace_reports([self.browser.reading.replay(game) for game in saved])
        return self.path

    def _save_copy(self) -> str:
        """Write the changed games beside a file that cannot take them, and give the copy's name."""
        names = (f"{self.path}.unsaved-{number}" for number in count(1))
        copy = next(name for name in names if not os.path.exists(name))
        changed = [report.game for report in self.browser.reports if report.game.number in self.browser.edits]
        write(copy, record_text(changed, ".tgn"))
        return copy
