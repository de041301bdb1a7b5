from collections import Counter
from functools import partial
from typing import NamedTuple

from tricklog.audit.audit import audit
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
    heading: str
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
    faulty, heading = False, ""
    for game in batch:
        batch.write(game.text if game.heading == heading else game.heading + game.text)
        verdicts[game.verdict] += 1
        heading, hands, differing = game.heading, hands + game.hands, differing + game.differing
        wins.update(game.winners)
        faulty |= game.has_error
    if verdicts.total() > 1 and not as_json:
        show(summary_rows(verdicts, hands, differing, wins))
    return WRONG_CALL if batch.incomplete else FAULTY if faulty else SOUND


def _audit(as_json: bool, colour: bool, report: Report) -> _Audited:
    found = audit(report)
    heading = "" if as_json else rendered(file_rows(report.game), colour)
    text = line(audit_data(found)) if as_json else rendered(audit_rows(found), colour)
    differing = sum(own.differs for own in found.hands)
    sure = next(iter(found.results)) if found.results and len(found.results) == 1 and not found.rests_on_a_claim else ()
    winners = [name for side in sure for name in found.report.sides[side]]
    return _Audited(heading, text, found.verdict, len(found.hands), differing, found.report.has_error, winners)
