"""The chapters' examples, typed as short commands. Each expected roll is the one that its chapter gives."""

import pytest

from arena.engine.state.steps import Act
from tests.player import preview
from tests.rulesets.typed import at, plan, plans
from tests.table import terms

EXAMPLES = {
    ("hall", "dvv"): [
        ("attack Grell with Robustness + Brawl", Act.STRIKE, "Robustness Brawl", "Prevent Harm"),
        ("hit Grell using Robustness + Melee", Act.STRIKE, "Robustness Melee", "Prevent Harm"),
        ("punch Grell using Agility + Brawl", Act.STRIKE, "Agility Brawl", "Prevent Harm"),
        ("hit Grell using Agility + Melee", Act.STRIKE, "Agility Melee", "Prevent Harm"),
        ("shoot Grell with my sling", Act.SHOOT, "Agility Ranged", "Prevent Harm"),
        ("persuade Grell", Act.PERSUADE, "Charm Persuasion", "Endure"),
        ("lie to Grell", Act.DECEIVE, "Charm Deceit", "Endure"),
        ("intimidate Grell", Act.INTIMIDATE, "Charm Intimidation", "Endure"),
        ("Robustness + Intimidate on Grell", Act.INTIMIDATE, "Robustness Intimidation", "Endure"),
        ("scare Grell with Robustness + Intimidate", Act.INTIMIDATE, "Robustness Intimidation", "Endure"),
        ("cast a magic missile at Grell", Act.CAST, "Charm Occult", "Prevent Harm"),
        ("heal Pip with Science", Act.HEAL, "Intelligence Science", "TN"),
        ("use Legerdemain to steal the axe", Act.STEAL, "Agility Legerdemain", "Prevent Harm"),
        ("steal the sceptre", Act.STEAL, "Agility Legerdemain artifact", "Agility"),
        ("make a stealth check", Act.HIDE, "Agility Stealth", "Insight"),
        ("make an Insight check", Act.SEARCH, "Sensibility Insight", "Deceit"),
    ],
    ("street", "peril"): [
        ("punch Grell", Act.STRIKE, "Brawn", ""),
        ("hit Grell with my sword", Act.STRIKE, "Brawn", ""),
        ("shield bash Grell", Act.STRIKE, "Brawn", ""),
        ("shoot Grell with the raygun", Act.SHOOT, "Zip", "Zip"),
        ("throw a brick at Grell", Act.SHOOT, "Zip", "Zip"),
        ("blast Grell with electricity", Act.CAST, "Zip", "Zip"),
        ("telekinetic slam Grell", Act.CAST, "Brains", "Zip"),
        ("slam Grell telekinetically using Brawn", Act.CAST, "Brawn", "Zip"),
        ("punch the tall goon", Act.STRIKE, "Brawn", "target"),
        ("throw the car at the henchmen", Act.STUNT, "Demolition", "target"),
        ("knock Grell through the table", Act.STUNT, "Brawn", ""),
        ("crawl under the table", Act.HIDE, "Zip", "Brains"),
    ],
    ("ranges", "elan"): [
        ("roll Swords against Grell", Act.STRIKE, "Swords", "Axes"),
        ("stab Grell with the dagger", Act.STRIKE, "Small Blades", "Axes"),
        ("stun Grell with the club", Act.STRIKE, "Blunt Weapons", "Axes"),
        ("attack Grell with Unarmed Combat", Act.STRIKE, "Unarmed Combat", ""),
        ("shoot Nero with the bow", Act.SHOOT, "Archery", "Dodging"),
        ("shoot Grell with the stun gun", Act.SHOOT, "Handguns", "Dodging"),
        ("shoot Disto with the rifle", Act.SHOOT, "Rifles", "Dodging"),
        ("throw the grenade at Nero", Act.SHOOT, "Throwing", "Dodging"),
        ("cast Pyromancy at Nero", Act.CAST, "Pyromancy", "Dodging"),
        ("dual wield my sword and dagger on Grell", Act.STRIKE, "Swords main hand", "Axes"),
        ("disarm Grell bare-handed", Act.DISARM, "Unarmed Combat", ""),
        ("shoot the pistol out of Nero's hand", Act.DISARM, "a shot at the weapon", "Dodging"),
        ("restrain Grell", Act.GRAPPLE, "Unarmed Combat an armed target", ""),
        ("roll Observation", Act.SEARCH, "Observation", ""),
    ],
    ("hall", "kahara"): [
        ("roll Melee against Grell", Act.STRIKE, "Melee", "needed"),
        ("use focus and attack Grell", Act.STRIKE, "focus", "needed"),
        ("roll Medicine on Pip", Act.HEAL, "Medicine First Response", "needed"),
        ("First Response on Pip", Act.HEAL, "Medicine First Response", "needed"),
    ],
}


@pytest.mark.parametrize(
    ("name", "rules", "line", "act", "roll", "defence"),
    [(*scene, *example) for scene, examples in EXAMPLES.items() for example in examples],
)
def test_an_example_rolls_what_its_chapter_says(name, rules, line, act, roll, defence):
    planned = plan(at(name, rules=rules), line)
    contest = planned.contests[0]
    assert planned.step.act is act
    assert roll in " ".join(terms(contest.attack))
    assert defence in " ".join(terms(contest.defence))


@pytest.mark.parametrize(
    ("name", "line", "event"),
    [
        ("hall", "sprint to the yard", "moved"),
        ("pond", "leap into the pond", "status_ended"),
        ("street", "surrender", "taken_to_lair"),
        ("ranges", "hold my action and protect Pip", "guarding"),
        ("ranges", "defend for Pip", "guarding"),
        ("ranges", "hold my turn", "readied"),
        ("ranges", "hide behind cover", "defended"),
    ],
)
def test_an_example_with_no_roll_happens(name, line, event):
    player = at(name)
    player.types(line)
    assert player.events(event, who="ada")


def holding():
    player = at("hold", seed=2)
    player.types("grapple Grell")
    assert player.fight["grell"].holder == "ada"
    return player


def test_only_dodging_meets_a_shot_even_from_the_holder():
    assert plan(holding(), "shoot Grell").contests[0].defence.skill == "dodging"


@pytest.mark.parametrize("line", ["choke him", "smother him", "slam him around"])
def test_a_holder_attacks_unarmed_and_the_held_cannot_dodge(line):
    contest = plan(holding(), line).contests[0]
    assert (contest.attack.skill, contest.attack.bonus) == ("unarmed combat", 4)
    assert contest.defence.skill != "dodging"


def test_a_holder_changes_the_posture_of_the_held_and_drags_them():
    player = holding()
    assert "not on the ground" in player.types("force him to his feet")
    player.types("pull Grell to the ground")
    assert player.events("status_gained", who="grell")
    assert player.fight["grell"].has("prone")
    player.types("haul him to his feet")
    assert not player.fight["grell"].has("prone")
    assert plan(holding(), "drag Grell to the yard").step.place == "yard"


@pytest.mark.parametrize(
    ("line", "thrown"),
    [("throw it back", True), ("grab the grenade and throw it back", True), ("don't throw it back", False)],
)
def test_a_grenade_is_thrown_back_in_so_many_words(line, thrown):
    player = at("grenade")
    player.types("hold my action", line)
    assert bool(player.events("threw_back")) is thrown
    assert "Throw it back?" not in player.text


def test_a_preview_counts_the_steps_before_it():
    player, line = at("ranges"), "run to the yard and shoot Farah with the rifle"
    player.fight["far"].conditions = ()  # Pip goes first, and has feinted at her
    # Rifles 2, near +1, moving −2, against Dodging 0: eight Fudge dice show 0 or more in 3,834 of 6,561.
    assert "58%" in preview(player.game, line) and "Rifles · 58%" in player.types(f"odds {line}")
    assert plans(player, line)[-1].contests[0].attack.bonus == 1


def test_a_shot_and_then_a_move_is_both_at_minus_two():
    player, line = at("hold", seed=2), "shoot Grell then run to the yard"
    assert terms(plans(player, line)[0].contests[0].attack)["on the move"] == -2
    player.types(line)
    assert player.events("attack", actor="ada")
    assert player.events("moved", who="ada", place="yard")


def test_an_action_held_for_a_friend_waits_for_that_friend():
    player = at("ranges")
    player.types("hold my action until Pip attacks")
    assert player.fight["ada"].readied.trigger.who == "pip"
    assert (player.fight.actor, player.fight.need.name) == ("pip", "spring")
    player.types("yes")
    assert player.events("sprung", who="ada")[0]["target"] != "pip"


def test_an_attack_held_for_a_friend_is_not_on_that_friend():
    assert plan(at("ranges"), "hold my action until Pip attacks, then stab").step.order.target is None


def test_the_odds_of_a_disarm_are_of_both_rolls():
    # Swords 3 against Axes 1 wins 4,850 in 6,561, and even Brawn 2,727: 31% in all.
    assert "31%" in preview(at("hold").game, "disarm Grell")


def test_both_goons_are_one_roll():
    assert [contest.target for contest in plan(at("street"), "shoot both goons").contests] == ["g1", "g2"]


def test_a_force_field_is_raised_even_beside_cover():
    player = at("street")
    player.types("raise my force field")
    assert player.events("defended", who="ada")[0].get("prop") is None


def test_strict_play_shows_no_weakness():
    assert "eakness" not in at("hall").types("study Grell", "examine Grell")
