"""pydantic's errors in an author's words.

Each fault is patched with a likely value, so that the checks that need a whole model can still run.
"""

import re
from collections.abc import Iterator
from copy import deepcopy
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from pydantic import ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from arena.loading.files import Table
from arena.loading.model import FORMAT, Model
from arena.loading.problems import Problem, Where
from arena.loading.spelling import advice, as_key, closest, quoted

Spec = TypeVar("Spec", bound=Model)

MOST_PASSES = 5
MOST_FAULTS = 200
STAND_IN = "?"
WANTED = {
    "string_type": "text in quotes",
    "int_type": "a whole number, without quotes",
    "bool_type": "true or false, without quotes",
    "tuple_type": "a list in [square brackets]",
}


def salvage(model: type[Spec], table: Table) -> tuple[Spec | None, list[Problem]]:
    """Every fault of shape, and the model as it would be without them, where that can be guessed."""
    problems: dict[Where, Problem] = {}
    for _ in range(MOST_PASSES):
        try:
            return model.from_table(table), list(problems.values())
        except ValidationError as failure:
            errors = failure.errors(include_url=False)
        table = deepcopy(table)
        renamed: set[Where] = set()
        for error in sorted(errors[:MOST_FAULTS], key=lambda error: error["type"] != "extra_forbidden"):
            where = tuple(part for part in error["loc"] if part != "[key]")
            if where in renamed:
                continue
            if not any(where[:length] in problems for length in range(len(where) + 1)):
                problems[where] = Problem(where, _explain(model, where, error))
            renamed.update(_patch(model, table, where, error))
        if len(errors) > MOST_FAULTS or any(error["type"] == "too_long" for error in errors):
            break
    return None, list(problems.values())


def _explain(model: type[Model], where: Where, error: ErrorDetails) -> str:
    key = next((part for part in reversed(where) if isinstance(part, str)), "the file")
    kind, value, limits = error["type"], error["input"], error.get("ctx", {})
    subject = key if isinstance(value, dict | list) else f"{key} = {_shown(value)}"
    if kind == "extra_forbidden":
        return f"{quoted(key)} is not a key here. {_key_advice(model, where)}"
    if kind == "missing":
        return f"{key} is missing. {_example(key, _type_at(model, where))}"
    if kind in ("enum", "literal_error"):
        choices = re.findall(r"'(.*?)'", limits["expected"])
        if error["loc"][-1] == "[key]":
            return f"{quoted(key)} is not a key here. {advice(key, choices)}"
        return f"{subject}: not one of the choices. {advice(str(value), choices)}"
    if kind == "too_long":
        return f"{key} has more than {limits['max_length']} entries, which is the limit."
    if kind in ("greater_than_equal", "less_than_equal"):
        bound = f"least is {limits['ge']:,}" if "ge" in limits else f"most is {limits['le']:,}"
        return f"{subject}: out of range. The {bound}."
    if kind == "tuple_type" and isinstance(value, dict):
        return f"{key} is a list. Head each entry with double brackets, [[{key}]], or put [ ] around it."
    if kind in ("dict_type", "model_type"):
        return f"{subject}: this should be {_table(_type_at(model, where))}."
    if kind in WANTED:
        return f"{subject}: this should be {WANTED[kind]}."
    return f"{subject}: {limits.get('error', error['msg'])}"


def _table(kind: Any) -> str:
    """With the keys that it cannot do without."""
    needed = [
        f'{name} = ["..."]' if get_origin(_bare(key.annotation)) is tuple else f'{name} = "..."'
        for name, key in _fields(kind).items()
        if key.is_required()
    ]
    table = f"a table, such as {{ {', '.join(needed) or 'key = value'} }}"
    return f"text in quotes, or {table}" if getattr(kind, "shorthand", None) else table


def _shown(value: object) -> str:
    if isinstance(value, str):
        return quoted(value)
    return "a huge number" if isinstance(value, int) and abs(value) > 10**20 else str(value).lower()


def _key_advice(model: type[Model], where: Where) -> str:
    key, here = str(where[-1]), _fields(_type_at(model, where[:-1]))
    if len(where) > 1 and key in model.model_fields and not closest(key, here):
        return "It belongs at the top of the file, above the first [heading]."
    return advice(key, here)


def _example(key: str, kind: Any) -> str:
    if key == "format":
        return f"Put format = {FORMAT} on the first line."
    if choices := _choices(kind):
        return f"Add it, as one of: {', '.join(choices)}."
    if get_origin(kind) is tuple:
        listed = _fields(_bare(get_args(kind)[0]))
        return f"Add a [[{key}]] entry." if listed else f'Add {key} = ["..."].'
    return f'Add {key} = "...".' if kind is str else "Add it."


def _patch(model: type[Model], table: Table, where: Where, error: ErrorDetails) -> Iterator[Where]:
    """Mend one fault in place. Yields the place that a misspelt key has moved to."""
    holder: Any = table
    for depth, part in enumerate(where):
        key = _key_in(holder, part)
        inner = holder.get(key) if isinstance(holder, dict) else holder[key]
        if depth == len(where) - 1 or not isinstance(inner, dict | list):
            break
        holder = inner
    fields, kind = _fields(_type_at(model, where[:depth])), _type_at(model, where[: depth + 1])
    if error["type"] == "extra_forbidden":
        holder.pop(key, None)
        if (meant := closest(str(part), fields)) and _key_in(holder, meant) not in holder:
            holder[meant] = inner
            yield (*where[:-1], meant)
    elif isinstance(inner, str) and "[key]" not in error["loc"] and (meant := closest(inner, _choices(kind))):
        holder[key] = meant
    elif isinstance(inner, dict) and error["type"] == "tuple_type":
        holder[key] = [inner]
    elif isinstance(holder, list) or (part in fields and fields[str(part)].is_required()):
        holder[key] = _stand_in(kind)
    else:
        holder.pop(key, None)


def _key_in(holder: Any, part: str | int) -> Any:
    if isinstance(part, int) or part in holder:
        return part
    return next((key for key in holder if as_key(key) == as_key(part)), part)


def _stand_in(kind: Any) -> Any:
    if choices := _choices(kind):
        return choices[0]
    if _fields(kind) or get_origin(kind) is dict:
        return {}
    return [] if get_origin(kind) is tuple else {int: 1, bool: False}.get(kind, STAND_IN)


def _bare(kind: Any) -> Any:
    """A type without its constraints, and without `| None`."""
    while get_origin(kind) in (Annotated, Union, UnionType):
        kind = next(option for option in get_args(kind) if option is not NoneType)
    return kind


def _fields(kind: Any) -> dict[str, FieldInfo]:
    return kind.model_fields if isinstance(kind, type) and issubclass(kind, Model) else {}


def _type_at(kind: Any, where: Where) -> Any:
    for part in where:
        if part in _fields(kind):
            kind = _bare(kind.model_fields[str(part)].annotation)
        elif get_origin(kind) in (tuple, dict):
            kind = _bare(get_args(kind)[get_origin(kind) is dict])
        else:
            return None
    return kind


def _choices(kind: Any) -> list[str]:
    if isinstance(kind, type) and issubclass(kind, Enum):
        return [str(member.value) for member in kind]
    return [str(choice) for choice in get_args(kind)] if get_origin(kind) is Literal else []
