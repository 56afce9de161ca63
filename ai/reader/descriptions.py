"""Picks people out by what a line says of them: pronoun, role, gear, state, looks or place."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from ai.reader.clauses import Clause
from ai.reader.focus import Focus
from ai.reader.scene import Person, Scene
from ai.reader.tidy import name_tokens
from ai.reader.tokens import Token, named
from ai.reader.words import book, group, table
from arena.engine.state.steps import SOCIAL, Act

LONGEST_DESCRIPTION = 8  # words
LONGEST_EPITHET = 4

Test = Callable[[Person], bool]


def described(focus: Focus, people: Sequence[Person], scene: Scene) -> list[Person]:
    """Those who fit the line's descriptions. A description that fits nobody is passed over."""
    fitting = list(people)
    for fits in _descriptions(focus, people, scene):
        fitting = [person for person in fitting if fits(person)] or fitting
    return fitting


def pronoun_in(tokens: Sequence[Token]) -> str | None:
    """The pronoun of whoever these words point to. "It" counts only as the direct object."""
    forms = table("people")["pronouns"]
    own = {before for before, word in pairwise(tokens) if word.is_a("@mine")}  # "her dagger"
    words = [word.text for at, word in enumerate(tokens) if word not in own and (word.text != "it" or not at)]
    if words[:1] == ["it"] and any(word in group("aiming") for word in words[1:2]):
        del words[0]
    return next((key for word in words for key in forms if word in forms[key].split()), None)


def points_elsewhere(focus: Focus) -> bool:
    """Whether the line singles out someone whom no name or description fits: "the tall one"."""
    if any(token.is_a("@stranger") for token in focus.objects):
        return True
    if focus.act in SOCIAL and any(token.text in group("second_person") for token in focus.tokens):
        return bool(book("people", "remarks").find(focus.tokens)) or any(map(_is_epithet, focus.clauses))
    return any(
        not any(word.kinds for word in words[:1])
        and not any(word.ids or (word.kinds and not word.is_a("@foe")) for word in words[1:2])
        and set(book("people", "descriptions").meanings(words)) <= set(table("people")["pronouns"])
        for words in _aims(focus.objects)
    )


def _aims(objects: Sequence[Token]) -> Iterator[Sequence[Token]]:
    """The words after each "the" that opens the verb's object, or follows "at"."""
    for at, word in enumerate(objects):
        if word.text in ("the", "that", "those") and (at == 0 or objects[at - 1].text in group("aiming")):
            yield objects[at + 1 : at + LONGEST_DESCRIPTION]


def _is_epithet(clause: Clause) -> bool:
    """Whether a clause only calls someone something: "you rattling cur", "holy one"."""
    first, *rest = clause.tokens
    called = first.text in group("second_person") or clause.tokens[-1].is_a("@who") or not clause.verbs
    small = group("fillers") | group("prepositions") | group("object_pronouns") | group("first_person")
    if first.text == "you":
        small -= {"of"}  # "you sack of bones"
    set_off = "," in (clause.joint, clause.stop)
    return (
        set_off and called and len(rest) < LONGEST_EPITHET and small.isdisjoint(t.text for t in clause.tokens)
    )


def _descriptions(focus: Focus, people: Sequence[Person], scene: Scene) -> Iterator[Test]:
    tokens = focus.tokens
    clauses = focus.clauses if focus.act in SOCIAL else ()
    spoken_to = [trait for clause in clauses for trait in book("people", "listeners").meanings(clause.tokens)]
    pronoun = pronoun_in(focus.objects)
    if pronoun == "it" and focus.act in (Act.STEAL, Act.DISARM):
        pronoun = None  # That is the thing taken.
    if pronoun and focus.objects[0].is_a("@them") and "boss" not in spoken_to:
        yield lambda person: person.pronoun == pronoun  # The verb's own object comes first.
    epithets = [clause.tokens[-1] for clause in clauses if len(clause.tokens) <= 2 and _is_epithet(clause)]
    if "boss" not in spoken_to and any(map(_is_plural, epithets)):
        yield lambda person: person.count > 1  # "Brothers, ..."
    for trait in [*spoken_to, *book("people", "descriptions").meanings(tokens)]:
        yield _having(trait, people, scene)
    if gear := {item for token in named(tokens, "@theirs") for item in token.ids}:
        yield lambda person: any(item.id in gear for item in person.items)
    if pronoun:
        yield lambda person: person.pronoun == pronoun
    if matches := book("people", "whereabouts").find(tokens):
        spot = tokens[matches[0].end - 1].ids
        zones = {*spot, *(prop.zone for prop in scene.props if prop.id in spot)}
        yield lambda person: person.zone in zones
    stems = {token.stem for token in tokens if not token.ids} - group("determiners") - group("prepositions")
    yield lambda person: any(word.stem in stems for word in name_tokens(person.name))  # "the robed figure"
    if _speaks_of_many(focus):
        yield lambda person: person.count > 1


def _speaks_of_many(focus: Focus) -> bool:
    """Whether the line aims at a plural that is no name: "the little buggers", "you guys"."""
    aimed = [word for words in _aims(focus.objects) for word in words[:2] if not word.kinds]
    people = [token for token in focus.tokens if token.is_a("@foe") and not token.ids]
    return any(map(_is_plural, [*people, *aimed]))


def _is_plural(word: Token) -> bool:
    return word.text.endswith("s") and word.text.isalpha() and not word.stem.endswith("s")


def _having(trait: str, people: Sequence[Person], scene: Scene) -> Test:
    weakest = min((person.health for person in people), default=1)
    special: dict[str, Test] = {
        "hurt": lambda person: person.health == weakest < 1,
        "near": lambda person: person.zone == scene.me.zone,
        "far": lambda person: person.zone != scene.me.zone,
    }
    return special.get(trait, lambda person: trait in (person.tier, person.pronoun, *person.states))
