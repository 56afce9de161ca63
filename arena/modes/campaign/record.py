"""What lasts from run to run: the hall of past heroes, and the gallery of villains met.

It is campaign.json in the profile. Entries are only ever added, and a file that cannot be read is left alone.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import date

from pydantic import TypeAdapter, ValidationError

from arena.engine.actions import knowledge
from arena.engine.state.fighters import Fighter, Side
from arena.loading.campaign import library
from arena.loading.campaign.library import words
from arena.modes.campaign import epilogue
from arena.modes.campaign.run import Run, RunSetup
from arena.narration.grammar import capital
from arena.narration.lines import Figure, Kind, Line
from arena.storage.profile import JsonFile, Profile, Table, Unusable

FORMAT = 1


@dataclass(frozen=True)
class PastRun:
    hero: str
    villain: str
    rules: str
    difficulty: str
    rank: int
    seed: int
    won: bool
    stop: int
    date: str
    epilogue: str


@dataclass(frozen=True)
class Portrait:
    name: str
    description: str
    facts: tuple[str, ...]
    untold: int
    fates: tuple[str, ...]


@dataclass(frozen=True)
class Record(Figure):
    hall: tuple[PastRun, ...] = ()
    gallery: tuple[Portrait, ...] = ()
    trouble: str = ""  # why the file could not be read

    @property
    def open_rank(self) -> int:
        """The hardest rank that may be played."""
        best = max((run.rank for run in self.hall if run.won), default=0)
        return max(1, min(best + 1, len(library.road().ranks)))

    def words(self) -> list[Line]:
        if self.trouble:
            return [Line(Kind.WARNING, self.trouble)]
        hall = [words(f"record.{'won' if run.won else 'lost'}", **vars(run)) for run in self.hall]
        if self.hall:
            hall.append(words("record.latest", epilogue=" ".join(self.hall[-1].epilogue.split())))
        lines = [Line(Kind.HEADING, words("record.hall"))]
        lines += [Line(Kind.INFO, row) for row in hall or [words("record.nobody")]]
        lines += [Line(Kind.HEADING, words("record.gallery"))] if self.gallery else []
        for each in self.gallery:
            more = [words("record.untold", count=each.untold)] if each.untold else []
            lines.append(
                Line(Kind.INFO, f"{capital(each.name)} ({', then '.join(each.fates)}). {each.description}")
            )
            lines += [Line(Kind.INFO, f"  {fact}") for fact in (*each.facts, *more)]
        return lines


SHAPE = TypeAdapter(Record)


def load(profile: Profile) -> Record:
    """It never raises: a file that cannot be used gives an empty record, with the `trouble`."""
    try:
        return _parsed(_file(profile).read())
    except Unusable as error:
        return Record(trouble=_trouble(profile, error))


def add_villains(profile: Profile, villains: Iterable[Fighter]) -> str:
    """Returns what went wrong, if anything did."""

    def change(record: Record) -> Record:
        gallery = {each.name: each for each in record.gallery}
        for villain in villains:
            old = gallery.get(villain.name) or Portrait("", "", (), 0, ())
            facts = tuple(dict.fromkeys((*old.facts, *(fact.text for fact in knowledge.known(villain)))))
            fate = (
                words("record.turned")
                if villain.side is Side.HERO
                else villain.out or words("record.at-large")
            )
            untold = sum(fact.text not in facts for fact in villain.persona.facts)
            fates = tuple(dict.fromkeys((*old.fates, str(fate))))
            gallery[villain.name] = Portrait(villain.name, villain.persona.description, facts, untold, fates)
        return replace(record, gallery=tuple(gallery.values()))

    return _update(profile, change)


def add_run(profile: Profile, setup: RunSetup, run: Run) -> str:
    """The same ending, reached again from a save, is entered once. Returns what went wrong, if anything."""
    entry = PastRun(
        setup.hero.name,
        setup.finale.leader.name,
        setup.rules,
        setup.difficulty,
        setup.rank,
        setup.seed,
        run.won,
        run.stop,
        date.today().isoformat(),
        "\n\n".join(epilogue.of_run(setup, run)),
    )
    return _update(profile, lambda old: old if entry in old.hall else replace(old, hall=(*old.hall, entry)))


def as_table(record: Record) -> Table:
    table: Table = SHAPE.dump_python(record, mode="json", exclude={"trouble"})
    return table


def _update(profile: Profile, change: Callable[[Record], Record]) -> str:
    try:
        _file(profile).update(lambda table: table | as_table(change(_parsed(table))))
    except Unusable as error:
        return _trouble(profile, error)
    except OSError as error:
        return _trouble(profile, f"cannot be written ({error.strerror})")
    return ""


def _parsed(table: Table) -> Record:
    try:
        return SHAPE.validate_python({key: table[key] for key in ("hall", "gallery") if key in table})
    except ValidationError:
        raise Unusable("is damaged") from None


def _file(profile: Profile) -> JsonFile:
    return profile.file("campaign", FORMAT)


def _trouble(profile: Profile, why: object) -> str:
    return words("record.trouble", file=_file(profile).path.name, why=why)
