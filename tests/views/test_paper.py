"""The printed pages, as PDFs."""

import io
import random

import pytest
from pypdf import PdfReader

from tests.events.nights import names, play, toml

each_paper = pytest.mark.parametrize("size", ["A4", "Letter"])


@pytest.fixture
def printed(browser, run, tmp_path):
    def printed(size, *flags):
        assert run("print", ".", *flags).status == 0
        page = browser.new_page()
        page.goto((tmp_path / "print.html").as_uri())
        page.emulate_media(media="print")
        assert page.evaluate("document.body.scrollWidth <= document.body.clientWidth")
        pages = [sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf(format=size))).pages]
        page.close()
        return [" ".join(text.split()) for text in pages]

    return printed


@each_paper
def test_the_standings_of_40_players_fit_one_sheet(size, printed, run, saved, tmp_path):
    saved("event.toml", toml(40, rounds=12, date="2026-03-06", rank=["total", "wins", "best-game"]))
    for drawn in run("seat", ".", "--all", "--json").lines:
        play(tmp_path, drawn, random.Random(drawn["round"]))
    [page] = printed(size)
    assert all(text in page for text in ("Friday 6 March 2026", "R12", "First", *names(40)))


@each_paper
def test_a_night_for_22(size, printed, run, saved):
    saved("event.toml", toml(22, rounds=6, rules="australian, progressive", name="<b>Friday</b>"))
    run("seat", ".", "--all")
    counts = {part: len(printed(size, "--only", part)) for part in ("seating", "cards", "sheets")}
    assert counts == {"seating": 2, "cards": 4, "sheets": 15}
    [first, *_] = pages = printed(size, "--only", "sheets", "--round", "2")
    assert len(pages) == 3 and all(
        text in first for text in ("Round 2, table 1", "<b>Friday</b>", "440 460 480 500 520")
    )


def test_a_table_of_five_is_told_its_pack(printed, run, saved):
    saved("event.toml", toml(9, odd="tables"))
    run("seat", ".")
    four, five = printed("A4", "--only", "sheets")
    assert "53 cards" in five and "53 cards" not in four


def test_the_ladders_page_has_a_chart_of_each_members_nights(opened, saved):
    saved("club.toml", "[ladder]\nbest = 1\n")
    for day, final in ((1, "100 20"), (8, "50 -40")):
        saved(f"2026-03-0{day}.tgn", f"Game: 500\nPlayers: Ann, Bob, Cy, Dee\nFinal: {final}\n")
    page = opened(".")
    heights = (
        page.locator("#standings tbody tr")
        .first.locator("rect")
        .evaluate_all("all => all.map(bar => bar.getAttribute('height'))")
    )
    assert (page.locator(".nights").count(), page.locator("rect.dropped").count()) == (4, 4)
    assert int(heights[0]) == pytest.approx(2 * int(heights[1]), abs=2) and "8 Mar" in page.inner_text("#standings")
