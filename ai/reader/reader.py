"""Joins the layers, and decides whether to act on a line or to ask about it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from ai.reader.binding import HOLDABLE, Binder, Bound
from ai.reader.clauses import Frame, Role, split, tokens_of
from ai.reader.deeds import FREE, Deed, Judge
from ai.reader.grammar import times
from ai.reader.parse import marked
from ai.reader.questions import topic
from ai.reader.reading import LONGEST_LINE, LineTooLong, Reading, Topic
from ai.reader.scene import Memory, Person, Scene
from ai.reader.scorer import Scorer, load
from ai.reader.tokens import Token
from arena.engine.state.steps import HOSTILE, Act, Step, Wording

ASK_BELOW = 0.6
FEWEST_OPTIONS = 2
MOST_OPTIONS = 3
LEAST_FOR_OPTION = 0.04
MOST_STEPS = 3
FINAL = frozenset({Act.FLEE, Act.SURRENDER})
NO_MEMORY = Memory()


@dataclass(frozen=True, slots=True)
class Mention:
    start: int
    end: int
    kind: str  # me, foe, ally, prop, place, item or power
    id: str


def read(text: str, scene: Scene, memory: Memory = NO_MEMORY, scorer: Scorer | None = None) -> Reading:
    """What a typed line means in this scene. Any text within the limit gives a reading."""
    if len(text) > LONGEST_LINE:
        raise LineTooLong(len(text))
    scorer = scorer or load()
    clauses = split(_tokens(text, scene, scorer, *memory.taught.items()))
    judge = Judge(scorer, scene)
    binder = Binder(text, clauses, scene, memory, judge)
    deeds = judge.deeds(clauses)
    frames = {clause.frame for clause in clauses if clause.role is not Role.ASIDE}
    if Frame.ODDS in frames:
        return _odds(binder, deeds[0])
    reading = _reading(binder, deeds)
    if reading.steps[-1].act is Act.ASK:
        return replace(reading, topic=topic(clauses, reading.steps[-1]))
    return replace(reading, tentative=Frame.ATTEMPT in frames and reading.steps[-1].act is not Act.NONE)


def mentions(text: str, scene: Scene) -> list[Mention]:
    """Where the line names something in the scene."""
    kinds = ("me", "foe", "ally", "prop", "place", "item", "power")
    return [
        Mention(token.start, token.end, next(kind for kind in kinds if token.is_a(f"@{kind}")), token.ids[0])
        for token in _tokens(text[:LONGEST_LINE], scene, load())
        if token.ids
    ]


@lru_cache(maxsize=2)  # a key's preview and its highlighting start from the same tokens
def _tokens(text: str, scene: Scene, scorer: Scorer, *taught: tuple[str, str]) -> tuple[Token, ...]:
    return tuple(marked(text, scene, scorer.known, dict(taught)))


def warm_up() -> None:
    """Loads the weights and the word lists, so that the first line is read as fast as the rest."""
    read("I kick him, then hide", Scene(Person("me", "Me", friend=True, tier="hero"), ()))


def needs_confirming(steps: Sequence[Step], scene: Scene) -> bool:
    friends = {person.id for person in scene.people if person.friend}
    return any(step.act in HOSTILE and friends.intersection(step.targets) for step in steps)


def _reading(binder: Binder, deeds: Sequence[Deed]) -> Reading:
    bound: list[Bound] = []
    for deed in deeds:
        entry = _doubting_the_act(binder, deed) or binder.bind(deed, deed.act)
        if len(deeds) < MOST_STEPS and not bound:
            bound += map(Bound, binder.lead_up(deed, entry.step)[: MOST_STEPS - len(deeds)])
        repeatable = deed.exact and entry.step.act in HOSTILE and not entry.doubt
        bound += [entry] * (times(deed.clauses) if repeatable else 1)
        if entry.step.act in HOSTILE:
            binder = replace(binder, memory=replace(binder.memory, foe=entry.step.target))
    del bound[MOST_STEPS:]
    steps = tuple(entry.step for entry in bound)
    doubted = min(range(len(bound)), key=lambda at: (bound[at].doubt != "act", not bound[at].doubt))
    guessed_end = any(deed.act in FINAL and not deed.exact for deed in deeds)
    return Reading(
        binder.text,
        steps,
        unsure=bound[doubted].doubt,
        options=bound[doubted].options,
        doubted=doubted,
        assumed=any(entry.assumed for entry in bound),
        confirm=guessed_end or needs_confirming(steps, binder.scene),
        missing=next((entry.missing for entry in bound if entry.missing), None),
        confidence=min(deed.confidence for deed in deeds),
    )


def _doubting_the_act(binder: Binder, deed: Deed) -> Bound | None:
    if deed.confidence >= ASK_BELOW or deed.act in FREE:
        return None
    befriended = any(token.is_a("@ally") for token in tokens_of(deed.clauses))
    unfit = FREE if befriended or deed.act is Act.ORDER else FREE | {Act.ORDER}
    fit = [(act, share) for act, share in deed.ranking if act not in unfit][:MOST_OPTIONS]
    acts = [act for at, (act, share) in enumerate(fit) if at < FEWEST_OPTIONS or share >= LEAST_FOR_OPTION]
    bound = [binder.bind(deed, act) for act in acts]
    return replace(bound[0], doubt="act", options=tuple(entry.step for entry in bound))


def _odds(binder: Binder, asked: Deed) -> Reading:
    deed = binder.judge.deed(asked.clauses, HOLDABLE)
    plausible = deed.confidence >= LEAST_FOR_OPTION or deed.verb(deed.act)
    inner = binder.bind(deed, deed.act).step if plausible else None
    step = replace(inner or Step(Act.ASK), act=Act.ASK, how=(), order=inner, words=Wording(binder.text))
    return Reading(binder.text, (step,), topic=Topic.ODDS, confidence=deed.confidence)
