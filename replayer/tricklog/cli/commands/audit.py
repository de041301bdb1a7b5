from collections import Counter
from functools import partial
from typing import NamedTuple

from tricklog.audit.audit import Audit, audit
from tricklog.cli import options
from tricklog.cli.batch import Batch
from tricklog.cli.console import FAULTY, SOUND, WRONG_CALL, show
from tricklog.replaying.report import Report
from tricklog.store.inputs import Reading
from tricklog.views.data.reports import audit_data, line
from tricklog.views.terminal.audit import audit_rows, summary_rows
from tricklog.views.terminal.findings import file_rows
from tricklog.views.terminal.text import in_colour, rendered


class _Audited(NamedTuple):
    """What a worker sends back for one game."""

    heading: str  # the same for every game of a file
    text: str
    verdict: str
    hands: int
    differing: int
    has_error: bool
    winners: list[str]


@options.with_reading
def run(reading: Reading, paths: options.Paths, as_json: options.AsJson = False, jobs: options.Jobs = None) -> int:
    """Settle a disputed score: what is wrong, why, and what follows.

    It never edits a record.
    """
    batch = Batch(paths, reading, partial(_audit, as_json, in_colour()), jobs)
    verdicts: Counter[str] = Counter()
    wins: Counter[str] = Counter()
    hands = differing = 0
    faulty = False
    heading = ""
    for game in batch:
        batch.write(game.text if game.heading == heading else game.heading + game.text)
        verdicts[game.verdict] += 1
        heading = game.heading
        hands += game.hands
        differing += game.differing
        wins.update(game.winners)
        faulty |= game.has_error
    if verdicts.total() > 1 and not as_json:
        show(summary_rows(verdicts, hands, differing, wins))
    if batch.incomplete:
        return WRONG_CALL
    return FAULTY if faulty else SOUND


def _audit(as_json: bool, colour: bool, report: Report) -> _Audited:
    audited = audit(report)
    return _Audited(
        heading="" if as_json else rendered(file_rows(report.game), colour),
        text=line(audit_data(audited)) if as_json else rendered(audit_rows(audited), colour),
        verdict=audited.verdict,
        hands=len(audited.hands),
        differing=sum(hand.differs for hand in audited.hands),
        has_error=audited.report.has_error,
        winners=_sure_winners(audited),
    )


def _sure_winners(audited: Audit) -> list[str]:
    """The players who have won however the doubts are settled; none, if that could change the result."""
    if not audited.results or len(audited.results) > 1 or audited.rests_on_a_claim:
        return []
    (sides,) = audited.results
    return [name for side in sides for name in audited.report.sides[side]]
