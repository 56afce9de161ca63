"""Works out whom a deed is aimed at: by name, pronoun, role, gear, state or place."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from ai.reader.clauses import Clause, Role, tokens_of
from ai.reader.scene import Memory, Person, Scene
from ai.reader.tokens import Token, named
from ai.reader.words import book, group, table
from arena.engine.steps import SOCIAL, Act

CLEAR = 0.8  # An act this certain may go to the obvious foe unasked.
NARRATED = (Role.DEED, Role.BACKGROUND)
TIERS = ("boss", "hero", "lieutenant", "elite", "mob", "minion")  # most threatening first


@dataclass(frozen=True, slots=True)
class Aim:
    """Whom a deed is aimed at. With `rivals` the line leaves it open, and `ids` is only the best guess."""

    ids: tuple[str, ...] = ()
    rivals: tuple[str, ...] = ()
    assumed: bool = False


@dataclass(frozen=True, slots=True)
class Focus:
    """A deed's clauses, and the words in them that follow its verb."""

    act: Act
    clauses: Sequence[Clause]
    objects: Sequence[Token]
    line: Sequence[Clause]  # every clause of the line, for a pronoun that points outside the deed

    certainty: float = 1.0  # of the act

    @property
    def tokens(self) -> list[Token]:
        return tokens_of(self.clauses, Role.DEED, Role.SPEECH, Role.CONDITION, Role.QUESTION, Role.BACKGROUND)


def foe(focus: Focus, scene: Scene, memory: Memory) -> Aim:
    """The target of a hostile deed. It is a friend only where the line plainly says so."""
    foes = [person for person in scene.people if not person.friend]
    if friend := _friend_attacked(focus):
        return Aim(friend.ids[:1])
    ids = _named_foe(focus, foes)
    if ids:
        return _among(ids, focus, scene, memory)
    standing = [person for person in foes if not person.down]
    fitting = _described(focus, standing, scene)
    if len(fitting) == 1:
        return Aim((fitting[0].id,))
    ranked = _by_threat(fitting, scene, memory)
    # One guess is not piled on another. Words carry to everyone, so for them the nearest is a wilder guess.
    bar = 1 if focus.act in SOCIAL else CLEAR
    if (focus.certainty < bar and memory.foe not in ranked) or _points_elsewhere(focus):
        return Aim(ranked[:1], ranked)
    return Aim(ranked[:1], assumed=bool(ranked))


def mentioned_foe(focus: Focus, scene: Scene) -> str | None:
    """The foe that the line points to, for a deed that needs none."""
    foes = [person for person in scene.people if not person.friend]
    pointed = any(token.is_a("@them") for token in focus.tokens)
    if ids := _named_foe(focus if pointed else replace(focus, line=focus.clauses), foes):
        return ids[0]
    fitting = _described(focus, foes, scene)
    return fitting[0].id if len(fitting) == 1 and (pointed or len(foes) > 1) else None


def ally(focus: Focus, scene: Scene, memory: Memory) -> Aim:
    """Whom a helpful deed is for. Healing is for oneself unless the line points to another."""
    friends = [person for person in scene.people if person.friend]
    addressed = tokens_of(clause for clause in focus.clauses if clause.is_address)
    nearest_first = [*focus.objects, *tokens_of(focus.clauses, Role.DEED), *focus.tokens]
    if focus.act is Act.ORDER:
        nearest_first = [*addressed, *focus.tokens]
    words = {token.text for token in focus.objects or focus.tokens}
    if focus.act is Act.HEAL and words & group("reflexive") and not named(focus.objects, "@ally"):
        return Aim((scene.me.id,))
    if found := named(nearest_first, "@ally"):
        return Aim(found[0].ids[:1], found[0].ids if len(found[0].ids) > 1 else ())
    another = words & (group("object_pronouns") | group("second_person"))
    another |= {token.text for token in focus.tokens if token.is_a("@ally")}
    if another and (found := named(tokens_of(focus.line), "@ally")):
        return Aim(found[0].ids[:1])
    if focus.act is Act.HEAL and not another:
        found = named(focus.objects[:2], "@foe")
        return Aim(found[0].ids[:1] if found else (scene.me.id,))
    fitting = tuple(person.id for person in _described(focus, friends, scene))
    if memory.friend in fitting:
        return Aim((memory.friend,), assumed=len(fitting) > 1)
    return Aim(fitting[:1], fitting if len(fitting) > 1 else ())


def _friend_attacked(focus: Focus) -> Token | None:
    if focus.act in SOCIAL or named(focus.objects, "@foe"):
        return None
    objects = [token for token in focus.objects if token.text not in group("determiners") | {"at"}]
    plain = objects and objects[0].is_a("@ally") and not (len(objects) > 1 and objects[1].text == "'s")
    return objects[0] if plain and objects[0].ids else None


def _named_foe(focus: Focus, foes: Sequence[Person]) -> tuple[str, ...]:
    """Whom the likeliest name in the line could mean."""
    addressed = named(tokens_of(clause for clause in focus.clauses if clause.is_address), "@foe")
    if focus.act in SOCIAL:
        return _listener(focus, addressed)
    if objects := named(_aimed_at(focus.objects), "@foe"):
        return objects[0].ids
    elsewhere = [
        *reversed(named(tokens_of(focus.clauses, Role.DEED), "@foe")),
        *addressed,
        *named(tokens_of(clause for clause in focus.line if clause.role is not Role.DENIED), "@foe"),
    ]
    if any(token.is_a("@them") or token.text == "one" for token in focus.objects):
        elsewhere += named(tokens_of(focus.line, Role.DENIED), "@foe")
    pronoun = _pronoun([token for token in focus.objects if token.is_a("@them")])
    clashing = {p.id for p in foes if {p.pronoun, pronoun} == {"he", "she"}}
    return next((token.ids for token in elsewhere if not clashing.issuperset(token.ids)), ())


def _listener(focus: Focus, addressed: Sequence[Token]) -> tuple[str, ...]:
    """Who is spoken to, which is not always who is spoken of."""
    narration = [c for c in focus.clauses if c.role in NARRATED and not _says_you(c.tokens)]
    told = takewhile(lambda token: not token.is_a("@them"), _aimed_at(focus.objects))
    found = [*addressed, *named(told, "@foe")]
    if not found and book("people", "listeners").find(focus.tokens):
        return ()
    for clause in focus.clauses:
        found += [word for before, word in pairwise(clause.tokens) if before.text == "you"]
    found += _aimed_at(tokens_of(narration))
    if not _says_you(focus.tokens):
        found += tokens_of(focus.line)
    return next((token.ids for token in named(found, "@foe")), ())


def _says_you(tokens: Sequence[Token]) -> bool:
    return any(token.text in group("second_person") for token in tokens)


def _aimed_at(objects: Sequence[Token]) -> list[Token]:
    """The words after a verb, less the names that are only passed by or that own the weapon."""
    kept = []
    for at, token in enumerate(objects):
        before = [word.text for word in objects[:at] if word.text not in group("determiners")][-1:]
        owns = [word.text for word in objects[at + 1 : at + 2]] == ["'s"]
        passed = bool(before) and before[0] in group("passing")
        if not (token.is_a("@foe") and (passed or owns) and named(objects[at + 1 :], "@foe")):
            kept.append(token)
    return kept


def _among(ids: tuple[str, ...], focus: Focus, scene: Scene, memory: Memory) -> Aim:
    """The one of these whom a name means, with any further names that are listed after it."""
    if len(ids) > 1:
        sharing = [person for person in scene.people if person.id in ids]
        sharing = _described(focus, [person for person in sharing if not person.down] or sharing, scene)
        ranked = _by_threat(sharing, scene, memory)
        return Aim(ranked[:1], ranked if len(ranked) > 1 and memory.foe not in ranked else ())
    words = [token for token in focus.objects if token.text not in group("determiners") | {"at", "both"}]
    listed = list(ids)
    for at in range(2, len(words)):
        if words[at - 1].text == "and" and words[at - 2].ids == (listed[-1],) and words[at].is_a("@foe"):
            listed += words[at].ids[:1]
    return Aim(tuple(dict.fromkeys(listed)))


def _described(focus: Focus, people: Sequence[Person], scene: Scene) -> list[Person]:
    """Those who fit the line's descriptions. A description that fits nobody is passed over."""
    fitting = list(people)
    for fits in _descriptions(focus, people, scene):
        fitting = [person for person in fitting if fits(person)] or fitting
    return fitting


def _descriptions(focus: Focus, people: Sequence[Person], scene: Scene) -> Iterator[Callable[[Person], bool]]:
    tokens = focus.tokens
    spoken_to = book("people", "listeners").meanings(tokens) if focus.act in SOCIAL else []
    for trait in [*spoken_to, *book("people", "descriptions").meanings(tokens)]:
        yield _having(trait, people, scene)
    if gear := {item for token in named(tokens, "@theirs") for item in token.ids}:
        yield lambda person: any(item.id in gear for item in person.items)
    if pronoun := _pronoun(focus.objects):
        yield lambda person: person.pronoun == pronoun
    if matches := book("people", "whereabouts").find(tokens):
        spot = tokens[matches[0].end - 1].ids
        zones = {*spot, *(prop.zone for prop in scene.props if prop.id in spot)}
        yield lambda person: person.zone in zones


def _having(trait: str, people: Sequence[Person], scene: Scene) -> Callable[[Person], bool]:
    weakest = min((person.health for person in people), default=1)
    special: dict[str, Callable[[Person], bool]] = {
        "hurt": lambda person: person.health == weakest < 1,
        "near": lambda person: person.zone == scene.me.zone,
        "far": lambda person: person.zone != scene.me.zone,
    }
    return special.get(trait, lambda person: trait in (person.tier, person.pronoun, *person.states))


def _pronoun(tokens: Sequence[Token]) -> str | None:
    """The pronoun of whoever these words point to. "It" counts only as the direct object."""
    forms = table("people")["pronouns"]
    own = {before for before, word in pairwise(tokens) if word.is_a("@mine")}  # "her dagger"
    words = [word.text for at, word in enumerate(tokens) if word not in own and (word.text != "it" or not at)]
    if words[:1] == ["it"] and any(word in group("aiming") for word in words[1:2]):
        del words[0]
    return next((key for word in words for key in forms if word in forms[key].split()), None)


def _points_elsewhere(focus: Focus) -> bool:
    """Whether the line singles out someone whom no name or description fits: "the goblin", "the tall one"."""
    if any(token.is_a("@stranger") for token in focus.objects):
        return True
    words = focus.objects
    return any(
        word.text in ("the", "that")
        and (at == 0 or words[at - 1].text in group("aiming"))
        and not any(after.kinds for after in words[at + 1 : at + 3])
        and not book("people", "descriptions").find(words[at:])
        for at, word in enumerate(words)
    )


def _by_threat(people: Sequence[Person], scene: Scene, memory: Memory) -> tuple[str, ...]:
    def rank(person: Person) -> tuple[bool, bool, bool, int]:
        tier = TIERS.index(person.tier) if person.tier in TIERS else len(TIERS)
        return "hidden" in person.states, person.id != memory.foe, person.zone != scene.me.zone, tier

    return tuple(person.id for person in sorted(people, key=rank))
