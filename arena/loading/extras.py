"""An author's own personalities, traits, powers, items, statuses and effects, for any file to name.

Whatever a file names is copied into it as it is loaded, so that a save needs no extras to open.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, TypeVar

from arena.loading import character_checks, effect_checks, traits, vocabulary
from arena.loading.effect_schema import EffectSpec, StatusSpec
from arena.loading.model import FEW, FORMAT, Format, Id, Model, Word
from arena.loading.problems import Problem, misspelt, repeated
from arena.loading.schema import CharacterSpec, EncounterSpec, ItemSpec, LeaningsSpec, PowerSpec
from arena.loading.spelling import as_id, as_key
from arena.loading.traits import TraitSpec

FOLDER = "extras"

Spec = TypeVar("Spec", bound=Model)


class PersonalitySpec(LeaningsSpec):
    id: Id
    base: Word | None = None  # a shipped one; by default, the tier's
    description: str = ""

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        yield from misspelt(("base",), self.base, vocabulary.personalities(), "a shipped personality")


class ExtrasFile(Model):
    format: Format
    personalities: Annotated[tuple[PersonalitySpec, ...], FEW] = ()
    traits: Annotated[tuple[TraitSpec, ...], FEW] = ()
    powers: Annotated[tuple[PowerSpec, ...], FEW] = ()
    items: Annotated[tuple[ItemSpec, ...], FEW] = ()
    statuses: Annotated[tuple[StatusSpec, ...], FEW] = ()
    effects: Annotated[tuple[EffectSpec, ...], FEW] = ()

    def problems(self) -> Iterator[Problem]:
        for key in ("personalities", "traits", "powers", "statuses"):
            yield from repeated(key, (entry.id for entry in getattr(self, key)))
        yield from repeated("items", (item.key for item in self.items))
        yield from character_checks.item_tags(self.items, ("items",), ())
        known = [*(status.id for status in self.statuses), *vocabulary.statuses()]
        yield from character_checks.statuses_of(self, known)
        yield from effect_checks.definitions(self)


def together(files: Iterable[ExtrasFile]) -> ExtrasFile:
    """Where two have the same id, the earlier is used."""
    files, lists = list(files), ExtrasFile.model_fields.keys() - {"format"}
    joined: dict[str, Any] = {key: tuple(e for file in files for e in getattr(file, key)) for key in lists}
    return ExtrasFile.model_construct(format=FORMAT, **joined)


def applied(value: Any, extras: ExtrasFile) -> Any:
    """Any part of a file, with the extras that it names written out."""
    match value:
        case Model():
            value = _filled(value, extras)
            return value.replace(**{key: applied(inner, extras) for key, inner in value.given().items()})
        case tuple():
            return tuple(applied(each, extras) for each in value)
        case dict():
            return {key: applied(each, extras) for key, each in value.items()}
    return value


def _filled(spec: Model, extras: ExtrasFile) -> Model:
    match spec:
        case TraitSpec():
            return traits.laid_over(spec, extras.traits)
        case StatusSpec() if len(spec.given()) == 1:
            return _over(spec, _with_id(spec.id, extras.statuses))
        case PowerSpec():
            return _over(spec, _with_id(spec.id, extras.powers))
        case ItemSpec():
            return _over(
                spec, next((i for i in extras.items if as_id(spec.name) in (i.key, as_id(i.name))), None)
            )
        case CharacterSpec():
            return _character(spec, extras)
        case EncounterSpec():
            statuses = {status.id: status for status in (*reversed(extras.statuses), *spec.statuses)}
            effects = {(e.id, e.sort): e for e in (*reversed(extras.effects), *spec.effects)}
            return spec.replace(
                statuses=(*spec.statuses, *(s for s in statuses.values() if s not in spec.statuses)),
                effects=(*spec.effects, *(e for e in effects.values() if e not in spec.effects)),
            )
    return spec


def _with_id(word: str, entries: Iterable[Any]) -> Any:
    return next((entry for entry in entries if as_key(entry.id) == as_key(word)), None)


def _over(own: Spec, extra: Model | None) -> Spec:
    """The extra's keys, and then the file's own, but for the name by which it was asked for."""
    if extra is None:
        return own
    return own.replace(**extra.given() | {k: v for k, v in own.given().items() if k != own.shorthand})


def _character(spec: CharacterSpec, extras: ExtrasFile) -> CharacterSpec:
    named = (word for sheet in spec.sheets.values() for word in sheet.traits or ())
    found = {
        t.id: t for w in named if not traits.find(w, spec.traits) and (t := traits.find(w, extras.traits))
    }
    spec = spec.replace(traits=(*spec.traits, *found.values())) if found else spec
    if own := _with_id(spec.personality or "", extras.personalities):
        keys = {key: value for key, value in own.given().items() if key in LeaningsSpec.model_fields}
        base = own.base or (own.id if own.id in vocabulary.personalities() else None)
        return spec.replace(personality=base, leanings=spec.leanings or LeaningsSpec.model_construct(**keys))
    return spec
