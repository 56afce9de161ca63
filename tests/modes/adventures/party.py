"""Adventures played by typed lines, with fights settled by decree where a test is about what follows."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from arena.engine.flow import rounds
from arena.engine.state.fight import Ending, Phase
from arena.engine.state.fighters import Fate, Side
from arena.loading.adventures.schema import Effect
from arena.modes.adventures import course
from arena.modes.adventures.adventure import load
from arena.modes.adventures.story import Playthrough
from tests.player import Player

RELEASED = Path(__file__).parents[2] / "fixtures" / "format-1" / "adventures"
KOSCHEI, NAP = "late-koschei", "big-nap"
loaded = cache(load)


class Adventurer(Player):
    def __init__(self, name=KOSCHEI, *, hero=None, rules=None, seed=1, strict=False, **options):
        adventure = loaded(name, hero=hero)
        self.adventure = replace(adventure, seed=seed, strict=strict, rules=rules or adventure.rules)
        super().__init__(self.adventure.scene(), self.adventure, **options)

    @property
    def story(self):
        return self.game.now.story

    @property
    def me(self):
        return self.fight[self.adventure.hero.id]

    def settle(self, outcome="won", **hero):
        """End the fight at hand in this way, with these changes to the hero."""
        fight = self.fight.copy()
        for name, value in hero.items():
            setattr(fight[self.me.id], name, value)
        if outcome == "died":
            fight[self.me.id].out, outcome = Fate.KILLED, "lost"
        for foe in fight.standing(Side.VILLAIN) if outcome == "won" else ():
            foe.out = Fate.KNOCKED_OUT
        fight.ending, fight.phase, fight.pending = Ending(outcome), Phase.OVER, []
        rounds.finish(fight)
        rounds.at_leisure(fight)
        events, fight.events = fight.events, []
        self.game.change(fight=fight)
        self.adventure.happened(self.game, events)
        self.output = self.game.reply("settled")
        return self.text

    def at(self, place, *facts):
        """Stand somewhere later in the story."""
        course.enact(Playthrough(self.adventure, self.game), Effect(go=place, gain=facts))
        self.output = self.game.reply()
        return self
