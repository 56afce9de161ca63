"""A file to a model: every problem at once, each with its line. Any kind of content can use it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

import content
from arena.loading import extras, files
from arena.loading.line_numbers import Lines
from arena.loading.model import FORMAT, Model
from arena.loading.problems import EVERY, ContentError, Message, Problem, Where
from arena.loading.schema import EncounterFile
from arena.loading.spelling import as_key, quoted
from arena.loading.type_errors import salvage

Spec = TypeVar("Spec", bound=Model)
Warn = Callable[[str], object]

MOST_MESSAGES = 200


def parse(model: type[Spec], path: Path, warn: Warn | None = None) -> Spec:
    """The file's content, or a `ContentError` with all that is wrong. Warnings go to `warn`, one a call."""
    spec, messages = examine(model, path, thorough=not path.is_relative_to(content.ROOT))
    if spec is None:
        raise ContentError(*messages)
    if warn:
        for message in messages:
            warn(str(message))
    return spec


def examine(
    model: type[Spec],
    path: Path,
    *,
    thorough: bool = True,
    trial: Callable[[Spec], Iterable[Problem]] | None = None,
) -> tuple[Spec | None, list[Message]]:
    """The file's content unless it has errors, and its errors and warnings in the order of their lines.

    `trial` is a last check from a higher layer, for content that has no errors otherwise.
    """
    try:
        source = files.source(path)
    except ContentError as error:
        return None, list(error.messages)
    takes_extras = model is EncounterFile or not (
        model is extras.ExtrasFile or path.is_relative_to(content.ROOT)
    )
    own, left_out = _extras(path) if takes_extras else (None, [])
    spec, problems = _judge(model, source.table, thorough, own)
    if spec and trial and all(problem.warning for problem in problems):
        problems += trial(spec)
    messages = [*source.warnings, *left_out]
    if problems:
        lines = Lines(source.text)
        problems.sort(key=lambda problem: problem.warning)  # so that an error is never the one cut off
        shown = problems[:MOST_MESSAGES]
        messages += dict.fromkeys(Message(path, lines.of(p.at or p.where), p.text, p.warning) for p in shown)
        messages.sort(key=lambda message: message.line or 0)
    if len(problems) >= MOST_MESSAGES:
        messages.append(Message(path, None, "there may be more. Mend these, and check again.", warning=True))
    return spec if all(message.warning for message in messages) else None, messages


def restore(model: type[Spec], table: files.Table) -> Spec | Problem:
    """Content that comes from somewhere other than its own file, such as a save, or else its first error."""
    try:
        spec = model.from_table(table)
    except ValidationError as failure:
        fault = failure.errors()[0]
        return Problem(fault["loc"], fault["msg"])
    return next((problem for problem in _checks(spec, (), thorough=False) if not problem.warning), spec)


def _extras(user: Path) -> tuple[extras.ExtrasFile | None, list[Message]]:
    """The author's extras, and a warning for each file of them that has errors."""
    found = {path: examine(extras.ExtrasFile, path)[0] for path in files.within(files.home() / extras.FOLDER)}
    text = "has errors, so it is left out. Run `arena check` on it."
    warnings = [
        Message(user, None, f"{path} {text}", warning=True) for path, spec in found.items() if not spec
    ]
    return extras.together(filter(None, found.values())) if found else None, warnings


def _judge(
    model: type[Spec], table: files.Table, thorough: bool, own: extras.ExtrasFile | None
) -> tuple[Spec | None, list[Problem]]:
    version = next((value for key, value in table.items() if as_key(key) == "format"), None)
    if isinstance(version, int) and version > FORMAT:
        text = f"this file is in a newer format than this game reads (format {FORMAT}). Update the game."
        return None, [Problem(("format",), text)]
    if not table:
        return None, [Problem((), "the file is empty. `arena new` starts one.")]
    spec, faults = salvage(model, table)
    spec = extras.applied(spec, own) if own else spec
    found = (p for p in _checks(spec, (), thorough) if not any(_follows(p, fault) for fault in faults))
    problems = [*faults, *islice(_twins(table, ()), MOST_MESSAGES)]
    warnings = 0
    for problem in found:
        warnings += problem.warning
        if not problem.warning or warnings <= MOST_MESSAGES:
            problems.append(problem)
        if len(problems) > 2 * MOST_MESSAGES:
            break
    return spec, problems


def _follows(problem: Problem, fault: Problem) -> bool:
    """Whether a problem may only be the echo of a value that had to be guessed."""
    pairs = zip(problem.where, fault.where, strict=False)
    within = len(problem.where) >= len(fault.where)
    return within and all(mine == EVERY or as_key(str(mine)) == as_key(str(its)) for mine, its in pairs)


def _checks(value: object, where: Where, thorough: bool) -> Iterator[Problem]:
    if isinstance(value, Model):
        yield from (problem.under(*where) for problem in value.problems())
        if thorough:
            yield from (problem.under(*where) for problem in value.slow_problems())
        value = value.given()
    for key, inner in _entries(value):
        yield from _checks(inner, (*where, key), thorough)


def _twins(value: object, where: Where) -> Iterator[Problem]:
    """Keys that differ only in case or spacing, of which one would silently be lost."""
    seen: dict[str, str] = {}
    for key, inner in _entries(value):
        if isinstance(key, str) and (first := seen.setdefault(as_key(key), key)) != key:
            yield Problem((*where, key), f"{quoted(first)} and {quoted(key)} are the same key. Delete one.")
        yield from _twins(inner, (*where, key))


def _entries(value: object) -> Iterator[tuple[str | int, object]]:
    if isinstance(value, dict):
        yield from value.items()
    elif isinstance(value, list | tuple):
        yield from enumerate(value)
