"""Turn order, for any game. Combatants are known here only by id."""

from collections.abc import Collection
from typing import Self

from bot.rules.model import Model


class Place(Model):
    who: int
    total: int
    enemy: bool = False


class Fight(Model):
    order: tuple[Place, ...] = ()
    current: int | None = None
    """Whose turn it is; None while initiative is still being rolled."""
    round: int = 0
    turn: int = 0
    """A number that changes whenever the turn does, so that a Next button ends only the turn it was made for."""
    by_next: bool = False
    """This turn was opened by Next alone, so undoing that change goes back one turn and does nothing else."""
    recovery_due: bool = False
    """The current combatant began this turn dying, and has neither rolled nor stabilized yet."""

    @property
    def combatants(self) -> list[int]:
        return [place.who for place in self.order]

    def place_of(self, who: int) -> Place | None:
        return next((place for place in self.order if place.who == who), None)

    def without(self, who: int) -> Self:
        return self.but(order=tuple(place for place in self.order if place.who != who))

    def joined_by(self, new: Place) -> Self:
        """Highest first. On a tie, enemies go first, and then whoever joined first."""
        others = self.without(new.who).order
        later = (at for at, place in enumerate(others) if (place.total, place.enemy) < (new.total, new.enemy))
        at = next(later, len(others))
        return self.but(order=(*others[:at], new, *others[at:]))

    def moved(self, who: int, before: int) -> Self:
        """Take the place, and the total, just ahead of another combatant."""
        mover, others = self.place_of(who), self.without(who)
        if mover is None or who == before:
            return self
        at = others.combatants.index(before)
        moved = mover.but(total=others.order[at].total)
        return self.but(order=(*others.order[:at], moved, *others.order[at:]))

    def stepped(self, direction: int, able: Collection[int]) -> Self | None:
        """The next (1) or previous (-1) turn of someone able to take one; None if there is no such turn."""
        everyone = self.combatants
        start = everyone.index(self.current) if self.current in everyone else -1
        for distance in range(1, len(everyone) + 1):
            rounds, at = divmod(start + distance * direction, len(everyone))
            if everyone[at] in able:
                number = max(1, self.round) + rounds
                return self.but(current=everyone[at], round=number, by_next=False) if number else None
        return None
