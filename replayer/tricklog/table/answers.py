"""Turn a short answer to a question into a line of the notation."""

import re
from dataclasses import replace

from tricklog.engine.rules import Rules
from tricklog.formats.tgn.parse import parse
from tricklog.record.cards import UNKNOWN
from tricklog.record.findings import Fault
from tricklog.record.keywords import FIVE_HUNDRED, HAND_LINES, HEARTS, RANK, game_named, game_title
from tricklog.record.lines import Line, made
from tricklog.record.players import Roster, split_names
from tricklog.record.words import folded, quoted
from tricklog.replaying.cards.partner import ALONE, called
from tricklog.replaying.report import HandReport
from tricklog.table.draft import Draft
from tricklog.table.questions import Question
from tricklog.table.shorthand import Mistyped, Refused, holding_cards, trick_cards


def notation(text: str, rules: Rules | None = None) -> Line:
    lines = parse(text + "\n", calls_a_partner=bool(rules and rules.calls_a_partner))
    if len(lines) != 1 or lines[0].keyword == "Unreadable":
        fault = next((line.at.fault for line in lines if line.at.fault), None)
        raise Refused(fault) if fault else Mistyped("that is not one line of the notation")
    return lines[0]


def runs_on(text: str) -> bool:
    """Whether the text ends inside a comment, which the next line may close."""
    opened = text.count("{") > text.count("}") and text.count("\n") < 100
    return opened and any(line.keyword == "Unreadable" for line in parse(text + "\n"))


def names_no_suit(text: str) -> bool:
    return folded(text) in ("no", "none", "unnamed")


def setup_answer(question: Question, text: str) -> Line:
    if question.wants == "Players":
        return Line("Players", text=text if re.search("[,&]", text) else ", ".join(text.split()))
    if question.wants == "Rules":
        return Line("Rules", text=text)
    kind = (game_named(text) and game_title(text)) or {"h": HEARTS, "5": FIVE_HUNDRED, "f": FIVE_HUNDRED}.get(
        folded(text)
    )
    if not kind:
        raise Mistyped(f"{quoted(text)} is not hearts or 500")
    return Line("Game", text=kind)


def bare_score(text: str, hand: HandReport) -> Line | None:
    """A whole hand in a word or two: a row of numbers, or a moon."""
    rules, whole = hand.rules, hand.rules.points(hand.rules.pack)
    word, _, name = folded(text).partition(" ")
    if word == "moon" and whole and name not in ("", "add", "subtract"):
        shooter = rules.seating.side(hand.names.index(_player(name, hand.ledger.roster)))
        return made("Points", *(whole if side == shooter else 0 for side in range(rules.seating.sides)))
    if not re.fullmatch(r"[-+−–]?[0-9]+([ ,/]+[-+−–]?[0-9]+)+", text):
        return None
    line = notation(f"Score: {text}")
    # One player with every point is a count of a moon, since no hand is scored so. Between two pairs, one is.
    numbers = sorted(str(item.value) for item in line.items)
    is_moon = whole and rules.seating.sides > 2 and numbers == ["0"] * (rules.seating.sides - 1) + [str(whole)]
    return replace(line, keyword="Points") if is_moon and not hand.record.first("Revoke") else line


def correction(text: str, hand: HandReport) -> Line:
    """A line for an earlier hand."""
    word, _, rest = text.partition(" ")
    if word.lower() == "contract" and ":" not in text:
        return _contract(rest, hand.ledger.roster)
    line = bare_score(text, hand) or notation(text, hand.rules)
    if line.keyword not in HAND_LINES or line.keyword in ("Hand", "Cue"):
        raise Mistyped("a correction is a line of the hand, such as score 200 30")
    return line


def hand_answer(question: Question, text: str, draft: Draft) -> tuple[Line, Draft]:
    """The line that the answer makes, and the draft with it."""
    hand = draft.report.hands[-1]
    roster, is_first = hand.ledger.roster, question.wants in ("Leader", "Trick", "Contract", "Call") and not hand.tricks
    if is_first and (whole := bare_score(text, hand)):
        return whole, draft.with_line(whole)
    match wants := question.wants:
        case "Leader" | "Trick":
            return _play(question, text, draft)
        case "Deal" | "Kitty" | "Pass" | "Discard":
            try:
                line = notation(f"{wants} {question.player or ''}: {text}")
            except Mistyped:
                line = made(wants, *holding_cards(text), player=question.player)
            line = replace(line, to=question.to)
        case "Call":
            line = _call(text, hand)
        case "Partner":
            return _partner(text, hand, draft)
        case "Contract":
            line = _contract(text, roster)
        case "Dealer" | "Jack":
            line = made(wants, _player(text, roster))
        case _:
            short = {"a": "add", "s": "subtract"}.get(text.lower(), text) if wants == "Moon" else text
            line = notation(f"{wants} {question.player or ''}: {short}")
    return line, draft.with_answer(line)


def _player(text: str, roster: Roster) -> str:
    try:
        return roster.names[roster.seat(text.strip(), Line("Players"))]
    except Fault as fault:
        raise Refused(fault.finding) from None


def _contract(text: str, roster: Roster) -> Line:
    if folded(text) in ("none", "pass", "all pass", "all passed"):
        return made("Contract", "none")
    words = text.replace(":", " ").split()
    for cut in range(1, len(words)):
        try:
            bid = notation(f"Contract: {' '.join(words[cut:])}")
        except Mistyped:
            continue
        names = split_names(" ".join(words[:cut]).replace("+", "&"))
        return replace(bid, player=" & ".join(_player(name, roster) for name in names))
    raise Mistyped("give the declarer and the bid, as in ann 8h, or none if all passed")


def _call(text: str, hand: HandReport) -> Line:
    try:
        return made("Call", str(called(made("Call", text), hand.rules, hand.ledger.roster)))
    except Fault as fault:
        raise Refused(fault.finding) from None


def _partner(text: str, hand: HandReport, draft: Draft) -> tuple[Line, Draft]:
    """The partner goes on the Contract line. The declarer is their own, if the card called was theirs."""
    assert hand.declared and hand.declared.bid
    declarer = hand.name(hand.declared.declarer)
    partner = declarer if folded(text) in (ALONE, "alone", "nobody") else _player(text, hand.ledger.roster)
    if partner == declarer and not hand.record.first("Call"):
        line = made("Call", ALONE)
    else:
        line = made("Contract", hand.declared.bid, player=f"{declarer} & {partner}")
    if old := hand.record.first(line.keyword):
        return line, draft.replacing(old, replace(old, player=line.player))
    before = [own for own in hand.record.lines if RANK.get(own.keyword, len(RANK)) < RANK[line.keyword]][-1]
    return line, draft.replacing(before, before, line)


def _play(question: Question, text: str, draft: Draft) -> tuple[Line, Draft]:
    position = question.position
    line = made("Trick", player=question.player, number=position.number if position else 1)
    name, colon, cards = text.partition(":")
    if question.wants == "Leader" or (colon and not (position and position.trick)):
        # The leader goes in first: in a misère, that may decide who sits out.
        line, text = replace(line, player=_player(name, draft.report.hands[-1].ledger.roster)), cards.strip()
        draft = draft.with_line(line)
        state = draft.report.hands[-1].state
        position = state.position if state else None
        if position is None:
            raise Mistyped("the declarer leads to the first trick, so name the one of that side who did")
        if not text:
            return line, draft
    assert position
    faces = [UNKNOWN] * (len(position.play.seats) - len(position.trick)) if text == "?" else trick_cards(text, position)
    if not faces:
        raise Mistyped("type the cards, as in 4dj2k")
    line = made("Trick", *faces, player=line.player, number=line.number)
    return line, draft.with_answer(line)
