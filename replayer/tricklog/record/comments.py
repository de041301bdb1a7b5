"""Comments that `analyse` wrote. A file gives each a marker, such as [%solver], as PGN does with [%eval].

A reader takes the marker off and a writer puts it back, so no other code ever sees one.
"""

import re

_MARKER = re.compile(r" ?\[%(solver|advice)\]")


class SolverComment(str):
    """Written with hindsight, so it may rest on any card of the deal."""


class AdviceComment(str):
    """Written for one player, from what that player knew."""


def read_comment(written: str) -> str:
    """The words of a comment as a file has it. Their type says who wrote them: a plain str is a person's."""
    markers = _MARKER.findall(written)
    if not markers:
        return written
    words = _MARKER.sub("", written).strip()
    return SolverComment(words) if "solver" in markers else AdviceComment(words)


def written_comment(comment: str) -> str:
    """The marker goes last, since earlier releases keep the solver's comments secret by how they begin."""
    if isinstance(comment, SolverComment):
        return f"{comment} [%solver]"
    if isinstance(comment, AdviceComment):
        return f"{comment} [%advice]"
    return comment
