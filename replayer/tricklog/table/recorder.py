"""The recorder: it takes what the scorer types, refuses what cannot have happened, and saves the rest."""

import re
from collections import Counter
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

from tricklog.record.findings import IMPOSSIBLE, Fault, Finding
from tricklog.record.keywords import HAND_LINES, RANK
from tricklog.record.lines import Line, made
from tricklog.record.words import folded, listed
from tricklog.replaying.report import HandReport, Report
from tricklog.replaying.sight import is_open_to_all
from tricklog.store.corrections import corrected
from tricklog.store.outputs import edited
from tricklog.table.answers import correction, hand_answer, names_no_suit, notation, setup_answer
from tricklog.table.draft import Draft
from tricklog.table.endings import closing_totals
from tricklog.table.notebook import Pad
from tricklog.table.questions import CLOSED, OPTIONAL, Question, game_is_open, hand_questions, open_hand, setup_question
from tricklog.table.shorthand import Mistyped, Refused, looks_like_cards

_REFUSED = ("syntax", "limit", "bad-rule", "bad-players", "unknown-player", *IMPOSSIBLE)
_AFTERTHOUGHTS = ("Revoke", "Jack", "Moon", "Penalty", "Ruling")
_SCORE_ERRORS = ("wrong-score", "wrong-total", "wrong-tricks", "wrong-points", "impossible-score")
Paper = TypeVar("Paper", bound=Pad)
_BEGINNINGS = ("Game", "Players", "Rules", "Hand")


class Accepted(NamedTuple):
    """What one accepted entry did."""

    line: Line | None = None
    findings: tuple[Finding, ...] = ()
    hand: HandReport | None = None  # the hand that it went into
    ended_hand: bool = False
    ended_game: bool = False
    corrected: HandReport | None = None  # an earlier hand that it changed, as it was


class Recorder(Generic[Paper]):
    def __init__(self, notebook: Paper, at_keyboard: bool = True) -> None:
        self.notebook = notebook
        self.at_keyboard = at_keyboard
        self._new_game = False
        # A hand begun with its own Hand line is being copied from a record, and takes all lines up to the next.
        self._copying = False
        self.piping_a_record = False
        self.opened: HandReport | None = None  # an earlier hand, which the next entry corrects

    @property
    def report(self) -> Report:
        return self.notebook.draft.report

    def hand(self) -> HandReport:
        """The hand in progress, or else the next one, still empty."""
        return self.opened or self.notebook.draft.in_a_hand.report.hands[-1]

    def question(self) -> Question:
        game = self.report.game
        if self.opened:
            return Question("Correction")
        if self._new_game or not game_is_open(self.report) or self.hand().state is None:
            return Question("Game", offer=game.title or "")
        if not (game.hands or (game.first("Players") and game.first("Rules"))):
            return setup_question(game, self.notebook.draft.game_before())
        return next(hand_questions(self.hand()))

    def enter(self, text: str) -> Accepted:
        """Take one entry. Raises Mistyped if it is refused, and then nothing has changed."""
        question, word, draft = self.question(), text.lower(), self.notebook.draft
        if earlier := self._earlier_hand(text):
            self.opened = None if earlier is draft.open_hand else earlier
        elif self.opened:
            return self._correct(self.opened, text)
        elif word == "new":
            self._new_game = True
        elif word in ("deal", "bids") and not question.is_setup:
            self._save(made("Cue", word), draft.in_a_hand.plus(made("Cue", word)))
        elif word == "next" and not question.is_setup:
            if not draft.open_hand:
                raise Mistyped("this hand has nothing in it yet, so there is no need to leave it")
            return self._save(CLOSED, draft.plus(CLOSED))
        elif word == "final" and not question.is_setup:
            return self._final(draft.without_cues())
        elif question.wants in OPTIONAL and (not text or (question.wants == "Joker" and names_no_suit(text))):
            self._save(question.skipped, draft.plus(question.skipped))
        elif text or question.offer:
            return self._take(question, text or question.offer)
        return Accepted()

    def take(self, line: Line) -> Accepted:
        """Take a line of the notation, whatever the question is."""
        return self._save(line, self._placed(line, in_full=True))

    def _final(self, draft: Draft) -> Accepted:
        report = draft.report
        totals = closing_totals(report)
        if totals is None:
            unscored = [hand.number for hand in report.hands if hand.score is None]
            why = f"the totals are not known, since hand {listed(unscored)} has no score"
            raise Mistyped(f"{why}; give it one, or type Final: and the totals")
        return self._save(made("Final", *totals), draft.plus(made("Final", *totals)))

    def _earlier_hand(self, text: str) -> HandReport | None:
        """The hand that "hand 2" names, if there is one. In a record that is piped in, Hand 2 always begins another."""
        named = re.fullmatch(r"hand *([0-9]{1,9})", text, re.I)
        if named is None or (self.piping_a_record and not self.at_keyboard and text[0] == "H"):
            return None
        return next((hand for hand in reversed(self.report.hands) if hand.number == int(named[1])), None)

    def _correct(self, hand: HandReport, text: str) -> Accepted:
        draft = self.notebook.draft
        if not text or not any(own is hand for own in draft.report.hands):
            self.opened = None
            if text:
                raise Mistyped("the record has changed since that hand was opened; open it again")
            return Accepted()
        line = correction(text, hand)
        try:
            draft = draft.with_rows(edited(draft.rows, corrected(draft.report, hand, line)[1]))
        except Fault as fault:
            raise Refused(fault.finding) from None
        check_change(self.report, draft.report)
        now = draft.report.entries[hand.ledger.place].hand
        if line.keyword == "Score" and now and now.basis in ("cards", "count") and now.score != now.written:
            source = "cards" if now.basis == "cards" else "count"
            raise Mistyped(
                f"that is not what the hand's {source} gave; correct the {source}, or type ruling and the score"
            )
        self.notebook.save(draft)
        self.opened = None
        return Accepted(line, corrected=hand)

    def _take(self, question: Question, text: str) -> Accepted:
        """The text is an answer if it can be, and else a line of the notation."""
        try:
            written: Line | Mistyped = notation(text, self.report.rules)
        except Mistyped as error:
            written = error
        looks_written = ":" in text or text[0] in "{#"
        begins = isinstance(written, Line) and written.keyword in _BEGINNINGS
        if not (question.is_setup and (looks_written or begins)):
            try:
                answered = self._answered(question, text)
            except Mistyped:
                has_keyword = looks_written or text.split()[0].title() in HAND_LINES
                if self._names_a_player(written) or (isinstance(written, Mistyped) and not has_keyword):
                    raise
            else:
                self.piping_a_record = False
                return self._save(*answered)
        if isinstance(written, Mistyped):
            raise written
        entry = self._save(written, self._placed(written, ":" in text))
        self.piping_a_record |= begins
        return entry

    def _answered(self, question: Question, text: str) -> tuple[Line, Draft]:
        if question.is_setup:
            line = setup_answer(question, text)
            return line, self.notebook.draft.without_cues().plus(line)
        # The joker's suit is seldom named, so the first cards may be typed straight away.
        if question.wants == "Joker" and len(text) > 1 and not text.isalpha():
            question = next(islice(hand_questions(self.hand()), 1, None))
        return hand_answer(question, text, self.notebook.draft.in_a_hand)

    def _names_a_player(self, written: Line | Mistyped) -> bool:
        """Whether what reads as a tag is a mistyped "bob: cards"."""
        if isinstance(written, Mistyped) or written.keyword != "Tag":
            return False
        name = folded(written.name or "")
        return looks_like_cards(written.text) or any(folded(player).startswith(name) for player in self.report.players)

    def _placed(self, line: Line, in_full: bool) -> Draft:
        draft = self.notebook.draft
        if line.keyword in ("Game", "Hand", "Final"):
            return draft.without_cues().plus(line)
        if line.keyword == "Tag" and not self.piping_a_record:
            return draft.with_tag(line)
        if line.keyword == "Comment" and not self._copying:
            return draft.with_comment(line)
        if line.keyword not in HAND_LINES or (not draft.open_hand and self._is_about_the_last_hand(line, in_full)):
            return draft.plus(line)
        if self.report.game.kind is None:
            raise Mistyped("say first which game this is: hearts or 500")
        return draft.in_a_hand.with_line(line)

    def _is_about_the_last_hand(self, line: Line, in_full: bool) -> bool:
        """For a line typed between hands. `in_full` is with its colon."""
        if not self.report.game.hands:
            return False
        record, last = self.report.game.hands[-1], self.report.entries[-1].hand if self.report.entries else None
        if line.keyword in _AFTERTHOUGHTS:
            return True
        if self._copying:
            return not record.first(line.keyword) or HAND_LINES[line.keyword].once != "hand"
        if in_full and last and record.first(line.keyword) and any(f.code in _SCORE_ERRORS for f in last.findings):
            raise Mistyped(f"hand {last.number} has a {line.keyword} line already; undo takes it back")
        follows = RANK[line.keyword] > max(RANK["Trick"], *(RANK.get(other.keyword, 0) for other in record.lines))
        return follows and (in_full or line.keyword == "Total") and not record.first("Misdeal")

    def _save(self, line: Line, draft: Draft) -> Accepted:
        before = self.report
        # Tags and remarks may come before the Game line, and there is nothing to judge until it comes.
        judged = draft.report.game.kind is not None or line.keyword == "Game"
        new = _new_findings([] if line.keyword == "Game" else before.findings, draft.report.findings) if judged else []
        _refuse(new)
        if not draft.open_hand or draft.open_hand.record.first("Trick"):
            draft = draft.without_cues()
        self.notebook.save(draft)
        if line.keyword == "Game" or len(draft.report.game.hands) != len(before.game.hands):
            self._copying, self._new_game = line.keyword == "Hand", False
        return _entry(line, before, draft.report, new)


def check_change(before: Report, after: Report) -> None:
    _refuse(_new_findings(before.findings, after.findings))


def _refuse(new: list[Finding]) -> None:
    if refused := next((found for found in new if found.code in _REFUSED), None):
        raise Refused(refused)


def _entry(line: Line, before: Report, after: Report, new: list[Finding]) -> Accepted:
    hand = after.entries[-1].hand if after.entries else None
    if open_hand(after):
        # The scorer may be playing, so whatever rests on hidden cards waits for the end of the hand.
        return Accepted(line, tuple(filter(is_open_to_all, new)), hand)
    was_open = open_hand(before) is not None or len(after.game.hands) != len(before.game.hands)
    if hand and was_open:
        new = [found for found in hand.findings if not is_open_to_all(found) or _key(found) in map(_key, new)]
    ended = hand is not None and (was_open or before.hands[-1].score != hand.score)
    return Accepted(line, tuple(new), hand, ended, after.progress.over and (ended or game_is_open(before)))


def _key(found: Finding) -> object:
    return found.hand, found.trick, found.player, repr(found.what)


def _new_findings(before: list[Finding], after: list[Finding]) -> list[Finding]:
    known, new = Counter(map(_key, before)), []
    for found in after:
        known[_key(found)] -= 1
        if known[_key(found)] < 0:
            new.append(found)
    return new
