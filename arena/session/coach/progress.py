"""How far the player has come with each rule and lesson, kept between games."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import TypeVar

from arena.loading import rulebook
from arena.loading.files import home
from arena.narration.lines import Kind, Line
from arena.storage import files

FORMAT = 1
PASSED = "passed"
TALLIES = ("seen", "used", "noted", "right", "wrong")

_Value = TypeVar("_Value")


class Mark(StrEnum):
    ANSWERED = "answered correctly"
    USED = "used"
    SEEN = "seen"
    UNSEEN = "unseen"


@dataclass
class Progress:
    """Each tally counts by rule id."""

    seen: Counter[str] = field(default_factory=Counter)  # it shaped something in play
    used: Counter[str] = field(default_factory=Counter)  # it shaped the player's own move
    noted: Counter[str] = field(default_factory=Counter)  # the coach has explained it
    right: Counter[str] = field(default_factory=Counter)
    wrong: Counter[str] = field(default_factory=Counter)
    lessons: dict[str, str] = field(default_factory=dict)  # the best outcome of each
    trouble: str = ""  # why the file could not be read, for the player

    def mark(self, rule_id: str) -> Mark:
        if self.right[rule_id]:
            return Mark.ANSWERED
        if self.used[rule_id]:
            return Mark.USED
        return Mark.SEEN if self.seen[rule_id] or self.wrong[rule_id] else Mark.UNSEEN

    def add(self, seen: Iterable[str], used: Iterable[str], noted: Iterable[str]) -> None:
        self.seen.update(seen)
        self.used.update(used)
        self.noted.update(noted)

    def passed(self, lesson_id: str) -> bool:
        return self.lessons.get(lesson_id) == PASSED

    def missed(self, rule_id: str) -> int:
        """The wrong answers that right ones have yet to make up for."""
        return max(0, self.wrong[rule_id] - self.right[rule_id])


class _Unusable(Exception):
    """The file is not one that this version may rewrite."""


def path() -> Path:
    return home() / "progress.json"


def load() -> Progress:
    try:
        return _parse(path().read_text(encoding="utf-8-sig", errors="replace"))
    except (FileNotFoundError, NotADirectoryError):
        return Progress()
    except (OSError, _Unusable) as error:
        cause = f"cannot be read ({error.strerror})" if isinstance(error, OSError) else error
        return Progress(
            trouble=f"{path()} {cause}. It is left as it is, and no progress is kept until it is moved away."
        )


def _parse(text: str) -> Progress:
    if not text:
        return Progress()
    try:
        stored = json.loads(text)
        if stored["format"] > FORMAT:
            raise _Unusable("comes from a newer version of the game")
        progress = Progress(lessons=_table(stored.get("lessons", {}), str))
        for name in TALLIES:
            getattr(progress, name).update(_table(stored.get(name, {}), int))
    except (ValueError, TypeError, KeyError, RecursionError):
        raise _Unusable("is damaged") from None
    return progress


def _table(stored: object, kind: type[_Value]) -> dict[str, _Value]:
    if not isinstance(stored, dict) or any(type(value) is not kind for value in stored.values()):
        raise TypeError(stored)
    return stored


def _record(change: Callable[[Progress], object]) -> bool:
    """Change the file as it stands now, since another game may have added to it. Says whether it could."""

    def rewritten(text: str) -> str:
        progress = _parse(text)
        change(progress)
        tables = {name: dict(sorted(getattr(progress, name).items())) for name in (*TALLIES, "lessons")}
        return json.dumps({"format": FORMAT, **tables}, indent=1)

    with suppress(OSError, _Unusable):
        files.update(path(), rewritten)
        return True
    return False


def record_lesson(lesson_id: str, outcome: str) -> None:
    """A lesson once passed stays passed. This and `record_answer` are for a person's play, not `--auto`."""
    _record(lambda progress: progress.passed(lesson_id) or progress.lessons.update({lesson_id: outcome}))


def record_answer(rule_id: str, correct: bool) -> bool:
    return _record(lambda progress: (progress.right if correct else progress.wrong).update([rule_id]))


def record_play(seen: Iterable[str], used: Iterable[str], noted: Iterable[str]) -> None:
    _record(lambda progress: progress.add(seen, used, noted))


def summary(system: str, progress: Progress) -> str:
    """Such as "2 answered correctly, 5 used, 3 seen, 20 unseen"."""
    marks = Counter(map(progress.mark, rulebook.book(system).rules))
    return ", ".join(f"{marks[mark]} {mark}" for mark in Mark if marks[mark])


def report(system: str | None = None) -> list[Line]:
    """Each rule of a system under its mark. With no system, a line of counts for each."""
    progress = load()
    lines = [Line(Kind.WARNING, progress.trouble)] if progress.trouble else []
    for name in rulebook.systems():
        if system is not None and name not in (system, rulebook.SHARED):
            continue
        book = rulebook.book(name)
        lines.append(Line(Kind.INFO, f"{book.title}: {summary(name, progress)}."))
        for mark in Mark if system else ():
            if titles := [rule.title for rule in book.rules.values() if progress.mark(rule.id) is mark]:
                lines.append(Line(Kind.INFO, f"  {mark.capitalize()}: {'; '.join(titles)}."))
    return lines
