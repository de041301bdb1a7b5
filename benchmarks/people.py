"""What a director, a scorer and a reader get."""

import statistics
import time
from pathlib import Path

from benchmarks.archives import HANDS_A_GAME, archive
from benchmarks.measure import python, row, tricklog
from tests.audit.planted import trial
from tests.games import random_game
from tests.helpers import chromium
from tests.table.keys import short_tricks


def causes(_: Path) -> None:
    results = trial(range(2000))
    named = sum(found for _, found in results)
    row(
        "planted cause among the first two named", f"{named:,} of {len(results):,}", "95%", named >= 0.95 * len(results)
    )


def keys(_: Path) -> None:
    # Each entry ends with Enter, and the opening leader takes an initial and Enter.
    counts = [
        2 + sum(len(keys) + 1 for keys in short_tricks(random_game("Hearts", 4, "", seed), 4)) for seed in range(200)
    ]
    result = f"mean {statistics.mean(counts):.0f}, from {min(counts)} to {max(counts)}"
    row("keystrokes for the tricks of a Hearts hand", result, "100", statistics.mean(counts) <= 100)


def page(folder: Path) -> None:
    for games in (1, 50):
        python(
            *tricklog(
                "publish", archive(folder / "night.tgn", "Hearts", games * HANDS_A_GAME), "-o", folder / f"{games}.html"
            )
        )
    size = (folder / "1.html").stat().st_size / 1000
    row(f"the page of one game of {HANDS_A_GAME} hands", f"{size:.0f} kB", "under 200 kB", size < 200)
    if path := chromium():
        from playwright.sync_api import sync_playwright

        with sync_playwright() as playwright:
            tab = playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"]).new_page()
            started = time.perf_counter()
            tab.goto((folder / "50.html").as_uri() + "#g50")
            tab.locator(".felt .card").first.wait_for()
            row("a page of 50 games opens in", f"{time.perf_counter() - started:.1f} s")
