"""The adventure as a game's script: it takes the lines between fights, and leaves fights to the game."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, Unpack

from ai import reader
from ai.reader import Reading
from arena.engine.state.events import Check, Event
from arena.engine.state.fight import Fight
from arena.engine.state.steps import Act, Step
from arena.loading import encounters, files
from arena.loading.adventures import plot
from arena.loading.adventures.schema import AdventureFile, Effect
from arena.loading.parsing import parse
from arena.loading.schema import CharacterSpec
from arena.modes.adventures import acting, autopilot, course, hearing, rolls, scenes, telling
from arena.modes.adventures.story import Setting, Story, Tale
from arena.narration.lines import Kind
from arena.session import commands, conversation
from arena.session.game import Game

# The commands that mean something else in a place, by their first names.
IN_A_PLACE: dict[str, Callable[[Tale], None]] = {
    "look": telling.look,
    "examine": telling.look,
    "map": telling.chart,
    "ideas": telling.ideas,
    "hint": telling.hint,
}
HOW_TO = (
    "Walk, look, talk and take in your own words, as in `go north`, `examine the door` or `talk to` someone. "
    "`ideas` lists what can be done here, `hint` says what to do next, and `map` where you have been."
)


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
class Adventure(Setting):
    kind: ClassVar[str] = "adventure"
    wire_name: ClassVar[str] = "adventure"
    story_type: ClassVar[type | None] = Story

    def scene(self) -> Fight:
        """The first, to start a `Game` with."""
        scene = scenes.place(self, plot.start(self.spec, self.hero.id))
        scene.seed = self.seed
        return scene

    def open(self, game: Game) -> None:
        tale, start = Tale(self, game), plot.start(self.spec, self.hero.id)
        game.change(story=Story(start.place, tuple(start.facts)))
        game.say(Kind.HEADING, self.spec.title)
        telling.prose(tale, self.spec.intro)
        game.say(Kind.READING, self.terms(game))
        if not game.options.auto:
            game.say(Kind.INFO, f"You are {self.hero.name}. {HOW_TO}")
        course.enact(tale, Effect(go=start.place))
        if game.options.auto:
            autopilot.walk(tale)

    def resume(self, game: Game) -> None:
        tale = Tale(self, game)
        if not tale.exploring:
            super().resume(game)
            return
        game.say(Kind.INFO, f"{self.spec.title}: you are {self.hero.name}, and this is where you left off.")
        telling.look(tale)
        telling.hint(tale)

    def given_seed(self, game: Game) -> int:
        return self.seed

    def ask_again(self, game: Game, question: Reading) -> bool:
        tale = Tale(self, game)
        if tale.exploring:
            acting.confirm(tale, question.text, hearing.understand(tale, question.text))
        return tale.exploring

    def label(self, game: Game) -> tuple[str, str]:
        return self.name, self.spec.title

    def finished(self, game: Game) -> bool:
        return game.done or bool(game.now.story and game.now.story.ending)

    def hear(self, game: Game, text: str) -> bool:
        tale = Tale(self, game)
        if tale.story.fight or game.fight.need:
            return False
        found = commands.find(game, text)
        name = found[0].names[0] if found else ""
        if name == "help":
            game.say(Kind.INFO, f"Between fights: {HOW_TO[0].lower()}{HOW_TO[1:]} In a fight:")
        if found and name == "odds" and found[1] and not tale.story.ending:
            game.say(Kind.INFO, acting.outline(tale, hearing.understand(tale, found[1])))
        elif (found and name not in IN_A_PLACE) or reader.teaching(text):
            return False
        elif tale.story.ending:
            game.say(Kind.INFO, "The tale is told. `undo` takes lines back, and `quit` leaves.")
        elif found:
            game.question = game.asked
            IN_A_PLACE[name](tale)
        else:
            self._play(tale, text)
        return True

    def _play(self, tale: Tale, text: str) -> None:
        game = tale.game
        asked, verdict = game.asked, reader.yes_or_no(text)
        if asked and verdict:
            acting.agree(tale, asked)
        elif asked and verdict is False:
            game.say(Kind.INFO, "Nothing done, then. What do you do?")
        elif conversation.is_again(text):
            acting.again(tale)
        else:
            acting.line(tale, text)

    def take(self, game: Game, step: Step) -> bool:
        """Nobody sleeps on a battlefield to save the dying."""
        tale = Tale(self, game)
        if tale.story.fight and game.fight.over and step.act is Act.REST:
            course.close_fight(tale)
            return True
        return False

    def review(self, game: Game) -> None:
        """A fight's last blow is not there to repeat in the place that follows it."""
        was = game.settled.story
        if was and was.fight and not game.now.story.fight:
            game.change(reading=None)
            game.unplayed = None

    def preview(self, game: Game, text: str) -> str | None:
        tale = Tale(self, game)
        if not tale.exploring:
            return None
        return acting.outline(tale, hearing.understand(tale, hearing.hear(tale, text)[1][0]))

    def happened(self, game: Game, events: list[Event]) -> None:
        tale = Tale(self, game)
        if tale.story.fight and game.fight.over and not game.fight.need:
            course.close_fight(tale)
        for event in events:
            if isinstance(event, Check) and event.purpose == rolls.PURPOSE:
                course.rolled(tale, event.outcome.hit)
