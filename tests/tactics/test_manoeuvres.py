"""How the AI uses manoeuvres, and answers them."""

import pytest

from ai.tactics import choose, rank
from arena.engine.actions.stunts import one_use
from arena.engine.state import events as ev
from arena.engine.state.steps import PHYSICAL, Act, Cue, Step, Trigger
from arena.engine.state.view import view
from arena.loading import vocabulary
from arena.loading.files import shipped
from tests.engine.test_manoeuvres import with_features, wrens_turn
from tests.table import play_out, scene, spec

CHANDELIER = Step(Act.STUNT, prop="chandelier", place="floor")
BARE = spec() | {"props": []}
DUEL = {"pip": None, "morwen": None, "guards": None, "imp": None}


def pick(game, who, policy="tactical"):
    return choose(view(game.fight, game[who].side), who, policy)


def scores(game, who):
    return {option.plan.step: option.score for option in rank(view(game.fight, game[who].side), who)}


def best(game, who, wanted):
    return max(score for step, score in scores(game, who).items() if wanted(step))


def test_a_set_up_is_worth_more_with_a_friend_to_follow_it():
    def trip(game):
        game["wren"].actions = 1
        (option,) = (
            option
            for option in rank(view(game.fight, game["wren"].side), "wren")
            if (option.plan.step.effect, option.plan.step.target) == ("topple", "grell")
        )
        return option

    together, apart = (
        wrens_turn(table=BARE, **DUEL | {"pip": pip}) for pip in ({}, {"statuses": ["halted"]})
    )
    apart.fight.order = ("wren", "grell", "pip")
    assert trip(together).score > trip(apart).score
    assert "it sets Captain Grell up for Pip to hit" in trip(together).reasons


def test_it_sees_what_a_lure_under_a_falling_weight_is_worth():
    game = wrens_turn(strict=False, guards=None, grell={"zone": "dais"})

    def lure(step):
        return (step.effect, step.target, step.place) == ("lure", "grell", "floor")

    before = best(game, "wren", lure)
    game["morwen"].intent = CHANDELIER
    assert best(game, "wren", lure) > before


def test_it_pushes_a_crowd_off_the_edge():
    game = wrens_turn(
        table=with_features(floor=["drop"]) | {"props": []}, **DUEL | {"guards": {}, "grell": None}
    )
    assert (pick(game, "wren").step.effect, pick(game, "wren").step.place) == ("push", "floor")


def test_it_leaves_a_place_that_an_attack_is_aimed_at():
    game = wrens_turn(strict=False)
    game["morwen"].intent, game["wren"].actions = CHANDELIER, 0
    assert pick(game, "wren").step.act is Act.MOVE


@pytest.mark.parametrize(("watched", "wary"), [(True, True), (False, False)])
def test_it_minds_a_trap_only_if_it_saw_it_laid(watched, wary):
    def charge(laid):
        game = wrens_turn(
            table=BARE, **DUEL | {"imp": {"zone": "floor" if watched else "dais"}}, grell={"zone": "dais"}
        )
        if laid:
            game.wins(Act.USE, effect="trap")
        game.turn_of("grell")
        return scores(game, "grell")[Step(Act.STRIKE, "wren")]

    assert (charge(laid=True) < charge(laid=False)) == wary


def test_it_minds_a_held_action():
    def charge(held):
        game = wrens_turn(table=BARE, **DUEL, grell={"zone": "dais"})
        if held:
            game.do(Act.STRIKE, trigger=Trigger(cue=Cue.MOVES))
        game.turn_of("grell")
        return scores(game, "grell")[Step(Act.STRIKE, "wren")]

    assert charge(held=True) < charge(held=False)


@pytest.mark.parametrize(("personality", "fires"), [("guard", False), ("zealot", True)])
def test_villains_hold_their_fire_on_a_hostage_taker_unless_they_would_not_care(personality, fires):
    game = wrens_turn(table=BARE, pip=None, guards=None, imp=None, morwen={"personality": personality})
    game.wins(Act.GRAPPLE, "grell", effect="shield")
    game.turn_of("morwen")
    assert (
        best(game, "morwen", lambda step: step.act in PHYSICAL and step.target and not step.effect) > 0
    ) == fires


def test_only_the_player_uses_up_scenery_unannounced():
    for seed in range(6):
        fight, events = play_out(scene(seed=seed))
        shown, player = set(), "wren"
        for event in events:
            if isinstance(event, ev.TookOver):
                player = event.who
            elif isinstance(event, ev.Intends):
                shown.add((event.who, event.step.prop))
            elif isinstance(event, ev.Attack) and event.act is Act.STUNT and event.actor != player:
                prop = scene().props[event.step.prop]
                assert (event.actor, prop.id) in shown or not one_use(prop)
        assert not (fight.props["fountain"].spent or fight.props["pillar"].spent)


def test_a_plain_hero_makes_no_manoeuvre():
    game = wrens_turn(
        table=with_features(floor=["drop"]) | {"props": []}, **DUEL | {"guards": {}, "grell": None}
    )
    assert pick(game, "wren").step.effect
    assert not pick(game, "wren", "plain").step.effect


def test_each_personality_has_tricks_of_its_own():
    lists = [entry["tricks"] for entry in shipped("personalities").values() if "tricks" in entry]
    assert len({frozenset(tricks) for tricks in lists}) == len(shipped("personalities")) - 1
    assert {key.partition(".")[0] for tricks in lists for key in tricks} <= set(vocabulary.effects())
