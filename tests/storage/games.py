"""Games played through a session, so that they are saved as a player's are."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

from arena import modes
from arena.engine.state.events import Event
from arena.engine.state.tasks import Choice, Throw
from arena.narration.lines import Line
from arena.session import records
from arena.session.game import Game, Options
from arena.session.reply import in_words
from arena.session.saving import open_save
from arena.session.session import GameSession
from arena.storage.profile import Profile
from tests.table import scene

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-1"
DEEDS = ("kick", "stab", "threaten", "punch", "trip")


class Seat:
    def __init__(self, game):
        self.session = GameSession(game, prepare=modes.prepare, notes=False, host_files=True)
        self.output = self.session.start().parts

    @property
    def game(self):
        return self.session.game

    @property
    def path(self):
        return self.session.saver.path

    @property
    def text(self):
        return "\n".join(part.text for part in in_words(self.output) if isinstance(part, Line))

    def types(self, *lines):
        for line in lines:
            self.output = self.session.submit(line).parts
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
    profile = Profile.default()
    return Seat(open_save(profile, profile.saves.find(name and str(name)), modes.prepare))


def shown(output):
    """As `--json` would print it."""
    return json.dumps(
        [records.of_event(part) if isinstance(part, Event) else part for part in in_words(output)]
    )
