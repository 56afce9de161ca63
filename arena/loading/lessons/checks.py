"""What can be wrong in a lesson: goals that nothing could meet, and names that lead nowhere."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import fields
from functools import cache
from typing import TYPE_CHECKING, Any

from arena.engine import rulesets
from arena.engine.attempts import Contested
from arena.engine.events import Event
from arena.engine.tasks import Throw
from arena.loading import files, rulebook
from arena.loading.problems import EVERY, Problem, Where, unknown
from arena.loading.scene_checks import ONLY_ZONE

if TYPE_CHECKING:
    from arena.loading.lessons.schema import CallSpec, DieSpec, LessonFile, Pattern, SceneSpec, StepSpec

PLACEHOLDER = re.compile(r"\{([\w.]+)\}")
ACTION, DEFENCE = "action", "defence"
OUTCOME = ("result", "attack", "defence", "margin")  # what a record holds in place of a contest's outcome
NOTICES = {"command": ("name",), "question": ("who",)}  # a goal may wait for these as for events
PEOPLE = ("who", "actor", "target")


def _kinds(base: type[Any]) -> Iterator[type[Any]]:
    for name in rulesets.names():
        rulesets.find(name)  # which brings in its own events and throws
    for kind in base.__subclasses__():
        yield kind
        yield from _kinds(kind)


def roll_name(throw: type[Throw], place: int) -> str:
    """A lesson's name for a roll: "action" and "defence" in a contest, else "damage" and so on."""
    name = re.sub(r"(?<!^)(?=[A-Z])", "-", throw.__name__).lower().removeprefix("roll-")
    return (DEFENCE if place else ACTION) if issubclass(throw, Contested) else name


@cache
def _rolls() -> list[str]:
    return sorted({roll_name(throw, place) for throw in _kinds(Throw) for place in (0, 1)})


@cache
def _keys() -> dict[str, set[str]]:
    """The keys of each event's record."""
    known = {name: {"event", *keys} for name, keys in NOTICES.items()}
    for kind in _kinds(Event):
        keys = known.setdefault(kind.name, {"event"})
        for field in fields(kind):
            keys.update(OUTCOME if "Outcome" in str(field.type) else (), [field.name])
    return known


def _listed(value: object) -> list[str]:
    return [str(each) for each in (value if isinstance(value, list | tuple) else [value])]


def _rule_ids(where: Where, ids: object) -> Iterator[Problem]:
    for rule in _listed(ids):
        if not rulebook.rule(rule):
            yield from unknown(where, rule, [known.id for known in rulebook.rules_of()], "a rule")


def _paths(where: Where, paths: list[str], pattern: Pattern) -> Iterator[Problem]:
    events = _listed(pattern.get("event", list(_keys())))
    if keys := sorted({key for event in events for key in _keys().get(event, ())}):
        what = f"a key of {' or '.join(events) if 'event' in pattern else 'any event'}"
        for path in paths:
            yield from unknown(where, path.partition(".")[0], keys, what)


def _pattern(where: Where, pattern: Pattern) -> Iterator[Problem]:
    if not pattern:
        yield Problem(where, 'this pattern is empty. Write { event = "attack" }, say.')
    for event in _listed(pattern.get("event", [])):
        yield from unknown((*where, "event"), event, sorted(_keys()), "an event")
    for key in pattern:
        yield from _paths((*where, key), [key], pattern)
    yield from _rule_ids((*where, "rules"), pattern.get("rules", []))


def die(spec: DieSpec) -> Iterator[Problem]:
    yield from unknown(("roll",), spec.roll, _rolls(), "a kind of roll")
    if sum(way is not None for way in (spec.faces, spec.score, spec.total, spec.margin)) != 1:
        yield Problem((), "staged dice need just one of faces, score, total and margin.")
    elif spec.margin is not None and spec.roll != ACTION:
        yield Problem(("margin",), "only an action has a margin. Write score or total.")


def call(spec: CallSpec) -> Iterator[Problem]:
    yield from _pattern(("on",), spec.on)
    yield from _rule_ids(("rule",), spec.rule)
    yield from _paths(("ask",), [spec.ask], spec.on)
    for key in ("text", "explain"):
        yield from _paths((key,), PLACEHOLDER.findall(getattr(spec, key)), spec.on)


def step(spec: StepSpec) -> Iterator[Problem]:
    yield from _rule_ids(("rules",), spec.rules)
    for at, pattern in enumerate(spec.goal):
        yield from _pattern(("goal", at), pattern)
    if spec.scene and spec.encounter:
        yield Problem(("encounter",), "a step has a scene or an encounter. Delete one.")
    elif spec.encounter:
        yield from unknown(("encounter",), spec.encounter, files.catalogue("encounters"), "an encounter")
    if spec.free:
        for key in ("goal", "dice", "moves", "answers"):
            if getattr(spec, key):
                yield Problem((key,), f"a free fight is unscripted. Delete {key}, or free.")
        if not spec.fresh:
            yield Problem(
                ("scene",), "a free fight needs its own scene or encounter. Name one.", at=("free",)
            )
    elif not spec.goal:
        yield Problem(("goal",), 'goal is missing. Write goal = { event = "attack" }, say, or free = true.')
    elif spec.task and not spec.model:
        yield Problem(("answers",), 'a task needs a model answer: answers = ["hit him"], say.')
    elif spec.answers and not spec.task:
        yield Problem(("task",), "task is missing. Say in a line what the learner is to do.")


def lesson(spec: LessonFile) -> Iterator[Problem]:
    yield from unknown(("rules",), spec.rules, rulesets.names(), "a ruleset")
    if not spec.steps:
        yield Problem(("steps", EVERY), "there are no steps. Add one under [[steps]].")
    elif not spec.steps[0].fresh:
        yield Problem(("steps", 0, "scene"), "the first step needs a scene. Name one of the [scenes].")
    scene = None
    for at, entry in enumerate(spec.steps):
        yield from unknown(("steps", at, "scene"), entry.scene, spec.scenes, "one of the [scenes]")
        scene = spec.scenes.get(entry.scene or "") if entry.fresh else scene
        if at and spec.steps[at - 1].free and not entry.fresh:
            yield Problem(
                ("steps", at, "scene"), "nobody knows how a free fight ends. Give this step a scene."
            )
        if scene:
            yield from (problem.under("steps", at) for problem in _names(entry, scene))


def _names(spec: StepSpec, scene: SceneSpec) -> Iterator[Problem]:
    cast = [member.id for member in scene.cast]
    people: list[tuple[Where, str | None]] = [(("ai", at), who) for at, who in enumerate(spec.ai)]
    people += [(("dice", at, "who"), staged.who) for at, staged in enumerate(spec.dice)]
    patterns: list[tuple[Where, Pattern]] = [(("goal", at), goal) for at, goal in enumerate(spec.goal)]
    patterns += [(("calls", at, "on"), asked.on) for at, asked in enumerate(spec.calls)]
    for where, pattern in patterns:
        people += [
            ((*where, k), who.removeprefix("!")) for k in PEOPLE for who in _listed(pattern.get(k, []))
        ]
    for at, move in enumerate(spec.moves):
        people += [(("moves", at, "who"), move.who), (("moves", at, "target"), move.target)]
        people += [(("moves", at, "others"), who) for who in move.others]
        yield from unknown(("moves", at, "prop"), move.prop, [prop.id for prop in scene.props], "a prop")
        zones = [zone.id for zone in scene.zones] or [ONLY_ZONE]
        yield from unknown(("moves", at, "place"), move.place, zones, "a zone")
    for where, who in people:
        yield from unknown(where, who, cast, "one of this scene's cast")
