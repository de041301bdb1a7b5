"""Cards that cannot have happened: not in the pack, there twice, too many or too few, or not held."""

from collections.abc import Iterable, Iterator, Sequence

from tricklog.engine.holding import Holding
from tricklog.record.cards import Card, Cards, Face, each, union
from tricklog.record.findings import Evidence, Fact, Halt, fact, finding
from tricklog.record.keywords import CARD_LINES, Keyword
from tricklog.record.lines import Line
from tricklog.record.players import Seat
from tricklog.replaying.lines import HandLines

# Lines that cannot share a card, each with its owner and the number of cards that it should have.
Layer = Sequence[tuple[Line, Seat | None, int]]


class Impossible(Halt):
    """The record cannot have happened, so its cards settle nothing."""

    def __init__(
        self,
        what: Fact,
        line: Line,
        index: int | None = None,
        *,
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
    for written, line, index in known_cards(lines):
        if written == card:
            return Evidence(line.span(index), shows)
    return None


def _meant(lines: HandLines, card: Card, line: Line, among: Cards | None = None) -> Fact | None:
    """The card probably meant: one of `among`, or of the pack, that no line of this kind has."""
    absent = (among or lines.rules.pack) & ~_written_beside(lines, line)
    alike = [other for other in each(absent) if _shares_rank_or_suit(card, other)]
    if absent.bit_count() <= (1 if among else 5):
        guesses = alike or list(each(absent))
    elif among:
        guesses = alike
    else:
        return None
    case = {"Deal": "meant/undealt", "Kitty": "meant/undealt", "Trick": "meant/unplayed"}.get(
        line.keyword, "meant/held"
    )
    return fact(case, cards=list(map(Face, guesses))) if 0 < len(guesses) <= 3 else None


def _written_beside(lines: HandLines, line: Line) -> Cards:
    """The cards of all the lines that cannot share a card with this one."""
    keywords: list[Keyword] = ["Deal", "Kitty"] if line.keyword in ("Deal", "Kitty") else [line.keyword, "Discard"]
    if lines.rules.card_points:
        keywords.append("Kitty")  # where it goes with the tricks, it is never played
    return union(card for keyword in keywords for card, _, _ in known_cards(lines.all(keyword)))


def _shares_rank_or_suit(card: Card, other: Card) -> bool:
    name, other_name = str(Face(card)), str(Face(other))
    return name[:-1] == other_name[:-1] or name[-1] == other_name[-1]


def check_card(lines: HandLines, line: Line, index: int, seat: Seat | None, earlier: list[Line], seen: Cards) -> None:
    """Raise if a card is not in the pack, or among those `seen` in the earlier lines."""
    face, pack = line.items[index].value, lines.rules.pack
    assert isinstance(face, Face)
    card = face.cards
    if not card & pack:
        what = fact("not-in-pack", card=Face(card), size=pack.bit_count())
        raise Impossible(what, line, index, player=lines.name(seat), hint=_meant(lines, card, line))
    if card & seen:
        what = fact("duplicate-card", card=Face(card), line=line.keyword)
        first = where(card, earlier, fact("here/too"))
        raise Impossible(what, line, index, player=lines.name(seat), hint=_meant(lines, card, line), evidence=first)


def check_layer(lines: HandLines, layer: Layer, holdings: list[Holding]) -> None:
    """Raise if the lines have a card that is not in the pack, a card twice, or the wrong number of cards."""
    together = union([held.known for held in holdings])
    if (together & lines.rules.pack).bit_count() < sum([len(line.items) for line, _, _ in layer]):
        _check_each_card(lines, layer)
    for line, seat, size in layer:
        if len(line.items) != size:
            raise _miscounted(lines, line, seat, size, absent=Face(lines.rules.pack & ~together))


def _check_each_card(lines: HandLines, layer: Layer) -> None:
    together = [line for line, _, _ in layer]
    seen = 0
    for line, seat, _ in layer:
        for card, _, index in known_cards([line]):
            check_card(lines, line, index, seat, earlier=together, seen=seen)
            seen |= card


def _miscounted(lines: HandLines, line: Line, seat: Seat | None, size: int, absent: Face) -> Impossible:
    what = fact("card-count" if seat is None else "card-count/own", line=line.keyword, has=len(line.items), size=size)
    hint = None
    if len(line.items) > size:
        hint = fact("surplus")
    elif absent.known:
        hint = fact("undealt", card=absent)
    return Impossible(what, line, player=lines.name(seat), hint=hint)


def check_held(lines: HandLines, line: Line, seat: Seat, holding: Holding, cards: Holding) -> None:
    if (cards.unknown or not holding.showing(cards.known)) and (face := holding.first_not_held(line.faces)):
        raise not_held(lines, line, line.faces.index(face), seat, holding.known)


def not_held(lines: HandLines, line: Line, place: int, seat: Seat | None, held: Cards) -> Impossible:
    face = line.faces[place]
    others = [other for keyword in reversed(CARD_LINES) for other in lines.all(keyword) if other is not line]
    others.sort(key=lambda other: other.keyword == "Trick")
    hint = _meant(lines, face.cards, line, held) if face.known and held else None
    what = fact("card-not-held", card=face, line=line.keyword)
    evidence = where(face.cards, others, fact("here"))
    return Impossible(what, line, line.card_index(place), player=lines.name(seat), hint=hint, evidence=evidence)
