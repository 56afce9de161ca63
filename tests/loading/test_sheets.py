"""A sheet as its player would write it: traits, items for skills, plain Drives, and powers of every kind."""

from pathlib import Path

import pytest

from ai import tactics
from arena import rulesets
from arena.engine.actions import moves
from arena.engine.state import events as ev
from arena.engine.state.steps import Act, How, Step
from arena.loading import encounters, vocabulary
from arena.loading.parsing import examine
from arena.loading.schema import HeroFile
from arena.narration import phrases
from arena.narration.sheets import trait_names
from tests.loading.samples import saved
from tests.table import Table, play_out, scene, terms

MARISOL, INK = (Path(__file__).parent / "sheets" / f"{name}.toml" for name in ("marisol", "ink"))
YARD = {
    "title": "Yard",
    "cast": [
        {"id": "ada", "name": "Ada", "side": "hero", "player": True, "items": ["sword"]},
        {"id": "rex", "name": "Rex", "side": "villain", "tier": "lieutenant"},
    ],
}
INKED = {"id": "inked", "attack": -3, "difficulty": 30, "skill": "insight"}
WOLF = {"name": "Wolf Whistle", "act": "summon", "summons": {"name": "wolf", "items": ["fangs"]}, "uses": 2}


def yard(rules="dvv", **cast):
    table = Table(scene(YARD, rules=rules, strict=True, **cast))
    if table.fight.actor != "ada":
        table.turn_of("ada")
    return table


@pytest.fixture
def marisol():
    return Table(encounters.load("ballroom", hero=str(MARISOL), strict=True, warn=lambda _: None))


def test_only_her_speed_needs_a_word():
    spec, (message,) = examine(HeroFile, MARISOL)
    assert spec and message.warning and "zones" in message.text


def test_the_chapters_names_give_the_chapters_traits(marisol):
    sheet = marisol["marisol"].sheet
    assert sheet.traits[:4] == ("nimble", "logical", "medic", "magic")
    assert trait_names(marisol["marisol"])[0] == "Artful Dodger" and sheet.skills["intimidation"] == 3
    assert [trait.rule for trait in sheet.conditions] == ["dvv.traits"] * 4 + ["arena.acts"]
    rules, foe = marisol.fight.rules, marisol["grell"]
    for act, bonus in (Act.STRIKE, 11 + 11), (Act.PERSUADE, 9 + 4):
        roll = rules.roll(marisol.fight, foe, Step(act), marisol["marisol"])
        assert rules.oppose(marisol.fight, foe, Step(act), marisol["marisol"], roll).defence.bonus == bonus


def test_an_item_serves_its_skill_and_a_weapon_only_in_use(marisol):
    assert terms(marisol.contest(Act.STRIKE, "grell").attack) == {"Agility": 11, "Melee": 3, "skillet": 2}
    assert "skillet" not in terms(marisol.contest(Act.STRIKE, "grell", how=(How.UNARMED,)).attack)
    feat = marisol.contest(Act.USE, skill="acrobatics", how=(How.FEAT,))
    assert terms(feat.attack) == {"Agility": 11, "Acrobatics": 5, "dancing shoes": 2}


def test_a_power_rolls_its_own_pair(marisol):
    roll = marisol.plan(Act.CAST, "grell", power="show").contests[0].attack
    assert terms(roll) == {"Charm": 13, "Music": 6, "guitar": 1} and roll.dice.number == 4


def test_a_healing_power_heals_once(marisol):
    marisol["marisol"].harm = 2
    assert terms(marisol.contest(Act.HEAL, power="healing-song").attack) == {
        "Charm": 13,
        "Music": 6,
        "guitar": 1,
    }
    marisol.wins(Act.HEAL, power="healing-song")
    assert marisol["marisol"].harm == 1
    assert marisol.refusal(Act.HEAL, power="healing-song").code == "power-spent"


@pytest.mark.parametrize("rules", rulesets.SHIPPED)
def test_a_healing_power_mends_one_hit_under_any_rules(rules):
    table = yard(rules, ada={"powers": [{"name": "Balm", "act": "heal"}]})
    blow = table.fight.rules.figures.blow
    assert table.refusal(Act.HEAL, power="balm").code == "not-wounded"
    table["ada"].harm = blow + 1
    table.wins(Act.HEAL, power="balm")
    assert table.one(ev.Healed).amount == blow


@pytest.mark.parametrize(
    ("text", "act"),
    [
        ("Protect my little brother", "protect"),
        ("Become famous", "stunt"),
        ("Avenge my master", "intimidate"),
        ("Be kind", "persuade"),
    ],
)
def test_a_drive_in_plain_words_gets_an_act(text, act):
    assert vocabulary.drive_act(text) == yard(ada={"drives": [text]})["ada"].persona.drives[0].act == act


def test_a_trait_swaps_part_of_a_roll_when_that_is_better():
    bookish = {
        "name": "Bookish",
        "swaps": {"persuasion": "academics", "endure": "academics", "melee": "craft"},
    }
    skills = {"academics": 6, "persuasion": 3, "endure": 3, "melee": 5, "craft": 3}
    scholar = {"traits": [bookish], "sheets": {"dvv": {"skills": skills}}}
    table = yard(ada=scholar, rex=scholar)
    contest = table.contest(Act.PERSUADE, "rex")
    assert (
        terms(contest.attack)["Academics for Persuasion"]
        == terms(contest.defence)["Academics for Endure"]
        == 6
    )
    assert terms(table.contest(Act.STRIKE, "rex").attack)["Melee"] == 5


@pytest.mark.parametrize("rules", rulesets.SHIPPED)
def test_a_trait_is_scaled_and_is_no_status(rules):
    table = yard(rules, ada={"traits": ["Eagle Eye"]})
    assert terms(table.contest(Act.SHOOT, "rex").attack)["Eagle Eye"] == table.fight.rules.figures.edge
    assert table["ada"].conditions == ()


def test_a_trait_can_have_a_trigger():
    table = yard(rex={"traits": ["riposte"]})
    table.wins(Act.STRIKE, "rex", margin=-1)
    assert table["ada"].has("opening")


@pytest.mark.parametrize(("name", "warning"), [("Artful Doger", False), ("Friend of Geese", True)])
def test_a_slip_for_a_trait_is_an_error_and_an_unknown_one_a_warning(tmp_path, name, warning):
    path = saved(tmp_path, f'format = 1\nid = "a"\nname = "A"\nsheets.dvv.traits = ["{name}"]\n')
    assert [message.warning for message in examine(HeroFile, path)[1]] == [warning]


@pytest.mark.parametrize("rules", rulesets.SHIPPED)
def test_the_summoned_comes_and_takes_turns(rules):
    table = yard(rules, ada={"powers": [WOLF]})
    table.do(Act.DEFEND, power="wolf-whistle")
    table.turn_of("ada")
    (used,) = (event for event in table.events if isinstance(event, ev.PowerUsed))
    wolf = table[used.summoned]
    assert (wolf.name, wolf.side) == ("the wolf", "hero")
    assert table.refusal(Act.DEFEND, power="wolf-whistle").code == "power-not-ready"
    table.turn_of(wolf.id)


@pytest.mark.parametrize("rules", rulesets.SHIPPED)
def test_the_ai_summons_and_weighs_healing(rules):
    powers = [WOLF, {"name": "Balm", "act": "heal", "uses": 1}]
    fight = scene(YARD, rules=rules, rex={"tier": "boss", "powers": powers, "harm": 2})
    table = Table(fight.copy())
    for _ in range(2):
        table.turn_of("rex")
    options = tactics.rank(table.fight, "rex")
    assert options[0].plan.step.power == "wolf-whistle"
    assert next(option.score for option in options if option.plan.step.power == "balm") > 0
    assert play_out(fight)[0].over


def test_a_status_with_no_text_gets_one_from_its_figures():
    text = encounters.load(str(INK)).stage.conditions["inked"].text
    assert text == "-3 to attack. `shake off Inked` rolls Insight against 30 to end it."


def test_a_status_is_shaken_off_by_its_own_roll():
    table = yard(ada={"statuses": [INKED]})
    contest = table.contest(Act.ESCAPE)
    assert (contest.attack.skill, contest.defence.bonus) == ("insight", 30)
    table.wins(Act.ESCAPE, margin=-1)
    assert table["ada"].has("inked")
    table.wins(Act.ESCAPE)
    assert not table["ada"].has("inked")


@pytest.mark.parametrize("rules", rulesets.SHIPPED)
def test_the_ending_roll_is_offered_and_can_be_won_under_any_rules(rules):
    table = yard(rules, ada={"statuses": [INKED]})
    (step,) = (p.step for p in moves.legal(table.fight, table["ada"]) if p.step.act is Act.ESCAPE)
    assert phrases.command(step, table.fight, "ada") == "shake off Inked"
    table.wins(Act.ESCAPE)
    assert not table["ada"].has("inked")


def test_a_tiers_traits_go_by_the_chapters_names():
    assert trait_names(encounters.load("ballroom")["wren"]) == [
        "Semi-Phenomenal, Nearly Cosmic",
        "Battle Medic",
    ]
