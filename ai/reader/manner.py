"""Reads how a deed is done, and any roll that the player names for it."""

from collections.abc import Iterable, Sequence
from functools import cache

from ai.reader.clauses import Role, tokens_of
from ai.reader.phrases import Phrasebook
from ai.reader.scene import Scene
from ai.reader.targets import Focus
from ai.reader.tidy import tokenize
from ai.reader.tokens import Token
from ai.reader.words import book, group, phrasebook, table
from arena.engine.steps import Act, How

OPPOSITES = ((How.FORCE, How.FINESSE), (How.ARMED, How.UNARMED), (How.DODGE, How.PARRY, How.BLOCK))


def manner(focus: Focus, of_verb: Iterable[How], gear: Token | None) -> tuple[How, ...]:
    """Of two opposite manners, what is said outright beats the verb, and the verb beats the weapon."""
    tokens = tokens_of(focus.clauses, Role.DEED, Role.ASIDE, Role.CONDITION)
    hows = [*_manners(focus.act).meanings(tokens), *of_verb]
    if focus.act is Act.STRIKE:
        hows = _weaponry(hows, focus, gear)
    elif focus.act is Act.SHOOT and gear and not gear.is_a("@ranged"):
        hows.append(How.THROWN)
    if focus.act in (Act.STRIKE, Act.SHOOT) and _spares(focus):
        hows.append(How.STUN)
    for opposites in OPPOSITES:
        first = next((how for how in hows if how in opposites), None)
        hows = [how for how in hows if how is first or how not in opposites]
    return tuple(dict.fromkeys(hows))


def named_roll(tokens: Sequence[Token], scene: Scene) -> tuple[str | None, str | None]:
    """The attribute and the skill in "using Intelligence + Academics"."""
    found = {}
    for field, names in (("attribute", scene.attributes), ("skill", scene.skills)):
        for name in names:
            words = [token.text for token in tokenize(name)]
            for at in range(len(tokens)):
                if [t.text for t in tokens[at : at + len(words)]] == words and _announced(tokens, at, scene):
                    found[field] = name
    return found.get("attribute"), found.get("skill")


def _announced(tokens: Sequence[Token], at: int, scene: Scene) -> bool:
    """Whether a word such as "charm" stands here as the name of a roll."""
    near = [token.text for token in tokens[max(at - 2, 0) : at + 3] if token is not tokens[at]]
    paired = "and" in near and any(word in (*scene.attributes, *scene.skills) for word in near)
    return paired or (at > 0 and tokens[at - 1].text in group("naming_a_roll"))


def _weaponry(hows: list[How], focus: Focus, gear: Token | None) -> list[How]:
    wielded = gear in focus.objects or How.UNARMED not in hows
    return [How.ARMED, *hows] if gear and wielded else hows


def _spares(focus: Focus) -> bool:
    """Whether the line refuses to kill: "don't kill him"."""
    return "killing" in book("cues", "turns").meanings(tokens_of(focus.line, Role.DENIED))


@cache
def _manners(act: Act) -> Phrasebook[How]:
    entries = table("manner").items()
    return phrasebook((entry["words"], How(how)) for how, entry in entries if act in entry["acts"].split())
