"""What is on offer after a fight or at a trader's, and what having it does to the party."""

from __future__ import annotations

from dataclasses import replace
from random import Random

from arena.engine.state.fight import Fight
from arena.loading import effects
from arena.loading.campaign import library
from arena.loading.campaign.schema import Reward
from arena.modes.campaign.run import Run
from arena.modes.generator.drawing import shuffled
from arena.modes.party import Party

RULE = "arena.campaign"
OFFERED = 3
MOST_COMPANIONS = 1


def offered(run: Run, chance: Random) -> list[str]:
    """Three that the hero lacks: a trait, and two more, no two of one kind."""
    first: dict[str, str] = {}
    for name in _lacking(run, chance):
        first.setdefault(library.rewards()[name].kind, name)
    return [first[kind] for kind in sorted(first, key=lambda kind: kind != "trait")][:OFFERED]


def for_sale(run: Run, chance: Random) -> list[str]:
    return [name for name in _lacking(run, chance) if library.rewards()[name].gear][:OFFERED]


def _lacking(run: Run, chance: Random) -> list[str]:
    every, full = library.rewards(), len(run.party.members) > MOST_COMPANIONS
    drawn = shuffled(list(every), chance)
    return [name for name in drawn if name not in run.rewards and not (full and every[name].companion)]


def granted(run: Run, name: str) -> Run:
    reward, party = library.rewards()[name], run.party
    if reward.gear:
        party = party.given(reward.gear.replace(description=reward.text))
    if reward.companion:
        party = party.joined(reward.companion)
    return replace(run, party=party, rewards=(*run.rewards, name))


def forfeited(run: Run, name: str) -> Run:
    reward, party = library.rewards()[name], run.party
    if reward.gear:
        party = party.parted_with(reward.gear.key)
    if reward.companion:
        party = party.without(reward.companion.id)
    return replace(run, party=party, rewards=tuple(each for each in run.rewards if each != name))


def in_force(run: Run) -> dict[str, Reward]:
    """The hero's rewards, without gear that is gone and companions who have died."""
    held = {item.id for member in run.party.members for item in member.items}
    every = {name: library.rewards()[name] for name in run.rewards}
    return {
        name: reward
        for name, reward in every.items()
        if (not reward.gear or reward.gear.key in held)
        and (not reward.companion or run.party.member(reward.companion.id))
    }


def empowered(run: Run) -> Party:
    """The party, with the hero's new powers."""
    hero = run.party.hero
    new = [r.power.replace(description=r.text) for r in in_force(run).values() if r.power]
    spec = hero.spec.replace(powers=(*(hero.spec.powers or ()), *new)) if new else hero.spec
    return run.party.with_member(replace(hero, spec=spec))


def add_traits(run: Run, scene: Fight) -> Fight:
    """Give the player's hero their traits. They are given afresh in each scene, so no rest lifts them."""
    for reward in in_force(run).values():
        if reward.trait:
            trait = effects.condition(
                reward.trait.replace(scaled=True), run.party.rules, scene.stage.conditions
            )
            trait = replace(trait, name=reward.name, text=reward.text, rule=RULE, good=True, stacks=True)
            scene[scene.player].conditions += (trait,)
    return scene
