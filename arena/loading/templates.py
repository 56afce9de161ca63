"""The syntax of a prose template. content/prose/README.md explains it."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

PRONOUN_FORMS = ("they", "them", "their", "theirs", "themself")
FORMS = frozenset({"", "s", *PRONOUN_FORMS, "bare", "a", "the", "name", "lower", "sentence", "quoted"})

_MARK = re.compile(r"\{(\w+)(?:\.(\w+))?\}|\[([\w|' -]+)(?::(\w+))?\]")
_OPENS_SENTENCE = re.compile(r'(?:^|(?:[.!?]"?|\{speech\}|\.(?:sentence|quoted)\}) )"?$')
_MODAL = "(?:can|cannot|could|will|would|shall|should|may|might|must)"
_ADVERB = r"(?: \w+ly| never| almost| already| no longer)?"
_CONJUNCTION = "and|or|but|than|as|that|where|when|while|if|until|before|once|whether|because|though"
_BEFORE_UNCLEAR = re.compile(rf"(?:[,:]|\b(?:{_CONJUNCTION}|is|{_MODAL})) $", re.IGNORECASE)
_AFTER_UNCLEAR = re.compile(r", who| (?:and|or) \{| each\b")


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


@cache
def parse(text: str) -> Template:
    parts: list[str | Slot | Verb] = []
    at, subject, latest = 0, "", ""
    for mark in _MARK.finditer(text):
        gap, at = text[at : mark.start()], mark.end()
        name, form, verb, agrees = (group or "" for group in mark.groups())
        if verb:
            follows_slot = re.fullmatch(f"{_ADVERB} ", gap) and parts and isinstance(parts[-1], Slot)
            subject = agrees or (latest if follows_slot else subject or latest)
            parts += [gap, Verb(verb, subject)]
        else:
            before, latest = text[: mark.start()], name
            opens = bool(_OPENS_SENTENCE.search(before))
            role = "their" if form == "s" else _role(name, before, text[at:], opens)
            parts += [gap, Slot(name, form, role, opens)]
    parts.append(text[at:])
    needs = frozenset(part.name for part in parts if isinstance(part, Slot))
    for part in parts:
        _check(text, part, needs)
    return Template(text, tuple(parts), needs)


def _role(name: str, before: str, after: str, opens: bool) -> str:
    if _AFTER_UNCLEAR.match(after) or before.endswith(f":{name}] "):
        return ""
    governs = re.match(rf"{_ADVERB} (?:\[[^]:]+(?::{name})?\]|{_MODAL}\b)", after)
    if governs and not before.endswith(" of "):
        return "they"
    return "" if opens or governs or _BEFORE_UNCLEAR.search(before) else "them"


def _check(text: str, part: str | Slot | Verb, needs: frozenset[str]) -> None:
    if isinstance(part, str) and re.search(r"[][{}]", part):
        raise TemplateError(f"{text!r}: a bracket or a brace is not closed, or holds something unknown")
    if isinstance(part, Slot) and part.form not in FORMS:
        raise TemplateError(f"{text!r}: .{part.form} is not one of {', '.join(sorted(FORMS - {''}))}")
    if isinstance(part, Verb) and part.subject not in needs:
        raise TemplateError(f"{text!r}: [{part.word}] has no slot to agree with")
