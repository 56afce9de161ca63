"""Answers about the rules, the terms of a scene, and the program itself."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import replace
from functools import cache

from ai import reader
from arena.engine.actions.house import WISE_MARKS
from arena.engine.state.conditions import Condition
from arena.engine.state.effects import Effect
from arena.engine.state.fighters import Fighter
from arena.engine.state.steps import Act, How, Step
from arena.loading import rule_search, rulebook, traits
from arena.loading.files import shipped
from arena.loading.rulebook import RULING_MARK, Rule
from arena.loading.traits import TraitSpec
from arena.narration import reference
from arena.narration.grammar import counted, listed
from arena.narration.lines import Kind, Line
from arena.session.answers import words
from arena.session.answers.query import Query
from arena.session.answers.words import Answer, phrase, told

MOST_NAMED = 3
AS_NEAR = 0.4  # of the best rule's score, for a second to be told too
FOUND, NAMED = 0.3, 0.8  # what a search adds to a probability, and what it adds where a term is asked for
DICE = re.compile(r"\b(\d{0,2})d(\d{1,3}|f)\b", re.IGNORECASE)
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


def scores_named(q: Query) -> list[str]:
    """The attributes and skills that the question names, or else those that its everyday words stand for."""
    ruleset = q.seen.rules
    known = list(dict.fromkeys([*ruleset.attributes, *ruleset.skills, *q.subject.sheet.skills]))
    everyday = [names for pattern, names in words.table("scores").items() if words.find(pattern, q.text)]
    stand_ins = (next((name for name in names if name in known), None) for names in everyday)
    return [name for name in known if q.names(name)] or list(filter(None, stand_ins))


def of_a_deed(q: Query, step: Step) -> str:
    """What the rules give for a deed that is no attack."""
    topic = words.table("deeds").get("cover" if step.act is Act.DEFEND and step.prop else step.act)
    found = rulebook.rule(f"{q.seen.stage.system}.{topic}") if topic and not step.effect else None
    return found.brief if found else ""


def of_a_wise_foe(q: Query, foe: Fighter) -> str:
    marks = [mark for mark, times in foe.marks.items() if mark in WISE_MARKS.values() and times > 1]
    wise = rulebook.rule("arena.wise")
    return q.say("wise", foe, marks=listed(marks), text=wise.brief) if marks and wise else ""


def use_of(q: Query, score: str) -> str:
    """The hero's deeds that roll an attribute or a skill."""
    ruleset, foe, uses = q.seen.rules, next(iter(q.foes), q.me), []
    for name, (act, *hows) in words.table("uses").items():
        roll = ruleset.roll(q.seen, q.me, Step(Act(act), foe.id, how=tuple(map(How, hows))), foe)
        uses += [name] if score in (roll.attribute, roll.skill) else []
    kind = "an attribute" if score in ruleset.attributes else "a skill"
    return q.say("score-for" if uses else "score-tested", name=score.title(), kind=kind, uses=listed(uses))


def trait_named(q: Query) -> TraitSpec | None:
    """One whose whole name is in the question, whether or not anyone here has it."""
    known = traits.under(q.seen.stage.system, traits.catalogue())
    return next((t for t in known if t.text and t.name and " " in t.name and q.names(t.name)), None)


def rule(q: Query) -> Answer:
    """A chapter's own rule for a term goes before our manoeuvre or condition of the same name."""
    if dice := DICE.search(q.text):
        count = counted(int(dice[1] or 1), "dice")
        return told(
            phrase("dice" if dice[2].isdecimal() else "fudge", dice=dice[0], count=count, sides=dice[2])
        )
    if trait := trait_named(q):
        return told(phrase("means", name=trait.name, text=trait.text))
    condition, effect, system = q.condition, _effect(q), q.seen.stage.system
    if (
        condition
        and not (q.names(condition.id) or words.table("conditions").get(condition.id))
        and not q.asks("meaning")
    ):
        condition = None  # its name is some everyday words, such as "put out"
    chapters = (each for each in rulebook.rules_of(system) if each.kind == "source")
    if not any(q.names(each.topic) for each in chapters if condition and each.topic == condition.id):
        if condition:
            return told(phrase("means", name=condition.name, text=meaning(condition)), _whose(condition.rule))
        if effect:
            return _manoeuvre(q, effect)
    scores = [name for name in scores_named(q) if q.names(name) and q.asks("meaning")]
    return [*told(*(use_of(q, name) for name in scores)), *of_the_rules(q.text, system)]


def _whose(rule_id: str) -> str:
    cited = rulebook.rule(rule_id)
    return phrase("whose", id=cited.id, standing=reference.standing(cited)) if cited else ""


def of_the_rules(text: str, system: str) -> Answer:
    """The rules that a question is about, in brief. It needs no fight."""
    found = _ranked(text, system)
    if not found:
        return []
    (first, best), *others = found
    close = [rule for rule, score in others[:1] if score >= AS_NEAR * best]
    rest = ", ".join(
        f"`rules {rule.id}`" for rule, _ in others[len(close) : MOST_NAMED - 1] if rule.id != first.id
    )
    return [
        *_in_brief(first, *_details(first, text)),
        *(line for rule in close for line in _in_brief(rule)),
        *([Line(Kind.READING, phrase("see-also", rules=rest))] if rest else []),
    ]


def _ranked(text: str, system: str) -> list[tuple[Rule, float]]:
    """By the question's subject, and by a search, which also finds rules on no listed subject."""
    scores: dict[Rule, float] = defaultdict(float)
    unruled = 0.0
    for subject, share in reader.rule_subjects(text).items():
        if rule := rule_on(subject, system):
            scores[rule] += share
        else:
            unruled += share
    for rule in rule_search.search(text, system)[:1]:
        if rule_search.answers(rule, text):
            scores[rule] += NAMED if rule_search.defined(text, system) else FOUND
    ranked = sorted(scores.items(), key=lambda pair: -pair[1])
    return [pair for pair in ranked if pair[1] >= FOUND / 2] if ranked[0][1] >= max(unruled, FOUND) else []


@cache
def _entry(name: str, system: str) -> Rule | None:
    """A rule that is in play, or one entry of its list as though that were all of it."""
    rule_id, _, opening = name.partition("/")
    rule = rulebook.rule(rule_id)
    if rule is None or rule.system not in (system, rulebook.SHARED):
        return None
    entry = re.search(rf"^- ({opening}.*)", rule.text, re.MULTILINE) if opening else None
    if entry is None:
        return rule
    title, colon, text = entry[1].partition(": ")
    return replace(rule, title=title if colon else rule.title, brief=text or title, text="", ruling="")


def on_subject(subject: str, system: str) -> Answer:
    rule = rule_on(subject, system)
    return _in_brief(rule) if rule else []


def rule_on(subject: str, system: str) -> Rule | None:
    return next(filter(None, (_entry(n, system) for n in shipped("rule-search")["subjects"][subject])), None)


def _in_brief(rule: Rule, *details: str) -> Answer:
    """What it says comes first, and whose it is last."""
    return told(phrase("means", name=rule.title, text=rule.brief), *details, _whose(rule.id))


def _details(rule: Rule, text: str) -> list[str]:
    """The sentences of a rule that are nearest to the question, in the rule's own order."""
    ours = [f"{RULING_MARK} {each}" for each in SENTENCE_ENDS.split(rule.ruling) if each]
    sentences = [each for each in (*SENTENCE_ENDS.split(rule.text), *ours) if each]
    nearness = dict(zip(sentences, reader.similarity(text, sentences), strict=True))
    wanted = {
        max(sentences, key=nearness.__getitem__, default=""),
        rule_search.best_addition(text, rule.brief, sentences),
    }
    return [each for each in sentences if each in wanted]


def _effect(q: Query) -> Effect | None:
    everyday = words.table("manoeuvres")
    for effect in q.seen.stage.effects.values():
        pattern = everyday.get(effect.key) or everyday.get(effect.id)
        if not effect.gambit and (words.find(pattern, q.text) if pattern else q.names(effect.id)):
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
    return told(next(found, phrase("help")))
