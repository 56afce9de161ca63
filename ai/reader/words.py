"""Loads the word lists in content/words, each once and only when it is first needed."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeVar

from ai.reader.phrases import Phrasebook
from arena.engine.state.steps import Act, How
from content import ROOT

T = TypeVar("T")

FOLDER = ROOT / "words"
SHORT = re.compile(r"[^aeiou]*[aeiouy][^aeiouwxy]")  # Here a silent e tells words apart: "not" and "note".
PLURAL = re.compile(r"(?<=..[^siu])s$")
TENSE = re.compile(r"(.*[aeiouy].*?)(?:(?<!e)ed|ing)")
DOUBLED = re.compile(r"(?<=..)([bdgmnprt])\1$")


class Sense(NamedTuple):
    """One thing that a verb or an idiom can mean."""

    act: Act
    how: tuple[How, ...]


@cache
def table(name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8-sig"))


def listed(text: str) -> list[str]:
    return [entry.strip() for entry in text.split(",") if entry.strip()]


@cache
def group(name: str) -> frozenset[str]:
    """One of the closed classes of small words."""
    return frozenset(table("english")["groups"][name].split())


@cache
def small_words() -> frozenset[str]:
    classes = ("determiners", "prepositions", "fillers", "joints", "conditions", "questioning", "empty")
    people = ("first_person", "second_person", "object_pronouns", "reflexive")
    return frozenset().union(*map(group, classes + people))


@cache
def pairs(name: str) -> dict[str, str]:
    """A list of rewritings, each given as `form form = meaning`."""
    entries = (entry.split("=") for entry in listed(table("english")[name]))
    return {form: meaning.strip() for forms, meaning in entries for form in forms.split()}


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """The same for every form of a word: "strikes", "striking" and "struck"."""
    word = pairs("irregular").get(word, word)
    word = re.sub(r"(?<=..)ie[sd]$", "y", word)
    word = re.sub(r"(?<=...)men$", "man", word)
    word = PLURAL.sub("", word)
    if tensed := TENSE.fullmatch(word):
        root = tensed[1]
        word = root + "e" if SHORT.fullmatch(root) else DOUBLED.sub(r"\1", root)
    if len(word) > 3 and word.endswith("e") and not SHORT.fullmatch(word[:-1]):
        return word[:-1]
    return word


def phrasebook(entries: Iterable[tuple[str, T]]) -> Phrasebook[T]:
    """A phrasebook of comma-separated lists, each with its meaning."""
    phrases = ((phrase, meaning) for text, meaning in entries for phrase in listed(text))
    return Phrasebook(phrases, stem, group("determiners"))


@cache
def book(name: str, section: str) -> Phrasebook[str]:
    """One section of a file as a phrasebook, in which a phrase means the key that it is listed under."""
    return phrasebook((text, key) for key, text in table(name)[section].items())


@cache
def lexicon() -> Phrasebook[Sense]:
    """Every verb, phrasal verb and idiom."""
    return phrasebook(
        (text, Sense(Act(act), tuple(How(how) for how in manner.split("-") if how != "plain")))
        for path in sorted((FOLDER / "verbs").glob("*.toml"))
        for act, manners in table(f"verbs/{path.stem}").items()
        for manner, text in manners.items()
    )


@cache
def manners(act: Act) -> Phrasebook[How]:
    """The words that say how this act is done."""
    entries = ((How(how), ways) for how, ways in table("manner").items())
    return phrasebook(
        (text, how) for how, ways in entries for key, text in ways.items() if act in key.split("-")
    )


@cache
def nouns() -> dict[str, tuple[str, ...]]:
    """The kinds of each common noun, by its stem: a sabre is @melee, @weapon and @sword."""
    kinds: dict[str, tuple[str, ...]] = {}
    for key, text in table("nouns").items():
        for noun in text.split():
            kinds.setdefault(stem(noun), tuple(f"@{kind}" for kind in key.split("-")))
    return kinds


@cache
def synonyms() -> dict[str, list[str]]:
    """The words that can stand for a noun in a name, by its stem."""
    found: dict[str, list[str]] = defaultdict(list)
    for entry in listed(table("things")["alike"]):
        names, _, others = entry.partition("=")
        for name in names.split():
            found[stem(name)] += (others or names).split()
    return dict(found)


@cache
def concepts() -> dict[str, list[str]]:
    """The groups of like words that a word is in, by its stem. Under "+dog" are those that take in dogs."""
    found: dict[str, list[str]] = defaultdict(list)
    for concept, text in table("concepts").items():
        for word in text.split():
            found[word if word[0] == "+" else stem(word)].append(concept)
    return dict(found)


def verbs() -> tuple[str, ...]:
    """The verbs and idioms that can be offered for completion."""
    return tuple(sorted({phrase for phrase in lexicon().phrases() if phrase.replace(" ", "").isalpha()}))
