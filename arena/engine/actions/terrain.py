"""The conditions of zones and props: how they come, how they go, and how fire spreads among them."""

from dataclasses import replace

from arena.engine.actions import conditions
from arena.engine.state.conditions import COVER, Condition
from arena.engine.state.events import PlaceChanged, PropChanged, Spoiled
from arena.engine.state.fight import Fight
from arena.engine.state.stage import Prop
from arena.engine.state.steps import Act

RULE = "arena.terrain"
ABLAZE, BROKEN = "ablaze", "broken"


def alter(fight: Fight, zone: str, condition: Condition, *rules: str) -> None:
    """Give a zone a condition, in place of any of the same kind."""
    kept = [old for old in fight.places.get(zone, ()) if old.id != condition.id]
    fight.places[zone] = (*kept, condition)
    fight.emit(PlaceChanged(zone, condition, condition.source, rules=(*rules, condition.rule)))


def restore(fight: Fight, zone: str, condition: Condition) -> None:
    fight.places[zone] = tuple(old for old in fight.places[zone] if old.id != condition.id)
    fight.emit(PlaceChanged(zone, condition, condition.source, ended=True, rules=(condition.rule,)))


def find(fight: Fight, zone: str, condition_id: str | None) -> Condition | None:
    return next((each for each in fight.places.get(zone, ()) if each.id == condition_id), None)


def alter_prop(
    fight: Fight, prop: Prop, state: str, without: tuple[str, ...] = (), adding: tuple[str, ...] = ()
) -> None:
    """Give a prop a condition, and change the tags that say what it is good for. It emits no event."""
    tags = (*adding, *(tag for tag in prop.tags if tag not in without + adding))
    states = [each for each in prop.conditions if each.id != state and ("fire" in tags or not each.burns)]
    fight.props[prop.id] = replace(prop, tags=tags, conditions=(*states, fight.stage.conditions[state]))


def spoil_plans(fight: Fight, prop: Prop) -> None:
    """Whoever had shown that they would use a prop that is now gone must think again."""
    for fighter in fight.combatants():
        if (shown := fighter.intent) and shown.prop == prop.id and shown.act is Act.STUNT:
            fighter.intent = None
            fight.emit(Spoiled(fighter.id, shown, rules=("arena.intent",)))


def wreck(fight: Fight, prop: Prop) -> None:
    """Unlike a prop that is toppled, a wrecked one shelters nobody."""
    alter_prop(fight, prop, BROKEN, without=tuple(tag for tag in prop.tags if tag != "exit"))
    for fighter in fight.fighters.values():
        if fighter.cover == prop.id:
            fighter.shed(COVER)
    spoil_plans(fight, prop)


def ignite(fight: Fight, prop: Prop, rule: str) -> None:
    alter_prop(fight, prop, ABLAZE, without=("flammable", "concealing"), adding=("fire",))
    fight.emit(PropChanged(prop.id, ABLAZE, prop.tags, rules=(rule,)))


def burning_props(fight: Fight, zone: str) -> list[Prop]:
    return [p for p in fight.props.values() if p.zone == zone and any(each.burns for each in p.conditions)]


def flames(fight: Fight, zone: str) -> Condition | None:
    return next((each for each in fight.places.get(zone, ()) if each.burns), None)


def douse(fight: Fight, zone: str, named: str | None = None) -> None:
    """Put out whatever has caught fire there. A hearth or a brazier goes on as it was, unless it is named."""
    if fire := flames(fight, zone):
        restore(fight, zone, fire)
    hearths = [prop for prop in fight.props.values() if prop.id == named and "fire" in prop.tags]
    for prop in {prop.id: prop for prop in (*burning_props(fight, zone), *hearths)}.values():
        alter_prop(fight, prop, "scorched", without=("fire",))
        fight.emit(PropChanged(prop.id, "doused", prop.tags, rules=(RULE,)))
    for fighter in fight.combatants():
        if fighter.zone == zone and (fire := conditions.flames(fighter)):
            conditions.lift(fight, fighter, fire)


def end_round(fight: Fight) -> None:
    """Fire spreads to what burns, and each timed condition of a zone uses up a round."""
    reached = {prop.zone for prop in fight.props.values() if any(each.burns for each in prop.conditions)}
    for zone in fight.places:
        if flames(fight, zone):
            reached.update((zone, *fight.stage.zones[zone].next_to))
    for prop in list(fight.props.values()):
        if prop.zone in reached and "flammable" in prop.tags:
            ignite(fight, prop, RULE)
    for zone, found in list(fight.places.items()):
        fight.places[zone] = tuple(replace(c, turns=c.turns - 1) if c.turns else c for c in found)
        for spent in [each for each in fight.places[zone] if each.turns == 0]:
            restore(fight, zone, spent)
            if spent.leaves:
                alter(fight, zone, fight.stage.conditions[spent.leaves])
