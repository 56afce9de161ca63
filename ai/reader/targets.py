"""Works out whom a deed is aimed at: by name, pronoun, role, gear, state or place."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from ai.reader.clauses import Clause, Role, tokens_of
from ai.reader.descriptions import described, points_elsewhere, pronoun_in
from ai.reader.focus import Focus
from ai.reader.scene import Memory, Person, Scene
from ai.reader.tokens import Token, named
from ai.reader.words import book, group
from arena.engine.state.steps import HOSTILE, SOCIAL, Act

CLEAR = 0.7  # An act this certain may go to the obvious foe unasked.
NARRATED = (Role.DEED, Role.BACKGROUND)
TIERS = ("legend", "boss", "hero", "lieutenant", "elite", "mob", "minion")  # most threatening first


@dataclass(frozen=True, slots=True)
class Aim:
    """Whom a deed is aimed at. With `rivals` the line leaves it open, and `ids` is only the best guess."""

    ids: tuple[str, ...] = ()
    rivals: tuple[str, ...] = ()
    assumed: bool = False


def foe(focus: Focus, scene: Scene, memory: Memory) -> Aim:
    """The target of a hostile deed. It is a friend only where the line plainly says so."""
    foes = [person for person in scene.people if not person.friend]
    if friend := _friend_attacked(focus):
        return Aim(friend.ids[:1])
    ids = _named_foe(focus, foes)
    if ids:
        return _among(ids, focus, scene, memory)
    if focus.act in SOCIAL and not scene.fighting and (company := named(focus.tokens, "@ally")):
        return Aim(company[0].ids[:1])
    standing = [person for person in foes if not person.down]
    fitting = described(focus, standing, scene)
    if len(fitting) == 1:
        return Aim((fitting[0].id,))
    ranked = _by_threat(fitting, scene, memory)
    # One guess is not piled on another. A quarrel goes on with the last foe, whatever they are called.
    fresh = memory.foe not in ranked
    if (fresh and focus.certainty < CLEAR) or (
        points_elsewhere(focus) and (fresh or focus.act not in SOCIAL)
    ):
        return Aim(ranked[:1], ranked)
    return Aim(ranked[:1], assumed=bool(ranked))


def mentioned_foe(focus: Focus, scene: Scene) -> str | None:
    """The foe that the line points to, for a deed that needs none."""
    foes = [person for person in scene.people if not person.friend]
    pointed = any(token.is_a("@them") or token.text in ("his", "her") for token in focus.tokens)
    if ids := _named_foe(focus if pointed else replace(focus, line=focus.clauses), foes):
        return ids[0]
    fitting = described(focus, foes, scene)
    return fitting[0].id if len(fitting) == 1 and (pointed or len(foes) > 1) else None


def ally(focus: Focus, scene: Scene, memory: Memory) -> Aim:
    """Whom a helpful deed is for. Healing is for oneself unless the line points to another."""
    friends = [person for person in scene.people if person.friend]
    addressed = tokens_of(clause for clause in focus.clauses if clause.is_address)
    nearest_first = [*focus.objects, *tokens_of(focus.clauses, Role.DEED), *focus.tokens]
    if focus.act is Act.HEAL and (found := named(addressed, "@ally")):
        return Aim(found[0].ids[:1])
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
        return Aim(found[0].ids[:1] if found else (_patient(focus, friends, scene.me).id,))
    fitting = tuple(person.id for person in described(focus, friends, scene))
    if memory.friend in fitting:
        return Aim((memory.friend,), assumed=len(fitting) > 1)
    return Aim(fitting[:1], fitting if len(fitting) > 1 else ())


def _patient(focus: Focus, friends: Sequence[Person], me: Person) -> Person:
    """Who is healed when nobody is named: the owner of "his wounds", or a friend in far greater need."""
    words = {token.text for token in focus.tokens}
    if "myself" in book("cues", "means").meanings(focus.tokens) or any(t.is_a("@me") for t in focus.tokens):
        return me
    pronoun = None if words & {"he", "she", "they"} else pronoun_in(focus.objects)
    for match in book("cues", "means").find(focus.tokens):
        if "ailing" in match.meanings:
            pronoun = focus.tokens[match.start].text
    mine = pronoun == me.pronoun and "i" not in words
    owners = [friend for friend in friends if friend.pronoun == pronoun and not mine]
    needy = [friend for friend in friends if friend.is_in_need and (friend.down or not me.is_in_need)]
    return min(owners or needy, key=lambda friend: friend.health, default=me)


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
        *named(tokens_of(clause for clause in focus.line if not _spares(clause)), "@foe"),
    ]
    if any(token.is_a("@them") or token.text == "one" for token in focus.objects):
        elsewhere += named(tokens_of(focus.line, Role.DENIED), "@foe")
    pronoun = pronoun_in([token for token in focus.objects if token.is_a("@them")])
    if any(token.is_a("@me") for token in tokens_of(focus.line)):
        pronoun = None  # It may be the hero's.
    clashing = {p.id for p in foes if {p.pronoun, pronoun} == {"he", "she"}}
    return next((token.ids for token in elsewhere if not clashing.issuperset(token.ids)), ())


def _spares(clause: Clause) -> bool:
    """Whether the clause turns away from whoever it names, as "not liking the look of Grell" does not."""
    musing = clause.verbs and all(act not in HOSTILE for verb in clause.verbs for act, _ in verb.meanings)
    return clause.role is Role.DENIED and not (musing and not clause.lead)


def _listener(focus: Focus, addressed: Sequence[Token]) -> tuple[str, ...]:
    """Who is spoken to, which is not always who is spoken of."""
    narration = [c for c in focus.clauses if c.role in NARRATED and not _says_you(c.tokens)]
    told = takewhile(lambda token: not token.is_a("@them"), _aimed_at(focus.objects))
    found = [*addressed, *named(_spoken_to(narration), "@foe"), *named(told, "@foe")]
    if not found and book("people", "listeners").find(focus.tokens):
        return ()
    for clause in focus.clauses:
        found += _called_last(clause)
        found += [word for before, word in pairwise(clause.tokens) if before.text == "you"]
        words = [word for word in clause.tokens if word.text not in group("address") - {"you", "the"}]
        found += words[:1] if _says_you(words[1:2]) else []  # "grell buddy you are done"
    found += _aimed_at(tokens_of(narration))
    if not _says_you(focus.tokens):
        found += tokens_of(focus.line)
    tokens = focus.tokens
    mimicked = [tokens[at] for match in book("people", "mimicry").find(tokens) for at in match.places]
    return next((token.ids for token in named(found, "@foe") if token not in mimicked), ())


def _called_last(clause: Clause) -> Sequence[Token]:
    """A name that ends what is said, with no comma before it: "you are finished Grell"."""
    *said, last = clause.tokens
    governed = group("determiners") | group("prepositions") | group("fillers") | group("joints") | {"than"}
    is_object = not said or said[-1].text in governed or any(verb.end >= len(said) for verb in clause.verbs)
    return [last] if _says_you(said) and not is_object else []


def _spoken_to(clauses: Sequence[Clause]) -> Iterator[Token]:
    """The direct objects of verbs of speech."""
    for clause in clauses:
        for verb in clause.verbs:
            if any(act in SOCIAL or act is Act.TALK for act, _ in verb.meanings):
                small = group("articles") | {"to", "at", "with", "up"}
                words = clause.tokens[verb.start + 1 : verb.start + 5]
                yield from [word for word in words if word.text not in small][:1]


def _says_you(tokens: Sequence[Token]) -> bool:
    return any(token.text in group("second_person") for token in tokens)


def _aimed_at(objects: Sequence[Token]) -> list[Token]:
    """The words after a verb, less the names that are only passed by or that own the weapon."""
    last = max((at for at, token in enumerate(objects) if token.ids and token.is_a("@foe")), default=0)
    kept = []
    before = ""
    for at, token in enumerate(objects):
        incidental = at < last and (before in group("passing") or objects[at + 1].text == "'s")
        if not (incidental and token.is_a("@foe")):
            kept.append(token)
        before = before if token.text in group("determiners") else token.text
    return kept


def _among(ids: tuple[str, ...], focus: Focus, scene: Scene, memory: Memory) -> Aim:
    """The one of these whom a name means, with any further names that are listed after it."""
    if len(ids) > 1:
        sharing = [person for person in scene.people if person.id in ids]
        sharing = described(focus, [person for person in sharing if not person.down] or sharing, scene)
        ranked = _by_threat(sharing, scene, memory)
        return Aim(ranked[:1], ranked if len(ranked) > 1 and memory.foe not in ranked else ())
    words = [token for token in focus.objects if token.text not in group("determiners") | {"at", "both"}]
    listed = list(ids)
    for at in range(2, len(words)):
        if words[at - 1].text == "and" and words[at - 2].ids == (listed[-1],) and words[at].is_a("@foe"):
            listed += words[at].ids[:1]
    return Aim(tuple(dict.fromkeys(listed)))


def _by_threat(people: Sequence[Person], scene: Scene, memory: Memory) -> tuple[str, ...]:
    def rank(person: Person) -> tuple[bool, bool, bool, int]:
        tier = TIERS.index(person.tier) if person.tier in TIERS else len(TIERS)
        return "hidden" in person.states, person.id != memory.foe, person.zone != scene.me.zone, tier

    return tuple(person.id for person in sorted(people, key=rank))
