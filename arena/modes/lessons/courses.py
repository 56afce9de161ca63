"""Where the learner stands in each course, and what to offer next."""

from __future__ import annotations

from arena import rulesets
from arena.loading import files, rulebook
from arena.loading.lessons import library
from arena.narration.lines import Kind, Line
from arena.session.coach import progress
from arena.session.reply import Output
from arena.storage.profile import Profile

DRILL = "A quick drill on the rules that you miss most"


def title(name: str) -> str:
    return files.title(files.find(library.FOLDER, name))


def due(profile: Profile, system: str) -> str | None:
    """The first lesson never finished, or else the first in which something was skipped."""
    known, course = progress.load(profile), library.course(system)
    unpassed = [name for name in course if not known.passed(name)]
    return min(unpassed, key=lambda name: name in known.lessons, default=None)


def contents(system: str) -> dict[str, str]:
    return {name: f"Again: {title(name)}" for name in library.course(system)}


def offers(profile: Profile, after: str | None = None) -> dict[str, str]:
    """Lessons by id, the likeliest first: the sequel of the one just taken, or a course that is under way."""
    known, found = progress.load(profile), {}
    if not (after or known.lessons):
        found[library.FIRST] = f"{title(library.FIRST)}: five minutes, for a newcomer"
    courses = {system: library.course(system) for system in rulesets.names()}
    for system in sorted(
        courses, key=lambda s: (after not in courses[s], known.lessons.keys().isdisjoint(courses[s]))
    ):
        course = courses[system]
        sequel = course[course.index(after) + 1 :] if after in course else []
        if name := sequel[0] if sequel else due(profile, system):
            place = f"lesson {course.index(name) + 1} of {len(course)}"
            found[name] = f"{rulebook.book(system).title}, {place} · {title(name)}"
    return found


def report(profile: Profile) -> list[Output]:
    known = progress.load(profile)
    output: list[Output] = [Line(Kind.HEADING, "Your progress")]
    if known.trouble:
        output.append(Line(Kind.WARNING, known.trouble))
    for system in rulebook.systems():
        book, course = rulebook.book(system), library.course(system)
        passed = sum(map(known.passed, course))
        heading = f"{book.title} ({system}): {passed} of {len(course)} lessons passed"
        output += [
            {
                "event": "progress",
                "system": system,
                "lessons": {name: known.lessons.get(name) for name in course},
                "marks": {rule: known.mark(rule) for rule in book.rules},
            },
            Line(Kind.INFO, f"{book.title}, in every ruleset" if system == rulebook.SHARED else heading),
            Line(Kind.READING, f"rules: {progress.summary(system, known)}"),
        ]
    return output
