"""One property for every view: deal again the cards that a seat cannot see, and what it is shown does not change."""

import random

import pytest

import tricklog
from tests import secrets
from tests.games import NAMES
from tests.helpers import SAMPLE, replayed
from tricklog.live.browser import Browser
from tricklog.views.replay_screen import screen
from tricklog.views.text import rendered

each_table = pytest.mark.parametrize("table", secrets.TABLES, ids=lambda table: " ".join(map(str, table)))
leaks_today = pytest.mark.xfail(reason="comments and findings have no audience yet")


def records(table, most):
    """The record as it stood at each of a hand's first moments."""
    return list(dict.fromkeys(tricklog.dumps(hand.record()) for hand, _ in secrets.moments(*table)))[:most]


@each_table
def test_a_bots_view(table):
    kind, players, rules, _ = table
    chance = random.Random(1)
    for hand, actions in list(secrets.moments(*table))[:30]:
        for name in NAMES[:players]:
            swap = secrets.within_suits(secrets.unseen(tricklog.dumps(hand.record()), name, players), chance)
            assert secrets.dealt_again(kind, players, rules, actions, swap).view(name) == hand.view(name)


@leaks_today
@each_table
def test_the_review(table, run, saved):
    chance = random.Random(1)
    for text in records(table, 16):
        for name in NAMES[: table[1]]:
            hidden = secrets.unseen(text, name, table[1])
            # Across suits, the new deal gives the others revokes and impossible cards, which are secret too.
            one = secrets.gossip(text, name, hidden)
            other = secrets.exchanged(one, secrets.rotation(hidden, chance))
            shown = [run("review", saved("a.tgn", own), "--as", name).out for own in (one, other)]
            assert one != other and shown[0] == shown[1] and "syntax" not in shown[0]


def screen_at(text, name, cards):
    browser = Browser([replayed(text)], "")
    for _ in range(cards):
        browser.forward()
    return rendered(screen(browser, NAMES.index(name)), False)


@leaks_today
@each_table
def test_the_replay_screen(table):
    for name, cards, one, other in secrets.same_so_far(table):
        assert screen_at(one, name, cards) == screen_at(other, name, cards)


@leaks_today
@each_table
def test_the_page(table, opened, saved):
    cases = list(secrets.same_so_far(table, NAMES[:2]))
    page = opened(saved("a.tgn", "".join(one + other for _, _, one, other in cases)))

    def shown(game, name, cards):
        page.evaluate(f"location.hash = '#g{game}'")
        page.locator(f"#g{game} .viewer").wait_for()
        page.select_option("[data-choose=viewer]", label=name)
        seen = page.inner_html(".felt") + page.inner_html(".told")
        while page.locator(".middle .card").count() == 0 and cards:
            page.keyboard.press("ArrowRight")
        for _ in range(cards - 1):
            page.keyboard.press("ArrowRight")
        return seen, *(page.inner_html(part) for part in (".felt", ".told", ".lines", ".facts"))

    for index, (name, cards, _, _) in enumerate(cases):
        assert shown(2 * index + 1, name, cards) == shown(2 * index + 2, name, cards)


@each_table
def test_the_recorder_while_a_hand_is_in_play(table, run, saved):
    chance = random.Random(1)
    for text in [text for text in records(table, 30) if "\n2. " in text][:8]:
        *earlier, last = text.splitlines(keepends=True)
        other = secrets.exchanged("".join(earlier), secrets.rotation(secrets.unseen(text, None, table[1]), chance))
        said = [run("record", saved("a.tgn", own), stdin=last).out for own in ("".join(earlier), other)]
        assert said[0] == said[1] and "Not recorded" not in said[0]


@leaks_today
def test_a_hidden_slip_is_not_told():
    assert "A♣" not in screen_at(SAMPLE.replace("Discard: 6S 8D 5C", "Discard: 6S 8D AC"), "Bob", 0)
