"""Whatever is done to a file, the result is a clear error or a game that can be played."""

import os
import re
import tempfile
from pathlib import Path
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

import content
from arena import rulesets
from arena.engine.actions import moves
from arena.engine.flow import rounds
from arena.engine.flow.turns import END_TURN, Declare
from arena.engine.state.tasks import Choice, Throw, keyed_dice
from arena.loading import encounters
from arena.loading.files import ContentError
from tests.loading.samples import YARD, ogre, saved

EXAMPLES = int(os.environ.get("ARENA_MUTATIONS", "120"))
ANSWERS = 25

RICH = ogre("""\
powers = ["wrath", { id = "roar", name = "a roar", act = "intimidate", edge = 1, actions = 1, area = true }]
statuses = [{ id = "snared", turns = 2, difficulty = 5, actions = 0, skill = "brawl" }]
weakness = { text = "Fire.", to = ["fire"] }
personality = "brute"
harm = 1
hidden = false
sheets.peril = { health = 9, speed = 1, attributes = { brawn = 5 } }
sheets.kahara = { morale = 9, skills = { melee = 9 }, figures = { threshold = 3 } }
[[cast]]
id = "rats"
name = "the rats"
side = "villain"
tier = "mob"
count = 7
[[loose]]
name = "axe"
zone = "yard"
bonus = 2
[goal]
text = "Get the keys."
carry = "keys"
protect = "zoe"
deadline = 9
[options]
die = 6""")
HERO = (content.ROOT / "heroes" / "nib.toml").read_text(encoding="utf-8")
VALUE = r'"[^"\n]*"|\b\d+\b|true|false'
ODD = ["0", "-1", "100", "-100", "10000", "1e9", "nan", "true", '""', "[]", "{}", "[[]]", "[{}]", "12:00:00"]
ODD += [f'"{word}"' for word in ("mob", "hero", "neutral", "legend", "ogre", "zoe", "yard", "defend", "{x}")]


@st.composite
def mutated(draw, text):
    for _ in range(draw(st.integers(1, 2))):
        lines = text.split("\n")
        at = draw(st.integers(0, len(lines) - 1))
        match draw(st.sampled_from(["number", "number", "value", "value", "key", "drop", "copy", "letter"])):
            case "drop":
                text = "\n".join(lines[:at] + lines[at + 1 :])
            case "copy":
                text = "\n".join([*lines[:at], draw(st.sampled_from(lines)), *lines[at:]])
            case "letter":
                text = _swap(draw, text, r"[\s\S]", ["", *"\"'[]{}=,.#\\\n\x1b“é"])
            case "number":
                text = _swap(draw, text, r"\b\d+\b", ["0", "1", "2", "10", "100", "-10"])
            case "key":
                text = _swap(draw, text, r"\w+(?= =)", re.findall(r"\w+(?= =)", text))
            case _:
                text = _swap(draw, text, rf"{VALUE}|\[[^\[\]\n]*\]$|\{{[^{{}}]*\}}", ODD)
    return text


def _swap(draw, text, pattern, others):
    start, end = draw(st.sampled_from([found.span() for found in re.finditer(pattern, text, re.MULTILINE)]))
    return text[:start] + draw(st.sampled_from(others)) + text[end:]


def refused_or_played(scene, hero, rules, chance):
    with tempfile.TemporaryDirectory() as folder:
        scene, hero = saved(Path(folder), scene), hero and str(saved(Path(folder), hero, "hero.toml"))
        try:
            fight, _ = rounds.begin(encounters.load(str(scene), hero=hero, rules=rules))
        except ContentError as refusal:
            assert any(not message.warning and message.line for message in refusal.messages)
            return
    for _ in range(ANSWERS):
        if (need := fight.need) is None:
            break
        if isinstance(need, Throw):
            answer = keyed_dice(fight, need)
        elif isinstance(need, Choice):
            answer = need.options(fight)[0]
        elif isinstance(need, Declare):
            answer = END_TURN
        else:
            answer = chance.choice([END_TURN, *(plan.step for plan in moves.legal(fight, fight[need.who]))])
        fight, _ = rounds.advance(fight, answer)
    assert fight.over or fight.need


SEEDED = settings(max_examples=EXAMPLES, derandomize=True, deadline=None, database=None)
RULES, CHANCE = st.sampled_from(rulesets.SHIPPED), st.integers(0, 999).map(Random)


def test_the_files_that_get_mutated_are_sound(tmp_path):
    assert len(encounters.load(str(saved(tmp_path, RICH)), hero="nib").fighters) == 3


@SEEDED
@given(mutated(RICH), RULES, CHANCE)
def test_a_mutated_encounter(text, rules, chance):
    refused_or_played(text, None, rules, chance)


@settings(SEEDED, max_examples=EXAMPLES // 3)
@given(mutated(HERO), RULES, CHANCE)
def test_a_mutated_hero(text, rules, chance):
    refused_or_played(YARD, text, rules, chance)
