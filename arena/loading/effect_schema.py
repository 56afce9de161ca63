"""The shape of a condition and of an effect in a content file. docs/effects.md explains every key."""

import re
from collections.abc import Iterable, Iterator
from string import Formatter
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, Field, StrictBool

from arena.engine.standard import STANDARD_CHANGES
from arena.engine.state.conditions import Occasion, Seen, Whom
from arena.engine.state.effects import Aim
from arena.engine.state.steps import ATTACKS, HOSTILE, Act
from arena.loading.model import (
    ANY_CASE,
    FEW,
    ONE_OR_MORE,
    Id,
    Ids,
    Model,
    Name,
    Rank,
    Rounds,
    Small,
    SomeAct,
    Word,
)
from arena.loading.problems import Problem, unknown
from arena.loading.spelling import quoted, tidy
from arena.loading.templates import TemplateError, parse

NEED_A_CONDITION = ("give", "lift", "hold", "fall")
SLOTS = ("target", "them", "other", "place", "prop", "item", "thing", "edge", "sequel")
PROSE_SLOTS = ("actor", "target", "other", "place", "prop", "item", "weapon", "thing")
# The changes that can do anything when an effect has this aim.
FOR_A_PLACE = ("give", "lift", "douse", "break")
FOR_THE_GOAL = ("time", "work")
FOR_A_FOE = ("push", "draw", "draw-off", "turn", "hold", "release", "drop", "hand-over")

Texts = Annotated[tuple[str, ...], FEW, ONE_OR_MORE]


class ChangeSpec(Model):
    """Written as a phrase: "give prone", "hurt", "give burning to everyone"."""

    do: Id
    condition: Id | None = None
    to: Annotated[Whom, ANY_CASE] = Whom.TARGET

    @classmethod
    def tidied(cls, value: Any) -> Any:
        if isinstance(value, str):
            deed, *whom = re.split(r"\s+to\s+", value.strip(), maxsplit=1, flags=re.IGNORECASE)
            return dict(zip(("do", "condition"), deed.split(maxsplit=1), strict=False)) | dict(
                zip(("to",), whom, strict=False)
            )
        return super().tidied(value)

    def problems(self) -> Iterator[Problem]:
        yield from unknown((), self.do, STANDARD_CHANGES, "a change")
        if self.do in NEED_A_CONDITION and not self.condition:
            yield Problem((), f'{quoted(self.do)} needs a status after it, such as "{self.do} prone".')


Changes = Annotated[tuple[ChangeSpec, ...], FEW, ONE_OR_MORE]


class StatusSpec(Model):
    """Laid over the ruleset's status of the same id, or over its `base`."""

    shorthand: ClassVar = "id"

    id: Id
    base: Id | None = None
    of: Annotated[Literal["fighter", "zone", "prop"], ANY_CASE] | None = None
    scaled: StrictBool | None = None  # its figures are in edges and blows
    name: Name | None = None
    text: str | None = None
    good: StrictBool | None = None
    severity: Rank | None = None
    stacks: StrictBool | None = None
    seen: Annotated[Seen, ANY_CASE] | None = None
    actions: Small | None = None
    health: Rank | None = None
    attack: Rank | None = None
    defence: Rank | None = None
    deals: Rank | None = None
    suffers: Rank | None = None
    only: Ids | None = None
    bonus: dict[Id, Rank] | None = None
    swaps: dict[Word, Word] | None = None
    bodies: Ids | None = None
    spares: Ids | None = None
    forbids: Ids | None = None
    roots: StrictBool | None = None
    burns: StrictBool | None = None
    compels: StrictBool | None = None
    difficulty: Rank | None = None
    skill: Word | None = None
    on: Ids | None = None
    does: Changes | None = None
    once: StrictBool | None = None
    turns: Rounds | None = None
    until: Annotated[tuple[Annotated[Occasion, ANY_CASE], ...], FEW] | None = None
    leaves: Id | None = None
    lasting: StrictBool | None = None
    cursed: StrictBool | None = None
    mental: StrictBool | None = None

    def problems(self) -> Iterator[Problem]:
        for at, change in enumerate(self.does or ()):
            if change.do in ("draw", "draw-off", "turn") or (
                change.do == "break" and change.to is Whom.PLACE
            ):
                yield Problem(("does", at), f"only an effect can {quoted(change.do)}, and a status cannot.")


class EffectSpec(Model):
    id: Id
    sort: Id | None = None
    aim: Annotated[Aim, ANY_CASE] = Aim.FOE
    acts: Annotated[tuple[SomeAct, ...], FEW, ONE_OR_MORE] = (Act.STRIKE,)
    changes: Changes
    line: Texts
    promise: Texts
    cues: Annotated[str, AfterValidator(tidy)] = ""
    success: Texts = ()
    failure: Texts = ()
    edge: Small = 0
    pride: StrictBool = False
    offered: StrictBool = True
    means: str = ""
    needs: Ids = ()
    spares: dict[Id, str] = Field(default_factory=dict)

    def problems(self) -> Iterator[Problem]:
        for key in ("acts", "changes", "line", "promise"):
            if not getattr(self, key):
                yield Problem((key,), "it is empty. Give at least one.")
        rolled = HOSTILE if self.aim is Aim.FOE else ATTACKS | {Act.USE, Act.SEARCH}
        for at, act in enumerate(self.acts):
            yield from unknown(("acts", at), act, sorted(rolled), "an act that can be rolled for that aim")
        for at, change in enumerate(self.changes):
            if not self._can(change):
                text = f"an effect whose aim is {quoted(self.aim)} cannot do that. Change `aim`, or add `to`."
                yield Problem(("changes", at), text)
        for key in ("line", "promise"):
            for at, wording in enumerate(getattr(self, key)):
                yield from _slots((key, at), wording)
        for key in ("success", "failure"):
            for at, template in enumerate(getattr(self, key)):
                yield from _prose((key, at), template)

    @property
    def _has_prop(self) -> bool:
        return self.aim is Aim.PROP

    def _can(self, change: ChangeSpec) -> bool:
        if change.do in FOR_THE_GOAL:
            return True
        if change.to is Whom.PLACE:
            return change.do in FOR_A_PLACE and (change.do != "break" or self._has_prop)
        if change.do in (*FOR_A_FOE, "break"):
            return self.aim is Aim.FOE and change.to is Whom.TARGET
        return change.to is not Whom.TARGET or self.aim in (Aim.FOE, Aim.ALLY)


class GambitSpec(EffectSpec):
    """An effect that is for one idea in one scene."""

    words: Texts
    examples: Texts = ()
    targets: Annotated[Ids, ONE_OR_MORE] = ()
    prop: Id | None = None
    at: Id | None = None
    place: Id | None = None
    edge: Small = 1

    @classmethod
    def tidied(cls, value: Any) -> Any:
        table = super().tidied(value)
        if not isinstance(table, dict):
            return table
        return ({"acts": "stunt"} if table.get("targets") else {"aim": "place", "acts": "use"}) | table

    @property
    def _has_prop(self) -> bool:
        return self.prop is not None

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        for key in sorted(self.model_fields_set & {"sort", "cues", "offered", "needs"}):
            yield Problem((key,), "an effect has this key, and a gambit does not. Delete it.")
        if not self.words:
            yield Problem(("words",), "it is empty. Give at least one.")
        if bool(self.targets) != (self.aim in (Aim.FOE, Aim.ALLY)):
            yield Problem(("aim",), 'only a gambit whose aim is "foe" or "ally" has targets, and it must.')


def _prose(where: tuple[str, int], template: str) -> Iterable[Problem]:
    try:
        needs = parse(template).needs
    except TemplateError as error:
        return [Problem(where, f"{str(error).rpartition(': ')[2]}.")]
    return [problem for name in sorted(needs) for problem in unknown(where, name, PROSE_SLOTS, "a slot")]


def _slots(where: tuple[str, int], wording: str) -> Iterable[Problem]:
    try:
        parts = [(name, spec or conversion) for _, name, spec, conversion in Formatter().parse(wording)]
    except ValueError:
        return [Problem(where, "a brace is not closed.")]
    names = [f"{name}:{more}" if more else name for name, more in parts if name is not None]
    return [problem for name in names for problem in unknown(where, name, SLOTS, "a slot")]
