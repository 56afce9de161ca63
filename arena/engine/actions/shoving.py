"""The changes that move someone against their will: a push, a lure, and bait."""

from __future__ import annotations

from dataclasses import replace

from arena.engine.actions import conditions
from arena.engine.actions.change_rule import ChangeRule, Parties
from arena.engine.actions.reach import barrier, carry, check_way
from arena.engine.state.conditions import COVER, GUARDING, Change, Occasion
from arena.engine.state.events import Shoved
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.steps import SOCIAL, Act, Step
from arena.engine.state.tasks import Refusal


def at_the_edge(fight: Fight, fighter: Fighter) -> bool:
    return bool(conditions.triggers(fight, fighter, Occasion.PUSHED, fighter.zone))


def ways_out(fight: Fight, fighter: Fighter) -> list[str]:
    return [
        zone for zone in fight.stage.zones[fighter.zone].next_to if not barrier(fight, fighter.zone, zone)
    ]


class Push(ChangeRule):
    """One zone, or over the edge of their own. Unless the player says where, to the worst place for them."""

    def fit(self, fight: Fight, actor: Fighter, step: Step, change: Change) -> Step:
        target = fight[step.target or ""]
        if step.prop and "exit" not in fight.props[step.prop].tags:
            return replace(step, act=Act.STUNT, effect=None, sort=None, place=None)
        if step.place not in (None, target.zone):
            place = fight.stage.route(target.zone, step.place or "")[0]
            check_way(fight, target.zone, place)
            return replace(step, place=place)
        return replace(
            step, place=target.zone if at_the_edge(fight, target) else self.likeliest(fight, target)
        )

    def likeliest(self, fight: Fight, target: Fighter) -> str | None:
        def badness(zone: str) -> tuple[bool, bool, bool]:
            shown = [each.winding or each.intent for each in fight.combatants() if each is not target]
            return (
                any(step and step.aimed and step.place == zone for step in shown),
                any(conditions.triggers(fight, target, on, zone) for on in (Occasion.MOVES, Occasion.THROWN)),
                all(foe.zone != zone for foe in fight.foes(target)),
            )

        return max(ways_out(fight, target), key=badness, default=None)

    def apply(self, fight: Fight, change: Change, parties: Parties, subject: Fighter) -> None:
        place = parties.step.place if parties.step.effect else self.likeliest(fight, subject)
        subject.shed(COVER, GUARDING)
        if place in (None, subject.zone):
            conditions.happen(fight, subject, Occasion.PUSHED)
        elif place:
            by = parties.actor.id if parties.actor else None
            fight.emit(Shoved(subject.id, subject.zone, place, by, rules=(parties.rule,)))
            carry(fight, subject, place)


class Draw(ChangeRule):
    """They hurry to the place named, or else to the actor: one zone further than they would walk."""

    def fit(self, fight: Fight, actor: Fighter, step: Step, change: Change) -> Step:
        target = fight[step.target or ""]
        goal = step.place or (fight.props[step.prop].zone if step.prop else actor.zone)
        way = fight.stage.route(target.zone, goal)[: target.sheet.speed + 1]
        if way and (stuck := conditions.stuck(fight, target)):
            raise Refusal("cannot-come", stuck.rule, target=target.name, condition=stuck.name)
        place = way[-1] if way else target.zone
        check_way(fight, target.zone, place)
        return replace(step, place=place, prop=None)

    def apply(self, fight: Fight, change: Change, parties: Parties, subject: Fighter) -> None:
        subject.shed(COVER, GUARDING)
        if parties.place == subject.zone:
            return
        by = parties.actor.id if parties.actor else None
        conditions.let_go(fight, subject)
        fight.emit(Shoved(subject.id, subject.zone, parties.place, by, lured=True, rules=(parties.rule,)))
        subject.zone = parties.place
        conditions.happen(fight, subject, Occasion.MOVES)


class DrawOff(Draw):
    """They go after bait or a decoy: where it is said to be, or else as far as they can from the actor."""

    harmless = True

    def fit(self, fight: Fight, actor: Fighter, step: Step, change: Change) -> Step:
        target, prop = fight[step.target or ""], fight.props.get(step.prop or "")
        pace = 0 if conditions.stuck(fight, target) else target.sheet.speed + 1
        zones = [
            each for each in fight.stage.within(target.zone, pace) if not barrier(fight, target.zone, each)
        ]
        goal = step.place or (prop.zone if prop else None)
        # Bait never brings a foe to the actor, unless it is to get them under something.
        beside = prop and prop.zone == actor.zone and (target.zone == actor.zone or "hanging" in prop.tags)
        if goal is None or (goal == actor.zone and not beside):
            friends = [friend.zone for friend in fight.friends(actor)]
            place = max(
                zones, key=lambda z: (fight.stage.distance(actor.zone, z), z not in friends, z != target.zone)
            )
        else:
            place = min(zones, key=lambda zone: fight.stage.distance(zone, goal))
        act = (
            step.act if step.act in SOCIAL or step.act is Act.CAST else Act.DECEIVE
        )  # bait is not thrown to hurt
        return replace(step, act=act, place=place, others=())
