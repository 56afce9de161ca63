"""The course of the story: effects take place, fights begin and end, nights pass."""

from __future__ import annotations

from dataclasses import replace

from arena.engine.actions import knowledge
from arena.engine.state.fight import Ending, Fight
from arena.engine.state.steps import Act, Step
from arena.loading.adventures import plot
from arena.loading.adventures.plot import State
from arena.loading.adventures.schema import Attempt, Deed, Effect
from arena.modes.adventures import rolls, scenes, telling
from arena.modes.adventures.story import Playthrough
from arena.modes.party import Party
from arena.narration.grammar import capital, listed
from arena.narration.lines import Kind
from arena.narration.narrator import Told

COMING_ROUND = (
    "The chapter does not say how the fallen come round, so that is our ruling (`rules arena.fallen`)."
)


def do(
    play: Playthrough, deed: Deed, helper: str | None = None, leverage: bool = False, stake: str | None = None
) -> None:
    """`helper` is a companion who does it for the hero, and `stake` an item that success will cost."""
    if deed.do not in play.story.heard:
        play.note(heard=(*play.story.heard, deed.do))
    if not deed.roll:
        enact(play, deed, about=deed.on)
        return
    scene = restaged(play, seed=play.attempt(deed.do))
    scene.push(rolls.DeedRoll(rolls.plan(scene, deed, helper, leverage)))
    play.note(trying=play.place.choices.index(deed), helper=helper, stake=stake)
    play.game.change(fight=scene)
    play.game.run()


def rolled(play: Playthrough, hit: bool) -> None:
    story, scene = play.story, play.game.fight
    deed = play.place.choices[story.trying or 0]
    play.note(trying=None, helper=None, stake=None)
    if hit and (paid := scene[scene.player].item(story.stake)):
        play.game.change(fight=restaged(play, play.party.parted_with(paid.id)))
        play.game.say(Kind.INFO, f"You hand over the {paid.name}.")
        deed = deed.replace(lose=(*deed.lose, paid.id))
    if isinstance(deed, Attempt) and (story.helper or story.stake) and not deed.by:
        deed = deed.replace(text=deed.plain or deed.text)  # the author's own account would not fit
    enact(play, deed if hit else deed.failed, about=deed.on)


def sleep(play: Playthrough) -> None:
    telling.prose(play, play.place.bed)
    _rest(play)
    enact(play, plot.night(play.spec, play.state) or Effect())


def restaged(play: Playthrough, party: Party | None = None, seed: int | None = None) -> Fight:
    """This place and what lies in it, with a change to the party or with new dice."""
    before = play.game.fight
    lying = (item for _, item in before.loose)
    seed = play.setup.dice(before.seed, before.throws) if seed is None else seed
    return scenes.place(play.setup, play.state, party or play.party, seed, lying)


def _rest(play: Playthrough) -> None:
    scene = restaged(play, play.party.rested(), play.attempt("sleep"))
    play.game.change(fight=scene)
    rule = scene.rules.cite("rest")
    play.game.show([{"event": "rested", "who": scene.player, "rules": [rule]}])
    play.game.say(Kind.INFO, f"Rest has mended every wound (`rules {rule}`).")


def enact(play: Playthrough, effect: Effect, *, about: str | None = None, passing: bool = False) -> None:
    """An effect, and all that follows from it before the player is needed again."""
    before, offered, moved = _outlook(play), telling.shown(play), False
    for link, state in plot.chain(play.spec, play.state, effect):
        telling.prose(play, link.text)
        _arrange(play, state, leaving=bool(link.go or link.fight))
        if link.rest:
            _rest(play)
        if link.go:
            moved, trail = True, play.story.trail
            play.game.remember(spoken_of=())
            play.note(trail=(*(place for place in trail if place != link.go), link.go))
            if not passing:
                play.game.show([{"event": "place", "id": play.place.id, "name": play.place.name}])
                telling.heading(play, in_full=link.go not in trail)
        if state.ending:
            _end(play)
            return
        if state.fight:
            _begin(play, link.hidden)
            return
    if passing or play.game.options.auto:
        return
    if moved or before != _outlook(play):
        telling.bearings(play)
    fresh = telling.fresh(play)
    if moved:
        telling.offer(play, "You could:", [deed for deed in fresh if _plain_to_see(play, deed)])
        telling.obstacles(play)
    else:
        telling.offer(
            play, "You could:", [d for d in fresh if d not in offered or (d.topic and d.on == about)]
        )


def _plain_to_see(play: Playthrough, deed: Deed) -> bool:
    """What can be done with a thing shows on a closer look; what can be done about a person shows at once."""
    return deed.on not in play.game.fight.props


def _outlook(play: Playthrough) -> object:
    state = play.state
    people = [person.id for person in play.place.people if person.holds(state.facts)]
    return people, plot.exits(play.spec, state)


def _arrange(play: Playthrough, state: State, leaving: bool) -> None:
    """Bring the scene into line with a new state of the story."""
    game, was = play.game, play.state
    before = game.fight
    party, returned = play.party.settled() if leaving else (play.party, [])
    for item in returned:
        game.say(
            Kind.INFO, f"You leave the {item.name} for its owner (`rules {before.rules.cite('steal')}`)."
        )
    play.note(place=state.place, facts=tuple(sorted(state.facts)), fight=state.fight, ending=state.ending)
    lying = () if leaving else (item for _, item in before.loose)
    _put(play, scenes.place(play.setup, state, party, play.setup.dice(before.seed, before.throws), lying))
    for keepsake in play.spec.items:
        if keepsake.id in state.facts - was.facts:
            game.say(Kind.INFO, f"You have the {keepsake.name}.")
    for companion in play.spec.companions:
        if (companion.id in state.facts) != (companion.id in was.facts) and not state.ending:
            now = "is with you now" if companion.id in state.facts else "is no longer with you"
            game.say(Kind.INFO, f"{capital(companion.name)} {now}.")


def _put(play: Playthrough, scene: Fight) -> None:
    """The game forgets whoever is not in the new scene."""
    present = {None, *scene.fighters}
    kept = {who: roll for who, roll in play.game.now.rolls.items() if {who, roll.target} <= present}
    play.game.change(fight=scene, rolls=kept, foe=None, friend=None, reading=None, queue=(), picks={})


def _switch(play: Playthrough, scene: Fight) -> None:
    """The narrator starts afresh too, except for the sentences that it has used."""
    told = play.game.now.told
    play.game.change(told=Told(passages=told.passages, heard=told.heard))
    _put(play, scene)


def _begin(play: Playthrough, hidden: bool) -> None:
    game, state = play.game, play.state
    scene = scenes.battle(play.setup, state, play.party, play.attempt(f"fight {state.fight}"), hidden)
    if (
        won := plot.sequel(play.spec, state, Ending.WON)
    ) and won.text:  # in place of the narrator's stock line
        scene.stage = replace(
            scene.stage, endings={Ending.WON.value: " ".join(won.text.split())} | scene.stage.endings
        )
    knowledge.recall(scene, play.story.learned)
    game.say(Kind.HEADING, scene.stage.title)
    telling.prose(play, scene.stage.intro)
    if scene.stage.goal:
        game.say(Kind.INFO, f"Your goal: {scene.stage.goal.text}")
    _switch(play, scene)
    game.begin(scene)


def dying(play: Playthrough) -> str:
    """The call for first aid, while one of the party needs it."""
    step = first_aid(play)
    return f"Nothing else can wait on this: `heal {play.game.fight[step.target or ''].name}`." if step else ""


def close_fight(play: Playthrough) -> None:
    """Once a fight is over and nobody lies dying, its outcome leads on."""
    game, fight, setup = play.game, play.game.fight, play.setup
    if urgent := dying(play):
        if not game.options.auto:
            game.say(Kind.WARNING, urgent)
        return
    result = play.party.leave(fight)
    outcome = "died" if setup.hero.id in result.dead else result.ending
    effect = plot.sequel(play.spec, play.state, outcome) or Effect()
    if " ".join(effect.text.split()) == fight.stage.endings.get(outcome):
        effect = effect.replace(text="")
    state = play.state._replace(fight=None, facts=play.state.facts.difference(result.dead))
    scene = scenes.place(setup, state, result.party, fight.seed + 1, result.spoils)
    stays = not (effect.go or effect.fight or effect.end)
    learned = dict.fromkeys((*play.story.learned, *knowledge.all_known(fight)))
    play.note(fight=None, facts=tuple(sorted(state.facts)), learned=tuple(learned))
    _switch(play, scene)
    enact(play, effect)
    if result.revived and not (play.story.ending or effect.rest):
        game.say(Kind.TEACHING, f"Back at half strength: {listed(list(result.revived))}. {COMING_ROUND}")
    all_but_over = any(deed.end and not deed.roll for deed in plot.deeds(play.spec, play.state))
    if play.story.fight or play.story.ending or all_but_over or game.options.auto:
        return
    if stays:
        telling.loot(play)
    telling.wounds(play)


def first_aid(play: Playthrough) -> Step | None:
    return next((Step(Act.HEAL, patient.id) for patient in play.party.dying(play.game.fight)), None)


def _end(play: Playthrough) -> None:
    game, finale = play.game, play.spec.finale(play.story.ending or "")
    game.say(Kind.HEADING, finale.title)
    telling.prose(play, finale.text, " ".join(telling.fitting(play, finale.notes)))
    game.show([{"event": "ending", "id": finale.id, "title": finale.title}])
    count, seen = len(play.spec.endings), len(play.story.trail)
    others = f" That was one of {count} endings." if count > 1 else ""
    game.say(Kind.INFO, f"The End.{others} You saw {seen} of {len(play.spec.places)} places.")
    game.done = game.options.auto
    if not game.done:
        game.say(Kind.INFO, "`undo` to choose otherwise, or `quit` and come back as another hero.")
