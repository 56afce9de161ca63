"""A game and its saves at the console: opening one, showing where it stands, `save`, `load` and crashes."""

from __future__ import annotations

from contextlib import suppress
from importlib import import_module
from pathlib import Path

from arena.loading.files import ContentError
from arena.narration.lines import Kind
from arena.session import conversation, interrupts, saving
from arena.session.game import Game, Output
from arena.session.saving import CannotSave, HasPrevious, Saver
from arena.storage.profile import Profile

MODES = {"lesson": "arena.modes.lessons", "adventure": "arena.modes.adventures"}
MOST_LISTED = 6


def _prepare(kind: str) -> None:
    if kind in MODES:
        from pkgutil import walk_packages

        for module in walk_packages(import_module(MODES[kind]).__path__, f"{MODES[kind]}."):
            import_module(module.name)


def open_save(path: Path, profile: Profile | None = None) -> Saver:
    return saving.open_save(profile or Profile.default(), path, _prepare)


class Sitting:
    """Hands lines to a game and keeps it saved. `load` puts another game in its place."""

    def __init__(self, game: Game | Saver) -> None:
        self.saver = game if isinstance(game, Saver) else Saver(game)
        self._line: str | None = None

    @property
    def game(self) -> Game:
        return self.saver.game

    def start(self) -> list[Output]:
        if self.game.log:
            return self._take_up()
        output = conversation.start(self.game)
        self.saver = Saver(self.game)  # the opening alone is not worth a save
        return output

    def _take_up(self) -> list[Output]:
        game = self.game
        game.show([{"event": "resumed", "kind": game.script.kind, "seed": game.fight.seed}])
        game.script.resume(game)
        if game.question and not game.script.ask_again(game, game.question):
            conversation.consider(game, game.question)
        interrupts.ask(game)
        return game.reply()

    def submit(self, line: str) -> list[Output]:
        game, self._line = self.game, line
        output = conversation.submit(game, line)
        errand, game.errand = game.errand, None
        if warning := None if game.options.auto else self.saver.after_line():
            game.say(Kind.WARNING, warning)
        if errand:
            (self._save if errand.verb == "save" else self._load)(errand.name)
            if self.game is game:
                interrupts.ask(game)
        self._line = None
        return output + game.reply() + (self._take_up() if self.game is not game else [])

    def _save(self, name: str) -> None:
        game = self.game
        try:
            saved = self.saver.save_as(name)
        except CannotSave as error:
            game.say(Kind.WARNING, str(error))
        else:
            replaced = f" The one it replaces is `{saved.replaced}`." if saved.replaced else ""
            game.show([{"event": "saved", "id": saved.id}])
            game.say(Kind.INFO, f"Saved. `load {saved.id}` comes back here.{replaced}")

    def _load(self, name: str) -> None:
        game = self.game
        if not (path := game.profile.saves.look_up(name) if name else None):
            others = [card for card in game.profile.saves.list() if card.path != self.saver.path]
            listed = sorted(others, key=lambda card: card.automatic)[:MOST_LISTED]
            game.say(Kind.WARNING, f"There is no save called “{name}”." * bool(name))
            game.say(
                Kind.INFO, "You can load:" if listed else "There are no others yet. `save NAME` makes one."
            )
            for card in listed:
                game.say(Kind.INFO, f"  `load {card.id}`  {card}")
            return
        try:
            opened = open_save(path, game.profile)
        except HasPrevious as error:
            game.say(
                Kind.WARNING,
                f"{error.damage} `load {game.profile.saves.name_of(error.path)}` opens its previous copy.",
            )
        except ContentError as error:
            game.say(Kind.WARNING, str(error))
        else:
            self.saver.close()
            self.saver, opened.game.display = opened, game.display

    def rescue(self, error: Exception) -> None:
        """Save the game as it stood before the line that failed, and note on the error how to repeat it."""
        game = self.game
        fight = game.settled.fight
        error.add_note(f"{game.script.kind} {fight.stage.id}, {fight.stage.system} rules, seed {fight.seed}")
        error.add_note(f"round {fight.round}, {game.options.difficulty}, last line {self._line!r:.200}")
        with suppress(Exception):  # the report matters more than a second failure
            if game.log and not game.options.auto:
                name = game.profile.saves.name_of(self.saver.autosave())
                error.add_note(f"The game is saved: `arena resume {name}` goes on from before that line.")
