"""One game of a record, as a link sees it, and the one way that an entry gets into it."""

import json
import os
from collections.abc import Callable
from hashlib import blake2b
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from tricklog.formats.files import FileError, text_blocks
from tricklog.formats.tgn.read import split
from tricklog.store.files import flush_folder, locked, stamp, write
from tricklog.store.inputs import Reading
from tricklog.table.draft import Draft, text_of
from tricklog.web.stored.receipts import Receipt, Receipts

_MOST_KEPT = 400


class OutOfDate(Exception):
    """The sender has not seen the game as it is now."""


class Opened(NamedTuple):
    draft: Draft
    version: str
    stamp: bytes | None
    above: list[str]  # the rows of any other games in its file
    below: list[str]


class Sent(NamedTuple):
    sender: str
    id: str
    version: str | None  # None where the content itself says what the sender saw
    content: object


class Games:
    def __init__(self, folder: str, own_folder: Path, how: Reading) -> None:
        self._folder, self._how = folder, how
        self._opened: dict[tuple[str, int], Opened] = {}
        self._receipts = Receipts(own_folder, self._version_now)

    def open(self, path: str, number: int, rules: str = "") -> Opened:
        """`rules` are for a record that names none."""
        now, kept = stamp(path), self._opened.get((path, number))
        if kept and kept.stamp == now:
            return kept
        rows = "".join(text_blocks(path)).removesuffix("\n").split("\n")
        games = [*islice(split([text_of(rows)], path), number - 1, number + 1)]
        if not games:
            raise FileError(f"{path} no longer has this game")
        start, end = games[0].line - 1, games[1].line - 1 if games[1:] else len(rows)
        draft = Draft.of(path, self._how, rows[start:end])
        if rules and not draft.report.game.first("Rules"):
            draft = Draft.of(path, self._how._replace(rules=rules), draft.rows)
        return self._keep(number, Opened(draft, self._version(draft, number), now, rows[:start], rows[end:]))

    def already_taken(self, sent: Sent) -> Receipt | None:
        receipt = self._receipts.find(sent.sender, sent.id)
        if receipt and receipt.content != _digest(sent.content):
            raise OutOfDate("Another entry has been sent with that id.")
        return receipt

    def enter(self, path: str, number: int, rules: str, sent: Sent, change: Callable[[Draft], Draft]) -> str:
        """Make the change, and give the version that it made, once it is on disk."""
        return self.take(path, number, rules, sent, change, made=lambda _: None).version

    def take(
        self,
        path: str,
        number: int,
        rules: str,
        sent: Sent,
        change: Callable[[Draft], Draft],
        made: Callable[[Draft], dict[str, Any] | None],
    ) -> Receipt:
        """Make the change at most once. The receipt keeps what `made` says of the changed game."""
        with locked(path):
            if receipt := self.already_taken(sent):
                return receipt
            was = self.open(path, number, rules)
            if sent.version not in (None, was.version):
                raise OutOfDate("The game has changed since this was entered.")
            draft = change(was.draft)
            receipt = Receipt(
                sender=sent.sender,
                id=sent.id,
                content=_digest(sent.content),
                file=os.path.relpath(path, self._folder),
                game=number,
                version=self._version(draft, number),
                made=made(draft),
            )
            with self._receipts.around(receipt):
                written = write(path, [text_of([*was.above, *draft.rows, *was.below])], unless_changed=was.stamp)
                flush_folder(path)
            self._keep(number, was._replace(draft=draft, version=receipt.version, stamp=written))
        return receipt

    def forget(self) -> None:
        self._opened = {}

    def _keep(self, number: int, opened: Opened) -> Opened:
        if len(self._opened) >= _MOST_KEPT:
            self.forget()
        self._opened[opened.draft.file, number] = opened
        return opened

    def _version(self, draft: Draft, number: int) -> str:
        return _digest([os.path.relpath(draft.file, self._folder), number, draft.rows])

    def _version_now(self, name: str, number: int) -> str | None:
        try:
            return self.open(os.path.join(self._folder, name), number).version
        except FileError:
            return None
        finally:
            self.forget()


def _digest(data: object) -> str:
    return blake2b(json.dumps(data).encode(), digest_size=12).hexdigest()
