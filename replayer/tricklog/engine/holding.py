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
        if known.bit_count() == len(cards) and known == sum(cards):  # all are known, and no two are the same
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
        if self.known & cards or any(not may_be & ~cards for may_be in self.unknown):
            return True
        return None if self.possible & cards else False

    def plus(self, other: "Holding") -> "Holding":
        return Holding(self.known | other.known, self.unknown + other.unknown)

    def showing(self, cards: Cards) -> "Holding | None":
        """The same holding, now that these cards are known to be in it. None if they cannot be."""
        new = cards & ~self.known
        if not new:
            return self
        unknown = self.unknown
        if new.bit_count() > len(unknown):
            return None
        if unknown.count(unknown[0]) == len(unknown):  # a short cut for the usual case, that all are alike
            if new & ~unknown[0]:
                return None
            return Holding(self.known | new, (unknown[0] & ~new,) * (len(unknown) - new.bit_count()))
        for card in each(new):
            if not union(unknown) & card:
                return None
            unknown = _less_one(unknown, card)
        return Holding(self.known | new, tuple([may_be & ~new for may_be in unknown]))

    def lacking(self, cards: Cards) -> "Holding":
        """The same holding, now that its unknown cards are none of these."""
        if not self.unknown:
            return self
        unknown = tuple([may_be & ~cards for may_be in self.unknown])
        left = union(unknown)
        if left.bit_count() == len(unknown) and all(unknown):  # just enough are left, so all are now known
            return Holding(self.known | left)
        return Holding(self.known, unknown)

    def without(self, cards: Cards) -> "Holding":
        """What is left after one card goes, which is one of these."""
        known, unknown = self
        if cards.bit_count() == 1 and known & cards:
            return Holding(known ^ cards, unknown)
        if cards.bit_count() <= 1 and (shown := self.showing(cards)):
            return Holding(shown.known ^ cards, shown.unknown)
        return Holding(self.known & ~cards, _less_one((*each(self.known & cards), *self.unknown), cards))

    def split(self, going: "Holding") -> tuple["Holding", "Holding"]:
        """What stays and what goes, when these cards are given up."""
        stays = self.showing(going.known) or self
        stays = Holding(stays.known & ~going.known, stays.unknown)
        if not going.unknown:
            return stays, going
        unknown = tuple(may_be & stays.possible for may_be in going.unknown)
        for may_be in unknown:
            stays = stays.without(may_be)
        return stays, Holding(going.known, unknown)

    def first_not_held(self, faces: tuple[Face, ...]) -> Face | None:
        """The first of these that cannot be here together with the others."""
        held = self
        known = [face for face in faces if face.known]
        for face in known:
            if not (shown := held.showing(face.cards)):
                return face
            held = shown
        left = held.possible & ~union(face.cards for face in known)
        return next((face for face in faces if not face.known and not face.cards & left), None)


def _less_one(unknown: tuple[Cards, ...], cards: Cards) -> tuple[Cards, ...]:
    """Take out an unknown card that is one of these."""
    fitting = [may_be for may_be in unknown if may_be & cards]
    if not fitting:
        return unknown
    narrowest = min(fitting, key=int.bit_count)
    fitting.remove(narrowest)
    # Any of the others that fit may have been the one to go, so each may now be what the narrowest was.
    return (*(may_be for may_be in unknown if not may_be & cards), *(may_be | narrowest for may_be in fitting))
