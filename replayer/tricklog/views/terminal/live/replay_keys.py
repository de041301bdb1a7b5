"""The keys of `replay`, and the full-screen program that answers them."""

import logging
from collections.abc import Callable
from typing import NamedTuple

from prompt_toolkit import ANSI, Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from tricklog.engine.play import Position
from tricklog.formats.files import FileError
from tricklog.solver.goals import Goal
from tricklog.table.browser import Browser
from tricklog.table.refusals import Mistyped
from tricklog.views.terminal.live.replay_screen import KEYS, counts, screen
from tricklog.views.terminal.text import in_colour, rendered, wrapped

_KEYS = "<any> <bracketed-paste> left right up down pageup pagedown home end enter backspace c-c"
_ENTER = ("c-m", "c-j")


class TextWanted(NamedTuple):
    prompt: str
    take: Callable[[str], None]


class Stepper:
    def __init__(self, browser: Browser, save: Callable[[], str], seconds: float) -> None:
        """`save` writes the browser's edits, and gives the name of the file."""
        self.browser = browser
        self.save = save
        self.seconds = seconds
        self.status = ""
        self.asking: TextWanted | None = None
        self.typed = ""
        keys = KeyBindings()
        # These would otherwise go to prompt_toolkit's own bindings.
        for name in _KEYS.split():
            keys.add(name)(self._pressed)
        keys.add("escape", eager=True)(self._pressed)
        layout = Layout(Window(FormattedTextControl(self._text, show_cursor=False), wrap_lines=True))
        self.app = Application[None](layout, key_bindings=keys, full_screen=True)

    def run(self) -> None:
        logging.getLogger("tricklog").disabled = True  # the status line says what is being waited for
        self.app.run()

    def _text(self) -> ANSI:
        line = f"{self.asking.prompt} {self.typed}_" if self.asking else self.status
        rows = [
            *screen(self.browser),
            [],
            *wrapped(line, "bold yellow"),
            [],
            *(row for keys in KEYS for row in wrapped(keys, "dim")),
        ]
        return ANSI(rendered(rows, in_colour()))

    def _pressed(self, event: KeyPressEvent) -> None:
        key = getattr(event.key_sequence[0].key, "value", event.key_sequence[0].key)
        self.status = ""
        try:
            if self.asking:
                self._type(key, event.data, self.asking.take)
            elif action := self._actions().get(key):
                action()
        except (Mistyped, FileError) as error:
            self.status = f"Not done: {error}."

    def _type(self, key: str, data: str, take: Callable[[str], None]) -> None:
        if key in (*_ENTER, "escape", "c-c"):
            self.asking = None
            if key in _ENTER:
                take(self.typed.strip())
        elif key == "c-h":
            self.typed = self.typed[:-1]
        elif len(key) == 1 or key == "<bracketed-paste>":
            self.typed += "".join(char if char.isprintable() else " " for char in data)

    def _ask(self, prompt: str, take: Callable[[str], None], offer: str = "") -> None:
        self.asking = TextWanted(prompt, take)
        self.typed = offer

    def _actions(self) -> dict[str, Callable[[], object]]:
        browser = self.browser
        comments = browser.history[-1].item.comments if browser.history else ()
        return {
            "right": browser.forward,
            "left": browser.back,
            "down": lambda: browser.by_trick(browser.forward),
            "up": lambda: browser.by_trick(browser.back),
            "pagedown": lambda: browser.open_hand(browser.place + 1),
            "pageup": lambda: browser.open_hand(browser.place - 1),
            "home": lambda: browser.open_hand(browser.place),
            "a": self._next_viewer,
            "e": self._show_values,
            "t": lambda: self._ask("Try which card?", browser.try_cards),
            "k": browser.keep_trial,
            "v": self._next_line,
            "x": browser.leave_line,
            "escape": browser.leave_line,
            "m": lambda: self._ask("Mark (! ? !! ?? !? ?! or none):", lambda mark: browser.annotate(mark=mark)),
            "c": lambda: self._ask("Comment:", lambda text: browser.annotate(comment=text), "".join(comments[-1:])),
            "s": self._save,
            "q": self._quit,
            "c-c": self._quit,
        }

    def _next_viewer(self) -> None:
        self.browser.view_as(0 if self.browser.viewer is None else self.browser.viewer + 1)

    def _next_line(self) -> None:
        if not self.browser.next_line():
            self.status = "The last card has no variation."

    def _show_values(self) -> None:
        self.browser.need_all_cards()
        self.status = "Solving. The first time, the solver is compiled, which takes a few seconds."
        self.app.renderer.render(self.app, self.app.layout)
        self.status = _values_words(self.browser, self.seconds)

    def _save(self) -> None:
        self.status = f"Saved {self.save()}."

    def _quit(self) -> None:
        def answered(word: str) -> None:
            if word.lower() in ("y", "yes"):
                self._save()
            if word.lower() in ("y", "yes", "n", "no"):
                self.app.exit()

        if self.browser.edits:
            self._ask("Save the changes first (y or n)?", answered)
        else:
            self.app.exit()


def _values_words(browser: Browser, seconds: float) -> str:
    from tricklog.analysis.values import Analysis, card_values, forces_a_moon

    analysis = Analysis(browser.hand)
    position = browser.position
    goal = analysis.goal_at(position) if position else None
    if position is None or goal is None:
        raise Mistyped("values need a card to play, and all the cards still held")
    name = browser.hand.name(goal.scorers[0])
    if values := card_values(analysis, position, goal, seconds):
        listing = ", ".join(f"{face.shown} {value}" for face, value in values.items())
        words = f"With all cards face up ({_meaning(goal, name)}): {listing}."
    else:
        words = f"Not solved in {seconds:g} seconds; --time gives more."
    if goal.points and _may_shoot(browser, position) and analysis.whole and forces_a_moon(analysis, position, seconds):
        words += f" {name} can force a moon."
    return words


def _meaning(goal: Goal, name: str) -> str:
    if goal.most == 1:
        return f"1 if {name} can be made to take a trick"
    return f"the fewest more points for {name}" if goal.points else f"more tricks for {name}'s side"


def _may_shoot(browser: Browser, position: Position) -> bool:
    """Whether the side to play has all the points that have been taken."""
    rules = browser.hand.rules
    taken = counts(browser)
    return rules.hearts.moon != "off" and taken[rules.seating.side(position.turn or 0)] == sum(taken)
