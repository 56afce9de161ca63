"""`--auto`: the shortest way to the best ending left, seeing to wounds on the way."""

from __future__ import annotations

from arena.engine.actions import moves
from arena.engine.state.steps import Act, Step
from arena.engine.state.tasks import Refusal
from arena.loading.adventures import plot, search
from arena.modes.adventures import course
from arena.modes.adventures.story import Playthrough
from arena.narration.lines import Kind

MOST_MOVES = 300
MOST_DRESSINGS = 12


def walk(play: Playthrough) -> None:
    way: list[plot.Move] = []
    expected = None
    for _ in range(MOST_MOVES):
        _tend(play)
        if play.game.done:
            return
        if play.state != expected:
            way = [move for move in search.way_out(play.spec, play.state) if move.line not in plot.OUTCOMES]
        if not way:
            break
        expected = _take(play, way.pop(0))
    play.game.say(Kind.WARNING, "The game found no way on to an ending. `arena check` looks for dead ends.")
    play.game.done = True


def _take(play: Playthrough, move: plot.Move) -> plot.State:
    """Make a move, and return where it should lead if the dice are kind."""
    hoped = plot.follow(play.spec, play.state, move.effect)
    while (
        hoped.fight and (won := plot.follow(play.spec, hoped, plot.sequel(play.spec, hoped, "won"))) != hoped
    ):
        hoped = won
    play.game.say(Kind.TYPED, move.line)
    deed = next((deed for deed in plot.deeds(play.spec, play.state) if deed.do == move.line), None)
    if deed:
        course.do(play, deed)
    elif move.line == "sleep" or move.effect is None:
        course.sleep(play)
    else:
        course.enact(play, move.effect)
    return hoped


def _tend(play: Playthrough) -> None:
    game = play.game
    for _ in range(MOST_DRESSINGS):
        if game.done or not (step := course.first_aid(play) or _dressing(play)):
            return
        game.answer(step)
        game.run()


def _dressing(play: Playthrough) -> Step | None:
    scene = play.game.fight
    for patient in play.fighters:
        try:
            return moves.plan(scene, scene[scene.player], Step(Act.HEAL, patient.id)).step
        except Refusal:
            continue
    return None
