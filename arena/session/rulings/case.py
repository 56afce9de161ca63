"""What a ruling is given, and the few things that all rulings ask."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.stage import Prop
from arena.engine.state.steps import Act, How, Step
from arena.session import preview

if TYPE_CHECKING:
    from ai.reader import Mention

Steps = tuple[Step, ...]
Find = Callable[[str], "list[Mention]"]

LOOSE_THING = "nearest loose thing"


@dataclass(frozen=True)
class Case:
    """One step, with all that a ruling may ask about it."""

    step: Step
    seen: Fight  # as the steps before it will leave things
    certain: bool  # no dice come before it, so a refusal now is a refusal then
    last: bool  # of its line, so it leads up to nothing
    assumed: bool  # the line points at no foe
    missing: str | None  # what the line names that the hero, or the victim of a theft, has not got
    find: Find

    @property
    def me(self) -> Fighter:
        return self.seen[self.seen.player]

    @property
    def prop(self) -> Prop | None:
        return self.seen.props.get(self.step.prop or "")

    @property
    def foes(self) -> list[Fighter]:
        """Those in view, the nearest first, and the named before the nameless."""
        in_view = (foe for foe in self.seen.foes(self.me) if not foe.hidden)
        return sorted(in_view, key=lambda foe: (self.seen.distance(self.me, foe), not foe.named))

    @property
    def foe(self) -> Fighter | None:
        """The one whom the line points at."""
        return None if self.assumed else next((foe for foe in self.foes if foe.id == self.step.target), None)

    @property
    def described(self) -> bool:
        """Whether it is a sentence. A bare command is taken to the letter."""
        return self.step.words.described

    @cached_property
    def mentions(self) -> list[Mention]:
        return self.find(self.step.words.text)

    def named(self, kind: str) -> list[str]:
        """The ids of the foes, allies, props, places or items that the step's words name outright."""
        return [each.id for each in self.mentions if each.kind == kind]

    @cached_property
    def refused(self) -> str | None:
        refusal = preview.refusal(self.seen, self.step) if self.certain else None
        return refusal.code if refusal else None

    @cached_property
    def idle(self) -> bool:
        """Whether it would be allowed, and do nothing."""
        if not self.certain or self.refused:
            return False
        plan = preview.planned(self.seen, self.step)
        return preview.for_show(plan) or plan.step.how == (How.DRAW,)

    def instead(self, act: Act, target: str | None = None, **fields: Any) -> Step:
        """Another step, in the same words."""
        return Step(act, target, words=self.step.words, **fields)

    def using(self, thing: str, **fields: Any) -> Step:
        """The step, done with something improvised, unless it names such a thing already."""
        words = replace(self.step.words, thing=self.step.words.thing or thing)
        return replace(self.step, words=words, **fields)

    def can(self, step: Step) -> bool:
        return not preview.refusal(self.seen, step)

    def first_possible(self, *steps: Step) -> Steps | None:
        return next(((step,) for step in steps if self.can(step)), None)

    def walk_to(self, zone: str) -> Steps:
        """The move that gets the hero there at no cost, if one is needed and can be made."""
        walk = Step(Act.MOVE, place=zone)
        if zone == self.me.zone or not self.can(walk):
            return ()
        plan = preview.planned(self.seen, walk)
        return (walk,) if plan.walk == zone and not plan.cost else ()
