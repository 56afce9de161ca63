"""Works out whom a deed is aimed at. A line that points at someone finds them or asks; only a line that
points at nobody falls back on the obvious foe.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile, takewhile

from ai.reader.clauses import Clause, Role, tokens_of
from ai.reader.evidence import NOTHING, STRANGER, for_people
from ai.reader.focus import Focus
from ai.reader.likeness import card, concepts_of
from ai.reader.scene import Person
from ai.reader.tidy import telling
from ai.reader.tokens import Token, named
from ai.reader.words import book, group, lexicon, table
from arena.engine.state.steps import HOSTILE, SOCIAL, Act

RIVAL = 0.3  # Anyone with this share is offered ahead of the obvious foes.
LIKELY = 0.4  # This will do where the target matters little, or the step is free.
HELPFUL = frozenset({Act.PROTECT, Act.ORDER, Act.HEAL})
TIERS = ("legend", "boss", "hero", "lieutenant", "elite", "mob", "minion")  # most threatening first


@dataclass(frozen=True, slots=True)
class Aim:
    """Whom a deed is aimed at. Where `share` is under 1, `ids` is a guess among the `rivals`."""

    ids: tuple[str, ...] = ()
    rivals: tuple[str, ...] = ()
    assumed: bool = False
    share: float = 1.0


def aim(focus: Focus) -> Aim:
    if focus.act is Act.NONE:
        return Aim()
    if focus.act in HELPFUL or focus.effect == "aid":
        return _friend(focus)
    if focus.act in HOSTILE and focus.effect != "boost":
        return _foe(focus)
    who = mentioned(focus)
    return Aim((who,) if who else ())


def mentioned(focus: Focus) -> str | None:
    """Whoever the line points to, for a deed that needs nobody."""
    people = focus.scene.people
    words = [token.text for token in focus.tokens]
    if focus.act is Act.ASK and words[:3] in (["what", "is", "a"], ["what", "is", "an"]):
        return None  # "What is a mob?" asks about the term.
    if picked := _picked(focus, people):
        return _by_threat(picked, focus)[0]
    if named(focus.objects, "@prop", "@item") and not focus.reference.mention:
        return next((token.ids[0] for token in named(focus.tokens, "@who")), None)
    shares = _shares(focus, [person.id for person in people])
    best = max(shares, key=shares.__getitem__)
    if best not in (NOTHING, STRANGER) and shares[best] >= LIKELY:
        return best
    found = named([*focus.objects, *focus.tokens], "@who")
    return found[0].ids[0] if found and focus.act in (Act.MOVE, Act.USE, Act.ASK, Act.TALK) else None


def _foe(focus: Focus) -> Aim:
    """The target of a hostile deed. It is a friend only where the line plainly says so."""
    scene = focus.scene
    foes = [person for person in scene.people if not person.friend]
    standing = [person for person in foes if not person.down]
    if listed := _listed(focus, standing):
        return Aim(listed)
    if friend := _friend_named(focus):
        return Aim((friend,))
    if called := _called(focus):
        sharing = [person for person in foes if person.id in called]
        if len(sharing := [person for person in sharing if not person.down] or sharing) == 1:
            return Aim((sharing[0].id,))
    if picked := _picked(focus, standing):
        return _one_of(_by_threat(picked, focus), focus)
    company = [p for p in scene.people if p.neutral or (p.friend and not scene.fighting)]
    candidates = [*standing, *(company if focus.act in SOCIAL else ())]
    shares = _shares(focus, [person.id for person in candidates])
    obvious = _by_threat(standing, focus)
    unaimed = focus.act in SOCIAL and not (focus.reference.mention or focus.clauses[0].lead)
    to_all = unaimed and shares[NOTHING] == max(shares.values())
    if shares[NOTHING] < 1 - LIKELY and not to_all:
        decided = _decided(shares, obvious)
        return replace(decided, share=0) if decided.ids and _is_strange(focus, decided.ids[0]) else decided
    if owner := _owner(focus, standing):
        return Aim((owner,))
    if focus.effect in ("alter", "trap") or (focus.effect == "break" and named(focus.tokens, "@prop")):
        return Aim()
    narrated = any(token.is_a("@me") for token in tokens_of(focus.line))  # Then a pronoun may be the hero.
    pronoun = pronoun_in(focus.objects) or (None if narrated else pronoun_in(focus.tokens))
    if agreeing := [person for person in standing if person.pronoun == pronoun]:
        return _one_of(_by_threat(agreeing, focus), focus)
    share = 1.0 if to_all or not obvious else shares[NOTHING] + shares[obvious[0]]
    return Aim(obvious[:1], obvious, True, share) if obvious else Aim()


def _is_strange(focus: Focus, guess: str) -> bool:
    """Whether the mention says nothing of anyone here, and yet singles someone out."""
    mention, people = focus.reference.mention, focus.scene.people
    if focus.reference.form != "described" or any(card(p).match(t) for p in people for t in telling(mention)):
        return False
    if mention[0].text == "you":  # "you in the green hat"
        return bool(focus.reference.parts["tail"])
    if mention[-1].text == "one":
        return any(person.id == guess and person.count > 1 for person in people)
    return len(mention) == 1 and not mention[0].is_a("@foe") and not concepts_of([mention[0].stem])


def _owner(focus: Focus, people: Sequence[Person]) -> str | None:
    """The only foe who is named at all, or the only one who carries what is named."""
    spoken = named(focus.tokens, "@foe")
    gear = {id for token in named(focus.objects, "@theirs") if not token.is_a("@mine") for id in token.ids}
    ids = {id for token in spoken for id in token.ids}
    found = [p.id for p in people if p.id in ids] or [p.id for p in people if gear & {i.id for i in p.items}]
    return found[0] if len(found) == 1 else None


def _friend(focus: Focus) -> Aim:
    """Whom a helpful deed is for. Healing is for oneself unless the line points to another."""
    scene, healing = focus.scene, focus.act is Act.HEAL
    friends = [person for person in scene.people if person.friend]
    addressed = named(tokens_of(clause for clause in focus.clauses if clause.is_address), "@ally")
    if addressed and len(addressed[0].ids) == 1 and focus.act is not Act.PROTECT:
        return Aim(addressed[0].ids)
    reflexive = {token.text for token in focus.objects} & group("reflexive")
    own = "myself" in book("cues", "means").meanings(focus.objects) and not named(focus.tokens, "@ally")
    if healing and (reflexive or own) and not named(focus.objects, "@who"):
        return Aim((scene.me.id,))
    if healing and (foe := named(focus.objects[:2], "@foe")):
        return Aim(foe[0].ids[:1])
    shares = _shares(focus, [person.id for person in friends])
    party = tuple(person.id for person in friends if not person.neutral)
    if shares[NOTHING] < 1 - LIKELY:
        return _decided(shares, party)
    if healing:
        return Aim((_patient(focus, friends).id,))
    if focus.memory.friend in party:
        return Aim((focus.memory.friend,), assumed=len(party) > 1)
    return Aim(party[:1], party, share=float(len(party) < 2))


def _shares(focus: Focus, ids: Collection[str]) -> dict[str, float]:
    """The probability of each of these people, of nobody, and of anybody else."""
    shares: dict[str, float] = dict.fromkeys([NOTHING, STRANGER, *ids], 0)
    gone = {person.id for person in focus.scene.people if person.down and person.id not in ids}
    for reference, weight in focus.references:
        found = {id: facts for id, facts in for_people(reference).items() if id not in gone}
        if reference.form in ("pronoun", "you"):  # These point at whoever can be meant, if anyone can.
            found = {id: facts for id, facts in found.items() if id in shares}
        for id, share in focus.scorer.rank("person", found).items():
            shares[NOTHING if id == focus.scene.me.id else id if id in shares else STRANGER] += weight * share
    return shares


def _decided(shares: Mapping[str, float], offered: Sequence[str]) -> Aim:
    """The likeliest person, and whom to offer should the game ask."""
    people = sorted((id for id in shares if id not in (NOTHING, STRANGER)), key=lambda id: -shares[id])
    rivals = tuple(dict.fromkeys([*(id for id in people if shares[id] >= RIVAL), *offered]))
    return Aim(rivals[:1], rivals, share=shares[rivals[0]] / (1 - shares[NOTHING])) if rivals else Aim()


def _one_of(ranked: tuple[str, ...], focus: Focus) -> Aim:
    """Of several who fit equally, the last one aimed at, or else a question."""
    return Aim(ranked[:1], ranked, share=float(len(ranked) == 1 or ranked[0] == focus.memory.foe))


def _listed(focus: Focus, standing: Sequence[Person]) -> tuple[str, ...]:
    """Several targets: "Murt and the gull", or "everyone except the admiral"."""
    if "all" in book("people", "quantities").meanings(focus.objects):
        spared = _excepted(focus)
        crowd = any(token.text == "them" for token in focus.objects) and any(p.count > 1 for p in standing)
        if spared or not (crowd or named(focus.objects, "@foe")):
            return _by_threat([person for person in standing if person.id not in spared], focus)
    aimed = list(takewhile(lambda token: token.text != "with", focus.objects))
    if "both" in book("people", "quantities").meanings(aimed):
        for token in named(focus.objects, "@foe")[:1]:
            if len(sharing := [person.id for person in standing if person.id in token.ids]) > 1:
                return tuple(sharing)
        if len(standing) == 2 and not named(focus.objects, "@foe"):
            return _by_threat(standing, focus)
    words = [token for token in focus.objects if token.text not in group("determiners") | {"at", "both"}]
    words = list(dropwhile(lambda token: not named([token], "@foe"), words))
    listed = [token.ids[0] for token in words[:1]]
    for joint, token in zip(words[1::2], words[2::2], strict=False):
        if not (listed and joint.text == "and" and named([token], "@foe")):
            break
        listed.append(token.ids[0])
    return tuple(dict.fromkeys(listed)) if len(listed) > 1 else ()


def _excepted(focus: Focus) -> set[str]:
    """Whoever follows "except", or stands in a clause of their own after "but"."""
    spared: set[str] = set()
    for at, clause in enumerate(focus.line):
        found = book("people", "quantities").find(clause.tokens)
        ends = [m.end for m in found if "except" in m.meanings or m.phrase.endswith(("but", "except"))]
        if ends or (at and clause.joint in ("but", ",") and not clause.lead) or clause.role is Role.DENIED:
            words = clause.tokens[min(ends, default=0) :]
            spared.update(id for token in named(words, "@foe") for id in token.ids)
            if words and not named(words, "@who"):
                spared.update(_described(words, focus))
    return spared


def _described(tokens: Sequence[Token], focus: Focus) -> list[str]:
    span = [at for at, word in enumerate(focus.view.words) if word.token in tokens]
    shares = (
        focus.scorer.rank("person", for_people(focus.referring(range(span[0], span[-1] + 1)))) if span else {}
    )
    return [id for id, share in shares.items() if share >= LIKELY and id not in (NOTHING, STRANGER)]


def _picked(focus: Focus, people: Sequence[Person]) -> list[Person]:
    """Those picked out by how things stand just now: "the hurt one", "whoever is nearest", "someone else"."""
    if named(focus.reference.mention, "@who"):
        return []
    words = focus.reference.mention or focus.objects
    fitting, narrowed = [person for person in people if not person.down], False
    for state in [
        *book("people", "states").meanings(words),
        *book("people", "others").meanings(focus.objects),
    ]:
        if found := list(filter(_being(state, fitting, focus), fitting)):
            fitting, narrowed = found, True
            if state in ("near", "else"):
                shares = _shares(focus, [person.id for person in fitting])
                best = max(_by_threat(fitting, focus), key=lambda id: shares[id] >= LIKELY)
                fitting = [person for person in fitting if person.id == best]
    if found := _by_rank_or_place(words, fitting, focus):
        return found
    return fitting if narrowed else []


def _by_rank_or_place(words: Sequence[Token], people: Sequence[Person], focus: Focus) -> list[Person]:
    """Whoever alone is "the boss", "the minion" or "the one on the stairs", where the words say no more."""
    for match in book("people", "outright").find(words):
        if {words[at] for at in match.places}.issuperset(telling(words)):
            spots = words[match.end - 1].ids
            zones = {*spots, *(prop.zone for prop in focus.scene.props if prop.id in spots)}
            found = [p for p in people if not p.friend and (p.tier in match.meanings or p.zone in zones)]
            return found if len(found) == 1 else []
    return []


def _being(state: str, people: Sequence[Person], focus: Focus) -> Callable[[Person], bool]:
    weakest = min((person.health for person in people), default=1)
    here = focus.scene.me.zone
    special: dict[str, Callable[[Person], bool]] = {
        "hurt": lambda person: person.health == weakest < 1,
        "near": lambda person: person.zone == here and not person.friend,
        "else": lambda person: focus.memory.foe not in (None, person.id) and not person.friend,
    }
    return special.get(state, lambda person: state in person.states)


def _called(focus: Focus) -> tuple[str, ...]:
    """Whom a name means where no model need be asked: "stab Grell", or "Grell, you fool"."""
    addressed = named(tokens_of(clause for clause in focus.clauses if clause.is_address), "@foe")
    addressed = addressed or _called_last(focus.clauses)
    if focus.act in SOCIAL and len(addressed) == 1:
        return addressed[0].ids
    words = [token for token in focus.objects if token.text not in group("articles") | {"at"}]
    head = named(focus.reference.parts["head"], "@foe")
    plain = named(words[:1], "@foe") and focus.has_verb and not any(t.text == "'s" for t in words[1:2])
    spoken = any(token.text in group("second_person") for token in focus.tokens)
    if plain and not spoken and not any(word.is_a("@foe", "@body") for word in words[1:2]):
        return words[0].ids
    if focus.has_verb and not spoken and words and words[0].text in ("him", "her") and focus.act in SOCIAL:
        foes = [person for person in focus.scene.people if not (person.friend or person.down)]
        return tuple(person.id for person in foes if person.pronoun == pronoun_in(words[:1]))
    return head[-1].ids if head and head[-1] == focus.reference.mention[-1] else ()


def _called_last(clauses: Sequence[Clause]) -> list[Token]:
    """A name that ends what is said, with no comma before it: "you are finished Grell"."""
    *said, last = tokens_of(clauses)
    governing = group("determiners") | group("prepositions") | group("fillers") | group("joints") | {"than"}
    is_object = not said or said[-1].text in governing or lexicon().has_word(said[-1].stem)
    spoken = any(token.text in group("second_person") for token in said)
    return named([last], "@foe") if spoken and not is_object else []


def _friend_named(focus: Focus) -> str | None:
    """A friend whose name is the verb's own object, or a neutral who is called by name."""
    neutrals = {person.id for person in focus.scene.people if person.neutral}
    addressed = tokens_of(clause for clause in focus.clauses if clause.is_address)
    for token in named([*addressed, *focus.reference.parts["head"]], "@ally"):
        if token.ids[0] in neutrals:
            return token.ids[0]
    if focus.act in SOCIAL or named(focus.objects, "@foe"):
        return None
    objects = [token for token in focus.objects if token.text not in group("determiners") | {"at"}]
    plain = named(objects[:1], "@ally") and not any(token.text == "'s" for token in objects[1:2])
    return objects[0].ids[0] if plain else None


def _patient(focus: Focus, friends: Sequence[Person]) -> Person:
    """Who is healed when nobody is named: the owner of "his wounds", or a friend in far greater need."""
    me, words = focus.scene.me, {token.text for token in focus.tokens}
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


def pronoun_in(tokens: Sequence[Token]) -> str | None:
    """The pronoun of whoever these words point to. "It" is too often a thing to count."""
    forms = table("people")["pronouns"]
    pairs = zip(tokens, [*tokens[1:], *tokens[-1:]], strict=True)
    words = [word.text for word, after in pairs if word.text != "it" and not after.is_a("@mine")]
    return next((key for word in words for key in forms if word in forms[key].split()), None)


def _by_threat(people: Sequence[Person], focus: Focus) -> tuple[str, ...]:
    def rank(person: Person) -> tuple[bool, bool, bool, int]:
        tier = TIERS.index(person.tier) if person.tier in TIERS else len(TIERS)
        far = person.zone != focus.scene.me.zone
        return "hidden" in person.states, person.id != focus.memory.foe, far, tier

    return tuple(person.id for person in sorted(people, key=rank))
