"""One template to one passage. What fills a slot is never read as a template itself."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

from arena.narration import grammar
from arena.narration.grammar import Noun

Slots = Mapping[str, Noun]

NAME_FORMS: dict[str, Callable[[str], str]] = {
    "bare": grammar.bare,
    "a": grammar.a,
    "the": grammar.the,
    "name": str,
    "lower": str.lower,
    "sentence": grammar.sentence,
    "quoted": grammar.quoted,
}
FORMS = frozenset({"", "s", *grammar.CASES, *NAME_FORMS})

_MARK = re.compile(r"\{(\w+)(?:\.(\w+))?\}|\[([\w|' -]+)(?::(\w+))?\]")
_OPENS_SENTENCE = re.compile(r'(?:^|(?:[.!?]"?|\{speech\}|\.(?:sentence|quoted)\}) )"?$')
_BEFORE_OBJECT = re.compile(
    r"(?:\]|\b(?:at|to|on|for|of|from|with|into|onto|past|over|by|against|around|round|through|behind|towards"
    r"|under|off|across|upon|about|beside|near)) $"
)


class TemplateError(ValueError):
    """A template is badly written. The message is for its author."""


class Slot(NamedTuple):
    name: str
    form: str
    role: str  # the case that a pronoun would take here, or "" where that is not plain
    opens: bool  # a sentence


class Verb(NamedTuple):
    word: str
    subject: str


class Template(NamedTuple):
    text: str
    parts: tuple[str | Slot | Verb, ...]
    needs: frozenset[str]


class Mentions(NamedTuple):
    """Whom the reader has in mind."""

    named: frozenset[str] = frozenset()  # in full, so that a short name will do from now on
    recent: tuple[Noun, ...] = ()  # in the passage before, so that a pronoun may do


@cache
def parse(text: str) -> Template:
    parts: list[str | Slot | Verb] = []
    at, subject, latest = 0, "", ""
    for mark in _MARK.finditer(text):
        gap, at = text[at : mark.start()], mark.end()
        name, form, verb, agrees = (group or "" for group in mark.groups())
        if verb:
            follows_slot = gap == " " and parts and isinstance(parts[-1], Slot)
            subject = agrees or (latest if follows_slot else subject or latest)
            parts += [gap, Verb(verb, subject)]
        else:
            before, latest = text[: mark.start()], name
            opens = bool(_OPENS_SENTENCE.search(before))
            role = "they" if text.startswith(" [", at) else "them" if _BEFORE_OBJECT.search(before) else ""
            parts += [gap, Slot(name, form, "their" if form == "s" else role, opens)]
    parts.append(text[at:])
    needs = frozenset(part.name for part in parts if isinstance(part, Slot))
    for part in parts:
        _check(text, part, needs)
    return Template(text, tuple(parts), needs)


def _check(text: str, part: str | Slot | Verb, needs: frozenset[str]) -> None:
    if isinstance(part, str) and re.search(r"[][{}]", part):
        raise TemplateError(f"{text!r}: a bracket or a brace is not closed, or holds something unknown")
    if isinstance(part, Slot) and part.form not in FORMS:
        raise TemplateError(f"{text!r}: .{part.form} is not one of {', '.join(sorted(FORMS - {''}))}")
    if isinstance(part, Verb) and part.subject not in needs:
        raise TemplateError(f"{text!r}: [{part.word}] has no slot to agree with")


def render(template: Template, slots: Slots, before: Mentions) -> tuple[str, Mentions]:
    said: list[str] = []
    many: dict[str, bool] = {}
    named, here = set(before.named), list[Noun]()
    for part in template.parts:
        if isinstance(part, str):
            said.append(part)
        elif isinstance(part, Verb):
            is_many = many.get(part.subject, slots[part.subject].plural)
            one, bar, several = part.word.partition("|")
            said.append((several if is_many else one) if bar else grammar.conjugate(part.word, is_many))
        else:
            noun = slots[part.name]
            case = _case(part, noun, [*before.recent, *here], slots)
            words = noun.case(case) if case else _name(part, noun, noun.who in named)
            if part.form in ("", "they") or part.form in NAME_FORMS:
                many[part.name] = noun.pronoun not in ("he", "she", "it") if case else noun.plural
            said.append(grammar.capital(words) if part.opens else words)
            named.add(noun.who)
            here.append(noun)
    return "".join(said), Mentions(frozenset(named), tuple(here))


def _case(slot: Slot, noun: Noun, recent: list[Noun], slots: Slots) -> str:
    """The pronoun to use, if the reader would know whom it means."""
    if slot.form in grammar.CASES:
        return slot.form if noun in recent or not noun.who or slot.form == "themself" else ""
    if slot.form in NAME_FORMS or not noun.who or noun not in recent:
        return ""
    plain = noun.pronoun in ("he", "she") or (noun.pronoun == "they" and noun.plural)
    rivals = [*recent, *(other for other in slots.values() if other.who)]
    if any(other.pronoun == noun.pronoun and other != noun for other in rivals):
        return ""
    return slot.role if plain or (noun.pronoun == "it" and slot.opens and recent[0] == noun) else ""


def _name(slot: Slot, noun: Noun, known: bool) -> str:
    name = noun.short if known and noun.short else noun.name
    if slot.form in ("s", "their", "theirs"):
        return "yours" if name == "you" and slot.form == "theirs" else grammar.possessive(name)
    return NAME_FORMS[slot.form](name) if slot.form in NAME_FORMS else name
