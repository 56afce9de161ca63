"""The order of play, written once: a table of transitions, and the loop that runs a fight along it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from transitions import Machine

from arena.engine.actions import gear, house, moves, terrain
from arena.engine.flow import initiative
from arena.engine.flow.turns import BeginTurn
from arena.engine.state import goals
from arena.engine.state.events import End, Event, RoundBegan
from arena.engine.state.fight import Ending, Fight, Phase
from arena.engine.state.fighters import Side
from arena.engine.state.steps import Step
from arena.engine.state.tasks import Answer, Choice, Chore, Decision, Refusal, Throw

AT_LEISURE = 99  # actions and pace, once nobody is counting


def interrupted(fight: Fight) -> bool:
    return fight.need is not None and fight.need.interrupts


def decided(fight: Fight) -> bool:
    return goals.ending(fight) is not None


def hero_is_next(fight: Fight) -> bool:
    return _side_of(fight, _next(fight)) is Side.HERO


def villain_is_next(fight: Fight) -> bool:
    return _side_of(fight, _next(fight)) is Side.VILLAIN


def all_have_acted(fight: Fight) -> bool:
    return _next(fight) is None


def hero_was_acting(fight: Fight) -> bool:
    return _side_of(fight, fight.actor) is Side.HERO


def villain_was_acting(fight: Fight) -> bool:
    return _side_of(fight, fight.actor) is Side.VILLAIN


def round_was_ending(fight: Fight) -> bool:
    return fight.actor is None and fight.round > 0


def fight_was_opening(fight: Fight) -> bool:
    return fight.round == 0


def _next(fight: Fight) -> str | None:
    return next((who for who in fight.waiting if not fight[who].out), None)


def _side_of(fight: Fight, who: str | None) -> Side | None:
    return fight[who].side if who else None


def begin_turn(fight: Fight) -> None:
    fight.push(BeginTurn(_next(fight) or ""))


def begin_round(fight: Fight) -> None:
    fight.round += 1
    fight.lull += 1
    fight.emit(RoundBegan(fight.round, rules=(fight.rules.cite("rounds"),)))
    house.raise_stakes(fight)
    begin_turn(fight)


def end_round(fight: Fight) -> None:
    fight.actor, fight.throws = None, 0
    fight.push(LineUp())
    terrain.end_round(fight)
    fight.rules.round_ended(fight)


def carry_on(fight: Fight) -> None:
    """The pending tasks say what comes next."""


def finish(fight: Fight) -> None:
    fight.ending = fight.ending or goals.ending(fight) or Ending.DRAW
    fight.emit(End(fight.ending, fight.round, rules=("arena.fallen",) if fight.ending is Ending.DRAW else ()))
    for fighter in fight.fighters.values():
        fighter.conditions = tuple(status for status in fighter.conditions if status.lasting)
        fighter.last_seen = fighter.intent = fighter.winding = fighter.orders = None
    fight.places = {
        zone: tuple(c for c in found if not (c.turns or c.source)) for zone, found in fight.places.items()
    }
    gear.give_back(fight)
    fight.rules.scene_ended(fight)


@dataclass(frozen=True)
class LineUp(Chore, name="line_up"):
    def run(self, fight: Fight) -> None:
        fight.waiting = initiative.lineup(fight)


class Edge(NamedTuple):
    sources: tuple[Phase, ...]
    dest: Phase
    guard: Callable[[Fight], bool]
    effect: Callable[[Fight], None] = carry_on  # runs just before the phase changes


TURNS = (Phase.HERO_TURN, Phase.VILLAIN_TURN)
BETWEEN = (Phase.INITIATIVE, Phase.END_OF_ROUND)

# The first edge whose guard passes is taken.
EDGES = (
    Edge(TURNS + BETWEEN, Phase.REACTION, interrupted),
    Edge((Phase.REACTION,), Phase.HERO_TURN, hero_was_acting),
    Edge((Phase.REACTION,), Phase.VILLAIN_TURN, villain_was_acting),
    Edge((Phase.REACTION,), Phase.END_OF_ROUND, round_was_ending),
    Edge((Phase.REACTION,), Phase.INITIATIVE, fight_was_opening),
    Edge(TURNS + BETWEEN, Phase.OVER, decided, finish),
    Edge(BETWEEN, Phase.HERO_TURN, hero_is_next, begin_round),
    Edge(BETWEEN, Phase.VILLAIN_TURN, villain_is_next, begin_round),
    Edge(TURNS, Phase.HERO_TURN, hero_is_next, begin_turn),
    Edge(TURNS, Phase.VILLAIN_TURN, villain_is_next, begin_turn),
    Edge(TURNS, Phase.END_OF_ROUND, all_have_acted, end_round),
)


class _Bound:
    """The machine's model, so that the fight itself stays plain data."""

    def __init__(self, fight: Fight) -> None:
        self.state = fight.phase


@cache
def machine() -> Machine:
    built = Machine(model=None, states=Phase, initial=Phase.INITIATIVE, auto_transitions=False)
    for edge in EDGES:
        built.add_transition(
            "proceed", list(edge.sources), edge.dest, conditions=edge.guard, before=edge.effect
        )
    return built


def by_machine(fight: Fight) -> None:
    model = _Bound(fight)
    if not machine().events["proceed"].trigger(model, fight):
        raise RuntimeError(f"no way on from {fight.phase}")
    fight.phase = model.state


def by_table(fight: Fight) -> None:
    """The same step without the machine's overhead, for look-ahead."""
    edge = next(edge for edge in EDGES if fight.phase in edge.sources and edge.guard(fight))
    edge.effect(fight)
    fight.phase = edge.dest


Proceed = Callable[[Fight], None]


def begin(scene: Fight) -> tuple[Fight, list[Event]]:
    """Start the fight that a loaded scene describes."""
    fight = scene.copy()
    fight.rules.open(fight)
    return fight, _run(fight, by_machine)


def advance(before: Fight, answer: Answer, proceed: Proceed = by_machine) -> tuple[Fight, list[Event]]:
    """Give the fight what it needs, and run it until it needs something else. `before` is left as it was."""
    fight = before.copy()
    return fight, feed(fight, answer, proceed)


def feed(fight: Fight, answer: Answer, proceed: Proceed = by_machine) -> list[Event]:
    """`advance` in place, for a caller who never goes back: a refusal leaves the fight unfit to go on."""
    match fight.pending.pop() if fight.pending else None, answer:
        case None, Step() as step if fight.over:
            _linger(fight, step)
        case Decision() as decision, Step() as step:
            decision.decide(fight, step)
        case Choice() as choice, str() as option:
            if option not in choice.options(fight):
                raise Refusal("not-a-choice", options=", ".join(choice.options(fight)))
            choice.choose(fight, option)
        case Throw() as throw, tuple() as thrown:
            rolls = throw.rolls(fight)
            if len(rolls) != len(thrown) or not all(map(lambda r, f: r.thrown.can_show(f), rolls, thrown)):
                raise Refusal("impossible-dice")
            fight.throws += 1
            throw.settle(fight, tuple(roll.showing(faces) for roll, faces in zip(rolls, thrown, strict=True)))
        case need, _:
            raise TypeError(f"{answer!r} does not answer {need!r}")
    return _run(fight, proceed)


def at_leisure(fight: Fight) -> None:
    """Once the fight is over nobody counts actions, and the scene stays open to walk, heal and rest in."""
    player = fight[fight.player]
    fight.actor = player.id
    for fighter in (player, *fight.friends(player)):
        fighter.actions, fighter.pace, fighter.moved = AT_LEISURE, AT_LEISURE, 0


def _linger(fight: Fight, step: Step) -> None:
    at_leisure(fight)
    move = moves.plan(fight, fight[fight.player], step)
    moves.set_off(fight, move)
    moves.carry_out(fight, move)


def _run(fight: Fight, proceed: Proceed) -> list[Event]:
    while True:
        task = fight.need
        if task is not None and task.moot(fight):
            fight.pending.pop()
        elif not fight.over and (task is None or task.interrupts != (fight.phase is Phase.REACTION)):
            proceed(fight)
        elif isinstance(task, Chore):
            fight.pending.pop()
            task.run(fight)
        else:
            break
    if fight.over:
        at_leisure(fight)
    events, fight.events = fight.events, []
    return events
