"""A run as data for a front end to draw."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from arena.loading.campaign import library
from arena.loading.campaign.library import words
from arena.modes.campaign import rewards
from arena.modes.campaign.run import Run, RunPhase, RunSetup
from arena.narration.grammar import counted, listed
from arena.narration.lines import Figure, Kind, Line, Question


@dataclass(frozen=True)
class Stop:
    number: int
    state: Literal["past", "here", "ahead"]
    kinds: tuple[str, ...]  # of way: the one taken, or else those on offer
    title: str = ""
    outcome: str = ""


@dataclass(frozen=True)
class Prize:
    name: str
    kind: str
    text: str


@dataclass(frozen=True)
class Road(Figure):
    villain: str
    rank: str
    stops: tuple[Stop, ...]
    coins: int
    defeats: int
    rewards: tuple[Prize, ...]
    known: tuple[str, ...]  # of the arch-villain
    rivals: tuple[str, ...]
    friends: tuple[str, ...]

    def words(self) -> list[Line]:
        purse, defeats = counted(self.coins, "crowns"), counted(self.defeats, "defeats")
        rows = [words("road.summary", name=self.villain, rank=self.rank, purse=purse, defeats=defeats)]
        for stop in self.stops:
            what = stop.title or listed((words(f"kinds.{kind}") for kind in dict.fromkeys(stop.kinds)), "or")
            note = "you are here" if stop.state == "here" else stop.outcome
            rows.append(f"  {stop.number}. {what}{f' ({note})' if note else ''}")
        sections = {
            "rewards": [f"{prize.name}: {prize.text}" for prize in self.rewards],
            "known": self.known,
            "rivals": self.rivals,
            "friends": self.friends,
        }
        for name, entries in sections.items():
            if entries:
                rows += [words(f"road.{name}", name=self.villain), *(f"  {entry}" for entry in entries)]
        return [Line(Kind.INFO, row) for row in rows]


def road(setup: RunSetup, run: Run) -> Road:
    villain = setup.finale.leader
    return Road(
        villain.name,
        library.road().ranks[setup.rank - 1].name,
        tuple(_stop(run, number) for number in range(1, len(library.road().stops) + 1)),
        run.coins,
        run.defeats,
        tuple(Prize(each.name, each.kind, each.text) for each in rewards.in_force(run).values()),
        tuple(fact.text for fact in villain.facts if fact.id in run.known),
        tuple(each.spec.name for each in run.rivals),
        tuple(each.spec.name for each in run.friends),
    )


def _stop(run: Run, number: int) -> Stop:
    if number > run.stop:
        return Stop(number, "ahead", tuple(map(str, library.road().stops[number - 1].ways)))
    if number < run.stop or run.over:
        chapter = [each for each in run.chapters if each.stop == number][-1]
        return Stop(number, "past", (str(chapter.way),), chapter.title, chapter.outcome)
    ways = (run.way,) if run.way else run.picks
    return Stop(number, "here", tuple(str(way.kind) for way in ways), run.way.title if run.way else "")


def question(run: Run) -> Question:
    key = "last" if run.phase is RunPhase.FORK and len(run.picks) == 1 else run.phase
    text = words(f"questions.{key}", purse=counted(run.coins, "crowns"))
    return Question.numbered(text, [pick.label for pick in run.picks])
