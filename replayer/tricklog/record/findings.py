"""What is wrong with a record, as data. views/words has the sentences, and what each code means."""

from collections.abc import Mapping
from typing import NamedTuple


class Span(NamedTuple):
    """A stretch of one source line. `place` names it where a line number would not: cell C5."""

    line: int
    column: int
    width: int
    text: str
    place: str | None = None


class Fact(NamedTuple):
    """Something to be said, as data. views/words/findings.py has the sentence for each case."""

    case: str
    values: Mapping[str, object]

    def adding(self, **values: object) -> "Fact":
        return Fact(self.case, {**self.values, **values})


def fact(case: str, /, **values: object) -> Fact:
    return Fact(case, values)


class Evidence(NamedTuple):
    span: Span
    shows: Fact


class Finding(NamedTuple):
    """One thing that is wrong with a record, and where."""

    code: str
    severity: str
    what: Fact
    span: Span
    player: str | None = None
    hand: int | None = None
    trick: int | None = None
    ply: int | None = None  # which of the hand's cards it is about
    evidence: Evidence | None = None
    hint: Fact | None = None

    @property
    def line(self) -> int:
        return self.span.line


class Halt(Exception):
    """A finding after which a line, a hand or a game cannot be taken further."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding.what.values.get("text", finding.code))
        self.finding = finding


class Fault(Halt):
    """A slip in the text itself."""

    def __init__(self, code: str, message: str, span: Span, help: str | None = None) -> None:
        super().__init__(slip(code, message, span, help))


# Mistakes of bidding, passing or play, which a director's ruling settles.
AT_TABLE = (
    "wrong-pass", "bid-out-of-turn", "bid-too-low", "bid-not-allowed", "wrong-contract", "wrong-leader", "revoke",
    "wrong-first-lead", "first-trick-points", "hearts-not-broken", "joker-misplayed", "queen-withheld", "bad-call",
)  # fmt: skip
_WARNINGS = (
    "unknown-tag", "ambiguous-date", "out-of-order", "wrong-dealer", "queen-withheld", "joker-unnamed", "bad-variation",
    "bad-claim", "not-solved", "needs-ruling", "unfinished-hand", "played-after-end",
)  # fmt: skip
# A hand with one of these findings cannot have been played as written, so its cards prove nothing.
IMPOSSIBLE = ("not-in-pack", "duplicate-card", "card-count", "card-not-held")


def severity(code: str) -> str:
    return "warning" if code in _WARNINGS else "error"


def finding(what: Fact, span: Span, player: str | None = None, hint: Fact | None = None) -> Finding:
    """The fact's case begins with the finding's code, as in revoke/trumps."""
    code = what.case.partition("/")[0]
    return Finding(code, severity(code), what, span, player=player, hint=hint)


def slip(code: str, message: str, span: Span, help: str | None = None) -> Finding:
    """A finding about the text itself. It carries its own sentence, which every view shows as it is."""
    hint = fact("text", text=help) if help else None
    return Finding(code, severity(code), fact("text", text=message), span, hint=hint)
