"""What an adventure is, and how far it has got. Both are plain data, for undo and saves."""

from __future__ import annotations

from collections.abc import Set
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any
from zlib import crc32

from arena.engine.state.fighters import Fighter
from arena.loading.adventures.plot import State
from arena.loading.adventures.schema import AdventureFile, Place
from arena.loading.schema import CharacterSpec
from arena.modes.party import Member, Party
from arena.session.mode import Mode

if TYPE_CHECKING:
    from arena.session.game import Game


@dataclass(frozen=True)
class Story:
    place: str
    facts: tuple[str, ...] = ()
    fight: str | None = None
    ending: str | None = None
    trail: tuple[str, ...] = ()  # the places seen, the latest last
    heard: tuple[str, ...] = ()  # the deeds done, so that ideas can be fresh
    trying: int | None = None  # the deed of this place whose roll is in the air
    tries: dict[str, int] = field(default_factory=dict)  # of each fight and roll, and nights slept
    examined: tuple[str, ...] = ()  # the things and people that were clues
    learned: tuple[tuple[str, str], ...] = ()  # facts about characters: whose, and which
    helper: str | None = None  # the companion who makes the roll in the air
    stake: str | None = None  # the item that is handed over if that roll succeeds

    @property
    def state(self) -> State:
        return State(self.place, frozenset(self.facts), self.fight, self.ending)


@dataclass(frozen=True)
class AdventureSetup(Mode):
    """The content of an adventure, with the choices made at its start."""

    name: str
    spec: AdventureFile
    hero: CharacterSpec
    rules: str
    strict: bool = False
    seed: int = 0

    def party(self, facts: Set[str], before: Party | None = None) -> Party:
        """The hero and the companions whom the facts name. Those who were there `before` are as they were."""
        specs = (self.hero, *(companion for companion in self.spec.companions if companion.id in facts))
        members = ((before and before.member(spec.id)) or Member.new(spec, self.rules) for spec in specs)
        return Party(self.rules, tuple(members), self.strict)

    def dice(self, *key: object) -> int:
        """A seed that depends on what is tried and how often, and not on the way there."""
        return crc32(repr((self.seed, *key)).encode("utf-8", "replace"))


class Playthrough:
    """An adventure's content and its game, together for the length of one line."""

    def __init__(self, setup: AdventureSetup, game: Game) -> None:
        self.setup, self.spec, self.game = setup, setup.spec, game

    @property
    def story(self) -> Story:
        story: Story = self.game.now.story
        return story

    @property
    def state(self) -> State:
        return self.story.state

    @property
    def place(self) -> Place:
        return self.spec.place(self.story.place)

    @property
    def party(self) -> Party:
        """As it stands in the scene at hand, where first aid and loot go by the rules."""
        return self.setup.party(self.state.facts).as_in(self.game.fight)

    @property
    def fighters(self) -> list[Fighter]:
        """The party's members in the scene at hand, the hero first."""
        return self.party.fighters(self.game.fight)

    @property
    def exploring(self) -> bool:
        """In a place, with no fight on, no roll in the air and the story not yet ended."""
        return not (self.story.fight or self.story.ending or self.game.fight.need)

    def knows(self, who: str, fact: str) -> bool:
        return (who, fact) in self.story.learned

    def note(self, **changes: Any) -> None:
        self.game.change(story=replace(self.story, **changes))

    def attempt(self, what: str) -> int:
        """Count one more try at something, and give its seed."""
        tries = self.story.tries.get(what, 0)
        self.note(tries=self.story.tries | {what: tries + 1})
        return self.setup.dice(what, tries)
