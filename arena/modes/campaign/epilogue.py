"""A run's own story: a sentence for each stop, and what became of everyone."""

from __future__ import annotations

from collections.abc import Iterator

from arena.engine.state.fight import Ending, Fight
from arena.engine.state.fighters import Fate, Side
from arena.loading.campaign import library
from arena.loading.campaign.library import words
from arena.loading.campaign.schema import Way
from arena.loading.schema import EncounterSpec
from arena.modes.campaign import aftermath, rewards, scenes
from arena.modes.campaign.run import Run, RunSetup
from arena.narration.grammar import listed, times

FATES = (Fate.WON_OVER, Fate.FLED, Fate.SURRENDERED, Fate.COWED, Fate.TRICKED, Fate.CAPTURED)
QUICK = 1  # rounds
HABIT = 3  # tries of one trick


def of_fight(setup: RunSetup, run: Run, spec: EncounterSpec, fight: Fight) -> str:
    """How it went with the foes' leader, and whether it was close."""
    assert run.way
    _, leader = aftermath.villains(spec, fight)[0]
    hero = fight[aftermath.as_the_hero(fight).player]
    alike = [each for each in run.chapters if each.outcome == fight.ending and each.way is not Way.PARLEY]
    nth = setup.dice("chapters") + len(alike)  # so that no wording comes twice running
    fate = Fate.WON_OVER if leader.side is Side.HERO else leader.out
    if fight.ending is not Ending.WON:
        key = f"setbacks.{fight.ending}"
    else:
        key = f"victories.{fate.replace(' ', '-') if fate in FATES else 'beaten' if fate else 'thwarted'}"
    told = [words(key, nth, name=leader.name, rounds=fight.round)]
    if any(each.way is Way.FINALE for each in run.chapters):
        told.insert(0, words("chapters.again"))
    if run.way.kind == Way.GRUDGE:
        told.insert(0, words("chapters.grudge"))
    if fight.ending is Ending.WON and hero.out:
        told.append(words("chapters.carried", name=fight[fight.player].name))
    elif fight.ending is Ending.WON and fight.round <= QUICK:
        told.append(words("chapters.quick", nth))
    for reward in (library.rewards()[name] for name in run.rewards):
        friend = reward.companion and fight.fighters.get(reward.companion.id)
        if friend and friend.out == Fate.KILLED:
            told.append(words("chapters.mourned", name=friend.name))
    return " ".join(told)


def of_run(setup: RunSetup, run: Run) -> list[str]:
    """Its paragraphs."""
    finale = setup.finale
    opening = words("epilogue.opening", hero=setup.hero.name, name=finale.leader.name)
    road = [chapter.told for chapter in run.chapters if chapter.way is not Way.FINALE]
    last = [chapter.told for chapter in run.chapters if chapter.way is Way.FINALE]
    if last:
        count = len(run.known)
        last.insert(
            0, words("epilogue.informed" if count >= scenes.FACTS_FOR_WEAKNESS else "epilogue.ignorant")
        )
        if friend := scenes.helper(run):
            last.insert(1, words("epilogue.helped", name=friend.spec.name))
        if run.rivals:
            last.insert(1, words("epilogue.awaited", name=run.rivals[-1].spec.name))
    last.append(finale.after_victory if run.won else finale.after_defeat)
    paragraphs = ([opening, *dict.fromkeys(road)], last, list(_afterwards(run)))
    return [" ".join(sentences) for sentences in paragraphs if sentences]


def _afterwards(run: Run) -> Iterator[str]:
    if (trick := aftermath.favourite(run.tricks)) and run.tricks.count(trick) >= HABIT:
        habit = scenes.trick_words("habits", trick)
        yield words("epilogue.habit", habit=habit, times=times(run.tricks.count(trick)))
    held = rewards.in_force(run).values()
    if earned := [reward.name for reward in held if not reward.companion]:
        yield words("epilogue.earned", names=listed(earned))
    for member in run.party.members[1:]:
        yield words("epilogue.companion" if run.won else "epilogue.visitor", name=member.spec.name)
    if run.betrayed:
        yield words("epilogue.faithless", name=run.betrayed)
    elif run.friends:
        yield words("epilogue.friends", names=listed(each.spec.name for each in run.friends))
    faced = run.won and len(run.rivals)  # the latest was at the last fight
    if at_large := run.rivals[:-1] if faced else run.rivals:
        yield words("epilogue.rival", name=at_large[-1].spec.name)
    if run.in_debt:
        yield words("epilogue.debt")
