"""What a run is, and how far it has got. All of it is plain data, for undo and saves."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum, auto
from random import Random
from typing import NamedTuple
from zlib import crc32

from arena.loading.campaign import library
from arena.loading.campaign.schema import VillainFile, Way
from arena.loading.schema import CharacterSpec
from arena.modes.party import Party

LAST_DEFEAT = 2  # it ends the run


@dataclass(frozen=True)
class RunSetup:
    """What is settled before the first stop."""

    hero: CharacterSpec
    villain: str
    rules: str
    seed: int = 0
    difficulty: str = "normal"
    rank: int = 1
    strict: bool = False

    @property
    def finale(self) -> VillainFile:
        return library.villain(self.villain)

    def dice(self, *key: object) -> int:
        """A seed that depends on the run's seed and the key, and not on the way there."""
        return crc32(repr((self.seed, *key)).encode())

    def chance(self, *key: object) -> Random:
        return Random(self.dice(*key))


class RunPhase(StrEnum):
    """What a run needs next."""

    FORK = auto()
    FIGHT = auto()  # or a parley, which is played as one
    REWARD = auto()
    TRADE = auto()
    CAPTIVE = auto()
    NOTHING = auto()


class RoadChoice(NamedTuple):
    """One of the things that the player may choose."""

    kind: str  # a `Way`, or reward, buy, rumour, leave, cell or debt
    id: str
    title: str
    blurb: str = ""

    @property
    def label(self) -> str:
        return f"{self.title}: {self.blurb}" if self.blurb else self.title


class Acquaintance(NamedTuple):
    """A villain who remembers the hero."""

    spec: CharacterSpec
    cause: str  # a rival's is fled, victor or betrayed; a friend's is spared or won-over
    where: str
    trick: str | None = None  # the key of the effect that they are wise to
    learned: tuple[str, ...] = ()


class Chapter(NamedTuple):
    """A stop that is behind the hero."""

    stop: int
    way: Way
    title: str
    outcome: str  # a fight's ending, or nothing
    told: str  # for the epilogue


@dataclass(frozen=True)
class Run:
    party: Party
    stop: int = 0
    phase: RunPhase = RunPhase.FORK
    picks: tuple[RoadChoice, ...] = ()
    way: RoadChoice | None = None  # the one taken at this stop
    rewards: tuple[str, ...] = ()
    coins: int = 0
    defeats: int = 0
    in_debt: bool = False
    betrayed: str = ""  # the name of someone to whom the hero broke a promise
    known: tuple[str, ...] = ()  # the arch-villain's facts
    wise_to: str | None = None  # the trick that the arch-villain has already seen
    rivals: tuple[Acquaintance, ...] = ()
    friends: tuple[Acquaintance, ...] = ()
    tricks: tuple[str, ...] = ()  # an effect's key for each time that the hero tried it
    tended: tuple[str, ...] = ()  # whose wounds have been seen to, since this fight ended
    chapters: tuple[Chapter, ...] = ()
    won: bool = False

    @property
    def over(self) -> bool:
        return self.phase is RunPhase.NOTHING
