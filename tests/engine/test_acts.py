"""The rulings that fill in for a chapter, on dvv's scale. Wren strikes at 17, and Grell at 16."""

import pytest

from arena import rulesets
from arena.engine.actions.harm import defeat
from arena.engine.state import events as ev
from arena.engine.state.fighters import Side
from arena.engine.state.steps import Act, How, Step, Wording
from arena.engine.state.view import view
from arena.narration.refusals import reason
from tests.table import Table, cited, duel, scene, sheet, spec, terms

SURE = [18, 3]
NARROW = [12, 10]


def statuses(fighter):
    return [status.id for status in fighter.conditions]


@pytest.mark.parametrize("rules", rulesets.SHIPPED)
@pytest.mark.parametrize("tier", ["hero", "minion", "elite", "mob", "lieutenant", "boss", "legend"])
def test_every_tier_has_a_sheet_under_every_ruleset(rules, tier):
    fight = scene(rules=rules, grell={"tier": tier})
    assert fight.rules.endurance(fight["grell"]) >= 1
    assert fight.rules.roll(fight, fight["grell"], Step(Act.STRIKE, "wren"), fight["wren"]).thrown.number


def test_a_boss_at_half_strength_unlocks_her_second_phase():
    table = duel(morwen={"harm": 1})
    table.do(Act.SHOOT, "morwen", dice=NARROW)
    table.turn_of("morwen")
    assert "not ready" in reason(table.refusal(Act.INTIMIDATE, "wren", power="dread"))
    table.turn_of("wren")
    table.do(Act.SHOOT, "morwen", dice=NARROW)
    assert table.one(ev.SecondPhase).rules == ("arena.tiers",)
    table.turn_of("morwen")
    assert table.plan(Act.INTIMIDATE, "wren", power="dread").inflicts.id == "stunned"


def test_a_power_recharges_and_lends_nothing_to_other_acts():
    table = duel(wren={"powers": ["firebolt"]})
    assert table.plan(Act.STUNT, "grell", prop="table", power="firebolt").step.act is Act.CAST
    assert table.plan(Act.HIDE, power="firebolt").step.power is None
    table.do(Act.CAST, "grell", power="firebolt", dice=[3, 18])
    for _ in range(3):
        assert "not ready" in reason(table.refusal(Act.CAST, "grell", power="firebolt"))
        table.turn_of("wren")
    assert table.plan(Act.CAST, "grell", power="firebolt")


@pytest.mark.parametrize("worded", [(), (How.ICE,)])
def test_a_power_is_of_its_own_element_however_it_is_worded(worded):
    mage = {"powers": ["firebolt"], **sheet("kahara", skills={"magic": 9, "fire": 2, "ice": 1})}
    table = Table(scene(rules="kahara", wren=mage, grell={"weakness": {"text": "Dry.", "to": ["fire"]}}))
    table["grell"].studied = True
    dice = table.contest(Act.CAST, "grell", power="firebolt", how=worded).attack.modifiers
    assert [(term.label, term.value) for term in dice[:2]] == [("Magic", 9), ("Fire", 2)]
    assert "arena.weakness" in {term.rule for term in dice}


def test_cover_lasts_until_one_moves_and_bracing_until_the_next_turn():
    table = duel()
    table.do(Act.DEFEND, prop="pillar")
    assert "arena.acts" in cited(table.do(Act.DEFEND))
    table.turn_of("grell")
    assert table.contest(Act.STRIKE, "wren").attack.bonus == 16 - 2 - 2
    assert table.contest(Act.INTIMIDATE, "wren").attack.bonus == 13 - 2
    table.turn_of("grell")
    assert table.contest(Act.STRIKE, "wren").attack.bonus == 16 - 2
    table.turn_of("wren")
    table.do(Act.MOVE, place="dais")
    assert table["wren"].cover is None


def test_a_guard_counts_while_they_stay_beside_their_ward():
    table = duel(pip={})
    table.do(Act.PROTECT, "pip")
    table.turn_of("grell")
    assert terms(table.contest(Act.STRIKE, "pip").attack)["guarded"] == -4
    table.turn_of("wren")
    table.do(Act.PROTECT, "pip")
    table.do(Act.MOVE, place="dais")
    table.turn_of("grell")
    assert "guarded" not in terms(table.contest(Act.STRIKE, "pip").attack)


def test_a_roll_against_the_hidden_tells_nothing_of_their_cover():
    table = duel(wren={"hidden": True}, grell={"powers": ["inferno"]})
    table.do(Act.DEFEND, prop="pillar")
    table.do(Act.DEFEND)
    table.turn_of("grell")
    assert terms(table.contest(Act.CAST, "wren", power="inferno").attack) == {"Charm": 9, "Occult": 0}


def test_a_view_is_the_same_whatever_is_hidden():
    def seen(zone, seed, to):
        weakness = {"text": "A secret.", "to": [to]}
        fight = scene(seed=seed, imp={"hidden": True, "weakness": weakness})
        fight["imp"].zone = zone
        return view(fight, Side.HERO)

    assert seen("dais", 1, "shoot") == seen("floor", 2, "cast")


@pytest.mark.parametrize("act", [Act.STRIKE, Act.GRAPPLE])
def test_an_opening_serves_one_attempt(act):
    table = duel()
    table.do(Act.SEARCH, "grell", dice=SURE)
    assert terms(table.contest(act, "grell").attack)["an opening"] == 2
    table.do(act, "grell", dice=[3, 18])
    assert not table["grell"].has("opening")


def test_throws_land_by_their_target_and_an_improvised_one_is_at_minus_two():
    table = duel(wren={"items": ["dagger", "grenade"]}, grell={"zone": "dais"})
    assert table.contest(Act.SHOOT, "grell", words=Wording(thing="goblet")).attack.bonus == 15 - 2
    table.do(Act.SHOOT, "grell", item="dagger")
    table.do(Act.SHOOT, "grell", item="grenade")
    assert table["wren"].items == ()
    assert [(zone, item.id) for zone, item in table.fight.loose] == [("dais", "dagger")]


def test_a_hold_can_be_dragged_and_ends_when_the_holder_walks_off():
    table = duel()
    table.do(Act.GRAPPLE, "grell", dice=SURE)
    table.do(Act.GRAPPLE, "grell", how=(How.DRAG,), place="dais")
    assert (table["grell"].zone, table["grell"].holder, table["grell"].harm) == ("dais", "wren", 0)
    table.turn_of("wren")
    table.do(Act.MOVE, place="floor")
    assert statuses(table["grell"]) == []


def test_a_rope_holds_by_itself():
    table = duel()
    table.do(Act.GRAPPLE, "grell", item="rope", dice=SURE)
    assert "already" in reason(table.refusal(Act.GRAPPLE, "grell"))
    table.do(Act.MOVE, place="dais")
    assert statuses(table["grell"]) == ["snared"]


def test_whoever_walks_out_of_a_waiting_hold_is_rid_of_it():
    table = duel(grell={"statuses": ["burning"]})
    table.do(Act.GRAPPLE, "grell", dice=SURE)
    table.turn_of("grell")
    table.do(Act.MOVE, place="dais")
    assert table["grell"].holder is None


@pytest.mark.parametrize("act", [Act.GRAPPLE, Act.DISARM])
def test_laying_hands_on_a_mob_takes_one_member(act):
    table = duel(guards={})
    table.do(act, "guards", dice=[18])
    assert (table["guards"].members, statuses(table["guards"]), len(table["guards"].items)) == (5, [], 1)


@pytest.mark.parametrize(("act", "walk"), [(Act.GRAPPLE, "dais"), (Act.STEAL, "dais"), (Act.DISARM, None)])
def test_only_a_disarm_can_be_done_by_a_shot(act, walk):
    assert duel(grell={"zone": "dais"}).plan(act, "grell", how=(How.RANGED,)).walk == walk


def test_a_disarmed_foe_fights_bare_handed_until_he_picks_it_up():
    table = duel()
    table.do(Act.DISARM, "grell", dice=SURE)
    table.turn_of("grell")
    assert table.contest(Act.STRIKE, "wren").attack.bonus == 10 + 4
    table.do(Act.USE, item="axe", how=(How.TAKE,))
    assert (table.contest(Act.STRIKE, "wren").attack.bonus, table["grell"].actions) == (16, 1)


def test_of_two_items_with_one_id_the_nearer_is_taken():
    loose = [{"name": "mace", "zone": "balcony"}, {"name": "mace", "zone": "floor"}]
    table = Table(scene(spec() | {"loose": loose}))
    table.do(Act.USE, item="mace", how=(How.TAKE,))
    assert (table["wren"].zone, [zone for zone, _ in table.fight.loose]) == ("floor", ["balcony"])


def test_a_key_opens_a_lock_in_one_action():
    gate = {"id": "gate", "name": "the gate", "tags": ["locked", "tricky"], "work": 3}
    table = Table(scene(spec() | {"props": [gate]}, wren={"items": ["keys"]}))
    table.do(Act.USE, prop="gate")
    assert table.fight.props["gate"].done


def test_fleeing_takes_a_roll_only_past_a_foe():
    table = duel()
    table.do(Act.FLEE, dice=[3, 18])
    assert not table.fight.over
    table.do(Act.MOVE, place="dais")
    table.do(Act.FLEE)
    assert (table.all(ev.Check), table.one(ev.End).outcome) == ([], "fled")


@pytest.mark.parametrize(
    ("prop", "how", "status"),
    [
        ("brazier", (), ["burning"]),
        ("curtains", (), ["snared"]),
        ("curtains", (How.FIRE,), ["burning"]),
        ("chandelier", (), ["stunned"]),
        ("table", (), []),
    ],
)
def test_a_prop_does_what_its_tags_say(prop, how, status):
    table = duel(grell={"zone": "dais" if prop == "brazier" else "floor"})
    assert "arena.stunts" in cited(table.do(Act.STUNT, "grell", prop=prop, how=how, dice=NARROW))
    assert (table["grell"].harm, statuses(table["grell"])) == (1, status)
    if prop == "brazier":  # it is still there, though the trick wears thin
        assert terms(table.contest(Act.STUNT, "grell", prop=prop).attack)["worn thin"] == -2
    else:
        assert table.refusal(Act.STUNT, "grell", prop=prop).rule == "arena.stunts"


def test_a_prop_must_be_beside_its_target():
    assert duel().refusal(Act.STUNT, "grell", prop="brazier").rule == "arena.stunts"


def test_a_falling_weight_lands_on_everyone_before_anyone_takes_fright():
    table = duel(guards={}, grell=sheet(health=9))
    table.do(Act.STUNT, "guards", others=("grell",), prop="chandelier", dice=[12, 10, 6])
    rolls = [type(event) for event in table.last if isinstance(event, ev.Attack | ev.Check)]
    assert rolls == [ev.Attack, ev.Attack, ev.Check]
    assert (table["guards"].members, table["grell"].harm) == (3, 1)


def test_a_hanging_prop_can_be_shot_down_from_afar():
    plan = duel(wren={"zone": "balcony"}).plan(Act.STUNT, "grell", prop="chandelier", item="crossbow")
    assert (plan.walk, plan.contests[0].attack.skill) == (None, "ranged")


def test_a_fall_calls_off_the_intents_and_orders_that_were_aimed_at_the_fallen():
    fight = Table(scene(guards=None)).fight
    fight["grell"].intent, fight["imp"].intent = Step(Act.STRIKE, "wren"), Step(Act.SHOOT, "pip")
    fight["morwen"].intent = Step(Act.CAST, "pip", others=("wren",))
    fight["pip"].orders = Step(Act.PROTECT, "wren")
    defeat(fight, fight["wren"], "knocked out")
    assert [who for who in fight.fighters if fight[who].intent or fight[who].orders] == ["imp"]


def test_an_order_to_tend_someone_outlasts_their_fall():
    fight = Table().fight
    fight["pip"].orders = Step(Act.HEAL, "wren")
    defeat(fight, fight["wren"], "knocked out")
    assert fight["pip"].orders
