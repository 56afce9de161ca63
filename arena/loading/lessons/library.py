"""Finding lessons: one by its name, or a ruleset's whole course."""

import re

from arena.loading import files
from arena.loading.lessons.schema import LessonFile, SceneSpec
from arena.loading.parsing import Warn, parse
from arena.loading.schema import EncounterFile

FOLDER = "lessons"
FIRST = "first"


def load(name: str, warn: Warn | None = None) -> tuple[str, LessonFile]:
    """A lesson's id and content, from its id or its path."""
    path = files.find(FOLDER, name)
    return path.stem, self_contained(parse(LessonFile, path, warn))


def self_contained(lesson: LessonFile) -> LessonFile:
    """Each encounter that a step names becomes one of the lesson's scenes, so a save needs no other file."""
    scenes, steps = dict(lesson.scenes), list(lesson.steps)
    for at, step in enumerate(steps):
        if step.encounter:
            spec = parse(EncounterFile, files.find("encounters", step.encounter))
            key = f"encounter-of-step-{at + 1}"
            scenes[key] = SceneSpec.like(spec, rules=lesson.rules)
            steps[at] = step.replace(scene=key, encounter=None)
    return lesson.replace(scenes=scenes, steps=tuple(steps))


def course(system: str) -> list[str]:
    """The ids of a ruleset's lessons: those named `RULESET-...`, in the order of their numbers."""
    names = [name for name in files.catalogue(FOLDER) if name.startswith(f"{system}-")]
    return sorted(names, key=lambda name: re.sub(r"\d+", lambda number: number[0].zfill(9), name))
