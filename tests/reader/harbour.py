"""A scene that no training line was written for."""

from copy import copy
from dataclasses import replace

from ai.reader import Memory, Person, Scene, Thing, read
from ai.reader.clauses import split
from ai.reader.parse import marked
from ai.reader.scorer import load
from arena.engine.state.steps import Act


def items(*names):
    return tuple(Thing(name, name) for name in names)


ME = Person(
    "isk",
    "Isk",
    friend=True,
    tier="hero",
    zone="quay",
    items=items("sword", "dagger", "crossbow", "rope", "bandages"),
    powers=(Thing("gloom", "Gloom Lance", tags=("cast",)), Thing("balm", "Kind Hands", tags=("heal",))),
)
HARBOUR = Scene(
    ME,
    (
        Person("obi", "Obi", True, "lieutenant", ("cabin boy",), "he", zone="quay"),
        Person(
            "zarn", "Admiral Zarn", False, "boss", ("witch",), "she", items("wand", "locket"), zone="deck"
        ),
        Person("murt", "Bosun Murt", False, "lieutenant", (), "he", items("axe", "keys"), zone="quay"),
        Person("guards", "the dock guards", False, "mob", (), "they", items("spear"), zone="quay", count=5),
        Person("gull", "the clockwork gull", False, "minion", (), "it", zone="rigging", health=0.5),
    ),
    props=(
        Thing("crane", "the cargo crane", tags=("hanging", "heavy"), zone="quay"),
        Thing("pillar", "the stone pillar", tags=("cover",), zone="quay"),
        Thing("brazier", "the brazier", tags=("fire",), zone="deck"),
        Thing("gate", "the harbour gate", tags=("exit",), zone="quay"),
    ),
    places=(Thing("quay", "the quay"), Thing("deck", "the foredeck"), Thing("rigging", "the rigging")),
    loose=items("lantern"),
    attributes=("intelligence", "charm", "agility"),
    skills=("academics", "melee", "persuasion"),
)
AT_PEACE = replace(HARBOUR, fighting=False, people=tuple(replace(p, friend=True) for p in HARBOUR.people))


def reading(line, **memory):
    return read(line, HARBOUR, Memory(**memory))


def step(line, **memory):
    return reading(line, **memory).steps[-1]


def tokens(line, scene=HARBOUR):
    return marked(line, scene, load().known)


def clauses(line):
    return split(tokens(line))


def leaning(**shares):
    """The real scorer, but that it always gives the acts these shares."""
    scorer = copy(load())
    scorer.acts = lambda clauses, fighting: {act: shares.get(act, 0) for act in Act}
    return scorer
