"""The shape of an adventure file, format 1. docs/adventures.md explains every key.

All that an adventure remembers is a set of facts. An item or a companion is the fact of having it.
"""

from collections.abc import Iterable, Set
from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import AfterValidator, StrictBool

from arena import rulesets
from arena.engine.state.fighters import Side, Tier
from arena.loading.adventures import checks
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
    ItemSpec,
    MemberSpec,
    Named,
    Pronoun,
    under_its_rules,
)

Result = Annotated[Literal["won", "lost", "fled", "surrendered", "draw", "died"], ANY_CASE]
Opposed = Literal["persuade", "deceive", "intimidate", "hide", "steal", "grapple"]
Rolled = Annotated[Literal[Opposed, "use", "athletics", "search"], ANY_CASE]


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
    barred: str = ""  # said if it is tried before its `when` holds
    roll: Rolled | None = None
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


class Place(Named):
    notes: Notes = ()
    details: dict[Name, str] = {}  # by their names, with commas between
    bed: str = ""  # with it, one may sleep here
    exits: Annotated[tuple[Exit, ...], FEW] = ()
    people: Annotated[tuple[Person, ...], FEW] = ()
    things: Annotated[tuple[Thing, ...], FEW] = ()
    deeds: Annotated[tuple[Deed, ...], FEW] = ()
    arrivals: Effects = ()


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
    hero: CharacterSpec
    items: Annotated[tuple[Keepsake, ...], FEW] = ()
    companions: Annotated[tuple[CharacterSpec, ...], FEW] = ()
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

    def place(self, place_id: str) -> Place:
        return next(place for place in self.places if place.id == place_id)

    def battle(self, fight_id: str) -> Battle:
        return next(battle for battle in self.fights if battle.id == fight_id)

    def finale(self, ending_id: str) -> Finale:
        return next(finale for finale in self.endings if finale.id == ending_id)
