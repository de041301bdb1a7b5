"""What must hold for any input. `python -m tests.formats.fuzz` runs it under atheris."""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path


def check_text(text):
    """Whatever reads also writes, reads back the same, and gives the same report, as notation and as JSON."""
    import tricklog
    from tests.helpers import outline
    from tricklog.formats.json_record.read import split_lines
    from tricklog.store.outputs import record_text
    from tricklog.store.tidy import tidy

    games = tricklog.loads(text)
    if any(game.refusal for game in games):
        return
    tidied = list(map(tidy, games))
    written = "".join(record_text(tidied, ".tgn"))
    again = tricklog.loads(written)
    assert "".join(record_text(map(tidy, again), ".tgn")) == written
    assert [outline(tricklog.replay(game)) for game in again] == [outline(tricklog.replay(game)) for game in games]
    assert [game.parse() for game in split_lines(record_text(again, ".jsonl"), "")] == again


def check_file(data, extension):
    """Any bytes give games or a FileError, and every view can show the games."""
    import tricklog
    from tricklog.audit.audit import audit
    from tricklog.replay.game import replay
    from tricklog.replay.sight import seen_from
    from tricklog.views.terminal.audit import audit_rows
    from tricklog.views.terminal.findings import finding_rows
    from tricklog.views.terminal.review import review
    from tricklog.views.terminal.text import rendered

    with tempfile.TemporaryDirectory() as folder, suppress(tricklog.FileError):
        path = Path(folder, "input" + extension)
        path.write_bytes(data)
        for report in map(replay, tricklog.read(path)):
            assert rendered(review(seen_from(report, 1)), colour=False)
            findings = [row for found in report.findings for row in finding_rows(found, "")]
            assert "\x1b" not in rendered([*findings, *review(report), *audit_rows(audit(report))], colour=False)


def one_input(data):
    text = data.decode(errors="replace")
    extension = (
        ".json" if text.startswith('{"') else ".ptn" if text.startswith("%") else ".tgn" if "Game:" in text else ".csv"
    )
    check_file(data, extension)
    if extension == ".tgn":
        check_text(text)


if __name__ == "__main__":
    import atheris

    with atheris.instrument_imports(include=["tricklog"], exclude=["tricklog.solver"]):
        import tricklog.views.terminal.review  # noqa: F401

    from tests.formats.seeds import SEEDS

    with tempfile.TemporaryDirectory() as seeds:
        for index, (_, text) in enumerate(SEEDS):
            Path(seeds, str(index)).write_text(text, "utf-8")
        atheris.Setup([*sys.argv, "-timeout=60", "-max_len=3000", seeds], one_input)
        atheris.Fuzz()
