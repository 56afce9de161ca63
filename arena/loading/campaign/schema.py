"""The shape of the files in content/campaign. docs/campaign.md explains every key."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import Annotated, Literal

from pydantic import Field

from arena.loading.effect_schema import StatusSpec
from arena.loading.model import Format, Id, Model, Name, between
from arena.loading.problems import Problem, unknown
from arena.loading.schema import CharacterSpec, EncounterFile, ItemSpec, MemberSpec, PowerSpec

Lead = Annotated[float, Field(ge=-5, le=5)]  # as `fairness.scaled` takes it
RewardKind = Literal["trait", "power", "gear", "companion"]
REWARD_KINDS: tuple[RewardKind, ...] = ("trait", "power", "gear", "companion")


class Way(StrEnum):
    """What a stop can be."""

    SET_PIECE = "set-piece"
    SKIRMISH = auto()
    GRUDGE = auto()
    PARLEY = auto()
    REST = auto()
    TRADER = auto()
    FINALE = auto()


class Reward(Model):
    """It has one of the last four keys, or gear together with the trait or the power that it lends."""

    name: Name
    text: str
    line: str = ""  # something to type that uses it
    price: Annotated[int, between(1, 20)] = 2  # at a trader's
    trait: StatusSpec | None = None
    power: PowerSpec | None = None
    gear: ItemSpec | None = None
    companion: CharacterSpec | None = None

    @property
    def kind(self) -> RewardKind:
        return next(kind for kind in reversed(REWARD_KINDS) if getattr(self, kind))

    def problems(self) -> Iterator[Problem]:
        if not any(getattr(self, kind) for kind in REWARD_KINDS):
            yield Problem((), "it gives nothing. Add a `trait`, a `power`, `gear` or a `companion`.")


class RewardsFile(Model):
    format: Format
    rewards: dict[Id, Reward]


class StopSpec(Model):
    ways: tuple[Way, ...]
    harder: Lead = 0


class RankSpec(Model):
    name: Name
    text: str
    harder: Lead = 0


class Halt(Model):
    """A place where nobody fights."""

    title: Name
    blurb: str
    arrival: str
    remembered: str  # its sentence in the epilogue


class Parley(Halt):
    won: str
    lost: str
    envoy: CharacterSpec


class RoadFile(Model):
    format: Format
    title: Name
    stops: tuple[StopSpec, ...]
    ranks: tuple[RankSpec, ...]
    systems: dict[Id, Lead]  # how much harder each ruleset's fights are made
    companion: Lead  # how much of a companion's worth the scaling leaves to the heroes
    rival: Lead  # how much harder a rival makes the last fight
    truce: StatusSpec
    rests: dict[Id, Halt]
    traders: dict[Id, Halt]
    parleys: dict[Id, Parley]


class VillainFile(EncounterFile):
    """An arch-villain: the last fight, and what is heard of them on the way to it."""

    villain: Id
    summons: str
    omens: dict[Annotated[int, Field(ge=1)], str]  # by stop
    rumours: dict[Id, str]  # by fact, in the order in which they are heard
    after_victory: str
    after_defeat: str

    @property
    def leader(self) -> MemberSpec:
        return next(member for member in self.cast if member.id == self.villain)

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        missing = list(unknown(("villain",), self.villain, [each.id for each in self.cast], "in the cast"))
        yield from missing
        for fact in () if missing else self.rumours:
            yield from unknown(("rumours", fact), fact, [each.id for each in self.leader.facts], "a fact")
