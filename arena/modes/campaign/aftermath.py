"""What a finished fight leaves: wounds to see to, gear to gather, and villains who will remember."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from arena.engine.actions import conditions, knowledge, moves, terms, tricks
from arena.engine.state.conditions import Occasion
from arena.engine.state.fight import Ending, Fight
from arena.engine.state.fighters import LEADERS, Fate, Fighter, Side
from arena.engine.state.steps import Act, Step
from arena.engine.state.tasks import Refusal
from arena.loading.campaign.schema import Way
from arena.loading.schema import CharacterSpec, EncounterSpec
from arena.modes.campaign.run import Acquaintance, Run
from arena.modes.party import Party, Result

MOST_FOR_THE_DYING = 12  # tries at first aid
RIVALRIES = ("fled", "victor", "betrayed")


def first_aid(run: Run, fight: Fight) -> Step | None:
    """The next dressing that the rules allow after a win: one each for the hurt, more for the dying."""
    healer = fight[fight.player]
    if fight.ending is not Ending.WON or healer.out:
        return None
    party, last = run.party.fighters(as_the_hero(fight)), run.way and run.way.kind == Way.FINALE
    for patient in sorted(party, key=lambda each: not fight.rules.dying(each)):
        tries = MOST_FOR_THE_DYING if fight.rules.dying(patient) else int(not last)
        if not fight.rules.dying(patient) and _hazardous(fight, healer, patient.zone):
            continue
        if (patient.harm or patient.strain) and run.tended.count(patient.id) < tries:
            try:
                return moves.plan(fight, healer, Step(Act.HEAL, patient.id)).step
            except Refusal:
                continue
    return None


def _hazardous(fight: Fight, walker: Fighter, zone: str) -> bool:
    way = fight.stage.route(walker.zone, zone)
    return any(Occasion.MOVES in each.on for step in way for each in conditions.at(fight, step, walker))


def as_the_hero(fight: Fight) -> Fight:
    """The fight with the hero as its player, though an ally may have fought on. The hero is cast first."""
    return replace(fight, player=next(iter(fight.fighters)))


def leave(party: Party, fight: Fight) -> Result:
    """Everyone gathers what they dropped or had snatched, and leaves what the goal had them carry."""
    fight = as_the_hero(fight).copy()
    strewn = [
        *(item for _, item in fight.loose),
        *(i for each in fight.fighters.values() for i in each.items),
    ]
    members = party.fighters(fight)
    owners = {member.id for member in members}
    for member in members:
        taken = (item for item in member.items if item.owner not in owners)
        member.items = (*(item for item in strewn if item.owner == member.id), *taken)
    result = party.leave(fight)
    goal = fight.stage.goal
    return result._replace(party=result.party.parted_with(goal.carry or "") if goal else result.party)


def tricks_tried(fight: Fight) -> tuple[str, ...]:
    hero, effects = fight[as_the_hero(fight).player], fight.stage.effects
    portable = (effect for effect in effects.values() if not effect.gambit)
    return tuple(effect.key for effect in portable for _ in range(tricks.tried(effect, hero)))


def favourite(tried: tuple[str, ...]) -> str | None:
    return next((key for key, _ in Counter(tried).most_common(1)), None)


def villains(spec: EncounterSpec, fight: Fight) -> list[tuple[CharacterSpec, Fighter]]:
    """The named characters who began as foes, the leader first."""
    cast = [(each, fight.fighters.get(each.id)) for each in spec.cast if each.side is Side.VILLAIN]
    named = [(CharacterSpec.like(each), fighter) for each, fighter in cast if fighter and fighter.named]
    return sorted(named, key=lambda pair: (pair[1].tier not in LEADERS, not knowledge.speaks(pair[1])))


def acquaintances(spec: EncounterSpec, fight: Fight, betrayed: str | None) -> list[Acquaintance]:
    """Those who will remember this fight. `betrayed` is the id of one to whom a promise was broken."""
    trick, found = favourite(tricks_tried(fight)), []
    for at, (character, fighter) in enumerate(villains(spec, fight)):
        cause = _cause(fighter, beat_the_hero=not at and fight.ending not in (Ending.WON, Ending.DRAW))
        cause = "betrayed" if fighter.id == betrayed and fighter.out != Fate.KILLED else cause
        if cause and knowledge.speaks(fighter):
            found.append(Acquaintance(character, cause, spec.title, trick, fighter.learned))
    return found


def _cause(villain: Fighter, beat_the_hero: bool) -> str | None:
    if villain.side is Side.HERO or villain.out == Fate.WON_OVER:
        return None if villain.out == Fate.KILLED else "won-over"
    if villain.out == Fate.FLED:
        return "fled"
    if villain.out == Fate.SURRENDERED or (villain.out and villain.marks.get(terms.SPARED)):
        return "spared"
    return "victor" if beat_the_hero and villain.out != Fate.KILLED else None


def betrayal(fight: Fight) -> Fighter | None:
    """Someone to whom the hero broke a promise in this fight."""
    return next((each for each in fight.fighters.values() if each.marks.get(terms.BETRAYED)), None)
