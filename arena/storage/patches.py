"""The difference between two JSON values, so that undo costs only what a line changed.

A patch is `[value]` for a new value and `[]` for a key that goes. For a table it is a table of patches,
or `[keys, patches]` if the keys change places. For a list it is `{"runs": [...]}`, where `[start, stop]`
copies a slice of the old list and `[value]` adds one.
"""

from typing import Any

from arena.storage.codec import DecodeError, Fields

LONG_LIST = 8


def between(old: Any, new: Any) -> Any:
    if isinstance(old, dict) and isinstance(new, dict):
        patch: dict[str, Any] = {key: [] for key in old if key not in new} | {
            key: between(old[key], part) if key in old else [part]
            for key, part in new.items()
            if key not in old or _differ(old[key], part)
        }
        order = [key for key in old | new if key in new]
        return patch if isinstance(new, Fields) or order == list(new) else [list(new), patch]
    if isinstance(old, list) and isinstance(new, list) and len(new) > LONG_LIST:
        return {"runs": _runs(old, new)}
    return [new]


def _differ(old: Any, new: Any) -> bool:
    """Unlike `!=`, it minds the order of a table's keys."""
    if old is new:
        return False
    if isinstance(old, dict) and isinstance(new, dict):
        return list(old) != list(new) or any(_differ(old[key], new[key]) for key in new)
    return bool(old != new)


def _runs(old: list[Any], new: list[Any]) -> list[list[Any]]:
    def mark(item: Any) -> object:
        return (id(item),) if isinstance(item, list | dict) else item

    places = {mark(item): at for at, item in enumerate(old)}
    runs: list[list[Any]] = []
    for item in new:
        at = places.pop(mark(item), None)
        if at is None:
            runs.append([item])
        elif runs and runs[-1][1:] == [at]:
            runs[-1][1] += 1
        else:
            runs.append([at, at + 1])
    return runs


def apply(old: Any, patch: Any) -> Any:
    """The new value. It shares with `old` all that the patch leaves alone."""
    match old, patch:
        case _, [new]:
            return new
        case dict(), dict():
            new = old | {key: apply(old.get(key), part) for key, part in patch.items() if part != []}
            return {key: part for key, part in new.items() if patch.get(key) != []}
        case dict(), [list(keys), dict(parts)]:
            new = apply(old, parts)
            if sorted(map(repr, keys)) == sorted(map(repr, new)):
                return {key: new[key] for key in keys}
        case list(), {"runs": list(runs)}:
            return _spliced(old, runs)
    raise DecodeError("has a step of undo that does not fit the game")


def _spliced(old: list[Any], runs: list[Any]) -> list[Any]:
    new: list[Any] = []
    for run in runs:
        match run:
            case [item]:
                new.append(item)
            case [int(start), int(stop)] if len(new) <= len(old) + len(runs):
                new += old[start:stop]
            case _:
                raise DecodeError("has a step of undo that does not fit the game")
    if len(new) > len(old) + len(runs):  # or a few patches could double a list without end
        raise DecodeError("has a step of undo that repeats itself")
    return new
