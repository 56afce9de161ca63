"""Who can be aimed at, and getting to them."""

from arena.engine.actions import conditions, powers
from arena.engine.state.conditions import Condition, Occasion
from arena.engine.state.events import Moved
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.steps import Step
from arena.engine.state.tasks import Refusal


def visible_foes(fight: Fight, actor: Fighter) -> list[Fighter]:
    return [foe for foe in fight.foes(actor) if foe.last_seen is None]


def zones_at_hand(fight: Fight, actor: Fighter) -> list[str]:
    """Where the actor could walk to this turn."""
    return fight.stage.within(actor.zone, 0 if conditions.snare(fight, actor) else actor.moves)


def foes_at_hand(fight: Fight, actor: Fighter) -> list[Fighter]:
    zones = zones_at_hand(fight, actor)
    return [foe for foe in fight.foes(actor) if foe.last_seen is None and foe.zone in zones]


def called(fight: Fight, fighter: Fighter) -> str:
    """For the object of a refusal's sentence."""
    return "you" if fighter.id == fight.player else fighter.name


def whereabouts(actor: Fighter, other: Fighter) -> str:
    """The zone that the actor believes them to be in."""
    return other.zone if other.side is actor.side else other.last_seen or other.zone


def victim(fight: Fight, actor: Fighter, who: str | None, *, unseen: bool = False) -> Fighter:
    """The one that a hostile step is aimed at. With `unseen`, hiding does not help them."""
    if who is None:
        raise Refusal("say-who")
    target = fight[who]
    if target.id == actor.id:
        raise Refusal("aimed-at-self")
    _still_standing(target)
    if target.hidden and not unseen and target.side is not actor.side:
        raise Refusal("unseen", fight.rules.cite("stealth"), target=target.name)
    return target


def check_ahead(fight: Fight, step: Step) -> None:
    """Refuse an order or a held action that turns on someone who has fallen."""
    for who in step.counts_on:
        _still_standing(fight[who])


def _still_standing(fighter: Fighter) -> None:
    if fighter.out:
        raise Refusal("already-out", fighter=fighter.name)


def companion(fight: Fight, actor: Fighter, step: Step) -> Fighter:
    """The friend that a helpful step is meant for."""
    friends = [] if step.target else fight.friends(actor)
    if step.target is None and len(friends) != 1:
        raise Refusal("say-which-ally" if friends else "no-ally")
    friend = fight[step.target] if step.target else friends[0]
    if friend.side is actor.side.other:
        raise Refusal("for-allies", friend=friend.name)
    if friend.out and friend.id != actor.id:
        raise Refusal("ally-down", friend=friend.name)
    if friend.id == actor.id:
        raise Refusal("needs-an-ally")
    return friend


def approach(fight: Fight, actor: Fighter, zone: str, name: str) -> Fighter:
    """The actor as they would be on walking there, if their movement allows it."""
    if zone == actor.zone:
        return actor
    distance = fight.stage.distance(actor.zone, zone)
    if snare := conditions.snare(fight, actor):
        raise Refusal("snared-out-of-reach", snare.rule, name=name, snare=snare.name)
    if stuck := conditions.stuck(fight, actor):
        raise Refusal("forbidden", stuck.rule, condition=stuck.name, text=stuck.text)
    if distance > actor.moves:
        raise Refusal(
            "sprint-closer" if fight.rules.sprints(actor) else "move-closer",
            fight.rules.cite("actions"),
            name=name,
        )
    check_way(fight, actor.zone, zone)
    there = actor.copy()
    there.zone, there.moved = zone, actor.moved + distance
    there.conditions = tuple([each for each in actor.conditions if Occasion.MOVES not in each.until])
    return there


def barrier(fight: Fight, origin: str, goal: str) -> tuple[str, Condition] | None:
    """The first zone on the way that cannot be entered, and why not."""
    way = fight.stage.route(origin, goal) if fight.places else ()
    return next(((zone, c) for zone in way for c in fight.places.get(zone, ()) if "enter" in c.forbids), None)


def check_way(fight: Fight, origin: str, goal: str) -> None:
    if found := barrier(fight, origin, goal):
        zone, bar = found
        raise Refusal("way-barred", bar.rule, place=fight.stage.zones[zone].name, condition=bar.name)


def walked(actor: Fighter, there: Fighter) -> str | None:
    return None if there.zone == actor.zone else there.zone


def walk(fight: Fight, actor: Fighter, zone: str, sprint: bool = False) -> bool:
    """Says whether something there was set off."""
    rule = fight.rules.cite("sprint" if sprint else "move")
    conditions.let_go(fight, actor)
    conditions.slip_hold(fight, actor)  # a hold that waits behind a worse status does not stop them
    fight.emit(Moved(actor.id, actor.zone, zone, sprint, rules=(rule,)))
    actor.moved += fight.stage.distance(actor.zone, zone)
    actor.zone = zone
    return conditions.happen(fight, actor, Occasion.MOVES)


def carry(fight: Fight, fighter: Fighter, zone: str) -> None:
    """Put someone elsewhere against their will, which parts them from any hold and breaks a wind-up."""
    conditions.let_go(fight, fighter)
    for snare in [each for each in fighter.conditions if each.roots]:
        conditions.lift(fight, fighter, snare)
    fighter.zone = zone
    powers.break_wind_up(fight, fighter)
    conditions.happen(fight, fighter, Occasion.MOVES)
    conditions.happen(fight, fighter, Occasion.THROWN)
