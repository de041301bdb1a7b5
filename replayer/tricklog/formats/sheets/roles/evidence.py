"""What the numbers and headings of any layout give away. A group is the numbers of one game or hand."""

from collections.abc import Iterable, Sequence

from tricklog.formats.sheets.cells import in_tens
from tricklog.formats.sheets.headings import plain_meaning
from tricklog.formats.sheets.table import Doubt, LabelledTable
from tricklog.record.words import folded, listed, quoted

_MOON = 26
_OTHER_COUNTS = ("won", "wins", "win", "margin", "place", "position", "rank", "lost", "losses")


def are_in_tens(groups: list[list[int]]) -> bool:
    return in_tens([score for group in groups for score in group])


def are_hands_of_hearts(groups: list[list[int]]) -> bool:
    """A hand adds up to a moon at the most, and a whole game to more."""
    if are_in_tens(groups):
        return False
    return any(len(group) > 2 and sum(group) <= _MOON * (len(group) - 1) for group in groups)


def refuse_places(groups: Iterable[Sequence[int]]) -> None:
    ranked = [sorted(filter(None, group)) for group in groups]
    large_enough = [group for group in ranked if len(group) > 2]
    if large_enough and all(map(_are_places, large_enough)):
        raise Doubt("the numbers are finishing places, and tricklog ranks only by scores")


def _are_places(ascending: list[int]) -> bool:
    """As in 1, 2, 3, 4, or with a tie 1, 2, 2, 4."""
    return ascending[0] == 1 and all(value <= place for place, value in enumerate(ascending, 1))


def refuse_other_counts(table: LabelledTable) -> None:
    """For a table that has no scores: say so, if it counts something else."""
    counts = [
        heading
        for heading in table.heading.filled
        if plain_meaning(heading) and folded(heading).split()[0] in _OTHER_COUNTS
    ]
    if counts:
        what = listed(map(quoted, counts))
        raise Doubt(f"this sheet has {what} but no scores, and tricklog cannot rank by wins, margins or places alone")
