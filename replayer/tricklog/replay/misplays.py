"""The findings for illegal plays, in words, with the card that proves each."""

from tricklog.engine.five_hundred.play import FiveHundredPlay
from tricklog.engine.hearts.play import HeartsPlay
from tricklog.engine.play import Breach, Position
from tricklog.record.cards import ANY, JOKER, SUIT_NAMES, Cards, Face, each, highest, show
from tricklog.record.findings import Evidence, Span
from tricklog.record.lines import Item, Line
from tricklog.record.players import Seat
from tricklog.record.words import listed
from tricklog.replay.impossible import known_cards, where
from tricklog.replay.report import Trick
from tricklog.replay.scene import Scene


def span_of(line: Line, item: Item) -> Span:
    return line.span(next(index for index, other in enumerate(line.items) if other is item))


def suit_name(position: Position, cards: Cards) -> str:
    return next(SUIT_NAMES[suit] for suit, whole in position.play.suits.items() if whole == cards)


def offence(position: Position, face: Face, breach: Breach) -> tuple[str, str]:
    """What the player did, and what the table called for."""
    play, duty = position.play, breach.duty
    if duty.code == "revoke":
        led = suit_name(position, position.led)
        if duty.play == JOKER:
            return "kept back the joker in a misère", f"{led} were led; who has none must play the joker"
        return f"did not follow {'trumps' if position.led == play.trumps else 'suit'}", f"{led} were led"
    return {
        "wrong-first-lead": (f"opened with {face.shown}", "the lowest club must be led"),
        "first-trick-points": (
            f"played {face.shown} to the first trick",
            "no points may go on the first trick",
        ),
        "hearts-not-broken": (f"led {face.shown} before hearts were broken", "hearts are not broken yet"),
        "queen-withheld": ("kept Q♠ at a safe chance to play it", "Q♠ could not have won this trick"),
    }[duty.code]


def broken_duty(scene: Scene, position: Position, face: Face, line: Line, item: Item, breach: Breach) -> None:
    code = breach.duty.code
    if code == "queen-withheld" and scene.has(code):
        return
    if code == "revoke":
        scene.hand.first_revoke = scene.hand.first_revoke or position
    did, label = offence(position, face, breach)
    name = scene.hand.name(position.turn)
    evidence = _proof(scene, position, line, breach)
    message = f"{name} {did}"
    scene.report(code, message, span_of(line, item), position.turn, trick=line.number, label=label, evidence=evidence)
    found = scene.hand.findings[-1]
    if code == "queen-withheld":
        advice = "if this table does not play that rule, add queen-rule=off to Rules"
        found = found._replace(severity="error") if breach.duty.binding else found._replace(help=advice)
    scene.hand.findings[-1] = found


def _proof(scene: Scene, position: Position, line: Line, breach: Breach) -> Evidence | None:
    seat, play = position.turn, position.play
    assert seat is not None
    name = scene.hand.names[seat]
    known = breach.proof & breach.duty.play & position.holdings[seat].known
    later = [other for other in scene.all("Trick") if other.at.line >= line.at.line and other is not line]
    if not known:
        for other in (*later, *scene.all("Held"), *scene.all("Deal")) if breach.duty.code == "revoke" else ():
            for index, item in enumerate(other.items):
                if isinstance(item.value, Face) and item.value.cards != ANY and not item.value.known:
                    mine = other.keyword != "Trick" and scene.player(other) == seat
                    if mine and item.value.cards & breach.proof:
                        return Evidence(other.span(index), f"{name} still held one")
        return None
    card = next((card for card, _, _ in known_cards(later) if card & known), highest(known))
    aside = ""
    if isinstance(play, FiveHundredPlay) and play.trumps and card in (JOKER, play.left_bower):
        suit = suit_name(position, play.trumps)[:-1]
        aside = f"{', the left bower' if card == play.left_bower else ''}, which is a {suit} in this hand"
    held = "the joker" if card == JOKER else show(card)
    sources = later + [other for keyword in ("Held", "Pass", "Deal", "Kitty") for other in scene.all(keyword)]
    return where(card, sources, f"{name} still held {held}{aside}")


def joker_offence(position: Position, face: Face) -> tuple[str, str] | None:
    """The code and the words for a joker that is named wrongly, or not at all."""
    play = position.play
    code = play.naming_fault(position, face) if isinstance(play, FiveHundredPlay) and face.cards == JOKER else None
    if code is None or not isinstance(play, FiveHundredPlay):
        return None
    if not face.named:
        return code, "led the joker and named no suit"
    suit = SUIT_NAMES[face.named]
    if play.joker_suit:
        return (
            code,
            f"named {suit} for the joker, which belongs to {SUIT_NAMES[play.joker_suit]} in this hand",
        )
    return code, f"led the joker naming {suit}, which had been led before"


def check_joker(scene: Scene, position: Position, face: Face, line: Line, item: Item) -> None:
    if found := joker_offence(position, face):
        message = f"{scene.hand.name(position.turn)} {found[1]}"
        scene.report(found[0], message, span_of(line, item), position.turn, trick=line.number)


def check_joker_line(scene: Scene, start: Position) -> None:
    line, play = scene.one("Joker"), start.play
    if line is None or not isinstance(play, FiveHundredPlay):
        return
    declarer = play.contract.declarer
    if play.trumps or play.free_joker:
        reason = "that needs joker=australian and a contract without trumps"
    elif declarer is not None and start.number == 1 and start.holdings[declarer].holds(JOKER) is False:
        reason = f"{scene.hand.names[declarer]} does not hold it"
    else:
        return
    scene.report("joker-misplayed", f"the joker's suit is named before play, but {reason}", line.span(), declarer)


def wrong_leader(scene: Scene, position: Position, line: Line, leader: Seat | None, done: list[Trick]) -> None:
    due = listed((scene.hand.names[seat] for seat in position.takers), "or")
    evidence = None
    if done and done[-1].winner is not None:
        place = [step.position.turn for step in done[-1].steps].index(done[-1].winner)
        evidence = Evidence(done[-1].span(place), f"{due} won the trick before with this card")
    elif not done and isinstance(position.play, HeartsPlay) and position.play.opening != ANY:
        club = next(each(position.play.opening))
        evidence = where(club, scene.all("Trick") + scene.all("Pass") + scene.all("Deal"), f"{due} held {show(club)}")
    message = f"{scene.hand.name(leader)} led, but it was {due}'s lead"
    scene.report("wrong-leader", message, line.span(), leader, trick=line.number, evidence=evidence)
