"""Choosing who takes part, so that the hero's chances suit the difficulty. No fight is played.

The AI's balance of power compares the two sides' sheets, whoever the hero is. A logistic model, fitted by
benchmarks/random_fights.py, turns that and the other parts of the fight into a chance of winning.
"""

from __future__ import annotations

from math import exp, log

from ai.tactics.balance import balance
from ai.tactics.sparring import match
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Side
from arena.engine.state.steps import Act
from arena.loading import files
from arena.modes.generator.drawing import Draft, LineUp

NEAR_ENOUGH = 0.04  # of the chance aimed at; a looser fit gives more variety


def scale(everyone: Fight, draft: Draft, difficulty: str) -> Fight:
    """The first line-up that is near enough, or else the nearest."""
    aim = files.shipped("random/goals")["aims"][difficulty]
    tried = []
    for line_up in draft.line_ups:
        scene = fielded(everyone, draft, line_up)
        miss = round(abs(chance(scene, draft, line_up) - aim), 6)  # so that no platform's last digit decides
        if miss <= NEAR_ENOUGH:
            return scene
        tried.append((miss, scene))
    return min(tried, key=lambda pair: pair[0])[1]


def fielded(everyone: Fight, draft: Draft, line_up: LineUp) -> Fight:
    scene = everyone.copy()
    mob = scene[draft.parts["mob"]]
    mob.size = mob.members = line_up.mob
    absent = [draft.parts[part] for part in ("lieutenant", "elite", "mob") if not getattr(line_up, part)]
    for who in (*absent, *draft.allies[line_up.allies :]):
        del scene.fighters[who]
    return scene


def features(scene: Fight, draft: Draft, line_up: LineUp) -> dict[str, float]:
    """What the odds depend on, by the names that content/random/odds.toml gives weights to."""
    strength, goal = balance(scene).strength, draft.parts["goal"]
    edge = log(strength[Side.HERO] / strength[Side.VILLAIN])
    hero, villain = scene[scene.player], scene[draft.parts["villain"]]
    offence = match(scene, hero, villain)
    counts = line_up._asdict()
    task = bool(scene.stage.goal and scene.stage.goal.work)
    return {
        "always": 1,
        "edge": edge,
        "strict": scene.stage.strict,
        **counts,
        **{entry: 1 for part, entry in draft.parts.items() if counts.get(part, 1)},
        # A ready hero has strengths that no sheet shows. Any other hero counts as average in this.
        f"as-{hero.id}": 1,
        f"task-as-{hero.id}": task,
        "task": task,
        "task-edge": task * edge,
        # Goals differ in how much they ask of strength, of staying power and of a way with words.
        f"{goal}-edge": edge,
        f"{goal}-allies": line_up.allies,
        f"{goal}-peril": match(scene, villain, hero).best * 10,
        f"{goal}-charm": offence.by_act.get(Act.PERSUADE, 0) / (offence.best or 1),
    }


def chance(scene: Fight, draft: Draft, line_up: LineUp) -> float:
    weights = files.shipped("random/odds").get(scene.stage.system, {})
    score = sum(weights.get(name, 0) * value for name, value in features(scene, draft, line_up).items())
    return 1 / (1 + exp(-max(-30, score)))
