import os
import sys

import pytest

import tricklog
from tests.helpers import SAMPLE, codes, replayed
from tricklog.live.browser import Browser
from tricklog.live.shorthand import Mistyped
from tricklog.views.replay_screen import screen
from tricklog.views.text import rendered

RIGHT, DOWN = "\x1b[C", "\x1b[B"


def test_steps_variations_and_one_players_view():
    browser = Browser([replayed(SAMPLE)], "")
    for _ in range(5):
        browser.by_trick(browser.forward)
    browser.forward()
    browser.forward()
    assert browser.next_line() and str(browser.history[-1].face) == "8C"
    browser.forward()
    browser.annotate(mark="!")
    browser.forward()
    browser.try_cards("kh")
    browser.keep_trial()
    assert "(8C KC! 6C KH)" in tricklog.dumps(browser.report.game)
    with pytest.raises(Mistyped):
        browser.try_cards("as")
    assert rendered(screen(browser, 1), False).count(" cards\n") == 3


def test_at_a_terminal(saved):
    pexpect = pytest.importorskip("pexpect")
    path = saved("a.tgn", SAMPLE)
    child = pexpect.spawn(
        sys.executable,
        ["-m", "tricklog", "replay", str(path)],
        encoding="utf-8",
        timeout=120,
        env=os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"},
    )
    child.expect("8♥|Hand 1")
    child.send(f"{DOWN}e")
    child.expect("face")
    child.send(f"{RIGHT}m!\rcdraws trumps\r\x1b[Dtas\rksq")
    child.expect(pexpect.EOF)
    text = path.read_text("utf-8")
    assert text == SAMPLE.replace("2. Ann: JH", "2. Ann: JH! {draws trumps} (AS)") and codes(replayed(text)) == []
