"""The shape of an adventure file, format 1. docs/adventures.md explains every key.

All that an adventure remembers is a set of facts. An item or a companion is the fact of having it.
"""

from collections.abc import Iterable, Iterator, Set
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import AfterValidator, StrictBool

from arena import rulesets
from arena.engine.state.fighters import Side, Tier
from arena.loading import character_checks
from arena.loading.adventures import checks
from arena.loading.effect_schema import Texts
from arena.loading.files import shipped
from arena.loading.model import (
    ANY_CASE,
    FEW,
    Format,
    Id,
    Ids,
    Model,
    Name,
    Names,
    Word,
    Words,
    at_most,
)
from arena.loading.problems import Problem
from arena.loading.schema import (
    MOST_CAST,
    CharacterSpec,
    EncounterSpec,
    FactSpec,
    ItemSpec,
    MemberSpec,
    Named,
    Pronoun,
    under_its_rules,
)

Result = Annotated[Literal["won", "lost", "fled", "surrendered", "draw", "died"], ANY_CASE]
Opposed = Literal["persuade", "deceive", "intimidate", "hide", "steal", "grapple"]
Rolled = Annotated[Literal[Opposed, "use", "athletics", "search"], ANY_CASE]
Difficulty = Annotated[Literal["easy", "fair", "hard", "desperate"], ANY_CASE]


class Conditional(Model):
    when: Ids = ()  # all of these facts
    unless: Ids = ()  # and none of these

    def holds(self, facts: Set[str]) -> bool:
        return all(fact in facts for fact in self.when) and facts.isdisjoint(self.unless)


class Note(Conditional):
    shorthand: ClassVar[str | None] = "text"

    text: str


Notes = Annotated[tuple[Note, ...], FEW]


class Effect(Conditional):
    """Something that happens, in the order of these fields."""

    shorthand: ClassVar[str | None] = "text"

    text: str = ""
    gain: Ids = ()
    lose: Ids = ()
    rest: StrictBool = False
    go: Id | None = None
    fight: Id | None = None
    hidden: StrictBool = False  # the hero begins that fight from hiding, and first
    end: Id | None = None

    def spent(self, facts: Set[str]) -> bool:
        return bool(self.gain) and all(fact in facts for fact in self.gain)

    def possible(self, facts: Set[str]) -> bool:
        return self.holds(facts) and not self.spent(facts)


Effects = Annotated[tuple[Effect, ...], FEW]


class Deed(Effect):
    """Something that the player may do in a place. One that begins with "ask" is a topic of talk."""

    shorthand: ClassVar = None

    do: Name
    on: Id | None = None
    words: Words = ()  # other verbs for it; for a topic, other subjects
    cues: Texts = ()  # other lines that mean it
    commands: Texts = ()  # verbs and nouns that mean it for certain: "blow/play bugle horn"
    clue: Ids = ()  # it is not listed until one of these has been gained, examined or learned
    by: Id | None = None  # the companion who does it
    barred: str = ""  # said if it is tried before its `when` holds
    declined: str = ""  # said if the player refuses to do it
    roll: Rolled | None = None
    difficulty: Difficulty = "fair"
    failed: Effect = Effect()

    def spent(self, facts: Set[str]) -> bool:
        return super().spent(facts) or self.failed.spent(facts)

    @property
    def opposed(self) -> bool:
        """Whether its roll is against a person."""
        return self.roll in get_args(Opposed)

    @property
    def topic(self) -> bool:
        return self.do.lower().startswith("ask ")


class Aside(Effect):
    """An answer to something that a player may say or try. No list shows it, and it leads nowhere."""

    shorthand: ClassVar = None

    cues: Texts = ()  # the lines that it answers
    about: Words = ()  # or any idle deed that names one of these, which is told back first
    commands: Texts = ()  # as a deed's
    on: Id | None = None
    by: Id | None = None  # it answers only an order to this companion


Asides = Annotated[tuple[Aside, ...], FEW]


class Attempt(Deed):
    """One approach to an obstacle, as a deed. No file holds one."""

    obstacle: int
    approach: str
    plain: str  # its text when a companion makes it for the hero


class Approach(Conditional):
    shorthand: ClassVar[str | None] = "difficulty"

    difficulty: Difficulty = "fair"
    words: Words = ()  # that name it here, beside the usual ones
    roll: Rolled | None = None
    text: str = ""  # each in place of the obstacle's own
    failed: Effect | None = None


class Obstacle(Effect):
    """Something in the way. Its own effect is that of passing it, by any of its approaches."""

    shorthand: ClassVar = None

    aim: Name  # "get past the guards"
    on: Id
    aliases: Names = ()  # other words that point at it
    approaches: dict[Id, Approach]  # by the ids in adventuring.toml, or a companion's
    futile: str = ""  # said of any other approach
    failed: Effect

    def attempts(self, at: int, opposed: bool) -> Iterator[Attempt]:
        """`opposed` says that the obstacle is a person, whom a roll can be made against."""
        usual = shipped("adventuring")["approaches"]
        for key, way in self.approaches.items():
            entry = usual.get(key, {"name": "with a companion's help", "roll": "athletics"})
            roll = way.roll or entry["roll"]
            yield Attempt.like(
                self,
                do=f"{self.aim} {entry['name']}",
                words=way.words,
                when=(*self.when, *way.when),
                unless=(*self.unless, *way.unless),
                by=None if key in usual else key,
                roll=roll if opposed or roll not in get_args(Opposed) else "use",
                difficulty=way.difficulty,
                text=way.text or self.text,
                failed=way.failed or self.failed,
                obstacle=at,
                approach=key,
                plain=self.text,
            )


class Exit(Effect):
    shorthand: ClassVar = "go"

    go: Id
    aliases: Names = ()  # the first is shown, so let it be the direction
    barred: str = ""  # said while its conditions fail; without it the way is not shown then

    def spent(self, facts: Set[str]) -> bool:
        return False


class Thing(Named, Conditional):
    pass


class Person(Thing):
    pronoun: Pronoun = "they"
    tier: Annotated[Tier, ANY_CASE] = Tier.LIEUTENANT  # what a roll against them is up against
    greeting: str = ""
    shrug: str = ""  # their reply to what they have no answer for
    facts: Annotated[tuple[FactSpec, ...], FEW] = ()


class Place(Named):
    notes: Notes = ()
    details: dict[Name, str] = {}  # by their names, with commas between
    replies: dict[Name, str] = {}  # to a stock verb, alone or with what it is done to: "smell", "drink beer"
    bed: str = ""  # with it, one may sleep here
    exits: Annotated[tuple[Exit, ...], FEW] = ()
    people: Annotated[tuple[Person, ...], FEW] = ()
    things: Annotated[tuple[Thing, ...], FEW] = ()
    deeds: Annotated[tuple[Deed, ...], FEW] = ()
    obstacles: Annotated[tuple[Obstacle, ...], FEW] = ()
    asides: Asides = ()
    arrivals: Effects = ()

    @cached_property
    def choices(self) -> tuple[Deed, ...]:
        """The deeds, and after them each approach to each obstacle."""
        people = {person.id for person in self.people}
        attempts = (each.attempts(at, each.on in people) for at, each in enumerate(self.obstacles))
        return (*self.deeds, *(attempt for some in attempts for attempt in some))


class Sequel(Effect):
    shorthand: ClassVar = None

    outcomes: tuple[Result, ...]


Sequels = Annotated[tuple[Sequel, ...], FEW]


class Extra(MemberSpec, Conditional):
    pass


def _with_a_part_for_the_hero(cast: tuple[Extra, ...]) -> tuple[Extra, ...]:
    if any(member.player for member in cast):
        return cast
    return (*cast, Extra(id="you", name="you", side=Side.HERO, player=True))


class Battle(EncounterSpec):
    id: Id
    cast: Annotated[tuple[Extra, ...], at_most(MOST_CAST), AfterValidator(_with_a_part_for_the_hero)]
    after: Sequels = ()


class Keepsake(ItemSpec):
    shorthand: ClassVar = None

    id: Id

    def problems(self) -> Iterable[Problem]:
        return (*super().problems(), *character_checks.served(self, ()))


class Finale(Model):
    id: Id
    title: Name
    text: str
    notes: Notes = ()


class AdventureFile(Model):
    format: Format
    title: Name
    rules: Word = rulesets.DEFAULT
    intro: str = ""
    goal: str = ""  # the quest, in a sentence
    hero: CharacterSpec
    items: Annotated[tuple[Keepsake, ...], FEW] = ()
    companions: Annotated[tuple[CharacterSpec, ...], FEW] = ()
    voices: dict[Id, dict[Id, Texts]] = {}  # each character's replies, by the kind of remark
    asides: Asides = ()  # for any place
    places: Annotated[tuple[Place, ...], FEW]
    fights: Annotated[tuple[Battle, ...], FEW] = ()
    after: Sequels = ()  # for whatever a fight's own leave unsaid
    nights: Effects = ()
    hints: Notes = ()
    endings: Annotated[tuple[Finale, ...], FEW]

    @classmethod
    def tidied(cls, value: Any) -> Any:
        return under_its_rules(super().tidied(value), "fights")

    def problems(self) -> Iterable[Problem]:
        return checks.adventure(self)

    def slow_problems(self) -> Iterable[Problem]:
        return (*checks.likely_slips(self), *checks.ways_through(self))

    @cached_property
    def characters(self) -> tuple[Person | CharacterSpec, ...]:
        """Everyone who has facts of their own."""
        people = (person for place in self.places for person in place.people)
        cast = (member for battle in self.fights for member in battle.cast)
        everyone: list[Person | CharacterSpec] = [*self.companions, *people, *cast]
        return tuple(who for who in everyone if who.facts)

    def facts_of(self, who: Person | CharacterSpec) -> tuple[FactSpec, ...]:
        """Their own, or else those that were written where the same id and name appear again."""
        twins = (twin.facts for twin in self.characters if (twin.id, twin.name) == (who.id, who.name))
        return who.facts or next(twins, ())

    def place(self, place_id: str) -> Place:
        return next(place for place in self.places if place.id == place_id)

    def asides_at(self, place: Place) -> tuple[Aside, ...]:
        return (*place.asides, *self.asides)

    def battle(self, fight_id: str) -> Battle:
        return next(battle for battle in self.fights if battle.id == fight_id)

    def finale(self, ending_id: str) -> Finale:
        return next(finale for finale in self.endings if finale.id == ending_id)
