import sys
from typing import Annotated

import typer

from tricklog.cli import options
from tricklog.cli.console import WrongCall, show
from tricklog.cli.ranked import remark
from tricklog.events import attendance, entries, finishing
from tricklog.events.event import load_event
from tricklog.events.plan import is_event
from tricklog.formats.files import decoded
from tricklog.formats.name_lists import Listed, names_in, names_in_file
from tricklog.record.keywords import game_named, game_title
from tricklog.record.problems import Problem
from tricklog.record.words import listed, quoted
from tricklog.views.terminal.events import event_rows
from tricklog.views.terminal.text import wrapped
from tricklog.views.words.club.events import changed, finished, taken_up


def _text(flag: str, metavar: str, help: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(flag, metavar=metavar, help=help, show_default=False)
    return option


def run(
    folder: options.Folder,
    names: Annotated[str | None, _text("--names", "FILE", "A list of names, or a spreadsheet of them.")] = None,
    like: Annotated[str | None, _text("--like", "FOLDER", "Take the settings and names of this event.")] = None,
    game: Annotated[str | None, typer.Option("--game", "--kind", metavar="GAME", help="hearts or 500.")] = None,
    rules: Annotated[str | None, _text("--rules", "RULES", "Presets and options.")] = None,
    name: Annotated[str | None, _text("--name", "TEXT", "Default: the folder's name.")] = None,
    date: Annotated[str | None, _text("--date", "DATE", "Default: a date in the folder's name, or today.")] = None,
    movement: Annotated[
        str | None, _text("--movement", "NAME", "rotate, progressive, up-and-down, round-robin, swiss or knockout.")
    ] = None,
    rounds: Annotated[int | None, _text("--rounds", "N", "How many rounds.")] = None,
    odd: Annotated[str | None, _text("--odd", "WAY", "byes, or tables of three, five or six.")] = None,
    add: Annotated[list[str] | None, _text("--add", "NAME", "A latecomer, or a pair as Ann & Cy.")] = None,
    visitor: Annotated[bool, typer.Option("--visitor", help="Keep those added off the ladder.")] = False,
    leave: Annotated[list[str] | None, _text("--leave", "NAME", "A leaver.")] = None,
    number: Annotated[
        int | None, typer.Option("--round", min=1, metavar="N", help="The first round that --add or --leave affects.")
    ] = None,
    finish: Annotated[bool, typer.Option("--finish", help="End the event with the rounds that have begun.")] = False,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with an event that was finished, with the same seats.")
    ] = False,
) -> None:
    """Start an event, or change one.

    It writes event.toml, and asks only for what it lacks. Names may be pasted or piped in.
    """
    flags = {"name": name, "date": date, "game": game and _game(game), "rules": rules}
    flags_of_play = {"movement": movement, "rounds": rounds, "odd": odd}
    settings: dict[str, object] = {key: value for key, value in (flags | flags_of_play).items() if value is not None}
    if finish and resume:
        raise WrongCall("choose one of --finish and --resume")
    if is_event(folder) and (names or like):
        raise WrongCall(f"{folder} is an event already; --add enters someone, and another night needs another folder")
    is_new = not is_event(folder) and not (finish or resume or ((add or leave) and not like))
    if is_new:
        _start(folder, settings, names, like)
    elif settings:
        entries.change_settings(folder, settings)
    told: list[str] = []
    if resume or (rounds and finishing.was_stopped(load_event(folder))):
        told.append(taken_up(finishing.take_up(folder)))
    if leave:
        change = attendance.leave(folder, leave, number)
        plan = load_event(folder).plan
        told += changed([entries.find_entry(plan, own).name for own in leave], change, joining=False)
    if add:
        new = names_in(", ".join(add))
        change = attendance.add(folder, new, number, visitor)
        told += changed([own.name or " & ".join(own.players) for own in new], change, joining=True)
    if (add or leave) and change.in_time_for:
        flag = f"--round {change.in_time_for}"
        told.append(f"If round {change.in_time_for} has not begun, give the command again with {flag}.")
    if finish:
        ending = finishing.finish(folder)
        told.append(finished(ending))
        told += ["To go on after all, with the same seats, give --resume."] if ending.dropped else []
    event = load_event(folder)
    show([*(event_rows(event) if is_new or not told else ()), *(wrapped(" ".join(told)) if told else ())])
    near = entries.alike(event.plan, event.club) if is_new or not told or add else []
    notes = [Problem(f"{listed(pair)} are nearly the same; if one is a slip, mend event.toml") for pair in near]
    remark(notes, [], aside=False)


def _game(text: str) -> str:
    if not game_named(text):
        raise WrongCall(f"{quoted(text)} is not a game that tricklog knows: use hearts or 500")
    return game_title(text)


def _start(folder: str, settings: dict[str, object], file: str | None, like: str | None) -> None:
    listed_names: list[Listed] = names_in_file(file) if file else []
    if "game" not in settings and not like:
        answer = _ask("Game, hearts or 500? ")
        if not sys.stdin.isatty() and not game_named(answer):
            raise WrongCall("say which game it is, with --game hearts or --game 500")
        settings["game"] = _game(answer)
        if "rules" not in settings and sys.stdin.isatty() and (rules := _ask("Rules [standard]? ")):
            settings["rules"] = rules
    if not (file or like):
        if sys.stdin.isatty():
            show(wrapped("Paste or type the names, one to a line, and a pair as Ann & Cy. End with an empty line."))
        pasted = "\n".join(iter(lambda: _ask(""), "")) if sys.stdin.isatty() else _piped(sys.stdin.buffer.read(1 << 20))
        listed_names = names_in(pasted)
    entries.start_event(folder, settings, listed_names, like)


def _ask(prompt: str) -> str:
    try:
        return (input(prompt) if sys.stdin.isatty() else _piped(sys.stdin.buffer.readline())).strip()
    except EOFError:
        return ""


def _piped(data: bytes) -> str:
    return "".join(decoded(iter([data]), "the list of names"))
