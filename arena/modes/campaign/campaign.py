"""The campaign as a mode: it puts a run's choices to the player, and has the game play its fights."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import ClassVar

from arena import rulesets
from arena.engine.state.events import Event
from arena.engine.state.fight import Fight
from arena.loading import encounters
from arena.loading.campaign import library
from arena.loading.campaign.library import words
from arena.loading.campaign.schema import Way
from arena.loading.parsing import Warn
from arena.loading.schema import CharacterSpec
from arena.modes.campaign import aftermath, choosing, figures, record, scenes
from arena.modes.campaign.course import Course, condition
from arena.modes.campaign.run import RoadChoice, Run, RunPhase, RunSetup
from arena.modes.generator.drawing import shuffled
from arena.narration.board import board
from arena.narration.grammar import sentence
from arena.narration.lines import Kind, Line
from arena.narration.narrator import Told
from arena.session import commands
from arena.session.game import Game
from arena.session.mode import About, Command, Mode, Offer, Quiz, terms
from arena.session.reply import Record

WHAT_NOW = (
    r"(?:what|which|where)(?: way| one)? (?:should|can|do|shall|now|next|are my)\b.*|(?:examine|which) .*"
)
OF_THE_RUN = (
    r"(?:what|who|where|how|do i|am i|have i)\b.*\b(?:money|crowns?|coins?|gold|purse|afford|stops?|defeats?"
    r"|rivals?|rewards?|(?:far|long) (?:is it|to go)|learned|know (?:about|of)"
    r"|are we|after|villain|boss|the end)\b.*"
)
# Questions with one answer at any stop, by its key in the road's words.
STOCK_ANSWERS = {
    "terms": r"(?:what|how|why|explain)\b(?=.*\b(?:defeats?|crowns?|i lose)\b)"
    r".*\b(?:mean|for|happens?|work|do with)\b.*",
    "no-easier": r"(?:which|what|is)\b.*\b(?:eas(?:y|ier|iest)|hard(?:er|est)|safe(?:r|st))\b.*",
    "no-haggling": r"(?:i )?(?:haggle|barter|ask for a discount)\b.*",
}
UNDONE_TO = "undone to"  # a note: the lines that were left after the last undo


def new_setup(
    seed: int,
    rules: str | None = None,
    hero: str | None = None,
    difficulty: str = "normal",
    rank: int = 1,
    strict: bool = False,
    warn: Warn | None = None,
) -> RunSetup:
    """The seed picks the arch-villain, and a ready hero if none is named. Raises ContentError."""
    villain, ready = (
        shuffled(library.shipped_ids(folder), Random(f"{folder}/{seed}"))[0]
        for folder in ("campaign/villains", "heroes")
    )
    chosen = encounters.load_hero(hero or ready, warn)
    taken = {reward.companion.id for reward in library.rewards().values() if reward.companion}
    own = CharacterSpec.like(chosen, id=encounters.free_id(chosen.id, taken))
    return RunSetup(own, villain, rules or rulesets.DEFAULT, seed, difficulty, rank, strict)


@dataclass(frozen=True)
class Campaign(Mode):
    kind: ClassVar[str] = "campaign"
    wire_name: ClassVar[str] = "campaign"
    story_type: ClassVar[type | None] = Run

    setup: RunSetup

    def scene(self) -> Fight:
        """The first, to start a `Game` with."""
        return scenes.camp(Course(self.setup).run)

    def about(self, game: Game) -> About:
        run, road = game.now.story, library.road()
        stage = (run.stop if run else 1, len(road.stops))
        return About(self.kind, road.title, self.setup.seed, bool(run and run.over), stage=stage)

    def aim(self, game: Game) -> str:
        fighting = _run(game).phase is RunPhase.FIGHT
        return "" if fighting else words("road.aim", name=self.setup.finale.leader.name)

    def open(self, game: Game) -> None:
        game.say(Kind.HEADING, library.road().title)
        game.say_prose(Kind.STORY, self.setup.finale.summons)
        game.say(Kind.READING, f"{terms(game)} · {library.road().ranks[self.setup.rank - 1].name}")
        if not game.options.auto:
            game.say(Kind.INFO, words("road.how-to", hero=self.setup.hero.name))
        course = Course(self.setup)
        course.set_out()
        self._follow(game, course)

    def resume(self, game: Game) -> None:
        if _run(game).phase is RunPhase.FIGHT:
            super().resume(game)
            return
        game.say(Kind.INFO, words("road.resumed", title=library.road().title, hero=self.setup.hero.name))
        self._show_road(game, "")

    def offer(self, game: Game) -> Offer:
        run = _run(game)
        always = (
            Command(("road", "rewards", "traits"), words("commands.road"), self._show_road),
            Command(("record", "hall", "gallery"), words("commands.record"), _show_record),
            Command(("undo", "oops"), words("commands.undo"), _undo, "[N]", lambda _, n: n.isdecimal()),
            commands.HELP._replace(run=_help),
        )
        if run.phase is RunPhase.FIGHT:
            return Offer(always)
        on_the_road = (
            *always,
            Command(("map", "notes", "facts", "score"), words("commands.road"), self._show_road),
        )
        looks = Command(
            ("look", "l", "status", "board", "hint", "ideas"), words("commands.look"), _look, pattern=WHAT_NOW
        )
        if run.over:
            return Offer((*on_the_road, looks), closed=words("road.closed"))
        answer = Command(
            ("choose",),
            words("commands.choose"),
            self._choose_by_words,
            "CHOICE",
            lambda _, text: choosing.meant(text, run.picks) is not None,
        )
        about = Command(("about",), words("commands.about"), _about, pattern=choosing.asking_about(run.picks))
        run_so_far = on_the_road[-1]._replace(names=("purse", "money"), pattern=OF_THE_RUN)
        return Offer(
            (*on_the_road, *map(_stock_answer, STOCK_ANSWERS), about, run_so_far, looks),
            Quiz(figures.question(run), answer, words("questions.reminder")),
        )

    def happened(self, game: Game, events: Sequence[Event | Record]) -> None:
        """The end of a fight is not the end of the game."""

    def review(self, game: Game) -> None:
        """Go on to the next thing that needs the player."""
        while not game.done:
            run = _run(game)
            if run.phase is RunPhase.FIGHT and game.fight.over and not game.fight.need:
                self._wind_up(game)
            elif game.options.auto and run.picks:
                pick = choosing.automatic(self.setup, run)
                game.say(Kind.TYPED, pick.title)
                self._choose(game, pick)
            else:
                return

    def _choose_by_words(self, game: Game, text: str) -> None:
        if pick := choosing.meant(text, _run(game).picks):
            self._choose(game, pick)

    def _choose(self, game: Game, pick: RoadChoice) -> None:
        course = Course(self.setup, _run(game))
        course.choose(pick)
        self._follow(game, course)

    def _wind_up(self, game: Game) -> None:
        """One dressing of a wound, with its dice in the open, or else the way on from a finished fight."""
        run, fight = _run(game), game.fight
        if step := aftermath.first_aid(run, fight):
            game.change(story=replace(run, tended=(*run.tended, step.target or "")))
            game.answer(step)
            game.run()
            return
        if not (game.options.auto or (run.way and run.way.kind == Way.PARLEY)):
            met = aftermath.villains(scenes.battle(self.setup, run).spec, fight)
            game.say(Kind.WARNING, record.add_villains(game.profile, (fighter for _, fighter in met)))
        course = Course(self.setup, run)
        course.close_fight(fight)
        if (
            (first := next(iter(course.told), None))
            and isinstance(first, Line)
            and first.kind is not Kind.HEADING
        ):
            game.say(Kind.HEADING, words("road.afterwards"))
        self._follow(game, course)

    def _follow(self, game: Game, course: Course) -> None:
        """Show what the course has told, and set the scene for what the run needs next."""
        run, told = course.run, game.now.told
        game.show(course.told)
        scene = scenes.scene(self.setup, run) if run.phase is RunPhase.FIGHT else scenes.camp(run)
        game.change(story=run, fight=scene, told=Told(passages=told.passages, heard=told.heard))
        game.change(foe=None, friend=None, reading=None, queue=(), rolls={}, picks={})
        game.remember(question=None, unplayed=None)
        if run.phase is RunPhase.FIGHT:
            _begin(game, scene)
        elif run.over:
            self._close(game, run)
        else:
            game.show([figures.question(run)])

    def _close(self, game: Game, run: Run) -> None:
        game.done = game.options.auto
        if game.done:
            return
        before = record.load(game.profile).open_rank
        trouble = record.add_run(game.profile, self.setup, run)
        game.say(Kind.WARNING, trouble)
        if (rank := record.load(game.profile).open_rank) > before:
            opened = library.road().ranks[rank - 1]
            game.say(Kind.INFO, words("record.opened", rank=rank, name=opened.name, text=opened.text))
        game.say(Kind.INFO, words("road.closed"))

    def _show_road(self, game: Game, _: str) -> None:
        game.show([figures.road(self.setup, _run(game))])


def _run(game: Game) -> Run:
    run: Run = game.now.story
    return run


def _begin(game: Game, scene: Fight) -> None:
    game.say(Kind.HEADING, scene.stage.title)
    game.say_prose(Kind.STORY, scene.stage.intro)
    if scene.stage.goal:
        game.say(Kind.INFO, f"Your goal: {scene.stage.goal.text}")
    if scene.stage.grade:
        game.say(Kind.READING, terms(game))
    game.begin(scene)


def _look(game: Game, _: str) -> None:
    run = _run(game)
    game.say(Kind.INFO, words("road.closed") if run.over else condition(run))
    game.show([figures.question(run)] if run.picks else [])


def _stock_answer(key: str) -> Command:
    return Command(
        (key,), "", lambda game, _: game.say(Kind.INFO, words(f"road.{key}")), pattern=STOCK_ANSWERS[key]
    )


def _about(game: Game, named: str) -> None:
    """All that is known of one pick, and what picks of its kind involve."""
    run = _run(game)
    pick = choosing.meant(re.sub(r"\b(?:do|does|mean|like|for)\b|\?", "", named), run.picks)
    if pick is None:
        _look(game, named)
        return
    game.say(Kind.INFO, sentence(pick.label))
    reward = library.rewards().get(pick.id) if pick.kind in ("reward", "buy") else None
    game.say(Kind.INFO, words(f"involves.{reward.kind if reward else pick.kind}"))


def _show_record(game: Game, _: str) -> None:
    game.show([record.load(game.profile)])


def _help(game: Game, argument: str) -> None:
    game.say(Kind.INFO, words("road.help"))
    commands.HELP.run(game, argument)


def _undo(game: Game, _: str) -> None:
    """One line, and no more until another has been played."""
    if _run(game).over or (game.past and len(game.past) <= game.dialogue.notes.get(UNDONE_TO, 0)):
        game.say(Kind.WARNING, words("road.closed" if _run(game).over else "road.no-undo"))
        return
    if not game.undo():
        game.say(Kind.WARNING, words("road.nothing-to-undo"))
        return
    game.remember(notes=game.dialogue.notes | {UNDONE_TO: len(game.past)})
    game.show([{"event": "undo", "lines": 1}])
    game.say(Kind.INFO, words("road.undone"))
    game.show([figures.question(_run(game)) if _run(game).picks else board(game.seen)])
