"""A step's contest: the ruleset's own roll, with what the moment adds to it."""

from arena.engine.actions import conditions, home_truths, house, swaps, taunts, tricks
from arena.engine.dice.contests import Contest
from arena.engine.dice.rolls import Modifier
from arena.engine.state.conditions import Condition, Seen
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.steps import HOSTILE, SOCIAL, Step


def contest(fight: Fight, actor: Fighter, step: Step, target: Fighter | None, *extra: Modifier) -> Contest:
    """Every modifier lands on the actor's roll, since not every ruleset rolls a defence."""
    rules = fight.rules
    roll = rules.roll(
        fight, actor, swaps.as_rolled(fight, actor, step) if step.power or step.sort else step, target
    )
    if own := conditions.borne(fight, actor):
        roll = swaps.swapped(roll, actor, own, step)
    added = modifiers(fight, actor, step, target)
    result = rules.oppose(fight, actor, step, target, roll.plus(*extra, *added) if extra or added else roll)
    if target and result.defence.who == target.id and (theirs := conditions.borne(fight, target)):
        result = result._replace(defence=swaps.swapped(result.defence, target, theirs, step))
    if target and taunts.only_shakes(fight, step, target):
        return taunts.harmless(result)
    if target and result.harm and (terms := extra_harm(fight, actor, step, target)):
        result = rules.add_harm(result, terms)
    return home_truths.assured(fight, step, target, result) if target and step.gist.fact else result


def modifiers(fight: Fight, actor: Fighter, step: Step, target: Fighter | None) -> list[Modifier]:
    """What the moment adds under any ruleset."""
    added = [*house.modifiers(fight, actor, step, target), *tricks.modifiers(fight, actor, step, target)]
    own = conditions.bearing(fight, actor)
    for each in own:
        for word, value in each.bonus:
            if word in (step.act, step.effect):
                added.append(_term(each, value))
    if not (target and step.act in HOSTILE):
        return added
    rules = fight.rules
    if actor.hidden and rules.figures.ambush:
        added.append(Modifier("from hiding", rules.figures.ambush, rules.cite("stealth")))
    if (power := actor.power(step.power)) and power.edge:
        added.append(Modifier(power.name, power.edge * rules.figures.edge, rules.cite("powers")))
    for each in own:
        if each.attack and each.covers(step):
            added.append(_term(each, each.attack))
    for each in _shown(fight, target):
        if each.defence and each.covers(step):
            added.append(_term(each, -each.defence))
    if not (step.act in SOCIAL or target.hidden or rules.guards_by_roll) and guard_of(fight, target):
        added.append(Modifier("guarded", -2 * rules.figures.edge, "arena.acts"))
    return added


def _term(condition: Condition, value: int) -> Modifier:
    return Modifier(condition.label or condition.name, value, condition.rule)


def _shown(fight: Fight, target: Fighter) -> list[Condition]:
    """A roll must not tell what the hidden are up to, or where they are."""
    if not target.hidden:
        return conditions.bearing(fight, target)
    return [each for each in conditions.borne(fight, target) if each.seen is Seen.ALWAYS]


def guard_of(fight: Fight, ward: Fighter) -> Fighter | None:
    for guard in fight.fighters.values():
        if not guard.conditions or guard.ward != ward.id or guard.zone != ward.zone:
            continue
        if not (guard.hidden or conditions.snare(fight, guard)):
            return guard
    return None


def extra_harm(fight: Fight, actor: Fighter, step: Step, target: Fighter) -> list[Modifier]:
    """What a hit deals beyond the ruleset's own harm."""
    rules, terms = fight.rules, []
    if target.studied and house.exploits(fight, actor, step, target):
        terms.append(Modifier("weakness", rules.figures.blow, "arena.weakness"))
    if power := actor.power(step.power):
        if power.blows:
            terms.append(Modifier(power.name, power.blows * rules.figures.blow, rules.cite("powers")))
        if power.big and not fight.stage.strict:
            terms.append(Modifier("wound up", rules.figures.blow, "arena.intent"))
    terms += [_term(c, c.deals) for c in conditions.borne(fight, actor) if c.deals and c.covers(step)]
    if target.conditions or target.sheet.conditions:
        terms += [_term(c, c.suffers) for c in _shown(fight, target) if c.suffers and c.covers(step)]
    return terms
