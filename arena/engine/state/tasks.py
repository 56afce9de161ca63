"""Pending work as plain data. A fight runs its stack of tasks until one needs an answer from outside."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random
from typing import ClassVar

from arena.engine.dice.odds import example, spread, ways
from arena.engine.dice.rolls import Faces, Roll, Rolled
from arena.engine.state.fight import Fight
from arena.engine.state.naming import Named
from arena.engine.state.steps import Step

Thrown = tuple[Faces, ...]
Answer = Step | str | Thrown


class Refusal(Exception):
    """The rules do not allow this now, and it costs nothing.

    `code` picks its words in content/refusals.toml, `details` fill them, and `rule` is the rule behind it.
    """

    def __init__(self, code: str, rule: str | None = None, /, **details: object) -> None:
        super().__init__(code)
        self.code, self.rule, self.details = code, rule, details


@dataclass(frozen=True)
class Task(Named, name="task"):
    interrupts: ClassVar[bool] = False  # a reaction: the machine changes phase for it
    at_once: ClassVar[bool] = False  # one of several effects of a single roll, which nothing comes between

    def moot(self, fight: Fight) -> bool:
        """Whether events have overtaken it, so that it is dropped."""
        return False


@dataclass(frozen=True)
class Chore(Task, name="chore"):
    """Needs no answer."""

    def run(self, fight: Fight) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Decision(Task, name="decision"):
    """Needs a step from a fighter."""

    who: str

    def decide(self, fight: Fight, step: Step) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Choice(Task, name="choice"):
    """Needs one of a few words from a fighter."""

    who: str
    rule: ClassVar[str] = "arena.acts"
    cues: ClassVar[dict[str, str]] = {}  # other words that pick an option

    def question(self, fight: Fight) -> str:
        raise NotImplementedError

    def options(self, fight: Fight) -> tuple[str, ...]:
        """The wisest first: a fighter that the game plays takes that one."""
        raise NotImplementedError

    def choose(self, fight: Fight, option: str) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Reaction(Choice, name="reaction"):
    """A choice made in the middle of someone's move."""

    interrupts = True


@dataclass(frozen=True)
class Throw(Task, name="throw"):
    """Needs the faces of some dice."""

    def rolls(self, fight: Fight) -> tuple[Roll, ...]:
        raise NotImplementedError

    def settle(self, fight: Fight, rolled: tuple[Rolled, ...]) -> None:
        raise NotImplementedError

    def branches(self, fight: Fight) -> Iterable[tuple[float, Thrown]]:
        """Its outcomes and their chances, lowest first, for look-ahead. Later rolls come up average."""
        first, *rest = self.rolls(fight)
        usual = tuple(likeliest(roll) for roll in rest)
        return [(chance, (faces, *usual)) for chance, faces in spread(first.thrown)]


def likeliest(roll: Roll) -> Faces:
    counts = ways(roll.thrown)
    return example(roll.thrown, max(counts, key=counts.__getitem__))


def keyed_dice(fight: Fight, throw: Throw) -> Thrown:
    """The seed's dice for this moment, so that undoing never rerolls and a bad roll is never passed on."""
    action = fight[fight.actor].acted if fight.actor else 0
    chance = Random(f"{fight.seed}/{fight.round}/{fight.actor}/{action}/{fight.throws}")
    return tuple(roll.thrown.throw(chance) for roll in throw.rolls(fight))
