"""A player at the keyboard, for tests of whole games."""

from arena.engine.state.events import Event
from arena.session import conversation, records
from arena.session.context import Context
from arena.session.describe import preview_of
from arena.session.game import Game, Options
from arena.ui.drawing import draw
from tests.table import scene

WIDTH = 200


def preview(game, text):
    return preview_of(text, Context(game)).text


class Player:
    def __init__(self, fight=None, mode=None, **options):
        self.game = Game(fight or scene(seed=1), Options(**options), mode)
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
        return "\n".join(line.text for line in draw(self.output, WIDTH))

    def events(self, name=None, **fields):
        """The last reply's events as JSON records, with this name and these fields."""
        found = [records.of_event(part) for part in self.output if isinstance(part, Event)]
        return [
            r for r in found if name in (None, r["event"]) and all(r.get(k) == v for k, v in fields.items())
        ]
