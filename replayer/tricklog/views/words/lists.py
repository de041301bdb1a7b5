"""Lists that may be too long to read out."""

from collections.abc import Sequence

from tricklog.record.words import listed


def listed_up_to(most: int, things: Sequence[object]) -> str:
    """As in "Ann, Bob and others"."""
    if len(things) > most:
        return listed([*things[:most], "others"])
    return listed(things)
