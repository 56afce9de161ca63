"""Finds a roll that the player names, as in "using Intelligence + Academics"."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ai.reader.scene import Scene
from ai.reader.tidy import tokenize
from ai.reader.tokens import Token, Voice
from ai.reader.words import group, lexicon, manners
from arena.engine.state.steps import Act


class Roll(NamedTuple):
    attribute: str | None = None
    skill: str | None = None
    places: range = range(0)  # of its tokens, with the words that announce it


def named_roll(tokens: Sequence[Token], scene: Scene) -> Roll:
    return next(_rolls(tokens, scene), Roll())


def set_apart(tokens: Sequence[Token], scene: Scene) -> list[Token]:
    """The tokens with each named roll in a voice of its own, so that it does not sway the act.

    It stays where it is all that names the deed ("use Stealth"), or says that the deed is magic.
    """
    apart: set[int] = set()
    for roll in _rolls(tokens, scene):
        words = tokens[roll.places.start : roll.places.stop]
        if not manners(Act.CAST).find(words) and all(a is not Act.CAST for a, _ in lexicon().meanings(words)):
            apart.update(roll.places)
    rest = [token for at, token in enumerate(tokens) if at not in apart]
    if not apart or not (lexicon().find(rest) or any(token.voice is Voice.QUOTED for token in rest)):
        return list(tokens)
    return [token._replace(voice=Voice.ROLL) if at in apart else token for at, token in enumerate(tokens)]


def _rolls(tokens: Sequence[Token], scene: Scene) -> Iterator[Roll]:
    words = [token.text if token.voice is not Voice.QUOTED and not token.ids else "" for token in tokens]
    at = 0
    while at < len(words):
        attribute, end = _name_at(words, at, scene.attributes)
        joined = bool(attribute) and words[end : end + 1] in (["and"], ["plus"])
        skill, after = _name_at(words, end + joined, scene.skills)
        end = after if skill else end
        start = at - (words[at - 1 : at] == ["my"])
        announcer = words[start - 1] if start else ""
        # "With my axes" is gear, and "with charm" is only a manner.
        loosely = announcer == "with" and skill and not tokens[end - 1].kinds
        announced = bool(announcer in group("naming_a_roll") or loosely)
        if (attribute and skill) or (end > at and announced):
            yield Roll(attribute, skill, range(start - announced, end))
        at = max(end, at + 1)


def _name_at(words: list[str], at: int, names: tuple[str, ...]) -> tuple[str | None, int]:
    """The name that starts at this word, if any, and where it ends."""
    for spelled, name in _spellings(names).get(words[at] if at < len(words) else "", ()):
        if words[at : at + len(spelled)] == spelled:
            return name, at + len(spelled)
    return None, at


@lru_cache(maxsize=32)
def _spellings(names: tuple[str, ...]) -> dict[str, list[tuple[list[str], str]]]:
    """Each name's words, under the first of them, longest name first."""
    found: dict[str, list[tuple[list[str], str]]] = {}
    for name in sorted(names, key=len, reverse=True):
        if spelled := [token.text for token in tokenize(name)]:
            found.setdefault(spelled[0], []).append((spelled, name))
    return found
