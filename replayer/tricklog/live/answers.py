"""Turn a short answer to a question into a line of the notation."""

import re

from tricklog.formats.tgn.parse import parse
from tricklog.live.questions import Question
from tricklog.live.shorthand import Mistyped, holding_cards, trick_cards
from tricklog.record.cards import UNKNOWN
from tricklog.record.findings import Fault
from tricklog.record.keywords import FIVE_HUNDRED, HEARTS, game_named
from tricklog.record.lines import Line, made
from tricklog.record.players import Roster
from tricklog.record.words import folded, quoted


def notation(text: str) -> Line:
    lines = parse(text + "\n")
    if len(lines) != 1 or lines[0].keyword == "Unreadable":
        fault = next((line.at.fault for line in lines if line.at.fault), None)
        raise Mistyped(f"{fault.message}; {fault.help}" if fault else "that is not one line of the notation")
    return lines[0]


def runs_on(text: str) -> bool:
    """Whether the text ends inside a comment, which the next line may close."""
    opened = text.count("{") > text.count("}") and text.count("\n") < 100
    return opened and any(line.keyword == "Unreadable" for line in parse(text + "\n"))


def answer(question: Question, text: str, roster: Roster, has_joker: bool) -> Line:
    wants = question.wants
    if wants == "Game":
        kind = game_named(text) or {"h": HEARTS, "5": FIVE_HUNDRED, "f": FIVE_HUNDRED}.get(folded(text))
        if kind is None:
            raise Mistyped(f"{quoted(text)} is not hearts or 500")
        return Line("Game", text=kind)
    if wants in ("Players", "Rules"):
        spaced = wants == "Players" and not re.search("[,&]", text)
        return Line(wants, text=", ".join(text.split()) if spaced else text)
    if wants in ("Leader", "Trick"):
        return _play(question, text, roster, has_joker)
    if wants in ("Deal", "Kitty", "Pass", "Discard"):
        try:
            return notation(f"{wants} {question.player or ''}: {text}")
        except Mistyped:
            return made(wants, *holding_cards(text), player=question.player)
    if wants == "Contract":
        return _contract(text, roster)
    if wants in ("Dealer", "Jack"):
        return made(wants, _player(text, roster))
    short = {"a": "add", "s": "subtract"}.get(text.lower(), text) if wants == "Moon" else text
    return notation(f"{wants} {question.player or ''}: {short}")


def _player(text: str, roster: Roster) -> str:
    try:
        return roster.names[roster.seat(text.strip(), Line("Players"))]
    except Fault as fault:
        raise Mistyped(f"{fault.finding.message}; {fault.finding.help}") from None


def _contract(text: str, roster: Roster) -> Line:
    if folded(text) in ("none", "pass", "all pass", "all passed"):
        return made("Contract", "none")
    words = text.replace(":", " ").split()
    for cut in range(1, len(words)):
        try:
            bid = notation(f"Contract: {' '.join(words[cut:])}")
        except Mistyped:
            continue
        return bid._replace(player=_player(" ".join(words[:cut]), roster))
    raise Mistyped("give the declarer and the bid, as in ann 8h, or none if all passed")


def _play(question: Question, text: str, roster: Roster, has_joker: bool) -> Line:
    assert question.play
    leader = question.player
    name, colon, cards = text.partition(":")
    if not question.so_far and (colon or question.wants == "Leader"):
        leader, text = _player(name, roster), cards.strip()
        if not text:
            return Line("Remark", remark=f"{leader} to lead")
    if text == "?":
        faces = [UNKNOWN] * (len(question.play.seats) - len(question.so_far))
    else:
        faces = trick_cards(text, question.so_far, question.play, has_joker)
    if not faces:
        raise Mistyped("type the cards, as in 4dj2k")
    return made("Trick", *faces, player=leader, number=question.trick)
