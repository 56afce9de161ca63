"""Random fights. benchmarks/random_fights.py measures how fair they are."""

from random import Random

import pytest

from arena.cli import main
from arena.engine.state.fighters import Side
from arena.loading import files
from arena.modes import generator
from arena.modes.generator import drawing
from arena.modes.simulation import Trial, scene_of
from arena.rulesets import SHIPPED
from tests.table import play_out

TABLES = {
    "place": "places",
    "villain": "villains",
    "lieutenant": "lieutenants",
    "elite": "elites",
    "mob": "mobs",
}


def cast(scene):
    return [(fighter.name, fighter.zone, fighter.members) for fighter in scene.fighters.values()]


def lead(scene):
    """The heroes' numbers less the villains', with three of a mob as one."""
    heads = {
        side: sum(-(-f.members // 3) for f in scene.standing(side)) for side in (Side.HERO, Side.VILLAIN)
    }
    return heads[Side.HERO] - heads[Side.VILLAIN]


@pytest.mark.parametrize("system", SHIPPED)
def test_every_entry_is_drawn_and_passes_the_checks_for_a_file(system):
    drafts = [drawing.draw(system, seed) for seed in range(60)]
    for draft in drafts:
        members = [p for member in draft.spec.cast for p in (*member.problems(), *_gear_problems(member))]
        assert [*draft.spec.problems(), *members] == []
        assert "{" not in draft.spec.title + draft.spec.intro + "".join(draft.spec.endings.values())
    setting = files.shipped(f"random/{system}")
    for part, table in TABLES.items():
        assert len({draft.parts[part] for draft in drafts}) == len(setting[table])
    assert {draft.parts["goal"] for draft in drafts} == files.shipped("random/goals")["goals"].keys()


def _gear_problems(member):
    return [problem for thing in (*member.items, *(member.powers or ())) for problem in thing.problems()]


def test_a_seed_gives_the_same_fight_using_only_the_stable_part_of_random(monkeypatch):
    first = generator.load("random", seed=7)
    for method in ("getrandbits", "_randbelow", "choice", "choices", "shuffle", "sample", "randrange"):
        monkeypatch.setattr(Random, method, None)
    again = generator.load(" Random", seed=7)
    assert (again.stage, again.props, cast(again), again.seed) == (first.stage, first.props, cast(first), 7)


def test_seeds_give_different_fights():
    assert len({drawing.draw("dvv", seed).spec.intro for seed in range(20)}) >= 15


@pytest.mark.parametrize(("difficulty", "size"), [("easy", 3), ("normal", 4), ("hard", 6)])
def test_each_difficulty_fields_the_cast_nearest_its_aim(monkeypatch, difficulty, size):
    """Mobs of 0, 3, 4, 5, 6 and 8 leave 88, 78, 73, 68, 62 and 50%. The aims are 82, 72 and 62%."""
    monkeypatch.setitem(files.shipped("random/odds"), "dvv", {"always": 2, "mob": -0.25})
    scene, draft = generator.load("random", seed=3, difficulty=difficulty), drawing.draw("dvv", 3)
    assert scene[draft.parts["mob"]].members == size
    assert scene.stage.intro == draft.spec.intro


def test_a_feeble_hero_gets_more_help_than_a_mighty_one(tmp_path):
    def total(rank, health):
        attributes = ", ".join(f"{a} = {rank}" for a in ("robustness", "agility", "sensibility", "charm"))
        path = tmp_path / f"hero-{rank}.toml"
        sheet = f"health = {health}, attributes = {{ {attributes} }}"
        path.write_text(f'format = 1\nid = "tam"\nname = "Tam"\nsheets.dvv = {{ {sheet} }}\n')
        return sum(lead(generator.load("random", hero=str(path), seed=seed)) for seed in range(6))

    assert total(7, 1) > total(12, 8)


@pytest.mark.parametrize("system", SHIPPED)
def test_a_random_fight_plays_to_its_end(system):
    scene = generator.load("random", rules=system, hero="nib", seed=SHIPPED.index(system))
    assert (scene.stage.system, scene.player) == (system, "nib")
    assert play_out(scene)[0].ending in ("won", "lost")


def test_play_shows_the_seed_and_simulate_takes_the_same_fight(capsys):
    assert main(["play", "random", "--seed", "41", "--auto", "--plain"]) == 0
    shown = capsys.readouterr().out
    assert "seed 41" in shown
    assert scene_of(Trial("random", seed=41)).stage.title in shown


def test_the_players_own_file_may_take_the_name(tmp_path, monkeypatch):
    monkeypatch.setenv("ARENA_HOME", str(tmp_path))
    (tmp_path / "encounters").mkdir()
    (tmp_path / "encounters" / "random.toml").write_bytes(files.find("encounters", "duel").read_bytes())
    assert generator.load("random").stage.title == "An Affair of Honour"
