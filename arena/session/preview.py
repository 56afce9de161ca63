"""What a line would do, before it does it. It works from the player's view alone."""

from __future__ import annotations

from dataclasses import replace

from ai.reader import Reading
from arena.engine.actions import flourishes, house, moves
from arena.engine.dice.contests import Contest
from arena.engine.dice.odds import chances
from arena.engine.state.conditions import OPENING
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.plans import Plan
from arena.engine.state.steps import ATTACKS, Act, Step
from arena.engine.state.tasks import Refusal
from arena.narration import phrases, sums
from arena.session.game import singly

LONG_ODDS, HOPELESS = 0.12, 0.05
MAY_BE_FREE = (Act.MOVE, Act.WAIT)  # by the time that the line gets to them


def on_turn(seen: Fight) -> Fighter:
    """The player as they are on their own turn."""
    me = seen[seen.player]
    return me if me.actions else moves.refreshed(seen, me)


def taken_as(seen: Fight, step: Step) -> list[Step]:
    """The step itself, or one for each of its targets if they must be taken one at a time."""
    if step.others:
        try:
            moves.plan(seen, on_turn(seen), step)
        except Refusal:
            return singly(step)
    return [step]


def planned(seen: Fight, step: Step) -> Plan:
    """The player's plan for a step, as on their own turn. Of targets taken one at a time, the first."""
    return moves.plan(seen, on_turn(seen), taken_as(seen, step)[0])


def exact(seen: Fight, step: Step) -> Step:
    """With the target and prop that the rules would choose, and as its place any zone walked to first."""
    try:
        plan = planned(seen, step)
    except Refusal:
        return step
    return replace(plan.step, others=step.others or plan.step.others, place=plan.step.place or plan.walk)


def aimed(plan: Plan) -> list[Contest]:
    """The first roll against each of the targets that were named, or that stand in the place named."""
    if plan.step.aimed:
        return list({contest.target: contest for contest in reversed(plan.contests)}.values())[::-1]
    firsts = {contest.target: contest for contest in reversed(plan.contests)}
    return [firsts[who] for who in plan.step.targets if who in firsts] or list(plan.contests[:1])


def refusal(seen: Fight, step: Step) -> Refusal | None:
    try:
        planned(seen, step)
    except Refusal as refused:
        return refused
    return None


def is_long_shot(seen: Fight, step: Step, odds: float = LONG_ODDS) -> bool:
    contests = () if refusal(seen, step) else planned(seen, step).contests
    return bool(contests) and all(chances(contest).hit < odds for contest in contests)


def chance(plan: Plan) -> str:
    """Of its first roll, and of any that must follow it. Empty if it has none."""
    return percent(plan.contests[0], plan.then) if plan.contests else ""


def percent(contest: Contest, then: Contest | None = None) -> str:
    """In whole points, and never rounded to a certainty that is not one."""
    hit = chances(contest).hit * (chances(then).hit if then else 1)
    return f"{min(0.99, max(0.01, hit)) if 0 < hit < 1 else hit:.0%}"


def outline(seen: Fight, step: Step) -> str:
    """Such as "strike · Captain Grell · Agility + Melee · 72%"."""
    try:
        plan = planned(seen, step)
    except Refusal:
        return phrases.summary(step, seen, seen.player)
    if for_show(plan) and not seen.over:
        return "a flourish · free"
    shown, odds = plan.step, chance(plan)
    contests = aimed(plan)
    if len(contests) > 1 or (shown.aimed and contests):
        each = (f"{seen[contest.target or ''].name} {percent(contest)}" for contest in contests)
        shown, odds = replace(shown, target=None, others=()), f"one roll: {', '.join(each)}"
    roll = sums.formula(plan.contests[0].attack) if plan.contests else ""
    roll += f", then {sums.formula(plan.then.attack)}" if plan.then else ""
    promise = phrases.promise(plan.step, seen, seen.player)
    if flourishes.SURPRISE in plan.rules:
        promise = "free · puts a foe off guard"
    if shown.aimed and not (contests or plan.winds_up):
        promise = "nobody is there"
    return " · ".join(filter(None, (phrases.summary(shown, seen, seen.player), roll, odds, promise)))


def for_show(plan: Plan) -> bool:
    idle = plan.step.act is Act.USE and not (plan.cost or plan.step.how or plan.contests or plan.rules)
    return idle or plan.step.act is Act.NONE


def outline_all(seen: Fight, reading: Reading) -> str:
    """Each step as it will be taken, and which of them the turn surely has no room for."""
    steps = [single for step in reading.steps for single in taken_as(seen, step)]
    outlines, actions = [], on_turn(seen).actions
    for at, step in enumerate(steps):
        seen = after(seen, steps[at - 1]) if at else seen
        costly = len(steps) > 1 and _takes_an_action(seen, step)
        actions -= costly
        outlines.append(outline(seen, step) + (" (no action left for it)" if costly and actions < 0 else ""))
    return ", then ".join(outlines)


def after(seen: Fight, step: Step) -> Fight:
    """The view once a step has had the effects that no dice decide, such as its walk or a wiser foe."""
    if seen.over or refusal(seen, step):
        return seen
    plan, later = planned(seen, step), seen.copy()
    later.fighters[seen.player] = on_turn(later)
    moves.set_off(later, plan)
    moves.carry_out(later, plan)
    for contest in plan.contests if plan.step.act in ATTACKS else ():
        if contest.target:
            later[contest.target].shed(OPENING)
            house.grow_wise(later, later[contest.target], plan.step)
    later.pending = list(seen.pending)
    return later


def _takes_an_action(seen: Fight, step: Step) -> bool:
    return not (seen.over or step.act in MAY_BE_FREE or refusal(seen, step)) and planned(seen, step).cost > 0
