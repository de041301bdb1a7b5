"""The keys of `replay`, and the full-screen program that answers them."""

import logging
from collections.abc import Callable

from prompt_toolkit import ANSI, Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from tricklog.formats.files import FileError
from tricklog.store.files import stamp
from tricklog.store.outputs import check_editable, save_edits
from tricklog.table.browser import Browser
from tricklog.table.shorthand import Mistyped
from tricklog.views.terminal.live.replay_screen import KEYS, counts, screen
from tricklog.views.terminal.text import in_colour, rendered, wrapped

_KEYS = "<any> <bracketed-paste> left right up down pageup pagedown home end enter backspace c-c"


class Stepper:
    def __init__(self, browser: Browser, file: str, read_at: bytes | None, seconds: float) -> None:
        self.browser, self.file, self.read_at, self.seconds = browser, file, read_at, seconds
        self.status = ""
        self.asking: tuple[str, Callable[[str], None]] | None = None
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
        line = f"{self.asking[0]} {self.typed}_" if self.asking else self.status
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
                self._type(key, event.data, self.asking[1])
            else:
                self._actions().get(key, lambda: None)()
        except (Mistyped, FileError) as error:
            self.status = f"Not done: {error}."

    def _type(self, key: str, data: str, take: Callable[[str], None]) -> None:
        if key in ("c-m", "c-j", "escape", "c-c"):
            self.asking = None
            if key in ("c-m", "c-j"):
                take(self.typed.strip())
        elif key == "c-h":
            self.typed = self.typed[:-1]
        elif len(key) == 1 or key == "<bracketed-paste>":
            self.typed += "".join(char if char.isprintable() else " " for char in data)

    def _ask(self, prompt: str, take: Callable[[str], None], offer: str = "") -> None:
        self.asking, self.typed = (prompt, take), offer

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
        from tricklog.analysis.values import Analysis, card_values, forces_a_moon

        browser, analysis = self.browser, Analysis(self.browser.hand)
        position = browser.position
        goal = analysis.goal_at(position) if position else None
        if position is None or goal is None:
            raise Mistyped("values need a card to play, and all the cards still held")
        values = card_values(analysis, position, goal, self.seconds)
        name = browser.hand.name(goal.scorers[0])
        if goal.most == 1:
            meaning = f"1 if {name} can be made to take a trick"
        else:
            meaning = f"the fewest more points for {name}" if goal.points else f"more tricks for {name}'s side"
        listing = ", ".join(f"{face.shown} {value}" for face, value in values.items())
        self.status = (
            f"With all cards face up ({meaning}): {listing}."
            if values
            else f"Not solved in {self.seconds:g} seconds; --time gives more."
        )
        side = analysis.hand.rules.seating.side(position.turn or 0)
        may_shoot = (
            goal.points and analysis.hand.rules.hearts.moon != "off" and sum(counts(browser)) == counts(browser)[side]
        )
        if may_shoot and analysis.whole and forces_a_moon(analysis, position, self.seconds):
            self.status += f" {name} can force a moon."

    def _save(self) -> None:
        check_editable(self.file)
        try:
            save_edits(self.file, self.read_at, {game: list(own.values()) for game, own in self.browser.edits.items()})
        except FileError as error:
            raise FileError(f"{error}; your changes are in {self.browser.save_copy(self.file)}") from None
        self.read_at = stamp(self.file)
        self.browser.reload(self.file)
        self.status = f"Saved {self.file}."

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
