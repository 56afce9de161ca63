"""An effect in plain words: the line that asks for it, and what success would do."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from string import Formatter

from arena.engine.actions import wreckage
from arena.engine.actions.shoving import at_the_edge
from arena.engine.state.conditions import Seen
from arena.engine.state.effects import Effect
from arena.engine.state.fight import Fight
from arena.engine.state.stage import Prop
from arena.engine.state.steps import Step
from arena.narration import grammar

UNKNOWN = {
    "target": "someone",
    "them": "them",
    "other": "someone",
    "place": "somewhere",
    "edge": "",
    "sequel": "",
}
UNKNOWN |= dict.fromkeys(("prop", "item", "thing"), "something")


def of(step: Step, fight: Fight) -> Effect | None:
    """The sort that the step names, or else the effect's first."""
    sorts = [effect for effect in fight.stage.effects.values() if effect.id == step.effect]
    return min(sorts, key=lambda effect: effect.sort != step.sort, default=None)


def cues(effect: Effect) -> str:
    """The phrases that ask for it. Without any of its own, its `line` with a gap for each slot."""
    gapped = (re.sub(r"\{\w+\}(?:'s)?", "*", wording).strip("* ") for wording in effect.line)
    return effect.cues or ", ".join(gapped)


def is_secret(step: Step, fight: Fight) -> bool:
    """Whether it leaves something that the other side is not meant to see, such as a trap."""
    effect = of(step, fight)
    given = (
        [fight.stage.conditions.get(change.condition or "") for change in effect.changes] if effect else []
    )
    return any(condition and condition.seen is Seen.NEVER for condition in given)


def over_the_edge(step: Step, fight: Fight) -> bool:
    effect, target = of(step, fight), fight.fighters.get(step.target or "")
    pushes = effect is not None and effect.changes[0].do == "push"
    return pushes and target is not None and step.place == target.zone and at_the_edge(fight, target)


def of_breaking(prop: Prop, fight: Fight) -> str:
    """What else would come of it, if anything."""
    if task := wreckage.driven(fight, prop):
        return f"saves an action's work on {task.name}"
    spill = wreckage.spill(fight, prop)
    return f"leaves {fight.stage.zones[prop.zone].name} {spill.name}" if spill else ""


def worded(wordings: Iterable[str], words: Mapping[str, str]) -> str:
    """The first wording whose slots can all be filled, or else the last, with stand-ins."""
    wording = ""
    for wording in wordings:
        if all(name is None or name in words for _, name, _, _ in Formatter().parse(wording)):
            break
    return fill(wording, UNKNOWN | dict(words))


def fill(wording: str, words: Mapping[str, str]) -> str:
    """With "{target}'s" made a true possessive: "your", "the guards'"."""
    owner = {"owner": grammar.possessive(words.get("target", ""))}
    return wording.replace("{target}'s", "{owner}").format_map(owner | dict(words))
