"""The Study, in a browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.games import NAMES
from tests.helpers import SAMPLE
from tests.web.pages import DESKTOP, PHONE, shows


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_hand_is_annotated_and_read_back_from_the_record(hall, size):
    typed = SAMPLE.replace("Kitty: QH 4H 8D", "widow  qh 4h 8d   # as typed")
    (path := hall.folder / "a.tgn").write_text(typed)
    page = hall.visit(f"{hall.desk}/study", size)
    page.get_by_role("link", name="Game 1").click()
    page.get_by_text("Try another call for Ann").click()
    page.get_by_role("button", name="7♥", exact=True).click()
    shows(page, "Instead of 8♥: Ann 7♥")
    page.get_by_role("button", name=re.compile("^3\\. A♥")).click()
    comment = page.get_by_label("Comment").input_value()
    page.get_by_label("Comment").fill("half a thought")
    page.get_by_role("button", name="Open-cards values").click()
    expect(page.locator(".worth")).to_have_count(7, timeout=120_000)
    page.get_by_label("Comment").fill(comment)
    page.get_by_label("queen of spades").click()
    shows(page, "trick 4 (variation)")
    page.get_by_label("Interesting").click()
    shows(page, "Q♠!?")
    page.get_by_label("Comment").fill("A **thought** {of} <i x")
    page.get_by_role("button", name="Save the comment").click()
    expect(page.locator(".told strong")).to_have_text("thought")
    wanted = typed.replace("8H pass", "8H (7H) pass").replace(
        "KS 8S 10S", r"KS (QS!? {A **thought** \{of\} <i x}) 8S 10S"
    )
    assert path.read_text() == wanted
    for left in ("(QS!?)", "(QS)", "(7H)", "8H pass"):
        with page.expect_response("**/changes"):
            page.get_by_role("button", name="Undo").click()
        assert left in path.read_text()
    assert path.read_text() == typed and page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_an_ending_is_tapped_in(hall):
    fields = {"way": "ending", "game": "Five Hundred", "tricks": 1, "leader": 1, "bid": "7S", "won": "6 3"}
    made = hall.ask("POST", f"{hall.desk}/study", *hall.encoded(fields | {"names": "\n".join(NAMES[:4])}))
    page = hall.visit(made.headers["location"], DESKTOP)
    for name, card in zip(NAMES, ("A♠", "K♠", "Q♠", "5♠"), strict=False):
        shows(page, f"does {name} hold")
        for label in (card, "Done: 1 of 1"):
            page.locator("#entering").get_by_role("button", name=label).click()
    page.get_by_role("button", name="Advice from this seat").click()
    shows(page, "no advice")
    page.get_by_label("king of spades").click()
    shows(page, "(variation)")
    [path] = hall.folder.rglob("*.tgn")
    assert path.read_text().endswith("Held Dee: 5S\nWon 6 3\n10. Bob to lead\nSolution KS\n")
