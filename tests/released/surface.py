"""All that a program may rely on, as a set of lines. `python -m tests.released.surface` prints it."""

import inspect
import json
import re
import subprocess
import sys

import tricklog
from tests.helpers import CORPUS, SAMPLE

REPORTS = {
    "check": "faults/revoke.tgn",
    "audit": "disputes/missed-bower.tgn",
    "analyse": "games/one-hand.tgn",
    "standings": "events",
}


def command(*arguments):
    line = [sys.executable, "-m", "tricklog", *map(str, arguments)]
    return subprocess.run(line, capture_output=True, encoding="utf-8").stdout


def parameters(name, function):
    for place, own in enumerate(inspect.signature(function).parameters.values()):
        where = "by name" if own.kind == own.KEYWORD_ONLY else f"at {place}"
        yield f"{name}({own.name}) {where}, " + ("required" if own.default is own.empty else f"default {own.default!r}")


def api():
    [game], hand = tricklog.loads(SAMPLE.replace("300 20", "280 20")), tricklog.deal("Hearts")
    report = tricklog.replay(game)
    for name in tricklog.__all__:
        yield name
        if inspect.isfunction(function := getattr(tricklog, name)):
            yield from parameters(name, function)
    for thing in (game, report, report.hands[0], report.findings[0], hand, hand.view("North")):
        owner = type(thing).__name__
        assert isinstance(thing, getattr(tricklog, owner))
        for name in (name for name in dir(thing) if not name.startswith("_")):
            value = getattr(thing, name)
            yield f"{owner}.{name}: {type(value).__name__}"
            if thing is hand and inspect.ismethod(value):
                yield from parameters(f"{owner}.{name}", value)


def flags():
    for name in re.findall(r"(?m)^  (\w+)  ", command("--help")):
        for row in re.findall(r"(?m)^  (-.*?)(?:  |$)", command(name, "--help")):
            yield from (f"tricklog {name} {flag}" for flag in re.findall(r"(?<!\S)--?\w+", row))


def fields(path, value):
    if isinstance(value, dict):
        for name, own in value.items() if not path.endswith("rounds") else ():
            yield from fields(f"{path} {name}", own)
    elif isinstance(value, list):
        for own in value:
            yield from fields(f"{path}[]", own)
    elif value is not None:
        yield f"{path}: {type(value).__name__}"


def surface():
    found = {*api(), *flags(), *(f"code {code}" for code in re.findall(r"(?m)^[a-z-]+", command("explain")))}
    for name, file in REPORTS.items():
        for line in command(name, "--json", CORPUS / file).splitlines():
            found.update(fields(f"{name} --json", json.loads(line)))
    return found


if __name__ == "__main__":
    print(*sorted(surface()), sep="\n")
