"""What every content model is made of: a table whose keys are the annotated attributes of its class."""

from collections.abc import Iterable
from functools import cache
from types import MappingProxyType
from typing import Any, ClassVar, NamedTuple, Self, dataclass_transform, get_origin, get_type_hints

from pydantic_core import CoreSchema, SchemaValidator, core_schema

from arena.loading import values
from arena.loading.files import Table
from arena.loading.problems import Problem
from arena.loading.spelling import as_key

EMPTY: Any = MappingProxyType({})  # the default of a key that holds a table


class Key(NamedTuple):
    kind: Any
    required: bool


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Model:
    """A table of a content file. Its keys may be in any letter case, with - or _ between words.

    An instance holds only the keys that were given, and its class has the defaults. pydantic-core does the
    validating: pydantic's own `BaseModel` would add a third to the start of a game.
    """

    shorthand: ClassVar[str | None] = None  # the key that plain text in place of the table stands for

    @classmethod
    @cache
    def fields(cls) -> dict[str, Key]:
        """A subclass that declares a key again without a default makes it required."""
        required = {
            key: key not in vars(base) for base in cls.__mro__[-2::-1] for key in base.__annotations__
        }
        hints = get_type_hints(cls, include_extras=True).items()
        return {
            key: Key(kind, required[key]) for key, kind in hints if ClassVar not in (kind, get_origin(kind))
        }

    @classmethod
    @cache
    def schema(cls) -> CoreSchema:
        keys = {
            name: core_schema.typed_dict_field(values.schema(key.kind), required=key.required)
            for name, key in cls.fields().items()
        }
        table = values.before(cls.tidied)(core_schema.typed_dict_schema(keys, extra_behavior="forbid"))
        return values.after(lambda given: cls(**given))(table)

    @classmethod
    @cache
    def _validator(cls) -> SchemaValidator:
        return SchemaValidator(cls.schema())

    def __init__(self, **given: Any) -> None:
        """For values that are known to be sound. Any others go through `from_table`."""
        vars(self).update(given)

    @classmethod
    def from_table(cls, table: object) -> Self:
        """Raises pydantic-core's `ValidationError`, a `ValueError` that lists every fault."""
        spec: Self = cls._validator().validate_python(table)
        return spec

    @classmethod
    def like(cls, other: "Model", **changes: Any) -> Self:
        """One with those of the other's keys that this kind has too."""
        return cls(**{key: value for key, value in vars(other).items() if key in cls.fields()} | changes)

    def replace(self, **changes: Any) -> Self:
        return self.like(self, **changes)

    def given(self) -> Table:
        """The keys that were written, with their values."""
        return {key: value for key, value in vars(self).items() if value is not None}

    def as_table(self) -> Table:
        """What was written, as JSON can hold it and `from_table` reads it back."""
        return {key: _plain(value) for key, value in vars(self).items()}

    @classmethod
    def tidied(cls, value: Any) -> Any:
        """A table as it was typed, made ready for validation."""
        if isinstance(value, str) and cls.shorthand:
            return {cls.shorthand: value}
        return {as_key(key): entry for key, entry in value.items()} if isinstance(value, dict) else value

    def problems(self) -> Iterable[Problem]:
        """What the types cannot say. `parsing` asks every table of a file, however deep it lies."""
        return ()

    def slow_problems(self) -> Iterable[Problem]:
        """The same for checks that would slow the start of a game. Shipped files skip them in play."""
        return ()

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and all(
            getattr(self, key) == getattr(other, key) for key in self.fields()
        )

    def __setattr__(self, key: str, value: object) -> None:
        raise AttributeError(f"A {type(self).__name__} does not change. Use `replace`.")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{key}={value!r}' for key, value in vars(self).items())})"


def _plain(value: object) -> object:
    match value:
        case Model():
            return value.as_table()
        case dict():
            return {key: _plain(entry) for key, entry in value.items()}
        case tuple():
            return list(map(_plain, value))
        case str():
            return str(value)  # of an enum, its word
    return value
