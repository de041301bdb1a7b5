import sys
from collections.abc import Callable
from typing import Annotated

import typer

from tricklog.cli import options
from tricklog.cli.console import FAULTY, SOUND, WrongCall, show
from tricklog.formats.files import FileError, decoded, extension
from tricklog.live.answers import runs_on
from tricklog.live.notebook import Notebook
from tricklog.live.questions import open_hand
from tricklog.live.recorder import Recorder
from tricklog.live.shorthand import Mistyped
from tricklog.record.keywords import KEYWORDS
from tricklog.record.words import harmless
from tricklog.replay.inputs import RECORDS
from tricklog.views import recording, story
from tricklog.views.text import wrapped


def run(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The .tgn file to begin, or to go on with.")],
    rules: options.Rules = "",
) -> int:
    """Enter a game at the table, checked as it is typed.

    Every entry is saved at once. Type help at any prompt.
    """
    if file == "-" or (extension(file) != ".tgn" and extension(file) in RECORDS):
        raise WrongCall("record writes the notation: give it a file whose name ends in .tgn")
    recorder = Recorder(Notebook(file, rules))
    if recorder.report.game.kind is None and recorder.notebook.rows and extension(file) != ".tgn":
        raise WrongCall(f"{file} does not seem to be a record, so it was left alone")
    _say(
        f"{'Resuming' if recorder.notebook.rows else 'Recording to'} {file}. Type help for the short forms.",
        "dim",
    )
    at_keyboard = sys.stdin.isatty()
    ask = _keyboard(recorder) if at_keyboard else _piped
    refused, announced = False, (0, 0)
    while True:
        question = recorder.question()
        if question.wants not in ("Game", "Players", "Rules"):
            hand = recorder.hand()
            if announced != (announced := (recorder.report.game.number, hand.number)):
                show([[], *wrapped(story.hand_title(recorder.report, hand), "bold")])
        try:
            text = _whole_entry(ask, harmless(question.prompt))
        except (EOFError, KeyboardInterrupt):
            text = "quit"
        if text.lower() in ("quit", "exit"):
            _say(f"All is saved in {file}." if recorder.notebook.rows else "Nothing was recorded.", "dim")
            return FAULTY if refused and not at_keyboard else SOUND
        # In a record that is piped in, a blank line is only a blank line.
        if not text and recorder.piping_a_record and not at_keyboard:
            continue
        try:
            if recorder.notebook.refresh():
                _say(f"{file} was changed by something else, and has been read again.", "yellow")
                if recorder.question().prompt != question.prompt or text.lower() == "undo":
                    raise Mistyped("the record has moved on, so that entry was not used")
            _obey(recorder, text)
        except Mistyped as error:
            _say(f"Not recorded: {error}", "red")
            refused = True
        except FileError as error:
            if not at_keyboard:
                raise
            _say(f"Not recorded: {error}. All before it is safe; put that right, and enter it again.", "red")


def _say(text: str, style: str = "") -> None:
    show(wrapped(text, style))


def _obey(recorder: Recorder, text: str) -> None:
    word = text.lower()
    if word == "help":
        show(recording.help_rows())
    elif word == "undo":
        gone = recorder.notebook.undo()
        _say(f"Taken back: {gone[-1]}" if gone else "There is nothing to take back in this game.", "yellow")
    elif word == "check":
        hands = recorder.report.hands
        in_play = open_hand(recorder.report)
        found = [f for f in (hands[-1].findings if hands else []) if f.code != "unfinished-hand" or not in_play]
        show(recording.finding_rows(found) if found else wrapped("No findings so far."))
    else:
        entry = recorder.enter(text)
        show(recording.entry_rows(entry, recorder.report))


def _whole_entry(ask: Callable[[str], str], prompt: str) -> str:
    """One line, or as many as a comment runs over."""
    text = ask(prompt).strip()
    while not sys.stdin.isatty() and runs_on(text):
        try:
            text += "\n" + ask("")
        except EOFError:
            break
    return text


def _piped(prompt: str) -> str:
    print(prompt, end="", flush=True)
    line = sys.stdin.buffer.readline()
    text = "".join(decoded(iter([line]))).rstrip("\r\n")
    print(harmless(text), flush=True)
    if not line:
        raise EOFError
    return text


def _keyboard(recorder: Recorder) -> Callable[[str], str]:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import DynamicCompleter, WordCompleter

    def completer() -> WordCompleter:
        commands = [word.split()[0] for word in recording.HELP if word.split()[0].isalpha()]
        return WordCompleter([*recorder.report.players, *commands, "help", *KEYWORDS], ignore_case=True)

    session = PromptSession[str](
        completer=DynamicCompleter(completer), complete_while_typing=False, reserve_space_for_menu=0
    )
    return session.prompt
