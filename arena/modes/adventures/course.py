"""The course of the story: effects take place, fights begin and end, nights pass."""

from __future__ import annotations

from dataclasses import replace

from arena.engine.state.fight import Ending, Fight
from arena.engine.state.fighters import Fate, Fighter
from arena.engine.state.steps import Act, Step
from arena.loading.adventures import plot
from arena.loading.adventures.plot import State
from arena.loading.adventures.schema import Deed, Effect
from arena.modes.adventures import rolls, scenes, telling
from arena.modes.adventures.story import Tale
from arena.narration.grammar import capital, listed
from arena.narration.lines import Kind
from arena.narration.narrator import Told

COMING_ROUND = (
    "The chapter does not say how the fallen come round, so that is our ruling (`rules arena.fallen`)."
)


def do(tale: Tale, deed: Deed) -> None:
    if deed.do not in tale.story.heard:
        tale.note(heard=(*tale.story.heard, deed.do))
    if not deed.roll:
        enact(tale, deed, about=deed.on)
        return
    scene = tale.game.fight.copy()
    scene.seed, scene.throws, scene[scene.player].acted = tale.attempt(deed.do), 0, 0
    scene.push(rolls.Venture(rolls.plan(scene, deed)))
    tale.note(trying=tale.place.deeds.index(deed))
    tale.game.change(fight=scene)
    tale.game.run()


def rolled(tale: Tale, hit: bool) -> None:
    deed = tale.place.deeds[tale.story.trying or 0]
    tale.note(trying=None)
    enact(tale, deed if hit else deed.failed, about=deed.on)


def sleep(tale: Tale) -> None:
    telling.prose(tale, tale.place.bed)
    _rest(tale)
    enact(tale, plot.night(tale.spec, tale.state) or Effect())


def _rest(tale: Tale) -> None:
    scene = tale.game.fight.copy()
    for fighter in scenes.party(tale.setting, scene):
        scene.rules.rest(scene, fighter)
    scene.seed, scene.events = tale.attempt("sleep"), []
    tale.game.change(fight=scene)
    rule = scene.rules.cite("rest")
    tale.game.show([{"event": "rested", "who": scene.player, "rules": [rule]}])
    tale.game.say(Kind.INFO, f"Rest has mended every wound (`rules {rule}`).")


def enact(tale: Tale, effect: Effect, *, about: str | None = None, passing: bool = False) -> None:
    """An effect, and all that follows from it before the player is needed again."""
    before, offered, moved = _outlook(tale), plot.deeds(tale.spec, tale.state), False
    for link, state in plot.chain(tale.spec, tale.state, effect):
        telling.prose(tale, link.text)
        _arrange(tale, state, leaving=bool(link.go or link.fight))
        if link.rest:
            _rest(tale)
        if link.go:
            moved, trail = True, tale.story.trail
            tale.note(trail=(*(place for place in trail if place != link.go), link.go))
            if not passing:
                tale.game.show([{"event": "place", "id": tale.place.id, "name": tale.place.name}])
                telling.heading(tale, in_full=link.go not in trail)
        if state.ending:
            _end(tale)
            return
        if state.fight:
            _begin(tale, link.hidden)
            return
    if passing or tale.game.options.auto:
        return
    if moved or before != _outlook(tale):
        telling.bearings(tale)
    fresh = telling.fresh(tale)
    if moved:
        telling.offer(tale, "You could:", [deed for deed in fresh if _plain_to_see(tale, deed)])
    else:
        telling.offer(
            tale, "You could:", [d for d in fresh if d not in offered or (d.topic and d.on == about)]
        )


def _plain_to_see(tale: Tale, deed: Deed) -> bool:
    """What can be done with a thing shows on a closer look; what can be done about a person shows at once."""
    return deed.on not in tale.game.fight.props


def _outlook(tale: Tale) -> object:
    state = tale.state
    people = [person.id for person in tale.place.people if person.holds(state.facts)]
    return people, plot.exits(tale.spec, state)


def _arrange(tale: Tale, state: State, leaving: bool) -> None:
    """Bring the scene into line with a new state of the story."""
    game, was = tale.game, tale.state
    before = game.fight.copy()
    for item in scenes.give_up_loot(tale.setting, before) if leaving else ():
        game.say(
            Kind.INFO, f"You leave the {item.name} for its owner (`rules {before.rules.cite('steal')}`)."
        )
    tale.note(place=state.place, facts=tuple(sorted(state.facts)), fight=state.fight, ending=state.ending)
    scene = scenes.place(tale.setting, state)
    scenes.walk(tale.setting, state, before, scene)
    scene.seed, scene.throws, scene.loose = before.seed, before.throws, () if leaving else before.loose
    _put(tale, scene)
    for keepsake in tale.spec.items:
        if keepsake.id in state.facts - was.facts:
            game.say(Kind.INFO, f"You have the {keepsake.name}.")
    for companion in tale.spec.companions:
        if (companion.id in state.facts) != (companion.id in was.facts) and not state.ending:
            now = "is with you now" if companion.id in state.facts else "is no longer with you"
            game.say(Kind.INFO, f"{capital(companion.name)} {now}.")


def _put(tale: Tale, scene: Fight) -> None:
    """The game forgets whoever is not in the new scene."""
    present = {None, *scene.fighters}
    kept = {who: roll for who, roll in tale.game.now.rolls.items() if {who, roll.target} <= present}
    tale.game.change(fight=scene, rolls=kept, foe=None, friend=None, reading=None, queue=(), picks={})


def _switch(tale: Tale, scene: Fight) -> None:
    """The narrator starts afresh too, except for the sentences that it has used."""
    told = tale.game.now.told
    tale.game.change(told=Told(passages=told.passages, heard=told.heard))
    _put(tale, scene)


def _begin(tale: Tale, hidden: bool) -> None:
    game, state = tale.game, tale.state
    scene = scenes.battle(tale.setting, state, hidden)
    scenes.carry(tale.setting, state, game.fight, scene)
    scene.seed = tale.attempt(f"fight {state.fight}")
    if (
        won := plot.sequel(tale.spec, state, Ending.WON)
    ) and won.text:  # in place of the narrator's stock line
        scene.stage = replace(
            scene.stage, endings={Ending.WON.value: " ".join(won.text.split())} | scene.stage.endings
        )
    game.say(Kind.HEADING, scene.stage.title)
    telling.prose(tale, scene.stage.intro)
    if scene.stage.goal:
        game.say(Kind.INFO, f"Your goal: {scene.stage.goal.text}")
    _switch(tale, scene)
    game.begin(scene)


def close_fight(tale: Tale) -> None:
    """Once a fight is over and nobody lies dying, its outcome leads on."""
    game, fight, setting = tale.game, tale.game.fight, tale.setting
    party = scenes.party(setting, fight)
    if dying := [fighter.name for fighter in party if fight.rules.dying(fighter)]:
        if not game.options.auto:
            game.say(Kind.WARNING, f"Nothing else can wait on this: `heal {dying[0]}`.")
        return
    dead = {fighter.id for fighter in party if fighter.out == Fate.KILLED}
    outcome = "died" if setting.hero.id in dead else fight.ending or Ending.DRAW
    effect = plot.sequel(tale.spec, tale.state, outcome) or Effect()
    if " ".join(effect.text.split()) == fight.stage.endings.get(outcome):
        effect = effect.replace(text="")
    state = tale.state._replace(fight=None, facts=tale.state.facts - dead)
    scene = scenes.place(setting, state)
    scenes.carry(setting, state, fight, scene)
    scene.seed = fight.seed + 1
    stays = not (effect.go or effect.fight or effect.end)
    scene.loose = scenes.spoils(fight, state.place) if outcome == Ending.WON else ()
    tale.note(fight=None, facts=tuple(sorted(state.facts)))
    _switch(tale, scene)
    revived = [was.name for was in party if _at_half_strength(was, scene)]
    enact(tale, effect)
    if revived and not (tale.story.ending or effect.rest):
        game.say(Kind.TEACHING, f"Back at half strength: {listed(revived)}. {COMING_ROUND}")
    all_but_over = any(deed.end and not deed.roll for deed in plot.deeds(tale.spec, tale.state))
    if tale.story.fight or tale.story.ending or all_but_over or game.options.auto:
        return
    if stays:
        telling.loot(tale)
    telling.wounds(tale)


def _at_half_strength(was: Fighter, scene: Fight) -> bool:
    """A ruleset with a rule of its own brings the fallen back whole, or before the fight is closed."""
    now = scene.fighters.get(was.id)
    return bool(now and (now.harm or now.strain)) and was.out not in (None, Fate.FLED, Fate.SURRENDERED)


def first_aid(tale: Tale) -> Step | None:
    fight = tale.game.fight
    return next(
        (Step(Act.HEAL, f.id) for f in scenes.party(tale.setting, fight) if fight.rules.dying(f)), None
    )


def _end(tale: Tale) -> None:
    game, finale = tale.game, tale.spec.finale(tale.story.ending or "")
    game.say(Kind.HEADING, finale.title)
    telling.prose(tale, finale.text, " ".join(telling.fitting(tale, finale.notes)))
    game.show([{"event": "ending", "id": finale.id, "title": finale.title}])
    count, seen = len(tale.spec.endings), len(tale.story.trail)
    others = f" That was one of {count} endings." * (count > 1)
    game.say(Kind.INFO, f"The End.{others} You saw {seen} of {len(tale.spec.places)} places.")
    game.done = game.options.auto
    if not game.done:
        game.say(Kind.INFO, "`undo` to choose otherwise, or `quit` and come back as another hero.")
