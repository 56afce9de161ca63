"""Help while the player types: the toolbar, completion and highlighted names."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from prompt_toolkit.application import get_app
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.lexers import Lexer

from ai import reader
from arena.engine.tasks import Choice, Throw
from arena.game import commands
from arena.game.game import Game
from arena.game.preview import preview
from arena.game.scenes import for_reader
from arena.narration.lines import harmless

IDLE = "Say what you do · ideas · look · help · Tab completes names"
MOST_COMPLETIONS = 12


class Assistant(Completer, Lexer):
    _game: Game
    _scene: reader.Scene
    _previewed = ("", IDLE)

    def follow(self, game: Game) -> None:
        """Called before each prompt: nothing changes while a line is being typed."""
        self._game, self._scene = game, for_reader(game.seen)
        self._previewed = ("", "Answer the question above" if self._answering() else IDLE)

    def _answering(self) -> bool:
        return bool(self._game.question) or isinstance(self._game.fight.need, Choice | Throw)

    def toolbar(self) -> StyleAndTextTuples:
        text = get_app().current_buffer.text.strip()
        if text != self._previewed[0]:
            self._previewed = text, self._describe(text)
        return [("", f" {' '.join(harmless(self._previewed[1]).splitlines())}")]

    def _describe(self, text: str) -> str:
        if found := commands.find(self._game, text):
            return f"{found[0].names[0]}: {found[0].summary or 'a command'}"
        if self._answering() and len(text.split()) < 2:
            return "Answer the question above"
        return preview(self._game, text) if text else IDLE

    def lex_document(self, document: Document) -> Callable[[int], StyleAndTextTuples]:
        return lambda number: list(self._highlight(document.lines[number]))

    def _highlight(self, text: str) -> Iterator[tuple[str, str]]:
        done = 0
        for mention in reader.mentions(text, self._scene) if text else ():
            if mention.start >= done:
                yield "", text[done : mention.start]
                style = mention.kind if mention.kind in ("foe", "ally", "me") else "thing"
                yield f"class:{style}", text[mention.start : mention.end]
                done = mention.end
        yield "", text[done:]

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        word = document.get_word_before_cursor().lower()
        opening = document.text_before_cursor.strip().lower() == word
        known = [command.names[0] for command in commands.COMMANDS] if opening else []
        known += [*self._names(), *(sorted(reader.verbs(), key=len) if len(word) > 1 else ())]
        fitting = [found for found in dict.fromkeys(known) if found.lower().startswith(word)]
        return (Completion(found, -len(word)) for found in fitting[:MOST_COMPLETIONS])

    def _names(self) -> Iterator[str]:
        scene = self._scene
        things = [*scene.props, *scene.places, *scene.me.items, *scene.me.powers, *scene.loose]
        names = [person.name for person in scene.people] + [thing.name for thing in things]
        names += [item.name for person in scene.people for item in person.items]
        return (word for name in names for word in harmless(name).split() if len(word) > 2 and word != "the")
