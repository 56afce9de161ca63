"""Answers about the rules, the terms of a scene, and the program itself."""

from __future__ import annotations

import re
from collections import defaultdict

from arena.engine.state.conditions import Condition
from arena.engine.state.effects import Effect
from arena.loading import rule_search, rulebook
from arena.loading.rulebook import RULING_MARK, Rule
from arena.narration import reference
from arena.narration.grammar import listed
from arena.narration.lines import Kind, Line
from arena.session import advice
from arena.session.answers import words
from arena.session.answers.query import Query
from arena.session.answers.words import Answer, phrase, told

MOST_NAMED = 3
SENTENCE_ENDS = re.compile(r"(?<=[.!?])\s+(?=[A-Z])|\n-? ?")


def meaning(condition: Condition) -> str:
    rule = rulebook.rule(condition.rule)
    return condition.text or (rule.brief if rule and rule.system != rulebook.SHARED else figures(condition))


def figures(condition: Condition) -> str:
    """What a condition with no text of its own does."""
    changes = {name: getattr(condition, name) for name in ("actions", "health", "attack", "defence")}
    parts = [f"{change:+} to {name}" for name, change in changes.items() if change]
    parts += [phrase(flag) for flag in ("roots", "burns") if getattr(condition, flag)]
    return listed(parts) or phrase("no-effect")


def is_definition(q: Query) -> bool:
    """Whether it asks what a condition or a manoeuvre is, and not who has it or what its odds are."""
    in_scene = q.people or q.item or q.prop
    return q.asks("define") and not in_scene and bool(q.condition or _effect(q))


def names_a_rule(q: Query) -> bool:
    return bool(q.condition or _effect(q)) or rule_search.named(q.text, q.seen.stage.system)


def rule(q: Query) -> Answer:
    """A chapter's own rule for a term goes before our manoeuvre or condition of the same name."""
    condition, effect, system = q.condition, _effect(q), q.seen.stage.system
    chapters = (each for each in rulebook.rules_of(system) if each.kind == "source")
    if not any(q.names(each.topic) for each in chapters if condition and each.topic == condition.id):
        if condition:
            return told(phrase("means", name=condition.name, text=meaning(condition)), _whose(condition.rule))
        if effect:
            return _manoeuvre(q, effect)
    return of_the_rules(q.text, system)


def _whose(rule_id: str) -> str:
    cited = rulebook.rule(rule_id)
    return phrase("whose", id=cited.id, standing=reference.standing(cited)) if cited else ""


def of_the_rules(text: str, system: str) -> Answer:
    """The rule that a question is about, in brief. It needs no fight."""
    ranked = rule_search.search(text, system, advice.similarity())
    found = [each for each in ranked[:MOST_NAMED] if rule_search.answers(each, text, advice.similarity())]
    if not found:
        return []
    others = ", ".join(f"`rules {each.id}`" for each in found[1:])
    return [
        *_stated(found[0], text),
        *([Line(Kind.READING, phrase("see-also", rules=others))] if others else []),
    ]


def _stated(rule: Rule, text: str) -> Answer:
    """Its brief, and the sentence of it that says most about what the brief leaves out of the question."""
    ours = [f"{RULING_MARK} {each}" for each in SENTENCE_ENDS.split(rule.ruling) if each]
    detail = rule_search.best_addition(text, rule.brief, [*SENTENCE_ENDS.split(rule.text), *ours])
    heading = phrase("rule", title=rule.title, id=rule.id, standing=reference.standing(rule), text=rule.brief)
    return told(heading, detail, phrase("rule-in-full", id=rule.id))


def _effect(q: Query) -> Effect | None:
    everyday = words.table("manoeuvres")
    for effect in q.seen.stage.effects.values():
        pattern = everyday.get(effect.key) or everyday.get(effect.id)
        if words.find(pattern, q.text) if pattern else q.names(effect.id):
            return effect
    return None


def _manoeuvre(q: Query, effect: Effect) -> Answer:
    general = defaultdict(str, words.table("anyone"))
    line, promise = (
        re.sub(r"\{(\w+)\}", lambda m: general[m[1]], w[-1]) for w in (effect.line, effect.promise)
    )
    return told(phrase("manoeuvre", line=line, promise=promise), _whose("arena.manoeuvres"))


def how_to(q: Query) -> Answer:
    found = (text for pattern, text in words.table("help").items() if words.find(pattern, q.text))
    return told(next(found, phrase("help") if q.asks("program") else ""))
