"""An encounter file to a scene that is ready to begin."""

from __future__ import annotations

from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from arena.engine.fight import Fight
from arena.engine.fighters import Fighter, Side, Tier
from arena.engine.sheets import Drive, Persona, Weakness
from arena.engine.stage import Goal, Prop, Stage, Zone
from arena.loading import files, outfit
from arena.loading.schema import CharacterSpec, EncounterFile, EncounterSpec, HeroFile, MemberSpec, ZoneSpec

Spec = TypeVar("Spec", bound=BaseModel)

ONLY_ZONE = ZoneSpec(id="here", name="the thick of it")
MOB_SIZE = 5


def parse(model: type[Spec], path: Path) -> Spec:
    try:
        return model.model_validate(files.read(path))
    except ValidationError as error:
        problems = (f"{path}: {'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        raise files.ContentError("\n".join(problems)) from None


def load(
    name: str, *, rules: str | None = None, hero: str | None = None, strict: bool = False, seed: int = 0
) -> Fight:
    """The scene of a shipped encounter or a file, before anyone has moved."""
    path = files.find("encounters", name)
    stand_in = parse(HeroFile, files.find("heroes", hero)) if hero else None
    return build(parse(EncounterFile, path), path.stem, rules=rules, hero=stand_in, strict=strict, seed=seed)


def build(
    spec: EncounterSpec,
    name: str,
    *,
    rules: str | None = None,
    hero: CharacterSpec | None = None,
    strict: bool = False,
    seed: int = 0,
) -> Fight:
    system = rules or spec.rules
    stage = Stage(
        id=name,
        title=spec.title,
        system=system,
        zones=_zones(spec.zones or (ONLY_ZONE,)),
        statuses=outfit.statuses(system, spec.statuses),
        intro=spec.intro,
        endings={str(outcome): text for outcome, text in spec.endings.items()},
        goal=Goal(**spec.goal.model_dump()) if spec.goal else None,
        first=Side(spec.first) if spec.first else None,
        strict=strict,
        options=spec.options,
    )
    start = next(iter(stage.zones))
    cast = [member for member in spec.cast if not (strict and member.house_only)]
    player = min(cast, key=lambda member: (not member.player, member.side is not Side.HERO))
    fighters = [_fighter(member, hero if hero and member is player else member, stage) for member in cast]
    return Fight(
        stage,
        {fighter.id: fighter for fighter in fighters},
        {prop.id: Prop(**prop.model_dump(exclude={"zone"}), zone=prop.zone or start) for prop in spec.props},
        player=hero.id if hero else player.id,
        seed=seed,
        loose=tuple((item.zone, outfit.item(item, system, None)) for item in spec.loose),
    )


def _zones(specs: tuple[ZoneSpec, ...]) -> dict[str, Zone]:
    """Zones that say nothing lie one move from each other. A way between two zones runs both ways."""

    def joined(one: ZoneSpec, other: ZoneSpec) -> bool:
        if one.next_to is None and other.next_to is None:
            return one is not other
        return other.id in (one.next_to or ()) or one.id in (other.next_to or ())

    return {
        spec.id: Zone(
            **spec.model_dump(exclude={"next_to"}), next_to=tuple(o.id for o in specs if joined(spec, o))
        )
        for spec in specs
    }


def _fighter(part: MemberSpec, who: CharacterSpec, stage: Stage) -> Fighter:
    """`part` is the place in the scene, and `who` the character that fills it."""
    usual = CharacterSpec(id=who.id, name=who.name, **files.shipped("tiers").get(who.tier, {}))
    weakness = who.weakness or usual.weakness
    drives = (usual.drives if who.drives is None else who.drives) or ()
    powers = (usual.powers if who.powers is None else who.powers) or ()
    zone = part.zone or next(iter(stage.zones))
    size = (part.count or MOB_SIZE) if who.tier is Tier.MOB else 1
    return Fighter(
        id=who.id,
        name=who.name,
        side=part.side,
        tier=who.tier,
        sheet=outfit.sheet(who, stage.system),
        zone=zone,
        persona=Persona(
            who.pronoun,
            who.aliases,
            who.description,
            who.personality,
            who.nerve,
            tuple(Drive(drive.text, drive.act) for drive in drives),
            who.lines,
        ),
        items=tuple(outfit.item(item, stage.system, who.id) for item in who.items),
        powers=tuple(outfit.power(power, stage.statuses) for power in powers),
        weakness=Weakness(weakness.text, weakness.to) if weakness else None,
        size=size,
        members=size,
        harm=part.harm,
        statuses=tuple(outfit.status(status, stage.statuses) for status in part.statuses),
        last_seen=zone if part.hidden else None,
    )
