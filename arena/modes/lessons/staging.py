"""A step's staged dice and scripted moves. `used` holds the places of the entries already spent."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from random import Random

from arena.engine.actions import moves
from arena.engine.actions.attempts import Contested
from arena.engine.dice.odds import example, ways
from arena.engine.dice.rolls import Dice, Faces, Roll
from arena.engine.flow.turns import END_TURN, Declare
from arena.engine.state.fight import Fight
from arena.engine.state.steps import Act, Step, Trigger
from arena.engine.state.tasks import Choice, Decision, Refusal, Throw, Thrown, keyed_dice
from arena.loading.lessons.checks import roll_name
from arena.loading.lessons.schema import DieSpec, MoveSpec, StepSpec

Used = tuple[int, ...]

TRIES = 60  # at faces that look thrown, before settling for tidy ones


def dice(fight: Fight, throw: Throw, staged: Sequence[DieSpec], used: Used) -> tuple[Thrown, Used]:
    """Each roll takes the next entry that fits it, then the last one again. Others are left to chance."""
    rolls, thrown = throw.rolls(fight), list(keyed_dice(fight, throw))
    chance = Random(f"{thrown} {used}")
    chosen: dict[int, DieSpec] = {}
    for place, roll in enumerate(rolls):
        name = roll_name(type(throw), place)
        fitting = [n for n, die in enumerate(staged) if die.roll == name and die.who in (None, roll.who)]
        if fitting and roll.thrown.number:
            entry = next((n for n in fitting if n not in used), fitting[-1])
            chosen[place], used = staged[entry], used if entry in used else (*used, entry)
            thrown[place] = _faces(roll, staged[entry], chance)
    if isinstance(throw, Contested) and 0 in chosen and (margin := chosen[0].margin) is not None:
        set_defence = rolls[1].thrown.score(thrown[1]) if 1 in chosen else None
        scores = _scores(throw, rolls[0], rolls[1], margin, set_defence)
        for place in (0,) if 1 in chosen else (0, 1):
            thrown[place] = _scoring(rolls[place].thrown, scores[place], chance)
    return tuple(thrown), used


def _faces(roll: Roll, die: DieSpec, chance: Random) -> Faces:
    thrown, bonus = roll.shape
    if die.faces is not None and thrown.can_show(die.faces):
        return die.faces
    if die.faces is not None:  # another wording may bring another number of dice
        return _scoring(thrown, thrown.score(die.faces), chance)
    return _scoring(thrown, (die.score or 0) if die.total is None else die.total - bonus, chance)


def _scoring(thrown: Dice, wanted: int, chance: Random) -> Faces:
    """Faces that make the score, or the nearest that these dice can."""
    score = min(ways(thrown), key=lambda score: abs(score - wanted))
    tries = (thrown.throw(chance) for _ in range(TRIES))
    return next((faces for faces in tries if thrown.score(faces) == score), None) or example(thrown, score)


def _scores(throw: Contested, attack: Roll, defence: Roll, margin: int, fixed: int | None) -> tuple[int, int]:
    """The likeliest two scores with this margin, or the nearest to it, short of a natural hit or miss."""
    mine, theirs = ways(attack.thrown), ways(defence.thrown) if fixed is None else {fixed: 1}
    plain = [score for score in mine if score not in (throw.contests()[0].naturals or ())]
    gap = margin - attack.shape[1] + defence.shape[1]
    return min(product(plain, theirs), key=lambda s: (abs(s[0] - s[1] - gap), -mine[s[0]] * theirs[s[1]]))


def move(fight: Fight, need: Decision, step: StepSpec, used: Used) -> tuple[Step | None, Used]:
    """Their next scripted move. If the rules refuse it, it waits a turn. None leaves it to the AI."""
    fighter = fight[need.who]
    scripted = ((n, m) for n, m in enumerate(step.moves) if m.who == need.who and m.act and n not in used)
    place, spec = next(scripted, (0, None))
    if spec is None:
        return (None if need.who in step.ai or fighter.orders else END_TURN), used
    deed = _step(spec)
    try:
        if isinstance(need, Declare):
            moves.check_names(fight, deed)
            return deed, used
        moves.plan(fight, fighter, deed)
    except Refusal:
        return END_TURN, used
    return deed, used if deed == END_TURN and not fighter.actions else (*used, place)


def choice(fight: Fight, need: Choice, step: StepSpec, used: Used) -> tuple[str | None, Used]:
    for place, spec in enumerate(step.moves):
        if spec.who == need.who and spec.choose in need.options(fight) and place not in used:
            return spec.choose, (*used, place)
    return None, used


def _step(spec: MoveSpec) -> Step:
    given = {key: value for key, value in spec.given().items() if key not in ("who", "act", "until")}
    return Step(spec.act or Act.WAIT, **given, trigger=Trigger(cue=spec.until) if spec.until else None)
