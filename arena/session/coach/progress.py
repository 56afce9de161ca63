"""How far the player has come with each rule and lesson, kept between games."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum

from arena.loading import rulebook
from arena.narration.lines import Kind, Line
from arena.storage.codec import Codec, DecodeError
from arena.storage.profile import JsonFile, Profile, Table, Unusable

PASSED = "passed"
TALLIES = ("seen", "used", "noted", "right", "wrong")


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


def file(profile: Profile) -> JsonFile:
    return profile.file("progress", format=1)


def load(profile: Profile) -> Progress:
    try:
        return _parse(file(profile).read())
    except Unusable as cause:
        left = "It is left as it is, and no progress is kept until it is moved away."
        return Progress(trouble=f"{file(profile).path} {cause}. {left}")


def _parse(stored: Table) -> Progress:
    decode = Codec().decode
    try:
        progress = Progress(lessons=decode(dict[str, str], stored.get("lessons", {}), "lessons"))
        for name in TALLIES:
            getattr(progress, name).update(decode(dict[str, int], stored.get(name, {}), name))
    except DecodeError:
        raise Unusable("is damaged") from None
    return progress


def _record(profile: Profile, change: Callable[[Progress], object]) -> bool:
    """Change the file as it stands now, since another game may have added to it. Says whether it could."""

    def changed(stored: Table) -> Table:
        change(progress := _parse(stored))
        return {name: dict(sorted(getattr(progress, name).items())) for name in (*TALLIES, "lessons")}

    with suppress(OSError, Unusable):
        file(profile).update(changed)
        return True
    return False


def record_lesson(profile: Profile, lesson_id: str, outcome: str) -> None:
    """A lesson once passed stays passed. This and `record_answer` are for a person's play, not `--auto`."""
    _record(profile, lambda known: known.passed(lesson_id) or known.lessons.update({lesson_id: outcome}))


def record_answer(profile: Profile, rule_id: str, correct: bool) -> bool:
    return _record(profile, lambda known: (known.right if correct else known.wrong).update([rule_id]))


def record_play(profile: Profile, seen: Iterable[str], used: Iterable[str], noted: Iterable[str]) -> None:
    _record(profile, lambda known: known.add(seen, used, noted))


def summary(system: str, progress: Progress) -> str:
    """Such as "2 answered correctly, 5 used, 3 seen, 20 unseen"."""
    marks = Counter(map(progress.mark, rulebook.book(system).rules))
    return ", ".join(f"{marks[mark]} {mark}" for mark in Mark if marks[mark])


def report(profile: Profile, system: str | None = None) -> list[Line]:
    """Each rule of a system under its mark. With no system, a line of counts for each."""
    progress = load(profile)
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
