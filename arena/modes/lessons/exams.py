"""An exam: the AI plays a fresh fight, and the learner calls each attack from its bare dice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from zlib import crc32

from arena.engine.dice.rolls import Modifier, Rolled
from arena.engine.state.events import Attack, Event
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter, Side
from arena.loading import rulebook
from arena.loading.files import Table, shipped
from arena.loading.lessons import library
from arena.loading.lessons.schema import CallSpec
from arena.narration import grammar, phrases, reference
from arena.narration.lines import Kind, Line

PASS_MARK = 0.8
FUDGE = ("minus", "blank", "plus")


def questions(event: Event, fight: Fight) -> Iterator[tuple[int, CallSpec]]:
    """Whether an attack hits, then its harm where that follows from the roll. Each has its own key."""
    if not isinstance(event, Attack):
        return
    outcome, rules = event.outcome, _words()["systems"].get(fight.stage.system, {})
    roll = f"{fight.round} {event.actor} {event.target} {outcome.attack.faces} {outcome.defence.faces}"
    asked = [("result", _of_result(event, fight, rules), _deciding_rule(event, rules))]
    harm = outcome.contest.harm
    counted = outcome.hit and "harm" in rules and fight[event.target].named
    if counted and harm and event.harm == harm.dealt(outcome.margin):
        asked.append(("harm", _of_harm(event, fight, harm.terms, harm.mental), rules["harm"]))
    for ask, text, rule_id in asked:
        rule = rulebook.rule(rule_id)
        spec = CallSpec.model_construct(
            on={}, ask=ask, text=text, rule=rule_id, explain=rule.brief if rule else ""
        )
        yield crc32(f"{roll} {ask}".encode()), spec


def _words() -> Table:
    return shipped("exams")


def _deciding_rule(event: Attack, rules: Table) -> str:
    outcome = event.outcome
    flat = () if outcome.defence.faces else outcome.defence.roll.modifiers[:1]
    likeliest = (
        *(rule for rule in rules.get("special", ()) if rule in event.rules),
        rules.get("tie") if outcome.margin == 0 else None,
        *(modifier.rule for modifier in flat),
        rules.get("result"),
    )
    return next(filter(None, likeliest), event.rules[0])


def _called(fighter: Fighter) -> str:
    name = grammar.person(fighter).name
    return str(_words()["heroes"]).format(name=name) if fighter.side is Side.HERO else name


def _terms(modifiers: Sequence[Modifier]) -> str:
    return ", ".join(f"{modifier.value:+} {modifier.label}" for modifier in modifiers)


def _faces(rolled: Rolled) -> str:
    dice = rolled.roll.thrown
    faces = ", ".join(FUDGE[face + 1] if dice.lowest < 0 else str(face) for face in rolled.faces)
    return f"[{faces}]" + (f" (the best {grammar.number(dice.keep)} count)" if dice.keep else "")


def _unsummed(rolled: Rolled) -> str:
    if not rolled.faces:
        return f"a flat {rolled.total}"
    return " ".join(filter(None, (_faces(rolled), _terms(rolled.roll.modifiers))))


def _of_result(event: Attack, fight: Fight, rules: Table) -> str:
    outcome, target = event.outcome, fight[event.target]
    slots = {
        "actor": grammar.capital(_called(fight[event.actor])),
        "target": _called(target),
        "deed": phrases.summary(event.step, fight, event.actor).partition(" · ")[0],
        "form": "Hit, miss or tie" if outcome.contest.ties == "tie" else "Hit or miss",
    }
    if outcome.attack.roll.dice.success is None:
        slots |= {"attack": _unsummed(outcome.attack), "defence": _unsummed(outcome.defence)}
        return str(_words()["attack"]).format_map(slots)
    base, *more = outcome.defence.roll.modifiers
    rank = rulebook.rule(base.rule) if base.rule != rules.get("result") else None
    notes = filter(
        None,
        (rank and f"The target's rank: {rank.title}.", more and f"To the number needed: {_terms(more)}."),
    )
    return str(_words()["pool"]).format_map(
        slots | {"attack": _faces(outcome.attack), "defence": "".join(f" {note}" for note in notes)}
    )


def _of_harm(event: Attack, fight: Fight, terms: Sequence[Modifier], mental: bool) -> str:
    outcome, given = event.outcome, _terms([term for term in terms if term.label not in _words()["known"]])
    return str(_words()["harm" if outcome.attack.roll.dice.success is None else "harm-of-pool"]).format(
        attack=outcome.attack.total,
        defence=outcome.defence.total,
        terms=_words()["terms"].format(terms=given) if given else "",
        unit=fight.rules.gauge(fight[event.target], mental).unit,
    )


def passed(asked: int, missed: Sequence[str]) -> bool:
    return asked > 0 and asked - len(missed) >= PASS_MARK * asked


def report(asked: int, missed: Sequence[str], system: str) -> list[Line]:
    """The mark, and each rule that was missed with the lesson that teaches it."""
    mark = f"You called {asked - len(missed)} of {asked} rightly. The pass mark is {PASS_MARK:.0%}."
    lines = [Line(Kind.INFO, f"{mark} {'Go over these:' if missed else 'There is nothing to go over.'}")]
    lessons = dict(map(library.load, library.course(system))) if missed else {}
    for rule_id, times in Counter(missed).most_common():
        if rule := rulebook.rule(rule_id):
            taught = (name for name, spec in lessons.items() if any(rule_id in s.rules for s in spec.steps))
            again = f"`arena learn {name}`" if (name := next(taught, None)) else f"`rules {rule_id}`"
            heading = f"{rule.title} ({rule_id}, {reference.standing(rule)}), missed {grammar.times(times)}"
            lines.append(Line(Kind.TEACHING, f"{heading}: {rule.brief} See {again}."))
    return lines
