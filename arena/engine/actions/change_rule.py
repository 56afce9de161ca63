"""What a change is: the primitive that effects and triggers are built from."""

from __future__ import annotations

from typing import ClassVar, NamedTuple

from arena.engine.state.conditions import Change, Whom
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.steps import Act, Step


class Parties(NamedTuple):
    """Who and what a change concerns."""

    actor: Fighter | None
    target: Fighter | None
    place: str
    rule: str  # to cite
    step: Step = Step(Act.NONE)  # the manoeuvre, unless a trigger is behind it
    cause: str = ""  # the effect or the trigger, by id
    pick: int = 0  # from the dice that did it, for a rule that leaves something to chance


class ChangeRule:
    harmless: ClassVar[bool] = False  # as an effect's first change, it lets no great success add harm

    def fit(self, fight: Fight, actor: Fighter, step: Step, change: Change) -> Step:
        """The manoeuvre with what its first change needs filled in, or a `Refusal` if it could do nothing.

        A step that comes back with no effect is one that an ordinary act does better.
        """
        return step

    def apply(self, fight: Fight, change: Change, parties: Parties, subject: Fighter) -> None:
        """Do it to one fighter."""

    def apply_to_place(self, fight: Fight, change: Change, parties: Parties) -> None:
        """Do it to the zone, or to the step's prop."""

    def apply_to_each(self, fight: Fight, change: Change, parties: Parties) -> None:
        if change.to is Whom.PLACE:
            self.apply_to_place(fight, change, parties)
        for subject in subjects(fight, change, parties):
            if not subject.out:
                self.apply(fight, change, parties, subject)


def subjects(fight: Fight, change: Change, parties: Parties) -> list[Fighter]:
    """The fighters whom a change is done to."""
    if change.to in (Whom.TARGET, Whom.ACTOR):
        one = parties.target if change.to is Whom.TARGET else parties.actor
        return [one] if one else []
    there = [
        each for each in fight.combatants() if each.zone == parties.place and change.to is not Whom.PLACE
    ]
    side = parties.actor.side if parties.actor and change.to is Whom.FOES else None
    return [each for each in there if each.side is not side]
