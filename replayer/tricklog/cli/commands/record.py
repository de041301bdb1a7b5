import sys
from collections.abc import Callable
from typing import Annotated

import typer

from tricklog.audit.hands import audit_hand
from tricklog.audit.rulings import rulings
from tricklog.cli import options
from tricklog.cli.console import FAULTY, SOUND, WrongCall, show
from tricklog.formats.files import FileError, decoded, extension
from tricklog.record.keywords import KEYWORDS
from tricklog.record.words import harmless, row
from tricklog.replaying.report import HandReport
from tricklog.store.inputs import RECORDS
from tricklog.table.answers import runs_on
from tricklog.table.notebook import Notebook
from tricklog.table.questions import Question
from tricklog.table.recorder import Recorder
from tricklog.table.shorthand import Mistyped
from tricklog.views.terminal.audit import dispute_rows
from tricklog.views.terminal.live import recording
from tricklog.views.terminal.score_sheet import score_sheet
from tricklog.views.terminal.text import Row, wrapped
from tricklog.views.words import disputes, story
from tricklog.views.words.scores import score_words


def run(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The .tgn file to begin, or to go on with.")],
    rules: options.Rules = "",
    positions: options.Positions = options.MILLIONS,
) -> int:
    """Enter a game at the table, checked as it is typed.

    Every entry is saved at once. Type help at any prompt.
    """
    if file == "-" or (extension(file) != ".tgn" and extension(file) in RECORDS):
        raise WrongCall("record writes the notation: give it a file whose name ends in .tgn")
    at_keyboard = sys.stdin.isatty()
    recorder = Recorder(Notebook(file, options.reading(rules, None, None, positions)), at_keyboard)
    if recorder.report.game.kind is None and recorder.notebook.draft.rows and extension(file) != ".tgn":
        raise WrongCall(f"{file} does not seem to be a record, so it was left alone")
    _say(
        f"{'Resuming' if recorder.notebook.draft.rows else 'Recording to'} {file}. Type help for the short forms.",
        "dim",
    )
    ask = _keyboard(recorder) if at_keyboard else _piped
    refused, announced = False, (0, 0, False)
    while True:
        question = recorder.question()
        hand = None if question.is_setup else recorder.hand()
        if hand and announced != (announced := (recorder.report.game.number, hand.number, hand is recorder.opened)):
            show([[], *(_opened(recorder, hand) if recorder.opened else wrapped(story.hand_title(hand), "bold"))])
        show(recording.why_rows(question))
        try:
            text = _whole_entry(ask, harmless(recording.prompt(question, hand)))
        except (EOFError, KeyboardInterrupt):
            text = "quit"
        if text.lower() in ("quit", "exit"):
            _say(f"All is saved in {file}." if recorder.notebook.draft.rows else "Nothing was recorded.", "dim")
            return FAULTY if refused and not at_keyboard else SOUND
        # In a record that is piped in, a blank line is only a blank line.
        if not text and recorder.piping_a_record and not at_keyboard:
            continue
        try:
            show(_obey(recorder, question, text))
        except Mistyped as error:
            _say(f"Not recorded: {recording.refusal(error)}", "red")
            refused = True
        except FileError as error:
            if not at_keyboard:
                raise
            _say(f"Not recorded: {error}. All before it is safe; put that right, and enter it again.", "red")


def _say(text: str, style: str = "") -> None:
    show(wrapped(text, style))


def _opened(recorder: Recorder[Notebook], hand: HandReport) -> list[Row]:
    own = audit_hand(hand)
    told = list(dispute_rows(own)) or [*wrapped(story.hand_title(hand), "bold"), *wrapped(" ".join(score_words(hand)))]
    for ruling in rulings(recorder.report, own):
        told += wrapped(disputes.reason(hand, ruling), first=f"  ruling {row(ruling.score)}  ", lead_style="cyan")
    return told


def _obey(recorder: Recorder[Notebook], question: Question, text: str) -> list[Row]:
    word, notebook = text.lower(), recorder.notebook
    if word == "help":
        return list(recording.help_rows())
    if word == "sheet":
        return list(score_sheet(recorder.report)) if recorder.report.rules else wrapped("There is no game yet.")
    if word == "check":
        hands, in_play = recorder.report.hands, notebook.draft.open_hand
        found = [f for f in (hands[-1].findings if hands else []) if f.code != "unfinished-hand" or not in_play]
        return list(recording.finding_rows(found)) or wrapped("No findings so far.")
    with notebook.held() as changed:
        if changed:
            _say(f"{notebook.path} was changed by something else, and has been read again.", "yellow")
        if changed and (recorder.question() != question or word == "undo"):
            raise Mistyped("the record has moved on, so that entry was not used")
        if word != "undo":
            return list(recording.entry_rows(recorder.enter(text), recorder.report))
        gone, recorder.opened = notebook.undo(), None
    return wrapped(f"Taken back: {gone[-1]}" if gone else "There is nothing to take back in this game.", "yellow")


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
    text = "".join(decoded(iter([line]), "the entry")).rstrip("\r\n")
    print(harmless(text), flush=True)
    if not line:
        raise EOFError
    return text


def _keyboard(recorder: Recorder[Notebook]) -> Callable[[str], str]:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import DynamicCompleter, WordCompleter

    def completer() -> WordCompleter:
        commands = [word.split()[0] for word in recording.HELP if word.split()[0].isalpha()]
        return WordCompleter([*recorder.report.players, *commands, "help", *KEYWORDS], ignore_case=True)

    session = PromptSession[str](
        completer=DynamicCompleter(completer), complete_while_typing=False, reserve_space_for_menu=0
    )
    return session.prompt
