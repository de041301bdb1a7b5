"""What a game wants next."""

from dataclasses import dataclass

from tricklog.engine.seating import Seats
from tricklog.record.players import Seat
from tricklog.replaying.report import HandReport, Ledger, Report
from tricklog.replaying.scores.totals import barred
from tricklog.table.draft import Draft, number_after
from tricklog.table.questions import Question, hand_question, setup_question


@dataclass(frozen=True, kw_only=True)
class NextHand:
    number: int
    dealer: Seat
    barred: Seats  # out of the bidding for good
    is_begun: bool  # its cards are being entered one by one


@dataclass(frozen=True)
class Prompt:
    """Each part is worked out only when it is read, since a phone that sums up whole hands needs only the first."""

    draft: Draft

    @property
    def next_hand(self) -> NextHand | None:
        """None if no hand is to come."""
        number = next_hand(self.draft)
        if number is None:
            return None
        ledger = ledger_at(self.draft.report, len(self.draft.report.entries))
        in_play = self.draft.hand_in_play
        dealer = in_play.dealer if in_play else ledger.dealer
        if dealer is None:
            dealer = (number - 1) % ledger.rules.players
        return NextHand(number=number, dealer=dealer, barred=barred(ledger), is_begun=in_play is not None)

    @property
    def hand(self) -> HandReport:
        """The hand that the question is about: the open one, or else the next, still empty."""
        return self.draft.in_a_hand.report.hands[-1]

    @property
    def question(self) -> Question:
        """For somebody who enters the game a step at a time."""
        game = self.draft.report.game
        if not game_is_open(self.draft) or self.hand.state is None:
            return self.new_game_question
        if game.hands or (game.first("Players") and game.first("Rules")):
            return hand_question(self.hand)
        return setup_question(game, self.draft.game_before())

    @property
    def new_game_question(self) -> Question:
        return Question("Game", offer=self.draft.report.game.title or "")


def prompt(draft: Draft) -> Prompt:
    return Prompt(draft)


def game_is_open(draft: Draft) -> bool:
    report = draft.report
    return report.rules is not None and (draft.open_hand is not None or not report.progress.over)


def next_hand(draft: Draft) -> int | None:
    """The number of the hand that is in play, or else of the next. None if there is to be no more."""
    report = draft.report
    if in_play := draft.hand_in_play:
        return in_play.number
    if report.rules is None or report.progress.over or report.game.footer:
        return None
    hands = report.game.hands
    has_had_its_last = hands and not hands[-1].first("Misdeal") and report.rules.is_last(hands[-1].number)
    if has_had_its_last and not report.progress.playing_on:
        return None
    return number_after(report.game)


def ledger_at(report: Report, place: int) -> Ledger:
    """What the game brings to the hand in this place."""
    assert report.opening
    return report.entries[place - 1].ledger if place else report.opening
