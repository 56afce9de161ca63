from dataclasses import replace

import pytest

from ai.reader import Memory, read
from ai.reader.targets import TIERS
from arena.engine.state.fighters import Tier
from arena.engine.state.steps import TESTS, Cue, How, Trigger
from tests.reader.harbour import AT_PEACE, HARBOUR, reading, step

AT_BOTH_STRENGTHS = True

MANNERS = {
    How.FORCE: "smash Murt",
    How.FINESSE: "deftly stab Murt",
    How.ARMED: "hit Murt with my sword",
    How.UNARMED: "kick Murt",
    How.THROWN: "throw my dagger at Murt",
    How.TRIP: "sweep Murt's legs",
    How.BRUTAL: "make a brutal attack on Murt",
    How.STUN: "stab Murt but don't kill him",
    How.BOTH: "attack with both blades",
    How.FOCUS: "spend focus and swing",
    How.RANGED: "shoot the axe out of his hand",
    How.FIRE: "fireball the guards",
    How.ICE: "freeze Murt",
    How.WATER: "cast a wave of water at Murt",
    How.LIGHTNING: "cast lightning at Murt",
    How.EARTH: "cast earthquake",
    How.AIR: "conjure a gale against Murt",
    How.SOUND: "thunderwave the guards",
    How.MIND: "I slam Murt with telekinesis",
    How.ILLUSION: "cast an illusion at Murt",
    How.LIFE: "drain Murt's life",
    How.DRAG: "drag him to the brazier",
    How.POSTURE: "force him to the ground",
    How.RAISE: "haul him to his feet",
    How.REVERSE: "reverse the hold",
    How.RELEASE: "let him go",
    How.DODGE: "dodge",
    How.PARRY: "parry",
    How.BLOCK: "block",
    How.STANDING: "parry from now on",
    How.SPIRITS: "cheer Obi up",
    How.STABILIZE: "stabilise Obi",
    How.SPELL: "cast a healing spell on Obi",
    How.SPRINT: "sprint to the foredeck",
    How.AWAY: "back away from Murt",
    How.FIRST: "Obi, you go first",
    How.TAKE: "pick up the lantern",
    How.DROP: "drop my sword",
    How.GIVE: "give the rope to Obi",
    How.DRAW: "draw my dagger",
    How.OPEN: "open the gate",
    How.DOUSE: "put out the flames",
    How.BUY: "buy a lantern",
    How.OFFER: "Murt, I will pay you fifty crowns to go home",
    How.ACCEPT: "very well, Murt, I accept your terms",
    How.CHALLENGE: "I challenge Murt to single combat",
    How.DISGUISE: "I disguise myself as a customs officer",
    How.FLOURISH: "I tip my hat and grin",
}


# The session adds the others, from the rules in play.
@pytest.mark.parametrize("how", sorted(set(How) - TESTS - {How.MOVING, How.BREAK}))
def test_every_manner_can_be_typed(how):
    assert how in step(MANNERS[how]).how


@pytest.mark.parametrize("line", ["trip Murt", "tackle Murt", "shove Murt", "sword raised, I kick Murt"])
def test_a_blow_of_the_body_uses_no_weapon(line):
    assert How.UNARMED in step(line).how
    assert How.ARMED not in step(line).how
    assert step(line).item is None


@pytest.mark.parametrize(
    ("line", "targets"),
    [
        ("stab her", ["zarn"]),
        ("shoot it", ["gull"]),
        ("stab the one with the keys", ["murt"]),
        ("shoot the hurt one", ["gull"]),
        ("shoot the boss", ["zarn"]),
        ("shoot the one on the foredeck", ["zarn"]),
        ("steal the locket", ["zarn"]),
        ("attack Murt and the gull", ["murt", "gull"]),
        ("I run past Murt and stab the admiral", ["zarn"]),
        ("I grab a stone and throw it at Murt", ["murt"]),
        ("Isk buries her dagger in his knee", ["murt"]),
        ('"The admiral will never pay you, Murt. Join us."', ["murt"]),
        ('"Go home, lads, nobody has to get hurt."', ["guards"]),
        ("heal", ["isk"]),
        ("you are so dead admiral", ["zarn"]),
        ("I beg her to spare the men", ["zarn"]),
        ('"Brothers, lay down your arms and nobody gets hurt."', ["guards"]),
        ("shoot the clockwork thing", ["gull"]),
        ("I convince the guards with a lie that Murt has sold them", ["guards", "murt"]),
        ("I sort of call up to the gull, like, you don't have to do this", ["gull"]),
        ("bandage him", ["obi"]),
    ],
)
def test_a_target_is_found_by_pronoun_role_gear_state_or_place(line, targets):
    assert list(step(line).targets) == targets
    assert reading(line).unsure != "target"


def test_a_bare_attack_goes_to_the_last_foe_or_else_the_nearest_and_says_so():
    assert (step("attack").target, reading("attack").assumed) == ("murt", True)
    assert step("attack", foe="zarn").target == "zarn"
    assert not reading("attack Murt").assumed


def test_a_plural_insult_is_likeliest_to_mean_the_mob():
    assert step("go ham on the ugly buggers").target == "guards"


def test_a_pronoun_never_turns_an_attack_on_a_friend():
    assert step("hit him", friend="obi").target == "murt"
    assert step("I bandage Obi, then hit him").target == "murt"


@pytest.mark.parametrize("line", ["stab the goblin", "stab the tall one", "I attack Vexmoor"])
def test_someone_who_is_not_here_is_asked_about(line):
    assert reading(line).unsure == "target"
    assert {option.target for option in reading(line).options} == {"zarn", "murt", "guards", "gull"}


def test_a_threat_goes_to_the_obvious_foe_unless_it_singles_someone_out():
    veiled = reading("It would be a shame if I had to start breaking bones")
    assert (veiled.steps[0].act, veiled.steps[0].target, veiled.unsure) == ("intimidate", "murt", None)
    assert reading('"You in the green hat, back, or I will gut you!"').unsure == "target"


def test_a_stunt_finds_its_prop_by_name_or_by_tag_or_asks():
    assert step("from behind the pillar I drop the crane on the guards").prop == "crane"
    assert step("kick the embers over the admiral").prop == "brazier"
    assert reading("do a stunt on Murt").unsure == "prop"


@pytest.mark.parametrize(
    ("line", "item", "thing", "missing"),
    [
        ("stab Murt with my rapier", "sword", "", None),
        ("shoot Murt with my bow", "crossbow", "", None),
        ("disarm Murt of his axe", "axe", "", None),
        ("I fling a goblet at Murt", None, "goblet", None),
        ("hit Murt with a wet fish", None, "wet fish", None),
        ("hit Murt with a mighty swing", None, "", None),
        ("I pull out a bazooka and shoot the admiral", None, "", "bazooka"),
    ],
)
def test_gear_is_the_heros_own_or_improvised_or_missing(line, item, thing, missing):
    assert (step(line).item, step(line).words.thing, reading(line).missing) == (item, thing, missing)


def test_a_power_is_used_by_name():
    hurt, mend = step("gloom lance the gull"), step("use kind hands on Obi")
    assert (hurt.act, hurt.power, hurt.target) == ("cast", "gloom", "gull")
    assert (mend.act, mend.power, mend.target) == ("heal", "balm", "obi")


def test_only_a_roll_that_the_player_names_is_set():
    named = step("lecture the admiral, using Intelligence + Academics")
    assert (named.attribute, named.skill) == ("intelligence", "academics")
    assert step("charm the admiral").attribute is None


@pytest.mark.parametrize(
    ("line", "trigger", "held"),
    [
        ("I hold my shot until she moves", Trigger("zarn", Cue.MOVES), "shoot"),
        ("arrow nocked for when she moves", Trigger("zarn", Cue.MOVES), "shoot"),
        ("if Murt attacks, I stab him", Trigger("murt", Cue.ATTACKS), "strike"),
        ("wait for Murt to move, then fire at him", Trigger("murt", Cue.MOVES), "shoot"),
        ("ready an attack", Trigger(), "strike"),
    ],
)
def test_a_readied_action_holds_a_step_until_its_trigger(line, trigger, held):
    assert (step(line).act, step(line).trigger, step(line).order.act) == ("wait", trigger, held)


def test_a_plain_wait_holds_nothing():
    assert (step("wait").trigger, step("wait").order) == (None, None)
    assert (step("hold my action").trigger, step("hold my action").order) == (Trigger(), None)


@pytest.mark.parametrize(
    ("line", "act", "target"),
    [
        ("Obi, shoot the gull", "shoot", "gull"),
        ("tell Obi to trip Murt", "strike", "murt"),
        ("Obi, go after the gull", "strike", "gull"),
        ("Obi, deal with Murt", "strike", "murt"),
        ("Obi, take care of the gull", "strike", "gull"),
        ("Obi, keep Murt busy", "strike", "murt"),
        ("tell Obi to guard me", "protect", "isk"),
        ("have Obi heal me", "heal", "isk"),
    ],
)
def test_an_order_carries_the_step_asked_for(line, act, target):
    order = step(line)
    assert (order.act, order.target, order.order.act, order.order.target) == ("order", "obi", act, target)


def test_the_wording_is_kept_for_the_narrator():
    words = step('"Mind the step!" Isk kicked Murt').words
    assert (words.verb, words.speech) == ("kick", "Mind the step!")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("enter the foredeck", {"act": "move", "place": "deck"}),
        ("leave", {"act": "move"}),
        ("ask Murt about the admiral", {"act": "talk", "target": "murt"}),
        ("give the rope to Obi", {"act": "use", "item": "rope", "target": "obi"}),
        ("use the rope on the crane", {"act": "use", "item": "rope", "prop": "crane"}),
        ("sleep until morning", {"act": "rest"}),
    ],
)
def test_adventure_lines_work_between_fights(line, expected):
    (only,) = read(line, AT_PEACE).steps
    assert {field: getattr(only, field) for field in expected} == expected


def test_every_tier_is_ranked_and_a_legend_is_offered_before_a_boss():
    assert set(TIERS) == set(Tier)
    people = tuple(replace(p, tier="legend") if p.id == "gull" else p for p in HARBOUR.people)
    asked = read("kick steve", replace(HARBOUR, people=people))
    offered = [option.target for option in asked.options]
    assert offered.index("gull") < offered.index("zarn")


DESCRIPTIONS = {
    "zarn": "A tall, white-haired sorceress in a blue coat. She commands the fleet.",
    "murt": "A bald, tattooed giant who was once a priest.",
    "guards": "Yawning conscripts in tin helmets.",
    "gull": "A brass bird with a key in its back.",
    "obi": "A freckled child with bare feet.",
}
DESCRIBED = replace(HARBOUR, people=tuple(replace(p, description=DESCRIPTIONS[p.id]) for p in HARBOUR.people))


@pytest.mark.parametrize(
    ("line", "target"),
    [
        ("shoot the woman", "zarn"),
        ("shoot the one in the blue coat", "zarn"),
        ("kick the bald guy", "murt"),
        ("stab the holy man", "murt"),
        ("punch baldy", "murt"),
        ("charge the men in helmets", "guards"),
        ("I ignore Murt and shoot the sorceress", "zarn"),
        ("bandage the kid", "obi"),
    ],
)
def test_a_description_outweighs_the_last_foe_and_the_nearest(line, target):
    result = read(line, DESCRIBED, Memory(foe="guards" if target != "guards" else "murt"))
    assert (result.steps[-1].target, result.unsure) == (target, None)


def test_a_pronoun_that_fits_two_is_the_last_one_hit_or_else_a_question():
    scene = replace(
        HARBOUR, people=tuple(replace(p, pronoun="he") if p.id == "zarn" else p for p in HARBOUR.people)
    )
    asked, known = read("stab him", scene), read("stab him", scene, Memory(foe="zarn"))
    assert (asked.unsure, {option.target for option in asked.options[:2]}) == ("target", {"zarn", "murt"})
    assert (known.unsure, known.steps[0].target) == (None, "zarn")
