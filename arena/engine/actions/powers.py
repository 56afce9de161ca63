"""When a power is ready, the wind-up that a big one takes, and whom one summons."""

from dataclasses import replace

from arena.engine.state.events import PowerUsed, WindingUp, WindUpBroken
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter, Tier
from arena.engine.state.sheets import Power
from arena.engine.state.steps import ELEMENTS, HOSTILE, Act, Step
from arena.engine.state.tasks import Refusal

INVOKING = HOSTILE | {Act.DEFEND, Act.USE}  # with a power named, these all mean using it


def ready(fight: Fight, fighter: Fighter, power: Power) -> bool:
    if spent(fighter, power) or (power.summons and _attended(fight, fighter, power)):
        return False
    recharged = fight.round >= fighter.marks.get(f"recharge {power.id}", 0)
    return recharged and fighter.phase >= power.phase and not (power.big and fighter.winding)


def uses(fighter: Fighter, power: Power) -> int:
    """How often they have let it loose in this scene."""
    return fighter.marks.get(f"used {power.id}", 0)


def spent(fighter: Fighter, power: Power) -> bool:
    return power.uses is not None and uses(fighter, power) >= power.uses


def own_skill(fighter: Fighter, step: Step) -> str | None:
    """The skill that the step's power names, if it is on their sheet."""
    power = fighter.power(step.power)
    return power.skill if power and power.skill in fighter.sheet.skills else None


def chosen(fight: Fight, fighter: Fighter, step: Step) -> Power | None:
    if not step.power:
        return None
    power = fighter.power(step.power)
    if power is None:
        raise Refusal("no-such-power")
    released = step == fighter.winding and not fighter.acted  # only as the next turn opens
    if not released and not ready(fight, fighter, power):
        if spent(fighter, power):
            raise Refusal("power-spent", power=power.name)
        raise Refusal("power-not-ready", power=power.name)
    return power


def fitted(fight: Fight, fighter: Fighter, step: Step) -> Step:
    """A power does what it does, however the step was worded, and lends nothing to another kind of deed."""
    power = fighter.power(step.power)
    if step.act not in INVOKING and not (power and power.act is step.act):
        return replace(step, power=None)
    power = chosen(fight, fighter, step)
    if power and power.element:
        step = replace(step, how=(power.element, *[how for how in step.how if how not in ELEMENTS]))
    return step if not power or power.act is step.act else replace(step, act=power.act)


def takes_wind_up(fight: Fight, fighter: Fighter, power: Power | None) -> bool:
    return power is not None and power.big and not fight.stage.strict and not fighter.winding


def wind_up(fight: Fight, fighter: Fighter, step: Step) -> None:
    fighter.winding = step
    there = (foe.id for foe in fight.foes(fighter) if foe.zone == step.place and not foe.hidden)
    fight.emit(
        WindingUp(fighter.id, step.power or "", next(there, None), step.place, rules=("arena.intent",))
    )


def flinches(fighter: Fighter) -> bool:
    """Whether a mere wound breaks their wind-up."""
    return fighter.tier is not Tier.LEGEND


def break_wind_up(fight: Fight, fighter: Fighter) -> None:
    power = fighter.power(fighter.winding.power) if fighter.winding else None
    if power:
        fighter.winding = None
        _drain(fight, fighter, power)
        fight.emit(WindUpBroken(fighter.id, power.id, rules=("arena.intent",)))


def unleash(fight: Fight, fighter: Fighter, power: Power) -> None:
    if power.big:
        fighter.winding = None
    _drain(fight, fighter, power)
    fighter.tally(f"used {power.id}")
    summoned = _summon(fight, fighter, power) if power.summons else None
    fight.emit(PowerUsed(fighter.id, power.id, summoned, rules=(fight.rules.cite("powers"),)))


def _latest_summoned(fighter: Fighter, power: Power) -> str:
    return f"{power.summons}-{uses(fighter, power)}"


def _attended(fight: Fight, fighter: Fighter, power: Power) -> bool:
    """Whether the last one that the power summoned still stands."""
    last = fight.fighters.get(_latest_summoned(fighter, power))
    return last is not None and not last.out


def _summon(fight: Fight, summoner: Fighter, power: Power) -> str:
    """They come to the summoner's side and zone, and take turns from the next round."""
    new = fight.stage.reserves[power.summons or ""].copy()
    new.id, new.side, new.zone = _latest_summoned(summoner, power), summoner.side, summoner.zone
    new.items = tuple(replace(item, owner=new.id) for item in new.items)
    fight.fighters[new.id] = new
    if fight.order:
        fight.order += (new.id,)
    return new.id


def _drain(fight: Fight, fighter: Fighter, power: Power) -> None:
    fighter.marks[f"recharge {power.id}"] = fight.round + power.recharge
