"""The shape of an encounter file and of a hero file, format 1. docs/writing.md explains every key."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, StrictBool

from arena import rulesets
from arena.engine.state.fighters import Side, Tier
from arena.engine.state.goals import MOST_ROUNDS
from arena.loading import character_checks, scene_checks
from arena.loading.effect_schema import EffectSpec, GambitSpec, StatusSpec, Texts
from arena.loading.model import (
    ANY_CASE,
    FEW,
    Format,
    Id,
    Ids,
    Model,
    Name,
    Names,
    Rank,
    Rounds,
    Small,
    SomeAct,
    Word,
    Words,
    at_most,
    between,
)
from arena.loading.problems import Problem
from arena.loading.spelling import as_id, as_word, slug
from arena.loading.traits import TraitSpec

MOST_CAST = 200
MOST_IN_MOB = 10_000
MOST_ZONES = 100

Amount = Annotated[int, between(0, 10_000)]
Weight = Annotated[float, Field(strict=True, ge=0, le=10)]
Element = Annotated[
    Literal["fire", "ice", "water", "lightning", "earth", "air", "sound", "mind", "illusion", "life"],
    ANY_CASE,
]
Pronoun = Annotated[Literal["he", "she", "it", "they"], ANY_CASE]


class Named(Model):
    id: Id
    name: Name
    aliases: Names = ()
    description: str = ""


class SheetSpec(Model):
    """Laid over the tier's sheet."""

    complete: StrictBool = False  # it lists every skill, and takes none from the tier
    attributes: dict[Word, Rank] = {}
    skills: dict[Word, Rank] = {}
    traits: Words | None = None
    health: Amount | None = None
    morale: Amount | None = None
    speed: Annotated[int, between(0, MOST_ZONES)] | None = None
    role: Word | None = None
    figures: dict[Word, Rank] = {}


class ItemSpec(Model):
    shorthand: ClassVar[str | None] = "name"

    name: Name
    id: Id | None = None
    kind: Word | None = None
    aliases: Names = ()
    description: str = ""
    tags: Words = ()
    bonus: Rank | None = None
    serves: Words | None = None
    figures: dict[Word, Rank] = {}

    @property
    def key(self) -> str:
        """Its id in play."""
        return self.id or as_id(self.name)

    def problems(self) -> Iterable[Problem]:
        return character_checks.item(self)


class LooseSpec(ItemSpec):
    shorthand: ClassVar = None

    zone: Id

    def problems(self) -> Iterable[Problem]:
        return (*super().problems(), *character_checks.served(self, ()))


class SummonedSpec(Model):
    shorthand: ClassVar = "name"

    name: Name
    aliases: Names = ()
    description: str = ""
    tier: Annotated[Literal["minion", "elite", "mob", "lieutenant"], ANY_CASE] = "elite"
    count: Annotated[int, between(1, MOST_IN_MOB)] | None = None
    pronoun: Pronoun = "it"
    items: Annotated[tuple[ItemSpec, ...], FEW] = ()


class PowerSpec(Model):
    """Laid over the shipped power of the same id, if there is one."""

    shorthand: ClassVar = "id"

    id: Id
    name: Name | None = None
    aliases: Names | None = None
    description: str | None = None
    act: SomeAct | None = None
    element: Element | None = None
    edge: Small | None = None
    blows: Small | None = None
    status: StatusSpec | None = None
    area: StrictBool | None = None
    big: StrictBool | None = None
    recharge: Annotated[int, between(0, MOST_ROUNDS)] | None = None
    phase: Annotated[int, between(1, 2)] | None = None
    actions: Annotated[int, between(1, 10)] | None = None
    defence: Words | None = None
    attribute: Word | None = None
    skill: Word | None = None
    uses: Rounds | None = None
    summons: SummonedSpec | None = None

    @classmethod
    def tidied(cls, value: Any) -> Any:
        """The id follows from the name, and summoning is a way of defending."""
        table = super().tidied(value)
        if not isinstance(table, dict):
            return table
        if isinstance(table.get("name"), str):
            table = {"id": slug(table["name"])} | table
        summons = as_id(str(table.get("act", "summon" if "summons" in table else ""))) == "summon"
        return table | {"act": "defend"} if summons else table

    def problems(self) -> Iterable[Problem]:
        return character_checks.power(self)


class WeaknessSpec(Model):
    text: str
    to: Ids
    cues: Texts = ()


class FactSpec(Model):
    id: Id
    kind: Annotated[Literal["want", "fear", "lore"], ANY_CASE] = "lore"
    text: str
    says: str = ""
    cues: Texts = ()
    moved: str = ""
    unmoved: str = ""


class DriveSpec(Model):
    shorthand: ClassVar = "text"

    text: str
    act: SomeAct | None = None  # None is guessed from the text


class LeaningsSpec(Model):
    """Laid over a personality."""

    weights: dict[Id, Weight] = {}
    tastes: dict[SomeAct, Weight] = {}
    tricks: dict[Id, Weight] | None = None
    deals: Annotated[Literal["keeps", "breaks"], ANY_CASE] | None = None

    def problems(self) -> Iterable[Problem]:
        return character_checks.leanings(self)


class CharacterSpec(Named):
    tier: Annotated[Tier, ANY_CASE] = Tier.HERO
    pronoun: Pronoun = "they"
    items: Annotated[tuple[ItemSpec, ...], FEW] = ()
    powers: Annotated[tuple[PowerSpec, ...], FEW] | None = None
    weakness: WeaknessSpec | None = None
    facts: Annotated[tuple[FactSpec, ...], FEW] = ()
    drives: Annotated[tuple[DriveSpec, ...], FEW] | None = None
    traits: Annotated[tuple[TraitSpec, ...], FEW] = ()
    personality: Word | None = None
    leanings: LeaningsSpec | None = None
    body: Ids | None = None  # None is guessed from the name
    nerve: Small = 0
    lines: dict[Word, tuple[str, ...]] = {}
    sheets: dict[Word, SheetSpec] = {}

    def problems(self) -> Iterable[Problem]:
        return character_checks.character(self)

    def slow_problems(self) -> Iterable[Problem]:
        return character_checks.sheets(self)


class HeroFile(CharacterSpec):
    format: Format

    def problems(self) -> Iterable[Problem]:
        return (*super().problems(), *character_checks.hero(self))


class MemberSpec(CharacterSpec):
    side: Annotated[Side, ANY_CASE]
    zone: Id | None = None
    player: StrictBool = False
    count: Annotated[int, between(1, MOST_IN_MOB)] | None = None
    hidden: StrictBool = False
    harm: Amount = 0
    statuses: Annotated[tuple[StatusSpec, ...], FEW] = ()
    house_only: StrictBool = False  # left out under --strict, where the hero has fewer tools


class ZoneSpec(Named):
    next_to: Ids | None = None
    features: Ids | None = None  # None is guessed from the name

    def touches(self, other: Self) -> bool:
        """Zones that say nothing lie one move from each other. A way between two zones runs both ways."""
        if self.next_to is None and other.next_to is None:
            return self is not other
        return self is not other and (other.id in (self.next_to or ()) or self.id in (other.next_to or ()))


class PropSpec(Named):
    zone: Id | None = None
    tags: Words = ()
    work: Annotated[int, between(0, MOST_ROUNDS)] = 0


class GoalSpec(Model):
    text: str
    defeat: Ids = ()
    win_over: Id | None = None
    work: Ids = ()
    carry: Id | None = None
    reach: Id | None = None
    survive: Rounds | None = None
    deadline: Rounds | None = None
    protect: Id | None = None


class EncounterSpec(Model):
    """A scene. Lessons and adventures may hold one at any depth, and it is checked wherever it lies."""

    needs_foes: ClassVar[bool] = True  # a subclass for a peaceful place says False

    title: Name
    rules: Word = rulesets.DEFAULT
    intro: str = ""
    first: Annotated[Literal["hero", "villain"], ANY_CASE] | None = None
    goal: GoalSpec | None = None
    endings: dict[Annotated[Literal["won", "lost", "fled", "surrendered", "draw"], ANY_CASE], str] = {}
    options: dict[Word, Rank] = {}
    statuses: Annotated[tuple[StatusSpec, ...], FEW] = ()
    effects: Annotated[tuple[EffectSpec, ...], FEW] = ()
    gambits: Annotated[tuple[GambitSpec, ...], FEW] = ()
    zones: Annotated[tuple[ZoneSpec, ...], at_most(MOST_ZONES)] = ()
    cast: Annotated[tuple[MemberSpec, ...], at_most(MOST_CAST)]
    props: Annotated[tuple[PropSpec, ...], FEW] = ()
    loose: Annotated[tuple[LooseSpec, ...], FEW] = ()

    @property
    def zone_ids(self) -> list[str]:
        return [zone.id for zone in self.zones] or [scene_checks.ONLY_ZONE]

    @property
    def every_item(self) -> list[ItemSpec]:
        return [*self.loose, *(item for member in self.cast for item in member.items)]

    def problems(self) -> Iterable[Problem]:
        return scene_checks.scene(self)

    def slow_problems(self) -> Iterable[Problem]:
        return scene_checks.weak_points(self)


class EncounterFile(EncounterSpec):
    format: Format
    scaled: StrictBool = False  # its foes are fitted to the ruleset, the hero and the difficulty
    blurb: str = ""  # a few words on its problem, for the menu


def under_its_rules(file: Any, key: str) -> Any:
    """A file as typed, with its ruleset written into each scene under `key`, to be checked by."""
    system = as_word(str(file.get("rules"))) if isinstance(file, dict) else None
    if system not in rulesets.names():
        return file

    def ruled(scene: object) -> object:
        return {"rules": system} | scene if isinstance(scene, dict) else scene

    match file.get(key):
        case dict(scenes):
            return {**file, key: {name: ruled(scene) for name, scene in scenes.items()}}
        case list(scenes):
            return {**file, key: list(map(ruled, scenes))}
    return file
