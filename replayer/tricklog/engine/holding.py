"""The cards in one place, which may be only partly known."""

from typing import NamedTuple

from tricklog.record.cards import ANY, Cards, Face, each, union


class Holding(NamedTuple):
    known: Cards
    # For each further card, the cards that it may be.
    unknown: tuple[Cards, ...] = ()

    @classmethod
    def of(cls, faces: tuple[Face, ...], pack: Cards = ANY) -> "Holding":
        cards = [face.cards for face in faces]
        known = union(cards)
        if known.bit_count() == len(cards) and known == sum(cards):
            return cls(known)
        known = union(face.cards for face in faces if face.known)
        return cls(known, tuple(face.cards & pack & ~known for face in faces if not face.known))

    @classmethod
    def unseen(cls, size: int, among: Cards = ANY) -> "Holding":
        return cls(0, (among,) * size)

    @property
    def size(self) -> int:
        return self.known.bit_count() + len(self.unknown)

    @property
    def possible(self) -> Cards:
        return self.known | union(self.unknown) if self.unknown else self.known

    @property
    def faces(self) -> tuple[Face, ...]:
        return (*map(Face, each(self.known)), *map(Face, self.unknown))

    def holds(self, cards: Cards) -> bool | None:
        """Whether any of these cards is here: yes, no, or None for unknown."""
        if self.known & cards or any(not may & ~cards for may in self.unknown):
            return True
        return None if self.possible & cards else False

    def plus(self, other: "Holding") -> "Holding":
        return Holding(self.known | other.known, self.unknown + other.unknown)

    def showing(self, cards: Cards) -> "Holding | None":
        """The same holding, now that these cards are known to be in it. None if they cannot be."""
        new, unknown = cards & ~self.known, self.unknown
        if not new:
            return self
        if new.bit_count() > len(unknown):
            return None
        if unknown.count(may := unknown[0]) == len(unknown):
            return None if new & ~may else Holding(self.known | new, (may & ~new,) * (len(unknown) - new.bit_count()))
        for card in each(new):
            if not union(unknown) & card:
                return None
            unknown = _less_one(unknown, card)
        return Holding(self.known | new, tuple([may & ~new for may in unknown]))

    def lacking(self, cards: Cards) -> "Holding":
        """The same holding, now that its unknown cards are none of these."""
        if not self.unknown:
            return self
        unknown = tuple([may & ~cards for may in self.unknown])
        left = union(unknown)
        if left.bit_count() == len(unknown) and all(unknown):
            return Holding(self.known | left)
        return Holding(self.known, unknown)

    def without(self, cards: Cards) -> "Holding":
        """What is left after one card goes, which is one of these."""
        known, unknown = self
        if cards.bit_count() == 1 and known & cards:
            return Holding(known ^ cards, unknown)
        if not cards & (cards - 1) and (shown := self.showing(cards)):
            return Holding(shown.known ^ cards, shown.unknown)
        return Holding(self.known & ~cards, _less_one((*each(self.known & cards), *self.unknown), cards))

    def split(self, going: "Holding") -> tuple["Holding", "Holding"]:
        """What stays and what goes, when these cards are given up."""
        stays = self.showing(going.known) or self
        stays = Holding(stays.known & ~going.known, stays.unknown)
        if not going.unknown:
            return stays, going
        unknown = tuple(may & stays.possible for may in going.unknown)
        for may in unknown:
            stays = stays.without(may)
        return stays, Holding(going.known, unknown)

    def first_not_held(self, faces: tuple[Face, ...]) -> Face | None:
        """The first of these that cannot be here together with the others."""
        held, known = self, [face for face in faces if face.known]
        for face in known:
            if not (shown := held.showing(face.cards)):
                return face
            held = shown
        left = held.possible & ~union(face.cards for face in known)
        return next((face for face in faces if not face.known and not face.cards & left), None)


def _less_one(unknown: tuple[Cards, ...], cards: Cards) -> tuple[Cards, ...]:
    """Take out an unknown card that is one of these."""
    fits = [may for may in unknown if may & cards]
    if not fits:
        return unknown
    taken = min(fits, key=int.bit_count)
    fits.remove(taken)
    # Another may have been the one to go, in which case `taken` is still here in its place.
    return (*(may for may in unknown if not may & cards), *(may | taken for may in fits))
