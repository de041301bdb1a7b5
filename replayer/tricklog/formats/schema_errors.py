"""What a JSON Schema finds wrong, in a plain sentence."""

import json
from typing import Any

from jsonschema import ValidationError

from tricklog.record.words import did_you_mean, listed, quoted

_TYPES = {"array": "a list", "object": "an object", "string": "text", "integer": "a whole number"}


def unknown_key(error: ValidationError) -> str | None:
    schema: Any = error.schema
    value: Any = error.instance
    if error.validator != "additionalProperties":
        return None
    return str(next(name for name in value if name not in schema["properties"]))


def in_words(error: ValidationError, no_such: str) -> tuple[str, str | None]:
    """The message and some advice. `no_such` goes before the name of a key that the schema does not have."""
    schema: Any = error.schema
    value: Any = error.instance
    if error.validator == "required":
        absent = [name for name in schema["required"] if name not in value]
        return f"{listed(map(quoted, absent))} {'is' if len(absent) == 1 else 'are'} missing here", None
    if (extra := unknown_key(error)) is not None:
        return f"{no_such} {quoted(extra)} here", did_you_mean(extra, schema["properties"])
    if error.validator == "maxLength":
        return f"{_shown(value)} is longer than {schema['maxLength']} letters", None
    if error.validator == "maxItems" and schema["maxItems"] > 2:
        return f"this list has more than {schema['maxItems']:,} entries", None
    if "title" in schema:
        return f"{_shown(value)} is not {schema['title']}", did_you_mean(str(value), schema.get("enum", ()))
    return _without_a_title(error), None


def _without_a_title(error: ValidationError) -> str:
    schema: Any = error.schema
    match str(error.validator):
        case "type":
            types = [schema["type"]] if isinstance(schema["type"], str) else schema["type"]
            return f"{_shown(error.instance)} should be {listed((_TYPES[name] for name in types), 'or')}"
        case "minItems":
            return "this list is empty"
        case "maxItems":
            return "this list is too long"
    return f"{_shown(error.instance)} is below nought"


def _shown(value: object) -> str:
    if isinstance(value, list | dict):
        return "this"
    return quoted(value) if isinstance(value, str) else json.dumps(value)


def whole_if_it_is(text: str) -> float:
    """A schema takes 3.0 for a whole number, so it is read as one."""
    return int(float(text)) if float(text).is_integer() else float(text)
