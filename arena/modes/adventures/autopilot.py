"""`--auto`: the shortest way to the best ending left, seeing to wounds on the way."""

from __future__ import annotations

from arena.engine.actions import moves
from arena.engine.state.steps import Act, Step
from arena.engine.state.tasks import Refusal
from arena.loading.adventures import plot, search
from arena.loading.adventures.schema import Deed
from arena.modes.adventures import course, scenes
from arena.modes.adventures.story import Tale
from arena.narration.lines import Kind

MOST_MOVES = 300
MOST_DRESSINGS = 12


def walk(tale: Tale) -> None:
    way: list[plot.Move] = []
    expected = None
    for _ in range(MOST_MOVES):
        _tend(tale)
        if tale.game.done:
            return
        if tale.state != expected:
            way = [move for move in search.way_out(tale.spec, tale.state) if move.line not in plot.OUTCOMES]
        if not way:
            break
        expected = _take(tale, way.pop(0))
    tale.game.say(Kind.WARNING, "The game found no way on to an ending. `arena check` looks for dead ends.")
    tale.game.done = True


def _take(tale: Tale, move: plot.Move) -> plot.State:
    """Make a move, and return where it should lead if the dice are kind."""
    hoped = plot.follow(tale.spec, tale.state, move.effect)
    while (
        hoped.fight and (won := plot.follow(tale.spec, hoped, plot.sequel(tale.spec, hoped, "won"))) != hoped
    ):
        hoped = won
    tale.game.say(Kind.TYPED, move.line)
    deed = next((deed for deed in plot.deeds(tale.spec, tale.state) if deed.do == move.line), None)
    if isinstance(deed, Deed):
        course.do(tale, deed)
    elif move.line == "sleep" or move.effect is None:
        course.sleep(tale)
    else:
        course.enact(tale, move.effect)
    return hoped


def _tend(tale: Tale) -> None:
    game = tale.game
    for _ in range(MOST_DRESSINGS):
        if game.done or not (step := course.first_aid(tale) or _dressing(tale)):
            return
        game.answer(step)
        game.run()


def _dressing(tale: Tale) -> Step | None:
    scene = tale.game.fight
    for patient in scenes.party(tale.setting, scene):
        try:
            return moves.plan(scene, scene[scene.player], Step(Act.HEAL, patient.id)).step
        except Refusal:
            continue
    return None
