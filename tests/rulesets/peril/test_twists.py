from itertools import product

import pytest

from arena.engine.state.events import Attack, Suffered
from arena.engine.state.steps import Act, How
from arena.rulesets.peril.events import DeadHeat, NaturalTwelve, NaturalTwo
from tests.rulesets.peril.stage import cited, held, sheet, table
from tests.table import Table, refused_with, scene, spec

TIE = [5, 9]  # Wren's sword at +8 against Grell's +4


def loose(game):
    return {item.id for _, item in game.fight.loose}


def wrecked(game):
    return [prop.id for prop in game.fight.props.values() if prop.spent]


@pytest.mark.parametrize(
    ("die", "happened"),
    [
        (1, lambda game: len(wrecked(game)) == 1),
        (2, lambda game: game["wren"].zone == game["grell"].zone != "floor"),
        (3, lambda game: game["wren"].holder == "grell"),
        (4, lambda game: loose(game) == {"sword", "axe"}),
        (5, lambda game: game["guards"].members == 5),
        (6, lambda game: game["wren"].has("opening") and game["grell"].has("opening")),
    ],
)
def test_a_tie_is_neither_hit_nor_miss(die, happened):
    game = table()
    game.do(Act.STRIKE, "grell", dice=[*TIE, die])
    assert game.one(DeadHeat) and "peril.tie" in game.one(Attack).rules
    assert game["grell"].harm == 0
    assert happened(game)


def test_a_tie_of_words_may_let_a_weakness_slip():
    game = table(strict=False)
    game.do(Act.PERSUADE, "grell", dice=[5, 7, 3])
    assert game["grell"].studied


@pytest.mark.parametrize(
    ("die", "happened"),
    [
        (1, lambda game: "peril.knockback" in cited(game)),
        (2, lambda game: loose(game) == {"axe"}),
        (3, lambda game: game["guards"].members == 4),
        (4, lambda game: game["grell"].has("opening")),
        (5, lambda game: held(game["grell"]) == ["stunned"]),
    ],
)
def test_a_twelve_beats_any_defence_and_does_more_than_its_plain_damage(die, happened):
    game = table(grell=sheet(attributes={"brawn": 20}))
    game.do(Act.STRIKE, "grell", dice=[12, 11, 2, die])
    assert game.one(NaturalTwelve) and "peril.twelve" in game.one(Attack).rules
    assert game["grell"].harm == 2
    assert happened(game)


@pytest.mark.parametrize(
    ("die", "happened"),
    [
        (1, lambda game: loose(game) == {"sword"}),
        (2, lambda game: game["pip"].harm > 0),
        (3, lambda game: held(game["wren"]) == ["stunned"]),
        (4, lambda game: game["wren"].harm > 0 and len(wrecked(game)) == 1),
        (5, lambda game: {event.who for event in game.all(Suffered)} == {"wren", "pip", "grell", "guards"}),
        (6, lambda game: game["wren"].has("opening")),
    ],
)
def test_a_two_misses_on_a_total_that_would_hit_and_makes_a_problem(die, happened):
    game = table(props=[{"id": "press", "tags": ["machine"]}])
    game.do(Act.STRIKE, "guards", dice=[2, die])
    attack = game.one(Attack)
    assert game.one(NaturalTwo) and "peril.two" in attack.rules
    assert (attack.outcome.attack.total, attack.harm) == (10, 0)
    assert happened(game)


def test_a_jam_lasts_through_the_next_turn():
    game = table()
    game.do(Act.SHOOT, "imp", dice=[2, 1])
    game.turn_of("wren")
    assert game.fight.rules.notes(game["wren"]) == ["crossbow jammed"]
    with refused_with("jammed"):
        game.plan(Act.SHOOT, "imp")
    game.turn_of("wren")
    assert game.plan(Act.SHOOT, "imp").contests


@pytest.mark.parametrize("defence", [2, 12])
def test_the_defenders_dice_make_no_twist(defence):
    game = table()
    game.do(Act.STRIKE, "grell", dice=[7, defence])
    assert not game.all(NaturalTwelve | NaturalTwo | DeadHeat)


def state(game):
    return [(f.harm, f.zone, f.items, f.conditions, f.out) for f in game.fight.fighters.values()], dict(
        game.fight.props
    )


@pytest.mark.parametrize(("dice", "die"), list(product([[2, 7], [5, 8]], range(1, 7))))
def test_twos_and_ties_change_the_fight_even_in_an_empty_room(dice, die):
    cast = [{"id": "wren", "side": "hero", "statuses": ["stunned"]}, {"id": "grell", "side": "villain"}]
    room = {"title": "Bare", "cast": [member | {"name": member["id"]} for member in cast]}
    start = scene(room, rules="peril", strict=True, grell=sheet(attributes={"zip": 2}))
    for fighter in start.fighters.values():
        fighter.conditions += (start.stage.conditions["opening"],)
    game, plain_miss = Table(start), Table(start)
    plain_miss.do(Act.CAST, "grell", dice=[3, 11])
    game.do(Act.CAST, "grell", dice=[*dice, die])
    assert game.all(NaturalTwo | DeadHeat)
    assert state(game) != state(plain_miss)


@pytest.mark.parametrize("act", [Act.HIDE, Act.STEAL, Act.PERSUADE, Act.GRAPPLE])
@pytest.mark.parametrize("die", range(1, 7))
def test_a_two_changes_the_fight_whatever_the_act(act, die):
    game = table()
    before = state(game)
    game.do(act, None if act is Act.HIDE else "grell", dice=[2, 7, die])
    assert state(game) != before


def test_twists_spare_the_exit_and_a_goals_props():
    room = spec() | {"props": [{"id": "door", "name": "the door", "tags": ["exit", "heavy"]}]}
    room["props"].append({"id": "winch", "name": "the winch", "tags": ["heavy"], "work": 2})
    for die in range(1, 7):
        game = Table(scene(room, rules="peril", strict=True))
        game.do(Act.STRIKE, "grell", how=(How.ARMED,), dice=[*TIE, die])
        assert game.one(DeadHeat) and not wrecked(game)
