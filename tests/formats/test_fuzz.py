from hypothesis import given, settings
from hypothesis import strategies as st

from tests.formats.fuzz import PIECES, check_file, check_text, fuzz
from tests.formats.seeds import SEEDS
from tests.helpers import replayed


@st.composite
def mangled(draw, extensions):
    extension, text = draw(st.sampled_from([seed for seed in SEEDS if seed[0] in extensions]))
    for _ in range(draw(st.integers(0, 4))):
        start = draw(st.integers(0, len(text)))
        piece = draw(st.sampled_from([*PIECES, "", *text.splitlines(keepends=True)]))
        text = text[:start] + piece + text[start + draw(st.integers(0, 6)) :]
    return extension, text


@settings(max_examples=80)
@given(mangled([".tgn"]))
def test_what_reads_writes_and_reads_back(case):
    check_text(case[1])


@settings(max_examples=80)
@given(mangled([".tgn", ".csv", ".json", ".ptn"]))
def test_no_reader_or_view_fails(case):
    check_file(case[1].encode(), case[0])


@given(st.binary(max_size=200), st.sampled_from([".tgn", ".csv", ".json", ".jsonl", ".ptn", ".xlsx", ".tgn.gz"]))
def test_nor_on_any_bytes(data, extension):
    check_file(data, extension)


def test_nor_does_any_other_reader():
    assert fuzz(800, 1)[1] == {}


def test_and_straight_after_a_comma_is_no_part_of_a_name():
    check_text(text := "Game: Hearts\nPlayers: Ann, Bob, Cy,and Dee\n")
    assert replayed(text).players == ("Ann", "Bob", "Cy", "Dee")
