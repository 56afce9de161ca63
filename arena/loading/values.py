"""The kinds of value in a content file, as type hints, and the pydantic-core schema of each."""

from collections.abc import Callable
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, cast, get_args, get_origin

from pydantic_core import CoreSchema, core_schema

from arena.loading.spelling import as_id, as_word, tidy

FORMAT = 1
LONGEST_NAME = 200
MOST_THINGS = 200  # in a list that has no limit of its own

Refinement = Callable[[CoreSchema], CoreSchema]  # what may follow the type in `Annotated`

SCALARS: dict[object, CoreSchema] = {
    str: core_schema.str_schema(),
    int: core_schema.int_schema(strict=True),  # never `true` or "3"
    bool: core_schema.bool_schema(strict=True),
    Any: core_schema.any_schema(),
}


def schema(kind: Any) -> CoreSchema:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        refined = schema(parts[0])
        for refine in parts[1:]:
            refined = refine(refined)
        return refined
    if origin in (Union, UnionType):
        (other,) = (part for part in parts if part is not NoneType)
        return core_schema.nullable_schema(schema(other))
    if origin is Literal:
        return core_schema.literal_schema(list(parts))
    if origin is tuple:
        return core_schema.tuple_schema([schema(parts[0])], variadic_item_index=0)
    if origin is dict:
        return core_schema.dict_schema(schema(parts[0]), schema(parts[1]))
    if issubclass(kind, Enum):
        return core_schema.enum_schema(kind, list(kind), sub_type="str")
    return SCALARS[kind] if kind in SCALARS else kind.schema()


def before(convert: Callable[[Any], Any]) -> Refinement:
    """It is given the value as it was typed."""
    return lambda inner: core_schema.no_info_before_validator_function(convert, inner)


def after(convert: Callable[[Any], Any]) -> Refinement:
    """It is given a sound value, and may refuse it with a `ValueError`."""
    return lambda inner: core_schema.no_info_after_validator_function(convert, inner)


def between(least: int, most: int) -> Refinement:
    return lambda number: cast(CoreSchema, {**number, "ge": least, "le": most})


def at_most(entries: int) -> Refinement:
    return lambda listing: cast(CoreSchema, {**listing, "max_length": entries})


def _short(text: str) -> str:
    if not text:
        raise ValueError("it is empty. Write something between the quotes.")
    if len(text) > LONGEST_NAME:
        raise ValueError(f"it is longer than {LONGEST_NAME} letters, the limit for a name or an id.")
    return text


FEW = at_most(MOST_THINGS)
ANY_CASE = before(lambda value: as_id(value) if isinstance(value, str) else value)  # for an enum or a Literal
ONE_OR_MORE = before(lambda value: [value] if isinstance(value, str | dict) else value)

Name = Annotated[str, after(lambda text: _short(tidy(text)))]
Word = Annotated[str, after(lambda text: _short(as_word(text)))]
Id = Annotated[str, after(lambda text: _short(as_id(text)))]
Names = Annotated[tuple[Name, ...], FEW]
Words = Annotated[tuple[Word, ...], FEW]
Ids = Annotated[tuple[Id, ...], FEW]
Format = Annotated[int, between(FORMAT, FORMAT)]
