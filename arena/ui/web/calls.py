"""What the page may ask. Each call is a model of its JSON, with a method that answers it."""

from __future__ import annotations

from http import HTTPStatus
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from ai.reader import LONGEST_LINE
from arena import rulesets
from arena.loading import rule_search
from arena.modes import starting
from arena.session import transcript
from arena.session.coach import progress
from arena.session.reply import Record
from arena.ui import pasting
from arena.ui.web import library, views
from arena.ui.web.limits import MOST_PASTED, Refused
from arena.ui.web.visitors import Visitor

Name = Annotated[str, Field(max_length=300)]


class Call(BaseModel):
    def answer(self, visitor: Visitor) -> Record:
        """It runs on a worker thread. Raises Refused or ContentError."""
        raise NotImplementedError


def _one_of(known: list[str] | tuple[str, ...], name: str | None, what: str) -> None:
    if name is not None and name not in known:
        raise Refused(HTTPStatus.NOT_FOUND, f"There is no such {what} here.")


class FrontPage(Call):
    def answer(self, visitor: Visitor) -> Record:
        return library.front_page(visitor.profile)


class Rules(Call):
    words: str = ""
    system: Name | None = None

    def answer(self, visitor: Visitor) -> Record:
        _one_of(list(rulesets.names()), self.system, "ruleset")
        if len(self.words) > rule_search.LONGEST_QUERY:
            raise Refused(HTTPStatus.BAD_REQUEST, f"Ask in at most {rule_search.LONGEST_QUERY} characters.")
        return library.rules(self.words, self.system)


class Start(Call):
    kind: Literal["fight", "lesson", "adventure", "campaign"]
    name: Name
    rules: Name | None = None
    hero: Name | None = None
    difficulty: Name = "normal"
    seed: Annotated[int, Field(ge=0, lt=10**15)] | None = None
    strict: bool = False
    own_dice: bool = False
    rank: int = 1

    def answer(self, visitor: Visitor) -> Record:
        _one_of(library.startable(self.kind), self.name, self.kind)
        _one_of(library.startable("hero"), self.hero, "hero")
        _one_of(list(rulesets.names()), self.rules, "ruleset")
        _one_of(starting.DIFFICULTIES, self.difficulty, "difficulty")
        visitor.count_lines()
        warnings: list[str] = []
        with visitor.lock:
            start = starting.Start(**self.model_dump())
            game = visitor.start(starting.new_game(start, visitor.profile, warnings.append))
            for warning in warnings:
                game.warn(warning)
            return game.whole()


class OnGame(Call):
    game: Name  # the name of its save, and never a path


class Open(OnGame):
    version: Name = ""  # the one that the page shows already

    def answer(self, visitor: Visitor) -> Record:
        with visitor.lock:
            if visitor.game and visitor.game.session.game.done and not self.version:
                visitor.put_away()  # one that was quit goes on from its save
            game = visitor.open(self.game)
            return {"same": True} if game.version == self.version else game.whole()


class Play(OnGame):
    text: str
    version: Name  # of the game at which it was typed
    key: Annotated[Name, Field(min_length=1)]  # new for each line, and the same if that is sent again

    def answer(self, visitor: Visitor) -> Record:
        if len(self.text) > LONGEST_LINE:
            limit = f"That line is too long: the limit is {LONGEST_LINE:,} characters."
            raise Refused(HTTPStatus(413), limit)
        if len(lines := pasting.lines(self.text)) > MOST_PASTED:
            raise Refused(HTTPStatus(413), f"Send at most {MOST_PASTED} lines at once.")
        visitor.count_lines(len(lines))
        with visitor.lock:
            visitor.check_storage()
            game = visitor.open(self.game)
            try:
                return game.play(lines, self.version, self.key)
            except Exception:
                visitor.game = None  # it may be half played, and its save is whole
                raise


class Preview(OnGame):
    text: str

    def answer(self, visitor: Visitor) -> Record:
        game = visitor.game  # which may be read while a line is being played
        if not (game and game.id == self.game):
            with visitor.lock:
                game = visitor.open(self.game)
        lines = [self.text] if len(self.text) > LONGEST_LINE else pasting.lines(self.text)
        return views.preview(game.session, lines[0] if lines else "") | {"rest": visitor.preview_rest}


class Aside(OnGame):
    panel: Name

    def answer(self, visitor: Visitor) -> Record:
        _one_of(list(views.ASIDES), self.panel, "panel")
        with visitor.lock:
            session = visitor.open(self.game).session
            shown: Record = {"blocks": views.aside(session, self.panel)}
        if self.panel == "progress":
            shown["course"] = library.course(
                session.context.seen.stage.system, progress.load(visitor.profile)
            )
        return shown


class Transcript(OnGame):
    def answer(self, visitor: Visitor) -> Record:
        with visitor.lock:
            return {"markdown": transcript.markdown(visitor.open(self.game).session.game)}


class Delete(OnGame):
    def answer(self, visitor: Visitor) -> Record:
        with visitor.lock:
            visitor.delete(self.game)
        return {}


CALLS: dict[str, type[Call]] = {
    "front": FrontPage,
    "rules": Rules,
    "start": Start,
    "open": Open,
    "play": Play,
    "preview": Preview,
    "aside": Aside,
    "transcript": Transcript,
    "delete": Delete,
}
