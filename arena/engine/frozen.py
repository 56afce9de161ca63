"""The decorator for values that never change. A game builds a hundred such classes as it starts."""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

Kind = TypeVar("Kind", bound=type[Any])


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(kind: Kind) -> Kind:
    """`dataclass(frozen=True)` in half the time: `==`, `hash` and `repr` are not compiled for each class."""
    kind.__doc__ = kind.__doc__ or kind.__name__  # or dataclass would work out a signature for it
    dataclass(frozen=True, eq=False, repr=False)(kind)
    values = attrgetter("__class__", *(each.name for each in fields(kind) if each.compare))
    methods = {
        "__eq__": lambda self, other: type(self) is type(other) and values(self) == values(other),
        "__hash__": lambda self: hash(values(self)),
        "__repr__": _repr,
    }
    for name in methods.keys() - vars(kind).keys():
        setattr(kind, name, methods[name])
    return kind


def _repr(self: Any) -> str:
    shown = ", ".join(f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({shown})"
