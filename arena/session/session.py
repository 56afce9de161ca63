"""The one thing that a front end talks to."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import TYPE_CHECKING

from arena.engine.state.events import End
from arena.loading import rulebook
from arena.loading.files import ContentError
from arena.narration import sums
from arena.narration.board import board
from arena.narration.grammar import counted
from arena.narration.lines import Kind, Line
from arena.session import commands, conversation, records, saving, transcript
from arena.session.coach.notes import Coach
from arena.session.context import Context
from arena.session.describe import Preview, preview_of
from arena.session.game import Game, Request
from arena.session.reply import Output, Reply

if TYPE_CHECKING:
    from ai.reader import Mention

MOST_LISTED = 6
MOST_REHEARSED = 8


class GameSession:
    """One player's game, with its coach and its autosave. Sessions share no state.

    `progress`, `preview` and `mentions` may run on another thread at any time, and the last two answer for
    the last prompt. The other methods must take turns.
    """

    def __init__(
        self,
        game: Game | saving.Saver,
        *,
        prepare: Callable[[str], None] = lambda kind: None,
        notes: bool = True,
        host_files: bool = False,
    ) -> None:
        """A new game, which carries the player's profile and reader, or an opened save.

        `prepare` imports a kind of mode for `load`. `notes` are the coach's. Without `host_files`, nothing
        typed reaches a path outside the profile, and a transcript comes as a `transcript` record.
        """
        self.saver = game if isinstance(game, saving.Saver) else saving.Saver(game)
        self._prepare, self._host_files = prepare, host_files
        self._coach = Coach(self.game.profile, notes)
        self.context: Context  # of the last prompt

    @property
    def game(self) -> Game:
        return self.saver.game

    def start(self) -> Reply:
        """The opening of a new game, or where a saved one stands."""
        with self._rescuing(None):
            trouble = self.game.preferences.trouble
            warning: list[Output] = [Line(Kind.WARNING, trouble)] if trouble else []
            if self.game.log:
                return self._reply(warning + conversation.resume(self.game))
            output = conversation.start(self.game)
            self.saver = saving.Saver(self.game)  # the opening alone is not worth a save
            return self._reply(warning + output)

    def submit(self, text: str) -> Reply:
        """Play any text. An error of the game's own leaves with notes on how to repeat it, and a save."""
        with self._rescuing(text):
            return self._reply(self._play(text))

    def preview(self, text: str) -> Preview:
        """What `submit` would make of this text. It changes nothing."""
        return preview_of(text, self.context)

    def mentions(self, text: str) -> list[Mention]:
        """Where the text names something in the scene."""
        return self.context.mentions(text)

    def progress(self) -> str:
        """How far the line in play has got, for a long wait."""
        fight = self.game.fight
        left = f"Round {fight.round}: {counted(len(fight.waiting) + 1, 'turns')} to go…"
        return left if fight.round and not fight.over else "Setting the scene…"

    def working(self, line: Line) -> sums.Working | None:
        """The dice and modifiers behind a line of sums in the last reply."""
        told = (anchor for anchor in self.game.anchors if anchor.line is line and line.kind is Kind.SUMS)
        return next((sums.working_of(event, fight) for event, _, fight in told), None)

    def aside(self, name: str) -> list[Output]:
        """What a command that only looks would show, such as `sheet`. The game does not hear of it."""
        twin = self.game.at(self.game.now)
        if found := commands.find(self.context, name):
            command, argument = found
            command.run(twin, argument)
        return twin.reply()

    def warm_up(self) -> None:
        """Load what the first line would otherwise wait for."""
        self.game.reader.warm_up(self.context.scene)
        self.mentions("me")
        import_module("filelock")  # for the first autosave
        rulebook.rules_of(self.context.seen.stage.system)

    def likely_lines(self) -> list[str]:
        """Previewing these in an idle moment spares the first talk in a scene its encoding of every cue."""
        names = [person.name for person in self.context.scene.people[:MOST_REHEARSED]]
        return [line.format(name) for name in names for line in ("{}, what do you want?", "persuade {}")]

    def replay(self) -> Iterator[list[Output]]:
        """Each line that changed the game, followed by what came of it."""
        for typed, output in self.game.log:
            kept = self._published(p for p in output if not (isinstance(p, Line) and p.kind is Kind.BOARD))
            yield [Line(Kind.TYPED, typed), *kept] if typed else kept

    def close(self) -> None:
        """Save once more, if the last autosave failed."""
        self.saver.close()

    def _play(self, text: str) -> list[Output]:
        game = self.game
        output = conversation.submit(game, text)
        request, game.request = game.request, None
        if not game.options.auto:
            game.say(Kind.WARNING, self.saver.after_line() or "")
        if request:
            {"save": self._save, "load": self._load, "transcript": self._transcribe}[request.verb](request)
            if self.game is not game:
                return output + game.reply() + conversation.resume(self.game)
            conversation.interrupt(game)
        return output + game.reply()

    def _reply(self, output: list[Output]) -> Reply:
        game = self.game
        self.context = context = Context(game)
        parts = self._published(self._coach.annotate(game, output))
        fighting = game.fight.round or not game.fight.over
        return Reply(parts, board(context.seen) if fighting else None, None if game.done else context.prompt)

    def _published(self, output: Iterable[Output]) -> list[Output]:
        name = self.game.mode.fight_end
        return [
            records.of_event(part) | {"event": name} if isinstance(part, End) and name != End.name else part
            for part in output
        ]

    def _save(self, request: Request) -> None:
        game = self.game
        try:
            saved = self.saver.save_as(request.name)
        except saving.CannotSave as error:
            game.say(Kind.WARNING, str(error))
            return
        game.done = request.then_quit
        way_back = f"`arena resume {saved.id}`" if game.done else f"`load {saved.id}`"
        replaced = f" The one it replaces is `{saved.replaced}`." if saved.replaced else ""
        game.show([{"event": "saved", "id": saved.id}])
        game.say(Kind.INFO, f"Saved. {way_back} comes back here.{replaced}")

    def _load(self, request: Request) -> None:
        game, saves = self.game, self.game.profile.saves
        if not (path := saves.look_up(request.name) if request.name else None):
            others = [save for save in saves.list() if save.path != self.saver.path]
            game.say(Kind.WARNING, request.name and f"There is no save called “{request.name}”.")
            game.say(
                Kind.INFO, "You can load:" if others else "There are no others yet. `save NAME` makes one."
            )
            for save in sorted(others, key=lambda save: save.automatic)[:MOST_LISTED]:
                game.say(Kind.INFO, f"  `load {save.id}`  {save}")
            return
        try:
            opened = saving.open_save(game.profile, path, self._prepare)
        except saving.HasPrevious as error:
            game.say(
                Kind.WARNING, f"{error.damage} `load {saves.name_of(error.path)}` opens its previous copy."
            )
        except ContentError as error:
            game.say(Kind.WARNING, str(error))
        else:
            self.saver.close()
            self.saver, opened.game.reader = opened, game.reader

    def _transcribe(self, request: Request) -> None:
        game = self.game
        if not self._host_files:
            game.show([{"event": "transcript", "markdown": transcript.markdown(game)}])
            return
        try:
            game.say(Kind.INFO, f"The game so far is in {transcript.write(game, request.name)}")
        except (OSError, ValueError, RuntimeError) as error:
            game.say(Kind.WARNING, f"The transcript could not be written ({error}). Try `transcript PATH`.")

    @contextmanager
    def _rescuing(self, text: str | None) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            game, fight = self.game, self.game.settled.fight
            error.add_note(
                f"{game.mode.kind} {fight.stage.id}, {fight.stage.system} rules, seed {fight.seed}"
            )
            error.add_note(f"round {fight.round}, {game.options.difficulty}, last line {text!r:.200}")
            with suppress(Exception):  # the report matters more than a second failure
                if game.log and not game.options.auto:
                    name = game.profile.saves.name_of(self.saver.autosave())
                    error.add_note(f"The game is saved: `arena resume {name}` goes on from before that line.")
            raise
