"""Traits: conditions that come with the sheet. content/traits.toml has the shipped ones."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from arena import rulesets
from arena.engine.state.conditions import Condition
from arena.loading import effect_checks, effects
from arena.loading.effect_schema import StatusSpec
from arena.loading.files import shipped
from arena.loading.model import Word
from arena.loading.problems import Problem
from arena.loading.spelling import advice, quoted, slug

KEYS = {"id", "name", "text", "rules", "scaled", "actions", "attack", "defence", "deals", "suffers"}
KEYS |= {"only", "bonus", "swaps", "forbids", "on", "does"}


class TraitSpec(StatusSpec):
    """A bare id or name is a known trait. One that says more is laid over it, or else is new."""

    rules: Word | None = None  # the only ruleset that has it

    @classmethod
    def tidied(cls, value: object) -> object:
        table = super().tidied(value)
        named = isinstance(table, dict) and isinstance(table.get("name"), str)
        return {"id": slug(table["name"])} | table if named else table

    def answers_to(self, word: str) -> bool:
        return slug(word) in (slug(self.id), slug(self.name or self.id))

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        for key in self.given().keys() - KEYS:
            yield Problem((key,), f"{quoted(key)} is for a status, and a trait cannot have it. Delete it.")
        if self.rules and self.rules not in rulesets.names():
            yield Problem(
                ("rules",), f"{quoted(self.rules)} is not a ruleset. {advice(self.rules, rulesets.names())}"
            )
        if len(self.given()) == 1 and not find(self.id, catalogue()):
            fix = advice(self.id, names(catalogue()), "Give it a name, a text and what it does.")
            yield Problem(("id",), f"{quoted(self.id)} is not a known trait, so it does nothing. {fix}", True)
        yield from effect_checks.trait(self)


@cache
def catalogue() -> tuple[TraitSpec, ...]:
    return tuple(map(TraitSpec.from_table, shipped("traits")["traits"]))


def under(system: str, traits: Iterable[TraitSpec]) -> list[TraitSpec]:
    return [trait for trait in traits if trait.rules in (None, system)]


def find(word: str, among: Iterable[TraitSpec]) -> TraitSpec | None:
    return next((trait for trait in among if trait.answers_to(word)), None)


def names(traits: Iterable[TraitSpec]) -> list[str]:
    return [trait.name or trait.id for trait in traits]


def laid_over(own: TraitSpec, among: Iterable[TraitSpec]) -> TraitSpec:
    known = find(own.id, among)
    return known.replace(**own.given() | {"id": known.id}) if known else own


def held(words: Iterable[str], own: Iterable[TraitSpec], system: str) -> dict[str, Condition | None]:
    """A character's traits by id. A ruleset's own word, or an unknown one, brings no condition."""
    specs = under(system, (laid_over(trait, catalogue()) for trait in own))
    found: dict[str, Condition | None] = {}
    for word in words:
        if word in rulesets.find(system).traits:
            found[word] = None
        elif spec := find(word, [*specs, *under(system, catalogue())]):
            found[spec.id] = _condition(spec, system)
        else:
            found[word] = None
    return found | {spec.id: _condition(spec, system) for spec in specs}


def _condition(spec: TraitSpec, system: str) -> Condition:
    status = spec.replace(scaled=spec.scaled is not False)
    made, rules = effects.condition(status, system, {}), rulesets.find(system)
    rule = rules.cite("traits") if spec.id in rules.traits else made.rule  # only the chapter's own cite it
    return replace(made, rule=rule, good=True, quiet=True, lasting=True, stacks=True)
