"""Start an event, and change its event.toml without losing what people have written there."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from typing import Any

import tomlkit
from tomlkit.items import AoT

from tricklog.events.club import CLUB_FILE, Club, club_of
from tricklog.events.event import EventError
from tricklog.events.names import near_names
from tricklog.events.plan import EVENT_FILE, Entry, Plan, event_settings, is_event, plan_of
from tricklog.formats.files import FileError, cause
from tricklog.formats.name_lists import Listed
from tricklog.formats.settings import SettingsError
from tricklog.record.dates import readings
from tricklog.record.words import did_you_mean, folded, listed, quoted
from tricklog.store.files import locked, stamp, write

_OF_ONE_NIGHT = ("date", "seed", "stopped", "players", "pairs")


def start_event(folder: str, settings: Mapping[str, object], names: Sequence[Listed], like: str | None = None) -> Plan:
    """With `like`, that event's settings and comments are taken over, and its entrants if there are no `names`."""
    file = os.path.join(folder, EVENT_FILE)
    if is_event(folder):
        raise EventError(f"{folder} is an event already")
    document = event_settings(like).document() if like else tomlkit.document()
    if like and not names:
        names = regulars(plan_of(event_settings(like), club_of(like)))
    if document.get("name") == os.path.basename(os.path.abspath(like or "")):
        del document["name"]
    key = "pairs" if _are_pairs(names) else "players"
    for own in (*_OF_ONE_NIGHT, *(() if key in document else ("movement", "rank", "finals", "odd"))):
        document.pop(own, None)
    days = readings(os.path.basename(os.path.abspath(folder)))
    _set(document, {"date": str(days[0] if len(days) == 1 else date.today()), **settings})
    document[key] = tomlkit.array().multiline(True)
    _entries(document).extend(map(_item, names))
    plan = _checked(folder, document)
    _check_entered_once(plan, ())
    try:
        os.makedirs(folder, exist_ok=True)
    except OSError as error:
        raise FileError(f"cannot make the folder {folder}: {cause(error)}") from error
    write(file, [tomlkit.dumps(document).lstrip("\n")], unless_changed=None)
    return plan


def regulars(plan: Plan) -> list[Listed]:
    """All who came but the visitors, as a list to start another event from."""
    entries = (own for own in plan.entries if not own.visitor and (own.last is None or own.last >= own.first))
    return [Listed(own.players, "" if own.name == " & ".join(own.players) else own.name) for own in entries]


def change_settings(folder: str, settings: Mapping[str, object]) -> Plan:
    """A value of None takes its setting out."""
    with _changed(folder) as (document, _):
        _set(document, settings)
    return _checked(folder, document)


def enter(folder: str, names: Sequence[Listed], first: int, visitor: bool = False) -> Plan:
    """Latecomers, who play from this round. Someone who has left may come back."""
    with _changed(folder) as (document, plan):
        for own in names:
            if len(own.players) != (2 if plan.in_pairs else 1):
                raise EventError(
                    "this event is for pairs, written as Ann & Cy"
                    if plan.in_pairs
                    else "this event is for single players"
                )
            known = plan.entry_of(club_of(folder).without(plan.kept_apart).member(own.players[0]))
            more = {"from": first if first > 1 else None, "until": None, "visitor": visitor or None}
            if known and len(known.players) == len(own.players) and (known.last is not None or known.first > first):
                has_missed_none = known.last is not None and known.last >= first - 1 and known.first < first
                more |= {"from": known.first if known.first > 1 else None} if has_missed_none else {}
                _amend(document, plan, known, more | {"visitor": visitor or known.visitor or None})
            else:
                entries = _entries(document)
                entries.append(_item(own, more, as_section=isinstance(entries, AoT)))
    return _checked(folder, document)


def withdraw(folder: str, names: Sequence[str], first_missed: int) -> Plan:
    with _changed(folder) as (document, plan):
        for entry in (find_entry(plan, name) for name in names):
            _amend(document, plan, entry, {"until": max(first_missed, entry.first) - 1})
    return _checked(folder, document)


def find_entry(plan: Plan, written: str) -> Entry:
    """By a name, or by a beginning that fits only one."""
    names = {name: entry for entry in plan.entries for name in (entry.name, *entry.players)}
    fits = {entry for name, entry in names.items() if folded(written) and folded(name).startswith(folded(written))}
    if entry := plan.entry_of(written) or (fits.pop() if len(fits) == 1 else None):
        return entry
    if fits:
        raise EventError(f"{quoted(written)} could be {listed(sorted(own.name for own in fits), 'or')}")
    raise EventError(
        "; ".join(filter(None, [f"nobody called {quoted(written)} is entered", did_you_mean(written, names)]))
    )


def alike(plan: Plan, club: Club) -> list[tuple[str, str]]:
    """Names that are nearly the same as another entrant's, or as a member's."""
    entered = {folded(name): name for entry in plan.entries for name in entry.players}
    names = {**club.members, **entered}
    pairs = (
        (names[a], names[b])
        for a, b in near_names(names)
        if (a in entered or b in entered) and not (a in club.members and b in club.members)
    )
    return list(dict.fromkeys(pair for pair in pairs if pair[0] != pair[1]))


@contextmanager
def _changed(folder: str) -> Iterator[tuple[tomlkit.TOMLDocument, Plan]]:
    file = os.path.join(folder, EVENT_FILE)
    event_settings(folder)
    with locked(file):
        read_at, settings = stamp(file), event_settings(folder)
        document = settings.document()
        before = plan_of(settings, club_of(folder))
        yield document, before
        _check_entered_once(_checked(folder, document), before.kept_apart)
        write(file, [tomlkit.dumps(document)], unless_changed=read_at)


def _check_entered_once(plan: Plan, already_twice: Sequence[str]) -> None:
    for member in plan.kept_apart:
        if member not in already_twice:
            raise EventError(f"{member} is entered twice; {CLUB_FILE} gives them other names too")


def _checked(folder: str, document: tomlkit.TOMLDocument) -> Plan:
    """The slip is in what was asked for, so a line of the file would be no help."""
    club = club_of(os.path.join(folder, EVENT_FILE))
    try:
        return plan_of(event_settings(folder, tomlkit.dumps(document)), club)
    except SettingsError as error:
        raise EventError(error.cause) from None


def _set(document: Any, settings: Mapping[str, object]) -> None:
    for key, value in settings.items():
        days = readings(str(value)) if key == "date" else []
        if value is None:
            document.pop(key, None)
        else:
            document[key] = days[0] if len(days) == 1 else value


def _are_pairs(names: Sequence[Listed]) -> bool:
    if not names:
        raise EventError("there are no names in that list")
    if odd := next((own for own in names if len(own.players) != min(len(names[0].players), 2)), None):
        raise EventError(
            f"{quoted(' & '.join(odd.players))} does not fit the rest: enter all as players, or all as pairs"
        )
    return len(names[0].players) == 2


def _entries(document: tomlkit.TOMLDocument) -> Any:
    return document["pairs" if "pairs" in document else "players"]


def _item(own: Listed, more: Mapping[str, object] = {}, as_section: bool = False) -> Any:
    fields = (
        {"name": own.players[0]} if len(own.players) == 1 else {"name": own.name or None, "players": [*own.players]}
    )
    given = {
        key: value for key, value in {**fields, "visitor": own.visitor or None, **more}.items() if value is not None
    }
    if len(given) == 1 and not as_section:
        return next(iter(given.values()))
    item = tomlkit.table() if as_section else tomlkit.inline_table()
    item.update(given)
    return item


def _amend(document: tomlkit.TOMLDocument, plan: Plan, entry: Entry, changes: Mapping[str, object]) -> None:
    entries, index = _entries(document), plan.entries.index(entry)
    old = entries[index]
    if not hasattr(old, "keys"):
        entries[index] = _item(Listed(tuple(map(str, old)) if plan.in_pairs else (str(old),)), changes)
    elif isinstance(entries, AoT):
        _set(old, changes)
    else:
        fields = old.unwrap() | dict(changes)
        entries[index] = _item(Listed(tuple(fields.get("players") or [fields["name"]])), fields)
