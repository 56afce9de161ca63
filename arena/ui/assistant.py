"""Help while the player types: the toolbar, completion and highlighted names."""

from __future__ import annotations

from asyncio import get_running_loop
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from threading import Event

from prompt_toolkit.application import get_app
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.lexers import Lexer

from ai import reader
from arena.narration.lines import harmless
from arena.session import commands
from arena.session.session import GameSession
from arena.ui import layout

IDLE = "Say what you do · ideas · look · help · Tab completes names"
BRIEFLY_IDLE = "ideas · look · help · Tab"
ANSWER = "Answer the question above"
WORKING = "…"
MOST_ROWS = 4
MOST_COMPLETIONS = 12

Typed = tuple[int, str]  # the number of a prompt, and what is typed at it


class Assistant(Completer, Lexer):
    """Until `ready` is set the reader is loading on another thread, and nothing here may touch it."""

    _session: GameSession

    def __init__(self) -> None:
        self.ready = Event()
        self._prompts = 0
        self._rehearsed: set[str] = set()
        self._worker = ThreadPoolExecutor(1)
        self._wanted: Typed = (0, "")
        self._previewed: tuple[Typed, str] = ((0, ""), "")

    def follow(self, session: GameSession) -> None:
        """Called before each prompt: nothing changes while a line is being typed."""
        self._session = session
        self._prompts += 1
        if self.ready.is_set():
            self.rehearse()

    def rehearse(self) -> None:
        """Preview a new scene's likely lines one by one, so that the player's own wait for only one."""
        session = self._session
        lines = [line for line in session.likely_lines() if line not in self._rehearsed]
        self._rehearsed.update(lines)

        def work() -> None:
            if lines:
                session.preview(lines.pop())
                self._worker.submit(work)

        self._worker.submit(work)

    def toolbar(self) -> StyleAndTextTuples:
        """Wrapped and not cut off, since the chance comes last."""
        text, width = get_app().current_buffer.text.strip(), get_app().output.get_size().columns - 2
        if text and self.ready.is_set():
            words = self._preview(text)
        else:
            self._wanted, self._previewed = (0, ""), ((0, ""), "")
            idle = IDLE if len(IDLE) <= width else BRIEFLY_IDLE
            words = ANSWER if self._session.context.prompt.question else idle
        return [("", "\n".join(f" {row}" for row in islice(layout.wrap(words, width), MOST_ROWS)))]

    def _preview(self, text: str) -> str:
        """Typing never waits: until the worker has caught up, the last preview is shown as unfinished."""
        line, session, app = (self._prompts, text), self._session, get_app()

        def work() -> None:
            if line == self._wanted:
                words = session.preview(text.partition("\n")[0]).text
                self._previewed = (line, " ".join(harmless(words).split()))
                app.invalidate()

        if line != self._wanted:
            self._wanted = line
            get_running_loop().call_soon(self._worker.submit, work)  # once this key has been drawn
        previewed, words = self._previewed
        return words if previewed == line else f"{words} {WORKING}".strip()

    def invalidation_hash(self) -> Hashable:
        """The same words may name something else at the next prompt."""
        return self._prompts, self.ready.is_set()

    def lex_document(self, document: Document) -> Callable[[int], StyleAndTextTuples]:
        lines: list[StyleAndTextTuples] = [list(self._highlight(line)) for line in document.lines]
        return lambda number: lines[number]

    def _highlight(self, text: str) -> Iterator[tuple[str, str]]:
        done = 0
        for mention in self._session.mentions(text) if text and self.ready.is_set() else ():
            if mention.start >= done:
                yield "", text[done : mention.start]
                style = mention.kind if mention.kind in ("foe", "ally", "me") else "thing"
                yield f"class:{style}", text[mention.start : mention.end]
                done = mention.end
        yield "", text[done:]

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        self.ready.wait()
        word = document.get_word_before_cursor().lower()
        opening = document.text_before_cursor.strip().lower() == word
        known = [command.names[0] for command in commands.known(self._session.context)] if opening else []
        known += [*self._names(), *(sorted(reader.verbs(), key=len) if len(word) > 1 else ())]
        fitting = [found for found in dict.fromkeys(known) if found.lower().startswith(word)]
        return (Completion(found, -len(word)) for found in fitting[:MOST_COMPLETIONS])

    def _names(self) -> Iterator[str]:
        scene = self._session.context.scene
        things = [*scene.props, *scene.places, *scene.me.items, *scene.me.powers, *scene.loose]
        names = [person.name for person in scene.people] + [thing.name for thing in things]
        names += [item.name for person in scene.people for item in person.items]
        return (word for name in names for word in harmless(name).split() if len(word) > 2 and word != "the")
