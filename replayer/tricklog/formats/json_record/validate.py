"""Hold JSON to the limits and the schema, and say what is wrong in a plain sentence."""

import json
from collections.abc import Iterable
from functools import cache
from typing import Any

from jsonschema import Draft202012Validator

from tricklog.formats.files import data_file
from tricklog.formats.schema_errors import in_words
from tricklog.formats.tgn import limits
from tricklog.record.findings import Fault, Span

# A variation is three levels of JSON, and the first card is at the sixth.
_DEEPEST = 6 + 3 * limits.DEPTH + 2
_LIST_LIMITS = {
    "hands": (limits.HANDS, limits.MANY_HANDS),
    "lines": (limits.HAND_LINES, limits.MANY_LINES),
    "header": (limits.HAND_LINES, limits.MANY_LINES),
    "footer": (limits.HAND_LINES, limits.MANY_LINES),
}


def fault(code: str, message: str, line: int, path: Iterable[str | int] = (), help: str | None = None) -> Fault:
    place = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path).lstrip(".")
    advice = help or (None if code == "limit" else "schemas/record.schema.json describes a record")
    return Fault(code, message, Span(line, column=1, width=0, text="", place=place or None), advice)


@cache
def _validator() -> Draft202012Validator:
    schema = json.loads(data_file("schemas/record.schema.json").read_text("utf-8"))
    return Draft202012Validator({"$ref": "#/$defs/game", "$defs": schema["$defs"]})


def validate(data: Any, line: int) -> None:
    _check_limits(data, line)
    if error := next(_validator().iter_errors(data), None):
        message, advice = in_words(error, "a record has no field called")
        raise fault("syntax", message, line, error.absolute_path, advice)


def _check_limits(data: Any, line: int) -> None:
    """A level at a time, since the schema's own check recurses and is slow."""
    level = [data]
    for _ in range(_DEEPEST + 1):
        below: list[Any] = []
        for value in level:
            if isinstance(value, dict):
                for key, (most, message) in _LIST_LIMITS.items():
                    if isinstance(value.get(key), list) and len(value[key]) > most:
                        raise fault("limit", message, line)
                below += value.values()
            elif isinstance(value, list):
                if len(value) > limits.LINE_BYTES // 2:
                    raise fault("limit", limits.LONG_LINE, line)
                below += value
        level = below
    if level:
        raise fault("limit", limits.DEEP, line)
