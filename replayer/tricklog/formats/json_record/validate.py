"""Hold JSON to the limits and the schema, and say what is wrong in a plain sentence."""

import json
from collections.abc import Iterable
from functools import cache
from typing import Any

from jsonschema import Draft202012Validator, ValidationError

from tricklog.formats.files import data_file
from tricklog.formats.tgn import limits
from tricklog.record.findings import Fault, Span
from tricklog.record.words import did_you_mean, listed, quoted

_TYPES = {"array": "a list", "object": "an object", "string": "text", "integer": "a whole number"}
# A variation is three levels of JSON, and the first card is at the sixth.
_DEEPEST = 6 + 3 * limits.DEPTH + 2


def fault(code: str, message: str, line: int, path: Iterable[str | int] = (), help: str | None = None) -> Fault:
    place = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path).lstrip(".")
    advice = help or (None if code == "limit" else "schemas/record.schema.json describes a record")
    return Fault(code, message, Span(line, 1, 0, "", place or None), advice)


@cache
def _validator() -> Draft202012Validator:
    schema = json.loads(data_file("schemas/record.schema.json").read_text("utf-8"))
    return Draft202012Validator({"$ref": "#/$defs/game", "$defs": schema["$defs"]})


def validate(data: Any, line: int) -> None:
    _check_limits(data, line)
    if error := next(_validator().iter_errors(data), None):
        message, advice = _in_words(error)
        raise fault("syntax", message, line, error.absolute_path, advice)


def _check_limits(data: Any, line: int) -> None:
    level = [data]
    for _ in range(_DEEPEST + 1):
        below: list[Any] = []
        for value in level:
            if isinstance(value, dict):
                for key, most, message in (
                    ("hands", limits.HANDS, limits.MANY_HANDS),
                    *((key, limits.HAND_LINES, limits.MANY_LINES) for key in ("lines", "header", "footer")),
                ):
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


def _in_words(error: ValidationError) -> tuple[str, str | None]:
    schema: Any = error.schema
    found: Any = error.instance
    shown = quoted(found) if isinstance(found, str) else "this" if isinstance(found, list | dict) else json.dumps(found)
    if error.validator == "required":
        absent = [name for name in schema["required"] if name not in found]
        return f"{listed(map(quoted, absent))} {'is' if len(absent) == 1 else 'are'} missing here", None
    if error.validator == "additionalProperties":
        extra = next(name for name in found if name not in schema["properties"])
        return f"a record has no field called {quoted(extra)} here", did_you_mean(extra, schema["properties"])
    if "title" in schema:
        return f"{shown} is not {schema['title']}", did_you_mean(str(found), schema.get("enum", ()))
    if error.validator == "type":
        types = [schema["type"]] if isinstance(schema["type"], str) else schema["type"]
        return f"{shown} should be {listed((_TYPES[name] for name in types), 'or')}", None
    return {"minItems": "this list is empty", "maxItems": "this list is too long"}.get(
        str(error.validator), f"{shown} is below nought"
    ), None
