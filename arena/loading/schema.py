"""The shape of an encounter file and of a hero file, format 1."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt

from arena.engine.fighters import Side, Tier
from arena.engine.steps import Act


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Named(Model):
    id: str
    name: str
    aliases: tuple[str, ...] = ()
    description: str = ""


class SheetSpec(Model):
    """Laid over the tier's sheet."""

    attributes: dict[str, StrictInt] = {}
    skills: dict[str, StrictInt] = {}
    traits: tuple[str, ...] | None = None
    health: StrictInt | None = None
    morale: StrictInt | None = None
    speed: StrictInt | None = None
    role: str | None = None
    figures: dict[str, StrictInt] = {}


class ItemSpec(Model):
    name: str
    id: str | None = None
    kind: str | None = None
    aliases: tuple[str, ...] = ()
    description: str = ""
    tags: tuple[str, ...] = ()
    bonus: StrictInt | None = None
    serves: tuple[str, ...] | None = None
    figures: dict[str, StrictInt] = {}


class LooseSpec(ItemSpec):
    zone: str


class StatusSpec(Model):
    """Laid over the ruleset's status of the same id, if there is one."""

    id: str
    name: str | None = None
    good: StrictBool | None = None
    severity: StrictInt | None = None
    stacks: StrictBool | None = None
    actions: StrictInt | None = None
    health: StrictInt | None = None
    attack: StrictInt | None = None
    defence: StrictInt | None = None
    roots: StrictBool | None = None
    burns: StrictBool | None = None
    difficulty: StrictInt | None = None
    skill: str | None = None
    turns: StrictInt | None = None
    lasting: StrictBool | None = None
    cursed: StrictBool | None = None
    mental: StrictBool | None = None


class PowerSpec(Named):
    act: Act = Act.CAST
    edge: StrictInt = 0
    blows: StrictInt = 0
    status: str | StatusSpec | None = None
    area: StrictBool = False
    big: StrictBool = False
    recharge: StrictInt = 0
    phase: StrictInt = 1
    actions: StrictInt = 1
    defence: tuple[str, ...] = ()


class WeaknessSpec(Model):
    text: str
    to: tuple[str, ...]


class DriveSpec(Model):
    text: str
    act: Act


class CharacterSpec(Named):
    tier: Tier = Tier.HERO
    pronoun: Literal["he", "she", "it", "they"] = "they"
    items: tuple[str | ItemSpec, ...] = ()
    powers: tuple[str | PowerSpec, ...] | None = None
    weakness: WeaknessSpec | None = None
    drives: tuple[DriveSpec, ...] | None = None
    personality: str = ""
    nerve: StrictInt = 0
    lines: dict[str, tuple[str, ...]] = {}
    sheets: dict[str, SheetSpec] = {}


class HeroFile(CharacterSpec):
    format: Literal[1]


class MemberSpec(CharacterSpec):
    side: Side
    zone: str | None = None
    player: StrictBool = False
    count: StrictInt | None = Field(None, ge=1, le=10_000)
    hidden: StrictBool = False
    harm: StrictInt = 0
    statuses: tuple[str | StatusSpec, ...] = ()
    house_only: StrictBool = False  # left out under --strict, where the hero has fewer tools


class ZoneSpec(Named):
    next_to: tuple[str, ...] | None = None


class PropSpec(Named):
    zone: str | None = None
    tags: tuple[str, ...] = ()
    work: StrictInt = 0


class GoalSpec(Model):
    text: str
    defeat: tuple[str, ...] = ()
    win_over: str | None = None
    work: tuple[str, ...] = ()
    carry: str | None = None
    reach: str | None = None
    survive: StrictInt | None = None
    deadline: StrictInt | None = None
    protect: str | None = None


class EncounterSpec(Model):
    title: str
    rules: str = "dvv"
    intro: str = ""
    first: Literal["hero", "villain"] | None = None
    goal: GoalSpec | None = None
    endings: dict[Literal["won", "lost", "fled", "surrendered", "draw"], str] = {}
    options: dict[str, StrictInt] = {}
    statuses: tuple[StatusSpec, ...] = ()
    zones: tuple[ZoneSpec, ...] = ()
    cast: tuple[MemberSpec, ...]
    props: tuple[PropSpec, ...] = ()
    loose: tuple[LooseSpec, ...] = ()


class EncounterFile(EncounterSpec):
    format: Literal[1]
