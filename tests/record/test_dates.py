from datetime import date

import pytest

from tricklog.record.dates import readings


@pytest.mark.parametrize(
    "text",
    ["2026-12-17", "2026.12.17", "17/12/2026", "12/17/26", "17 December 2026", "Thu, Dec 17th, 2026 19:30", "20261217"],
)
def test_usual_spellings(text):
    assert readings(text) == [date(2026, 12, 17)]


def test_ambiguous_and_impossible_dates():
    assert readings("03/04/2026") == readings("3.4.26") == [date(2026, 3, 4), date(2026, 4, 3)]
    assert readings("04/04/2026") == [date(2026, 4, 4)]
    assert readings("31/02/2026") == readings("last Thursday") == []
