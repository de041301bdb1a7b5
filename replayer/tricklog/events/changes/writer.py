"""The one way that a change to an event or a season is saved."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Protocol, TypeVar

from tricklog.events.changes.proposal import Proposal
from tricklog.events.desk import DeskState
from tricklog.events.desk_file import DeskFile
from tricklog.events.event import Reader, results_in
from tricklog.events.plan import EVENT_FILE
from tricklog.store.files import locked
from tricklog.store.together import finish_writing, write_together

Outcome = TypeVar("Outcome", covariant=True)


class Change(Protocol[Outcome]):
    """What a person asked for, as a value."""

    def apply_to(self, proposal: Proposal) -> Outcome:
        """Put the files that it would write into the proposal, or raise FileError to refuse it."""


def make(change: Change[Outcome], folder: str, read: Reader = results_in, desk: DeskFile | None = None) -> Outcome:
    with changing(folder, read, desk) as proposal:
        return change.apply_to(proposal)


@contextmanager
def changing(folder: str, read: Reader = results_in, desk: DeskFile | None = None) -> Iterator[Proposal]:
    """All that is applied to the proposal is saved as one step, or none of it is. A command has no desk."""
    with ExitStack() as locks:
        if desk:
            locks.enter_context(desk.lock)
        if os.path.isdir(folder):
            locks.enter_context(locked(os.path.join(folder, EVENT_FILE)))
            finish_writing(folder)
        proposal = Proposal(folder, read, desk.state if desk else DeskState())
        yield proposal
        _save(proposal, desk)


def _save(proposal: Proposal, desk: DeskFile | None) -> None:
    if proposal.alters_the_event:
        proposal.event()  # it raises FileError if the event would no longer open
    if desk:
        # The desk's state goes first, or the tables could move to a new round before the desk has opened it.
        desk.save(proposal.desk)
    write_together(proposal.folder, proposal.file_changes)
