"""Games played through a sitting, so that they are saved as a player's are."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

from arena.engine.state.events import Event
from arena.engine.state.tasks import Choice, Throw
from arena.narration.lines import Line
from arena.session import records
from arena.session.game import Game, Options
from arena.storage.profile import Profile
from arena.ui.sitting import Sitting, open_save
from tests.table import scene

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-1"
DEEDS = ("kick", "stab", "threaten", "punch", "trip")


class Seat:
    def __init__(self, game):
        self.sitting = Sitting(game)
        self.output = self.sitting.start()

    @property
    def game(self):
        return self.sitting.game

    @property
    def path(self):
        return self.sitting.saver.path

    @property
    def text(self):
        return "\n".join(part.text for part in self.output if isinstance(part, Line))

    def types(self, *lines):
        for line in lines:
            self.output = self.sitting.submit(line)
        return self.text

    def plays(self, lines):
        """That many lines, each of which suits what the game is waiting for."""
        for _ in range(lines):
            self.types(next_line(self.game))
        return self


def next_line(game):
    need = game.fight.need
    if isinstance(need, Choice | Throw):
        return "1" if isinstance(need, Choice) else "roll"
    if game.fight.over:
        return "rematch"
    me = game.fight[game.fight.player]
    near = [foe.id for foe in game.seen.foes(me) if foe.zone == me.zone and not foe.hidden]
    return f"{DEEDS[len(game.log) % len(DEEDS)]} {near[0]}" if near and not me.acted else "end turn"


@cache
def _ballroom(rules):
    fight = scene(rules=rules)
    return replace(fight, stage=replace(fight.stage, id="ballroom"))


def new(rules="dvv", seed=1, **options):
    return Seat(Game(replace(_ballroom(rules).copy(), seed=seed), Options(**options)))


def resumed(name=None):
    return Seat(open_save(Profile.default().saves.find(name and str(name))))


def shown(output):
    """As `--json` would print it."""
    return json.dumps([records.of_event(part) if isinstance(part, Event) else part for part in output])
