"""What someone means to do, in terms that are the same under every ruleset."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum, auto


class Act(StrEnum):
    STRIKE = auto()
    SHOOT = auto()
    CAST = auto()
    STUNT = auto()
    PERSUADE = auto()
    DECEIVE = auto()
    INTIMIDATE = auto()
    GRAPPLE = auto()
    ESCAPE = auto()
    DISARM = auto()
    STEAL = auto()
    HIDE = auto()
    SEARCH = auto()
    DEFEND = auto()
    PROTECT = auto()
    ORDER = auto()
    HEAL = auto()
    MOVE = auto()
    USE = auto()
    FLEE = auto()
    SURRENDER = auto()
    WAIT = auto()
    ASK = auto()
    NONE = auto()
    TALK = auto()
    REST = auto()


PHYSICAL = frozenset({Act.STRIKE, Act.SHOOT, Act.CAST, Act.STUNT})
SOCIAL = frozenset({Act.PERSUADE, Act.DECEIVE, Act.INTIMIDATE})
ATTACKS = PHYSICAL | SOCIAL
HOSTILE = ATTACKS | {Act.GRAPPLE, Act.DISARM, Act.STEAL}


class How(StrEnum):
    """The manner of a step. A ruleset heeds the ones that its chapter knows and ignores the rest."""

    FORCE = auto()
    FINESSE = auto()
    ARMED = auto()
    UNARMED = auto()
    THROWN = auto()
    TRIP = auto()
    BRUTAL = auto()
    STUN = auto()  # to knock out and not to kill
    BOTH = auto()  # with two weapons
    FOCUS = auto()
    RANGED = auto()  # a disarm by a shot, or a change to a place from the next one

    # What a spell or power is made of.
    FIRE = auto()
    ICE = auto()
    WATER = auto()
    LIGHTNING = auto()
    EARTH = auto()
    AIR = auto()
    SOUND = auto()
    MIND = auto()
    ILLUSION = auto()
    LIFE = auto()

    # Holds.
    DRAG = auto()
    POSTURE = auto()  # force to the ground
    RAISE = auto()  # force to their feet
    REVERSE = auto()
    RELEASE = auto()

    # Defence.
    DODGE = auto()
    PARRY = auto()
    BLOCK = auto()
    STANDING = auto()  # "from now on"

    # Healing.
    SPIRITS = auto()
    STABILIZE = auto()
    SPELL = auto()

    # Movement and turn order.
    SPRINT = auto()
    AWAY = auto()
    MOVING = auto()  # an attack that a move is to follow
    FIRST = auto()  # an ally is sent ahead of the speaker

    # Handling things.
    TAKE = auto()
    DROP = auto()
    GIVE = auto()
    DRAW = auto()
    OPEN = auto()
    DOUSE = auto()
    BUY = auto()
    BREAK = auto()  # what one is holding

    # Ploys, which no one word gives away. A lure that is `AWAY` is one too.
    OFFER = auto()  # something held out in return
    ACCEPT = auto()  # a yes to the other side's terms
    CHALLENGE = auto()  # to single combat, or to a contest
    DISGUISE = auto()  # passing for someone else
    FLOURISH = auto()  # a gesture for its own sake, whose act is `none`

    # Tests that the player calls for. The act is `use`, or `move` for a leap, and this is its one manner.
    RECALL = auto()
    FEAT = auto()
    LUCK = auto()


TESTS = frozenset({How.RECALL, How.FEAT, How.LUCK})
ELEMENTS = (
    How.FIRE,
    How.ICE,
    How.WATER,
    How.LIGHTNING,
    How.EARTH,
    How.AIR,
    How.SOUND,
    How.MIND,
    How.ILLUSION,
    How.LIFE,
)
PLOYS = (How.CHALLENGE, How.DISGUISE)  # those that have a rule of their own


class Cue(StrEnum):
    ACTS = auto()
    MOVES = auto()
    ATTACKS = auto()


@dataclass(frozen=True)
class Trigger:
    """What a held action waits for. With no `who`, any foe sets it off."""

    who: str | None = None
    cue: Cue = Cue.ACTS


class Size(StrEnum):
    SMALL = auto()  # would be lying about
    LARGE = auto()  # must be in the scene
    VAST = auto()  # fits in no scene


SENTENCE, FULL_LINE = 4, 7  # words


@dataclass(frozen=True)
class Wording:
    """The player's own words, carried along for the narrator. Only `thing` and `size` bear on a roll."""

    text: str = ""
    verb: str = ""  # in its plain form: "kick"
    speech: str = ""
    thing: str = ""  # something improvised that the scene does not list: "goblet"
    size: Size = Size.SMALL  # of that thing

    @property
    def described(self) -> bool:
        """Whether it is more than a verb and its object."""
        return len(self.text.split()) >= SENTENCE

    @property
    def full(self) -> bool:
        """Whether the deed is spelled out. A shorter line is a command, and is taken to the letter."""
        return len(self.text.split()) >= FULL_LINE


NO_WORDS = Wording()
GAMBIT = "gambit"  # the effect that all gambits are sorts of
GOLD, MERCY = "gold", "mercy"  # what can be offered, besides an item


class Subject(StrEnum):
    """What talk is about, where it touches no particular fact."""

    WANT = auto()
    FEAR = auto()
    LORE = auto()
    GREETING = auto()
    WHY = auto()
    PLAN = auto()
    PAST = auto()
    OTHERS = auto()  # their master, their followers, or the villain
    REGRET = auto()
    HEALTH = auto()
    WEAKNESS = auto()
    ADVICE = auto()
    RETORT = auto()  # a remark, which asks nothing
    ACCEPT = auto()  # the deal on the table
    DECLINE = auto()


@dataclass(frozen=True)
class Gist:
    """What a step's words come to. Whoever reads the line judges that."""

    fact: str | None = None  # the one that they touch, by id
    weakness: bool = False  # they touch the cues of the target's weakness
    subject: Subject | None = None
    about: str | None = None  # whom a question concerns, if not the one who is asked
    offer: str | None = None  # gold, mercy, or an item's id
    topic: str | None = None  # a fact that they touch for no leverage, being lore or already used


NO_GIST = Gist()


@dataclass(frozen=True, slots=True)  # the AI reads little else, and slots are quicker to read
class Step:
    """One deed. People, props, places, items and powers are given by id."""

    act: Act
    target: str | None = None
    others: tuple[str, ...] = ()
    prop: str | None = None
    place: str | None = None
    item: str | None = None  # the one wielded or handled; for a theft or a disarm, the one wanted
    power: str | None = None
    how: tuple[How, ...] = ()
    attribute: str | None = None  # only where the player names the roll
    skill: str | None = None
    trigger: Trigger | None = None  # with it, the step is held until then
    order: Step | None = None  # the step asked of an ally
    words: Wording = NO_WORDS
    effect: str | None = None  # what is wanted of it, where that is not plain harm
    sort: str | None = None  # of an effect that has several: "smoke" for `alter`, "drop" for `demand`
    topic: str | None = None  # what an `ask` step wants to know
    gist: Gist = NO_GIST

    def __hash__(self) -> int:
        return hash(
            (self.act, self.target, self.prop, self.item, self.power, self.how, self.effect)
        )  # enough, and quick

    @property
    def targets(self) -> tuple[str, ...]:
        return (self.target, *self.others) if self.target else ()

    @property
    def aimed(self) -> bool:
        """Whether it is an attack on a place, which lands on whoever is there."""
        return self.place is not None and self.target is None and self.act in ATTACKS and not self.effect

    @property
    def test(self) -> How | None:
        """The kind of test that it is, if it is one."""
        return self.how[0] if self.how and self.how[0] in TESTS else None

    @property
    def is_deed(self) -> bool:
        """Whether the hero does anything in the story."""
        return self.act is not Act.ASK and (self.act is not Act.NONE or How.FLOURISH in self.how)

    @property
    def is_gambit(self) -> bool:
        """Whether it is one, or an order to try one."""
        return (self.order or self).effect == GAMBIT

    @property
    def ploy(self) -> How | None:
        return next((how for how in self.how if how in PLOYS), None)

    @property
    def kindly(self) -> bool:
        """Whether it is an offer, or persuasion in the player's own words."""
        return How.OFFER in self.how or (self.act is Act.PERSUADE and bool(self.words.text) and not self.ploy)

    @property
    def counts_on(self) -> tuple[str, ...]:
        """Those who must still be standing when a step that was planned ahead comes to be taken."""
        aimed = () if self.act is Act.HEAL else self.targets
        watched = (self.trigger.who,) if self.trigger and self.trigger.who else ()
        return (*aimed, *watched, *(self.order.counts_on if self.order else ()))
