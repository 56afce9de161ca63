"""The changes that effects and triggers are built from, as a ruleset gets them."""

from __future__ import annotations

from dataclasses import replace

from arena.engine.actions import conditions, gear, harm, knowledge, powers, terrain, wreckage
from arena.engine.actions.change_rule import ChangeRule, Parties
from arena.engine.actions.reach import called
from arena.engine.actions.stealth import see_through
from arena.engine.state.conditions import COVER, Change, Seen, Whom
from arena.engine.state.events import ItemBroken, PropChanged, Revealed, Spoiled, Suffered
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fate, Fighter, Side, Tier
from arena.engine.state.sheets import Item
from arena.engine.state.steps import Act, How, Step
from arena.engine.state.tasks import Refusal


class Give(ChangeRule):
    def fit(self, fight: Fight, actor: Fighter, step: Step, change: Change) -> Step:
        condition = fight.stage.conditions[change.condition or ""]
        if change.to is not Whom.PLACE:
            subject = fight[step.target] if step.target and change.to is Whom.TARGET else actor
            if subject.has(condition.id):
                raise Refusal(
                    "already-so", condition.rule, who=called(fight, subject), condition=condition.name
                )
        elif condition.burns and step.prop and "flammable" in fight.props[step.prop].tags:
            return replace(step, act=Act.USE, effect=None, sort=None, how=(How.FIRE,))
        elif (old := terrain.find(fight, step.place or "", condition.id)) and old.seen is not Seen.NEVER:
            place = fight.stage.zones[step.place or ""].name
            raise Refusal("already-so", condition.rule, who=place, condition=condition.name)
        return step

    def apply(self, fight: Fight, change: Change, parties: Parties, subject: Fighter) -> None:
        if parties.step.effect or not subject.has(change.condition or ""):
            source = parties.actor.id if parties.actor else None
            conditions.give(
                fight, subject, change.condition or "", source=source, means=parties.step.words.thing
            )

    def apply_to_place(self, fight: Fight, change: Change, parties: Parties) -> None:
        actor, condition = parties.actor, fight.stage.conditions[change.condition or ""]
        if actor:
            condition = replace(condition, source=actor.id, means=parties.step.words.thing)
            watched = not actor.hidden and any(foe.zone == actor.zone for foe in fight.foes(actor))
            if condition.seen is Seen.NEVER and watched:
                condition = replace(condition, seen=Seen.ALWAYS)
        terrain.alter(fight, parties.place, condition)
        if condition.burns and actor and actor.id == fight.player and actor.zone == parties.place:
            wreckage.jump_clear(fight, actor)


class Lift(ChangeRule):
    def fit(self, fight: Fight, actor: Fighter, step: Step, change: Change) -> Step:
        if change.to is Whom.PLACE and not terrain.find(fight, step.place or "", change.condition):
            place, name = (
                fight.stage.zones[step.place or ""].name,
                fight.stage.conditions[change.condition or ""].name,
            )
            raise Refusal("not-so", terrain.RULE, place=place, condition=name)
        return step

    def apply(self, fight: Fight, change: Change, parties: Parties, subject: Fighter) -> None:
        if found := subject.has(change.condition or ""):
            conditions.lift(fight, subject, found)

    def apply_to_place(self, fight: Fight, change: Change, parties: Parties) -> None:
        if found := terrain.find(fight, parties.place, change.condition):
            terrain.restore(fight, parties.place, found)


class Rescue(ChangeRule):
    """Gets them up, or free."""

    def fit(self, fight: Fight, actor: Fighter, step: Step, change: Change) -> Step:
        friend = fight[step.target or actor.id]
        if not conditions.plights(friend):
            raise Refusal("in-no-plight", friend=friend.name)
        return step

    def apply(self, fight: Fight, change: Change, parties: Parties, subject: Fighter) -> None:
        for plight in conditions.plights(subject):
            conditions.lift(fight, subject, plight)


class Douse(ChangeRule):
    def fit(self, fight: Fight, actor: Fighter, step: Step, change: Change) -> Step:
        hearth = step.prop and "fire" in fight.props[step.prop].tags
        if (
            hearth
            or terrain.flames(fight, step.place or "")
            or terrain.burning_props(fight, step.place or "")
        ):
            return step
        return replace(step, act=Act.USE, effect=None, sort=None, place=None, how=(How.DOUSE,))

    def apply(self, fight: Fight, change: Change, parties: Parties, subject: Fighter) -> None:
        if fire := conditions.flames(subject):
            conditions.lift(fight, subject, fire)

    def apply_to_place(self, fight: Fight, change: Change, parties: Parties) -> None:
        terrain.douse(fight, parties.place, parties.step.prop)


class Hurt(ChangeRule):
    """One ordinary hit's worth."""

    def apply(self, fight: Fight, change: Change, parties: Parties, subject: Fighter) -> None:
        blow = fight.rules.figures.blow
        fight.emit(Suffered(subject.id, blow, parties.cause, rules=(parties.rule,)))
        harm.wound(fight, subject, blow, by=parties.actor.id if parties.actor else None)


class Interrupt(ChangeRule):
    """Breaks a wind-up, and spoils an intent that is big or no longer allowed."""

    def apply(self, fight: Fight, change: Change, parties: Parties, subject: Fighter) -> None:
        powers.break_wind_up(fight, subject)
        shown = subject.intent
        if shown and (shown.power or shown.prop or conditions.forbidding(fight, subject, shown)):
            subject.intent = None
            fight.emit(Spoiled(subject.id, shown, rules=(parties.rule,)))


class Provoke(ChangeRule):
    """They mean to attack the actor next."""

    def apply(self, fight: Fight, change: Change, parties: Parties, subject: Fighter) -> None:
        if parties.actor and subject.id != fight.player:
            powers.break_wind_up(fight, subject)
            subject.intent = Step(Act.STRIKE, parties.actor.id)


class Turn(ChangeRule):
    """They mean to attack one of their own side next. A mob can fall out with itself."""

    def fit(self, fight: Fight, actor: Fighter, step: Step, change: Change) -> Step:
        target = fight[step.target or ""]
        friends = [friend for friend in fight.friends(target) if not friend.hidden]
        if not friends and target.members == 1:
            raise Refusal("nobody-to-turn-on", target=target.name)
        friends.sort(key=lambda f: (f.id not in step.others, fight.distance(target, f), not f.named))
        return replace(step, others=tuple(friend.id for friend in friends[:1]))

    def apply(self, fight: Fight, change: Change, parties: Parties, subject: Fighter) -> None:
        if not parties.step.others:
            Hurt().apply(fight, change, parties, subject)
        elif subject.id != fight.player:
            powers.break_wind_up(fight, subject)
            subject.intent = attack_on(fight, subject, fight[parties.step.others[0]])


def attack_on(fight: Fight, attacker: Fighter, target: Fighter) -> Step:
    reach = 0 if conditions.stuck(fight, attacker) else attacker.sheet.speed
    return Step(Act.STRIKE if fight.distance(attacker, target) <= reach else Act.SHOOT, target.id)


class Hold(ChangeRule):
    """The actor holds them, and gains the condition. One of a mob is simply taken."""

    def fit(self, fight: Fight, actor: Fighter, step: Step, change: Change) -> Step:
        return Give().fit(fight, actor, step, replace(change, to=Whom.ACTOR))

    def apply(self, fight: Fight, change: Change, parties: Parties, subject: Fighter) -> None:
        actor, crowd = parties.actor, subject.members > 1
        assert actor
        if crowd:
            harm.thin(fight, subject, 1, Fate.CAPTURED, actor.id)
        elif subject.holder != actor.id:
            conditions.let_go(fight, actor)
            subject.shed(COVER)
            conditions.afflict(fight, subject, fight.rules.hold(fight, actor))
        conditions.give(fight, actor, change.condition or "", about=None if crowd else subject.id)


class Release(ChangeRule):
    def fit(self, fight: Fight, actor: Fighter, step: Step, change: Change) -> Step:
        if all(each.holder != step.target for each in fight.fighters.values()):
            raise Refusal("holds-nobody", target=fight[step.target or ""].name)
        return step

    def apply(self, fight: Fight, change: Change, parties: Parties, subject: Fighter) -> None:
        conditions.let_go(fight, subject)


class Part(ChangeRule):
    """Parts them from the item named, or else their weapon. One of a mob gives up instead."""

    def fit(self, fight: Fight, actor: Fighter, step: Step, change: Change) -> Step:
        owner = fight[step.target or ""]
        item = self.item(fight, owner, step)
        if item is None:
            raise Refusal("no-weapon-on-them", owner=owner.name)
        if gear.natural(item):
            raise Refusal("part-of-them", owner=owner.name)
        return replace(step, item=item.id)

    def item(self, fight: Fight, owner: Fighter, step: Step) -> Item | None:
        return owner.item(step.item) or gear.weapon(owner)

    def apply(self, fight: Fight, change: Change, parties: Parties, subject: Fighter) -> None:
        by = parties.actor.id if parties.actor else None
        if subject.members > 1:
            harm.thin(fight, subject, 1, Fate.SURRENDERED, by)
        elif item := self.item(fight, subject, parties.step):
            self.take_away(fight, parties, subject, item)
            powers.break_wind_up(fight, subject)

    def take_away(self, fight: Fight, parties: Parties, owner: Fighter, item: Item) -> None:
        gear.drop(fight, owner, item, owner.zone)


class HandOver(Part):
    def item(self, fight: Fight, owner: Fighter, step: Step) -> Item | None:
        return owner.item(step.item) or gear.prize(fight, owner)

    def take_away(self, fight: Fight, parties: Parties, owner: Fighter, item: Item) -> None:
        assert parties.actor
        gear.take(fight, parties.actor, item, owner, parties.rule)


class Break(Part):
    """Destroys an item, or wrecks a prop."""

    def fit(self, fight: Fight, actor: Fighter, step: Step, change: Change) -> Step:
        if change.to is not Whom.PLACE:
            step = super().fit(fight, actor, step, change)
            item = fight[step.target or ""].item(step.item)
            if item and gear.unbreakable(fight, item):
                raise Refusal("unbreakable", item=item.name)
            return step
        if step.prop is None:
            raise Refusal("no-such-thing")
        prop = fight.props[step.prop]
        if prop.work and not prop.done:
            return replace(step, act=Act.USE, effect=None, sort=None, how=(How.OPEN,))
        if prop.spent:
            raise Refusal("prop-spent", "arena.stunts", prop=prop.name)
        return step

    def take_away(self, fight: Fight, parties: Parties, owner: Fighter, item: Item) -> None:
        gear.remove(owner, item)
        fight.emit(ItemBroken(owner.id, item, rules=(parties.rule,)))

    def apply_to_place(self, fight: Fight, change: Change, parties: Parties) -> None:
        prop = fight.props[parties.step.prop or ""]
        fight.emit(PropChanged(prop.id, terrain.BROKEN, prop.tags, rules=(parties.rule,)))
        terrain.wreck(fight, prop)
        wreckage.let_out(fight, prop, parties.actor)


class Reveal(ChangeRule):
    def apply(self, fight: Fight, change: Change, parties: Parties, subject: Fighter) -> None:
        if subject.hidden:
            subject.last_seen = None
            fight.emit(
                Revealed(subject.id, parties.actor.id if parties.actor else None, rules=(parties.rule,))
            )


class Confess(ChangeRule):
    """They give away the fact that was asked for or the next, and a weakness or else an opening."""

    def apply(self, fight: Fight, change: Change, parties: Parties, subject: Fighter) -> None:
        if parties.actor:
            asked = subject.persona.fact(parties.step.gist.fact)
            fact = asked if asked and asked.id not in subject.learned else knowledge.unknown(subject) or asked
            if fact and parties.actor.side is Side.HERO:
                knowledge.tell(fight, subject, fact)
            see_through(fight, parties.actor, subject)


class Leave(ChangeRule):
    def apply(self, fight: Fight, change: Change, parties: Parties, subject: Fighter) -> None:
        harm.defeat(fight, subject, Fate.FLED, rule=parties.rule)


class Join(ChangeRule):
    def apply(self, fight: Fight, change: Change, parties: Parties, subject: Fighter) -> None:
        harm.change_sides(fight, subject, parties.rule)


class Fall(ChangeRule):
    """A follower goes over and is gone, as are several of a mob. Anyone else gains the condition."""

    def apply(self, fight: Fight, change: Change, parties: Parties, subject: Fighter) -> None:
        by = parties.actor.id if parties.actor else None
        if subject.tier is Tier.MOB:
            harm.thin(fight, subject, fight.rules.figures.sweep, Fate.OVERBOARD, by)
        elif not subject.named and subject.id != fight.player:
            harm.defeat(fight, subject, Fate.OVERBOARD, by, parties.rule)
        else:
            conditions.let_go(fight, subject)
            conditions.give(fight, subject, change.condition or "", source=by)
