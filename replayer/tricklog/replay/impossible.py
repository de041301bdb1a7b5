"""Cards that cannot have happened: not in the pack, there twice, too many or too few."""

from collections.abc import Iterator

from tricklog.engine.five_hundred import options as five_hundred
from tricklog.engine.hearts import options as hearts
from tricklog.engine.options import Rules
from tricklog.record.cards import Card, Cards, Face, each, show, union
from tricklog.record.findings import Evidence, Fault
from tricklog.record.keywords import HEARTS
from tricklog.record.lines import Line
from tricklog.record.players import Seat
from tricklog.record.words import counted, listed
from tricklog.replay.scene import Scene

CARD_LINES = ("Deal", "Kitty", "Pass", "Discard", "Held", "Trick")
IMPOSSIBLE = ("not-in-pack", "duplicate-card", "card-count", "card-not-held")


def deal_sizes(rules: Rules) -> tuple[Cards, int, int]:
    """The pack, the cards dealt to each player, and the cards in the kitty."""
    return hearts.deal_sizes(rules) if rules.game == HEARTS else five_hundred.deal_sizes(rules)


def known_cards(lines: list[Line]) -> Iterator[tuple[Card, Line, int]]:
    for line in lines:
        for index, item in enumerate(line.items):
            if isinstance(item.value, Face) and item.value.known:
                yield item.value.cards, line, index


def where(card: Card, lines: list[Line], label: str) -> Evidence | None:
    """The first place in these lines at which a card is written."""
    return next((Evidence(line.span(i), label) for found, line, i in known_cards(lines) if found == card), None)


class Impossible(Fault):
    """The record cannot have happened, so its cards settle nothing."""

    def __init__(
        self,
        scene: Scene,
        code: str,
        message: str,
        line: Line,
        index: int | None = None,
        seat: Seat | None = None,
        help: str | None = None,
        evidence: Evidence | None = None,
    ) -> None:
        super().__init__(code, message, line.span(index), help)
        player = None if seat is None else scene.hand.names[seat]
        self.finding = self.finding._replace(player=player, trick=line.number, evidence=evidence)


def owner(scene: Scene, line: Line) -> Seat | None:
    if line.keyword == "Discard":
        return scene.hand.contract.declarer if scene.hand.contract else None
    return None if line.keyword == "Kitty" else scene.player(line)


def missing(scene: Scene, card: Card, line: Line, among: Cards | None = None) -> str | None:
    """Help that names the card probably meant: one of `among` that the like of this line lack."""
    pack = deal_sizes(scene.rules)[0]
    dealing = line.keyword in ("Deal", "Kitty")
    layer = ("Deal", "Kitty") if dealing else (line.keyword, "Discard", *["Kitty"] * scene.is_hearts)
    absent = (pack if among is None else among) & ~union(c for k in layer for c, _, _ in known_cards(scene.all(k)))
    name = str(Face(card))
    alike = [c for c in each(absent) if str(Face(c))[:-1] == name[:-1] or str(Face(c))[-1] == name[-1]]
    few = absent.bit_count() <= (1 if among else 5)
    guesses = alike or list(each(absent)) if few else alike if among else []
    if not 0 < len(guesses) <= 3:
        return None
    fate = "missing from the deal" if dealing else "never played" if line.keyword == "Trick" else "held"
    return f"{listed(map(show, guesses))} {'is' if len(guesses) == 1 else 'are'} {fate}: was that meant?"


def check_card(
    scene: Scene, card: Card, line: Line, index: int, seat: Seat | None, earlier: list[Line], seen: Cards
) -> None:
    """Raise if a card is not in the pack, or among those `seen` in the earlier lines."""
    pack = deal_sizes(scene.rules)[0]
    if not card & pack:
        message = f"{show(card)} is not in this game's {pack.bit_count()}-card pack"
        raise Impossible(scene, "not-in-pack", message, line, index, seat, missing(scene, card, line))
    if card & seen:
        verb = {"Trick": "played", "Pass": "passed", "Deal": "dealt", "Kitty": "dealt"}.get(line.keyword, "written")
        first = where(card, earlier, "it is here too")
        advice = missing(scene, card, line)
        raise Impossible(scene, "duplicate-card", f"{show(card)} is {verb} twice", line, index, seat, advice, first)


def check_layer(scene: Scene, lines: list[Line], sizes: list[int]) -> None:
    """Check lines that cannot share a card, and have these numbers of cards."""
    cards = [item.value.cards for line in lines for item in line.items]
    together = union(cards)
    if together != sum(cards) or together & ~deal_sizes(scene.rules)[0]:
        seen = 0
        for card, line, index in known_cards(lines):
            check_card(scene, card, line, index, owner(scene, line), lines, seen)
            seen |= card
    for line, size in zip(lines, sizes, strict=True):
        if len(line.items) != size:
            seat = owner(scene, line)
            whose = "the" if seat is None else f"{scene.hand.names[seat]}'s"
            what = "holding" if line.keyword == "Held" else line.keyword.lower()
            message = f"{whose} {what} has {counted(len(line.items), 'card')}, and should have {size}"
            absent = deal_sizes(scene.rules)[0] & ~together
            advice = f"{show(absent)} is missing from the deal" if absent.bit_count() == 1 else None
            too_many = "take out the card that does not belong" if len(line.items) > size else None
            raise Impossible(scene, "card-count", message, line, None, seat, too_many or advice)


def not_held(scene: Scene, face: Face, line: Line, index: int, seat: Seat | None, held: Cards) -> Impossible:
    verb = {"Trick": "plays", "Pass": "passes", "Discard": "discards", "Held": "is shown with"}[line.keyword]
    others = [other for keyword in reversed(CARD_LINES) for other in scene.all(keyword) if other is not line]
    others.sort(key=lambda other: other.keyword == "Trick")
    message = f"{scene.hand.name(seat)} {verb} {face.shown}, but cannot have held it"
    advice = missing(scene, face.cards, line, held) if face.known and held else None
    return Impossible(
        scene, "card-not-held", message, line, index, seat, advice, where(face.cards, others, "it is here")
    )
