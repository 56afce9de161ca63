"""What must hold of every fight, under every ruleset. All chance here is seeded."""

from contextlib import suppress
from copy import deepcopy
from functools import cache
from itertools import pairwise
from random import Random

import pytest

from arena import rulesets
from arena.engine.actions import moves
from arena.engine.flow import rounds
from arena.engine.flow.turns import END_TURN, Declare, Turn
from arena.engine.state.events import End
from arena.engine.state.fight import Phase
from arena.engine.state.steps import Act, Cue, How, Step, Trigger, Wording
from arena.engine.state.tasks import Choice, Refusal, Throw, keyed_dice
from arena.engine.state.view import view
from arena.loading.files import shipped
from tests.table import scene, spec

every_ruleset = pytest.mark.parametrize("rules", rulesets.SHIPPED)


def crowded(rules, seed):
    """The ballroom, plus powers, a lurker, a bystander, a lock, and items that share ids."""
    table = spec()
    table["cast"].append({"id": "cook", "name": "the cook", "side": "neutral", "tier": "minion"})
    table["props"].append({"id": "safe", "name": "the safe", "zone": "dais", "tags": ["tricky"], "work": 2})
    table["loose"] = [{"name": "sword", "zone": "balcony"}, {"name": "grenade", "zone": "floor"}]
    powers = ["firebolt", "inferno", "entangle", "maim", "rally", "dread"]
    return scene(
        table,
        rules=rules,
        seed=seed,
        strict=seed % 3 == 2,
        wren={"powers": powers},
        morwen={"powers": powers},
        grell={"items": ["sword", "keys"]},
        imp={"hidden": True},
    )


def wild(fight, chance, depth=0):
    """Any act with any mix of parts, sensible or not."""

    def maybe(often, *choices):
        return chance.choice(choices) if chance.random() < often else None

    people = [*fight.fighters] * 5 + ["nobody"]
    held = [item.id for fighter in fight.fighters.values() for item in fighter.items]
    act = chance.choice(list(Act))
    nests = depth < 2 and chance.random() < (0.8 if act in (Act.WAIT, Act.ORDER) else 0.03)
    waits = chance.random() < (0.8 if act is Act.WAIT else 0.03)
    return Step(
        act,
        maybe(0.7, *people),
        tuple(chance.sample(people, chance.choice([0] * 8 + [1, 2]))),
        maybe(0.25, *fight.props, "nothing"),
        maybe(0.2, *fight.stage.zones, *fight.stage.zones, "nowhere"),
        maybe(0.3, *held, "grenade", "nothing"),
        maybe(0.1, "firebolt", "inferno", "maim", "rally", "dread", "nothing"),
        tuple(chance.sample(list(How), chance.choice([0, 0, 1, 2, 8]))),
        maybe(0.05, *fight.rules.attributes, "luck"),
        maybe(0.05, *fight.rules.skills, "juggling"),
        Trigger(maybe(0.3, *people), chance.choice(list(Cue))) if waits else None,
        wild(fight, chance, depth + 1) if nests else None,
        Wording(thing=maybe(0.05, "goblet") or ""),
    )


def decider(fight):
    return fight[fight.need.who if fight.need else fight.player]


def allowed(fight, who, step):
    try:
        return moves.plan(fight, fight[who], step)
    except Refusal:
        return None


def some_answer(fight, chance):
    """Half of the moves are among those offered, and half are whatever wild step the rules allow."""
    need = fight.need
    if isinstance(need, Throw):
        return keyed_dice(fight, need)
    if isinstance(need, Choice):
        return chance.choice(need.options(fight))
    if isinstance(need, Declare):
        return END_TURN
    actor = decider(fight)
    if fight.over or chance.random() < 0.5:
        for _ in range(20):
            step = wild(fight, chance)
            if step.act not in (Act.SURRENDER, Act.FLEE) and allowed(fight, actor.id, step):
                return step
    return Step(Act.REST) if fight.over else chance.choice(list(moves.legal(fight, actor))).step


@cache
def played(rules, seed):
    """Each (state, answer, events) of a random fight, and of a few moves after its end."""
    fight, _ = rounds.begin(crowded(rules, seed))
    chance, record, lingering = Random(seed), [], 6
    while lingering or fight.need:
        assert len(record) < 20_000, "the fight does not end"
        lingering -= fight.need is None
        answer = some_answer(fight, chance)
        after, events = rounds.advance(fight, answer)
        record.append((fight, answer, events))
        fight = after
    return record


def decisions(rules, count):
    """States that want a step, spread over two fights, in them and after them."""
    states = [fight for seed in (0, 1) for fight, _, _ in played(rules, seed)]
    turns = [fight for fight in states if isinstance(fight.need, Turn)]
    return turns[:: max(1, len(turns) // count)] + [fight for fight in states if fight.need is None][::6]


@every_ruleset
@pytest.mark.parametrize("seed", range(3))
def test_any_seed_ends_exactly_once(rules, seed):
    record = played(rules, seed)
    assert sum(isinstance(event, End) for _, _, events in record for event in events) == 1
    assert record[-1][0].phase is Phase.OVER


@every_ruleset
def test_the_same_seed_and_answers_give_the_same_events(rules):
    fight, _ = rounds.begin(crowded(rules, 0))
    for _, answer, expected in played(rules, 0):
        dice = isinstance(fight.need, Throw)
        fight, events = rounds.advance(fight, keyed_dice(fight, fight.need) if dice else answer)
        assert events == expected


@every_ruleset
def test_the_machine_and_the_table_agree(rules):
    record = played(rules, 1)
    for (fight, answer, events), (after, _, _) in pairwise(record):
        assert rounds.advance(fight, answer, rounds.by_table) == (after, events)


@every_ruleset
def test_advancing_and_planning_leave_their_input_untouched(rules):
    record = played(rules, 0)
    for fight, answer, _ in record[:: len(record) // 15 + 1]:
        before = deepcopy(fight)
        rounds.advance(fight, answer)
        if isinstance(fight.need, Turn):
            list(moves.legal(fight, decider(fight)))
            view(fight, decider(fight).side)
        assert fight == before


@every_ruleset
def test_any_step_is_played_or_refused_and_a_refusal_changes_nothing(rules):
    chance, refused, accepted = Random(rules), 0, 0
    for fight in decisions(rules, 12):
        before = deepcopy(fight)
        for step in (wild(fight, chance) for _ in range(50)):
            if allowed(fight, decider(fight).id, step):
                accepted += 1
                after, _ = rounds.advance(fight, step)
                while isinstance(after.need, Throw):
                    after, _ = rounds.advance(after, keyed_dice(after, after.need))
            else:
                refused += 1
                with pytest.raises(Refusal):
                    rounds.advance(fight, step)
        assert fight == before
    assert refused > 50 and accepted > 50


@every_ruleset
def test_what_is_legal_on_a_view_is_legal_on_the_real_fight(rules):
    chance = Random(rules)
    for fight in decisions(rules, 20):
        who = decider(fight).id
        seen = view(fight, fight[who].side)
        offered = [plan.step for plan in moves.legal(seen, seen[who])] if fight.need else []
        for step in offered + [wild(fight, chance) for _ in range(10)]:
            with suppress(Refusal):
                preview = moves.plan(seen, seen[who], step)
                real = allowed(fight, who, step)
                assert real, step
                assert (real.cost, real.walk) == (preview.cost, preview.walk)


@every_ruleset
def test_every_cited_rule_is_in_the_rulebook(rules):
    known = {rule["id"] for name in (rules, "arena") for rule in shipped(f"rules/{name}")["rules"]}
    assert {rule for _, _, events in played(rules, 0) for event in events for rule in event.rules} <= known


@every_ruleset
def test_strict_play_cites_no_house_rule(rules):
    house = {rule["id"] for rule in shipped("rules/arena")["rules"] if rule["kind"] == "house"}
    assert house.isdisjoint(rule for _, _, events in played(rules, 2) for e in events for rule in e.rules)
