"""New folders and files in a season: a night, a made-up night to try, and one game that is no event."""

import os
import random
import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from itertools import count

from tricklog.events.draws.seating import draw_next
from tricklog.events.entries import start_event
from tricklog.events.event import CASUAL, EventError
from tricklog.formats.files import FileError, cause, text_blocks
from tricklog.formats.name_lists import Listed
from tricklog.formats.tgn.read import loads
from tricklog.formats.tgn.write import game_text
from tricklog.record.keywords import HEARTS
from tricklog.record.lines import Game, Line
from tricklog.record.players import name_fault
from tricklog.replaying.game import replay
from tricklog.replaying.report import Report
from tricklog.store.files import write

_MADE_UP = ("Ann", "Bob", "Cy", "Dee", "Evelyn", "Flo", "Gus", "Hal", "Ida", "Jack", "Kit", "Lou", "Merv")


def free_name(folder: str, stem: str, ending: str = "") -> str:
    stem = re.sub(r"\W+", "-", stem.lower()).strip("-")[:60] or "night"
    paths = (os.path.join(folder, f"{stem}{f'-{n}' if n > 1 else ''}{ending}") for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def start_night(season: str, settings: Mapping[str, object], names: Sequence[Listed]) -> str:
    folder = free_name(season, f"{settings.get('date', date.today())} {settings.get('name', '')}")
    start_event(folder, settings, names)
    return folder


def made_up_night(season: str) -> str:
    """Round 1 is under way. Its players are all visitors, so that the club's ladder is as it was."""
    folder, chance = free_name(season, "made-up-night"), random.Random(1)
    settings = {"name": "A made-up night", "game": "500", "rules": "australian, progressive", "movement": "progressive"}
    start_event(folder, settings | {"rounds": 3, "seed": 1}, [Listed((name,), visitor=True) for name in _MADE_UP])
    event, _ = draw_next(folder)
    for game, hands in zip(event.rounds[1].tables.values(), (0, 2, 4), strict=True):
        played = (
            f"\nHand {n}\nContract {chance.choice(game.players)}: {chance.choice('678')}{chance.choice('SCDH')}\n"
            f"Tricks: {chance.randint(6, 9)}\n"
            for n in range(1, hands + 1)
        )
        write(game.file, [*text_blocks(game.file), *played])
    return folder


def start_game(
    folder: str, game: str, rules: str, names: Sequence[Listed], hand: Callable[[Report], str] = lambda _: ""
) -> str:
    """Single players sit in the order given, and partners opposite each other. `hand` gives any lines to begin with."""
    sides = [own.players for own in names]
    if fault := next(filter(None, (name_fault(name) for side in sides for name in side)), None):
        raise EventError(fault)
    if not sides:
        raise EventError("there are no names in that list")
    players = " v ".join(map(" & ".join, sides)) if len(sides[0]) > 1 else ", ".join(map(" & ".join, sides))
    rules += ", teams=threes" if len(sides[0]) == 3 and game != HEARTS else ""
    lines = Line("Game", text=game), Line("Tag", name="Date", text=str(date.today())), Line("Players", text=players)
    text = game_text(Game((*lines, Line("Rules", text=rules))))
    if found := (report := replay(loads(text)[0])).findings:
        raise EventError(str(found[0].what.values["text"]))
    text += hand(report)
    try:
        os.makedirs(os.path.join(folder, CASUAL), exist_ok=True)
    except OSError as error:
        raise FileError(f"cannot write in {folder}: {cause(error)}") from error
    path = free_name(os.path.join(folder, CASUAL), str(date.today()), ".tgn")
    write(path, [text], unless_changed=None)
    return path
