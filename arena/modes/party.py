"""A hero and their companions between scenes: they enter an encounter, and come out with a result.

All of it is frozen plain data, so a mode may keep a `Party` in its story. What lasts is the ruleset's to say.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from arena.engine.actions import gear
from arena.engine.flow import rounds
from arena.engine.state.conditions import Condition
from arena.engine.state.fight import Ending, Fight, Phase
from arena.engine.state.fighters import Fate, Fighter, Side
from arena.engine.state.sheets import Item
from arena.loading import encounters, stats
from arena.loading.schema import CharacterSpec, EncounterSpec, ItemSpec, MemberSpec

HERO_PART = MemberSpec(id="you", name="you", side=Side.HERO, player=True)
NOWHERE = EncounterSpec.model_construct(title="", cast=(HERO_PART,))


@dataclass(frozen=True)
class Member:
    """One of the party. Their figures and powers come from `spec`, afresh in each scene."""

    spec: CharacterSpec
    items: tuple[Item, ...] = ()
    harm: int = 0
    strain: int = 0
    conditions: tuple[Condition, ...] = ()
    marks: dict[str, int] = field(default_factory=dict)
    learned: tuple[str, ...] = ()  # the facts about them that the heroes know

    @classmethod
    def new(cls, spec: CharacterSpec, rules: str) -> Self:
        return cls(spec, tuple(stats.item(item, rules, spec.id) for item in spec.items))

    @property
    def id(self) -> str:
        return self.spec.id

    @property
    def hurt(self) -> bool:
        return bool(self.harm or self.strain or self.conditions)

    def _read(self, fighter: Fighter) -> Self:
        items = _handed(fighter.items, fighter.id, self.id)
        return type(self)(
            self.spec,
            items,
            fighter.harm,
            fighter.strain,
            fighter.conditions,
            dict(fighter.marks),
            fighter.learned,
        )

    def _write(self, fighter: Fighter) -> Fighter:
        fighter.items, fighter.marks = _handed(self.items, self.id, fighter.id), dict(self.marks)
        fighter.harm, fighter.strain, fighter.conditions = self.harm, self.strain, self.conditions
        fighter.learned = self.learned
        return fighter


def _handed(items: tuple[Item, ...], old: str, new: str) -> tuple[Item, ...]:
    """A hero goes by another id in a scene that has a namesake, and still owns their gear."""
    return tuple(replace(item, owner=new) if item.owner == old else item for item in items)


class Result(NamedTuple):
    """What came of an encounter."""

    ending: Ending
    party: Party  # without its dead companions
    dead: tuple[str, ...]  # ids, which may include the hero's
    revived: tuple[str, ...]  # the names of those who came round by our ruling, `arena.fallen`
    spoils: tuple[Item, ...]  # what the beaten left behind, after a win


@dataclass(frozen=True)
class Party:
    rules: str
    members: tuple[Member, ...]  # the player's hero first
    strict: bool = False

    @classmethod
    def new(cls, rules: str, hero: CharacterSpec, *companions: CharacterSpec, strict: bool = False) -> Self:
        return cls(rules, tuple(Member.new(spec, rules) for spec in (hero, *companions)), strict)

    @property
    def hero(self) -> Member:
        return self.members[0]

    def member(self, member_id: str) -> Member | None:
        return next((member for member in self.members if member.id == member_id), None)

    # Changes between scenes.

    def with_member(self, member: Member) -> Self:
        """With this one in place of the member of the same id, or else as a newcomer."""
        members = {each.id: each for each in self.members} | {member.id: member}
        return replace(self, members=tuple(members.values()))

    def joined(self, spec: CharacterSpec) -> Self:
        return self if self.member(spec.id) else self.with_member(Member.new(spec, self.rules))

    def without(self, *ids: str) -> Self:
        """Without these companions. The hero always stays."""
        return replace(self, members=(self.hero, *(m for m in self.members[1:] if m.id not in ids)))

    def given(self, *items: Item | ItemSpec | str) -> Self:
        """With these as the hero's own, at no price."""
        hero = self.hero
        own = (
            replace(item, owner=hero.id) if isinstance(item, Item) else stats.item(item, self.rules, hero.id)
            for item in items
        )
        return self.with_member(replace(hero, items=(*hero.items, *own)))

    def parted_with(self, *item_ids: str) -> Self:
        """Without these items, whoever had them."""
        lighter = (replace(m, items=tuple(i for i in m.items if i.id not in item_ids)) for m in self.members)
        return replace(self, members=tuple(lighter))

    def rested(self) -> Self:
        """After a night's sleep."""
        scene = self.visit()
        for fighter in self.fighters(scene):
            scene.rules.rest(scene, fighter)
        return self.as_in(scene)

    def settled(self) -> tuple[Self, list[Item]]:
        """Others' items go back if they have a price that was not paid, and otherwise change owner.

        Gives the party, and the items that went back.
        """
        if all(item.owner == member.id for member in self.members for item in member.items):
            return self, []
        scene, returned = self.visit(), []
        for fighter in self.fighters(scene):
            owed = [i for i in fighter.items if gear.borrowed(fighter, i) and scene.rules.price(fighter, i)]
            fighter.items = tuple(replace(i, owner=fighter.id) for i in fighter.items if i not in owed)
            returned += owed
        return self.as_in(scene), returned

    def passed(self, item_id: str, giver: str, taker: str) -> Self:
        """With an item handed from one member to another."""
        one, other = self.member(giver), self.member(taker)
        assert one and other
        at = [item.id for item in one.items].index(item_id)
        lighter = replace(one, items=one.items[:at] + one.items[at + 1 :])
        heavier = replace(other, items=other.items + _handed(one.items[at : at + 1], giver, taker))
        return self.with_member(lighter).with_member(heavier)

    # Into a scene, and out of it.

    def enter(self, spec: EncounterSpec, name: str, seed: int = 0) -> Fight:
        """An encounter, ready to begin, with the hero in its player's place and the rest beside them."""
        scene = self._build(spec, name, seed)
        wanted = scene.stage.goal and scene.stage.goal.carry
        for member, fighter in self._present(scene):
            entrusted = [item for item in fighter.items if item.id == wanted]
            scene.rules.carry_over(member._write(fighter.copy()), fighter)
            fighter.items += tuple(item for item in entrusted[:1] if not fighter.item(item.id))
        return scene

    def visit(
        self,
        spec: EncounterSpec = NOWHERE,
        name: str = "camp",
        seed: int = 0,
        lying: Iterable[Item] = (),
    ) -> Fight:
        """A scene with no fight in it, in which to heal, hand things over and take what is `lying` there.

        Nothing wears off on the way in, or a walk round the block would renew first aid.
        """
        scene = self._build(spec, name, seed)
        for member, fighter in self._present(scene):
            member._write(fighter)
        scene.loose += tuple((scene[scene.player].zone, item) for item in lying)
        scene.phase = Phase.OVER
        rounds.at_leisure(scene)
        return scene

    def as_in(self, scene: Fight) -> Self:
        """The party exactly as it stands in a scene that it is visiting."""
        read = {member.id: member._read(fighter) for member, fighter in self._present(scene)}
        return replace(self, members=tuple(read.get(member.id, member) for member in self.members))

    def leave(self, fight: Fight) -> Result:
        """What comes of a fight that is over, once nobody is `dying`."""
        party, dead, revived = self, [], []
        for member, was in self._present(fight):
            now = was.copy()
            now.out = None
            fight.rules.carry_over(was, now)
            party = party.with_member(member._read(now))
            if was.out == Fate.KILLED:
                dead.append(member.id)
            elif was.out not in (None, Fate.FLED, Fate.SURRENDERED) and (now.harm or now.strain):
                revived.append(was.name)  # a ruleset with a rule of its own has brought them back whole
        ending = fight.ending or Ending.DRAW
        spoils = _spoils(fight) if ending is Ending.WON else ()
        return Result(ending, party.without(*dead), tuple(dead), tuple(revived), spoils)

    def fighters(self, scene: Fight) -> list[Fighter]:
        """The members who are in this scene, the hero first."""
        return [fighter for _, fighter in self._present(scene)]

    def dying(self, fight: Fight) -> list[Fighter]:
        """Those who must be saved or lost before the party can leave."""
        return [fighter for fighter in self.fighters(fight) if fight.rules.dying(fighter)]

    def _present(self, scene: Fight) -> list[tuple[Member, Fighter]]:
        friends = ((member, scene.fighters.get(member.id)) for member in self.members[1:])
        return [(self.hero, scene[scene.player]), *((m, f) for m, f in friends if f and f.side is Side.HERO)]

    def _build(self, spec: EncounterSpec, name: str, seed: int) -> Fight:
        """A companion takes the place of an ally with the same id, and stays away from any other namesake."""
        part = min(spec.cast, key=lambda each: (not each.player, each.side is not Side.HERO))
        others = [each for each in spec.cast if each is not part]
        strangers = {each.id for each in others if each.side is not Side.HERO}
        friends = {
            member.id: MemberSpec.like(member.spec, side=Side.HERO, zone=part.zone)
            for member in self.members[1:]
            if member.id not in strangers
        }
        cast = (part, *friends.values(), *(each for each in others if each.id not in friends))
        return encounters.build(
            spec.replace(cast=cast),
            name,
            rules=self.rules,
            hero=self.hero.spec,
            strict=self.strict,
            seed=seed,
        )


def _spoils(fight: Fight) -> tuple[Item, ...]:
    """One of each, without teeth and claws."""
    fallen = [foe for foe in fight.fighters.values() if foe.side is Side.VILLAIN and foe.named and foe.out]
    items = [
        *(item for _, item in fight.loose if item.owner),
        *(item for foe in fallen for item in gear.carried(foe)),
    ]
    return tuple({item.id: item for item in items}.values())
