"""Whether a scene's features, statuses and effects name things that exist."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING

from arena.engine.state.conditions import IN_EVERY_RULESET, OPENING, Occasion, Whom
from arena.engine.state.fighters import Tier
from arena.engine.state.steps import Act
from arena.loading import vocabulary
from arena.loading.effect_schema import ChangeSpec, EffectSpec, GambitSpec, StatusSpec
from arena.loading.files import shipped
from arena.loading.problems import Problem, Where, repeated, unknown

if TYPE_CHECKING:
    from arena.loading.extras import ExtrasFile
    from arena.loading.schema import EncounterSpec

SHIPPED_ONLY = "(A trait goes from scene to scene, so it can name only shipped effects and statuses.)"


def scene(spec: EncounterSpec) -> Iterator[Problem]:
    names = _Names(spec.statuses, spec.effects)
    for at, zone in enumerate(spec.zones):
        yield from _each(("zones", at, "features"), zone.features, names.of_zones, "a feature of a place")
    for at, member in enumerate(spec.cast):
        yield from _each(("cast", at, "body"), member.body, shipped("tags")["bodies"], "a kind of body")
        for nth, status in enumerate(member.statuses):
            yield from names.status(("cast", at, "statuses", nth), status)
        for nth, power in enumerate(member.powers or ()):
            yield from (
                names.status(("cast", at, "powers", nth, "status"), power.status) if power.status else ()
            )
    for at, gambit in enumerate(spec.gambits):
        yield from (problem.under("gambits", at) for problem in _gambit(spec, gambit, names))
    yield from definitions(spec)


def _gambit(spec: EncounterSpec, gambit: GambitSpec, names: _Names) -> Iterator[Problem]:
    yield from names.changes(("changes",), gambit.changes)
    yield from _each(("targets",), gambit.targets, [each.id for each in spec.cast], "one of the cast")
    yield from unknown(("prop",), gambit.prop, [each.id for each in spec.props], "a prop")
    for key in ("at", "place"):
        yield from unknown((key,), getattr(gambit, key), spec.zone_ids, "a zone")
    goal = spec.goal
    able = {"time": goal and (goal.deadline or goal.survive), "work": goal and goal.work}
    for at, change in enumerate(gambit.changes):
        if not able.get(change.do, True):
            yield Problem(("changes", at), f"this fight's goal has no {change.do} to gain.")


def trait(spec: StatusSpec) -> Iterator[Problem]:
    for problem in _Names((), ()).status((), spec):
        yield Problem(problem.where, f"{problem.text} {SHIPPED_ONLY}", problem.warning)


def definitions(spec: EncounterSpec | ExtrasFile) -> Iterator[Problem]:
    yield from repeated(
        "effects", (f"{each.id}.{each.sort}" if each.sort else each.id for each in spec.effects)
    )
    names = _Names(spec.statuses, spec.effects)
    for at, status in enumerate(spec.statuses):
        yield from names.status(("statuses", at), status)
    for at, effect in enumerate(spec.effects):
        yield from names.changes(("effects", at, "changes"), effect.changes)
        for body in effect.spares:
            yield from unknown(("effects", at, "spares", body), body, names.kinds, "a body or a tier")


def _each(where: Where, words: Iterable[str] | None, known: Collection[str], what: str) -> Iterator[Problem]:
    for at, word in enumerate(words or ()):
        yield from unknown((*where, at), word, known, what)


class _Names:
    """What a scene's statuses and effects may name."""

    def __init__(self, statuses: Iterable[StatusSpec], effects: Iterable[EffectSpec]) -> None:
        own = {status.id: status.of == "zone" for status in statuses}
        self.of_zones = [*vocabulary.shared_conditions("zone"), *(key for key, zone in own.items() if zone)]
        self.of_fighters = [*IN_EVERY_RULESET, OPENING, *vocabulary.shared_conditions("fighter")]
        self.of_fighters += [key for key, zone in own.items() if not zone]
        self.effects = [*vocabulary.effects(), *(effect.id for effect in effects)]
        self.kinds = [*shipped("tags")["bodies"], *Tier]

    def changes(self, where: Where, changes: Iterable[ChangeSpec]) -> Iterator[Problem]:
        for at, change in enumerate(changes):
            if change.condition and change.to is Whom.PLACE:
                yield from unknown((*where, at), change.condition, self.of_zones, "a status of a place")
            elif change.condition:
                yield from unknown((*where, at), change.condition, self.of_fighters, "a status")

    def status(self, where: Where, status: StatusSpec) -> Iterator[Problem]:
        deeds = [*Act, "blows", "words", *self.effects]
        yield from self.changes((*where, "does"), status.does or ())
        yield from _each((*where, "only"), status.only, deeds, "an act or an effect")
        yield from _each(
            (*where, "forbids"), status.forbids, [*Act, "blows", "words", "powers", "enter"], "an act"
        )
        yield from _each((*where, "on"), status.on, [*Occasion, *self.effects], "an occasion or an effect")
        for key in ("bodies", "spares"):
            yield from _each((*where, key), getattr(status, key), self.kinds, "a body or a tier")
        for word in status.bonus or ():
            yield from unknown((*where, "bonus", word), word, deeds, "an act or an effect")
        if status.base:
            yield from unknown((*where, "base"), status.base, self.of_fighters + self.of_zones, "a status")
        if status.leaves:
            yield from unknown((*where, "leaves"), status.leaves, self.of_zones, "a status of a place")
