"""A place in a game's play, to move about in and annotate."""

import os
from collections.abc import Callable
from dataclasses import replace
from itertools import count

from tricklog.engine.play import Position
from tricklog.record.cards import JOKER
from tricklog.record.lines import Hand, Item, Line
from tricklog.record.players import Seat
from tricklog.replay.cards.steps import Ref, Step
from tricklog.replay.report import HandReport, Report
from tricklog.replay.sight import seen_from
from tricklog.store.files import write
from tricklog.store.inputs import Reading, games
from tricklog.store.outputs import Edit, record_text
from tricklog.table import notes
from tricklog.table.shorthand import Mistyped, trick_cards


class Browser:
    def __init__(self, reports: list[Report], reading: Reading) -> None:
        self.reports = reports
        self.reading = reading
        self.viewer: Seat | None = None
        self.places = [(game, hand) for game, report in enumerate(reports) for hand in range(len(report.hands))]
        self.edits: dict[int, dict[int, Edit]] = {}  # by game, then by the line's place in the file
        self.open_hand(0)

    def open_hand(self, place: int) -> None:
        self.place = max(0, min(place, len(self.places) - 1))
        self.path: list[tuple[int, int]] = []  # the card and its variation, for each line entered
        self.played = 0
        self.trial: list[Step] = []  # cards tried from here, and not yet kept
        self._look()

    def view_as(self, seat: Seat | None) -> None:
        while self.path or self.trial:
            self.leave_line()
        self.viewer = seat
        self._look()

    def _look(self) -> None:
        """All that is shown comes from this report, which has only what the viewer may see."""
        whole = self.reports[self.places[self.place][0]]
        self.viewer = self.viewer if self.viewer in whole.seating.seats else None
        self.report = seen_from(whole, self.viewer)
        self.played = self.played if self.path else min(self.played, len(self.hand.steps))

    def need_all_cards(self) -> None:
        if self.viewer is not None:
            raise Mistyped("that would show hidden cards; a goes on to the view of them all")

    @property
    def hand(self) -> HandReport:
        return self.report.hands[self.places[self.place][1]]

    def _walk(self) -> tuple[list[Step], list[Step]]:
        """The cards before the current line, and the line."""
        before: list[Step] = []
        line = self.hand.steps
        for index, variation in self.path:
            before, line = before + line[:index], list(line[index].variations[variation])
        return before, line

    @property
    def history(self) -> list[Step]:
        before, line = self._walk()
        return before + line[: self.played] + self.trial

    @property
    def upcoming(self) -> Step | None:
        line = self._walk()[1]
        return line[self.played] if self.played < len(line) and not self.trial else None

    @property
    def position(self) -> Position | None:
        if self.upcoming:
            return self.upcoming.position
        return self.history[-1].after if self.history else self.hand.start

    def forward(self) -> None:
        self.played += self.upcoming is not None

    def back(self) -> None:
        if self.trial:
            self.trial.pop()
        elif self.played > bool(self.path):
            self.played -= 1
        else:
            self.leave_line()

    def by_trick(self, move: Callable[[], None]) -> None:
        move()
        while self.position and self.position.trick and (self.upcoming or move == self.back):
            move()

    def next_line(self) -> bool:
        """Go into a variation of the last card, or on to its next one. False if it has none."""
        if self.path and self.played == 1 and not self.trial:
            index, variation = self.path.pop()
        else:
            index, variation = self.played - 1, -1
        others = self._walk()[1][index].variations if index >= 0 and not self.trial else ()
        following = next((n for n in range(variation + 1, len(others)) if others[n]), None)
        self.path, self.played = (
            ([*self.path, (index, following)], 1) if following is not None else (self.path, index + 1)
        )
        return following is not None or variation >= 0

    def leave_line(self) -> None:
        if self.trial:
            self.trial = []
        elif self.path:
            self.played = self.path.pop()[0] + 1

    def try_cards(self, text: str) -> None:
        self.need_all_cards()
        position = self.position
        if position is None or position.over or position.turn is None:
            raise Mistyped("there is nobody to play a card here")
        for face in trick_cards(text, position):
            choices = [choice for choice in position.choices() if choice.cards == face.cards]
            if face not in choices:
                named = f"; try {choices[0]}" if choices and face.cards == JOKER else ""
                raise Mistyped(f"{self.hand.name(position.turn)} cannot play {face.shown} here{named}")
            self.trial.append(
                Step(Ref(self.hand.ledger.place, self.played, (-1,)), position, face, Item(face), position.after(face))
            )
            position = self.trial[-1].after

    def keep_trial(self) -> None:
        tried, line = tuple(step.item for step in self.trial), self._walk()[1]
        if not tried or (self.played == len(line) and not self.path):
            raise Mistyped("a variation replaces a card of the record: go back to before it, and try another")
        self.trial = []
        place = len(line[self.played].variations) if self.played < len(line) else None
        if place is None:
            self._change(self.played - 1, lambda items, index: (*items[: index + 1], *tried))
            self.played += len(tried)
        else:
            self._change(self.played, notes.adding(tried))
            self.path, self.played = [*self.path, (self.played, place)], len(tried)

    def annotate(self, mark: str | None = None, comment: str | None = None) -> None:
        """Set the last card's mark, or its last comment. An empty one is taken off."""
        notes.check_mark(mark or "")
        last = self.history[-1] if self.history else None
        if last and self.viewer not in (None, last.position.turn):
            self.need_all_cards()

        def change(item: Item) -> Item:
            kept = [own for own in item.comments if last and (own,) != last.item.comments[-1:]]
            comments = item.comments if comment is None else (*kept, *filter(None, [comment]))
            return replace(item, mark=item.mark if mark is None else mark, comments=comments)

        if self.trial:
            self.trial[-1] = self.trial[-1]._replace(item=change(self.trial[-1].item))
        elif self.played:
            self._change(self.played - 1, lambda items, index: notes.with_item(items, index, change(items[index])))
        else:
            raise Mistyped("go forward to a card first")

    def reload(self, file: str) -> None:
        """Read the games again after saving, since their lines may have moved."""
        shown = {report.game.number for report in self.reports}
        self.reports = [self.reading.replay(game) for game in games(file, Reading()) if game.number in shown]
        self.edits = {}
        self._look()

    def save_copy(self, file: str) -> str:
        """Write the changed games beside a file that cannot take them, and return the copy's name."""
        copy = next(name for n in count(1) if not os.path.exists(name := f"{file}.unsaved-{n}"))
        write(copy, record_text((report.game for report in self.reports if report.game.number in self.edits), ".tgn"))
        return copy

    def _change(self, index: int, change: notes.Change) -> None:
        game, hand = self.places[self.place]
        address = [*(number for entered in self.path for number in entered), index]
        old, (new,) = notes.edit_at(self.reports[game].hands[hand], address, change)
        self._replace(old, new)

    def _replace(self, old: Line, new: Line) -> None:
        game = self.reports[self.places[self.place][0]].game
        edits = self.edits.setdefault(game.number, {})
        edits[old.at.line] = Edit(edits[old.at.line].old if old.at.line in edits else old, (new,))
        hands = tuple(Hand(h.number, tuple(new if line is old else line for line in h.lines)) for h in game.hands)
        self.reports[self.places[self.place][0]] = self.reading.replay(replace(game, hands=hands))
        self._look()
