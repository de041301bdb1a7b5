"""The phone and the standings agree on what is in doubt."""

import pytest

from tests.helpers import record
from tricklog.events.results import game_result
from tricklog.store.inputs import Reading
from tricklog.table.draft import Draft
from tricklog.views.data.table import table_data

SEVEN = "Hand 1 | Contract Ann: 7H | Tricks: 8"


@pytest.mark.parametrize(
    ("lines", "in_doubt"),
    [
        (SEVEN, False),
        (f"{SEVEN} | Score: 200 30", False),  # the count gives 200 20, so the slip is simply corrected
        ("Hand 1 | Contract Ann: 7H | Score: 210 30", True),  # 7♥ cannot score 210, and there is no count
        (f"{SEVEN} | Revoke: Bob", True),
        (f"{SEVEN} | Revoke: Bob | Ruling: 200 0", False),
    ],
)
def test_a_hand_is_in_doubt_for_both_or_for_neither(lines, in_doubt):
    draft = Draft.of("", Reading(), record("500", lines).splitlines())
    [hand] = table_data(draft, for_director=True)["hands"]
    assert (hand["in_doubt"], game_result(draft.report).unsettled) == (in_doubt, in_doubt)
