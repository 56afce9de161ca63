"""What every shipped encounter promises. benchmarks/balance.py measures how hard they are."""

from collections import Counter
from functools import cache

import pytest

import content
from ai import reader
from arena.engine.state.steps import Act
from arena.loading import encounters, files
from arena.loading.parsing import examine
from arena.loading.schema import EncounterFile, GoalSpec
from arena.rulesets import SHIPPED
from arena.session.scenes import for_reader
from tests.table import play_out

NAMES = [path.stem for path in files.within(content.ROOT / "encounters")]
HEROES = [path.stem for path in files.within(content.ROOT / "heroes")]
each = pytest.mark.parametrize("name", NAMES)


@cache
def spec(name):
    found, messages = examine(EncounterFile, content.ROOT / "encounters" / f"{name}.toml")
    assert messages == []
    return found


def test_each_ruleset_has_three_fights():
    counts = Counter(spec(name).rules for name in NAMES)
    assert all(counts[system] >= 3 for system in SHIPPED)


def test_every_kind_of_goal_is_set_somewhere():
    goals = [spec(name).goal for name in NAMES if spec(name).goal]
    assert {key for goal in goals for key in goal.given()} == set(GoalSpec.model_fields)


@each
def test_a_fight_has_a_villain_with_character_and_every_ending(name):
    fight = spec(name)
    villain = next(member for member in fight.cast if member.tier in ("boss", "legend"))
    assert villain.personality
    assert villain.weakness
    assert villain.lines.keys() == files.shipped("tags")["occasions"].keys()
    assert fight.endings.keys() == {"won", "lost", "fled", "surrendered", "draw"}
    assert fight.blurb
    assert [part.id for part in (*fight.zones, *fight.cast, *fight.props) if not part.description] == []


@each
def test_the_text_suits_any_hero(name):
    fight = spec(name)
    (player,) = (member for member in fight.cast if member.player)
    others = [member for member in fight.cast if member is not player]
    said = [line for member in others for lines in member.lines.values() for line in lines]
    described = [part.description for part in (*fight.zones, *others, *fight.props)]
    text = " ".join([fight.intro, *fight.endings.values(), *said, *described])
    assert [word for word in player.name.split() if word in text] == []


@each
def test_everyone_and_everything_answers_to_its_name(name):
    fight = encounters.build(spec(name), name)
    scene = for_reader(fight)

    def step(line):
        return reader.read(line, scene).steps[-1]

    for foe in fight.foes(fight[fight.player]):
        assert step(f"attack {foe.name}").target == foe.id
    for prop in fight.props.values():
        assert step(f"examine {prop.name}").prop == prop.id
    for zone in fight.stage.zones.values():
        assert (step(f"go to {zone.name}").act, step(f"go to {zone.name}").place) == (Act.MOVE, zone.id)


@each
@pytest.mark.parametrize("system", SHIPPED)
def test_a_fight_finishes_under_any_ruleset_with_another_hero(name, system):
    turn = NAMES.index(name) + SHIPPED.index(system)
    hero = encounters.load_hero(HEROES[turn % len(HEROES)])
    fight, _ = play_out(encounters.build(spec(name), name, rules=system, hero=hero, strict=turn % 3 == 0))
    assert fight.ending in ("won", "lost")
