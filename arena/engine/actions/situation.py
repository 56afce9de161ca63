"""A step's contest: the ruleset's own roll, with what the moment adds to it."""

from collections.abc import Iterator

from arena.engine.actions import house, statuses
from arena.engine.dice.contests import Contest
from arena.engine.dice.rolls import Modifier
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.steps import HOSTILE, SOCIAL, Act, Step

STOPPED_BY_COVER = frozenset({Act.STRIKE, Act.SHOOT, Act.CAST})


def contest(fight: Fight, actor: Fighter, step: Step, target: Fighter | None, *extra: Modifier) -> Contest:
    """Every modifier lands on the actor's roll, since not every ruleset rolls a defence."""
    rules = fight.rules
    roll = rules.roll(fight, actor, step, target)
    added = modifiers(fight, actor, step, target)
    result = rules.oppose(fight, actor, step, target, roll.plus(*extra, *added) if extra or added else roll)
    if target and result.harm and (step.power or (target.studied and target.weakness)):
        return result._replace(harm=result.harm.plus(*_extra_blows(fight, actor, step, target)))
    return result


def modifiers(fight: Fight, actor: Fighter, step: Step, target: Fighter | None) -> list[Modifier]:
    """What the moment adds under any ruleset."""
    added = [*house.modifiers(fight, actor, step, target)]
    if target and step.act in HOSTILE:
        if actor.statuses or actor.last_seen or step.power:
            added += _attacker(fight, actor, step)
        added += _defender(fight, step, target)
    return added


def _attacker(fight: Fight, actor: Fighter, step: Step) -> Iterator[Modifier]:
    rules = fight.rules
    if actor.hidden and rules.figures.ambush:
        yield Modifier("from hiding", rules.figures.ambush, rules.cite("stealth"))
    if (power := actor.power(step.power)) and power.edge:
        yield Modifier(power.name, power.edge * rules.figures.edge, rules.cite("powers"))
    if actor.statuses:
        yield from (Modifier(s.name, s.attack, s.rule) for s in rules.in_force(actor) if s.attack)


def _defender(fight: Fight, step: Step, target: Fighter) -> Iterator[Modifier]:
    rules = fight.rules
    edge = rules.figures.edge
    if target.exposed:
        yield Modifier("an opening", edge, "arena.acts")
    if target.braced and not target.hidden:
        yield Modifier("braced", -edge, "arena.acts")
    if target.statuses:
        yield from (Modifier(s.name, -s.defence, s.rule) for s in rules.in_force(target) if s.defence)
    if step.act in SOCIAL or target.hidden:  # the roll must not tell what the hidden are up to
        return
    if target.cover and step.act in STOPPED_BY_COVER:
        yield Modifier("cover", -edge, rules.cite("cover"))
    if "protect" not in rules.citations and guard_of(fight, target):  # else the ruleset has its own way
        yield Modifier("guarded", -2 * edge, "arena.acts")


def guard_of(fight: Fight, ward: Fighter) -> Fighter | None:
    for guard in fight.fighters.values():
        if guard.ward is None or guard.ward != ward.id or guard.zone != ward.zone:
            continue
        if not (guard.hidden or statuses.snare(fight, guard)):
            return guard
    return None


def _extra_blows(fight: Fight, actor: Fighter, step: Step, target: Fighter) -> Iterator[Modifier]:
    rules = fight.rules
    if house.exploits(fight, actor, step, target):
        yield Modifier("weakness", rules.figures.blow, "arena.weakness")
    if power := actor.power(step.power):
        if power.blows:
            yield Modifier(power.name, power.blows * rules.figures.blow, rules.cite("powers"))
        if power.big and not fight.stage.strict:
            yield Modifier("wound up", rules.figures.blow, "arena.intent")
