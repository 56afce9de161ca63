"""An encounter file to a scene that is ready to begin."""

from __future__ import annotations

import json
from dataclasses import replace
from typing import TypedDict, Unpack

from arena import rulesets
from arena.engine.actions.harm import CONCEDE
from arena.engine.state.conditions import Condition
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import NAMELESS, Fighter, Side, Tier
from arena.engine.state.sheets import Drive, Fact, Leanings, Persona, Weakness
from arena.engine.state.stage import Goal, Prop, Stage, Zone
from arena.engine.state.steps import Act
from arena.loading import effects, files, scene_checks, stats, vocabulary
from arena.loading.grading import graded
from arena.loading.parsing import Warn, parse
from arena.loading.schema import (
    CharacterSpec,
    EncounterFile,
    EncounterSpec,
    HeroFile,
    LeaningsSpec,
    MemberSpec,
    ZoneSpec,
)
from arena.loading.spelling import advice, as_id, quoted, spelt

DETERMINERS = ("the", "a", "an", "some", "his", "her", "its", "their", "your", "my", "our")
MOB_SIZE = 5


class Setup(TypedDict, total=False):
    """What is settled before a game begins. `build` has the defaults."""

    rules: str | None  # in place of the file's own
    strict: bool
    seed: int
    warn: Warn | None  # hears the files' warnings


def load(name: str, *, hero: str | None = None, **setup: Unpack[Setup]) -> Fight:
    """The scene of a shipped encounter or a file, before anyone has moved."""
    path, warn = files.find("encounters", name), setup.get("warn")
    spec = parse(EncounterFile, path, warn)
    return build(spec, path.stem, hero=load_hero(hero, warn) if hero else None, **setup)


def load_hero(name: str, warn: Warn | None = None) -> HeroFile:
    return parse(HeroFile, files.find("heroes", name), warn)


def build(
    spec: EncounterSpec,
    name: str,
    *,
    rules: str | None = None,
    hero: CharacterSpec | None = None,
    strict: bool = False,
    seed: int = 0,
    warn: Warn | None = None,
) -> Fight:
    """`hero` takes the place of the scene's own player, in its goal too."""
    system = rules or spec.rules
    if system not in (playable := rulesets.names()):
        raise files.ContentError(f"{quoted(system)} is not a ruleset. {advice(system, playable)}")
    cast = [member for member in spec.cast if not (strict and member.house_only)]
    part = min(cast, key=lambda member: (not member.player, member.side is not Side.HERO))
    player = _stand_in(hero, part, spec, warn) if hero else part
    goal = spec.goal and spec.goal.given()
    if goal and goal.get("protect") == part.id:
        goal["protect"] = player.id
    options = vocabulary.allows(system).get("options", ())
    stage = Stage(
        id=name,
        title=spec.title,
        system=system,
        zones=_zones(spec.zones),
        conditions=effects.conditions(system, spec.statuses),
        effects=effects.effects((*spec.effects, *spec.gambits)),
        intro=spec.intro,
        endings={str(outcome): text for outcome, text in spec.endings.items()},
        goal=Goal(**goal) if goal else None,
        first=Side(spec.first) if spec.first else None,
        scaled=isinstance(spec, EncounterFile) and spec.scaled,
        strict=strict,
        options={spelt(option, options): value for option, value in spec.options.items()},
        source=_source(spec, hero),
    )
    called = [each for member in cast for each in _summoned(player if member is part else member)]
    stage = replace(stage, reserves={each.id: _fighter(each, each, stage) for each in called})
    start = next(iter(stage.zones))
    fighters = [_fighter(member, player if member is part else member, stage) for member in cast]
    props = [
        Prop(p.id, _the(p.name), p.zone or start, tuple(map(as_id, p.tags)), p.aliases, p.description, p.work)
        for p in spec.props
    ]
    return Fight(
        stage,
        {fighter.id: fighter for fighter in fighters},
        {prop.id: prop for prop in props},
        player=player.id,
        seed=seed,
        loose=tuple((item.zone, stats.item(item, system, None)) for item in spec.loose),
        places={zone.id: found for zone in spec.zones if (found := _features(zone, stage))},
    )


def recast(stage: Stage, system: str) -> Fight:
    """A stage's scene under another ruleset, at the same grade, before anyone has moved. It needs no file."""
    try:
        scene, stand_in = json.loads(stage.source)
        spec, hero = EncounterSpec.from_table(scene), stand_in and CharacterSpec.from_table(stand_in)
    except ValueError:
        raise files.ContentError("This scene's sheets for other systems are not to hand.") from None
    twin = build(spec, stage.id, rules=system, hero=hero, strict=stage.strict)
    twin.stage = replace(twin.stage, scaled=stage.scaled)
    return graded(twin, stage.grade)


def _source(spec: EncounterSpec, hero: CharacterSpec | None) -> str:
    """What `recast` needs, without the keys that lessons, adventures and whole files add."""
    scene = EncounterSpec.like(spec, cast=tuple(map(MemberSpec.like, spec.cast)))
    return json.dumps([scene.as_table(), hero and CharacterSpec.like(hero).as_table()])


def free_id(hero: str, taken: set[str]) -> str:
    """An id for a hero who joins a story that was written without them."""
    while hero in taken or hero == CONCEDE:
        hero += "-hero"
    return hero


def _stand_in(hero: CharacterSpec, part: MemberSpec, spec: EncounterSpec, warn: Warn | None) -> CharacterSpec:
    """The hero, under an id that nobody else has, and holding whatever the goal needs carried."""
    others = [member for member in spec.cast if member is not part]
    if warn and any(member.id == hero.id or member.name == hero.name for member in others):
        warn(f'warning: this scene has a {hero.name} of its own. Say "me" for your hero, or rename one.')
    wanted = spec.goal.carry if spec.goal else None
    entrusted = [item for item in part.items if item.key == wanted]
    return hero.replace(
        id=free_id(hero.id, {member.id for member in others}), items=(*hero.items, *entrusted)
    )


def _the(name: str) -> str:
    """A name that will stand in a sentence: "the stew pot", for an author's "stew pot"."""
    return f"the {name}" if name[:1].islower() and name.split()[0] not in DETERMINERS else name


def _zones(specs: tuple[ZoneSpec, ...]) -> dict[str, Zone]:
    zones = [
        Zone(z.id, _the(z.name), z.aliases, z.description, tuple(o.id for o in specs if z.touches(o)))
        for z in specs
    ]
    return {zone.id: zone for zone in zones or [Zone(scene_checks.ONLY_ZONE, "the thick of it")]}


def _features(zone: ZoneSpec, stage: Stage) -> tuple[Condition, ...]:
    """What a zone is like from the start does not wear off."""
    names = effects.guessed([zone.name], ["drop"]) if zone.features is None else zone.features
    return tuple(replace(stage.conditions[spelt(name, stage.conditions)], turns=None) for name in names)


def _summoned(who: CharacterSpec) -> list[MemberSpec]:
    """Those whom a character's powers can call. They take their side when they come."""
    return [
        MemberSpec.like(
            call,
            id=stats.reserve_id(who.id, power),
            side=Side.NEUTRAL,
            tier=Tier(call.tier),
            pronoun=call.pronoun,
            powers=(),
        )
        for power in who.powers or ()
        if (call := power.summons)
    ]


def _leanings(spec: LeaningsSpec) -> Leanings:
    tricks = None if spec.tricks is None else tuple(spec.tricks.items())
    return Leanings(
        tuple(spec.weights.items()), tuple((str(act), n) for act, n in spec.tastes.items()), tricks
    )


def _fighter(part: MemberSpec, who: CharacterSpec, stage: Stage) -> Fighter:
    """`part` is the place in the scene, and `who` the character that fills it."""
    usual = files.shipped("tiers").get(who.tier, {})
    weakness = who.weakness.given() if who.weakness else usual.get("weakness")
    drives = usual.get("drives", ()) if who.drives is None else [drive.given() for drive in who.drives]
    zone = part.zone or next(iter(stage.zones))
    size = (part.count or MOB_SIZE) if who.tier is Tier.MOB else 1
    return Fighter(
        id=who.id,
        name=who.name if part.player else _the(who.name),
        side=part.side,
        tier=who.tier,
        sheet=stats.sheet(who, stage.system),
        zone=zone,
        persona=Persona(
            who.pronoun,
            who.aliases,
            who.description,
            spelt(who.personality, vocabulary.personalities()) if who.personality else "",
            effects.guessed([who.name], files.shipped("tags")["bodies"]) if who.body is None else who.body,
            who.nerve,
            tuple(
                Drive(drive["text"], Act(drive.get("act") or vocabulary.drive_act(drive["text"])))
                for drive in drives
            ),
            {
                spelt(occasion, files.shipped("tags")["occasions"]): said
                for occasion, said in who.lines.items()
            },
            tuple(Fact(**dict(fact)) for fact in who.facts),
            deals=_deals(who),
            leanings=_leanings(who.leanings) if who.leanings else None,
            duels=_temper(who, "duels"),
        ),
        items=tuple(stats.item(item, stage.system, who.id) for item in who.items),
        powers=stats.powers(who, stage.system, stage.conditions),
        weakness=Weakness(weakness["text"], tuple(weakness["to"]), tuple(weakness.get("cues", ())))
        if weakness
        else None,
        size=size,
        members=size,
        harm=part.harm,
        conditions=tuple(
            effects.condition(status, stage.system, stage.conditions) for status in part.statuses
        ),
        last_seen=zone if part.hidden else None,
    )


def _deals(who: CharacterSpec) -> str:
    """Only a named character who wants something will bargain, and then as their personality does."""
    if who.tier in NAMELESS or all(fact.kind != "want" for fact in who.facts):
        return ""
    if who.leanings and who.leanings.deals:
        return who.leanings.deals
    return _temper(who, "deals")


def _temper(who: CharacterSpec, key: str) -> str:
    return str(files.shipped("personalities")[vocabulary.personality(who.personality, who.tier)].get(key, ""))
