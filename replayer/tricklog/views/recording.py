"""What the recorder says back."""

from collections.abc import Iterable, Iterator

from tricklog.live.recorder import Entry
from tricklog.record.findings import Finding
from tricklog.record.keywords import HAND_LINES
from tricklog.record.words import counted
from tricklog.replay.report import HandReport, Report
from tricklog.views import story
from tricklog.views.scoring_words import result_words, score_words
from tricklog.views.text import Row, padded, wrapped
from tricklog.views.trick_table import finding_note

HELP = {
    "4dj2k": "cards: a bare rank follows the suit led, t is ten, * the joker (*h names hearts), x a card not seen",
    "?": "the rest of this trick was missed",
    "bob: 5s8k3": "Bob led, whoever was due to",
    "deal": "enter the full deal of this hand, as in asq4 khj2; Enter skips a line",
    "bids": "enter the auction call by call",
    "tricks 8": "finish the hand from the count; also points 0 13 5 8, or score 300 20",
    "{text}": "a comment on the last card",
    "undo": "take back the last entry; repeat it to go further",
    "check": "show this hand's findings now, revokes included",
    "next": "leave this hand as it is, and begin the next",
    "final": "end the game here, by time or agreement",
    "new": "begin another game",
    "quit": "stop; all is saved already",
    "Penalty Bob: 50": "any line of the notation, at any prompt",
}


def help_rows() -> Iterator[Row]:
    for example, meaning in HELP.items():
        yield from wrapped(meaning, first="  " + padded(example, 17))


def finding_rows(findings: Iterable[Finding]) -> Iterator[Row]:
    for found in findings:
        where = f" at trick {found.trick}" if found.trick else ""
        yield from finding_note(found._replace(message=found.message + where), "  ")


def _named(hand: HandReport, numbers: tuple[int, ...]) -> str:
    return ", ".join(f"{hand.side_name(side)} {number}" for side, number in enumerate(numbers))


def entry_rows(entry: Entry, report: Report) -> Iterator[Row]:
    line, hand = entry.line, entry.hand
    if line and hand and line.keyword == "Trick" and hand.tricks:
        trick = hand.tricks[-1]
        cards = [face.shown for face in trick.line.faces]
        taken = "" if trick.winner is None else f"   {hand.names[trick.winner]} takes it"
        yield [("  " + ("missed" if set(cards) == {"xx"} else " ".join(cards)), "bold"), (taken, "")]
    elif line and line.keyword in ("Deal", "Kitty", "Pass", "Discard"):
        yield from wrapped(" ".join(face.shown for face in line.faces), "bold", "  ")
    elif line and hand and line.keyword in ("Bids", "Contract"):
        decided = line.keyword == "Contract" or (hand.auction and hand.auction.turn is None)
        yield from wrapped(story.contract_words(hand), "bold", "  ") if decided else ()
    elif line and hand and not entry.ended_hand and line.keyword in (*HAND_LINES, "Comment"):
        yield from wrapped(f"added to hand {hand.number}", "dim", "  ")
    yield from finding_rows(entry.findings)
    if hand and entry.ended_hand:
        yield from wrapped(" ".join(score_words(report, hand)))
        found = counted(len(hand.findings), "finding") if hand.findings else "No findings"
        yield from wrapped(f"Saved. {found}. Totals: {_named(hand, report.totals)}.", "bold")
    if entry.ended_game:
        yield from wrapped(f"Game over. {result_words(report)}", "bold green")
