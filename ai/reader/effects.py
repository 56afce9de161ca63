"""Reads what a deed is for: its effect, and which sort of that effect."""

from collections.abc import Sequence
from functools import lru_cache

from ai.reader.clauses import Clause, Role, tokens_of
from ai.reader.focus import Focus
from ai.reader.phrases import Phrasebook
from ai.reader.scene import Effect, Scene
from ai.reader.scorer import NO_EFFECT, Scorer
from ai.reader.words import book, phrasebook
from arena.engine.state.steps import Act

PLAIN_SAY = 0.6  # A verb that names its effect has this much of the say, so no retraining can overturn it.
WITHOUT_EFFECT = frozenset({Act.ASK, Act.NONE, Act.TALK, Act.REST, Act.SURRENDER, Act.FLEE, Act.ESCAPE})


def cued(clauses: Sequence[Clause], scene: Scene, scorer: Scorer) -> Effect | None:
    """An effect that the model was never trained on, if the deed has one of its cues."""
    untrained = tuple(effect for effect in scene.effects if not _is_trained(effect, scorer))
    found = _cues(untrained).meanings(tokens_of(clauses, Role.DEED, Role.SPEECH)) if untrained else []
    return next(iter(found), None)


def ranked(
    clauses: Sequence[Clause], act: Act, scene: Scene, scorer: Scorer
) -> list[tuple[str | None, float]]:
    """Each effect that the scene has, and None for plain harm, with its probability given the act."""
    if act in WITHOUT_EFFECT or not clauses:
        return [(None, 1.0)]
    if effect := cued(clauses, scene, scorer):
        return [(effect.id, 1.0)]
    if act is Act.STUNT and _topples_scenery(clauses):
        return [(None, 1.0)]
    offered = {effect.id for effect in scene.effects} or set(scorer.effects) - {NO_EFFECT}
    shares: dict[str | None, float] = {None: 0}
    for id, share in scorer.view(clauses, scene.fighting).shares("effect", act).items():
        key = id if id in offered else None
        shares[key] = shares.get(key, 0) + share
    if (plain := _plainly(clauses)) in offered:
        shares = {key: share * (1 - PLAIN_SAY) + PLAIN_SAY * (key == plain) for key, share in shares.items()}
    return sorted(shares.items(), key=lambda pair: -pair[1])


def sort_of(focus: Focus) -> str | None:
    """The likeliest sort, for an effect that has several."""
    effect = focus.effect
    if effect and (found := cued(focus.clauses, focus.scene, focus.scorer)):
        return found.sort
    senses = (act for clause in focus.clauses for verb in clause.verbs for act, _ in verb.meanings)
    gear = any(token.is_a("@gear", "@item") for token in focus.tokens)
    if effect == "demand" and Act.SURRENDER in senses and not gear:
        return "leave"  # "give up" asks for nothing to be given
    shares = focus.view.shares("sort") if effect else {}
    own = [label for label in shares if label.startswith(f"{effect}:")]
    return max(own, key=shares.__getitem__).partition(":")[2] if own else None


def _plainly(clauses: Sequence[Clause]) -> str | None:
    """The effect that a deed's own verb names, or that it is said to be for: "trip him", "to blind her"."""
    found: set[str] = set()
    for clause in clauses:
        tokens = clause.tokens
        for match in book("effects", "plain").find(tokens) if clause.role is Role.DEED else ():
            if match.start <= clause.head or tokens[match.start - 1].text == "to":
                found.update(match.meanings)
    return found.pop() if len(found) == 1 else None


def _topples_scenery(clauses: Sequence[Clause]) -> bool:
    """Whether what is toppled is a prop, and no foe: "topple the pillar onto him" is after harm."""
    things = [token for token in tokens_of(clauses, Role.DEED) if token.is_a("@prop", "@who", "@them")]
    leads = any(clause.lead and clause.tokens[clause.head].stem.startswith("toppl") for clause in clauses)
    return leads and bool(things) and things[0].is_a("@prop")


def _is_trained(effect: Effect, scorer: Scorer) -> bool:
    sorts = [label for label in scorer.labels["sort"] if label.startswith(f"{effect.id}:")]
    return effect.id in scorer.effects and (not sorts or f"{effect.id}:{effect.sort}" in sorts)


@lru_cache(maxsize=8)
def _cues(effects: tuple[Effect, ...]) -> Phrasebook[Effect]:
    return phrasebook((effect.cues.lower(), effect) for effect in effects)
