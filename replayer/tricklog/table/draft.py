"""The rows of a file with the report of its last game, and the ways that a line goes into them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from tricklog.formats.tgn.read import read_on, split
from tricklog.formats.tgn.write import line_text
from tricklog.record.keywords import USUAL_TAGS
from tricklog.record.lines import Game, Line, made
from tricklog.replaying.game import replay_from
from tricklog.replaying.report import HandReport, Report
from tricklog.store.inputs import Reading
from tricklog.store.outputs import Edit, edited
from tricklog.table.questions import open_hand

_LAST_NUMBER = 999_999_999  # that the grammar reads


def text_of(rows: list[str]) -> str:
    return "\n".join([*rows, ""])


@dataclass(frozen=True)
class Draft:
    """It never changes, so an entry can be tried and then saved or refused."""

    file: str
    reading: Reading
    rows: list[str]
    report: Report

    @classmethod
    def of(cls, file: str, reading: Reading, rows: list[str]) -> Self:
        *_, last = split([text_of(rows)], file)
        return cls(file, reading, rows, reading.replay(last.parse()))

    def game_before(self) -> Game | None:
        earlier = list(split([text_of(self.rows)], self.file))[:-1]
        return earlier[-1].parse() if earlier else None

    def rows_shared_with(self, rows: list[str]) -> int:
        """All those before the last hand, if they are the same; else none."""
        hands = self.report.game.hands
        start = hands[-1].lines[0].at.line - 1 if hands else 0
        return start if rows[:start] == self.rows[:start] else 0

    def with_rows(self, rows: list[str]) -> Self:
        """A change at the end costs one hand, not the game."""
        report, start = self.report, self.rows_shared_with(rows)
        if start and report.opening and (game := read_on(report.game, text_of(rows[start:]), start + 1)):
            return replace(self, rows=rows, report=replay_from(game, report.opening, report.entries[:-1]))
        return self.of(self.file, self.reading, rows)

    @cached_property
    def open_hand(self) -> HandReport | None:
        return open_hand(self.report)

    @cached_property
    def in_a_hand(self) -> Self:
        """The draft itself while a hand is open, and else with the next one begun."""
        if self.open_hand:
            return self
        hands = self.report.game.hands
        number = hands[-1].number + (not hands[-1].first("Misdeal")) if hands else 1
        return self.plus(made("Hand", number=number if number <= _LAST_NUMBER else None))

    def plus(self, line: Line, *more: Line) -> Self:
        begins = line.keyword in ("Game", "Hand") or (line.keyword == "Final" and not self.report.game.footer)
        gap = [""] if begins and self.rows and self.rows[-1].strip() else []
        return self.with_rows([*self.rows, *gap, *"\n".join(map(line_text, (line, *more))).split("\n")])

    def replacing(self, old: Line, *new: Line) -> Self:
        return self.with_rows(edited(self.rows, [Edit(old, new)]))

    def with_edits(self, edits: list[Edit]) -> Self:
        """For edits anywhere in the game, which is then read again whole."""
        return self.of(self.file, self.reading, edited(self.rows, edits)) if edits else self

    def with_line(self, line: Line) -> Self:
        """A line of the open hand. A count that settled nothing, or a bare leader, gives way to it."""
        old = next(reversed(self.open_hand.record.all(line.keyword)), None) if self.open_hand else None
        if old and (line.keyword in ("Tricks", "Points") or (line.keyword == "Trick" and not old.items)):
            return self.replacing(old, _with_the_words_of(old, line))
        return self.plus(line)

    def with_answer(self, line: Line) -> Self:
        """The same for a short answer, whose cards or calls go on with a line that has room."""
        hand = self.open_hand
        if hand and line.keyword == "Trick" and hand.tricks and not hand.tricks[-1].takers:
            old = hand.tricks[-1].line
        elif (
            hand
            and line.keyword == hand.record.lines[-1].keyword == "Bids"
            and len(hand.record.lines[-1].items) < len(hand.names)
        ):
            old = hand.record.lines[-1]
        else:
            return self.with_line(line)
        return self.replacing(old, replace(old, items=old.items + line.items))

    def with_comment(self, line: Line) -> Self:
        """A comment on the last card or call, if there is one."""
        game = self.report.game
        last = game.hands[-1].lines[-1] if game.hands and not game.footer else None
        if not (last and last.items) or last.keyword == "Cue":
            return self.plus(line)
        item = last.items[-1]
        return self.replacing(
            last, last.with_item(len(last.items) - 1, replace(item, comments=item.comments + line.comments))
        )

    def with_tag(self, line: Line) -> Self:
        """A usual tag that the header lacks goes there."""
        game, name = self.report.game, (line.name or "").title()
        if name in USUAL_TAGS and name not in game.tags and game.hands:
            return self.replacing(game.header[-1], game.header[-1], line)
        return self.plus(line)

    def without_cues(self) -> Self:
        """The last hand without the cues that guide the questions before play, and gone if it had nothing else."""
        lines = self.report.game.hands[-1].lines if self.report.game.hands else ()
        bare = [
            line
            for line in lines
            if line.remark is None and not line.comments and not any(i.comments for i in line.items)
        ]
        spent = [line for line in bare if line.keyword == "Cue" and line.value != "closed"]
        if spent and len(spent) + 1 == len(bare) == len(lines) and lines[0].keyword == "Hand":
            spent.append(lines[0])
        return self.with_rows(edited(self.rows, [Edit(line, ()) for line in spent])) if spent else self


def _with_the_words_of(old: Line, new: Line) -> Line:
    comments = (*old.comments, *(comment for item in old.items for comment in item.comments), *new.comments)
    remarks = [remark for remark in (old.remark, new.remark) if remark is not None]
    return replace(new, comments=comments, remark="; ".join(remarks) if remarks else None)
