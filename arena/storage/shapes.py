"""How scalars, words, lists and tables are written as JSON values, and checked when they are read."""

from __future__ import annotations

from collections import abc
from collections.abc import Callable, Mapping
from types import NoneType
from typing import Any

SCALARS = {str: "text", int: "a whole number", bool: "true or false", float: "a number", NoneType: "null"}


class Misfit(ValueError):
    """The data is not what the hints describe."""

    def __init__(self, fault: str) -> None:
        super().__init__(fault)
        self.where: list[str] = []

    def __str__(self) -> str:
        return f"{'.'.join(self.where)[-120:] or 'it'} {self.args[0]}"


class Fields(dict[str, Any]):
    """An encoded record. Unlike a table's, the order of its keys means nothing."""


class Memory:
    """Remembers its work, so that what two values share is converted once and stays shared."""

    def __init__(self, inspect: Callable[[Any], None] = lambda record: None) -> None:
        self.inspect = inspect  # sees each decoded record, and may raise Misfit
        self._recent: dict[tuple[int, object], tuple[object, Any]] = {}
        self._older = self._recent

    def age(self) -> None:
        """Forget what has not been met since the last call."""
        self._older, self._recent = self._recent, {}

    def once(self, convert: Callable[[Any, Memory], Any], source: object) -> Any:
        key = id(source), convert  # the note keeps the source alive, and so its id taken
        note = self._recent.get(key) or self._older.get(key) or (source, convert(source, self))
        self._recent[key] = note
        return note[1]


class Shape:
    """How values of one hint are written. This one is for `Any`: whatever JSON can hold."""

    def holds(self, value: object) -> bool:
        return True

    def encode(self, value: Any, memory: Memory) -> Any:
        return value

    def decode(self, data: Any, memory: Memory) -> Any:
        return data


def within(key: object, shape: Shape, data: object, memory: Memory) -> Any:
    try:
        return shape.decode(data, memory)
    except Misfit as misfit:
        misfit.where.insert(0, str(key))
        raise


def expect(data: object, kind: type, name: str) -> None:
    if not isinstance(data, kind):
        raise Misfit(f"should be {name}")


class Scalar(Shape):
    def __init__(self, kind: type) -> None:
        self.kind, self.kinds = kind, (float, int) if kind is float else (kind,)

    def holds(self, value: object) -> bool:
        return isinstance(value, self.kinds)

    def encode(self, value: Any, memory: Memory) -> Any:
        return int(value) if self.kind is int else bool(value) if self.kind is bool else value

    def decode(self, data: Any, memory: Memory) -> Any:
        if type(data) not in self.kinds:
            raise Misfit(f"should be {SCALARS[self.kind]}")
        return data


class Word(Shape):
    """An enum or a Literal."""

    def __init__(self, choices: abc.Iterable[Any]) -> None:
        self.choices = {getattr(choice, "value", choice): choice for choice in choices}

    def holds(self, value: object) -> bool:
        return value in self.choices.values()

    def encode(self, value: Any, memory: Memory) -> Any:
        return getattr(value, "value", value)

    def decode(self, data: Any, memory: Memory) -> Any:
        if isinstance(data, list | dict) or data not in self.choices:
            raise Misfit(f"should be one of: {', '.join(map(str, list(self.choices)[:8]))}")
        return self.choices[data]


class Collection(Shape):
    def __init__(self, kind: type, parts: list[Shape]) -> None:
        self.kind, self.parts = kind, parts
        self.fixed = kind is tuple and len(self.parts) > 1
        self.plain = {parts[0].kind} if len(parts) == 1 and isinstance(parts[0], Scalar) else set()

    def holds(self, value: object) -> bool:
        return isinstance(value, self.kind)

    def _shapes(self, length: int) -> list[Shape]:
        if self.fixed and length != len(self.parts):
            raise Misfit(f"should have {len(self.parts)} parts")
        return self.parts if self.fixed else self.parts * length

    def encode(self, value: Any, memory: Memory) -> Any:
        items = sorted(value, key=repr) if isinstance(value, abc.Set) else value
        if self.plain.issuperset(map(type, items)):
            return list(items)
        return [
            shape.encode(item, memory) for shape, item in zip(self._shapes(len(items)), items, strict=True)
        ]

    def decode(self, data: Any, memory: Memory) -> Any:
        expect(data, list, "a list")
        if self.plain.issuperset(map(type, data)) and not self.fixed:  # the usual case, many times quicker
            return self.kind(data)
        shapes = self._shapes(len(data))
        return self.kind([within(at, shapes[at], item, memory) for at, item in enumerate(data)])


class Table(Shape):
    def __init__(self, key: Shape, value: Shape, numbered: bool) -> None:
        self.key, self.value, self.numbered = key, value, numbered

    def holds(self, value: object) -> bool:
        return isinstance(value, Mapping)

    def encode(self, value: Any, memory: Memory) -> Any:
        return {str(self.key.encode(k, memory)): self.value.encode(v, memory) for k, v in value.items()}

    def decode(self, data: Any, memory: Memory) -> Any:
        expect(data, dict, "a table")
        return {self._key(k, memory): within(k, self.value, v, memory) for k, v in data.items()}

    def _key(self, key: str, memory: Memory) -> Any:
        number = self.numbered and key.removeprefix("-").isdecimal() and len(key) < 20
        return within(key, self.key, int(key) if number else key, memory)
