"""The base of every content model, and the kinds of value that their keys share."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from arena.engine.dice.rolls import MOST_DICE
from arena.engine.state.goals import MOST_ROUNDS
from arena.engine.state.steps import Act
from arena.loading.files import Table
from arena.loading.problems import Problem
from arena.loading.spelling import as_id, as_key, as_word, tidy

FORMAT = 1
LONGEST_NAME = 200
MOST_THINGS = 200  # in a list that has no limit of its own


class Model(BaseModel):
    """A table of a content file. Its keys may be in any letter case, with - or _ between words.

    Declare a number with `between` and a flag as `StrictBool`, so that "3" and "no" are refused.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    shorthand: ClassVar[str | None] = None  # the key that plain text in place of the table stands for

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, value: Any) -> Any:
        return cls.tidied(value)

    @classmethod
    def tidied(cls, value: Any) -> Any:
        """A table as it was typed, made ready for validation."""
        if isinstance(value, str) and cls.shorthand:
            return {cls.shorthand: value}
        return {as_key(key): entry for key, entry in value.items()} if isinstance(value, dict) else value

    @classmethod
    def from_table(cls, table: object) -> Self:
        """Raises pydantic's `ValidationError`, a `ValueError` that lists every fault."""
        return cls.model_validate(table)

    def as_table(self) -> Table:
        """The keys that were written, as JSON can hold them and `from_table` reads them back."""
        return self.model_dump(mode="json", exclude_unset=True)

    def given(self) -> Table:
        """The keys that were written, with their values."""
        return {key: value for key, value in self if key in self.model_fields_set and value is not None}

    @classmethod
    def like(cls, other: "Model", **changes: Any) -> Self:
        """One with those of the other's keys that this kind has too. The changes are not validated."""
        return cls.model_construct(**other.given() | changes)

    def replace(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)

    def problems(self) -> Iterable[Problem]:
        """What the types cannot say. `parsing` asks every table of a file, however deep it lies."""
        return ()

    def slow_problems(self) -> Iterable[Problem]:
        """The same for checks that would slow the start of a game. Shipped files skip them in play."""
        return ()


def between(least: int, most: int) -> Any:
    return Field(strict=True, ge=least, le=most)


def at_most(entries: int) -> Any:
    return Field(max_length=entries)


def _short(text: str) -> str:
    if not text:
        raise ValueError("it is empty. Write something between the quotes.")
    if len(text) > LONGEST_NAME:
        raise ValueError(f"it is longer than {LONGEST_NAME} letters, the limit for a name or an id.")
    return text


FEW = at_most(MOST_THINGS)
ANY_CASE = BeforeValidator(lambda value: as_id(value) if isinstance(value, str) else value)  # for a choice
ONE_OR_MORE = BeforeValidator(lambda value: [value] if isinstance(value, str | dict) else value)

Name = Annotated[str, AfterValidator(lambda text: _short(tidy(text)))]
Word = Annotated[str, AfterValidator(lambda text: _short(as_word(text)))]
Id = Annotated[str, AfterValidator(lambda text: _short(as_id(text)))]
Names = Annotated[tuple[Name, ...], FEW]
Words = Annotated[tuple[Word, ...], FEW]
Ids = Annotated[tuple[Id, ...], FEW]
Format = Annotated[int, between(FORMAT, FORMAT)]
Rank = Annotated[int, between(-MOST_DICE, MOST_DICE)]
Small = Annotated[int, between(-10, 10)]
Rounds = Annotated[int, between(1, MOST_ROUNDS)]
SomeAct = Annotated[Act, ANY_CASE]
