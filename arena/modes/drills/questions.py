"""A quick drill on the rules most often missed. The questions are content, and the engine answers them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from random import Random
from typing import Any, NamedTuple, Protocol

from arena.engine import moves, rulesets
from arena.engine.contests import Contest, Outcome
from arena.engine.dice import Roll, Rolled
from arena.engine.fight import Fight
from arena.engine.steps import Act, Step
from arena.game.coach import progress
from arena.game.coach.progress import Mark, Progress
from arena.game.game import Output
from arena.loading import encounters, rulebook
from arena.loading.files import ContentError, Table, shipped
from arena.loading.schema import EncounterSpec
from arena.modes import answers
from arena.narration import grammar, reference
from arena.narration.lines import Kind, Line

LENGTH = 5
MOST_THROWS = 20_000
HERO, FOE = "hero", "foe-0"
NEED = (Mark.USED, Mark.SEEN, Mark.UNSEEN, Mark.ANSWERED)  # among rules that are missed equally often


class Console(Protocol):
    def show(self, output: Iterable[Output]) -> None: ...

    def prompt(self, cue: str) -> str | None: ...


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


def choose(system: str | None, known: Progress, chance: Random) -> list[Recipe]:
    """The rules most often missed, then those met in play but never answered."""
    pool = [recipe for recipe in recipes() if system in (None, recipe.system)]
    pool.sort(key=lambda r: (-known.missed(r.rule), NEED.index(known.mark(r.rule)), chance.random()))
    return pool[:LENGTH]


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
    spec = EncounterSpec.model_validate({"title": "Drill", "cast": _filled(cast, numbers)})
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


def run(console: Console, system: str | None = None, seed: int = 0) -> tuple[int, int]:
    """Ask the questions, on one system or on any. Returns how many were right, and how many were answered."""
    chance, known = Random(f"drill {seed}"), progress.load()
    questions = [pose(recipe, chance) for recipe in choose(system, known, chance)]
    intro = f"{grammar.counted(len(questions), 'questions')}. `skip` shows an answer, and `quit` stops."
    console.show([Line(Kind.HEADING, "Drill"), Line(Kind.INFO, intro)])
    if known.trouble:
        console.show([Line(Kind.WARNING, known.trouble)])
    results = []
    for number, question in enumerate(questions, 1):
        title = rulesets.find(question.rule.partition(".")[0]).title
        console.show([Line(Kind.HEADING, f"Question {number}: {title}"), Line(Kind.QUESTION, question.text)])
        given = _hear(console, question)
        if given is None:
            break
        results.append(given == question.answer)
        progress.record_answer(question.rule, results[-1])
        console.show(_marked(question, given))
    if results:
        again = "" if all(results) else " The next drill starts with the rules that you missed."
        console.show([Line(Kind.HEADING, f"You got {sum(results)} of {len(results)}.{again}")])
    return sum(results), len(results)


def _hear(console: Console, question: Question) -> int | str | None:
    """An answer, "" for a skip, or None if the player leaves."""
    understand = answers.verdict if isinstance(question.answer, str) else answers.number
    while (line := console.prompt("> ")) is not None:
        word = line.strip(" .!").lower()
        if word in ("quit", "exit", "q", "stop"):
            break
        if word in ("skip", "pass", "idk", "i don't know", "no idea"):
            return ""
        if word in ("hint", "help", "?") and (rule := rulebook.rule(question.rule)):
            console.show([Line(Kind.TEACHING, f"{rule.title}: {rule.brief}")])
        elif (given := understand(word)) is not None:
            return given
        else:
            wanted = "`hit`, `miss` or `tie`" if isinstance(question.answer, str) else "one number"
            console.show([Line(Kind.WARNING, f"Answer with {wanted}. Or `hint`, `skip` or `quit`.")])
    return None


def _marked(question: Question, given: int | str) -> list[Output]:
    correct, rule = given == question.answer, rulebook.rule(question.rule)
    record = {"event": "answer", "rules": [question.rule], "answer": question.answer, "correct": correct}
    if correct:
        return [record, Line(Kind.INFO, f"Right. {question.why}")]
    opening = f"{'Not quite. ' * (given != '')}The answer is {question.answer}."
    taught = [Line(Kind.TEACHING, f"{rule.title} ({reference.standing(rule)}): {rule.brief}")] if rule else []
    return [record, Line(Kind.INFO, f"{opening} {question.why}"), *taught]
