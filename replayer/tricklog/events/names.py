"""Names that may be one player's."""

import re
import unicodedata
from collections.abc import Collection
from itertools import combinations

_MOST_LETTERS = 40
_MOST_COMPARED = 20  # of names that are all alike


def near_names(names: Collection[str]) -> list[tuple[str, str]]:
    """Of these folded names, the pairs that are a letter apart, or are one name with and without a surname."""
    by_key: dict[tuple[str, str], list[str]] = {}
    for name in names:
        digits = re.sub(r"\D", "", name)  # Player 1 is not near Player 2
        for spelling in _short_spellings(name, names):
            by_key.setdefault((spelling, digits), []).append(name)
    pairs = {pair for alike in by_key.values() for pair in combinations(sorted(alike)[:_MOST_COMPARED], 2)}
    return sorted(pair for pair in pairs if not _are_different_short_names(*pair))


def _short_spellings(name: str, names: Collection[str]) -> set[str]:
    """Its letters; its letters with any one left out; and its first name, if someone goes by that alone."""
    letters = "".join(filter(str.isalpha, unicodedata.normalize("NFKD", name)))[:_MOST_LETTERS]
    spellings = {letters}
    if len(letters) > 2:
        spellings.update(letters[:index] + letters[index + 1 :] for index in range(len(letters)))
    words = name.split()
    if words and words[0] in names:
        spellings.add(words[0])
    return spellings


def _are_different_short_names(first: str, second: str) -> bool:
    """Dee and Eve have most of their letters in common, but are two names."""
    if len(first) != len(second) or len(first) >= 5:
        return False
    return sum(letter != other for letter, other in zip(first, second, strict=True)) > 1
