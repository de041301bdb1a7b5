"""Names that may be one player's."""

import re
import unicodedata
from collections.abc import Collection
from itertools import combinations


def near_names(names: Collection[str]) -> list[tuple[str, str]]:
    """Of these folded names, those a letter apart, or with and without a surname."""
    by_key: dict[tuple[str, str], list[str]] = {}
    for name in names:
        letters = "".join(filter(str.isalpha, unicodedata.normalize("NFKD", name)))[:40]
        keys = {letters, *(letters[:i] + letters[i + 1 :] for i in range(len(letters) * (len(letters) > 2)))}
        for key in keys | {first for first in name.split()[:1] if first in names}:
            by_key.setdefault((key, re.sub(r"\D", "", name)), []).append(name)
    pairs = {pair for alike in by_key.values() for pair in combinations(sorted(alike)[:20], 2)}
    # Short names that have most of their letters in common, such as Dee and Eve, are still two names.
    return sorted((a, b) for a, b in pairs if not (len(a) == len(b) < 5 and sum(map(str.__ne__, a, b)) > 1))
