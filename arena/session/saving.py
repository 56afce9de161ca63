"""Between a game and its saves: what is saved of it, when, and how it is opened again."""

from __future__ import annotations

import gc
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from arena import rulesets
from arena.engine.state.fight import Fight
from arena.loading.files import ContentError
from arena.session.game import Dialogue, Entry, Game, Moment, Options
from arena.session.mode import Mode
from arena.storage import files, patches
from arena.storage.autosave import Autosave
from arena.storage.codec import Codec, DecodeError, Fields
from arena.storage.folder import previous
from arena.storage.journal import About, Journal, Save
from arena.storage.profile import Profile


@dataclass(frozen=True)
class Setup:
    """What never changes in a game."""

    options: Options
    mode: Mode
    scene: Fight


class Saved(NamedTuple):
    id: str
    replaced: str | None  # the id under which the older save of that name is kept


class CannotSave(Exception):
    """Its text is for the player."""


class HasPrevious(ContentError):
    """A save is damaged, and its previous copy is sound."""

    def __init__(self, damage: str, path: Path, name: str) -> None:
        quoted = f'"{name}"' if " " in name else name
        super().__init__(damage, f"Its previous copy is sound: `arena resume {quoted}` opens that.")
        self.damage, self.path = damage, path


class Saver:
    """Keeps one game in its profile: the autosave, and the saves that the player names."""

    def __init__(self, game: Game, autosave: Autosave | None = None) -> None:
        self.game, self._saves = game, game.profile.saves
        self._autosave = autosave or Autosave(self._saves)
        self._codec, self._journal = Codec(), Journal(lambda at: self._snapshot(self._moments()[at]))
        self._seen = game.settled, game.dialogue
        self._finished = game.mode.about(game).finished
        self._played = False  # a line has changed the game since it was started or opened
        self._warned = False

    @property
    def path(self) -> Path | None:
        return self._autosave.path

    @property
    def is_saved(self) -> bool:
        """Whether it has an autosave, which the last attempt wrote and nothing else has written since."""
        return self._autosave.is_mine and not self._autosave.failing

    def after_line(self) -> str | None:
        """Autosave if the last line changed the game. Returns a warning the first time that fails."""
        game, (moment, waiting) = self.game, self._seen
        self._seen = game.settled, game.dialogue
        if game.settled is not moment:
            self._played, self._finished = True, game.mode.about(game).finished
        elif self._seen[1] == waiting or not (self._played or self.path):
            return None
        try:
            self.autosave()
        except OSError as error:
            warned, self._warned = self._warned, True
            return None if warned else f"{self._trouble(error)} Play goes on, and any earlier save is intact."
        return None

    def autosave(self) -> Path:
        """Raises OSError."""
        return self._autosave.write(self.encode(), self.game.mode.about(self.game).id)

    def close(self) -> None:
        """Try once more if the last autosave failed, or if another game has taken its place."""
        if self._played and (self._autosave.failing or not self._autosave.is_mine):
            with suppress(OSError):
                self.autosave()

    def save_as(self, name: str) -> Saved:
        """An empty name picks a new one. Raises CannotSave."""
        saves, label = self._saves, self.game.mode.about(self.game).id
        try:
            if not (path := saves.path_for(name) if name else saves.unused(label, automatic=False)):
                raise CannotSave("That will not do as a name. Use a few letters or digits.")
            if saves.info(path).newer:
                raise CannotSave("A newer version of the game made the save of that name. Use another.")
            replaced = saves.name_of(previous(path)) if path.exists() else None
            files.write_whole(path, self.encode().whole()[0], previous(path))
        except OSError as error:
            raise CannotSave(self._trouble(error)) from error
        return Saved(saves.name_of(path), replaced)

    def _trouble(self, error: OSError) -> str:
        cause = error.strerror or "another game holds its lock"
        return f"The game cannot be saved in {self._saves.path}: {cause}."

    def encode(self, known: Save | None = None) -> Journal:
        """Bring the journal up to date. It writes no file. `known` is this very game, already encoded."""
        game, journal, encode, moments = self.game, self._journal, self._codec.encode, self._moments()
        self._codec.forget_unused()
        if known and (steps := known.patches):
            journal.snapshots.follow(moments, steps.__getitem__)
            journal.log.follow(game.log, known.log.__getitem__)
        journal.about = About(game.mode.kind, self._title(), self._finished)
        journal.setup = journal.setup or encode(Setup, Setup(game.options, game.mode, game.scene))
        journal.waiting = encode(Dialogue, game.dialogue)
        journal.snapshots.follow(
            moments, lambda at: self._patch(moments[at - 1] if at else None, moments[at])
        )
        journal.log.follow(game.log, lambda at: encode(Entry, game.log[at]))
        return journal

    def _moments(self) -> list[Moment]:
        return [*self.game.past, self.game.settled]

    def _snapshot(self, moment: Moment) -> Fields:
        story = self._codec.encode(_story_hint(self.game.mode), moment.story)
        return Fields(self._codec.encode(Moment, replace(moment, story=None)), story=story)

    def _patch(self, earlier: Moment | None, later: Moment) -> Any:
        return patches.between(earlier and self._snapshot(earlier), self._snapshot(later))

    def _title(self) -> str:
        fight, mode = self.game.settled.fight, self.game.mode
        state = (
            "finished" if self._finished else f"round {fight.round}" if fight.round and not fight.over else ""
        )
        hero = fight[fight.player].name if mode.lone_fight else mode.kind
        return ", ".join(
            filter(None, dict.fromkeys((mode.about(self.game).title, fight.stage.title, hero, state)))
        )


def open_save(profile: Profile, path: Path, prepare: Callable[[str], None]) -> Saver:
    """`prepare` loads the classes of a kind of game. Raises ContentError, which may be a HasPrevious."""
    from arena.storage.reading import Damaged  # a new game does not wait for it

    try:
        return _open(profile, path, prepare)
    except Damaged as damage:
        try:
            _open(profile, previous(path), prepare)
        except ContentError:
            raise damage from None
        raise HasPrevious(str(damage), previous(path), profile.saves.name_of(previous(path))) from None


def _open(profile: Profile, path: Path, prepare: Callable[[str], None]) -> Saver:
    from arena.storage import reading

    autosave, collecting = Autosave(profile.saves, path, files.stamp(path)), gc.isenabled()
    gc.disable()  # it would search the growing heap again and again, and find nothing
    try:
        save = reading.read(path)
        for name in rulesets.names():
            rulesets.find(name)  # their tasks and events become known
        prepare(save.about.kind)
        saver = Saver(_decode(save, profile), autosave)
        saver.encode(save)
    except DecodeError as error:
        raise reading.Damaged(f"{path}: this save is damaged: {error}.") from error
    finally:
        if collecting:
            gc.enable()
    return saver


def _decode(save: Save, profile: Profile) -> Game:
    from arena.session import save_checks

    decode = Codec(save_checks.check).decode
    setup: Setup = decode(Setup, save.setup, "setup")
    log = [entry or Entry(None, ()) for entry in decode(list[Entry | None], save.log, "log")]
    moments = [
        replace(moment, story=decode(_story_hint(setup.mode), moment.story, "story"))
        for moment in decode(list[Moment], save.snapshots, "snapshots")
    ]
    if not (moments and all(0 <= moment.logged <= len(log) for moment in moments)):
        raise DecodeError("has lost part of its log")
    game = Game(setup.scene, setup.options, setup.mode, profile)
    game.restore(moments, log)
    game.dialogue = decode(Dialogue, save.waiting, "waiting")
    save_checks.try_out(game)
    return game


def _story_hint(mode: Mode) -> Any:
    return mode.story_type | None if mode.story_type else Any
