"""A drill's questions, with fresh numbers. They are content, and the engine answers them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from random import Random
from typing import Any, NamedTuple

from arena import rulesets
from arena.engine.actions import moves
from arena.engine.dice.contests import Contest, Outcome
from arena.engine.dice.rolls import Roll, Rolled
from arena.engine.state.fight import Fight
from arena.engine.state.steps import Act, Step
from arena.loading import encounters
from arena.loading.files import ContentError, Table, shipped
from arena.loading.schema import EncounterSpec
from arena.narration import grammar

MOST_THROWS = 20_000
HERO, FOE = "hero", "foe-0"


@dataclass(frozen=True)
class Recipe:
    """One entry of content/drills.toml, which describes the keys."""

    rule: str
    answer: str
    text: str
    why: str
    numbers: dict[str, list[int]] = field(default_factory=dict)
    attack: int | str = 0
    defence: int | str | None = None
    hero: Table = field(default_factory=dict)
    foes: list[Table] = field(default_factory=list)
    step: Table | None = None
    margin: list[int] | None = None
    natural: list[int] | None = None

    @property
    def system(self) -> str:
        return self.rule.partition(".")[0]


class Question(NamedTuple):
    rule: str
    text: str
    answer: int | str
    why: str


OF_THE_ROLL: dict[str, Callable[[Outcome, str], int | str]] = {
    "verdict": lambda outcome, _: outcome.verdict.value,
    "total": lambda outcome, _: outcome.attack.total,
    "natural": lambda outcome, _: outcome.attack.natural,
    "needed": lambda outcome, _: outcome.defence.total,
    "margin": lambda outcome, _: outcome.margin,
    "harm": lambda outcome, _: (
        harm.dealt(outcome.margin) if (harm := outcome.contest.harm) and outcome.hit else 0
    ),
    "modifier": lambda outcome, rule: sum(
        m.value for m in outcome.contest.attack.modifiers if m.rule == rule
    ),
    "dice": lambda outcome, _: _faces(outcome.attack),
}
OF_THE_FOE: dict[str, Callable[[Fight], int]] = {
    "health": lambda fight: fight.rules.gauge(fight[FOE]).full,
    "endurance": lambda fight: fight.rules.endurance(fight[FOE]),
    "actions": lambda fight: moves.refreshed(fight, fight[FOE]).actions,
}


@cache
def recipes() -> tuple[Recipe, ...]:
    return tuple(Recipe(**entry) for entry in shipped("drills")["questions"])


def pose(recipe: Recipe, chance: Random) -> Question:
    numbers = {
        name: low + int(chance.random() * (high - low + 1)) for name, (low, high) in recipe.numbers.items()
    }
    facts: dict[str, int | str] = dict(numbers)
    if recipe.foes:
        fight = _scene(recipe, numbers)
        facts |= {name: read(fight) for name, read in OF_THE_FOE.items()}
        contest = _contest(fight, recipe.step) if recipe.step else None
    else:
        contest = rulesets.find(recipe.system).bare(*_filled([recipe.attack, recipe.defence], numbers))
    if contest:
        outcome = _thrown(contest, recipe, chance)
        facts |= {name: read(outcome, recipe.rule) for name, read in OF_THE_ROLL.items()}
    answer = facts["answer"] = facts[recipe.answer]
    return Question(recipe.rule, recipe.text.format_map(facts), answer, recipe.why.format_map(facts))


def _filled(value: Any, numbers: dict[str, int]) -> Any:
    if isinstance(value, dict):
        return {key: _filled(entry, numbers) for key, entry in value.items()}
    if isinstance(value, list):
        return [_filled(entry, numbers) for entry in value]
    return numbers[value[1:]] if isinstance(value, str) and value.startswith("$") else value


def _scene(recipe: Recipe, numbers: dict[str, int]) -> Fight:
    cast = [{"id": HERO, "name": "Hero", "side": "hero", **recipe.hero}]
    cast += [{"id": f"foe-{n}", "name": "Foe", "side": "villain", **foe} for n, foe in enumerate(recipe.foes)]
    spec = EncounterSpec.from_table({"title": "Drill", "cast": _filled(cast, numbers)})
    return encounters.build(spec, "drill", rules=recipe.system, strict=True)


def _contest(fight: Fight, step: Table) -> Contest:
    others = tuple(who for who in fight.fighters if who not in (HERO, FOE))
    deed = replace(Step(**step), act=Act(step["act"]), target=FOE, others=others)
    return moves.plan(fight, moves.refreshed(fight, fight[HERO]), deed).contests[0]


def _thrown(contest: Contest, recipe: Recipe, chance: Random) -> Outcome:
    """Throw until the dice give the case that the question is about."""

    def throw(roll: Roll) -> Rolled:
        return roll.showing(roll.thrown.throw(chance))

    for _ in range(MOST_THROWS):
        outcome = Outcome(contest, throw(contest.attack), throw(contest.defence))
        wanted = ((recipe.margin, outcome.margin), (recipe.natural, outcome.attack.natural))
        if all(span is None or span[0] <= value <= span[1] for span, value in wanted):
            return outcome
    raise ContentError(f"The drill's question on {recipe.rule} asks for dice that never fall.")


def _faces(rolled: Rolled) -> str:
    if rolled.roll.dice.lowest < 0:
        return grammar.listed(("minus", "blank", "plus")[face + 1] for face in rolled.faces)
    return grammar.listed(map(str, rolled.faces))
