"""What every content model is made of: a forgiving table, and the kinds of value in it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from arena.loading.problems import Problem
from arena.loading.spelling import as_id, as_key, as_word, tidy

FORMAT = 1
LONGEST_NAME = 200


def _short(text: str) -> str:
    if not text:
        raise ValueError("it is empty. Write something between the quotes.")
    if len(text) > LONGEST_NAME:
        raise ValueError(f"it is longer than {LONGEST_NAME} letters, the limit for a name or an id.")
    return text


def _choice(value: object) -> object:
    return as_id(value) if isinstance(value, str) else value


def between(least: int, most: int) -> Any:
    """For `Annotated[int, between(1, 6)]`: a whole number, never `true` or "3"."""
    return Field(strict=True, ge=least, le=most)


ANY_CASE = BeforeValidator(_choice)  # for `Annotated[an enum or a Literal, ANY_CASE]`

Name = Annotated[str, AfterValidator(lambda text: _short(tidy(text)))]
Word = Annotated[str, AfterValidator(lambda text: _short(as_word(text)))]
Id = Annotated[str, AfterValidator(lambda text: _short(as_id(text)))]
Format = Annotated[int, between(FORMAT, FORMAT)]


class Model(BaseModel):
    """A table of a content file. Its keys may be in any letter case, with - or _ between words."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    shorthand: ClassVar[str | None] = None  # the key that plain text in place of the table stands for

    @model_validator(mode="before")
    @classmethod
    def _as_typed(cls, value: Any) -> Any:
        if isinstance(value, str) and cls.shorthand:
            return {cls.shorthand: value}
        return {as_key(key): entry for key, entry in value.items()} if isinstance(value, dict) else value

    def problems(self) -> Iterable[Problem]:
        """What the types cannot say. `parsing` asks every table of a file, however deep it lies."""
        return ()

    def slow_problems(self) -> Iterable[Problem]:
        """The same for checks that would slow the start of a game. Shipped files skip them in play."""
        return ()
