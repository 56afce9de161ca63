"""The rules as a player reads them, found by id, by system or by plain words."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache
from math import log
from typing import Literal, NamedTuple

import content
from arena.engine.frozen import frozen
from arena.engine.rulesets import SHIPPED
from arena.loading.files import Table, shipped

SHARED = "arena"
RULING_MARK = "Our ruling:"

LONGEST_QUERY = 200  # characters
CLOSE_ENOUGH = 0.5  # of the best match's score
TOPIC, TITLE, KEYWORD, BRIEF, TEXT = 8.0, 5.0, 4.0, 1.5, 0.5  # what a word is worth, by where it stands
FILLER = re.compile(
    "a|about|an|and|are|at|be|can|could|do|does|explain|for|get|happens?|how|i|if|in|is|it|me|means?|my|of|on|or"
    "|please|rules?|s|should|tell|that|the|there|this|to|was|what|whats|when|who|why|with|works?|would|you"
)
SPELLINGS = {"defense": "defence", "armor": "armour", "stabilise": "stabilize"}


@frozen
class Rule:
    id: str
    kind: Literal["source", "ruling", "house"]
    title: str
    brief: str
    text: str
    ruling: str = ""  # the part of a source rule that is our decision
    example: str = ""
    words: tuple[str, ...] = ()

    @property
    def system(self) -> str:
        return self.id.partition(".")[0]

    @property
    def topic(self) -> str:
        return self.id.partition(".")[2]

    @property
    def full_text(self) -> str:
        """The whole rule, with our part marked as ours."""
        return f"{self.text} {RULING_MARK} {self.ruling}" if self.ruling else self.text


class Book(NamedTuple):
    """One system's rules, or the shared ones."""

    id: str
    title: str
    credit: str
    summary: str
    rules: dict[str, Rule]


@cache
def systems() -> tuple[str, ...]:
    """Those that have a book, the shared one last."""
    found = {path.stem for path in (content.ROOT / "rules").glob("*.toml")}
    return tuple(name for name in (*SHIPPED, *sorted(found - {*SHIPPED, SHARED}), SHARED) if name in found)


@cache
def book(system: str) -> Book:
    table = shipped(f"rules/{system}")
    rules = (Rule(**_tidied(entry)) for entry in table["rules"])
    return Book(system, **_tidied(table["system"]), rules={entry.id: entry for entry in rules})


def _tidied(table: Table) -> Table:
    return {
        key: _unwrapped(value) if isinstance(value, str) else tuple(value) for key, value in table.items()
    }


def _unwrapped(prose: str) -> str:
    """One line for each paragraph or list item, however the file wraps them."""
    return "\n".join(" ".join(part.split()) for part in re.split(r"\n\s*\n|\n(?=- )", prose.strip()))


def rule(rule_id: str) -> Rule | None:
    system = rule_id.partition(".")[0]
    return book(system).rules.get(rule_id) if system in systems() else None


def rules_of(system: str | None = None) -> list[Rule]:
    """A system's rules and then the shared ones; with no system, every rule."""
    wanted = (name for name in systems() if system is None or name in (system, SHARED))
    return [entry for name in wanted for entry in book(name).rules.values()]


def search(words: str, system: str | None = None) -> list[Rule]:
    """The rules that an id, a system's name or a question asks for, the best first.

    `system` keeps the answer to the rules in play, unless the words name another.
    """
    query = words[:LONGEST_QUERY].lower().strip(" \t\n\"'`?!.")
    if exact := rule(query):
        return [exact]
    named, asked = _split(query)
    pool = rules_of(named or system)
    if asked:
        return _ranked(asked, pool)
    if named:
        return list(book(named).rules.values())
    return pool if words.strip().lower() in ("", "rules") else []


def _split(query: str) -> tuple[str | None, list[str]]:
    """The system that a query names, and the rest of its words."""
    for name in systems() if " " in query else ():
        query = query.replace(book(name).title.lower(), name)
    words = _words(query)
    named = next((word for word in words if word in systems()), None)
    if named is None and words:
        named = _nearest(words[0], systems())
        if named is None or _stem(words[0]) in _vocabulary():
            return None, words
        return named, words[1:]
    return named, [word for word in words if word != named]


def _words(text: str) -> list[str]:
    found = re.findall(r"[^\W_]+", text.lower())
    return [SPELLINGS.get(word, word) for word in found if not FILLER.fullmatch(word)]


def _stem(word: str) -> str:
    """Rough, but the same for a question and a rule: "stunned", "stuns" and "stun" meet."""
    stem = re.sub(r"(?<=\w{3})(ing|ed|es|e|(?<!s)s)$", "", word)
    return re.sub(r"(?<=\w\w)(\w)\1$", r"\1", stem)


@cache
def _index(entry: Rule) -> dict[str, float]:
    """What each stem is worth as a way to this rule. A word counts for more in a short name."""
    worth = {_stem(word): TEXT for word in _words(entry.full_text)}
    worth |= {_stem(word): BRIEF for word in _words(entry.brief)}
    if entry.kind == "house":
        worth |= {_stem(word): TITLE for word in ("house", "strict")}
    for weight, name in [
        *((KEYWORD, word) for word in entry.words),
        (TITLE, entry.title),
        (TOPIC, entry.topic),
    ]:
        for stem in (stems := [_stem(word) for word in _words(name)]):
            worth[stem] = max(worth.get(stem, 0), weight * (1 + 1 / len(stems)) / 2)
    return worth


@cache
def _vocabulary() -> frozenset[str]:
    return frozenset(stem for entry in rules_of() for stem in _index(entry))


def _nearest(word: str, known: Iterable[str]) -> str | None:
    from rapidfuzz.distance import OSA

    slips = 0 if len(word) < 4 else 1 if len(word) < 8 else 2
    distance, nearest = min(((OSA.distance(word, other), other) for other in known), default=(0, None))
    return nearest if distance <= slips else None


def _ranked(asked: list[str], pool: list[Rule]) -> list[Rule]:
    scores = dict.fromkeys(pool, 0.0)
    for stem in dict.fromkeys(_meant(word, pool) for word in asked):
        holders = [entry for entry in pool if stem in _index(entry)]
        for entry in holders:  # a word that few rules use says more
            scores[entry] += _index(entry)[stem] * log(2 + len(pool) / len(holders))
    best = max(scores.values(), default=0)
    close = (entry for entry in pool if best and scores[entry] >= CLOSE_ENOUGH * best)
    return sorted(close, key=lambda entry: -scores[entry])


def _meant(word: str, pool: list[Rule]) -> str:
    """A known word is taken as typed. Any other may be a slip for one that names a rule."""
    if (stem := _stem(word)) in _vocabulary():
        return stem
    names = {name for entry in pool for name in _words(" ".join((entry.topic, entry.title, *entry.words)))}
    return _stem(_nearest(word, names) or _nearest(stem, map(_stem, names)) or word)
