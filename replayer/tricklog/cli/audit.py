from collections import Counter
from functools import partial
from typing import NamedTuple

from tricklog.audit.audit import audit
from tricklog.cli import options
from tricklog.cli.batch import Batch
from tricklog.cli.console import FAULTY, SOUND, WRONG_CALL, show
from tricklog.record.lines import Game
from tricklog.replay.game import replay
from tricklog.views.as_json import line
from tricklog.views.audit import audit_data, audit_rows, summary_rows
from tricklog.views.findings import file_rows
from tricklog.views.text import in_colour, rendered


class _Audited(NamedTuple):
    heading: str
    text: str
    verdict: str
    hands: int
    differing: int
    has_error: bool
    winners: list[str]


def run(
    paths: options.Paths,
    as_json: options.AsJson = False,
    jobs: options.Jobs = None,
    rules: options.Rules = "",
    kind: options.Kind = None,
    numbers: options.Numbers = None,
) -> int:
    """Settle a disputed score: what is wrong, why, and what follows.

    It never edits a record.
    """
    batch = Batch(paths, options.reading(rules, kind, numbers), partial(_audit, rules, as_json, in_colour()), jobs)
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


def _audit(rules: str, as_json: bool, colour: bool, game: Game) -> _Audited:
    found = audit(replay(game, rules))
    heading = "" if as_json else rendered(file_rows(game), colour)
    text = line(audit_data(found)) if as_json else rendered(audit_rows(found), colour)
    differing = sum(own.differs for own in found.hands)
    sure = next(iter(found.results)) if found.results and len(found.results) == 1 else ()
    winners = [name for side in sure for name in found.report.sides[side]]
    return _Audited(heading, text, found.verdict, len(found.hands), differing, found.report.has_error, winners)
