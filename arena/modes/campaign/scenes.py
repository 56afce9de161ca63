"""A way as a scene of the engine, with the party in it and the foes graded.

Foes are graded to the hero as they set out, and to the stop. So every reward is a real gain, and every
wound a real loss.
"""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any, NamedTuple

from arena.engine.actions import terms, tricks
from arena.engine.state.conditions import OF_PLOYS, Condition
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import LEADERS, Fighter, Side, Tier
from arena.loading import effects
from arena.loading.campaign import library
from arena.loading.campaign.library import words
from arena.loading.campaign.schema import Way
from arena.loading.schema import CharacterSpec, EncounterSpec, GoalSpec, MemberSpec, ZoneSpec
from arena.modes import fairness
from arena.modes.campaign import forks, rewards
from arena.modes.campaign.run import Acquaintance, Run, RunSetup
from arena.modes.generator import drawing, scaling
from arena.modes.party import HERO_PART, Party

PARLEY_ROUNDS = 3
PARLEY_BLOWS = 3  # that the envoy's patience is worth; leverage deals one more than plain words
NO_PARLEY = ("leave", "aside", "stop", "terms", "tell")  # demands that would bring a parley no nearer its end
FACTS_FOR_WEAKNESS = 3
LINES_THAT_TRAVEL = ("past", "want", "fear", "haggle", "fooled", "unfooled", "cowed", "uncowed", "agree")
GRUDGE_MOB = 3


class Battle(NamedTuple):
    spec: EncounterSpec
    aim: float | None = None  # the heroes' lead that is fair, where content/fairness.toml cannot know it


def camp(run: Run) -> Fight:
    """Where the party stands between fights."""
    return rewards.add_traits(run, rewards.empowered(run).visit())


def battle(setup: RunSetup, run: Run) -> Battle:
    """The encounter on the way that was taken."""
    assert run.way
    match run.way.kind:
        case Way.SET_PIECE:
            return Battle(library.set_piece(run.way.id))
        case Way.SKIRMISH:
            return _skirmish(setup, int(run.way.id))
        case Way.GRUDGE:
            return Battle(_grudge(setup, run))
        case Way.PARLEY:
            return Battle(_parley(run.way.id))
    return Battle(_finale(setup, run))


def scene(setup: RunSetup, run: Run) -> Fight:
    """Ready to begin."""
    assert run.way
    found, party = battle(setup, run), rewards.empowered(run)
    seed = setup.dice("fight", run.stop, run.defeats)
    if run.way.kind == Way.PARLEY:
        alone = replace(party, members=party.members[:1])
        fight = _under_truce(alone.enter(found.spec, run.way.id, seed))
    else:
        name = run.way.id if run.way.kind == Way.SET_PIECE else run.way.kind
        fight = fairness.graded(party.enter(found.spec, name, seed), _grade(setup, run, found, name))
    if run.betrayed:
        fight[fight.player].tally(terms.FAITHLESS)
    if run.way.kind in (Way.GRUDGE, Way.FINALE) and run.rivals:
        rival = run.rivals[-1]
        _remember(fight, fight[rival.spec.id], rival.trick, rival.learned)
    if run.way.kind == Way.FINALE:
        villain = fight[setup.finale.villain]
        _remember(fight, villain, run.wise_to, run.known)
        villain.studied = len(run.known) >= FACTS_FOR_WEAKNESS
    return rewards.add_traits(run, fight)


def helper(run: Run) -> Acquaintance | None:
    """The former foe who comes to the last fight. Nobody comes for a hero who broke a promise."""
    return run.friends[-1] if run.friends and not run.betrayed else None


def _grade(setup: RunSetup, run: Run, found: Battle, name: str) -> int:
    road, companions = library.road(), [member.spec for member in run.party.members[1:]]
    harder = (
        road.stops[run.stop - 1].harder + road.ranks[setup.rank - 1].harder + road.systems.get(setup.rules, 0)
    )
    harder -= road.companion * len(companions)
    if name == Way.FINALE:
        harder += road.rival * bool(run.rivals) - road.companion * bool(helper(run))
    plain = Party.new(setup.rules, setup.hero, *companions, strict=setup.strict).enter(found.spec, name)
    if found.aim is None:
        return fairness.scaled(plain, setup.difficulty, harder).stage.grade
    return fairness.fitted(plain, found.aim - harder).stage.grade


def _remember(fight: Fight, foe: Fighter, trick: str | None, learned: tuple[str, ...]) -> None:
    foe.learned = learned
    if trick in fight.stage.effects:
        tricks.make_wise(fight.stage.effects[trick], foe)


def _skirmish(setup: RunSetup, number: int) -> Battle:
    """With the cast that a lone random fight would field for this hero."""
    draft = forks.skirmish(setup, number)
    everyone = Party.new(setup.rules, setup.hero, strict=setup.strict).enter(draft.spec, Way.SKIRMISH)
    alone = scaling.scale(everyone, draft, setup.difficulty)
    cast = tuple(
        member.replace(count=alone[member.id].size) if member.tier is Tier.MOB else member
        for member in draft.spec.cast
        if member.player or member.id in alone.fighters
    )
    return Battle(draft.spec.replace(cast=cast), fairness.lead(alone))


def _grudge(setup: RunSetup, run: Run) -> EncounterSpec:
    """The rival and some hirelings, on ground that the generator draws."""
    assert run.way
    rival, draft = run.rivals[-1], drawing.draw(setup.rules, setup.dice("grudge", run.stop))
    cast = {member.id: member for member in draft.spec.cast}
    lair, mob = cast[draft.parts["villain"]].zone, cast[draft.parts["mob"]]
    spec = rival.spec if rival.spec.tier in LEADERS else rival.spec.replace(tier=Tier.BOSS, sheets={})
    part = next(member for member in draft.spec.cast if member.player)
    slots: dict[str, Any] = {"name": rival.spec.name, "where": rival.where, "mob": mob.name}
    return draft.spec.replace(
        title=run.way.title,
        intro=f"{words('grudge.intro', **slots)} {_taunt(setup, rival)}",
        first=None,
        goal=GoalSpec(text=words("grudge.goal", **slots), defeat=(spec.id,)),
        endings={
            end: words(f"reckoning.{end}", **slots) for end in ("won", "lost", "fled", "surrendered", "draw")
        },
        cast=(part, _returning(spec, Side.VILLAIN, lair), mob.replace(id="hirelings", count=GRUDGE_MOB)),
        props=tuple(prop for prop in draft.spec.props if not prop.work),
    )


def _returning(spec: CharacterSpec, side: Side, zone: str | None) -> MemberSpec:
    """Most of their lines were written for another place, so there they speak as their kind does."""
    lines = {occasion: said for occasion, said in spec.lines.items() if occasion in LINES_THAT_TRAVEL}
    return MemberSpec.like(spec, side=side, zone=zone, lines=lines)


def _taunt(setup: RunSetup, rival: Acquaintance) -> str:
    said = words(
        f"taunts.{rival.cause}", setup.dice("taunt", rival.spec.id), name=rival.spec.name, where=rival.where
    )
    told = f"{said} {wise_remark(rival.spec.name, rival.trick)}".strip().replace('" "', " ")  # one speech
    shouts = bool(rival.spec.facts) and all(fact.says.isupper() for fact in rival.spec.facts)
    return re.sub(r'"[^"]*"', lambda speech: speech[0].upper(), told) if shouts else told


def wise_remark(name: str, trick: str | None) -> str:
    return f"{trick_words('wise', trick)} {words('grudge.wise', name=name)}" if trick else ""


def trick_words(table: str, trick: str) -> str:
    try:
        return words(f"{table}.{trick.partition('.')[0]}")
    except KeyError:
        return words(f"{table}.other")


def _finale(setup: RunSetup, run: Run) -> EncounterSpec:
    spec = setup.finale
    cast, intro = list(spec.cast), [spec.intro]
    if any(chapter.way is Way.FINALE for chapter in run.chapters):
        intro = [words("finale.again", name=spec.leader.name), wise_remark(spec.leader.name, run.wise_to)]
    if run.rivals:
        rival = run.rivals[-1]
        cast.append(_returning(_as_lieutenant(rival.spec), Side.VILLAIN, spec.leader.zone))
        intro.append(f"{words('finale.rival', name=rival.spec.name)} {_taunt(setup, rival)}")
    if friend := helper(run):
        cast.append(_returning(_as_lieutenant(friend.spec), Side.HERO, spec.zone_ids[0]))
        intro.append(words(f"finale.{friend.cause}", name=friend.spec.name, where=friend.where))
    elif run.friends:
        intro.append(words("finale.shunned", name=run.friends[-1].spec.name, victim=run.betrayed))
    return spec.replace(cast=tuple(cast), intro="\n\n".join(filter(None, intro)))


def _as_lieutenant(spec: CharacterSpec) -> CharacterSpec:
    return spec.replace(tier=Tier.LIEUTENANT, sheets={}, powers=())


def _parley(name: str) -> EncounterSpec:
    parley = library.road().parleys[name]
    envoy = MemberSpec.like(parley.envoy, side=Side.VILLAIN, tier=Tier.LIEUTENANT, nerve=10)
    goal = words("parley.goal", name=envoy.name, rounds=PARLEY_ROUNDS)
    return EncounterSpec.model_construct(
        title=parley.title,
        intro=parley.arrival,
        first="hero",
        goal=GoalSpec(text=goal, defeat=(envoy.id,), deadline=PARLEY_ROUNDS),
        endings={"won": parley.won} | dict.fromkeys(("lost", "fled", "surrendered", "draw"), parley.lost),
        zones=(ZoneSpec(id="table", name="the table"),),
        cast=(HERO_PART, envoy),
    )


def _under_truce(fight: Fight) -> Fight:
    """The envoy only listens, and the hero has words alone, one try a round."""
    rules, hero, (envoy,) = fight.rules, fight[fight.player], fight.standing(Side.VILLAIN)
    truce: Condition = effects.condition(library.road().truce, fight.stage.system, fight.stage.conditions)
    truce = replace(truce, rule=rewards.RULE)
    hero.conditions += (replace(truce, actions=1 - rules.actions(hero)),)
    envoy.conditions += (replace(truce, actions=-rules.actions(envoy)),)
    kept = {key: effect for key, effect in fight.stage.effects.items() if effect.sort not in NO_PARLEY}
    plain = {key: each for key, each in fight.stage.conditions.items() if key not in OF_PLOYS}
    fight.stage = replace(fight.stage, effects=kept, conditions=plain)  # so a ploy is only more words
    patience = PARLEY_BLOWS * rules.figures.blow
    spare = rules.endurance(envoy, mental=True) - rules.gauge(envoy, mental=True).left
    sheet, left = envoy.sheet, patience - spare
    envoy.sheet = replace(sheet, morale=left) if sheet.morale else replace(sheet, health=left)
    return fight
