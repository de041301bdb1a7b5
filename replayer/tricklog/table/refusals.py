"""Why an entry is not taken."""

from tricklog.record.findings import Finding


class Mistyped(Exception):
    """An entry is refused, and nothing has changed."""


class Refused(Mistyped):
    """The entry would give the record this finding."""

    def __init__(self, finding: Finding) -> None:
        self.finding = finding
