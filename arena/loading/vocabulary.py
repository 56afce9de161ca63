"""The words that content may use, gathered from the shipped tables."""

from __future__ import annotations

import re
from functools import cache

from arena import rulesets
from arena.engine.state.steps import Act
from arena.loading.files import Table, shipped
from arena.loading.spelling import as_id, spelt, stem

IMPROVISED = "improvised"
WORD = re.compile(r"\w+")


def figures(system: str) -> Table:
    return shipped(f"systems/{system}")


def allows(system: str) -> Table:
    """What a ruleset lets content add: `own_skills`, `figures`, `options`, tags for `props` and `items`."""
    table: Table = figures(system).get("allows", {})
    return table


def skills() -> list[str]:
    """Those of every ruleset."""
    return [name for system in rulesets.names() for name in rulesets.find(system).skills]


def skill(word: str, system: str) -> str:
    """The ruleset's name for a skill, which its chapter may also call something else."""
    name = spelt(word.replace("_", " "), rulesets.find(system).skills)
    return str(allows(system).get("skill_names", {}).get(name, name))


def drive_act(text: str) -> Act:
    """The act that follows a Drive which names none."""

    def stems(words: str) -> str:
        return f" {' '.join(map(stem, re.findall(WORD, words.lower())))} "

    cues = shipped("words/sheets")["drives"].items()
    return Act(
        next(
            (act for act, words in cues if any(stems(w) in stems(text) for w in words.split(","))),
            Act.PERSUADE,
        )
    )


def figure_names(system: str, of: str) -> list[str]:
    """The figures that a ruleset counts on its "tiers" or its "kinds" of item."""
    used = [name for entry in figures(system)[of].values() for name in entry.get("figures", ())]
    return [*used, *allows(system).get("figures", ())]


def statuses(system: str | None = None) -> list[str]:
    """Those that a fighter can have, under one ruleset or any."""
    own = [name for each in ([system] if system else rulesets.names()) for name in figures(each)["statuses"]]
    return [*own, *shared_conditions("fighter")]


def shared_conditions(of: str) -> list[str]:
    entries = shipped("conditions").items()
    return [key for key, entry in entries if entry.get("of", "fighter") == of and not entry.get("quiet")]


def effects() -> list[str]:
    return [entry["id"] for entry in shipped("effects")["effects"]]


def personalities() -> Table:
    return shipped("personalities")


def prop_tags() -> list[str]:
    return [
        *shipped("tags")["props"],
        *(tag for system in rulesets.names() for tag in allows(system).get("props", ())),
    ]


def item_tags() -> list[str]:
    return [
        *shipped("tags")["items"],
        *(tag for system in rulesets.names() for tag in allows(system).get("items", ())),
    ]


@cache
def item_names() -> dict[str, str]:
    """Each plain name in the catalogue, and its kind."""
    return {name: kind for kind, entry in shipped("items").items() for name in entry["names"]}


def kind_of(name: str) -> str:
    """The catalogue's kind for a plain name. A "silver sword" is a sword, and "spears" are spears."""
    known = item_names()
    words = as_id(name).replace("_", "-").split("-")
    endings = [" ".join(words[start:]) for start in range(len(words))] + words[::-1]
    forms = (form for guess in endings for form in (guess, guess.removesuffix("s"), guess.removesuffix("es")))
    return next((known[form] for form in forms if form in known), IMPROVISED)


def personality(name: str | None, tier: str) -> str:
    """The one that is named, or else the tier's."""
    known = shipped("personalities")
    return name if name in known else next(key for key in known if tier in known[key].get("tiers", ()))
