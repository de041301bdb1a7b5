"""Cards that cannot have happened: not in the pack, there twice, too many or too few, or not held."""

from collections.abc import Iterable, Iterator, Sequence

from tricklog.engine.holding import Holding
from tricklog.record.cards import Card, Cards, Face, each, union
from tricklog.record.findings import Evidence, Fact, Halt, fact, finding
from tricklog.record.keywords import CARD_LINES, Keyword
from tricklog.record.lines import Line
from tricklog.record.players import Seat
from tricklog.replaying.lines import HandLines


class Impossible(Halt):
    """The record cannot have happened, so its cards settle nothing."""

    def __init__(
        self,
        what: Fact,
        line: Line,
        index: int | None = None,
        player: str | None = None,
        hint: Fact | None = None,
        evidence: Evidence | None = None,
    ) -> None:
        super().__init__(finding(what, line.span(index), player, hint)._replace(trick=line.number, evidence=evidence))


def known_cards(lines: Iterable[Line]) -> Iterator[tuple[Card, Line, int]]:
    for line in lines:
        for index, item in enumerate(line.items):
            if isinstance(item.value, Face) and item.value.known:
                yield item.value.cards, line, index


def where(card: Card, lines: Iterable[Line], shows: Fact) -> Evidence | None:
    """The first place in these lines at which a card is written."""
    return next((Evidence(line.span(i), shows) for found, line, i in known_cards(lines) if found == card), None)


def _meant(lines: HandLines, card: Card, line: Line, among: Cards | None = None) -> Fact | None:
    """The card probably meant: one of `among` that the like of this line lack."""
    dealing = line.keyword in ("Deal", "Kitty")
    layer: tuple[Keyword, ...] = ("Deal", "Kitty") if dealing else (line.keyword, "Discard")
    if lines.rules.card_points:
        layer += ("Kitty",)  # where it goes with the tricks, it is never played
    absent = (among or lines.rules.pack) & ~union(c for key in layer for c, _, _ in known_cards(lines.all(key)))
    name = str(Face(card))
    alike = [c for c in each(absent) if str(Face(c))[:-1] == name[:-1] or str(Face(c))[-1] == name[-1]]
    few = absent.bit_count() <= (1 if among else 5)
    guesses = alike or list(each(absent)) if few else alike if among else []
    fate = "undealt" if dealing else "unplayed" if line.keyword == "Trick" else "held"
    return fact(f"meant/{fate}", cards=list(map(Face, guesses))) if 0 < len(guesses) <= 3 else None


def check_card(lines: HandLines, line: Line, index: int, seat: Seat | None, earlier: list[Line], seen: Cards) -> None:
    """Raise if a card is not in the pack, or among those `seen` in the earlier lines."""
    face, pack = line.items[index].value, lines.rules.pack
    assert isinstance(face, Face)
    card = face.cards
    if not card & pack:
        what = fact("not-in-pack", card=Face(card), size=pack.bit_count())
        raise Impossible(what, line, index, lines.name(seat), _meant(lines, card, line))
    if card & seen:
        what, first = fact("duplicate-card", card=Face(card), line=line.keyword), where(card, earlier, fact("here/too"))
        raise Impossible(what, line, index, lines.name(seat), _meant(lines, card, line), first)


def check_layer(lines: HandLines, layer: Sequence[tuple[Line, Seat | None, int]], holdings: list[Holding]) -> None:
    """Check lines that cannot share a card, each with its owner and the number of cards that it should have."""
    together = union([held.known for held in holdings])
    if (together & lines.rules.pack).bit_count() < sum([len(line.items) for line, _, _ in layer]):
        seen = 0
        for line, seat, _ in layer:
            for card, _, index in known_cards([line]):
                check_card(lines, line, index, seat, [own for own, _, _ in layer], seen)
                seen |= card
    for line, seat, size in layer:
        if len(line.items) != size:
            what = fact(
                "card-count" if seat is None else "card-count/own", line=line.keyword, has=len(line.items), size=size
            )
            absent = Face(lines.rules.pack & ~together)
            hint = fact("surplus") if len(line.items) > size else fact("undealt", card=absent) if absent.known else None
            raise Impossible(what, line, None, lines.name(seat), hint)


def check_held(lines: HandLines, line: Line, seat: Seat, holding: Holding, cards: Holding) -> None:
    if (cards.unknown or not holding.showing(cards.known)) and (face := holding.first_not_held(line.faces)):
        raise not_held(lines, line, line.faces.index(face), seat, holding.known)


def not_held(lines: HandLines, line: Line, place: int, seat: Seat | None, held: Cards) -> Impossible:
    face = line.faces[place]
    others = [other for keyword in reversed(CARD_LINES) for other in lines.all(keyword) if other is not line]
    others.sort(key=lambda other: other.keyword == "Trick")
    hint = _meant(lines, face.cards, line, held) if face.known and held else None
    what = fact("card-not-held", card=face, line=line.keyword)
    return Impossible(
        what, line, line.card_index(place), lines.name(seat), hint, where(face.cards, others, fact("here"))
    )
