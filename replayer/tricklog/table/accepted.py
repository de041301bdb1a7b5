"""What an entry at the keyboard did, so that the scorer can be told."""

from dataclasses import dataclass

from tricklog.record.findings import Finding
from tricklog.replaying.report import HandReport
from tricklog.replaying.sight import is_open_to_all
from tricklog.table.checks import finding_key
from tricklog.table.commands import Command, SetUp, WriteLine
from tricklog.table.draft import Draft
from tricklog.table.placing import findings_of_step
from tricklog.table.prompt import game_is_open


@dataclass(frozen=True, kw_only=True)
class Accepted:
    command: Command | None = None  # None if there is nothing to tell
    findings: tuple[Finding, ...] = ()
    hand: HandReport | None = None  # the hand that it went into
    ended_hand: bool = False
    ended_game: bool = False
    corrected: HandReport | None = None  # an earlier hand that it changed, as it was


def accepted(command: Command, before: Draft, after: Draft) -> Accepted:
    findings = findings_of_step(before, after, begins_a_game(command))
    hand = after.report.entries[-1].hand if after.report.entries else None
    if after.open_hand:
        # The scorer may be playing, so whatever rests on hidden cards waits for the end of the hand.
        return Accepted(command=command, findings=tuple(filter(is_open_to_all, findings)), hand=hand)
    ended_hand = False
    if hand and (before.open_hand or changes_hand_count(before, after)):
        findings = _not_yet_told(hand, findings)
        ended_hand = True
    elif hand:
        ended_hand = before.report.hands[-1].score != hand.score
    return Accepted(
        command=command,
        findings=tuple(findings),
        hand=hand,
        ended_hand=ended_hand,
        ended_game=after.report.progress.over and (ended_hand or game_is_open(before)),
    )


def begins_a_game(command: Command) -> bool:
    return isinstance(command, SetUp | WriteLine) and command.line.keyword == "Game"


def changes_hand_count(before: Draft, after: Draft) -> bool:
    return len(after.report.game.hands) != len(before.report.game.hands)


def _not_yet_told(hand: HandReport, new: list[Finding]) -> list[Finding]:
    """At the end of a hand: the new findings, and those that were held back during play."""
    new_keys = set(map(finding_key, new))
    return [finding for finding in hand.findings if not is_open_to_all(finding) or finding_key(finding) in new_keys]
