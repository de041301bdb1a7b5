import gzip
import json
import zipfile

import openpyxl
import pytest

from tests.helpers import SAMPLE

HEADER = "Game: Hearts\n"
PAST = {
    "line": lambda: HEADER + "Event: " + "é" * 40_000 + "\n",
    "comment": lambda: HEADER + "{" + ("x" * 999 + "\n") * 70 + "}\n",
    "depth": lambda: HEADER + "1. 2C " + "(3C " * 5000 + ")" * 5000 + "\n",
    "hands": lambda: HEADER + "Hand\n" * 10_001,
    "lines": lambda: HEADER + "Hand 1\n" + "Penalty N: 1\n" * 1001,
    "size": lambda: HEADER + "x" * 20_000_000 + "\n" * 17_000_000,
}


def found(ran):
    return [[finding["code"] for finding in report["findings"]] for report in ran.lines]


@pytest.mark.parametrize("limit", PAST)
def test_the_game_is_refused_the_next_is_read_and_nothing_is_rewritten(limit, run, saved):
    data = gzip.compress((PAST[limit]() + SAMPLE).encode(), 1)
    path = saved("big.tgn.gz", data)
    assert found(run("check", "--json", "--jobs", 1, path)) == [["limit"], []]
    assert run("fmt", path).status == 2 and path.read_bytes() == data


def test_at_the_limit_is_allowed(run, saved):
    text = HEADER + "1. N: 2C " + "(2C " * 32 + ")" * 32 + "\nScore: 0 13 5 8\n"
    run("convert", saved("deep.tgn", text), "deep.json")
    assert found(run("check", "--json", "deep.tgn", "deep.json")) == [[], []]


@pytest.mark.parametrize(
    "make",
    [
        lambda: '{"header":' + "[" * 100_000,
        lambda: json.dumps({"format": 1, "header": [], "hands": [{}] * 10_001}),
        lambda: json.dumps({"format": 1, "header": [{"keyword": "Game", "text": "x" * 70_000}]}),
        lambda: '{"header":"' + "x" * 40_000_000 + '"}',
    ],
)
@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
def test_json(make, name, run, saved):
    assert found(run("check", "--json", "--jobs", 1, saved(name, make()))) == [["limit"]]


def test_workbooks(run, tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "Ann", 1
    book.save(tmp_path / "far.xlsx")
    with zipfile.ZipFile(tmp_path / "bomb.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 70_000_000)
    assert found(run("check", "--json", "far.xlsx", "bomb.xlsx")) == [["limit"], ["limit"]]
