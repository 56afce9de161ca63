"""A player at the keyboard, for tests of whole games."""

from arena.engine.state.events import Event
from arena.narration.lines import Line
from arena.session import conversation, records
from arena.session.game import Game, Options
from tests.table import scene


class Player:
    def __init__(self, fight=None, script=None, **options):
        self.game = Game(fight or scene(seed=1), Options(**options), script)
        self.output = conversation.start(self.game)

    def types(self, *lines):
        """Returns the text of the last reply."""
        for line in lines:
            self.output = conversation.submit(self.game, line)
        return self.text

    @property
    def fight(self):
        return self.game.fight

    @property
    def text(self):
        return "\n".join(part.text for part in self.output if isinstance(part, Line))

    def events(self, name=None, **fields):
        """The last reply's events as JSON records, with this name and these fields."""
        found = [records.of_event(part) for part in self.output if isinstance(part, Event)]
        return [
            r for r in found if name in (None, r["event"]) and all(r.get(k) == v for k, v in fields.items())
        ]
