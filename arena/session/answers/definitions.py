"""Answers to "what is X?", which open by saying what X is. content/glossary.toml has the game's own words."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ai.reader import Topic
from arena.engine.state.sheets import Item
from arena.loading import traits
from arena.loading.files import Table, shipped
from arena.narration.grammar import bare, capital, conjugate, head_word, is_plural, singular, the
from arena.session.answers import glance, people, rules, scene, words
from arena.session.answers.query import Query
from arena.session.answers.words import Answer, told


def defined(q: Query) -> tuple[Topic, Answer] | None:
    """Only where a whole sentence asks for a term, and the term is known."""
    for term in _terms(q.text):
        if entry := glossary(q, term):
            rule = rules.rule_on(entry["subject"], q.seen.stage.system) if "subject" in entry else None
            cited = rule.id if rule else entry.get("rule")
            rest = words.phrase("rule-in-full", id=cited) if cited else ""
            return Topic.RULE, [*told(entry["text"], _figure(q, term), rest), *_at_hand(q)]
        for item in q.items:
            if singular(term) in map(
                singular, (*item.name.lower().split(), item.name.lower(), *item.aliases)
            ):
                return Topic.GEAR, told(_purpose(q, item), _particulars(q, item))
        if text := _power_or_trait(q, term):
            return Topic.RULE, told(text)
        if any(term == name.lower() for name in rules.scores_named(q)):
            return Topic.RULE, told(rules.use_of(q, term), people.score_of(q, q.me, term))
        names = (bare(each.name).lower() for each in (q.prop, q.zone, *q.people[:1]) if each)
        if any(term in (name, head_word(name)) for name in names):
            return Topic.LOOK, scene.describe(q)
    return None


def _terms(text: str) -> Iterator[str]:
    for sentence in re.split(r"[.?!,;]+", re.sub("['’\"“”`]", "", text.lower())):
        for form in words.table("defining")["forms"]:
            if found := re.fullmatch(form.format_map(words.table("defining")), " ".join(sentence.split())):
                yield found["term"]


def _entries(q: Query) -> Iterator[Table]:
    system = q.seen.stage.system
    return (entry for entry in shipped("glossary")["terms"] if entry.get("rules", system) == system)


def glossary(q: Query, term: str) -> Table | None:
    return next((entry for entry in _entries(q) if re.fullmatch(entry["words"], term)), None)


def on_death(q: Query) -> str:
    """For one who fears that their hero will die."""
    entry = glossary(q, "death") if q.asks("my-death") else None
    return entry["text"] if entry else ""


def _figure(q: Query, term: str) -> str:
    """The hero's own, if the term is what their health is counted in."""
    unit = q.seen.rules.gauge(q.me).unit.lower()
    return glance.gauge(q, q.me) if glossary(q, unit) is glossary(q, term) else ""


def _at_hand(q: Query) -> Answer:
    """Whoever or whatever goes by that word here."""
    if q.names_someone:
        return scene.describe(q)
    return told(_particulars(q, q.items[0])) if q.items and q.names(q.items[0].name) else []


def _purpose(q: Query, item: Item) -> str:
    use = next((text for tag, text in shipped("glossary")["items"].items() if tag in item.tags), None)
    return (
        q.say("item-is", name=the(item.name), be=conjugate("be", is_plural(item.name)), use=use)
        if use
        else ""
    )


def _particulars(q: Query, item: Item) -> str:
    """Its figures and its holder, without a name that would stand alone."""
    text = people.described(q, item).removeprefix(f"{capital(item.name)}.").strip()
    return text or q.say("in-your-pack")


def _power_or_trait(q: Query, term: str) -> str:
    cast = [who for who in q.seen.fighters.values() if not q.unseen(who)]
    for who in cast:
        for power in who.powers:
            if who.phase >= power.phase and term in (name := power.name.lower(), head_word(name)):
                return q.say("power-is", who, name=power.name, text=power.description)
    held = {trait for who in cast for trait in who.sheet.traits}
    known = traits.under(q.seen.stage.system, traits.catalogue())
    found = next((t for t in known if t.id in held and t.text and (t.name or t.id).lower() == term), None)
    return q.say("trait-is", name=found.name or found.id, text=found.text) if found else ""
