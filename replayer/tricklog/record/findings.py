"""What can be wrong with a record. Each code is declared here, once."""

from typing import NamedTuple


class Span(NamedTuple):
    """A stretch of one source line. `place` names it where a line number would not: cell C5."""

    line: int
    column: int
    width: int
    text: str
    place: str | None = None


class Evidence(NamedTuple):
    span: Span
    label: str


class Finding(NamedTuple):
    """One thing that is wrong with a record, and where."""

    code: str
    severity: str
    message: str
    span: Span
    hand: int | None = None
    trick: int | None = None
    player: str | None = None
    label: str = ""
    evidence: Evidence | None = None
    help: str | None = None

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def column(self) -> int:
        return self.span.column


class Fault(Exception):
    """A finding after which a line, a hand or a game cannot be taken further."""

    def __init__(self, code: str, message: str, span: Span, help: str | None = None) -> None:
        super().__init__(message)
        self.finding = finding(code, message, span, help=help)


class Code(NamedTuple):
    severity: str
    meaning: str
    remedy: str
    # A mistake of bidding, passing or play, which a director's ruling settles.
    at_table: bool = False


def _at_table(meaning: str, severity: str = "error") -> Code:
    return Code(severity, meaning, "if the director settled it, add a Ruling line", at_table=True)


CODES = {
    "syntax": Code(
        "error",
        "A line cannot be read, has the wrong number of numbers, is said twice or has no place where it stands. "
        "Its hand is not replayed; in a header, its game.",
        "correct the line, or put # before it to keep it as a remark",
    ),
    "limit": Code("error", "The game is past one of the size limits, and is not read.", "split or shorten it"),
    "bad-rule": Code(
        "error",
        "An option does not exist, or does not fit the game or the number of players.",
        "tricklog rules lists the options",
    ),
    "unknown-player": Code("error", "A name fits no player, or several.", "use a name from the Players line"),
    "bad-players": Code(
        "error",
        "The game is not played by this number of players, or a name is there twice or cannot be used.",
        "list the players clockwise, with commas between them",
    ),
    "unknown-tag": Code(
        "warning",
        "A tag looks like a slip for a known tag or line. It is kept, and has no effect.",
        "correct the spelling, or choose a name that is less like a keyword",
    ),
    "ambiguous-date": Code(
        "warning",
        "A date can be read with the day or the month first.",
        "write year-month-day, as in 2026-04-03",
    ),
    "out-of-order": Code(
        "warning", "Hand or trick numbers do not follow on.", "correct the number, or add what is missing"
    ),
    "not-in-pack": Code("error", "A card is not in this game's pack, so the cards settle nothing.", "correct the card"),
    "duplicate-card": Code("error", "A card is there twice, so the cards settle nothing.", "correct one of the two"),
    "card-count": Code(
        "error",
        "A holding, pass, kitty, discard or trick has too many or too few cards, so the cards settle nothing.",
        "write xx for each card that is not known",
    ),
    "card-not-held": Code(
        "error",
        "A player passes, discards or plays a card that they did not hold, so the cards settle nothing.",
        "check the card, and the order of the cards in the line",
    ),
    "wrong-dealer": Code(
        "warning", "The deal did not move on by one seat. The written dealer stands.", "check who dealt"
    ),
    "wrong-pass": _at_table("Cards went to the wrong player, or were passed in a hold hand. The pass stands."),
    "bid-out-of-turn": _at_table("A player called out of turn, or bid after the end. The last bid stands."),
    "bid-too-low": _at_table("A bid does not outrank the one before it. The last bid stands."),
    "bid-not-allowed": _at_table("The rules have no such bid, or not at this point. The last bid stands."),
    "wrong-contract": _at_table("The Contract line is not what the bids give. The play follows the Contract line."),
    "wrong-leader": _at_table(
        "The written leader was not due to lead. Play goes on from them; the trick before goes to the card that won it."
    ),
    "revoke": _at_table("A player did not follow suit, and could have. The revoke option sets the penalty."),
    "wrong-first-lead": _at_table("A hand of Hearts did not open with the lowest club."),
    "first-trick-points": _at_table("A heart or Q♠ went on the first trick from a player who had another card."),
    "hearts-not-broken": _at_table("A heart was led before hearts were broken, by a player who had another lead."),
    "joker-misplayed": _at_table("The joker was led or named in a way that the rules forbid."),
    "queen-withheld": _at_table(
        "The holder of Q♠ did not play it at the first safe chance. It is an error under queen-rule=required.",
        "warning",
    ),
    "joker-unnamed": Code(
        "warning",
        "Without trumps, the joker was led before the last trick with no suit named. It obliges nobody.",
        "write the suit that was named, as in Jk=H",
    ),
    "bad-variation": Code(
        "warning",
        "A variation plays a card that is not held or not legal.",
        "correct the cards in the brackets",
    ),
    "bad-claim": Code(
        "warning",
        "A claim fails against best play by all. It is still scored as the table agreed it.",
        "if the director changed the result, add a Ruling line",
    ),
    "unfinished-hand": Code(
        "warning",
        "Nothing in the hand settles its score.",
        "add the rest of the play, the count or the score",
    ),
    "wrong-tricks": Code("error", "The Tricks line is not what the cards give.", "tricklog audit looks for the cause"),
    "wrong-points": Code(
        "error", "The Points or Jack line is not what the cards give.", "tricklog audit looks for the cause"
    ),
    "wrong-score": Code(
        "error",
        "The written score is not what the cards or the count give.",
        "tricklog audit looks for the cause",
    ),
    "impossible-score": Code(
        "error",
        "No hand under these rules can give the written count or score.",
        "tricklog audit shows the nearest hands that can",
    ),
    "wrong-total": Code(
        "error",
        "A total is not the last written total plus the scores since.",
        "tricklog audit shows both running totals",
    ),
    "wrong-winner": Code(
        "error",
        "The Winner line is not who won, or the game is not over.",
        "if the game was stopped by time or agreement, add a Final line",
    ),
    "played-after-end": Code(
        "warning",
        "The game was already over. This hand and later ones are checked but not counted.",
        "if the table played to another target, say so in Rules",
    ),
}


def finding(
    code: str,
    message: str,
    span: Span,
    *,
    trick: int | None = None,
    player: str | None = None,
    label: str = "",
    evidence: Evidence | None = None,
    help: str | None = None,
) -> Finding:
    known = CODES[code]
    return Finding(code, known.severity, message, span, None, trick, player, label, evidence, help or known.remedy)
