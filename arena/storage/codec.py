"""Plain typed data as JSON values and back, led by type hints alone.

The data never chooses code: "$" holds a wire name, which picks among the loaded subclasses of a field's type.
A field at its default is left out. What two values share is converted once, and stays shared.
"""

from __future__ import annotations

import dataclasses
from collections import abc
from collections.abc import Callable, Iterator
from enum import Enum
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from arena.engine.state.events import Event
from arena.engine.state.naming import Named
from arena.engine.state.tasks import Task
from arena.loading.problems import Problem

TAG = "$"
REQUIRED = dataclasses.MISSING
LATE_NAMES = {"Event": Event, "Task": Task}  # `fight.py` can name these, but not import them
SCALARS = {str: "text", int: "a whole number", bool: "true or false", float: "a number", NoneType: "null"}
COLLECTIONS = {tuple: tuple, list: list, set: set, frozenset: frozenset, abc.Sequence: tuple}


class DecodeError(ValueError):
    """The data is not what the hints describe. Its text says where."""

    where: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{'.'.join(self.where)[-120:] or 'it'} {self.args[0]}"


class Fields(dict[str, Any]):
    """An encoded record. Unlike a table's, the order of its keys means nothing."""


class Codec:
    def __init__(self, check: Callable[[Any], None] = lambda record: None) -> None:
        self.check = check  # sees each decoded record, and may raise DecodeError
        self._recent: dict[tuple[int, object], tuple[object, Any]] = {}
        self._older = self._recent

    def encode(self, hint: Any, value: object) -> Any:
        return _shape(hint).encode(value, self)

    def decode(self, hint: Any, data: object, name: str) -> Any:
        return _within(name, _shape(hint), data, self)

    def forget_unused(self) -> None:
        """Let go of the values that have not been converted since the last call."""
        self._older, self._recent = self._recent, {}

    def once(self, convert: Callable[[Any, Codec], Any], source: object) -> Any:
        key = id(source), convert  # the note keeps the source alive, and so its id taken
        note = self._recent.get(key) or self._older.get(key) or (source, convert(source, self))
        self._recent[key] = note
        return note[1]


def wire_name(kind: type) -> str | None:
    """The name that this very class states for itself. It is never inherited."""
    return vars(kind).get("name" if issubclass(kind, Named) else "wire_name")


def family(base: type[object]) -> Iterator[type]:
    yield base
    for kind in base.__subclasses__():
        yield from family(kind)


@cache
def saved_fields(kind: Any) -> dict[str, tuple[Any, object]]:
    """The hint and the default of each field of a dataclass or a named tuple."""
    hints = get_type_hints(
        kind, localns=LATE_NAMES if kind.__module__ == "arena.engine.state.fight" else None
    )
    if not dataclasses.is_dataclass(kind):
        return {name: (hints[name], kind._field_defaults.get(name, REQUIRED)) for name in kind._fields}
    return {
        f.name: (hints[f.name], f.default if f.default_factory is REQUIRED else f.default_factory())
        for f in dataclasses.fields(kind)
        if f.init
    }


class _Shape:
    """How the values of one hint are written. This one is for `Any`: whatever JSON can hold."""

    kind: Any = object
    expected = "anything"

    def holds(self, value: object) -> bool:
        return isinstance(value, self.kind)

    def fits(self, data: object) -> bool:
        return True

    def encode(self, value: Any, codec: Codec) -> Any:
        return value

    def decode(self, data: Any, codec: Codec) -> Any:
        return data


def _within(key: object, shape: _Shape, data: object, codec: Codec) -> Any:
    try:
        if not shape.fits(data):
            raise DecodeError(f"should be {shape.expected}")
        return shape.decode(data, codec)
    except DecodeError as error:
        error.where = (str(key), *error.where)
        raise


class _Scalar(_Shape):
    def __init__(self, kind: type) -> None:
        self.kind, self.expected = kind, SCALARS[kind]

    def fits(self, data: object) -> bool:
        return type(data) is self.kind or (self.kind is float and type(data) is int)

    def encode(self, value: Any, codec: Codec) -> Any:
        return self.kind(value) if self.kind in (int, bool) else value


class _OneOf(_Shape):
    """An enum or a Literal."""

    def __init__(self, choices: abc.Iterable[Any]) -> None:
        self.choices = {getattr(choice, "value", choice): choice for choice in choices}
        self.expected = f"one of: {', '.join(map(str, list(self.choices)[:8]))}"

    def holds(self, value: object) -> bool:
        return value in self.choices.values()

    def fits(self, data: object) -> bool:
        return not isinstance(data, list | dict) and data in self.choices

    def encode(self, value: Any, codec: Codec) -> Any:
        return getattr(value, "value", value)

    def decode(self, data: Any, codec: Codec) -> Any:
        return self.choices[data]


class _Collection(_Shape):
    expected = "a list"

    def __init__(self, kind: type, parts: list[_Shape]) -> None:
        self.kind, self.parts = kind, parts
        self.plain = {parts[0].kind} if len(parts) == 1 and isinstance(parts[0], _Scalar) else set()

    def _paired(self, items: Any) -> Iterator[tuple[_Shape, Any]]:
        if len(self.parts) not in (1, len(items)):
            raise DecodeError(f"should have {len(self.parts)} parts")
        return zip(self.parts * len(items), items, strict=False)

    def fits(self, data: object) -> bool:
        return isinstance(data, list)

    def encode(self, value: Any, codec: Codec) -> Any:
        items = sorted(value, key=repr) if isinstance(value, abc.Set) else value
        if self.plain.issuperset(map(type, items)):  # the usual case, many times quicker
            return list(items)
        return [shape.encode(item, codec) for shape, item in self._paired(items)]

    def decode(self, data: Any, codec: Codec) -> Any:
        if self.plain and self.plain.issuperset(map(type, data)):
            return self.kind(data)
        return self.kind([_within(at, *pair, codec) for at, pair in enumerate(self._paired(data))])


class _Table(_Shape):
    kind, expected = abc.Mapping, "a table"

    def __init__(self, key: _Shape, value: _Shape) -> None:
        self.key, self.value = key, value

    def fits(self, data: object) -> bool:
        return isinstance(data, dict)

    def encode(self, value: Any, codec: Codec) -> Any:
        return {str(self.key.encode(k, codec)): self.value.encode(v, codec) for k, v in value.items()}

    def decode(self, data: Any, codec: Codec) -> Any:
        return {self._key(k, codec): _within(k, self.value, v, codec) for k, v in data.items()}

    def _key(self, key: str, codec: Codec) -> Any:
        number = self.key.kind is int and key.removeprefix("-").isdecimal() and len(key) < 20
        return _within(key, self.key, int(key) if number else key, codec)


class _Record(_Shape):
    """A dataclass, a named tuple or the model of a content file, or a subclass that has a wire name."""

    expected = "a table"

    def __init__(self, kind: Any) -> None:
        self.kind, self.name = kind, wire_name(kind)
        self.is_tuple, self.is_content = issubclass(kind, tuple), hasattr(kind, "as_table")
        self.frozen = self.is_tuple or self.is_content or kind.__dataclass_params__.frozen
        self._members: dict[str | None, type] = {}

    @cached_property
    def fields(self) -> dict[str, tuple[_Shape, object]]:
        """Found late, since a record may hold one of its own kind."""
        return {name: (_shape(hint), default) for name, (hint, default) in saved_fields(self.kind).items()}

    @cached_property
    def required(self) -> set[str]:
        return {name for name, (_, default) in self.fields.items() if default is REQUIRED}

    @cached_property
    def as_list(self) -> bool:
        """A short tuple of scalars, such as a line or a modifier, is written as a list."""
        simple = self.is_tuple and all(isinstance(s, _Scalar | _OneOf) for s, _ in self.fields.values())
        return simple and len(self.fields) <= 3

    def member(self, name: object) -> type | None:
        if isinstance(name, str) and name not in self._members:
            self._members = {wire_name(kind): kind for kind in family(self.kind)}
        return self._members.get(name) if isinstance(name, str) else None

    def fits(self, data: object) -> bool:
        return isinstance(data, dict) or (self.is_tuple and isinstance(data, list))

    def encode(self, value: Any, codec: Codec) -> Any:
        if self.as_list:
            return list(value)
        kind: Any = type(value)
        exact = _shape(kind)
        if not isinstance(exact, _Record) or not (exact is self or exact.name):
            raise TypeError(f"{kind} must state a `wire_name` to be saved as a {self.kind}")
        return codec.once(exact._encode, value) if exact.frozen else exact._encode(value, codec)

    def _encode(self, value: Any, codec: Codec) -> Fields:
        data = Fields({TAG: self.name} if self.name else ())
        if self.is_content:
            return Fields(data | value.as_table())
        for name, (shape, default) in self.fields.items():
            part = getattr(value, name)
            if part is not default and (default is REQUIRED or part != default):
                data[name] = shape.encode(part, codec)
        return data

    def decode(self, data: Any, codec: Codec) -> Any:
        kind = self.member(data[TAG]) if isinstance(data, dict) and TAG in data else self.kind
        if kind is None:
            raise DecodeError(f"is a {str(data[TAG])[:40]!r}, which does not belong there")
        exact: Any = _shape(kind)
        return codec.once(exact._decode_content if exact.is_content else exact._decode, data)

    def _decode(self, data: Any, codec: Codec) -> Any:
        if isinstance(data, list):
            data = dict(zip([*self.fields, "(one part too many)"], data, strict=False))
        parts = {}
        for name, part in data.items():
            if field := self.fields.get(name):
                parts[name] = _within(name, field[0], part, codec)
            elif name != TAG:
                raise DecodeError(f"has the unknown key {name[:40]!r}")
        if not parts.keys() >= self.required:
            raise DecodeError(f"lacks its {min(self.required - parts.keys())!r}")
        record = self.kind(**parts)
        codec.check(record)
        return record

    def _decode_content(self, data: Any, codec: Codec) -> Any:
        from arena.loading.parsing import restore  # a lone fight is resumed without it

        found = restore(self.kind, {key: part for key, part in data.items() if key != TAG})
        if isinstance(found, Problem):
            raise DecodeError(f"is wrong at {'.'.join(map(str, found.where))}: {found.text.rstrip('.')}")
        return found


class _Union(_Shape):
    def __init__(self, shapes: list[_Shape]) -> None:
        self.shapes = sorted(shapes, key=lambda s: (s.kind is NoneType, not isinstance(s, _OneOf | _Record)))
        self.records = [shape for shape in shapes if isinstance(shape, _Record)]
        self.main = [shape for shape in self.shapes if shape.kind is not NoneType]
        self.expected = " or ".join(shape.expected for shape in self.shapes)

    def fits(self, data: object) -> bool:
        return any(shape.fits(data) for shape in self.shapes)

    def encode(self, value: object, codec: Codec) -> Any:
        if value is None or len(self.main) == 1:
            return None if value is None else self.main[0].encode(value, codec)
        shape = next((shape for shape in self.main if shape.holds(value)), self.main[-1])
        data = shape.encode(value, codec)
        if isinstance(data, Fields) and TAG not in data and sum(s.fits(data) for s in self.main) > 1:
            raise TypeError(f"{type(value)} must state a `wire_name` to be saved as one of a union")
        return data

    def decode(self, data: Any, codec: Codec) -> Any:
        if data is None or len(self.main) == 1:
            return None if data is None else self.main[0].decode(data, codec)
        fitting = [shape for shape in self.shapes if shape.fits(data)]
        if isinstance(data, dict) and TAG in data:
            fitting = [shape for shape in self.records if shape.member(data[TAG])] or fitting
        elif isinstance(data, dict):
            fitting.reverse()  # a plain table before a record
        return fitting[0].decode(data, codec)


@cache
def _shape(hint: Any) -> _Shape:
    origin, parts = get_origin(hint), get_args(hint)
    if hint in (Any, object):
        return _Shape()
    if hint in SCALARS:
        return _Scalar(hint)
    if origin is Literal or (isinstance(hint, type) and issubclass(hint, Enum)):
        return _OneOf(parts or hint)
    shapes = [_shape(part) for part in parts if part is not ...]
    if origin in (Union, UnionType):
        return _Union(shapes)
    if origin in COLLECTIONS:
        return _Collection(COLLECTIONS[origin], shapes)
    if origin in (dict, abc.Mapping):
        return _Table(*shapes)
    if dataclasses.is_dataclass(hint) or hasattr(hint, "_fields") or hasattr(hint, "as_table"):
        return _Record(hint)
    raise TypeError(f"{hint!r} is not plain data, and cannot be saved")
