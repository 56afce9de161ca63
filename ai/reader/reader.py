"""Joins the layers, and decides whether to act on a line or to ask about it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from ai.reader import habits, likeness, pretrained
from ai.reader.binding import HOLDABLE, Binder, Bound
from ai.reader.clauses import Frame, Role, split, tokens_of, unframed
from ai.reader.deeds import FREE, Deed, Judge
from ai.reader.grammar import times
from ai.reader.parse import marked
from ai.reader.reading import LONGEST_LINE, LineTooLong, Reading, Topic
from ai.reader.scene import Memory, Person, Scene
from ai.reader.scorer import Scorer, load
from ai.reader.tokens import Token, named
from ai.reader.words import group
from arena.engine.state.steps import HOSTILE, SOCIAL, Act, Step

ASK_BELOW = 0.5  # the probability that a step is right in its act, its effect and its target together
SURE_OF_EFFECT = 0.6
LEAST_FOR_ATTEMPT = 0.2
SURE_OF_ATTEMPT = 0.9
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
    clauses = split(habits.resolved(_tokens(text, scene, scorer, *memory.taught.items()), scene, memory))
    binder = Binder(text, clauses, scene, memory, Judge(scorer, scene))
    frames = {clause.frame for clause in clauses if clause.role is not Role.ASIDE}
    if Frame.ODDS in frames:
        return _question(binder)
    reading = _reading(binder, binder.judge.deeds(unframed(clauses)))
    idle = len(reading.steps) == 1 and reading.steps[0].act is Act.NONE and len(clauses) > 1
    if idle and [token.text for token in clauses[-1].tokens[:2]] == ["what", "is"]:  # "Whoa. What's a mob"
        return _question(replace(binder, line=clauses[-1:]))
    if Frame.ATTEMPT in frames:
        return _attempt(binder, reading)
    return _question(binder) if reading.topic is Topic.ODDS and len(reading.steps) == 1 else reading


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


def warm_up(scene: Scene | None = None) -> None:
    """Loads the weights and the word lists, so that the first line is read as fast as the rest.

    With a scene, it also encodes the descriptions of all that is in it.
    """
    read("I kick him, then hide", Scene(Person("me", "Me", friend=True, tier="hero"), ()))
    if scene and (encoder := pretrained.encoder()):
        likeness.encode_ahead(encoder, (scene.me, *scene.people, *scene.props, *scene.places))


def needs_confirming(steps: Sequence[Step], scene: Scene) -> bool:
    friends = {person.id for person in scene.people if person.friend}
    harmful = [step for step in steps if step.act in HOSTILE - SOCIAL and step.effect != "aid"]
    return any(friends.intersection(step.targets) for step in harmful)


def _reading(binder: Binder, deeds: Sequence[Deed]) -> Reading:
    bound: list[Bound] = []
    deeds, beyond = (
        deeds[:MOST_STEPS],
        tokens_of(clause for deed in deeds[MOST_STEPS:] for clause in deed.clauses),
    )
    for deed in deeds:
        entry = _weighed(binder, deed)
        if len(deeds) < MOST_STEPS and not bound:
            bound += map(Bound, binder.lead_up(deed, entry.step)[: MOST_STEPS - len(deeds)])
        repeatable = deed.exact and entry.step.act in HOSTILE and not entry.doubt
        room = max(MOST_STEPS - len(bound), 1)
        bound += [entry] * (min(times(deed.clauses), room) if repeatable else 1)
        if not entry.doubt:
            bound[-1:] = [
                replace(entry, step=s) for s in habits.each_thing(entry.step, deed.clauses, binder.scene)
            ]
        binder = replace(binder, memory=binder.memory.after([entry.step], binder.scene))
    steps = tuple(entry.step for entry in bound)
    doubted = min(range(len(bound)), key=lambda at: (bound[at].doubt != "act", not bound[at].doubt))
    # "Run for the gate" may only be a move, and it would end the fight.
    guessed_end = any(d.act in FINAL and (not d.exact or _runs_to_a_thing(d)) for d in deeds)
    return Reading(
        binder.text,
        steps,
        unsure=bound[doubted].doubt,
        options=bound[doubted].options,
        doubted=doubted,
        assumed=any(entry.assumed for entry in bound),
        confirm=guessed_end or needs_confirming(steps, binder.scene),
        missing=next((entry.missing for entry in bound if entry.missing), None),
        left=binder.text[beyond[0].start :].strip() if beyond else "",
        confidence=min(deed.confidence for deed in deeds),
    )


def _runs_to_a_thing(deed: Deed) -> bool:
    tokens = tokens_of(deed.clauses)
    return bool(named(tokens, "@prop")) and any(token.text in group("heading") for token in tokens)


def _weighed(binder: Binder, deed: Deed) -> Bound:
    """The likeliest step. If it costs an action and is too likely wrong, its weakest part is in doubt."""
    effects = binder.effects(deed, deed.act)
    bound = binder.bind_for(deed, deed.act, effects[0][0])
    act, target = deed.confidence, bound.aim.share
    effect = effects[0][1] if binder.scene.fighting and not deed.exact else 1
    if deed.act in FREE or (act * effect * target >= ASK_BELOW and effect >= SURE_OF_EFFECT):
        return bound
    if target and (act < ASK_BELOW or act < min(effect, target)):
        return _doubting_the_act(binder, deed)
    if target <= effect:
        return bound.doubting_the_target()
    likely = [
        other for at, (other, share) in enumerate(effects) if at < FEWEST_OPTIONS or share >= LEAST_FOR_OPTION
    ]
    options = tuple(binder.bind_for(deed, deed.act, other).step for other in likely[:MOST_OPTIONS])
    return replace(bound, doubt="act", options=options)


def _doubting_the_act(binder: Binder, deed: Deed) -> Bound:
    befriended = any(token.is_a("@ally") for token in tokens_of(deed.clauses))
    unfit = FREE if befriended or deed.act is Act.ORDER else FREE | {Act.ORDER}
    fit = [(act, share) for act, share in deed.ranking if act not in unfit][:MOST_OPTIONS]
    acts = [act for at, (act, share) in enumerate(fit) if at < FEWEST_OPTIONS or share >= LEAST_FOR_OPTION]
    bound = [binder.bind(deed, act) for act in acts]
    return replace(bound[0], doubt="act", options=tuple(entry.step for entry in bound))


def _attempt(binder: Binder, reading: Reading) -> Reading:
    """ "Could I trip him?" is a deed that waits for a yes, but "can I win?" is only a question."""
    view, act = binder.judge.scorer.view(binder.line, binder.scene.fighting), reading.steps[-1].act
    odds, acts = view.shares("topic")[Topic.ODDS], view.shares("act")
    if not binder.line[0].frame and acts[Act.ASK] < sum(acts[spoken] for spoken in SOCIAL | {Act.TALK}):
        return _reading(binder, binder.judge.deeds(binder.line))  # "Who signed this? May I see it?"
    if act in (Act.ASK, Act.NONE) or (odds < LEAST_FOR_ATTEMPT and reading.confidence < SURE_OF_ATTEMPT):
        return _question(binder)
    return replace(reading, tentative=act is not Act.TALK)


def _question(binder: Binder) -> Reading:
    """The whole line as a question to the game. One about the odds holds the deed that it asks about."""
    step = binder.bind(Deed(tuple(binder.line), ((Act.ASK, 1.0),)), Act.ASK).step
    if step.topic == Topic.ODDS:
        deed = binder.judge.deed(unframed(binder.line), HOLDABLE)
        if deed.confidence >= LEAST_FOR_OPTION or deed.verb(deed.act):
            inner = binder.bind(deed, deed.act).step
            target = step.target or inner.target
            step = replace(step, target=target, prop=step.prop or inner.prop, order=inner)
    return Reading(binder.text, (step,))
