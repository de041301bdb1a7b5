"""The recorder: it takes what the scorer types, refuses what cannot have happened, and saves the rest."""

from collections import Counter
from typing import NamedTuple

from tricklog.formats.tgn.write import line_text
from tricklog.live import questions
from tricklog.live.answers import answer, notation
from tricklog.live.notebook import Notebook
from tricklog.live.questions import Question, named_leader, next_number, open_hand
from tricklog.live.shorthand import Mistyped
from tricklog.record.findings import Finding
from tricklog.record.keywords import FIVE_HUNDRED, HAND_LINES, USUAL_TAGS
from tricklog.record.lines import Item, Line, made
from tricklog.record.players import Roster
from tricklog.record.words import folded
from tricklog.replay.impossible import IMPOSSIBLE
from tricklog.replay.outputs import Edit, edited
from tricklog.replay.report import HandReport, Report

_REFUSED = ("syntax", "limit", "bad-rule", "bad-players", "unknown-player", *IMPOSSIBLE)
# These give nothing away, so they are told at once. The scorer may be playing, and the rest wait for the end.
_OPEN_TO_ALL = (
    "bid-out-of-turn", "bid-too-low", "bid-not-allowed", "wrong-contract", "wrong-dealer", "wrong-pass",
    "joker-unnamed", "unknown-tag", "ambiguous-date", "out-of-order", "wrong-winner", "impossible-score",
)  # fmt: skip
_AFTERTHOUGHTS = ("Revoke", "Jack", "Moon", "Penalty", "Ruling")
_SCORE_ERRORS = ("wrong-score", "wrong-total", "wrong-tricks", "wrong-points", "impossible-score")
_ORDER = list(HAND_LINES)


class Entry(NamedTuple):
    """What one accepted entry did."""

    line: Line | None = None
    findings: tuple[Finding, ...] = ()
    hand: HandReport | None = None  # the hand that it went into
    ended_hand: bool = False
    ended_game: bool = False


class Recorder:
    def __init__(self, notebook: Notebook) -> None:
        self.notebook = notebook
        self._asked_for: set[str] = set()
        self._skipped: set[tuple[str, str | None]] = set()
        self._new_game = False
        # A hand begun with its own Hand line is being copied from a record, and takes all lines up to the next.
        self._copying = False
        self.piping_a_record = False

    @property
    def report(self) -> Report:
        return self.notebook.report

    def hand(self) -> HandReport:
        """The hand in progress, or else the next one, still empty."""
        return open_hand(self.report) or self.notebook.replayed(self._with_new_hand()).hands[-1]

    def question(self) -> Question:
        report = Report(self.report.game) if self._new_game else self.report
        earlier = report if report.game.hands else self.notebook.replayed(self.notebook.rows, back=2)
        setup = questions.setup_question(report, earlier)
        return setup or questions.hand_question(report, self.hand(), self._asked_for, self._skipped)

    def enter(self, text: str) -> Entry:
        """Take one entry. Raises Mistyped if it is refused, and then nothing has changed."""
        question, word = self.question(), text.lower()
        in_game = question.wants not in ("Game", "Players", "Rules")
        if word == "new":
            self._new_game = True
        elif word in ("deal", "bids") and in_game:
            self._asked_for.add(word.title())
        elif word == "next" and open_hand(self.report):
            return self._add(Line("Remark", remark=questions.CLOSED), into_last=True)
        elif word == "final" and in_game:
            last = self.report.hands[-1] if self.report.hands else None
            return self._add(made("Final", *((last and (last.written_total or last.total_due)) or self.report.totals)))
        elif not text and question.wants in ("Deal", "Kitty", "Pass", "Discard"):
            self._skipped.add((question.wants, question.player))
        elif text or question.offer:
            return self._take(question, text or question.offer, in_game)
        return Entry()

    def _take(self, question: Question, text: str, in_game: bool) -> Entry:
        try:
            written: Line | Mistyped = notation(text)
        except Mistyped as error:
            written = error
        looks_written = ":" in text or text[0] in "{#"
        begins = isinstance(written, Line) and written.keyword in ("Game", "Players", "Rules", "Hand")
        if in_game or not (looks_written or begins):
            hand = self.hand() if in_game else None
            roster = hand.table.roster if hand and hand.table else Roster(())
            try:
                line = answer(question, text, roster, self.report.game.kind == FIVE_HUNDRED)
            except Mistyped:
                has_keyword = looks_written or text.split()[0].title() in HAND_LINES
                if _names_a_player(written, roster) or (isinstance(written, Mistyped) and not has_keyword):
                    raise
            else:
                self.piping_a_record = False
                return self._add(line, extends=True)
        if isinstance(written, Mistyped):
            raise written
        entry = self._add(written, into_last=self._belongs_to_last(written, text))
        self.piping_a_record |= begins
        return entry

    def _belongs_to_last(self, line: Line, text: str) -> bool:
        """Whether a line typed after the end of a hand is about that hand, and not the next."""
        hands = self.report.game.hands
        if not hands or line.keyword not in HAND_LINES or line.keyword in _AFTERTHOUGHTS or open_hand(self.report):
            return bool(hands)
        present = [_ORDER.index(other.keyword) for other in hands[-1].lines if other.keyword in HAND_LINES]
        if self._copying:
            return _ORDER.index(line.keyword) not in present or HAND_LINES[line.keyword].once != "hand"
        last = self.report.hands[-1] if self.report.hands else None
        if (
            ":" in text
            and last
            and any(found.code in _SCORE_ERRORS for found in last.findings)
            and hands[-1].first(line.keyword)
        ):
            raise Mistyped(f"hand {last.number} has a {line.keyword} line already; undo takes it back")
        follows = _ORDER.index(line.keyword) > max([_ORDER.index("Trick"), *present])
        return follows and (":" in text or line.keyword == "Total") and not hands[-1].first("Misdeal")

    def _with_new_hand(self) -> list[str]:
        return [*self.notebook.rows, "", f"Hand {next_number(self.report)}"]

    def _rows_with(self, line: Line, into_last: bool, extends: bool) -> list[str]:
        rows, hand = list(self.notebook.rows), open_hand(self.report)
        record = self.report.game.hands[-1] if self.report.game.hands else None
        last = record.lines[-1] if record else None
        if line.keyword in ("Game", "Hand") or (line.keyword == "Final" and not self.report.game.footer):
            return [*rows, *[""] * bool(rows and rows[-1].strip()), line_text(line)]
        game, name = self.report.game, (line.name or "").title()
        if name in USUAL_TAGS and game.hands and not self.piping_a_record and name not in game.tags:
            return edited(rows, [Edit(game.header[-1], (game.header[-1], line))])
        # A count that did not settle the hand is put right by giving it again.
        if hand and line.keyword in ("Tricks", "Points") and (old := hand.record.first(line.keyword)):
            return edited(rows, [Edit(old, (line,))])
        if not hand and not into_last and (line.keyword in HAND_LINES or (extends and line.keyword == "Remark")):
            return [*self._with_new_hand(), line_text(line)]
        if hand and line.keyword in ("Trick", "Remark") and (named := named_leader(hand)) and (extends or line.items):
            del rows[named[0].at.line - 1]
        elif hand and extends and line.keyword == "Trick" and hand.end and hand.end.trick:
            return _replaced(rows, hand.tricks[-1].line, hand.tricks[-1].line.items + line.items)
        elif hand and extends and last and line.keyword == last.keyword == "Bids" and len(last.items) < len(hand.names):
            return _replaced(rows, last, last.items + line.items)
        elif line.keyword == "Comment" and last and last.items and not self._copying and not self.report.game.footer:
            noted = last.items[-1]._replace(comments=last.items[-1].comments + line.comments)
            return _replaced(rows, last, (*last.items[:-1], noted))
        return rows + line_text(line).split("\n")

    def _add(self, line: Line, into_last: bool = False, extends: bool = False) -> Entry:
        before = self.report
        rows = self._rows_with(line, into_last, extends)
        after = self.notebook.replayed(rows)
        new = _new_findings(before if line.keyword != "Game" else Report(after.game), after)
        refusals = [found for found in new if found.code in _REFUSED]
        if after.game.kind is None and line.keyword not in ("Game", *HAND_LINES):
            refusals = []  # tags and remarks may come before the Game line
        elif after.game.kind is None and line.keyword != "Game":
            raise Mistyped("say first which game this is: hearts or 500")
        if refusals:
            raise Mistyped(_refusal(refusals[0]))
        self.notebook.save(rows, after)

        hand = after.hands[-1] if after.hands and after.hands[-1].record is after.game.hands[-1] else None
        if line.keyword == "Game" or len(after.game.hands) != len(before.game.hands):
            self._copying, self._new_game = line.keyword == "Hand", False
        was_over = len(after.game.hands) == len(before.game.hands) and not open_hand(before)
        ended = hand is not None and not open_hand(after) and not (was_over and before.hands[-1].score == hand.score)
        if ended or line.keyword in ("Game", "Misdeal"):
            self._asked_for, self._skipped = set(), set()
        told = [found for found in new if found.code in _OPEN_TO_ALL or not open_hand(after)]
        if ended and hand and not was_over:
            told = [found for found in hand.findings if found.code not in _OPEN_TO_ALL or found in told]
        game_over = after.progress.over and not open_hand(after)
        ended_game = game_over and (ended or questions.game_is_open(before))
        return Entry(line, tuple(told if after.game.kind else ()), hand, ended, ended_game)


def _names_a_player(written: Line | Mistyped, roster: Roster) -> bool:
    """Whether what reads as a tag is a mistyped "bob: cards"."""
    name = folded(written.name or "") if isinstance(written, Line) and written.keyword == "Tag" else None
    return bool(name) and any(folded(player).startswith(name or "") for player in roster.names)


def _replaced(rows: list[str], line: Line, items: tuple[Item, ...]) -> list[str]:
    return edited(rows, [Edit(line, (line._replace(items=items),))])


def _new_findings(before: Report, after: Report) -> list[Finding]:
    known = Counter((found.code, found.hand, found.message) for found in before.findings)
    new = []
    for found in after.findings:
        known[found.code, found.hand, found.message] -= 1
        if known[found.code, found.hand, found.message] < 0:
            new.append(found)
    return new


def _refusal(found: Finding) -> str:
    if found.code == "duplicate-card" and found.evidence:
        return f"{found.message}: see {found.evidence.span.text.strip()}"
    # The help for an impossible card names cards that the scorer may not yet see.
    return found.message if found.code in IMPOSSIBLE else f"{found.message}; {found.help}"
