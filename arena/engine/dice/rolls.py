"""Dice, and rolls as values: the same roll is thrown, previewed, explained and weighed."""

from __future__ import annotations

from random import Random
from typing import NamedTuple

MOST_DICE = 100

Faces = tuple[int, ...]


class Dice(NamedTuple):
    number: int
    sides: int = 6
    lowest: int = 1  # a Fudge die runs from -1
    keep: int | None = None  # only the best few count
    success: int | None = None  # a pool counts the faces of this or more, and adds nothing up

    def __str__(self) -> str:
        return f"{self.number}d{'F' if self.lowest < 0 else self.sides}"

    @property
    def faces(self) -> range:
        return range(self.lowest, self.lowest + self.sides)

    def score(self, faces: Faces) -> int:
        if self.success is not None:
            return sum(face >= self.success for face in faces)
        return sum(sorted(faces)[-self.keep :] if self.keep else faces)

    def counted(self, faces: Faces) -> list[bool]:
        """For each die, whether it adds to the score."""
        if self.success is not None:
            return [face >= self.success for face in faces]
        dropped = sorted(range(len(faces)), key=faces.__getitem__)[: -self.keep] if self.keep else []
        return [at not in dropped for at in range(len(faces))]

    def can_show(self, faces: Faces) -> bool:
        return len(faces) == self.number and all(face in self.faces for face in faces)

    def throw(self, chance: Random) -> Faces:
        # Only random() is promised to stay the same across Python versions.
        return tuple([self.lowest + int(chance.random() * self.sides) for _ in range(self.number)])


NO_DICE = Dice(0)


class Modifier(NamedTuple):
    label: str
    value: int
    rule: str


class Roll(NamedTuple):
    """Dice plus named modifiers. In a pool the modifiers add dice; elsewhere they add to the total."""

    who: str | None
    dice: Dice
    modifiers: tuple[Modifier, ...] = ()
    attribute: str | None = None
    skill: str | None = None

    @classmethod
    def fixed(cls, label: str, value: int, rule: str, who: str | None = None) -> Roll:
        """A target number or a flat defence."""
        return cls(who, NO_DICE, (Modifier(label, value, rule),))

    def plus(self, *more: Modifier) -> Roll:
        return Roll(self.who, self.dice, self.modifiers + more, self.attribute, self.skill)

    @property
    def bonus(self) -> int:
        total = 0
        for modifier in self.modifiers:
            total += modifier.value
        return total

    @property
    def shape(self) -> tuple[Dice, int]:
        """The dice that are really thrown, and what is added to their score."""
        if self.dice.success is None:
            return self.dice, self.bonus
        return self.dice._replace(number=max(0, min(MOST_DICE, self.dice.number + self.bonus))), 0

    @property
    def thrown(self) -> Dice:
        return self.shape[0]

    def showing(self, faces: Faces) -> Rolled:
        dice, bonus = self.shape
        natural = dice.score(faces)
        return Rolled(self, faces, natural, natural + bonus)


class Rolled(NamedTuple):
    roll: Roll
    faces: Faces
    natural: int
    total: int
