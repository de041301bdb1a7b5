"""The published page, in a real browser."""

import pytest

from tests.games import random_game
from tests.helpers import CORPUS, SAMPLE


def on_table(page):
    return page.locator(".middle .card").evaluate_all("cards => cards.map(card => card.ariaLabel)")


def test_five_hundred_and_a_variation(opened):
    page = opened(CORPUS / "games/one-hand.tgn")
    assert page.locator(".seat .card").count() == 40
    for _ in range(4):
        page.get_by_label("Next trick").click()
    assert "Bob takes it" in page.inner_text(".told") and page.url.endswith("#g1-h1-t3")
    assert page.get_attribute(".card.won", "aria-label") == "Bob played jack of diamonds"
    for key in ("Shift+ArrowRight", "Shift+ArrowRight", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    page.get_by_role("button", name="Variation: 8♣ instead").click()
    page.keyboard.press("Shift+ArrowRight")
    assert on_table(page)[1] == "Dee played 8 of clubs" and "Ann takes it" in page.inner_text(".told")
    page.reload()
    assert "(variation)" in page.inner_text(".told")
    page.get_by_role("button", name="Back to the game").click()
    for _ in range(5):
        page.keyboard.press("Shift+ArrowRight")
    assert "made 8♥ with 8 tricks: 300" in page.inner_text(".told") and page.locator(".seat .card").count() == 0


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_hearts_card_by_card_on_a_phone(players, opened, saved):
    game = random_game("Hearts", players, "", 1, hands=2)
    page = opened(saved("a.tgn", game.text), at="#g1-h2-play", viewport={"width": 360, "height": 720}, has_touch=True)
    page.tap(".felt")
    assert len(on_table(page)) == 1
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    for number, (_, _, player, *_) in enumerate(game.plays[1:], 2):
        page.keyboard.press("ArrowRight")
        assert on_table(page)[-1].startswith(player)
        assert page.locator(".seat .card").count() == len(game.plays) - number


def test_one_players_view(opened):
    page = opened(CORPUS / "games/one-hand.tgn")
    page.select_option("[data-choose=viewer]", label="Bob")
    assert page.locator(".card.back").count() == 30 and "Kitty" not in page.inner_text(".facts")


def test_findings_costs_and_the_audit(opened):
    page = opened(CORPUS / "faults/revoke.tgn", at="#g1-h1-t3-c2")
    assert "Bob did not follow trumps" in page.inner_text(".told")
    assert "the result changes" in opened(CORPUS / "disputes/missed-bower.tgn").inner_text(".audit")
    assert "could not be beaten" in opened(CORPUS / "games/one-hand.tgn", "--analyse").inner_text(".told")


def test_the_standings_lead_to_each_game(opened):
    page = opened(CORPUS / "events/club-night.tgn")
    page.get_by_role("link", name="Round 2, Table 2").click()
    page.locator("#g4 .viewer").wait_for()
    assert "No cards are recorded" in page.inner_text(".felt") and not page.is_visible("#standings")


def test_without_scripts_and_in_print(opened):
    plain, printed = opened(CORPUS / "games/hearts.tgn", java_script_enabled=False), opened(CORPUS / "games/hearts.tgn")
    printed.emulate_media(media="print")
    for page in (plain, printed):
        assert page.is_visible("#g1-h3-t7") and page.is_visible("figure") and not page.is_visible(".felt")


def test_names_and_comments_stay_text(opened, saved):
    attack = "</script><img src=x onerror=alert`1`><!--"
    page = opened(saved("a.tgn", SAMPLE.replace("beats", attack).replace("Bob", "<b \"Bob'")), at="#g1-h1-t3-c2")
    assert attack in page.inner_text(".told") and "<b \"Bob'" in page.inner_text(".felt")
    assert page.locator("img").count() == 0 and "<i>" not in page.inner_text("main")


def test_a_long_game_is_under_200_kb(run, saved, tmp_path):
    run("publish", saved("a.tgn", random_game("Hearts", 4, "target=off", 1, hands=20).text), "-o", "page.html")
    assert (tmp_path / "page.html").stat().st_size < 200_000
