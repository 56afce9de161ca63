"""The adventure as a mode: places to explore, with fights between them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Unpack

from ai.reader import exploring
from arena.engine.state.events import Check, Event
from arena.engine.state.fight import Fight
from arena.engine.state.steps import Act
from arena.loading import encounters, files
from arena.loading.adventures import plot
from arena.loading.adventures.schema import AdventureFile, Effect
from arena.loading.parsing import parse
from arena.loading.schema import CharacterSpec
from arena.modes.adventures import acting, autopilot, course, rolls, scenes, talking, telling, walking
from arena.modes.adventures.story import AdventureSetup, Playthrough, Story
from arena.modes.adventures.surroundings import surroundings
from arena.narration.lines import Kind
from arena.session import commands
from arena.session.game import Game
from arena.session.mode import About, Command, Exploration, Offer, terms
from arena.session.reply import Record

HOW_TO = (
    "Walk, look and talk in your own words, as in `go north` or `examine the door`, and try whatever you "
    "think of. If you are stuck, `hint` says what to do next, `ideas` gives away all that can be done "
    "here, and `map` shows where you have been."
)
TOLD = "The tale is told. `undo` takes lines back, and `quit` leaves."


def _playing(game: Game) -> Playthrough:
    assert isinstance(game.mode, AdventureSetup)
    return Playthrough(game.mode, game)


def _command(names: tuple[str, ...], summary: str, run: Callable[[Playthrough], None]) -> Command:
    return Command(names, summary, lambda game, _: run(_playing(game)))


def _say_told(game: Game, _: str) -> None:
    game.say(Kind.INFO, TOLD)


def _help(game: Game, argument: str) -> None:
    game.say(Kind.INFO, f"Between fights: {HOW_TO[0].lower()}{HOW_TO[1:]} In a fight:")
    commands.HELP.run(game, argument)


def _odds(game: Game, text: str) -> None:
    play = _playing(game)
    if text:
        game.say(Kind.INFO, acting.outline(play, exploring.match(game.read(text), surroundings(play))))
    else:
        telling.ideas(play, solutions=False)


IN_A_PLACE = (
    _command(("look", "l", "examine"), "this place", telling.look),
    _command(("map",), "where you have been", telling.chart),
    _command(("ideas",), "what can be done here", telling.ideas),
    _command(("notes",), "what you have learned of people", talking.notes),
    _command(("score",), "how far you have come", telling.score),
    _command(("hint",), "what to do next", telling.hint),
)
EXIT = _command(("exit",), "take the way out", walking.leave)
HELP = commands.HELP._replace(run=_help)
ODDS = Command(("odds",), "its chances", _odds, "LINE")


def load(name: str, *, hero: str | None = None, **setup: Unpack[encounters.Setup]) -> Adventure:
    path, warn = files.find("adventures", name), setup.get("warn")
    spec = parse(AdventureFile, path, warn)
    chosen = encounters.load_hero(hero, warn) if hero else spec.hero
    taken = {member.id for battle in spec.fights for member in battle.cast if not member.player}
    taken |= {who.id for who in (*spec.companions, *(p for place in spec.places for p in place.people))}
    own = CharacterSpec.like(chosen, id=encounters.free_id(chosen.id, taken))
    rules = setup.get("rules") or spec.rules
    return Adventure(path.stem, spec, own, rules, setup.get("strict", False), setup.get("seed", 0))


@dataclass(frozen=True)
class Adventure(AdventureSetup):
    kind: ClassVar[str] = "adventure"
    wire_name: ClassVar[str] = "adventure"
    story_type: ClassVar[type | None] = Story

    def scene(self) -> Fight:
        """The first, to start a `Game` with."""
        start = plot.start(self.spec, self.hero.id)
        return scenes.place(self, start, self.party(start.facts), self.seed)

    def open(self, game: Game) -> None:
        play, start = Playthrough(self, game), plot.start(self.spec, self.hero.id)
        game.change(story=Story(start.place, tuple(start.facts)))
        game.say(Kind.HEADING, self.spec.title)
        telling.prose(play, self.spec.intro)
        game.say(Kind.READING, terms(game))
        if not game.options.auto:
            game.say(Kind.INFO, f"You are {self.hero.name}. {HOW_TO}")
        course.enact(play, Effect(go=start.place))
        if game.options.auto:
            autopilot.walk(play)

    def resume(self, game: Game) -> None:
        play = Playthrough(self, game)
        if not play.exploring:
            super().resume(game)
            return
        game.say(Kind.INFO, f"{self.spec.title}: you are {self.hero.name}, and this is where you left off.")
        telling.look(play)
        telling.hint(play)

    def about(self, game: Game) -> About:
        return About(
            self.name, self.spec.title, self.seed, game.done or bool(game.now.story and game.now.story.ending)
        )

    def aim(self, game: Game) -> str:
        return self.spec.goal

    def offer(self, game: Game) -> Offer:
        play = Playthrough(self, game)
        if play.story.fight or game.fight.need:
            dying = course.dying(play) if game.fight.over else ""
            return Offer(forbidden={Act.REST: dying} if dying else {})
        if play.story.ending:
            told = tuple(Command(each.names, each.summary, _say_told) for each in IN_A_PLACE)
            return Offer(told, closed=TOLD)
        leaving = (EXIT,) if scenes.ways(self, play.state) else ()
        place = Exploration(
            surroundings(play),
            partial(acting.outline, play),
            partial(acting.warning, play),
            lambda game, match: acting.act(Playthrough(self, game), match),
        )
        return Offer((*IN_A_PLACE, *leaving, HELP, ODDS), exploration=place)

    def review(self, game: Game) -> None:
        """A fight's last blow is not there to repeat in the place that follows it."""
        was = game.settled.story
        if was and was.fight and not game.now.story.fight:
            game.change(reading=None)
            game.remember(unplayed=None)

    def happened(self, game: Game, events: Sequence[Event | Record]) -> None:
        play = Playthrough(self, game)
        told = any(isinstance(event, Event) for event in events)
        if told and play.story.fight and game.fight.over and not game.fight.need:
            course.close_fight(play)
        for event in events:
            if isinstance(event, Check) and event.purpose == rolls.PURPOSE:
                course.rolled(play, event.outcome.hit)
