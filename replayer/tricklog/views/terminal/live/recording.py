"""What the recorder says back."""

from collections.abc import Iterable, Iterator

from tricklog.engine.hearts.hand import direction
from tricklog.record.cards import Face
from tricklog.record.findings import IMPOSSIBLE, Finding
from tricklog.record.keywords import HAND_LINES
from tricklog.record.lines import Line
from tricklog.record.words import counted
from tricklog.replaying.report import HandReport, Report
from tricklog.store.corrections import booked
from tricklog.table.questions import Question
from tricklog.table.recorder import Accepted
from tricklog.table.shorthand import Mistyped, Refused
from tricklog.views.terminal.findings import finding_note
from tricklog.views.terminal.text import Row, wrapped
from tricklog.views.words import story
from tricklog.views.words.findings import with_help, worded
from tricklog.views.words.scores import named, result_words, score_words

HELP = {
    "4dj2k": "cards: a bare rank follows the suit led, t is ten, * the joker (*h names hearts), x a card not seen",
    "?": "the rest of this trick was missed",
    "bob: 5s8k3": "Bob led, whoever was due to",
    "deal": "enter the full deal of this hand, as in asq4 khj2; Enter skips a line",
    "bids": "enter the auction call by call",
    "tricks 8": "finish the hand from the count; also points 0 13 5 8, or score 300 20",
    "4 17 0 5": "at a hand's first prompt, its score; in Hearts, also moon bob",
    "sheet": "show the score sheet",
    "hand 2": "open an earlier hand, to correct it or rule on it",
    "{text}": "a comment on the last card",
    "undo": "take back the last entry; repeat it to go further",
    "check": "show this hand's findings now, revokes included",
    "next": "leave this hand as it is, and begin the next",
    "final": "end the game here, by time or agreement",
    "new": "begin another game",
    "quit": "stop; all is saved already",
    "Penalty Bob: 50": "any line of the notation, at any prompt",
}
_PROMPTS = {
    "Deal": "{player} was dealt> ",
    "Kitty": "Kitty> ",
    "Dealer": "Who dealt? ",
    "Bids": "{player} calls> ",
    "Contract": "Contract, as in ann 8h? ",
    "Discard": "{declarer} discards> ",
    "Call": "{declarer} calls for a partner, as in kd, or none> ",
    "Partner": "Who was {declarer}'s partner, or none? ",
    "Joker": "Suit named for the joker, if any? ",
    "Jack": "Who took J♦? ",
    "Moon": "A moon: add or subtract? ",
    "Correction": "Correction> ",
}
_WHY = {
    "Dealer": "The bidding begins on the dealer's left, and the dealer is not known yet.",
    "Partner": "What is recorded does not show who held the card that was called.",
    "Joker": "The bidder may name the joker's suit before play. If none was named, go straight on.",
    "Jack": "J♦ scores at this table, and what is recorded does not show who took it.",
    "Moon": "At this table the shooter chooses: the moon goes to each of the others, or comes off.",
    "Points": "The cards recorded do not show who took every point.",
    "Tricks": "What is recorded does not show how many tricks each side took.",
    "Score": "What is recorded does not settle the score.",
    "Correction": "Type the right score, or a line such as tricks 8, revoke bob or ruling 0 30. Enter goes back.",
}


def help_rows() -> Iterator[Row]:
    for example, meaning in HELP.items():
        yield from wrapped(meaning, first="  " + example.ljust(17))


def prompt(question: Question, hand: HandReport | None) -> str:
    offer, position = f" [{question.offer}]" if question.offer else "", question.position
    if hand is None:
        return {"Game": "Game, hearts or 500", "Players": "Players, clockwise"}.get(
            question.wants, "Rules"
        ) + f"{offer}? "
    declarer = hand.name(hand.declared and hand.declared.declarer)
    match question.wants:
        case "Trick" if position:
            return (
                f"{position.number} {''.join(f'{face.shown} ' for face in position.trick)}{hand.name(position.turn)}> "
            )
        case "Leader" if position and position.number == 1 and Face(position.play.opening).known:
            return f"Who has {Face(position.play.opening).shown}? "
        case "Leader":
            return f"{position.number if position else 1} Who led? "
        case "Pass":
            way = f"to {question.to}" if question.to else direction(hand.rules, hand.number).replace("-", " ")
            return f"{question.player} passes {way}> "
    sides = ", ".join(map(hand.side_name, range(hand.rules.seating.sides)))
    return _PROMPTS.get(question.wants, "{wants} of {sides}? ").format(
        sides=sides, declarer=declarer, **question._asdict()
    )


def why_rows(question: Question) -> list[Row]:
    """Why something unusual is asked."""
    lost_lead = question.wants == "Leader" and question.position and question.position.number > 1
    why = "The cards recorded do not show who won the last trick." if lost_lead else _WHY.get(question.wants)
    return wrapped(why, "dim") if why else []


def correction_rows(before: HandReport, after: Report, line: Line) -> Iterator[Row]:
    hand = after.entries[before.ledger.place].hand
    if hand is None:
        yield from wrapped(f"Hand {before.number} is now a misdeal.", "bold")
    else:
        was, now = (named(hand, row) if row else "no score" for row in (booked(before), hand.score))
        verb = "is ruled" if line.keyword == "Ruling" else "is corrected"
        yield from wrapped(f"Hand {hand.number} {verb}: {now}." + (f" It was {was}." if was != now else ""), "bold")
        yield from finding_rows(found for found in hand.findings if found.severity == "error")
    yield from wrapped(f"Saved. {result_words(after)}", "bold")


def refusal(error: Mistyped) -> str:
    if not isinstance(error, Refused):
        return str(error)
    found = worded(error.finding)
    if found.code == "duplicate-card" and found.evidence:
        return f"{found.message}: see {found.evidence[0].text.strip()}"
    # The help for an impossible card names cards that the scorer may not yet see.
    return found.message if found.code in IMPOSSIBLE else with_help(error.finding)


def finding_rows(findings: Iterable[Finding]) -> Iterator[Row]:
    return (row for found in findings for row in finding_note(found, "  "))


def entry_rows(entry: Accepted, report: Report) -> Iterator[Row]:
    line, hand = entry.line, entry.hand
    if line and entry.corrected:
        yield from correction_rows(entry.corrected, report, line)
        return
    if line and hand and line.keyword == "Trick" and line.items and hand.tricks:
        trick = hand.tricks[-1]
        cards = [face.shown for face in trick.line.faces]
        taken = "" if trick.winner is None else f"   {hand.names[trick.winner]} takes it"
        yield [("  " + ("missed" if set(cards) == {"xx"} else " ".join(cards)), "bold"), (taken, "")]
    elif line and line.keyword in ("Deal", "Kitty", "Pass", "Discard"):
        yield from wrapped(" ".join(face.shown for face in line.faces), "bold", "  ")
    elif line and hand and line.keyword in ("Bids", "Contract") and not entry.ended_hand:
        decided = not any(gap.phase == "bid" for gap in hand.waiting)
        yield from wrapped(story.contract_words(hand), "bold", "  ") if decided else ()
    elif (
        line and hand and not entry.ended_hand and line.keyword in (*HAND_LINES, "Comment") and line.keyword != "Trick"
    ):
        yield from wrapped(f"added to hand {hand.number}", "dim", "  ")
    yield from finding_rows(entry.findings)
    if hand and entry.ended_hand:
        yield from wrapped(" ".join(score_words(hand)))
        found = counted(len(hand.findings), "finding") if hand.findings else "No findings"
        yield from wrapped(f"Saved. {found}. Totals: {named(hand, report.totals)}.", "bold")
    if entry.ended_game:
        yield from wrapped(f"Game over. {result_words(report)}", "bold green")
