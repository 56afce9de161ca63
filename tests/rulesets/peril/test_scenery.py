import pytest

from arena.engine.state.events import Attack, Suffered
from arena.engine.state.steps import Act, How
from arena.rulesets.peril.events import KnockedFlying, KnockedInto, KnockedThrough
from tests.rulesets.peril.stage import cited, held, sheet, table
from tests.table import Table, scene

GADGETS = [{"id": "window", "tags": ["glass"]}, {"id": "radio", "tags": ["machine"]}]


@pytest.mark.parametrize(
    ("how", "target", "prop", "tags"),
    [
        (How.FIRE, "grell", "curtains", {"fire", "entangling"}),
        (How.ICE, "grell", "fountain", {"cover", "entangling"}),
        (How.WATER, "morwen", "brazier", set()),
        (How.SOUND, "grell", "window", set()),
        (How.LIGHTNING, "grell", "radio", set()),
    ],
)
def test_sfx_change_the_scenery(how, target, prop, tags):
    game = table(props=GADGETS)
    game.do(Act.CAST, target, how=(how,), dice=[7, 7, 1])
    assert set(game.fight.props[prop].tags) == tags
    assert "peril.sfx" in cited(game)
    assert not game[target].conditions


@pytest.mark.parametrize(
    ("weapon", "statuses"),
    [("pistol", []), ("laser pistol", []), ("freeze ray", ["snared"]), ("sonic blaster", ["stunned"])],
)
def test_weapons_share_their_figures_and_differ_in_sfx(weapon, statuses):
    game = table(wren={"items": [weapon]})
    game.do(Act.SHOOT, "grell", dice=[7, 7, 3])
    assert (game.one(Attack).outcome.attack.total, game["grell"].harm) == (15, 3)
    assert held(game["grell"]) == statuses


def test_a_gale_knocks_back_on_a_solid_hit():
    game = table()
    game.do(Act.CAST, "grell", how=(How.AIR,), dice=[9, 7, 1])
    assert "peril.knockback" in cited(game)


@pytest.mark.parametrize(
    ("dice", "event", "happened"),
    [
        (7, KnockedInto, lambda game: game["guards"].members == 5),
        (8, KnockedFlying, lambda game: game["grell"].zone == "dais"),
        (11, KnockedThrough, lambda game: held(game["grell"]) == ["snared"]),
    ],
)
def test_a_dramatic_hit_knocks_back(dice, event, happened):
    game = table()
    game.do(Act.STRIKE, "grell", dice=[dice, 3, 6])
    assert game.one(event).rules == ("peril.knockback",)
    assert happened(game)


@pytest.mark.parametrize(("damage", "grell"), [(5, {}), (6, sheet(traits=["giant"]))])
def test_lesser_hits_and_giants_stay_put(damage, grell):
    game = table(grell=grell)
    game.do(Act.STRIKE, "grell", dice=[7, 3, damage])
    assert "peril.knockback" not in cited(game)


@pytest.mark.parametrize(("tag", "dice"), [("hazard", 1), ("dangerous", 2)])
def test_a_hazard_deals_one_die_or_two(tag, dice):
    cast = [{"id": "wren", "name": "Wren", "side": "hero"}, {"id": "foe", "name": "Foe", "side": "villain"}]
    room = {"title": "Vat", "cast": cast, "props": [{"id": "vat", "name": "the vat", "tags": [tag]}]}
    game = Table(scene(room, rules="peril", strict=True))
    game.do(Act.STRIKE, "foe", dice=[9, 3, 6, 5])
    suffered = game.one(Suffered)
    assert (len(suffered.damage.faces), suffered.rules, game["foe"].harm) == (dice, ("peril.hazards",), 11)


def test_burning_is_an_ordinary_hazard():
    game = table(wren={"statuses": ["burning"]})
    game.do(Act.WAIT, dice=[4])
    assert (game["wren"].harm, len(game.one(Suffered).damage.faces)) == (4, 1)


@pytest.mark.parametrize(("target", "dice"), [("grell", [9, 3]), ("guards", [9])])
def test_a_moon_needs_no_damage_roll(target, dice):
    game = table(props=[{"id": "moon", "tags": ["absurd"]}], guards={"count": 40})
    game.do(Act.STUNT, target, prop="moon", dice=dice)
    assert (game.one(Attack).damage, game[target].out) == (None, "out of the panel")
    assert "peril.hazards" in cited(game)
    assert not game.fight.over
