"""The evidence that a deed refers to each person, prop and place. The rankers learn what it is worth."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile
from typing import TYPE_CHECKING

from ai.reader.clauses import Clause
from ai.reader.likeness import Card, Found, card, concepts_of, crossed, nearness, shared_words, words_in
from ai.reader.scene import Memory, Person, Scene, Thing
from ai.reader.sequence import Word, for_encoder
from ai.reader.tidy import telling
from ai.reader.tokens import Token
from ai.reader.words import book, group, table
from arena.engine.state.steps import HOSTILE, SOCIAL, Act

if TYPE_CHECKING:
    from ai.reader.encoder import Encoder

NOTHING = ""  # the candidate for a deed that refers to none
STRANGER = "?"  # for one that points at someone who is not here, or at any of several
MOST_WORDS = 24  # of a deed's other words, that are compared with each card


@dataclass(frozen=True)
class Reference:
    """A deed's words, and which of them point at its target."""

    act: Act
    effect: str | None
    words: Sequence[Word]
    span: range
    line: Sequence[Clause]
    scene: Scene
    memory: Memory
    encoder: Encoder | None

    @cached_property
    def mention(self) -> list[Token]:
        tokens = [self.words[at].token for at in self.span]
        return tokens[:-1] if len(tokens) > 1 and tokens[-1].text == "'s" else tokens

    @cached_property
    def rest(self) -> list[Token]:
        return [word.token for at, word in enumerate(self.words) if at and at not in self.span]

    @cached_property
    def parts(self) -> dict[str, list[Token]]:
        """The mention's owner, head and tail: "Grell's", "big dog" and "by the door"."""
        ends = (group("prepositions") - {"of"}) | {"who", "that", "which"}
        front = self.mention[:1] + list(takewhile(lambda token: token.text not in ends, self.mention[1:]))
        cut = max((at + 1 for at, token in enumerate(front[:-1]) if token.text == "'s"), default=0)
        return {"owner": front[:cut], "head": front[cut:], "tail": self.mention[len(front) :]}

    @cached_property
    def pronoun(self) -> str | None:
        head = self.parts["head"]
        return _pronoun(head[0]) if len(head) == 1 else None

    @cached_property
    def descriptors(self) -> list[str]:
        return list(_descriptors(self))

    @cached_property
    def form(self) -> str:
        if not self.mention:
            return "bare"
        if any(token.ids and token.is_a("@who", "@me") for token in self.parts["head"]):
            return "named"
        if telling(self.mention):
            return "described"
        return "pronoun" if self.pronoun else "you"


def for_people(reference: Reference) -> dict[str, Found]:
    scene, form = reference.scene, reference.form
    people = {person.id: person for person in (scene.me, *scene.people)}
    cards = {id: card(person) for id, person in people.items()}
    found: dict[str, Found] = {id: dict.fromkeys(_person(reference, p), 1) for id, p in people.items()}
    head = telling(reference.parts["head"])
    others = [*head[:-1], *telling(reference.parts["tail"])]
    fits = _merged(shared_words(head[-1:], cards, "noun"), shared_words(others, cards, "detail"))
    around = shared_words(telling(reference.rest)[:MOST_WORDS], cards, f"{form} around")
    found = _merged(found, fits, around)
    purposes = _purposes(reference)
    found[NOTHING] = dict.fromkeys(crossed([f"nothing {form}"], ["", *purposes]), 1)
    if reference.mention:
        found[STRANGER] = dict.fromkeys(_stranger(reference, fits), 1)
    if reference.encoder and form != "named":
        found = _merged(found, _by_subject(reference, reference.encoder, cards))
    if reference.encoder and form == "described":
        found = _merged(found, _by_meaning(reference, reference.encoder, people, cards))
    return found


def for_things(reference: Reference, things: Sequence[Thing]) -> dict[str, Found]:
    """For the scene's props, or for its places."""
    rest, purposes = reference.rest, _purposes(reference)
    cards = {thing.id: card(thing) for thing in things}
    words = [token for token in telling(rest) if not token.is_a("@who", "@me", "@mine")][:MOST_WORDS]
    cued = book("things", "props").meanings(rest)
    stems = [token.stem for token in words if not token.ids]
    found = {}
    for thing in things:
        facts = [*_naming(thing, rest), *crossed(thing.tags, [*purposes, *stems])]
        facts += [f"cued {tag}" for tag in thing.tags if tag in cued]
        facts += ["here"] * (reference.scene.me.zone in (thing.zone, thing.id))
        facts += [f"here {purpose}" for purpose in purposes if reference.scene.me.zone == thing.id]
        found[thing.id] = dict.fromkeys(facts, 1.0)
    nouns = [token for before, token in pairwise(rest) if before.text == "the"]
    found = _merged(found, shared_words(words, cards, "word"), shared_words(telling(nouns), cards, "noun"))
    if (encoder := reference.encoder) and cards:
        encoding = encoder.encode(for_encoder(reference.words, encoder.knows))
        rows = [at for at, word in enumerate(reference.words) if word.token in words]
        found = _merged(found, nearness(encoder, encoding.sentence, encoding.words[rows], cards))
    found[NOTHING] = dict.fromkeys(crossed(["nothing"], ["", *purposes, *(token.mask for token in rest)]), 1)
    return found


def _pronoun(word: Token) -> str | None:
    forms: dict[str, str] = table("people")["pronouns"]
    return next((key for key in forms if word.text in forms[key].split()), None)


def _purposes(reference: Reference) -> list[str]:
    act, effect = reference.act, reference.effect
    kind = "social" if act in SOCIAL else "hostile" if act in HOSTILE else "other"
    return [act, effect or "plain", "aiding" if effect == "aid" else kind]


def _traits(person: Person, scene: Scene) -> list[str]:
    side = "me" if person is scene.me else "neutral" if person.neutral else "ally" if person.friend else "foe"
    return [side, person.pronoun, person.tier, "many" if person.count > 1 else "one"]


def _person(reference: Reference, person: Person) -> Iterator[str]:
    scene, form, memory = reference.scene, reference.form, reference.memory
    traits = _traits(person, scene)
    yield from crossed(traits[:1], [*_purposes(reference), form])
    yield f"{form} {person.tier}"
    for part, tokens in reference.parts.items():
        if any(person.id in token.ids and token.is_a("@who", "@me") for token in tokens):
            yield f"named in {part}"
    head = reference.parts["head"]
    if len(head) > 1 and head[0].text in group("possessives"):  # "her keeper" is not her
        owner = _pronoun(head[0])
        yield from (f"owned {fact}" for fact in (owner == person.pronoun, *_elsewhere(reference, person)))
    yield from crossed(reference.descriptors, traits)
    if reference.pronoun:
        yield f"pronoun agrees {reference.pronoun == person.pronoun}"
    spots = {id for token in reference.mention if token.is_a("@place", "@prop") for id in token.ids}
    if spots:
        yield f"is there {person.zone in spots | {prop.zone for prop in scene.props if prop.id in spots}}"
    zone = next((card(place) for place in scene.places if place.id == person.zone), None)
    if zone and any(zone.match(token) in ("name", "akin name") for token in telling(reference.mention)):
        yield "place fits"
    if person.zone == scene.me.zone:
        yield from crossed(["beside"], [form, reference.act, *(token.stem for token in reference.mention)])
    vague = all(token.text in group("vague") for token in telling(reference.mention))
    if vague and person.id in (memory.last, memory.foe, memory.friend):
        yield f"{form} remembered"
    yield from (f"{form} {fact}" for fact in _elsewhere(reference, person))


def _descriptors(reference: Reference) -> Iterator[str]:
    """What the mention's words may say of a pronoun, a tier, a number or a side."""
    if reference.form == "named":
        return
    head = reference.parts["head"]
    yield from (token.stem for token in head)
    yield from (f"~{concept}" for concept in sorted(concepts_of(token.stem for token in head)))
    yield from (f"tail:{token.stem}" for token in reference.parts["tail"])
    for section in ("descriptions", "listeners"):
        yield from (f"is:{trait}" for trait in book("people", section).meanings(reference.mention))
    for noun in telling(head)[-1:]:
        yield f"plural:{noun.text.endswith(('s', 'men')) and noun.text != noun.stem}"
        yield f"-{noun.text[-3:]}"
    for token in reference.rest:
        if token.text in group("third_person"):
            yield f"{reference.form} with {token.text}"
    if reference.form in ("you", "bare"):
        yield from (f"told:{trait}" for trait in book("people", "listeners").meanings(reference.rest))


def _elsewhere(reference: Reference, person: Person) -> Iterator[str]:
    """How the rest of the line brings someone in."""
    start = reference.mention[0].start if reference.mention else reference.words[-1].token.end
    own = {word.token for word in reference.words}
    gear = {item.id for item in person.items}
    for clause in reference.line:
        for token in clause.tokens:
            if token.is_a("@theirs", "@lent") and gear.intersection(token.ids):
                yield f"gear {token in reference.mention}"
            if person.id in token.ids and token.is_a("@who") and token not in reference.mention:
                yield f"also {token.start < start} {token in own}"
                yield f"also {'address' if clause.is_address else clause.role}"


def _stranger(reference: Reference, fits: Mapping[str, Found]) -> Iterator[str]:
    form, memory = reference.form, reference.memory
    facts = ["", *_purposes(reference), *(token.stem for token in reference.parts["head"])]
    facts += [kind for token in reference.parts["head"] for kind in token.kinds[:2]]
    yield from crossed([f"stranger {form}"], facts)
    if form == "described":
        matched = [any(name.startswith(part) for found in fits.values() for name in found) for part in "nd"]
        called = any("noun name" in found or "noun akin name" in found for found in fits.values())
        yield f"stranger named {called}"
        yield f"stranger matched {matched} {min(len(telling(reference.mention)), 3)}"
    if reference.pronoun:
        agreeing = sum(p.pronoun == reference.pronoun and not p.friend for p in reference.scene.people)
        yield f"stranger agreeing {min(agreeing, 2)} {bool(memory.last or memory.foe)}"


def _by_subject(reference: Reference, encoder: Encoder, cards: Mapping[str, Card]) -> dict[str, Found]:
    """What is said shows whom it is said to: "Who cracked your cheek?" is for the doll."""
    sentence = encoder.encode(for_encoder(reference.words, encoder.knows)).sentence
    found = nearness(encoder, sentence, sentence[None], cards)
    return {id: {f"{reference.form} deed {name}": x for name, x in found[id].items()} for id in found}


def _by_meaning(
    reference: Reference, encoder: Encoder, people: Mapping[str, Person], cards: Mapping[str, Card]
) -> dict[str, Found]:
    mention = reference.mention
    encoding = encoder.encode(tuple(token.text for token in mention))
    rows = [at for at, token in enumerate(mention, 1) if telling([token])]
    found = nearness(encoder, encoding.sentence, encoding.words[rows], cards)
    kinds = table("people")["kinds"]
    near = {kind: float(encoder.encode(words_in(kinds[kind])).sentence @ encoding.sentence) for kind in kinds}
    mean = sum(near.values()) / len(near)
    for id, person in people.items():
        for trait in _traits(person, reference.scene):
            found[id] |= {f"{trait} like {kind}": 5 * (value - mean) for kind, value in near.items()}
    found[STRANGER] = {f"stranger like {kind}": 5 * (value - mean) for kind, value in near.items()}
    return found


def _naming(thing: Thing, tokens: Sequence[Token]) -> Iterator[str]:
    before, first = "", True
    for token in tokens:
        if thing.id in token.ids and token.is_a("@prop", "@place"):
            yield from ("named", f"named after {before}", f"named first {first}")
        first = first and not token.is_a("@prop")
        before = before if token.text in group("determiners") else token.stem


def _merged(*tables: Mapping[str, Found]) -> dict[str, Found]:
    merged: dict[str, Found] = {}
    for found in tables:
        for id, facts in found.items():
            merged[id] = merged.get(id, {}) | facts
    return merged
