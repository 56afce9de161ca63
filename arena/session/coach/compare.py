"""`compare`: the player's last roll, as each of the other systems would have made it."""

from __future__ import annotations

from dataclasses import replace

from arena import rulesets
from arena.engine.dice.contests import Contest
from arena.engine.dice.odds import chances
from arena.engine.state.conditions import Condition
from arena.engine.state.events import Attack, Check
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Tier
from arena.engine.state.plans import Plan
from arena.engine.state.steps import Act, Step
from arena.engine.state.tasks import Refusal
from arena.engine.state.view import view
from arena.loading import encounters
from arena.loading.files import ContentError
from arena.narration import phrases, sums
from arena.narration.grammar import counted
from arena.narration.lines import Kind, Line
from arena.narration.refusals import reason
from arena.session import preview
from arena.session.game import Game

SITUATION = ("side", "zone", "members", "out", "last_seen", "studied", "phase")


def compare(game: Game) -> list[Line]:
    found = _last_roll(game)
    if found is None:
        return [Line(Kind.INFO, "Make a move that rolls dice, and `compare` shows it in the other systems.")]
    roll, step, before = found
    lines = [
        Line(Kind.INFO, f"`{phrases.command(step, before, before.player)}`, system by system."),
        *_entry(before, Plan(roll.actor, step, contests=(roll.outcome.contest,)), ", as rolled"),
    ]
    for system in rulesets.SHIPPED:
        if system != before.stage.system:
            lines += _elsewhere(system, step, before, game.fight)
    return [
        *lines,
        Line(Kind.READING, "In the other systems everyone has the same place and gear, and no wounds."),
    ]


def _last_roll(game: Game) -> tuple[Attack | Check, Step, Fight] | None:
    """The last roll that the player chose to make in this fight, and the fight before that line."""
    for moment in reversed(game.past):
        if moment.fight.stage != game.fight.stage:
            break
        for part in reversed(game.log[moment.logged].output):
            if isinstance(part, Attack | Check) and part.step and part.actor == moment.fight.player:
                first = (p for p in game.log[moment.logged].output if getattr(p, "step", None) == part.step)
                roll = next(p for p in first if isinstance(p, Attack | Check) and p.actor == part.actor)
                return roll, part.step, moment.fight
    return None


def _elsewhere(system: str, step: Step, before: Fight, after: Fight) -> list[Line]:
    title = rulesets.find(system).title
    try:
        twin = _twin(system, before)
        if step.act is Act.HEAL and (patient := twin.fighters.get(step.target or twin.player)):
            patient.harm = patient.strain = 1  # there must be something to mend
        try:
            return _entry(twin, _plan(twin, step))
        except Refusal:  # the line may have walked there first
            twin[twin.player].zone = after[twin.player].zone
            return _entry(twin, _plan(twin, step))
    except (Refusal, ContentError) as refusal:
        return [
            Line(
                Kind.INFO,
                f"  {title}: not possible. {reason(refusal) if isinstance(refusal, Refusal) else refusal}",
            )
        ]


def _twin(system: str, fight: Fight) -> Fight:
    """The same people in the same places, with their own sheets and gear under another system."""
    twin = encounters.recast(fight.stage, system)
    gear = {(item.owner, item.id): item for fighter in twin.fighters.values() for item in fighter.items}
    gear |= {(None, item.id): item for _, item in twin.loose}
    twin.fighters = {who: fighter for who, fighter in twin.fighters.items() if who in fight.fighters}
    if fight.player not in twin.fighters:
        raise Refusal("no-sheet")
    for who, fighter in twin.fighters.items():
        for name in SITUATION:
            setattr(fighter, name, getattr(fight[who], name))
        fighter.conditions = _recast(twin, fight[who].conditions)
        fighter.harm = 0
        fighter.items = tuple(
            gear[key] for item in fight[who].items if (key := (item.owner, item.id)) in gear
        )
    twin.props, twin.player, twin.actor, twin.round = (
        dict(fight.props),
        fight.player,
        fight.player,
        fight.round,
    )
    twin.phase = fight.phase
    twin.places = {zone: _recast(twin, found) for zone, found in fight.places.items()}
    return view(twin, twin[twin.player].side)


def _recast(twin: Fight, conditions: tuple[Condition, ...]) -> tuple[Condition, ...]:
    """The same conditions with the other system's figures. Lasting wounds are left behind."""
    known = twin.stage.conditions
    return tuple(
        replace(known[c.id], source=c.source, holder=c.holder, about=c.about, step=c.step)
        for c in conditions
        if c.id in known and not c.lasting
    )


def _plan(twin: Fight, step: Step) -> Plan:
    return preview.planned(twin, replace(step, attribute=None, skill=None, trigger=None))


def _entry(fight: Fight, plan: Plan, aside: str = "") -> list[Line]:
    title = f"  {fight.rules.title}{aside}:"
    if not plan.contests:
        return [Line(Kind.INFO, f"{title} no roll yet." if plan.winds_up else f"{title} it needs no roll.")]
    contest = plan.contests[0]
    return [
        Line(Kind.INFO, f"{title} {preview.chance(plan)} to succeed{_harm(fight, contest)}"),
        sums.to_come(contest),
    ]


def _harm(fight: Fight, contest: Contest) -> str:
    odds, target = chances(contest), fight.fighters.get(contest.target or "")
    if not (contest.harm and target and odds.hit) or target.tier is Tier.MOB:
        return ""
    gauge = fight.rules.gauge(target, contest.harm.mental)
    mean = sum(harm * chance for harm, chance in odds.harm) / odds.hit
    about = f"{min(mean, gauge.full):.1f}".removesuffix(".0")
    return f", for about {about} of {counted(gauge.full, gauge.unit)}"
