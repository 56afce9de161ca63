"""Plain typed data as JSON values and back, led by type hints alone.

The data never chooses code. Where a hint leaves the class open, "$" picks among its loaded subclasses.
A field at its default is left out, so a later version may add any field that has one.
"""

from __future__ import annotations

import dataclasses
from collections import abc
from collections.abc import Iterator, Mapping
from enum import Enum
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from arena.engine.state.events import Event
from arena.engine.state.tasks import Task
from arena.loading.problems import Problem
from arena.storage.shapes import (
    SCALARS,
    Collection,
    Fields,
    Memory,
    Misfit,
    Scalar,
    Shape,
    Table,
    Word,
    expect,
    within,
)

TAG = "$"
REQUIRED = object()
LATE_NAMES = {"Event": Event, "Task": Task}  # `fight.py` can name these, but not import them
COLLECTIONS = {tuple: tuple, list: list, set: set, frozenset: frozenset, abc.Sequence: tuple}


class Codec(Memory):
    def encode(self, hint: Any, value: object) -> Any:
        return _shape(hint).encode(value, self)

    def decode(self, hint: Any, data: object, name: str) -> Any:
        return within(name, _shape(hint), data, self)


class _Record(Shape):
    """A dataclass or a named tuple, of exactly this class."""

    def __init__(self, kind: Any) -> None:
        self.kind = kind
        self.mutable = not (issubclass(kind, tuple) or kind.__dataclass_params__.frozen)

    @cached_property
    def fields(self) -> dict[str, tuple[Shape, object]]:
        """Found late, since a record may hold one of its own kind."""
        names = LATE_NAMES if self.kind.__module__ == "arena.engine.state.fight" else None
        hints = get_type_hints(self.kind, localns=names)
        return {name: (_shape(hints[name]), default) for name, default in _defaults(self.kind)}

    @cached_property
    def terse(self) -> bool:
        """A short tuple of scalars, such as a line or a modifier, is written as a list."""
        simple = (isinstance(shape, Scalar | Word) for shape, _ in self.fields.values())
        return issubclass(self.kind, tuple) and len(self.fields) <= 3 and all(simple)

    def encode(self, value: Any, memory: Memory) -> Any:
        if self.terse:
            return list(value)
        return self._encode(value, memory) if self.mutable else memory.once(self._encode, value)

    def _encode(self, value: Any, memory: Memory) -> Fields:
        data = Fields()
        for name, (shape, default) in self.fields.items():
            part = getattr(value, name)
            if part is not default and (default is REQUIRED or part != default):
                data[name] = shape.encode(part, memory)
        return data

    def decode(self, data: Any, memory: Memory) -> Any:
        return memory.once(self._decode, data)

    def _decode(self, data: Any, memory: Memory) -> Any:
        if isinstance(data, list) and issubclass(self.kind, tuple) and len(data) <= len(self.fields):
            data = dict(zip(self.fields, data, strict=False))
        expect(data, dict, "a table")
        if strange := data.keys() - self.fields.keys() - {TAG}:
            raise Misfit(f"has the unknown key {min(strange)[:40]!r}")
        parts = {}
        for name, (shape, default) in self.fields.items():
            if name in data:
                parts[name] = within(name, shape, data[name], memory)
            elif default is REQUIRED:
                raise Misfit(f"lacks its {name!r}")
        record = self.kind(**parts)
        memory.inspect(record)
        return record


def _defaults(kind: Any) -> Iterator[tuple[str, object]]:
    if not dataclasses.is_dataclass(kind):
        yield from ((name, kind._field_defaults.get(name, REQUIRED)) for name in kind._fields)
        return
    for field in dataclasses.fields(kind):
        default = field.default if field.default_factory is dataclasses.MISSING else field.default_factory()
        if field.init:
            yield field.name, REQUIRED if default is dataclasses.MISSING else default


class _Spec(Shape):
    """A model of a content file, which checks itself."""

    def __init__(self, kind: Any) -> None:
        self.kind = kind

    def encode(self, value: Any, memory: Memory) -> Any:
        return value.as_table()

    def decode(self, data: Any, memory: Memory) -> Any:
        from arena.loading.parsing import restore  # a lone fight is resumed without it

        expect(data, dict, "a table")
        found = restore(self.kind, {key: part for key, part in data.items() if key != TAG})
        if isinstance(found, Problem):
            raise Misfit(f"is wrong at {'.'.join(map(str, found.where))}: {found.text.rstrip('.')}")
        return found


class _Family(Shape):
    """A class of records, with its subclasses."""

    def __init__(self, base: type) -> None:
        self.base, self.members = base, {tag(base): base}

    def holds(self, value: object) -> bool:
        return isinstance(value, self.base)

    def encode(self, value: object, memory: Memory) -> Any:
        kind: Any = type(value)
        data = _exactly(kind).encode(value, memory)
        return data if kind is self.base else Fields({TAG: tag(kind), **data})

    def decode(self, data: Any, memory: Memory) -> Any:
        if not isinstance(data, dict) or TAG not in data:
            return _exactly(self.base).decode(data, memory)
        if not (kind := self.named(data[TAG])):
            raise Misfit(f"is a {str(data[TAG])[:40]!r}, which is no kind of {self.base.__name__}")
        return _exactly(kind).decode(data, memory)

    def named(self, name: object) -> type | None:
        if isinstance(name, str) and name not in self.members:
            self.members = {tag(kind): kind for kind in family(self.base)}
        return self.members.get(name) if isinstance(name, str) else None


class _Either(Shape):
    def __init__(self, hints: tuple[Any, ...]) -> None:
        self.optional = NoneType in hints
        shapes = (_shape(hint) for hint in hints if hint is not NoneType)
        self.shapes = sorted(shapes, key=lambda shape: not isinstance(shape, Word | _Family))

    def encode(self, value: object, memory: Memory) -> Any:
        if value is None or len(self.shapes) == 1:
            return None if value is None else self.shapes[0].encode(value, memory)
        shape = next((shape for shape in self.shapes if shape.holds(value)), self.shapes[-1])
        data = shape.encode(value, memory)
        tagged = isinstance(shape, _Family) and isinstance(data, dict)
        return Fields({TAG: tag(type(value)), **data}) if tagged else data

    def decode(self, data: Any, memory: Memory) -> Any:
        if data is None and self.optional:
            return None
        shapes = self.shapes
        if isinstance(data, dict) and len(shapes) > 1:
            named = [s for s in shapes if isinstance(s, _Family) and s.named(data.get(TAG))]
            shapes = [*named] or [s for s in shapes if isinstance(s, _Family) == (TAG in data)] or shapes
        for shape in shapes[:-1]:
            try:
                return shape.decode(data, memory)
            except Misfit:
                continue
        return shapes[-1].decode(data, memory)


def family(base: type[object]) -> Iterator[type]:
    yield base
    for kind in base.__subclasses__():
        yield from family(kind)


def tag(kind: Any) -> str:
    """Its name in a save. A ruleset's classes carry its folder's name, so two rulesets may share one."""
    folder = kind.__module__.partition(".rulesets.")[2].partition(".")[0]
    return f"{folder}.{kind.__name__}" if folder else kind.__name__


@cache
def _exactly(kind: Any) -> Shape:
    return _Spec(kind) if hasattr(kind, "from_table") else _Record(kind)


@cache
def _shape(hint: Any) -> Shape:
    origin, parts = get_origin(hint), get_args(hint)
    if hint in (Any, object):
        return Shape()
    if hint in SCALARS:
        return Scalar(hint)
    if origin in (Union, UnionType):
        return _Either(parts)
    if origin is Literal:
        return Word(parts)
    if origin in COLLECTIONS:
        return Collection(COLLECTIONS[origin], [_shape(part) for part in parts if part is not ...])
    if origin in (dict, Mapping):
        return Table(_shape(parts[0]), _shape(parts[1]), numbered=parts[0] is int)
    if isinstance(hint, type) and issubclass(hint, Enum):
        return Word(hint)
    if dataclasses.is_dataclass(hint) or hasattr(hint, "_fields") or hasattr(hint, "from_table"):
        return _Family(hint)
    raise TypeError(f"{hint!r} is not plain data, and cannot be saved")
