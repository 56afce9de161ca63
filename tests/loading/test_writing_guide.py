"""docs/writing.md is true: its examples play, and it leaves no key or tag out."""

import re
from itertools import accumulate
from pathlib import Path

import pytest

from arena import rulesets
from arena.engine.standard import STANDARD_CHANGES
from arena.engine.state.conditions import Occasion
from arena.loading import effects, encounters, files, schema, vocabulary
from arena.loading.model import Model
from tests.loading.samples import saved
from tests.table import play_out

GUIDE = (Path(__file__).parents[2] / "docs" / "writing.md").read_text(encoding="utf-8")
EFFECTS = (Path(__file__).parents[2] / "docs" / "effects.md").read_text(encoding="utf-8")
*STEPS, HERO = re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL)


@pytest.mark.parametrize("text", list(accumulate(STEPS)), ids=range(len(STEPS)))
def test_the_fight_loads_without_a_warning_after_each_step(tmp_path, text):
    assert encounters.load(str(saved(tmp_path, text)), warn=pytest.fail).player == "ada"


@pytest.mark.parametrize("rules", rulesets.SHIPPED)
def test_the_hero_plays_the_whole_fight(tmp_path, rules):
    scene, hero = saved(tmp_path, "".join(STEPS)), saved(tmp_path, HERO, "tam.toml")
    fight = encounters.load(str(scene), hero=str(hero), rules=rules, warn=pytest.fail)
    assert fight.player == "tam" and play_out(fight, "random")[0].over


def test_every_key_tag_kind_power_and_personality_is_there():
    models = [
        model for model in vars(schema).values() if isinstance(model, type) and issubclass(model, Model)
    ]
    words = [key for model in models for key in model.model_fields]
    words += [*vocabulary.prop_tags(), *vocabulary.item_tags(), *files.shipped("tags")["occasions"]]
    words += [*files.shipped("items"), *files.shipped("powers"), *vocabulary.personalities()]
    assert [word for word in words if f"`{word}`" not in GUIDE + EFFECTS] == []


def test_every_effect_change_occasion_feature_and_body_is_there():
    words = [
        *STANDARD_CHANGES,
        *Occasion,
        *vocabulary.shared_conditions("zone"),
        *files.shipped("tags")["bodies"],
    ]
    words += [word for each in effects.effects().values() for word in (each.id, each.sort) if word]
    assert [word for word in words if not re.search(rf"`{word}( X| to actor)?`", EFFECTS)] == []
